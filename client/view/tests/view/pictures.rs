use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::Arc;

use egui::Theme;
use image::RgbaImage;
use parlor_model::MatchTime;
use parlor_model::views::*;
use parlor_sandbox::{Asset, AssetKind, Sprite};
use parlor_view::{Assets, Camera, Palette, Renderer};

use crate::build::*;
use crate::limits::polygon;

const PURE_RED: [u8; 4] = [255, 0, 0, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

pub(crate) fn png(side: u32, color: [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbaImage::from_pixel(side, side, color.into()).write_to(&mut file, image::ImageFormat::Png).expect("it encodes");
    file.into_inner()
}

/// With a white image named `square`.
pub(crate) fn renderer() -> Renderer {
    let square = Asset { name: "square".into(), kind: AssetKind::Image, bytes: png(8, [255; 4]) };
    Renderer::new(Arc::new(Assets::decode(&[square]).expect("it decodes")))
}

fn shoot(camera: &mut Camera, view: View) -> RgbaImage {
    let mut renderer = renderer();
    renderer.set_view(view).expect("its images exist");
    camera.shoot(Vec::new(), |ui| _ = renderer.show(ui, ui.max_rect(), MatchTime(0)))
}

fn on_black(root: Tree) -> View {
    View { background: Some(Color::Rgba(0xFF)), ..root.view() }
}

fn canvas(shapes: Vec<Shape>) -> RgbaImage {
    let canvas = column([node(Widget::Canvas(shapes)).size(200.0, 300.0)]);
    shoot(&mut Camera::new([400, 300], 1.0, Theme::Dark), on_black(canvas))
}

fn rectangle(x: f32, y: f32, width: f32, height: f32, fill: Color) -> Rectangle {
    let area = Area { x, y, width, height };
    Rectangle { area, radius: 0.0, fill: Some(fill), fade_to: None, blur: 0.0, stroke: None }
}

/// The lengths of the stretches of one colour, but for the first and the last.
fn stretches(line: impl Iterator<Item = [u8; 4]>, color: [u8; 4]) -> Vec<usize> {
    let line: Vec<_> = line.collect();
    let runs: Vec<_> = line.chunk_by(PartialEq::eq).collect();
    runs[1..runs.len() - 1].iter().filter(|run| run[0] == color).map(|run| run.len()).collect()
}

#[test]
fn cells_are_crisp_and_even_at_any_scale() {
    for (pixels_per_point, size) in [(1.0, [533, 411]), (1.25, [1001, 751]), (1.5, [777, 700]), (1.75, [640, 333])] {
        let small = PlacedGrid { at: Point { x: 3.3, y: 5.7 }, grid: grid(10, 8, 7.7, 1.0) };
        let grids = [node(Widget::Grid(grid(10, 8, 23.0, 1.5))), node(Widget::Canvas(vec![Shape::Grid(small)]))];
        for grid in grids {
            let view =
                on_black(column([grid.size(251.0, 203.0)]).styled(|it| (it.padding_x, it.padding_y) = (7.1, 9.3)));
            let picture = shoot(&mut Camera::new(size, pixels_per_point, Theme::Dark), view);
            let inside = picture.enumerate_pixels().filter(|(x, y, _)| x + 1 < size[0] && y + 1 < size[1]);
            let colors: BTreeSet<_> = inside.map(|(.., pixel)| pixel.0).collect();
            assert_eq!(colors, [BLACK, PURE_RED].into(), "at {pixels_per_point}");

            let (x, y, _) = picture.enumerate_pixels().find(|(.., pixel)| pixel.0 == PURE_RED).unwrap();
            let (row, column) =
                ((0..size[0] - 1).map(|x| picture[(x, y)].0), (0..size[1] - 1).map(|y| picture[(x, y)].0));
            let cells = [stretches(row.clone(), PURE_RED), stretches(column.clone(), PURE_RED)].concat();
            let gaps = [stretches(row, BLACK), stretches(column, BLACK)].concat();
            assert_eq!((&cells, &gaps), (&vec![cells[0]; 18], &vec![gaps[0]; 16]), "at {pixels_per_point}");
        }
    }
}

#[test]
fn the_main_grid_lines_up_with_what_is_drawn_around_it() {
    let board = PlacedGrid { at: Point { x: 20.0, y: 10.0 }, grid: grid(10, 20, 14.0, 0.0) };
    let shapes = vec![Shape::Grid(board), Shape::Rectangle(rectangle(170.0, 10.0, 9.0, 280.0, RED))];
    let picture = shoot(&mut Camera::new([700, 531], 1.25, Theme::Dark), on_black(node(Widget::Canvas(shapes))));
    let heights = (0..700).map(|x| (0..531).filter(|&y| picture[(x, y)].0 == PURE_RED).count());
    assert_eq!(heights.collect::<BTreeSet<_>>(), [0, 480].into());
}

#[test]
fn shapes_are_drawn_in_order_and_clipped_to_their_canvas() {
    let area = |x, y| Area { x, y, width: 40.0, height: 20.0 };
    let points = [(10.0, 200.0), (90.0, 200.0), (10.0, 280.0)].map(|(x, y)| Point { x, y }).into();
    let image = Image { asset: "square".into(), tint: Some(RED) };
    let picture = canvas(vec![
        Shape::Rectangle(rectangle(0.0, 0.0, 400.0, 40.0, WHITE)),
        Shape::Ellipse(Ellipse { area: area(10.0, 10.0), fill: Some(RED), stroke: None }),
        Shape::Rectangle(Rectangle { fade_to: Some(WHITE), ..rectangle(0.0, 50.0, 50.0, 101.0, RED) }),
        Shape::Path(Path { points, closed: false, fill: Some(RED), stroke: None }),
        Shape::Image(PlacedImage { area: area(130.0, 190.0), image, angle: std::f32::consts::FRAC_PI_2 }),
    ]);
    let at = |x, y| picture[(x, y)].0;
    assert_eq!([at(30, 20), at(11, 11), at(199, 20), at(200, 20)], [PURE_RED, [255; 4], [255; 4], BLACK]);
    assert!(at(25, 51)[1] < 8 && at(25, 100)[1].abs_diff(128) < 4 && at(25, 149)[1] > 247);
    assert_eq!([at(20, 210), at(80, 270), at(150, 184), at(134, 200)], [PURE_RED, BLACK, PURE_RED, BLACK]);
}

#[test]
fn a_translucent_shape_has_no_seam_and_opacity_passes_to_children() {
    let half = |tree: Tree| tree.styled(|style| style.opacity = 0.5);
    let square = half(node(Widget::Row).size(100.0, 100.0).styled(|style| style.fill = Some(WHITE)));
    let picture = shoot(&mut Camera::new([400, 300], 1.0, Theme::Dark), on_black(half(column([square]))));
    assert_eq!(picture.pixels().filter(|pixel| pixel.0 == [64, 64, 64, 255]).count(), 100 * 100);
}

#[test]
fn theme_colours_follow_the_theme_unless_the_view_has_a_background_of_its_own() {
    let filled = || node(Widget::Row).styled(|style| style.fill = Some(Color::Theme(ThemeColor::Text)));
    let middle = |theme, view| shoot(&mut Camera::new([40, 30], 1.0, theme), view)[(20, 15)].0;
    assert_eq!(middle(Theme::Dark, filled().view()), Palette::DARK.text.to_array());
    assert_eq!(middle(Theme::Light, filled().view()), Palette::LIGHT.text.to_array());
    assert_eq!(middle(Theme::Light, on_black(filled())), Palette::DARK.text.to_array());
}

#[test]
fn the_focus_ring_is_not_covered_by_the_next_node() {
    let tile = |label| block(label, 50.0, 50.0).control(label, Gestures::CLICK).styled(|it| it.fill = Some(WHITE));
    let mut camera = Camera::new([400, 300], 1.0, Theme::Dark);
    let mut renderer = renderer();
    renderer.set_view(nest(Widget::Row, [tile("A"), tile("B")]).view()).unwrap();
    let key = egui::Key::Tab;
    let modifiers = egui::Modifiers::NONE;
    let tab = egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let picture = camera.shoot(vec![tab], |ui| _ = renderer.show(ui, ui.max_rect(), MatchTime(0)));
    assert_eq!(picture[(51, 25)].0, Palette::DARK.accent.to_array());
}

fn placed(text: Text) -> Shape {
    Shape::Text(PlacedText { at: Point { x: 10.0, y: 150.0 }, text, angle: 0.0 })
}

#[test]
fn bold_text_is_heavier() {
    let ink = |font| -> u32 {
        canvas(vec![placed(Text { font, ..words("Heavy", 30.0) })]).pixels().map(|pixel| u32::from(pixel[0])).sum()
    };
    assert!(ink(Font::Bold) > ink(Font::Regular) * 13 / 10);
}

#[test]
fn large_text_has_sharp_edges() {
    let picture = canvas(vec![placed(words("H", 217.0))]);
    let soft = (0..200).filter(|&x| (20..235).contains(&picture[(x, 100)][0])).count();
    assert!((0..200).any(|x| picture[(x, 100)][0] == 255) && soft <= 2 * 4, "{soft} soft pixels on four edges");
}

#[test]
fn text_that_grows_smoothly_stops_adding_to_the_font_atlas() {
    let mut camera = Camera::new([4, 3], 1.0, Theme::Dark);
    let mut renderer = renderer();
    let mut fill_after = |sizes: &mut dyn Iterator<Item = f32>| {
        let mut fill = 0.0;
        for size in sizes {
            renderer.set_view(node(Widget::Canvas(vec![placed(words("O", size * 100.0))])).view()).unwrap();
            camera.shoot(Vec::new(), |ui| {
                renderer.show(ui, ui.max_rect(), MatchTime(0));
                fill = ui.fonts(|fonts| fonts.font_atlas_fill_ratio());
            });
        }
        fill
    };
    let first = fill_after(&mut (20..300).map(|halves| halves as f32 / 2.0));
    assert!(first < 0.05, "{first}");
    assert_eq!(fill_after(&mut (0..100).map(|step| 10.0 + step as f32 * 1.377)), first);
}

#[test]
fn any_polygon_is_filled_by_the_non_zero_rule_with_soft_edges() {
    let notched = [(10.0, 10.0), (90.0, 10.0), (50.0, 50.0), (90.0, 93.0), (10.0, 90.0)];
    for corners in [notched, {
        let mut reversed = notched;
        reversed.reverse();
        reversed
    }] {
        let picture = canvas(vec![polygon(corners)]);
        assert_eq!([(30, 50), (70, 50), (70, 15)].map(|at| picture[at].0), [PURE_RED, BLACK, PURE_RED]);
        let shades: BTreeSet<_> =
            (20..80).flat_map(|x| (88..96).map(move |y| (x, y))).map(|at| picture[at].0[0]).collect();
        assert!(shades.len() > 10, "{shades:?}");
    }
    let star = [0.0, 2.0, 4.0, 1.0, 3.0].map(|point: f32| (point * std::f32::consts::TAU / 5.0).sin_cos());
    let picture = canvas(vec![polygon(star.map(|(sin, cos)| (100.0 + 80.0 * sin, 100.0 - 80.0 * cos)))]);
    assert_eq!([(100, 100), (100, 40), (100, 150)].map(|at| picture[at].0), [PURE_RED, PURE_RED, BLACK]);
}

#[test]
fn sprites_are_cut_from_a_drawing_and_from_a_png() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 1'>\
        <path d='M0 0h1v1H0z' fill='#f00'/><path d='M1 0h1v1H1z' fill='#00f'/></svg>";
    let sprite = |name: &str, sheet: &str, x| {
        let kind = AssetKind::Sprite(Sprite { sheet: sheet.into(), x, y: 0, width: 4, height: 4 });
        Asset { name: name.into(), kind, bytes: Vec::new() }
    };
    let assets = [
        sprite("blue", "flag", 4),
        Asset { name: "flag".into(), kind: AssetKind::Drawing { width: 8, height: 4 }, bytes: svg.into() },
        Asset { name: "square".into(), kind: AssetKind::Image, bytes: png(8, [255; 4]) },
        sprite("red", "flag", 0),
        sprite("white", "square", 2),
    ];
    let mut renderer = Renderer::new(Arc::new(Assets::decode(&assets).unwrap()));
    let image = |name: &str| node(Widget::Image(Image { asset: name.into(), tint: None })).size(50.0, 50.0);
    renderer.set_view(on_black(column(["blue", "red", "white"].map(image)))).unwrap();
    let mut camera = Camera::new([400, 300], 1.0, Theme::Dark);
    let picture = camera.shoot(Vec::new(), |ui| _ = renderer.show(ui, ui.max_rect(), MatchTime(0)));
    assert_eq!([(1, 25), (48, 75), (25, 125)].map(|at| picture[at].0), [[0, 0, 255, 255], PURE_RED, [255; 4]]);
}
