//! No view that the sandbox lets through may panic egui or give it unbounded work.

use egui::epaint::Primitive;
use egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2, vec2};
use parlor_model::views::*;
use parlor_model::{MatchTime, limits};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::build::{RED, Tree, grid, nest, node, text, words};
use crate::pictures::renderer;
use crate::window::Window;

const MOST_VERTICES: usize = 1_500_000;

fn context() -> Context {
    let context = Context::default();
    parlor_view::install(&context);
    context.enable_accesskit();
    context
}

/// Shows the views in turn, for a frame with each list of events. Returns the most vertices in a frame.
fn show(context: &Context, views: &[View], size: [f32; 2], frames: Vec<Vec<Event>>) -> usize {
    let mut renderer = renderer();
    let mut views = views.iter().cloned();
    let vertices = frames.into_iter().map(|events| {
        views.next().into_iter().for_each(|view| renderer.set_view(view).expect("its images exist"));
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(800.0, 600.0)));
        let mut output = context.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| {
            let inputs = format!("{:?}", renderer.read(ui));
            assert!(!inputs.contains("NaN") && !inputs.contains("inf"), "{inputs}");
            renderer.show(ui, Rect::from_min_size(pos2(0.0, 0.0), size.into()), MatchTime(5));
        });
        output.textures_delta.clear();
        let meshes = context.tessellate(output.shapes, 1.0).into_iter().map(|clipped| clipped.primitive);
        meshes.map(|mesh| if let Primitive::Mesh(mesh) = mesh { mesh.vertices.len() } else { 0 }).sum()
    });
    vertices.max().unwrap_or(0)
}

fn number() -> impl Strategy<Value = f32> + Clone {
    let most = limits::VIEW_UNITS as f32;
    prop_oneof![3 => 0.0_f32..120.0, 2 => select(vec![0.0, 1.0, -1.0, 1e-30, 0.01, -300.0, 5000.0, most, -most])]
}

fn point() -> impl Strategy<Value = Point> {
    (number(), number()).prop_map(|(x, y)| Point { x, y })
}

fn area() -> impl Strategy<Value = Area> {
    (point(), point()).prop_map(|(at, size)| Area { x: at.x, y: at.y, width: size.x, height: size.y })
}

fn color() -> impl Strategy<Value = Color> {
    prop_oneof![any::<u32>().prop_map(Color::Rgba), Just(Color::Theme(ThemeColor::Accent))]
}

fn stroke() -> impl Strategy<Value = Option<Stroke>> {
    option::of((number(), color()).prop_map(|(width, color)| Stroke { width, color }))
}

fn string() -> impl Strategy<Value = String> {
    select(vec!["", " ", "a", "Two words", "\n\n", "\t\r\0", "e\u{301}\u{301}", "麻雀 🀄", "\u{202e}שלום"])
        .prop_map_into()
}

fn align() -> impl Strategy<Value = Align> {
    select(vec![Align::Start, Align::Center, Align::End, Align::Stretch])
}

fn any_text() -> impl Strategy<Value = Text> {
    let font = select(vec![Font::Regular, Font::Bold, Font::Monospace]);
    (string(), number(), font, color(), align()).prop_map(|(content, size, font, color, align)| Text {
        content,
        size,
        font,
        color,
        align,
    })
}

fn image() -> impl Strategy<Value = Image> {
    option::of(color()).prop_map(|tint| Image { asset: "square".into(), tint })
}

fn any_grid() -> impl Strategy<Value = Grid> {
    let look = (option::of(color()), stroke(), number(), number(), option::of(any_text()), option::of(image()))
        .prop_map(|(fill, border, radius, bevel, text, image)| CellLook { fill, border, radius, bevel, text, image });
    (1_u32..4, 0_u32..4, number(), number(), look)
        .prop_map(|(columns, rows, pitch, gap, look)| Grid { looks: vec![look], ..grid(columns, rows, pitch, gap) })
}

fn shape() -> impl Strategy<Value = Shape> {
    let fill = || option::of(color());
    prop_oneof![
        (area(), number(), fill(), fill(), number(), stroke()).prop_map(
            |(area, radius, fill, fade_to, blur, stroke)| {
                Shape::Rectangle(Rectangle { area, radius, fill, fade_to, blur, stroke })
            }
        ),
        (area(), fill(), stroke()).prop_map(|(area, fill, stroke)| Shape::Ellipse(Ellipse { area, fill, stroke })),
        (vec(point(), 0..9), any::<bool>(), fill(), stroke())
            .prop_map(|(points, closed, fill, stroke)| Shape::Path(Path { points, closed, fill, stroke })),
        (point(), any_text(), number()).prop_map(|(at, text, angle)| Shape::Text(PlacedText { at, text, angle })),
        (area(), image(), number()).prop_map(|(area, image, angle)| Shape::Image(PlacedImage { area, image, angle })),
        (point(), any_grid()).prop_map(|(at, grid)| Shape::Grid(PlacedGrid { at, grid })),
    ]
}

