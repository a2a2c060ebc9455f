//! Dialogs.

use egui::{Color32, Frame, Id, Modal, ScrollArea, Ui};
use parlor_view::Palette;
use parlor_words::say;

use super::layout::follow_focus;
use super::{Button, Icon, hairline, row, strong};

/// A modal card whose body scrolls, with buttons laid out from the right. Tells whether it was dismissed.
///
/// It opens with the focus on the first control of its body. Without one, that is the leftmost button, which must be the
/// harmless one.
pub(crate) fn dialog<S>(
    ui: &Ui,
    title: &str,
    width: f32,
    state: &mut S,
    body: impl FnOnce(&mut Ui, &mut S),
    buttons: impl FnOnce(&mut Ui, &mut S),
) -> bool {
    let palette = Palette::of(ui);
    let window = ui.content_rect().size();
    let frame = Frame::popup(ui.style()).stroke(hairline(palette)).corner_radius(14).inner_margin(18);
    let modal = Modal::new(Id::unique(("dialog", title))).frame(frame).backdrop_color(Color32::from_black_alpha(140));
    let shown = modal.show(ui, |ui| {
        ui.set_width(width.min(window.x - 70.0));
        let heading = |ui: &mut Ui| _ = ui.label(strong(title, 20.0));
        let closed = row(ui, heading, |ui| Button::icon_only(Icon::X, say!("button-close")).clicked(ui));
        let in_heading = controls(ui).len();
        let tallest = window.y - 170.0;
        ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).content_margin(3).show(ui, |ui| {
            body(ui, state);
            follow_focus(ui);
        });
        let first_of_body = controls(ui).get(in_heading).copied();
        ui.add_space(4.0);
        row(ui, |_| (), |ui| buttons(ui, state));
        let first = first_of_body.or_else(|| controls(ui).into_iter().skip(in_heading).next_back());
        if has_just_opened(ui)
            && let Some(first) = first
        {
            ui.memory_mut(|memory| memory.request_focus(first));
        }
        closed
    });
    shown.inner || shown.should_close()
}

pub(crate) fn is_dialog_open(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer().is_some())
}

/// Those of `ui`'s layer that can take the focus, in the order in which this pass has made them so far.
fn controls(ui: &Ui) -> Vec<Id> {
    let layer = ui.layer_id();
    ui.ctx().viewport(|viewport| {
        let widgets = viewport.this_pass.widgets.get_layer(layer);
        widgets.filter(|widget| widget.enabled && widget.sense.is_focusable()).map(|widget| widget.id).collect()
    })
}

/// True in the first pass that shows the dialog, each time that it is opened.
fn has_just_opened(ui: &Ui) -> bool {
    if ui.is_sizing_pass() {
        return false;
    }
    let id = ui.layer_id().id.with("last pass");
    let pass = ui.cumulative_pass_nr();
    let last = ui.data_mut(|data| data.get_temp_mut_or_default::<Option<u64>>(id).replace(pass));
    last.is_none_or(|last| last + 1 < pass)
}
