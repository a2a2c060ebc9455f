//! Asking before something that cannot be taken back, or that others would feel.

use egui::Ui;
use parlor_words::say;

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
        let cut_off = |kept: &str| match guests.len() {
            0 => say!("quit-no-guests").into(),
            count => words::sentences(&[&say!("quit-cuts-off", count, names = words::names(&guests)), kept]),
        };
        let room = client.host.as_ref().and_then(|host| host.room.as_ref());
        let ask = |title, text, yes, no| Confirmation { title, text, yes, no };
        let question = match self {
            Self::Forfeit => Confirmation::forfeit(room),
            Self::Resign => Confirmation::resign(room),
            Self::GiveUpSeat => Confirmation::give_up_seat(client.host.as_ref().is_some_and(|host| host.is_playing())),
            Self::StopHosting => ask(
                say!("quit-hosting-question"),
                cut_off(say!("quit-hosting-kept")),
                say!("quit-hosting-anyway"),
                say!("quit-keep-hosting"),
            ),
            Self::CloseTunnel => {
                let text = say!("tunnel-close-help");
                ask(say!("tunnel-close-question"), text.into(), say!("quit-anyway"), say!("tunnel-keep"))
            }
            Self::Quit if client.risks_rating() => {
                let others = if guests.is_empty() { String::new() } else { cut_off(say!("quit-kept")) };
                let text = words::sentences(&[say!("quit-rated"), &others]);
                ask(say!("quit-question"), text, say!("quit-anyway"), say!("quit-keep-playing"))
            }
            Self::Quit if guests.is_empty() => {
                ask(say!("quit-question"), say!("quit-no-match").into(), say!("quit-now"), say!("match-stay"))
            }
            Self::Quit => {
                ask(say!("quit-question"), cut_off(say!("quit-kept")), say!("quit-anyway"), say!("quit-keep-hosting"))
            }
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