fn leaf() -> impl Strategy<Value = Widget> {
    let wide = || select(vec![0.0, 1e-300, 1.0, 7.0, 1e300]);
    let time = || select(vec![0, 5, 6, 9000, u64::MAX]);
    prop_oneof![
        any_text().prop_map(Widget::Text),
        any::<bool>().prop_map(Widget::Toggle),
        (wide(), wide(), wide(), wide()).prop_map(|(value, below, max, step)| Widget::Slider(Slider {
            value,
            min: -below,
            max,
            step
        })),
        (string(), string(), select(vec![0, 3, u32::MAX]))
            .prop_map(|(value, placeholder, max_chars)| Widget::TextInput(TextInput { value, placeholder, max_chars })),
        any_grid().prop_map(Widget::Grid),
        image().prop_map(Widget::Image),
        (number(), color()).prop_map(|(fraction, color)| Widget::Meter(Meter { fraction, color })),
        (time(), time(), color()).prop_map(|(from, until, color)| Widget::Countdown(Countdown { from, until, color })),
        vec(shape(), 0..6).prop_map(Widget::Canvas),
    ]
}

fn style() -> impl Strategy<Value = Style> {
    let seldom = || prop_oneof![3 => Just(0.0), 1 => number()];
    let justify = select(vec![Justify::Start, Justify::Center, Justify::End, Justify::SpaceBetween]);
    let lengths = [seldom(), seldom(), seldom(), seldom(), seldom(), seldom(), seldom(), seldom()];
    (option::of(number()), option::of(number()), lengths, align(), justify, option::of(color()), stroke()).prop_map(
        |(width, height, [grow, padding_x, padding_y, gap, x, y, radius, fade], align, justify, fill, border)| {
            let offset = Point { x, y };
            let opacity = 1.0 - fade / 100.0;
            Style {
                width,
                height,
                grow,
                padding_x,
                padding_y,
                gap,
                align,
                justify,
                offset,
                fill,
                border,
                radius,
                opacity,
            }
        },
    )
}

fn dressed(tree: impl Strategy<Value = Tree>) -> impl Strategy<Value = Tree> {
    let gestures = select(vec![Gestures::empty(), Gestures::CLICK, Gestures::POINTER, Gestures::DRAG, Gestures::all()]);
    (tree, style(), option::of((any::<u64>(), gestures, any::<bool>())), option::of(string())).prop_map(
        |(mut tree, style, control, tooltip)| {
            (tree.0.style, tree.0.tooltip) = (style, tooltip);
            let Some((id, gestures, is_enabled)) = control else { return tree };
            let tree = tree.control(&id.to_string(), gestures);
            if is_enabled { tree } else { tree.disabled() }
        },
    )
}

fn containers() -> Vec<Widget> {
    vec![Widget::Row, Widget::Column, Widget::Wrap, Widget::Overlay, Widget::Scroll, Widget::Button]
}

fn any_view() -> impl Strategy<Value = View> {
    let tree = dressed(leaf().prop_map(node)).prop_recursive(3, 16, 4, |child| {
        dressed((select(containers()), vec(child, 0..4)).prop_map(|(widget, children)| nest(widget, children)))
    });
    let side = || select(vec![1.0, 300.0, 400.0, 400.0, limits::VIEW_UNITS as f32]);
    (tree, side(), side()).prop_map(|(tree, width, height)| View { width, height, ..tree.view() })
}

fn event() -> impl Strategy<Value = Vec<Event>> {
    let modifiers = Modifiers::NONE;
    let keys = vec![Key::Tab, Key::Tab, Key::Enter, Key::Space, Key::ArrowDown, Key::ArrowRight, Key::End, Key::Escape];
    prop_oneof![
        select(keys).prop_map(move |key| {
            [true, false]
                .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
                .into()
        }),
        (0.0_f32..800.0, 0.0_f32..600.0, any::<bool>()).prop_map(move |(x, y, pressed)| {
            let pos = pos2(x, y);
            let button = egui::PointerButton::Primary;
            vec![Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]
        }),
        string().prop_map(|text| vec![Event::Text(text)]),
    ]
}

