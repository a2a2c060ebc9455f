//! A view as elements, which are patched in place from one view to the next.

mod cells;
mod content;
mod describe;
mod lifted;
mod matching;
mod measure;
mod part;
mod style;

use std::mem;

use parlor_client_core::views::{Load, Overrun, Reaches, Target};
use parlor_model::MatchTime;
use parlor_model::views::{Node, View, Widget};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use self::cells::Cells;
pub(crate) use self::lifted::part_cell;
pub(crate) use self::part::Part;
use self::style::Setting;
use crate::assets::Assets;
use crate::dom;
use crate::look::Look;
use crate::paint::{Budget, Painter};

pub(crate) struct Tree {
    pub view: View,
    /// By node.
    pub parts: Vec<Part>,
    pub look: Look,
    pub sheet: HtmlElement,
    pub has_modal: bool,
    /// What a pointer drags.
    pub lifted: Option<Load>,
    /// Whether nodes are hidden because they would cover the room too often.
    is_cut_short: bool,
}

impl Tree {
    pub(crate) fn new(sheet: HtmlElement, look: Look) -> Self {
        let view = View { width: 1.0, height: 1.0, background: None, nodes: Vec::new() };
        Self { view, parts: Vec::new(), look, sheet, has_modal: false, lifted: None, is_cut_short: false }
    }

    /// The node of the control with this id.
    pub(crate) fn find(&self, id: &str) -> Option<usize> {
        self.view.nodes.iter().position(|node| node.control.as_ref().is_some_and(|control| control.id == id))
    }

    /// What a node takes now.
    pub(crate) fn target(&self, index: usize) -> Option<Target> {
        self.parts.get(index)?.setting?.target(&self.view.nodes[index])
    }

    /// The node of the control that is this element, or the nearest around it.
    pub(crate) fn control_of(&self, element: &Element) -> Option<usize> {
        let control = element.closest("[data-control]").ok()?.filter(|control| self.sheet.contains(Some(control)))?;
        self.find(&control.get_attribute("data-control")?)
    }

    /// The node of the control that has the focus.
    pub(crate) fn focused(&self) -> Option<usize> {
        let active = dom::document().active_element()?;
        self.control_of(&active).filter(|&index| **self.parts[index].handle() == active)
    }

    /// Shows a new view, or the same one in a new look. Returns whether any element has changed.
    pub(crate) fn patch(&mut self, view: Option<View>, look: Look, assets: &Assets) -> bool {
        let is_restyled = mem::replace(&mut self.look, look) != look;
        let Some(view) = view.or_else(|| is_restyled.then(|| self.view.clone())) else { return false };
        let is_rearranged = !matching::has_same_shape(&self.view.nodes, &view.nodes);
        let origins =
            if is_rearranged { self.rearrange(&view.nodes) } else { (0..view.nodes.len()).map(Some).collect() };

        let mut has_changed = is_rearranged;
        let mut listable = cells::MOST_LISTED;
        let reaches = Reaches::of(&view);
        let settings = Setting::of_nodes(&view.nodes, &reaches);
        self.has_modal = reaches.modal.is_some();
        for (index, node) in view.nodes.iter().enumerate() {
            let before = origins[index].map(|origin| &self.view.nodes[origin]);
            let part = &mut self.parts[index];
            if is_restyled || part.setting != Some(settings[index]) || before.is_none_or(|it| !looks_alike(it, node)) {
                has_changed |= part.update(node, before, settings[index], look, assets);
            }
            Cells::update(&mut part.cells, &part.element, node, look.scale, &mut listable);
        }
        self.view = view;
        has_changed
    }

