//! Which nodes of a view the player can perceive, and which take input.

use parlor_model::views::{Node, Side, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// It takes input, and is read aloud.
    Live,
    /// It is outside the modal node, so it takes no input. It is still read aloud.
    Inert,
    /// It is on a side that is turned away, or has left by an opacity of 0. It is painted only while it is in motion.
    Hidden,
}

/// The reach of each node of a view.
#[derive(Default)]
pub struct Reaches {
    /// By node.
    pub nodes: Vec<Reach>,
    /// The modal node that counts: the last one that is not hidden.
    pub modal: Option<usize>,
}

impl Reaches {
    pub fn of(view: &View) -> Self {
        let mut reaches = Self { nodes: vec![Reach::Hidden; view.nodes.len()], modal: None };
        if !view.nodes.is_empty() {
            reaches.reveal(&view.nodes, 0, false, false);
        }
        if let Some(modal) = reaches.modal {
            reaches.nodes.iter_mut().filter(|reach| **reach == Reach::Live).for_each(|reach| *reach = Reach::Inert);
            reaches.enliven(&view.nodes, modal);
        }
        reaches
    }

    fn reveal(&mut self, nodes: &[Node], index: usize, is_transparent: bool, is_keyed: bool) {
        let node = &nodes[index];
        let (is_transparent, is_keyed) =
            (is_transparent || node.style.opacity <= 0.0, is_keyed || node.note().motion.is_some());
        // Without a key, a transparent control is a hot spot, as it is for a screen that has no notes.
        if is_transparent && (is_keyed || node.note().traits.modal) {
            return;
        }
        self.nodes[index] = Reach::Live;
        if node.note().traits.modal {
            self.modal = Some(index);
        }
        for &child in children_on(node, node.note().side) {
            self.reveal(nodes, child as usize, is_transparent, is_keyed);
        }
    }

    fn enliven(&mut self, nodes: &[Node], index: usize) {
        if self.nodes[index] == Reach::Inert {
            self.nodes[index] = Reach::Live;
            nodes[index].children.iter().for_each(|&child| self.enliven(nodes, child as usize));
        }
    }
}

/// The children that show when a node has this side up.
pub fn children_on(node: &Node, side: Option<Side>) -> &[u32] {
    let (front, back) = node.children.split_at(node.children.len().saturating_sub(1));
    match side {
        None => &node.children,
        Some(Side::Front) => front,
        Some(Side::Back) => back,
    }
}
