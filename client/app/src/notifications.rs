//! The system's notifications, for correspondence matches that want a player who is in another window.

use std::sync::mpsc;
use std::time::Duration;

use parlor_client_core::Alerts;
use parlor_protocol::Alert;

use crate::client::Client;

#[derive(Default)]
pub(crate) struct Notifications {
    alerts: Alerts,
    /// Nothing is shown without it.
    pub(crate) outlet: Option<mpsc::Sender<Alert>>,
}

impl Notifications {
    pub(crate) fn update(&mut self, client: &mut Client, is_looking: bool) {
        client.host.iter_mut().for_each(|host| host.set_looking(is_looking));
        let now = client.host.as_ref().map(|host| host.time()).unwrap_or_default();
        let alerts = self.alerts.follow(client.host.as_deref(), now);
        if let Some(outlet) = self.outlet.as_ref().filter(|_| !is_looking && client.profile.settings.notifications) {
            alerts.into_iter().for_each(|alert| _ = outlet.send(alert));
        }
        if let Some(due) = self.alerts.next_reminder() {
            client.context.request_repaint_after(Duration::from_millis(due.since(now)));
        }
    }
}

/// Shows alerts from a thread of its own, since the system may take long to answer.
pub(crate) fn system_outlet() -> std::io::Result<mpsc::Sender<Alert>> {
    let (outlet, alerts) = mpsc::channel();
    std::thread::Builder::new().name("notifications".into()).spawn(|| alerts.into_iter().for_each(show))?;
    Ok(outlet)
}

fn show(Alert { title, body, .. }: Alert) {
    let body = if reads_markup() { body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;") } else { body };
    if let Err(error) = notify_rust::Notification::new().appname("Parlor").summary(&title).body(&body).show() {
        tracing::warn!("cannot show a notification: {error}");
    }
}

/// Most of the free desktops do so in a body, and a nick must stay text.
fn reads_markup() -> bool {
    #[cfg(all(unix, not(target_os = "macos")))]
    return notify_rust::get_capabilities().is_ok_and(|all| all.iter().any(|it| it == "body-markup"));
    #[cfg(not(all(unix, not(target_os = "macos"))))]
    false
}
