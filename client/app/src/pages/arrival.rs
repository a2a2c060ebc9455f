//! Before there is a lobby: the first start, connecting, and why that failed.

use egui::Ui;
use parlor_connection::{Ending, Status};
use parlor_protocol::ErrorCode;
use parlor_words::say;

use super::{Intent, Page};
use crate::client::{Client, Place};
use crate::parts::nick_form::NickForm;
use crate::parts::password_form::PasswordForm;
use crate::parts::{loading, sign_in};
use crate::widgets::{self, Button};
use crate::words::sentence;

#[derive(Default)]
pub(super) struct Arrival {
    form: Option<NickForm>,
    password: PasswordForm,
}

impl Arrival {
    pub(super) fn show(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Intent> {
        let Some(nick) = client.profile.settings.nick.clone() else {
            self.welcome(ui, client);
            return None;
        };
        if let Some(words) = client.host.as_ref().and_then(|host| host.signed_out()) {
            widgets::notice_page(ui, &words.title, &words.detail, |ui| {
                self.ask_for_nick(ui, client, nick.to_string());
                go_home(ui, client);
            });
            return None;
        }
        if let Some(prompt) = client.host.as_ref().and_then(|host| client.identity.password_prompt(host)) {
            let text = format!("{}\n{}", client.place.known_as(), prompt.words.detail);
            widgets::notice_page(ui, &prompt.words.title, &text, |ui| {
                self.password.show(ui, &prompt.fault).into_iter().for_each(|typed| client.submit_password(&typed));
                sign_in::button(ui, client, |button| button.quiet().min_width(280.0));
                trust(ui, client);
                go_home(ui, client);
            });
            return None;
        }
        self.password = PasswordForm::default();
        let mut intent = None;
        let (title, cause) = match (client.host.as_ref().map(|host| host.status.clone()), client.place.clone()) {
            (Some(Status::Ended(Ending::Refused(error))), _)
                if matches!(error.code, ErrorCode::NickTaken | ErrorCode::BadNick) =>
            {
                widgets::notice_page(ui, say!("arrival-another-nick"), &sentence(&error), |ui| {
                    if error.code == ErrorCode::NickTaken {
                        trust(ui, client);
                    }
                    widgets::hint(ui, say!("arrival-new-nick-help"));
                    self.ask_for_nick(ui, client, nick.to_string());
                    go_home(ui, client);
                });
                return None;
            }
            (Some(Status::Ended(Ending::Refused(error))), _) => (say!("arrival-not-connected"), sentence(error)),
            (Some(Status::Ended(ending)), _) => (say!("arrival-no-connection"), sentence(ending)),
            (_, Place::OwnHost) if let Some(cause) = client.own_host.failure() => {
                (say!("arrival-own-host-failed"), sentence(cause))
            }
            (_, Place::OwnHost) => {
                loading::busy(ui, say!("arrival-setting-up"), say!("module-first-time"), |_| ());
                return None;
            }
            (_, Place::Remote(address)) if client.profile.settings.holds_seat_at(&address.to_string()) => {
                let text = say!("arrival-back-to-seat-help", address);
                loading::busy(ui, say!("arrival-back-to-seat"), &text, |ui| go_home(ui, client));
                return None;
            }
            (_, Place::Remote(address)) => {
                loading::busy(ui, say!("bar-connecting"), &address.to_string(), |ui| go_home(ui, client));
                return None;
            }
        };
        widgets::notice_page(ui, title, &cause, |ui| {
            if Button::new(say!("button-try-again")).primary().min_width(280.0).clicked(ui) {
                client.reconnect();
            }
            if Button::new(say!("arrival-another-host")).min_width(280.0).clicked(ui) {
                intent = Some(Intent::Show(Page::Join));
            }
            go_home(ui, client);
        });
        intent
    }

    fn welcome(&mut self, ui: &mut Ui, client: &mut Client) {
        let above = (ui.available_height() * 0.5 - 170.0).max(0.0).floor();
        widgets::page(ui, "welcome", 420.0, |ui| {
            ui.add_space(above);
            ui.vertical_centered(|ui| {
                widgets::logo(ui, 72.0);
                ui.add_space(10.0);
                ui.label(widgets::strong(say!("arrival-welcome"), 28.0));
                ui.weak(say!("arrival-nick-question"));
                ui.add_space(14.0);
                let user = ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok());
                self.ask_for_nick(ui, client, user.unwrap_or_else(|| say!("arrival-player").into()));
            });
        });
    }

    fn ask_for_nick(&mut self, ui: &mut Ui, client: &mut Client, suggestion: String) {
        if let Some(nick) = self.form.get_or_insert_with(|| NickForm::new(suggestion)).show(ui) {
            client.rename(nick);
            self.form = None;
        }
        sign_in::button(ui, client, |button| button.quiet().min_width(280.0));
    }
}

fn trust(ui: &mut Ui, client: &mut Client) {
    if client.host.as_ref().is_some_and(|host| host.withheld_token().is_some()) {
        widgets::hint(ui, say!("arrival-trust-help"));
        if Button::new(say!("arrival-trust")).min_width(280.0).clicked(ui) {
            client.trust_host();
        }
    }
}

fn go_home(ui: &mut Ui, client: &mut Client) {
    if client.place != Place::OwnHost
        && Button::new(say!("arrival-play-on-computer")).quiet().min_width(280.0).clicked(ui)
    {
        client.go(Place::OwnHost, None);
    }
}
