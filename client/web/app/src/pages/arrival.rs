//! Before there is a lobby: the first visit, connecting, and why that failed.

use parlor_client_core::words::{Message, sentence};
use parlor_client_core::{Ending, PasswordPrompt};
use parlor_protocol::ErrorCode;
use parlor_words::say;

use crate::client::{Client, invitation};
use crate::parts::{nick_form, password_form, sign_in};
use crate::route::{Role, Route};
use crate::widgets::*;

#[derive(Clone, PartialEq)]
pub(super) enum Arrival {
    /// With the words on its button.
    Nick(Message, &'static str),
    Password(PasswordPrompt),
    Waiting(&'static str),
    Ended(Message, &'static str),
}

impl Arrival {
    pub(super) fn of(client: &Client) -> Self {
        let action = match client.route {
            Route::Room(_, Role::Player) => say!("step-take-seat"),
            Route::Room(..) => say!("lobby-watch"),
            _ => say!("button-continue"),
        };
        if let Some(words) = client.connection.as_ref().and_then(|it| it.host.signed_out()) {
            return Self::Nick(words, action);
        }
        if let Some(prompt) = client.connection.as_ref().and_then(|it| client.identity.password_prompt(&it.host)) {
            return Self::Password(prompt);
        }
        match client.ending() {
            _ if client.connection.is_none() => {
                let words = match client.route {
                    Route::Room(_, role) => Message::nick_prompt(role == Role::Player, invitation()),
                    _ => Message::new(say!("arrival-welcome"), say!("arrival-nick-question")),
                };
                Self::Nick(words, action)
            }
            None if client.profile.settings.holds_seat => Self::Waiting(say!("arrival-back-to-seat")),
            None => Self::Waiting(say!("bar-connecting")),
            Some(Ending::Refused(error)) => match error.code {
                ErrorCode::NickTaken | ErrorCode::BadNick => {
                    Self::Nick(Message::new(say!("arrival-another-nick"), sentence(error)), action)
                }
                ErrorCode::Replaced => Self::Ended(
                    Message::new(say!("arrival-another-tab"), say!("arrival-another-tab-help")),
                    say!("arrival-play-here"),
                ),
                _ => {
                    Self::Ended(Message::new(say!("arrival-not-connected"), sentence(error)), say!("button-try-again"))
                }
            },
            Some(ending) => {
                Self::Ended(Message::new(say!("arrival-no-connection"), sentence(ending)), say!("button-try-again"))
            }
        }
    }

    pub(super) fn show(self) -> View {
        let message = match self {
            Self::Nick(words, action) => message(words, (nick_form::show(action, true), sign_in::button("quiet"))),
            Self::Password(PasswordPrompt { words, fault }) => {
                message(words, (password_form::show(fault), sign_in::button("quiet")))
            }
            Self::Waiting(title) => message(Message::new(title, ""), ()),
            Self::Ended(words, action) => message(words, Button::new(action).class("primary").does(Client::reconnect)),
        };
        (logo(), message).into()
    }
}
