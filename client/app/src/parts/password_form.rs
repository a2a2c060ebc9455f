//! The form that asks for a closed host's password.

use egui::Ui;
use parlor_words::say;

use crate::widgets::{self, Button};

const WIDTH: f32 = 280.0;

#[derive(Default)]
pub(crate) struct PasswordForm {
    typed: String,
    has_focus: bool,
}

impl PasswordForm {
    /// Gives what has been submitted, and starts afresh.
    pub(crate) fn show(&mut self, ui: &mut Ui, fault: &str) -> Option<String> {
        ui.set_max_width(WIDTH);
        ui.visuals_mut().text_edit_bg_color = Some(parlor_view::Palette::of(ui).surface);
        let field =
            widgets::password_box(ui, say!("arrival-password"), &mut self.typed, say!("arrival-password"), WIDTH);
        let button = Button::new(say!("arrival-come-in")).primary().min_width(WIDTH);
        let submitted = widgets::entered(&field) | button.clicked(ui);
        if !fault.is_empty() {
            widgets::fault(ui, fault);
        }
        if !std::mem::replace(&mut self.has_focus, true) {
            field.request_focus();
        }
        submitted.then(|| std::mem::take(self).typed)
    }
}
