//! The button that leads to the next match, in the room or under a result.

use egui::{Response, Ui};
use parlor_client_core::{NextMatch, NextStep};

use crate::current_host::CurrentHost;
use crate::widgets::{Button, Icon};

/// It is one widget whatever it says, so that it keeps the focus.
pub(crate) fn next_step_button(ui: &mut Ui, host: &CurrentHost, next: NextMatch, is_under_result: bool) -> Response {
    let step = next.step();
    let button = Button::new(next.label(is_under_result)).min_width(110.0);
    let button = match step {
        NextStep::Cancel => button,
        NextStep::Start | NextStep::Wait if !is_under_result => button.icon(Icon::Play).primary(),
        _ => button.primary(),
    };
    let is_enabled = !matches!(step, NextStep::Wait | NextStep::TakeSeat { is_free: false });
    let why_not =
        if step == NextStep::Wait { "The match starts when the room is full." } else { "No seat is free yet." };
    let response = ui.add_enabled(is_enabled, button).on_disabled_hover_text(why_not);
    // The second half of a double click must not take the first back.
    let is_pressed = response.clicked() && !(step == NextStep::Cancel && response.double_clicked());
    if let Some(request) = next.request(host.revision).filter(|_| is_pressed) {
        host.send(request);
    }
    response
}
