//! Checks a view, so that a renderer can trust its shape and its numbers.

use std::collections::HashSet;

use parlor_model::views::{Area, Grid, Image, Node, Shape, Slider, Stroke, Style, Text, View, Widget};
use parlor_model::{Fault, limits};

use crate::{Limit, Usage, invalid};

type Checked = Result<(), String>;

pub fn view(view: &View, usage: &Usage) -> Result<(), Fault> {
    usage.check(Limit::ViewNodes, view.nodes.len())?;
    if ![view.width, view.height].iter().all(|side| (1.0..=limits::VIEW_UNITS as f32).contains(side)) {
        let width = view.width;
        let height = view.height;
        let most = limits::VIEW_UNITS;
        return Err(invalid(format!(
            "the view is {width} by {height}, but each side must be from 1 to {most} (VIEW_UNITS)"
        )));
    }
    usage.check(Limit::ViewDepth, depth(&view.nodes).map_err(invalid)?)?;
    let mut totals = Totals::default();
    for (index, node) in view.nodes.iter().enumerate() {
        totals.node(node).map_err(|cause| match &node.control {
            Some(control) => invalid(format!("node {index} of the view ({:?}) {cause}", control.id)),
            None => invalid(format!("node {index} of the view {cause}")),
        })?;
    }
    usage.check(Limit::ViewShapes, totals.shapes)?;
    usage.check(Limit::ViewPoints, totals.points)?;
    usage.check(Limit::ViewCells, totals.cells)?;
    usage.check(Limit::ViewText, totals.text_bytes)
}

/// Fails unless the nodes are one tree.
fn depth(nodes: &[Node]) -> Result<usize, String> {
    let mut depths = vec![0; nodes.len()];
    *depths.first_mut().ok_or("the view has no nodes")? = 1;
    for (index, node) in nodes.iter().enumerate() {
        if depths[index] == 0 {
            return Err(format!("node {index} of the view has no parent"));
        }
        for child in node.children.iter().map(|&child| child as usize) {
            match depths.get(child) {
                None => return Err(format!("node {index} of the view has the child {child}, which does not exist")),
                _ if child <= index => return Err(format!("the view has a cycle: node {index} has the child {child}")),
                Some(0) => depths[child] = depths[index] + 1,
                Some(_) => return Err(format!("node {child} of the view has two parents")),
            }
        }
    }
    Ok(depths.into_iter().max().unwrap_or(0))
}

#[derive(Default)]
struct Totals<'a> {
    ids: HashSet<&'a str>,
    shapes: usize,
    points: usize,
    cells: usize,
    text_bytes: usize,
}

impl<'a> Totals<'a> {
    fn node(&mut self, node: &'a Node) -> Checked {
        style(&node.style)?;
        self.text_bytes += node.label.iter().chain(&node.tooltip).map(String::len).sum::<usize>();
        if let Some(control) = &node.control {
            self.text_bytes += control.id.len();
            if node.label.as_ref().is_none_or(|label| label.trim().is_empty()) {
                return Err("takes input but has no label".into());
            }
            if !self.ids.insert(&control.id) {
                return Err("has the id of an earlier node".into());
            }
        }
        match &node.widget {
            Widget::Row | Widget::Column | Widget::Wrap | Widget::Overlay | Widget::Scroll | Widget::Button => Ok(()),
            _ if !node.children.is_empty() => Err("has children but is not a container or a button".into()),
            Widget::Toggle(_) | Widget::Countdown(_) => Ok(()),
            Widget::Text(text) => self.text(text, 1),
            Widget::Slider(range) => slider(range),
            Widget::TextInput(input) => {
                self.text_bytes += input.value.len() + input.placeholder.len();
                Ok(())
            }
            Widget::Grid(grid) => self.grid(grid),
            Widget::Image(asset) => image(asset),
            Widget::Meter(meter) => numbers([meter.fraction]),
            Widget::Canvas(shapes) => shapes.iter().try_for_each(|shape| self.shape(shape)),
        }
    }

    fn shape(&mut self, shape: &Shape) -> Checked {
        self.shapes += 1;
        match shape {
            Shape::Rectangle(it) => area(&it.area).and(numbers([it.radius, it.blur])).and(stroke(&it.stroke)),
            Shape::Ellipse(it) => area(&it.area).and(stroke(&it.stroke)),
            Shape::Path(it) => {
                self.points += it.points.len();
                numbers(it.points.iter().flat_map(|point| [point.x, point.y])).and(stroke(&it.stroke))
            }
            Shape::Text(it) => numbers([it.at.x, it.at.y, it.angle]).and(self.text(&it.text, 1)),
            Shape::Image(it) => area(&it.area).and(numbers([it.angle])).and(image(&it.image)),
            Shape::Grid(it) => numbers([it.at.x, it.at.y]).and(self.grid(&it.grid)),
        }
    }

    fn grid(&mut self, grid: &Grid) -> Checked {
        let cells = grid.cells.len();
        let columns = grid.columns as usize;
        if columns > limits::VIEW_CELLS {
            return Err(format!("has a grid of {columns} columns, where VIEW_CELLS allows {}", limits::VIEW_CELLS));
        }
        if columns == 0 || !cells.is_multiple_of(columns) {
            return Err(format!("has a grid of {cells} cells, which do not fill rows of {columns}"));
        }
        self.cells += cells;
        let mut uses = vec![0; grid.looks.len()];
        for &look in &grid.cells {
            let missing = || format!("has a cell with the look {look}, but only {} looks", grid.looks.len());
            *uses.get_mut(usize::from(look)).ok_or_else(missing)? += 1;
        }
        for (look, uses) in grid.looks.iter().zip(uses) {
            numbers([look.radius, look.bevel]).and(stroke(&look.border))?;
            look.image.iter().try_for_each(image)?;
            look.text.iter().try_for_each(|text| self.text(text, uses.max(1)))?;
        }
        numbers([grid.pitch, grid.gap])
    }

