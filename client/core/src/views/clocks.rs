//! Texts that count down. The time goes into the view itself, so no renderer needs to know of them.

use parlor_model::MatchTime;
use parlor_model::views::{View, Widget};

/// A view with texts that count down, which is shown again whenever one of them changes.
pub struct Clocks {
    view: View,
    pub changes_at: MatchTime,
}

impl Clocks {
    /// Writes the times into a view, and keeps a copy if any has yet to run out.
    pub fn set(view: &mut View, now: MatchTime) -> Option<Self> {
        let mut next = None;
        for node in &mut view.nodes {
            if let (Some(until), Widget::Text(text)) = (node.note().counts_down_to, &mut node.widget) {
                let left = until.saturating_sub(now.0);
                text.content = reading(left);
                let step = if left < 10_000 { 100 } else { 1_000 };
                next = next.into_iter().chain((left >= step).then(|| left % step + 1)).min();
            }
        }
        next.map(|wait| Self { view: view.clone(), changes_at: now + wait })
    }

    pub(crate) fn into_view(self) -> View {
        self.view
    }
}

/// Rounded down: `9.4`, `4:59`, `1:04:59`.
fn reading(millis: u64) -> String {
    match millis / 1_000 {
        seconds @ ..10 => format!("{seconds}.{}", millis % 1_000 / 100),
        seconds @ ..3_600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60),
    }
}
