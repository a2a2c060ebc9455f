//! Challenges that wait for an answer, in a corner of any page.

use egui::{Align2, Area, Frame, Id, Order, Ui};
use parlor_client_core::Settings;
use parlor_client_core::words::Message;
use parlor_words::say;

use crate::current_host::CurrentHost;
use crate::widgets::{self, Button};

/// They wait while the player is in a live match. Tells whether one was accepted.
pub(crate) fn show(ui: &Ui, host: &mut CurrentHost, settings: &Settings) -> bool {
    host.invitations.retain(|invitation| !settings.is_muted(&invitation.nick));
    if host.invitations.is_empty() || host.is_playing_live() {
        return false;
    }
    let mut answer = None;
    Area::new(Id::unique("invitations")).order(Order::Foreground).anchor(Align2::RIGHT_TOP, [-12.0, 60.0]).show(
        ui,
        |ui| {
            for invitation in &host.invitations {
                Frame::popup(ui.style()).corner_radius(12).inner_margin(12).show(ui, |ui| {
                    ui.set_width(240.0);
                    let Message { title, detail } = host.describe_invitation(invitation);
                    widgets::two_lines(ui, title, detail);
                    ui.horizontal(|ui| {
                        for (button, accepts) in [
                            (Button::new(say!("challenge-accept")).primary(), true),
                            (Button::new(say!("challenge-decline")), false),
                        ] {
                            if button.min_width(116.0).clicked(ui) {
                                answer = Some((invitation.clone(), accepts));
                            }
                        }
                    });
                });
            }
        },
    );
    let Some((invitation, accepts)) = answer else { return false };
    host.answer_invitation(&invitation, accepts);
    accepts
}
