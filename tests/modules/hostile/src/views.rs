//! The views, sound and unsound.

use crate::bindings::parlor::game::views::*;

/// The game's view, spoilt as `how` says.
pub(crate) fn view(count: u64, how: &str) -> View {
    let root = Node { children: vec![1, 2, 3], ..node(Widget::Column) };
    let mut nodes = vec![root, text(format!("{count} said")), button("say", "Say"), button("end", "End")];
    let extras = match how {
        "huge" => vec![node(Widget::Row); 6000],
        "invalid" => vec![node(Widget::Meter(Meter { fraction: f32::NAN, color: Color::Rgba(0) }))],
        "cycle" => vec![Node { children: vec![0], ..node(Widget::Row) }],
        "shapes" => {
            let area = Area { x: 0.0, y: 0.0, width: 9.0, height: 9.0 };
            vec![node(Widget::Canvas(vec![Shape::Ellipse(Ellipse { area, fill: None, stroke: None }); 30_000]))]
        }
        "overdraw" => {
            let area = Area { x: 0.0, y: 0.0, width: 300.0, height: 120.0 };
            let oval = Shape::Ellipse(Ellipse { area, fill: Some(Color::Rgba(0xFF)), stroke: None });
            let mut canvas = node(Widget::Canvas(vec![oval; 2000]));
            (canvas.style.width, canvas.style.height) = (Some(area.width), Some(area.height));
            vec![canvas]
        }
        "cells" => {
            let looks = vec![CellLook { fill: None, border: None, radius: 0.0, bevel: 0.0, text: None, image: None }];
            vec![node(Widget::Grid(Grid { columns: 1000, pitch: 9.0, gap: 0.0, looks, cells: vec![0; 1_000_000] }))]
        }
        "text" => vec![text("x".repeat(1_000_000))],
        "aliases" => crate::mischief::aliases(4000).into_iter().map(text).collect(),
        "no_image" => vec![node(Widget::Image(Image { asset: "absent".into(), tint: None }))],
        _ => Vec::new(),
    };
    for extra in extras {
        adopt(&mut nodes, 0, extra);
    }
    if how == "deep" {
        for parent in 3..1000 {
            adopt(&mut nodes, parent, node(Widget::Row));
        }
    }
    View { width: 320.0, height: 240.0, background: None, nodes }
}

fn adopt(nodes: &mut Vec<Node>, parent: usize, child: Node) {
    let index = nodes.len() as u32;
    nodes[parent].children.push(index);
    nodes.push(child);
}

fn text(content: String) -> Node {
    let color = Color::Theme(ThemeColor::Text);
    node(Widget::Text(Text { content, size: 16.0, font: Font::Regular, color, align: Align::Start }))
}

fn button(id: &str, label: &str) -> Node {
    let control = Control { id: id.into(), enabled: true, selected: false, gestures: Gestures::CLICK };
    Node { label: Some(label.into()), control: Some(control), ..node(Widget::Button) }
}

fn node(widget: Widget) -> Node {
    let style = Style {
        width: None,
        height: None,
        grow: 0.0,
        padding_x: 8.0,
        padding_y: 4.0,
        gap: 8.0,
        align: Align::Center,
        justify: Justify::Center,
        offset: Point { x: 0.0, y: 0.0 },
        fill: None,
        border: None,
        radius: 0.0,
        opacity: 1.0,
    };
    Node { widget, style, children: Vec::new(), label: None, tooltip: None, control: None }
}
