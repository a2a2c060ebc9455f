//! The dialog in which a player reports a line, and a moderator acts on a line or a player.

use egui::Ui;
use parlor_client_core::{ModerationField, ModerationForm};
use parlor_words::say;

use crate::current_host::CurrentHost;
use crate::widgets::{self, Button};

pub(crate) fn show(ui: &Ui, host: &mut CurrentHost) {
    let Some(form) = &mut host.moderation else { return };
    let (title, label) = (form.title(), form.button());
    let body = |ui: &mut Ui, is_submitted: &mut bool| *is_submitted = fields(ui, form);
    let buttons = |ui: &mut Ui, is_submitted: &mut bool| *is_submitted |= Button::new(label).primary().clicked(ui);
    let mut is_submitted = false;
    if widgets::dialog(ui, title, 420.0, &mut is_submitted, body, buttons) {
        host.moderation = None;
    } else if is_submitted && let Some(request) = form.submit() {
        host.send(request);
    }
}

/// Tells whether Enter was pressed in one.
fn fields(ui: &mut Ui, form: &mut ModerationForm) -> bool {
    if !form.quote.is_empty() {
        ui.label(&form.quote);
    }
    if form.choice.is_some() {
        let choices = form.choices();
        widgets::drop_down(ui, say!("moderate-action"), ui.available_width(), &mut form.choice, choices);
    }
    let mut is_entered = false;
    for ModerationField { index, label, placeholder } in form.fields() {
        ui.label(label);
        let field = widgets::text_box(ui, label, &mut form.typed[index], placeholder, ui.available_width());
        is_entered |= widgets::entered(&field);
    }
    if !form.help().is_empty() {
        widgets::hint(ui, form.help());
    }
    if !form.fault.is_empty() {
        widgets::fault(ui, &form.fault);
    }
    is_entered
}
