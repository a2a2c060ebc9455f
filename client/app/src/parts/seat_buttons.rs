//! The button that leads to the next match, in the room or under a result.

use egui::{Response, Ui};
use parlor_client_core::{NextMatch, NextStep};

use crate::current_host::CurrentHost;
use crate::widgets::{self, Button, Icon};

/// It is one widget whatever it says, so that it keeps the focus.
pub(crate) fn next_step_button(ui: &mut Ui, host: &CurrentHost, next: NextMatch, is_under_result: bool) -> Response {
    let step = next.step();
    let button = Button::new(next.label(is_under_result)).min_width(110.0);
    let button = match step {
        NextStep::Cancel => button,
        NextStep::Start | NextStep::Wait if !is_under_result => button.icon(Icon::Play).primary(),
        _ => button.primary(),
    };
    let obstacle = step.obstacle();
    let response = ui.add_enabled(obstacle.is_none(), button).on_disabled_hover_text(obstacle.unwrap_or_default());
    if let Some(request) = next.request(host.revision).filter(|_| widgets::is_first_click(&response)) {
        host.send(request);
    }
    response
}