    fn text(&mut self, text: &Text, times_drawn: usize) -> Checked {
        self.text_bytes = self.text_bytes.saturating_add(text.content.len().saturating_mul(times_drawn));
        numbers([text.size])
    }
}

fn style(style: &Style) -> Checked {
    let Style { width, height, grow, padding_x, padding_y, gap, offset, radius, opacity, .. } = *style;
    let always = [grow, padding_x, padding_y, gap, offset.x, offset.y, radius, opacity];
    numbers(always.into_iter().chain(width).chain(height)).and(stroke(&style.border))
}

fn slider(&Slider { value, min, max, step }: &Slider) -> Checked {
    if [value, max - min, step].iter().all(|number| number.is_finite()) && min <= max && step >= 0.0 {
        Ok(())
    } else {
        Err(format!("has a slider at {value}, from {min} to {max} in steps of {step}"))
    }
}

fn image(image: &Image) -> Checked {
    if image.asset.is_empty() { Err("has an image that names no asset".into()) } else { Ok(()) }
}

fn area(area: &Area) -> Checked {
    numbers([area.x, area.y, area.width, area.height])
}

fn stroke(stroke: &Option<Stroke>) -> Checked {
    numbers(stroke.iter().map(|stroke| stroke.width))
}

fn numbers(numbers: impl IntoIterator<Item = f32>) -> Checked {
    let most = limits::VIEW_UNITS as f32;
    let wild = numbers.into_iter().find(|number| !(-most..=most).contains(number));
    wild.map_or(Ok(()), |number| {
        Err(format!("has the number {number}, which is not from -{most} to {most} (VIEW_UNITS)"))
    })
}

#[cfg(test)]
mod tests {
    use parlor_model::views::{Align, CellLook, Color, Control, Font, Gestures, Path, Point};

    use super::*;

    fn node(widget: Widget, children: &[u32]) -> Node {
        Node { children: children.into(), ..Node::new(widget) }
    }

    fn button(label: &str) -> Node {
        let control = Control { id: "go".into(), enabled: true, selected: false, gestures: Gestures::CLICK };
        Node { label: Some(label.into()), control: Some(control), ..node(Widget::Button, &[]) }
    }

    fn grid(columns: u32, cells: Vec<u8>, content: &str) -> Node {
        let font = Font::Regular;
        let color = Color::Rgba(0);
        let align = Align::Start;
        let text = Some(Text { content: content.into(), size: 9.0, font, color, align });
        let looks = vec![CellLook { fill: None, border: None, radius: 0.0, bevel: 0.0, text, image: None }];
        node(Widget::Grid(Grid { columns, pitch: 9.0, gap: 0.0, looks, cells }), &[])
    }

    fn check(width: f32, nodes: Vec<Node>) -> Checked {
        view(&View { width, height: 100.0, background: None, nodes }, &Usage::default()).map_err(|fault| fault.cause)
    }

    #[test]
    fn each_flaw_is_named() {
        let row = |children: &[u32]| node(Widget::Row, children);
        let path = |x, count| {
            let path = Path { points: vec![Point { x, y: 0.0 }; count], closed: false, fill: None, stroke: None };
            node(Widget::Canvas(vec![Shape::Path(path)]), &[])
        };
        let backwards = Widget::Slider(Slider { value: 1.0, min: 2.0, max: 1.0, step: 0.0 });
        assert_eq!(check(100.0, vec![row(&[1, 2, 3]), button("Go"), grid(2, vec![0; 4], "x"), path(-5.0, 3)]), Ok(()));
        for (nodes, cause) in [
            (vec![], "no nodes"),
            (vec![row(&[0])], "a cycle"),
            (vec![row(&[1])], "does not exist"),
            (vec![row(&[]), row(&[])], "node 1 of the view has no parent"),
            (vec![row(&[1, 1]), row(&[])], "two parents"),
            (vec![node(Widget::Toggle(true), &[1]), row(&[])], "is not a container"),
            (vec![button(" ")], "(\"go\") takes input but has no label"),
            (vec![row(&[1, 2]), button("Go"), button("Go")], "the id of an earlier node"),
            (vec![node(backwards, &[])], "from 2 to 1"),
            (vec![grid(0, vec![], "")], "rows of 0"),
            (vec![grid(2, vec![0; 3], "")], "3 cells, which do not fill rows of 2"),
            (vec![grid(1, vec![1], "")], "the look 1"),
            (vec![grid(1, vec![0; 1000], &"x".repeat(1000))], "VIEW_TEXT_BYTES"),
            (vec![path(f32::INFINITY, 1)], "the number inf"),
            (vec![path(1e9, 1)], "the number 1000000000"),
            (vec![path(0.0, limits::VIEW_POINTS + 1)], "VIEW_POINTS"),
        ] {
            let error = check(100.0, nodes).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
        for width in [0.0, -1.0, f32::NAN] {
            assert!(check(width, vec![row(&[])]).unwrap_err().contains("each side must be"));
        }
    }
}
