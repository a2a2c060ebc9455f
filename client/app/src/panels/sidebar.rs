//! Who is here and what they say, in the lobby or in a room.

use chrono::{DateTime, Local};
use egui::text::LayoutJob;
use egui::{Align, Context, FontId, Frame, Label, Layout, Panel, RichText, ScrollArea, TextFormat, Ui};
use parlor_client_core::{ChatEntry, ChatEvent, Person};
use parlor_model::{ChatText, Nick, TextError};
use parlor_profile::Settings;
use parlor_protocol::ClientMessage;
use parlor_view::{Palette, bold};
use parlor_words::say;

use crate::current_host::CurrentHost;
use crate::widgets::{self, Button, Icon};

const WIDTH: f32 = 264.0;
/// In a narrower window it starts closed.
const ROOMY_WINDOW: f32 = 1040.0;

#[derive(Default)]
pub(crate) struct Sidebar {
    /// None until the player opens or closes it.
    chosen: Option<bool>,
    draft: String,
    wants_focus: bool,
}

impl Sidebar {
    pub(crate) fn is_open(&self, ui: &Ui) -> bool {
        self.chosen.unwrap_or(ui.content_rect().width() >= ROOMY_WINDOW)
    }

    pub(crate) fn toggle(&mut self, ui: &Ui) {
        self.chosen = Some(!self.is_open(ui));
    }

    /// Gives its room to the game, if the window has none to spare.
    pub(crate) fn make_room(&mut self, context: &Context) {
        self.chosen.take_if(|_| context.content_rect().width() < ROOMY_WINDOW);
    }

    pub(crate) fn has_draft(&self) -> bool {
        !self.draft.trim().is_empty()
    }

    pub(crate) fn start_typing(&mut self) {
        (self.chosen, self.wants_focus) = (Some(true), true);
    }

    /// Returns the player whose profile was asked for.
    pub(crate) fn show(&mut self, ui: &mut Ui, host: &mut CurrentHost, settings: &mut Settings) -> Option<Nick> {
        let mut chosen = None;
        Panel::right("sidebar").resizable(false).exact_size(WIDTH).frame(widgets::bar(ui)).show(ui, |ui| {
            ui.add_space(4.0);
            chosen = people(ui, host, settings);
            ui.separator();
            let bottom = Panel::bottom("say").resizable(false).frame(Frame::NONE).show_separator_line(false);
            bottom.show(ui, |ui| self.say(ui, host));
            ScrollArea::vertical().id_salt("chat").auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 6.0;
                if let Some(ChatEntry { id, nick, .. }) = entries(ui, host, settings) {
                    host.open_moderation(&nick, Some(id));
                }
            });
        });
        host.chat.mark_read();
        chosen
    }

    fn say(&mut self, ui: &mut Ui, host: &CurrentHost) {
        ui.add_space(8.0);
        if let Some(why) = host.silence() {
            widgets::hint(ui, why);
            self.wants_focus = false;
            return ui.add_space(6.0);
        }
        let text = widgets::text_box(
            ui,
            say!("chat-message"),
            &mut self.draft,
            say!("chat-hint-with-key"),
            ui.available_width(),
        );
        let checked = ChatText::new(self.draft.clone());
        if let Err(TextError::TooLong(..)) = &checked {
            widgets::fault(ui, crate::words::chat_too_long());
        }
        ui.add_space(2.0);
        if widgets::entered(&text) {
            if checked.is_ok() {
                host.send(ClientMessage::Chat { text: std::mem::take(&mut self.draft) });
            }
            // In a match the keyboard goes back to the game.
            self.wants_focus = !host.is_playing();
            if host.is_playing() && !self.has_draft() {
                self.make_room(ui);
            }
        }
        if std::mem::take(&mut self.wants_focus) {
            text.request_focus();
        }
    }
}

