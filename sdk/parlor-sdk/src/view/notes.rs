//! What a node does beyond its layout: motion, sides, modality and the like.

use super::{Node, Text, overlay, staging};
use crate::MatchTime;

const MOTION_MILLIS: u32 = 200;

/// Something with two sides, such as a card. With a [`key`](Node::key) it flips when its side changes. Both sides are
/// on the player's machine, so draw a secret from what the viewer was sent, as always.
pub fn two_sided(front: impl Into<Node>, back: impl Into<Node>, shows_front: bool) -> Node {
    let side = if shows_front { staging::Side::Front } else { staging::Side::Back };
    overlay([front.into(), back.into()]).noted(|note| note.side = Some(side))
}

/// Motion, and what else the client does for a node by itself.
///
/// ```
/// # use parlor_sdk::view::{image, row};
/// let pile = image("back", 60.0, 84.0).key("pile");
/// let hand = row(["7H", "QS"].map(|card| image(card, 60.0, 84.0).key(card).enter_from("pile").timing(300, 0)));
/// ```
impl Node {
    fn noted(mut self, change: impl FnOnce(&mut staging::Note)) -> Self {
        let blank = || staging::Note {
            node: 0,
            traits: staging::Traits::empty(),
            motion: None,
            angle: 0.0,
            side: None,
            counts_down_to: None,
            copies: None,
        };
        change(self.note.get_or_insert_with(|| blank().into()));
        self
    }

    fn with_trait(self, added: staging::Traits) -> Self {
        self.noted(|note| note.traits = staging::Traits::from_bits_retain(note.traits.bits() | added.bits()))
    }

    fn moved(self, change: impl FnOnce(&mut staging::Motion)) -> Self {
        self.noted(|note| change(note.motion.as_mut().expect("a node needs its `key` before the rest of its motion")))
    }

    /// Names the node from one view to the next. When its place, size, opacity, angle or side changes, the client
    /// animates that in 200 ms, and a new key fades in. To leave in motion, a node stays with an opacity of 0. A key is
    /// unique in its view.
    pub fn key(self, key: impl Into<String>) -> Self {
        let motion = staging::Motion { key: key.into(), millis: MOTION_MILLIS, delay: 0, from: None };
        self.noted(|note| note.motion = Some(motion))
    }

    /// How many milliseconds a node's motion takes, and how many it waits first.
    ///
    /// # Panics
    /// If it has no [`key`](Self::key).
    pub fn timing(self, millis: u32, delay: u32) -> Self {
        self.moved(|motion| (motion.millis, motion.delay) = (millis, delay))
    }

    /// When the node's key is new, it sets out from the node with this one, as a card does from its pile.
    ///
    /// # Panics
    /// If it has no [`key`](Self::key).
    pub fn enter_from(self, key: impl Into<String>) -> Self {
        self.moved(|motion| motion.from = Some(key.into()))
    }

    /// Turns the node and its children clockwise about its centre, in radians, so that nothing else moves.
    pub fn rotate(self, angle: f32) -> Self {
        self.noted(|note| note.angle = angle)
    }

    /// Only the controls within this node take input, and the first of them gets the focus. Escape clicks the one
    /// whose id is `cancel` or ends in `:cancel`.
    pub fn modal(self) -> Self {
        self.with_trait(staging::Traits::MODAL)
    }

    /// Keeps a [`scroll`](super::scroll) at its end as it grows, unless the player has scrolled away from there.
    pub fn follow_end(self) -> Self {
        self.with_trait(staging::Traits::FOLLOWS_END)
    }

    /// Makes the node give [`Input::Hovered`](super::Input::Hovered) and
    /// [`Input::Unhovered`](super::Input::Unhovered). A finger cannot hover, so offer another way too.
    pub fn hoverable(self, id: impl Into<String>, label: impl Into<String>) -> Self {
        self.control(id, label, super::wit::Gestures::empty()).with_trait(staging::Traits::HOVER)
    }

    /// Makes a grid's dragging, dropping and hovering go by cell. A drop then gives
    /// [`Input::CellDropped`](super::Input::CellDropped). Only a cell with an image or a text can be picked up.
    pub fn by_cell(self) -> Self {
        self.with_trait(staging::Traits::CELLS)
    }

    /// A click on a button or a clickable node also puts this text on the clipboard.
    pub fn copies(self, text: impl Into<String>) -> Self {
        self.noted(|note| note.copies = Some(text.into()))
    }

    /// The text that a click on it [`copies`](Self::copies), for a test to look at.
    pub fn copied_text(&self) -> Option<&str> {
        self.note.as_ref()?.copies.as_deref()
    }

    /// Its [`key`](Self::key), for a test to look at.
    pub fn motion_key(&self) -> Option<&str> {
        Some(&self.note.as_ref()?.motion.as_ref()?.key)
    }
}

impl Text {
    /// A node that shows the time left until then in place of this text, as `4:59` or `9.4`. The client animates it,
    /// so the screen need not redraw.
    pub fn counting_down(self, until: MatchTime) -> Node {
        self.node().noted(|note| note.counts_down_to = Some(until.0))
    }
}