    /// Gives each of the nodes a part in its place. Returns the old node that each part belonged to.
    fn rearrange(&mut self, nodes: &[Node]) -> Vec<Option<usize>> {
        let focused = self.focused();
        let origins = matching::origins(&self.view.nodes, nodes, focused);
        let is_scroll = |&(_, node): &(&Part, &Node)| matches!(node.widget, Widget::Scroll);
        let scrolls = self.parts.iter().zip(&self.view.nodes).filter(is_scroll);
        let scrolled: Vec<_> = scrolls.map(|(part, _)| (part.element.clone(), part.element.scroll_top())).collect();
        let active = dom::document().active_element().filter(|active| self.sheet.contains(Some(active)));

        let mut old: Vec<_> = mem::take(&mut self.parts).into_iter().map(Some).collect();
        let reuse = |(node, origin): (&Node, &Option<usize>)| {
            origin.and_then(|it| old[it].take()).unwrap_or_else(|| Part::new(node))
        };
        self.parts = nodes.iter().zip(&origins).map(reuse).collect();
        old.iter().flatten().for_each(|part| part.element.remove());
        // From the top down, so that no element is put inside one that it still holds.
        put_in_order(&self.sheet, &[0], &self.parts);
        for (index, node) in nodes.iter().enumerate().filter(|(_, node)| !node.children.is_empty()) {
            let had_them = origins[index].is_some_and(|origin| {
                let before = self.view.nodes[origin].children.iter().map(|&child| Some(child as usize));
                before.eq(node.children.iter().map(|&child| origins[child as usize]))
            });
            if !had_them {
                put_in_order(&self.parts[index].element, &node.children, &self.parts);
            }
        }

        // An element that is moved loses the focus, and how far it was scrolled.
        for (element, top) in scrolled.into_iter().filter(|&(_, top)| top > 0) {
            if element.scroll_top() == 0 {
                element.set_scroll_top(top);
            }
        }
        if let Some(active) = active.filter(|active| dom::document().active_element().as_ref() != Some(active)) {
            active.unchecked_ref::<HtmlElement>().focus().ok();
        }
        origins
    }

    /// Paints what has changed on the canvases, or all of them. Returns when a countdown next changes.
    pub(crate) fn paint(
        &mut self,
        painter: &mut Painter,
        budget: &mut Budget,
        all: bool,
        now: MatchTime,
    ) -> Option<MatchTime> {
        let surfaces = self.parts.iter().filter_map(|part| part.surface.as_ref());
        budget.share_pixels(&|density| surfaces.clone().map(|surface| surface.pixels(density)).sum());
        let mut changes_at = None;
        for (part, node) in self.parts.iter_mut().zip(&self.view.nodes) {
            if let Some(surface) = &mut part.surface {
                if all {
                    surface.forget();
                }
                let parted = self.lifted.as_ref().and_then(|load| part_cell(node, load));
                let next =
                    surface.show(parted.as_ref().map_or(node, |[left, _]| left), self.look, painter, budget, now);
                changes_at = changes_at.into_iter().chain(next).min();
            }
        }
        changes_at
    }

    /// The limit at which the rest of the view was left out.
    pub(crate) fn overrun(&self) -> Option<Overrun> {
        let mut surfaces = self.parts.iter().filter_map(|part| part.surface.as_ref());
        (self.is_cut_short || surfaces.any(|surface| surface.is_cut_short)).then_some(Overrun::Overdraw)
    }
}

/// Whether two nodes make the same elements. A canvas compares its own shapes.
fn looks_alike(one: &Node, other: &Node) -> bool {
    (one.style == other.style && one.note == other.note)
        && (one.control == other.control && one.label == other.label && one.tooltip == other.tooltip)
        && (matches!(one.widget, Widget::Canvas(_)) || one.widget == other.widget)
}

/// Moves only the children that are out of place. Those that belong elsewhere now are fetched by their new parents.
fn put_in_order(parent: &Element, children: &[u32], parts: &[Part]) {
    let mut next = parent.first_element_child();
    for child in children.iter().map(|&child| &*parts[child as usize].element) {
        if next.as_ref() == Some(child) {
            next = child.next_element_sibling();
        } else {
            parent.insert_before(child, next.as_deref()).ok();
        }
    }
}