fn people(ui: &mut Ui, host: &CurrentHost, settings: &mut Settings) -> Option<Nick> {
    let mut chosen = None;
    let (heading, people) = host.people(settings);
    ui.label(widgets::strong(heading, 14.0));
    ScrollArea::vertical().id_salt("people").max_height(ui.available_height() * 0.35).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for listed in people {
            if person(ui, &listed, settings) {
                chosen = Some(listed.nick);
            }
        }
    });
    chosen
}

/// Tells whether the name was pressed.
fn person(ui: &mut Ui, Person { nick, bot, note, is_muted }: &Person, settings: &mut Settings) -> bool {
    let mut is_clicked = false;
    let name = |ui: &mut Ui| {
        widgets::avatar(ui, nick, *bot, 24.0);
        if *bot {
            ui.label(nick.as_str());
        } else {
            is_clicked = widgets::profile_link(ui, nick);
        }
    };
    widgets::row(ui, name, |ui| {
        if let Some(is_muted) = *is_muted {
            let (icon, name) = if is_muted {
                (Icon::VolumeX, say!("people-unmute", nick))
            } else {
                (Icon::Volume2, say!("people-mute", nick))
            };
            if Button::icon_only(icon, name).clicked(ui) {
                settings.set_muted(nick, !is_muted);
            }
        }
        if !note.is_empty() {
            ui.label(RichText::new(*note).small().weak());
        }
    });
    is_clicked
}

/// The time stands over the first entry of each minute. Returns the line whose button was pressed.
fn entries(ui: &mut Ui, host: &CurrentHost, settings: &Settings) -> Option<ChatEntry> {
    let mut chosen = None;
    let mut heard = host.chat.entries().iter().filter(|entry| !settings.is_muted(&entry.nick)).peekable();
    if heard.peek().is_none() {
        widgets::hint(ui, say!("chat-empty"));
    }
    let mut last_minute = None;
    for entry @ ChatEntry { nick, event, at, .. } in heard {
        let minute = Some(at.map(|at| at / 60));
        if std::mem::replace(&mut last_minute, minute) != minute {
            let time = at.and_then(local_time).unwrap_or_else(|| say!("chat-earlier").into());
            ui.vertical_centered(|ui| ui.label(RichText::new(time).size(11.5).weak()));
        }
        match event {
            ChatEvent::Line(text) => {
                let size = egui::vec2(ui.available_width(), 0.0);
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
                    if host.line_action(entry).is_some_and(|name| line_button(ui, &name)) {
                        chosen = Some(entry.clone());
                    }
                    ui.with_layout(Layout::top_down(Align::Min), |ui| chat_line(ui, nick, text));
                });
            }
            ChatEvent::Came => _ = widgets::hint(ui, say!("chat-came", nick)),
            ChatEvent::Left => _ = widgets::hint(ui, say!("chat-left", nick)),
        }
    }
    chosen
}

/// It is no taller than a line of text.
fn line_button(ui: &mut Ui, name: &str) -> bool {
    ui.spacing_mut().button_padding = egui::vec2(4.0, 0.0);
    let button = egui::Button::new(RichText::new("…").size(14.0).weak()).small().frame_when_inactive(false);
    ui.add(button).accessible_name(name).on_hover_text(name).clicked()
}

fn local_time(seconds: u64) -> Option<String> {
    let time = DateTime::from_timestamp(seconds.try_into().ok()?, 0)?;
    Some(time.with_timezone(&Local).format("%H:%M").to_string())
}

fn chat_line(ui: &mut Ui, nick: &Nick, text: &str) {
    let mut job = LayoutJob::default();
    job.append(&format!("{nick} "), 0.0, TextFormat::simple(bold(14.0), widgets::nick_color(ui, nick)));
    // A line break would let one person pass for another.
    let text = text.replace(['\n', '\r', '\u{2028}', '\u{2029}'], " ");
    job.append(&text, 2.0, TextFormat::simple(FontId::proportional(14.0), Palette::of(ui).text));
    ui.add(Label::new(job).wrap().selectable(true));
}
