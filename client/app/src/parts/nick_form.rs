//! The form that asks for a nick.

use egui::Ui;
use parlor_model::{Nick, TextError};
use parlor_words::say;

use crate::widgets::{self, Button};

/// Asks for a nick, at the first start and when a host refuses one.
pub(crate) struct NickForm {
    typed: String,
    error: Option<TextError>,
    was_shown: bool,
}

impl NickForm {
    pub(crate) fn new(typed: String) -> Self {
        Self { typed, error: None, was_shown: false }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) -> Option<Nick> {
        const WIDTH: f32 = 280.0;
        ui.set_max_width(WIDTH);
        ui.visuals_mut().text_edit_bg_color = Some(parlor_view::Palette::of(ui).surface);
        let text = widgets::text_box(ui, say!("arrival-nick"), &mut self.typed, say!("arrival-your-nick"), WIDTH);
        let submitted =
            widgets::entered(&text) | Button::new(say!("button-continue")).primary().min_width(WIDTH).clicked(ui);
        if let Some(error) = &self.error {
            widgets::fault(ui, crate::words::nick_fault(error));
        }
        if !std::mem::replace(&mut self.was_shown, true) || submitted {
            text.request_focus();
            select_all(ui, text.id, &self.typed);
        }
        let nick = submitted.then(|| self.typed.parse())?;
        self.error = nick.clone().err();
        nick.ok()
    }
}

/// So that typing replaces the suggestion.
fn select_all(ui: &Ui, id: egui::Id, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(ui, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui, id);
}
