//! Before there is a lobby: the first visit, connecting, and why that failed.

use parlor_client_core::words::{Message, sentence};
use parlor_client_core::{Ending, PasswordPrompt};
use parlor_protocol::ErrorCode;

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
        let (title, action) = match client.route {
            Route::Room(_, Role::Player) => ("You are invited to play", "Take a seat"),
            Route::Room(..) => ("You are invited to watch", "Watch"),
            _ => ("Welcome to Parlor", "Continue"),
        };
        if let Some(words) = client.connection.as_ref().and_then(|it| it.host.signed_out()) {
            return Self::Nick(words, action);
        }
        if let Some(prompt) = client.connection.as_ref().and_then(|it| client.identity.password_prompt(&it.host)) {
            return Self::Password(prompt);
        }
        match client.ending() {
            _ if client.connection.is_none() => {
                let room = invitation().filter(|_| matches!(client.route, Route::Room(..)));
                Self::Nick(Message::nick_prompt(title, room), action)
            }
            None if client.profile.settings.holds_seat => Self::Waiting("Going back to your seat"),
            None => Self::Waiting("Connecting"),
            Some(Ending::Refused(error)) => match error.code {
                ErrorCode::NickTaken | ErrorCode::BadNick => {
                    Self::Nick(Message::new("Choose another nick", sentence(error)), action)
                }
                ErrorCode::Replaced => Self::Ended(
                    Message::new("Parlor is open in another tab", "Your seat and your match are there now."),
                    "Play here",
                ),
                _ => Self::Ended(Message::new("You are not connected", sentence(error)), "Try again"),
            },
            Some(ending) => Self::Ended(Message::new("No connection", sentence(ending)), "Try again"),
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
