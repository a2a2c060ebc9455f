//! Has Tab follow the reading order.
//!
//! egui goes by the order in which widgets are made, and that serves the layout: a bottom bar comes before the page, and
//! a row's buttons come from the right. Here each `Ui`'s parts are put in order by where they are.

use std::mem;

use egui::{Context, Event, FocusDirection, Id, IdMap, Key, LayerId, Rect, Ui, WidgetRect, vec2};

#[derive(Default)]
pub(crate) struct TabOrder {
    /// The `Ui`s of this pass whose widgets stay in the order in which they are made.
    fixed: Vec<Id>,
}

/// A control, or the controls of a `Ui`.
struct Group {
    rect: Rect,
    controls: Vec<Id>,
}

/// One layer's widgets.
struct Tree<'a> {
    children: IdMap<Vec<&'a WidgetRect>>,
    fixed: &'a [Id],
}

impl TabOrder {
    /// For a game's view, whose author has chosen the order.
    pub(crate) fn keep(ui: &Ui) {
        ui.ctx().plugin_or_default::<Self>().lock().fixed.push(ui.unique_id());
    }
}

impl Group {
    /// Whether it is to the left of the other, on the same line.
    fn is_beside_and_before(&self, other: &Self) -> bool {
        let overlap = self.rect.bottom().min(other.rect.bottom()) - self.rect.top().max(other.rect.top());
        overlap > 1.0 && self.rect.right() <= other.rect.left() + 1.0
    }
}

impl Tree<'_> {
    fn group(&self, widget: &WidgetRect, is_fixed: bool) -> Option<Group> {
        let is_fixed = is_fixed || self.fixed.contains(&widget.id);
        let children = self.children.get(&widget.id).into_iter().flatten();
        let mut parts: Vec<Group> = children.filter_map(|child| self.group(child, is_fixed)).collect();
        if !is_fixed {
            arrange(&mut parts);
        }
        let own = (widget.enabled && widget.sense.is_focusable())
            .then(|| Group { rect: widget.rect, controls: vec![widget.id] });
        let mut all = own.into_iter().chain(parts).reduce(|mut all, part| {
            all.rect |= part.rect;
            all.controls.extend(part.controls);
            all
        })?;
        // What has scrolled out at the top must not move its page before the bar above it, or Tab would go in a circle.
        if widget.rect.is_positive() {
            all.rect = all.rect.translate(vec2(0.0, (widget.rect.top() - all.rect.top()).max(0.0)));
        }
        Some(all)
    }
}

/// From the top down, and along each line from the left. Lines are no total order, so a plain sort would not do.
fn arrange(groups: &mut [Group]) {
    groups.sort_by(|one, other| one.rect.top().total_cmp(&other.rect.top()));
    for mut index in 1..groups.len() {
        while index > 0 && groups[index].is_beside_and_before(&groups[index - 1]) {
            groups.swap(index, index - 1);
            index -= 1;
        }
    }
}

/// The controls of the last pass.
fn reading_order(context: &Context, fixed: &[Id]) -> Vec<Id> {
    let widgets = context.viewport(|viewport| viewport.prev_pass.widgets.clone());
    let is_reachable = |layer: &LayerId| context.memory(|memory| memory.allows_interaction(*layer));
    let mut layers: Vec<LayerId> = widgets.layer_ids().filter(is_reachable).collect();
    layers.sort_by_key(|layer| (layer.order, layer.id.value()));
    let of_layer = |layer| {
        let mut tree = Tree { children: IdMap::default(), fixed };
        let mut roots = Vec::new();
        for widget in widgets.get_layer(layer) {
            if widget.parent_id != widget.id && widgets.get(widget.parent_id).is_some_and(|it| it.layer_id == layer) {
                tree.children.entry(widget.parent_id).or_default().push(widget);
            } else {
                roots.push(widget);
            }
        }
        let mut groups: Vec<Group> = roots.into_iter().filter_map(|root| tree.group(root, false)).collect();
        arrange(&mut groups);
        groups
    };
    layers.into_iter().flat_map(of_layer).flat_map(|group| group.controls).collect()
}

impl egui::Plugin for TabOrder {
    fn debug_name(&self) -> &'static str {
        "tab order"
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        let fixed = mem::take(&mut self.fixed);
        let goes_back = |event: &Event| match *event {
            Event::Key { key: Key::Tab, pressed: true, modifiers, .. }
                if modifiers.is_none() || modifiers.shift_only() =>
            {
                Some(modifiers.shift)
            }
            _ => None,
        };
        let Some(goes_back) = ui.input(|input| input.events.iter().find_map(goes_back)) else { return };
        let mut order = reading_order(ui, &fixed);
        if goes_back {
            order.reverse();
        }
        let focused = ui.memory(|memory| memory.focused());
        let after = order.iter().position(|id| Some(*id) == focused).and_then(|place| order.get(place + 1));
        if let Some(&next) = after.or(order.first()) {
            ui.memory_mut(|memory| {
                memory.request_focus(next);
                memory.move_focus(FocusDirection::None);
            });
        }
    }
}
