//! Views for tests, with the SDK's defaults.

use parlor_model::views::*;

pub(crate) const RED: Color = Color::Rgba(0xFF0000FF);
pub(crate) const BLUE: Color = Color::Rgba(0x0000FFFF);
pub(crate) const WHITE: Color = Color::Rgba(0xFFFFFFFF);

#[derive(Clone, Debug)]
pub(crate) struct Tree(pub Node, pub Vec<Tree>);

pub(crate) fn node(widget: Widget) -> Tree {
    Tree(Node::new(widget), Vec::new())
}

pub(crate) fn nest(widget: Widget, children: impl IntoIterator<Item = Tree>) -> Tree {
    Tree(Node::new(widget), children.into_iter().collect())
}

/// A column whose children keep their own width.
pub(crate) fn column(children: impl IntoIterator<Item = Tree>) -> Tree {
    nest(Widget::Column, children).styled(|style| style.align = Align::Start)
}

pub(crate) fn words(content: &str, size: f32) -> Text {
    Text { content: content.into(), size, font: Font::Regular, color: WHITE, align: Align::Start }
}

pub(crate) fn text(content: &str) -> Tree {
    node(Widget::Text(words(content, 16.0)))
}

pub(crate) fn button(label: &str) -> Tree {
    node(Widget::Button).control(label, Gestures::CLICK)
}

pub(crate) fn block(label: &str, width: f32, height: f32) -> Tree {
    node(Widget::Row).label(label).size(width, height)
}

pub(crate) fn patch(fill: Color, width: f32, height: f32) -> Tree {
    node(Widget::Row).size(width, height).styled(|style| style.fill = Some(fill))
}

/// An overlay whose children are placed by their offsets.
pub(crate) fn table(children: impl IntoIterator<Item = Tree>) -> Tree {
    nest(Widget::Overlay, children).styled(|style| style.align = Align::Start)
}

pub(crate) fn look(fill: Color) -> CellLook {
    CellLook { fill: Some(fill), border: None, radius: 0.0, bevel: 0.0, text: None, image: None }
}

pub(crate) fn grid(columns: u32, rows: u32, pitch: f32, gap: f32) -> Grid {
    Grid { columns, pitch, gap, looks: vec![look(RED)], cells: vec![0; (columns * rows) as usize] }
}

impl Tree {
    pub(crate) fn styled(mut self, change: impl FnOnce(&mut Style)) -> Self {
        change(&mut self.0.style);
        self
    }

    pub(crate) fn size(self, width: f32, height: f32) -> Self {
        self.styled(|style| (style.width, style.height) = (Some(width), Some(height)))
    }

    pub(crate) fn at(self, x: f32, y: f32) -> Self {
        self.styled(|style| style.offset = Point { x, y })
    }

    pub(crate) fn noted(mut self, change: impl FnOnce(&mut Note)) -> Self {
        change(self.0.note.get_or_insert_default());
        self
    }

    /// Its motions take 200 ms.
    pub(crate) fn key(self, key: &str) -> Self {
        self.noted(|note| note.motion = Some(Motion { key: key.into(), millis: 200, delay: 0, from: None }))
    }

    pub(crate) fn moving(self, change: impl FnOnce(&mut Motion)) -> Self {
        self.noted(|note| change(note.motion.as_mut().expect("it has a key")))
    }

    pub(crate) fn label(mut self, label: &str) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// Its id is its label.
    pub(crate) fn control(mut self, label: &str, gestures: Gestures) -> Self {
        self.0.control = Some(Control { id: label.into(), enabled: true, selected: false, gestures });
        self.label(label)
    }

    pub(crate) fn disabled(mut self) -> Self {
        self.0.control.as_mut().expect("it is a control").enabled = false;
        self
    }

    /// A view of 400 by 300.
    pub(crate) fn view(self) -> View {
        let mut nodes = Vec::new();
        self.flatten(&mut nodes);
        View { width: 400.0, height: 300.0, background: None, nodes }
    }

    fn flatten(self, nodes: &mut Vec<Node>) -> u32 {
        let index = nodes.len();
        nodes.push(self.0);
        nodes[index].children = self.1.into_iter().map(|child| child.flatten(nodes)).collect();
        index as u32
    }
}
