//! What is under a stated limit is drawn whole, and a limit that is passed is named.

use std::sync::Arc;

use parlor_model::limits;
use parlor_model::views::*;
use parlor_view::PaintCheck;

use crate::any_view::once;
use crate::build::{RED, Tree, WHITE, grid, nest, node, words};

const EDGE: Option<Stroke> = Some(Stroke { width: 0.5, color: WHITE });

fn check(tree: Tree) -> Result<(), String> {
    PaintCheck::new(Arc::default()).view(tree.view(), 4.0 / 3.0).map_err(|fault| fault.cause)
}

fn canvas(shapes: impl IntoIterator<Item = Shape>) -> Tree {
    node(Widget::Canvas(shapes.into_iter().collect()))
}

fn ellipse(width: f32, height: f32, fill: Option<Color>, stroke: Option<Stroke>) -> Shape {
    Shape::Ellipse(Ellipse { area: Area { x: 50.0, y: 50.0, width, height }, fill, stroke })
}

pub(crate) fn polygon(corners: impl IntoIterator<Item = (f32, f32)>) -> Shape {
    let points = corners.into_iter().map(|(x, y)| Point { x, y }).collect();
    Shape::Path(Path { points, closed: true, fill: Some(RED), stroke: None })
}

fn label(content: &str, size: f32) -> Shape {
    Shape::Text(PlacedText { at: Point { x: 0.0, y: 150.0 }, text: words(content, size), angle: 0.0 })
}

#[test]
fn the_most_small_shapes_of_each_kind_are_all_drawn() {
    let area = Area { x: 50.0, y: 50.0, width: 12.0, height: 12.0 };
    let card = Rectangle { area, radius: 3.0, fill: Some(RED), fade_to: None, blur: 0.0, stroke: EDGE };
    let points = [(0.0, 0.0), (9.0, 0.0), (12.0, 6.0), (6.0, 12.0), (0.0, 9.0)].map(|(x, y)| Point { x, y });
    for shape in [
        ellipse(3.0, 3.0, Some(RED), None),
        ellipse(16.0, 16.0, Some(RED), EDGE),
        ellipse(16.0, 9.0, Some(RED), EDGE),
        Shape::Rectangle(card),
        Shape::Rectangle(Rectangle { fade_to: Some(WHITE), ..card }),
        Shape::Path(Path { points: points.into(), closed: true, fill: Some(RED), stroke: EDGE }),
        polygon([(0.0, 0.0), (9.0, 0.0), (3.0, 3.0), (9.0, 9.0), (0.0, 9.0)]),
        label("Hello", 8.0),
    ] {
        let most = canvas(vec![shape.clone(); limits::VIEW_SHAPES]);
        assert_eq!(once(most.clone().view()), limits::VIEW_SHAPES * once(canvas([shape.clone()]).view()), "{shape:?}");
        assert_eq!(check(most), Ok(()), "{shape:?}");
    }
}

#[test]
fn the_most_cells_are_all_drawn_with_every_ornament() {
    let mut cells = grid(256, 256, 1.15, 0.0);
    cells.looks[0] = CellLook { border: EDGE, radius: 0.3, bevel: 1.0, ..cells.looks[0].clone() };
    assert_eq!(check(node(Widget::Grid(cells))), Ok(()));
}

#[test]
fn the_most_nodes_and_text_are_all_laid_out() {
    let line = "Some words that must wrap.";
    let card = || nest(Widget::Column, vec![node(Widget::Text(words(line, 2.0))); 48]);
    let rows = vec![nest(Widget::Row, vec![card(); 20]); 5];
    assert!(100 * 48 * line.len() > limits::VIEW_TEXT_BYTES * 9 / 10);
    assert_eq!(check(nest(Widget::Scroll, [nest(Widget::Column, rows)])), Ok(()));
}

#[test]
fn each_limit_of_painting_is_named() {
    let letters: String = ('!'..='~').chain('¡'..='ž').collect();
    // Wrapping rows in stretched columns have the text measured again at hundreds of widths.
    let nested = (1..limits::VIEW_DEPTH).fold(node(Widget::Text(words(&"word ".repeat(2000), 4.0))), |inner, level| {
        let (widget, padding) = if level % 2 == 0 { (Widget::Column, 0.0) } else { (Widget::Wrap, 1.0) };
        nest(widget, [inner, node(Widget::Text(words("A b", 2.0)))])
            .styled(|it| (it.padding_x, it.grow, it.align) = (padding, 1.0, Align::Stretch))
    });
    let scribble = |index: usize| ((index * 7919 % 4001) as f32 / 10.0, (index * index % 2999) as f32 / 10.0);
    for (tree, limit) in [
        (canvas(vec![ellipse(300.0, 200.0, Some(RED), None); 1000]), "VIEW_OVERDRAW"),
        (canvas(vec![ellipse(30.0, 30.0, Some(RED), EDGE); limits::VIEW_SHAPES]), "VIEW_VERTICES"),
        (canvas((0..30).map(|step| label(&letters, 2.0 + step as f32 / 6.0))), "VIEW_GLYPHS"),
        (canvas([polygon((0..limits::VIEW_POINTS).map(scribble))]), "VIEW_VERTICES"),
        (canvas([polygon((0..2000).map(scribble))]), "VIEW_VERTICES"),
        (nested, "VIEW_LAYOUT_STEPS"),
    ] {
        let verdict = check(tree);
        assert!(verdict.as_ref().is_err_and(|cause| cause.contains(limit)), "{limit}: {verdict:?}");
    }
}
