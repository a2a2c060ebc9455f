//! The player's own choices: the app's, and each game's keys and settings.

use egui::{Slider, Ui};
use parlor_client_core::{Binding, Bindings, key_name};
use parlor_model::{Manifest, Nick, Options, PhysicalKey};
use parlor_profile::{GameSettings, SCALES, Theme};
use parlor_words::say;

use super::devices::DevicesPage;
use crate::appearance::SCALE_STEP;
use crate::client::Client;
use crate::parts::fields;
use crate::widgets::{self, Button, Icon};

#[derive(Default, PartialEq)]
enum Tab {
    #[default]
    General,
    Devices,
    /// By its id.
    Game(String),
}

#[derive(Default)]
pub(super) struct SettingsPage {
    tab: Tab,
    devices: DevicesPage,
    typed_nick: Option<String>,
    /// The shown game's values as typed. They are kept once they are valid.
    typed_values: Option<Options>,
    /// The control that waits for a key.
    listening: Option<String>,
    /// The key that was pressed for it, if another control has that key.
    contested_key: Option<PhysicalKey>,
}

impl SettingsPage {
    pub(super) fn show(&mut self, ui: &mut Ui, client: &mut Client) {
        let games = client.host.iter().flat_map(|host| &host.games).map(|game| &game.manifest);
        let games: Vec<Manifest> =
            games.filter(|it| !it.controls.is_empty() || !it.settings.is_empty()).cloned().collect();
        widgets::page(ui, "settings", 680.0, |ui| {
            let tabs = games.iter().map(|game| (Tab::Game(game.id.clone()), game.title.as_str()));
            if widgets::segments(
                ui,
                &mut self.tab,
                [(Tab::General, say!("settings-general")), (Tab::Devices, say!("devices"))].into_iter().chain(tabs),
            ) {
                (self.typed_values, self.listening) = (None, None);
            }
            ui.add_space(2.0);
            match games.iter().find(|game| matches!(&self.tab, Tab::Game(id) if *id == game.id)) {
                None if self.tab == Tab::Devices => self.devices.show(ui, client),
                None => self.general(ui, client),
                Some(manifest) => {
                    let games = &mut client.profile.settings.games;
                    let mut saved = games.remove(&manifest.id).unwrap_or_default();
                    self.of_game(ui, manifest, &mut saved);
                    games.extend((saved != GameSettings::default()).then(|| (manifest.id.clone(), saved)));
                }
            }
        });
    }

