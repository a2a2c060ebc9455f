//! The tooltip of the node that is hovered, focused or held.

use emath::vec2;
use web_sys::{Element, HtmlElement};

use crate::dom;
use crate::look::Css;

/// From its node and from the room's edges, in points.
const MARGIN: f32 = 6.0;

pub(super) struct Tooltip {
    room: HtmlElement,
    /// The node's element, and the tooltip's.
    shown: Option<(Element, HtmlElement)>,
}

impl Tooltip {
    pub(super) fn new(room: &HtmlElement) -> Self {
        Self { room: room.clone(), shown: None }
    }

    /// Shows the tooltip of this element or of the nearest around it, if there is one. A hover's appears after a while.
    pub(super) fn show(&mut self, element: Option<Element>, is_hover: bool) {
        let owner = element.and_then(|element| element.closest("[data-tip]").ok().flatten());
        if owner.as_ref() == self.shown.as_ref().map(|(shown, _)| shown) {
            return;
        }
        self.hide();
        self.shown = owner.map(|owner| {
            let tooltip = dom::append(&self.room, "div", if is_hover { "view-tip view-tip-late" } else { "view-tip" });
            dom::set(&tooltip, "role", "tooltip");
            (owner, tooltip)
        });
        self.refresh();
    }

    pub(super) fn hide(&mut self) {
        if let Some((_, tooltip)) = self.shown.take() {
            tooltip.remove();
        }
    }

    /// Follows a node that has changed. It stands above the node if there is room, clear of a finger.
    pub(super) fn refresh(&mut self) {
        let Some((owner, tooltip)) = &self.shown else { return };
        let Some(text) = owner.get_attribute("data-tip").filter(|_| owner.is_connected()) else { return self.hide() };
        let text = Some(format!("{text:.1000}"));
        if tooltip.text_content() != text {
            tooltip.set_text_content(text.as_deref());
        }
        let (room, size) = (dom::rect(&self.room), dom::rect(tooltip).size());
        let node = dom::rect(owner).translate(-room.min.to_vec2());
        let above = node.top() - size.y - MARGIN;
        let wanted = vec2(node.center().x - size.x / 2.0, if above >= 0.0 { above } else { node.bottom() + MARGIN });
        let corner = wanted.min(room.size() - size - vec2(MARGIN, 0.0)).max(vec2(MARGIN, 0.0)).round();
        dom::set_style(tooltip, &Css::default().length("left", corner.x).length("top", corner.y).0);
    }
}