#[test]
fn any_valid_view_is_drawn_and_takes_any_input() {
    let config = Config { failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let context = context();
    let sizes = select(vec![[800.0, 600.0], [800.0, 600.0], [3.0, 500.0], [0.0, 0.0]]);
    let outcome = runner.run(&(any_view(), sizes, vec(event(), 8)), |(view, size, frames)| {
        prop_assert!(show(&context, &[view], size, frames) <= MOST_VERTICES);
        Ok(())
    });
    outcome.unwrap();
}

fn note() -> impl Strategy<Value = Note> {
    let timing = (select(vec![0, 50, limits::MOTION_MILLIS]), select(vec![0, 20]), option::of(0..6_u32));
    let motion = option::of(timing.prop_map(|(millis, delay, from)| Motion {
        key: String::new(),
        millis,
        delay,
        from: from.map(|key| key.to_string()),
    }));
    let side = select(vec![None, Some(Side::Front), Some(Side::Back)]);
    (motion, prop_oneof![Just(0.0), number()], side, any::<[bool; 4]>(), 0..9).prop_map(
        |(motion, angle, side, [follows_end, hover, cells, copies], modal)| {
            let traits = Traits { modal: modal == 0, follows_end, hover, cells };
            Note { traits, motion, angle, side, counts_down_to: None, copies: copies.then(String::new) }
        },
    )
}

/// Each node's key is its index, so it is a different node in each view.
fn any_noted_view() -> impl Strategy<Value = View> {
    (any_view(), vec(note(), 12)).prop_map(|(mut view, notes)| {
        for (index, (node, mut note)) in view.nodes.iter_mut().zip(notes).enumerate() {
            note.motion.iter_mut().for_each(|motion| motion.key = index.to_string());
            note.side.take_if(|_| node.children.is_empty());
            note.traits.cells &= matches!(node.widget, Widget::Grid(_));
            node.note = Some(Box::new(note));
        }
        View { width: 400.0, height: 300.0, ..view }
    })
}

#[test]
fn any_view_moves_to_any_other() {
    let config = Config { failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let context = context();
    let outcome = runner.run(&(vec(any_noted_view(), 3), vec(event(), 8)), |(views, frames)| {
        prop_assert!(show(&context, &views, [800.0, 600.0], frames) <= MOST_VERTICES);
        Ok(())
    });
    outcome.unwrap();
}

pub(crate) fn once(view: View) -> usize {
    show(&context(), &[view], [800.0, 600.0], vec![Vec::new()])
}

#[test]
fn the_most_shapes_at_their_largest_make_bounded_work() {
    let area = Area { x: 0.0, y: -4e5, width: 1e6, height: 8e5 };
    let ellipse = Ellipse { area, fill: Some(RED), stroke: None };
    let vertices = once(node(Widget::Canvas(vec![Shape::Ellipse(ellipse); limits::VIEW_SHAPES])).view());
    assert!(vertices <= MOST_VERTICES, "{vertices}");
}

#[test]
fn the_largest_grid_is_drawn_whole() {
    assert_eq!(once(node(Widget::Grid(grid(256, 256, 1.0, 0.0))).view()), 4 * limits::VIEW_CELLS);
}

#[test]
fn a_line_that_covers_the_view_again_and_again_is_left_out_and_thin_ones_are_not() {
    let across = |points: usize, width| {
        let points = (0..points).map(|index| (index % 2) as f32 * 300.0).map(|x| Point { x, y: x }).collect();
        Shape::Path(Path { points, closed: false, fill: None, stroke: Some(Stroke { width, color: RED }) })
    };
    assert_eq!(once(node(Widget::Canvas(vec![across(limits::VIEW_POINTS, 300.0)])).view()), 0);
    let one = once(node(Widget::Canvas(vec![across(2, 1.0)])).view());
    assert_eq!(once(node(Widget::Canvas(vec![across(2, 1.0); 5000])).view()), 5000 * one);
}

#[test]
fn the_deepest_nesting_is_laid_out_to_the_bottom() {
    for kinds in [containers(), vec![Widget::Row, Widget::Column], vec![Widget::Overlay, Widget::Wrap]] {
        let levels = kinds.iter().cycle().take(limits::VIEW_DEPTH - 1);
        let tree = levels.fold(text("At the very bottom"), |inner, kind| {
            nest(kind.clone(), [inner, text("A word")])
                .styled(|it| (it.padding_x, it.grow, it.align) = (1.0, 1.0, Align::Center))
        });
        assert!(Window::new(tree).rect("At the very bottom").is_positive(), "{kinds:?}");
    }
}

#[test]
fn many_huge_glyphs_do_not_overflow_the_font_atlas() {
    let alphabet: String = ('!'..='~').collect();
    let shapes = (1..=8).map(|step| {
        Shape::Text(PlacedText {
            at: Point { x: 0.0, y: 150.0 },
            text: words(&alphabet, step as f32 * 40.0),
            angle: 0.0,
        })
    });
    let context = context();
    show(&context, &[node(Widget::Canvas(shapes.collect())).view()], [800.0, 600.0], vec![Vec::new()]);
    let fill = context.fonts(|fonts| fonts.font_atlas_fill_ratio());
    assert!(fill < 0.8, "{fill}");
}