    fn general(&mut self, ui: &mut Ui, client: &mut Client) {
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 12.0;
            self.nick(ui, client);
            let settings = &mut client.profile.settings;
            widgets::form_row(ui, say!("settings-language"), "", |ui| {
                let languages = crate::words::languages(say!("settings-of-system"));
                widgets::drop_down(ui, say!("settings-language"), 200.0, &mut settings.language, languages);
            });
            let themes = [
                (Theme::System, say!("settings-theme-system")),
                (Theme::Light, say!("settings-theme-light")),
                (Theme::Dark, say!("settings-theme-dark")),
            ];
            widgets::form_row(ui, say!("settings-theme"), "", |ui| widgets::segments(ui, &mut settings.theme, themes));

            let scales = std::iter::successors(Some(*SCALES.start()), |scale| Some(scale + SCALE_STEP));
            let scales = scales
                .take_while(|scale| SCALES.contains(scale))
                .map(|scale| (scale, say!("number-percent", number = scale * 100.0)));
            widgets::form_row(ui, say!("settings-scale"), say!("settings-scale-help"), |ui| {
                widgets::drop_down(ui, say!("settings-scale"), 110.0, &mut settings.scale, scales);
            });
            widgets::form_row(ui, say!("settings-volume"), "", |ui| {
                let slider = Slider::new(&mut settings.volume, 0.0..=1.0).step_by(0.05).max_decimals(2);
                let slider = widgets::slider(ui, say!("settings-volume"), ui.available_width() - 52.0, slider);
                ui.weak(say!("number-percent", number = (settings.volume * 100.0).round()));
                if slider.drag_stopped() || (slider.changed() && !slider.dragged()) {
                    client.speaker.chime(settings.volume);
                }
            });
            let (name, help) = (say!("settings-notifications"), say!("settings-notifications-help"));
            widgets::form_row(ui, name, help, |ui| widgets::switch(ui, name, &mut settings.notifications));
            let name = say!("settings-discovery");
            let help = say!("settings-discovery-help");
            ui.add_enabled_ui(!client.launch.no_discovery, |ui| {
                let mut on = settings.discovery && ui.is_enabled();
                if widgets::form_row(ui, name, help, |ui| widgets::switch(ui, name, &mut on)).changed() {
                    settings.discovery = on;
                }
            });
        });
        let settings = &mut client.profile.settings;
        if !settings.muted.is_empty() {
            widgets::section(ui, say!("settings-muted"));
            widgets::list(ui, settings.muted.clone(), "", |ui, nick| {
                let unmute = Button::new(say!("settings-unmute")).named(say!("people-unmute", nick));
                if widgets::row(ui, |ui| _ = ui.label(nick.as_str()), |ui| unmute.clicked(ui)) {
                    settings.set_muted(&nick, false);
                }
            });
        }
        widgets::hint(
            ui,
            say!("settings-in-folder", version = env!("CARGO_PKG_VERSION"), folder = client.profile.folder().display()),
        );
    }

    fn nick(&mut self, ui: &mut Ui, client: &mut Client) {
        // The host's counts, since another device may have changed it, and someone who has a seat keeps their old one.
        let current = client.host.as_ref().and_then(|host| host.nick.clone()).or(client.profile.settings.nick.clone());
        let typed = self.typed_nick.get_or_insert_with(|| current.iter().map(Nick::to_string).collect());
        let submitted = widgets::form_row(ui, say!("arrival-nick"), say!("settings-nick-help"), |ui| {
            let entered =
                widgets::entered(&widgets::text_box(ui, say!("arrival-nick"), typed, "", ui.available_width() - 92.0));
            let is_new = typed.parse::<Nick>().is_ok_and(|nick| Some(&nick) != current.as_ref());
            (ui.add_enabled(is_new, Button::new(say!("settings-rename")).min_width(84.0)).clicked() || entered)
                && is_new
        });
        match typed.parse::<Nick>() {
            Ok(nick) if submitted => client.rename(nick),
            Ok(_) => {}
            Err(error) => _ = widgets::fault(ui, crate::words::nick_fault(&error)),
        }
    }

    fn of_game(&mut self, ui: &mut Ui, manifest: &Manifest, saved: &mut GameSettings) {
        if !manifest.settings.is_empty() {
            let typed = self.typed_values.get_or_insert_with(|| saved.settings.clone());
            widgets::card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 12.0;
                manifest.settings.iter().for_each(|field| fields::edit(ui, field, "", typed));
            });
            if parlor_client_core::fields::are_valid(&manifest.settings, typed) {
                saved.settings.clone_from(typed);
            }
        }
        let before = Bindings::new(&manifest.controls, &saved.keys);
        let mut bindings = before.clone();
        if !before.all().is_empty() {
            widgets::section(ui, say!("keys"));
            widgets::hint(ui, say!("keys-help"));
            // Before the list, so that the Enter that clicks a button there is not taken for the answer.
            self.listen(ui, &mut bindings);
            widgets::list(ui, before.all(), "", |ui, binding| self.control(ui, binding, &mut bindings));
        }
        if bindings != before {
            saved.keys = bindings.saved();
        }
        let is_changed = !saved.keys.is_empty() || !saved.settings.is_empty();
        if ui.add_enabled(is_changed, Button::new(say!("settings-restore"))).clicked() {
            (saved.keys, saved.settings, self.typed_values) = Default::default();
        }
    }

    fn control(&mut self, ui: &mut Ui, binding: &Binding, bindings: &mut Bindings) {
        let label = &binding.label;
        widgets::row(
            ui,
            |ui| _ = ui.label(label),
            |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let add = ui.add(Button::icon_only(Icon::Plus, say!("keys-add", control = label)));
                if add.clicked() {
                    self.listening = Some(binding.control.clone());
                    add.surrender_focus();
                }
                for &key in binding.keys.iter().rev() {
                    let name = say!("keys-remove", key = key_name(key), control = label);
                    if ui.add(Button::new(key_name(key)).icon(Icon::X).named(&name)).on_hover_text(name).clicked() {
                        bindings.unbind(key);
                    }
                }
                if binding.keys.is_empty() {
                    widgets::badge(ui, say!("keys-none"), parlor_view::Palette::of(ui).warning);
                }
            },
        );
    }

    fn listen(&mut self, ui: &Ui, bindings: &mut Bindings) {
        let Some(binding) = bindings.all().iter().find(|it| Some(&it.control) == self.listening.as_ref()).cloned()
        else {
            return;
        };
        let is_done = match self.contested_key {
            None => self.ask_for_key(ui, &binding, bindings),
            Some(key) => ask_to_move(ui, key, &binding, bindings),
        };
        if is_done {
            self.listening = None;
            self.contested_key = None;
        }
    }

    /// Tells whether there is nothing more to ask.
    fn ask_for_key(&mut self, ui: &Ui, binding: &Binding, bindings: &mut Bindings) -> bool {
        let text = say!("keys-press-help", control = binding.label);
        let dismissed = widgets::dialog(ui, say!("keys-press"), 380.0, &mut (), |ui, _| _ = ui.label(text), |_, _| ());
        let Some(key) = parlor_view::pressed_key(ui).filter(|_| !dismissed) else { return dismissed };
        if bindings.conflict(&binding.control, key).is_some() {
            self.contested_key = Some(key);
            ui.request_repaint();
            return false;
        }
        bindings.bind(&binding.control, key);
        true
    }
}

/// Tells whether the player has answered.
fn ask_to_move(ui: &Ui, key: PhysicalKey, binding: &Binding, bindings: &mut Bindings) -> bool {
    let Some(question) = bindings.question(binding, key) else { return true };
    let buttons = |ui: &mut Ui, is_answered: &mut bool| {
        if Button::new(question.yes).primary().clicked(ui) {
            bindings.bind(&binding.control, key);
            *is_answered = true;
        }
        *is_answered |= Button::new(question.no).clicked(ui);
    };
    let mut is_answered = false;
    let dismissed =
        widgets::dialog(ui, question.title, 380.0, &mut is_answered, |ui, _| _ = ui.label(&question.text), buttons);
    dismissed || is_answered
}
