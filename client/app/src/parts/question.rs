//! Asking before something that cannot be taken back, or that others would feel.

use egui::Ui;

use crate::client::Client;
use crate::widgets::{self, Button};
use crate::words::{self, Confirmation};

#[derive(Clone, Copy)]
pub(crate) enum Question {
    Forfeit,
    GiveUpSeat,
    Resign,
    StopHosting,
    CloseTunnel,
    Quit,
}

pub(crate) enum Answer {
    NotYet,
    Yes,
    No,
}

impl Question {
    pub(crate) fn show(self, ui: &Ui, client: &Client) -> Answer {
        let guests = client.guests();
        let cut_off = |until: &str| match guests.len() {
            0 => "Nobody else is playing on this computer any more.".into(),
            count => format!(
                "{} {} playing on this computer, and will be cut off. Rooms and matches are kept, and go on when you {until}.",
                words::names(&guests),
                if count == 1 { "is" } else { "are" },
            ),
        };
        let room = client.host.as_ref().and_then(|host| host.room.as_ref());
        let ask = |title, text, yes, no| Confirmation { title, text, yes, no };
        let question = match self {
            Self::Forfeit => Confirmation::forfeit(room),
            Self::Resign => Confirmation::resign(room),
            Self::GiveUpSeat => Confirmation::give_up_seat(client.host.as_ref().is_some_and(|host| host.is_playing())),
            Self::StopHosting => ask("Stop hosting?", cut_off("host again"), "Stop anyway", "Keep hosting"),
            Self::CloseTunnel => {
                let text = "Those who came by its link will be cut off. Rooms and matches are kept.";
                ask("Close the tunnel?", text.into(), "Close anyway", "Keep it open")
            }
            Self::Quit if client.risks_rating() => {
                let mut text =
                    "Your rated match goes on without you. Unless you are back soon, you may lose it.".to_owned();
                text.extend((!guests.is_empty()).then(|| format!(" {}", cut_off("open Parlor again"))));
                ask("Close Parlor?", text, "Close anyway", "Keep playing")
            }
            Self::Quit if guests.is_empty() => {
                ask("Close Parlor?", "No match depends on it any more.".into(), "Close now", "Stay")
            }
            Self::Quit => ask("Close Parlor?", cut_off("open Parlor again"), "Close anyway", "Keep hosting"),
        };
        confirm(ui, &question)
    }
}

pub(crate) fn confirm(ui: &Ui, Confirmation { title, text, yes, no }: &Confirmation) -> Answer {
    let mut answer = Answer::NotYet;
    let buttons = |ui: &mut Ui, answer: &mut Answer| {
        if Button::new(*yes).danger().clicked(ui) {
            *answer = Answer::Yes;
        }
        if Button::new(*no).clicked(ui) {
            *answer = Answer::No;
        }
    };
    let dismissed = widgets::dialog(ui, title, 400.0, &mut answer, |ui, _| _ = ui.label(text), buttons);
    if dismissed { Answer::No } else { answer }
}
