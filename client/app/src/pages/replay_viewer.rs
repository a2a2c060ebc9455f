//! Watching a finished match, with pause, speed, seeking and a choice of seat.

use std::time::Duration;

use egui::{Key, Modifiers, Panel, Popup, RichText, Slider, Ui};
use parlor_client_core::replay::{Reached, Replay, Transport};
use parlor_model::MatchTime;
use parlor_words::say;

use crate::client::Client;
use crate::parts::loading;
use crate::replay::{ReplayLoader, ReplayState, Source};
use crate::saved_replays::SavedReplays;
use crate::widgets::{self, Button, Icon};
use crate::words;

/// Of the time or the number of the move, beside the seek bar.
const READING_WIDTH: f32 = 110.0;

pub(super) struct ReplayViewer {
    loader: ReplayLoader,
    /// None until the file has been read.
    transport: Option<Transport>,
    /// When the last frame was, unless the player has sought since.
    last_frame: Option<f64>,
}

impl ReplayViewer {
    pub(super) fn new(client: &Client, source: Source) -> Self {
        Self { loader: ReplayLoader::new(client, source), transport: None, last_frame: None }
    }

    /// Tells whether it stays open.
    pub(super) fn show(&mut self, ui: &mut Ui, client: &mut Client) -> bool {
        // Escape closes one thing at a time.
        let has_other_use = Popup::is_any_open(ui) || parlor_view::was_typing(ui) || widgets::is_dialog_open(ui);
        let mut stays = has_other_use || !ui.input(|input| input.key_pressed(Key::Escape));
        Panel::bottom("replay controls").frame(widgets::bar(ui)).show(ui, |ui| {
            let replay = self.loader.replay.clone();
            replay.iter().for_each(|replay| self.transport(ui, replay));
            ui.horizontal(|ui| {
                let back = Button::new(if is_narrow(ui) { "" } else { say!("replay-back") }).icon(Icon::ChevronLeft);
                stays &= !back.named(say!("replay-close")).quiet().clicked(ui);
                replay.iter().for_each(|replay| self.choices(ui, replay, client));
            });
        });
        ui.scope(|ui| self.screen(ui, client));
        stays
    }

    fn screen(&mut self, ui: &mut Ui, client: &Client) {
        let (now, last_frame) = (ui.input(|input| input.time), self.last_frame.take());
        let loaded = match self.loader.state(client) {
            ReplayState::Ready(loaded) => loaded,
            ReplayState::Preparing => return loading::busy(ui, say!("replay-opening"), "", |_| ()),
            ReplayState::Module(loading) => return loading::page(ui, &loading, &client.modules),
            ReplayState::Failed(cause) => {
                return widgets::notice_page(ui, say!("replay-failed"), &words::sentence(cause), |_| ());
            }
        };
        let Some(transport) = &mut self.transport else { return ui.request_repaint() };
        transport.set_moves(&loaded.moves);
        transport.advance(Duration::from_secs_f64(last_frame.map_or(0.0, |last| (now - last).max(0.0))));
        if transport.is_playing() {
            ui.request_repaint_after(Duration::from_millis(8));
        }
        let time = transport.position();
        let settings = &client.profile.settings;
        match loaded.go_to(time, settings) {
            Reached::There(stage, sounds) => {
                // The viewer's keys and clicks are not the seat's.
                ui.disable();
                ui.set_opacity(1.0);
                let sounds = stage.clips(sounds);
                let more = stage.show(ui, time).sounds;
                if last_frame.is_some() && transport.speed <= 1.0 {
                    client.speaker.play(sounds.into_iter().chain(more), settings.volume);
                }
            }
            Reached::NotYet => return loading::busy(ui, say!("replay-seeking"), "", |_| ()),
            Reached::Absent => widgets::notice_page(ui, say!("replay-not-joined"), "", |_| ()),
        }
        self.last_frame = Some(now);
    }

    fn transport(&mut self, ui: &mut Ui, replay: &Replay) {
        let transport = self.transport.get_or_insert_with(|| Transport::new(replay.record.duration));
        let before = transport.position();
        let is_free = ui.memory(|memory| memory.focused().is_none()) && !widgets::is_dialog_open(ui);
        let pressed = |key| is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        transport.step(isize::from(pressed(Key::ArrowRight)) - isize::from(pressed(Key::ArrowLeft)));
        let mut toggled = pressed(Key::Space);
        ui.horizontal(|ui| {
            let (icon, name) = if transport.is_playing() {
                (Icon::Pause, say!("match-pause"))
            } else {
                (Icon::Play, say!("replay-play"))
            };
            toggled |= Button::icon_only(icon, name).primary().clicked(ui);
            if transport.move_count() == 0 {
                time_bar(ui, transport)
            } else {
                move_bar(ui, transport)
            }
            ui.label(RichText::new(transport.reading()).size(13.0).weak());
        });
        if toggled {
            transport.toggle();
        }
        self.last_frame.take_if(|_| transport.position() != before);
    }

    fn choices(&mut self, ui: &mut Ui, replay: &Replay, client: &mut Client) {
        let save = if is_narrow(ui) { "" } else { say!("button-save") };
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if Button::new(save).icon(Icon::Download).named(say!("replay-save")).clicked(ui) {
                match SavedReplays::of(&client.data).save(&replay.record, &self.loader.file) {
                    Ok(path) => client.notices.tell(say!("saved-as", path = path.display())),
                    Err(error) => client.notices.warn(say!("replay-not-saved", cause = error)),
                }
            }
            if self.loader.has_link(client) && Button::icon_only(Icon::Link, say!("replay-copy-link")).clicked(ui) {
                copy_link(ui, &self.loader, client);
            }
            if let Some(transport) = &mut self.transport {
                let speeds = Transport::SPEEDS.map(|speed| (speed, words::speed(speed)));
                widgets::drop_down(ui, say!("replay-speed"), 84.0, &mut transport.speed, speeds);
            }
            let mut viewer = self.loader.viewer;
            let viewers = replay.viewers().into_iter().map(|viewer| (viewer, words::viewpoint(&replay.record, viewer)));
            if widgets::drop_down(ui, say!("replay-seat"), ui.available_width().min(170.0), &mut viewer, viewers) {
                self.loader.look_from(viewer);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(widgets::strong(&self.loader.title, 15.0)).truncate());
            });
        });
    }
}

/// As in the smallest window with the chat open. Then buttons do without their words.
fn is_narrow(ui: &Ui) -> bool {
    ui.max_rect().width() < 500.0
}

fn time_bar(ui: &mut Ui, transport: &mut Transport) {
    let mut position = transport.position().0;
    let slider = Slider::new(&mut position, 0..=transport.end().0).smart_aim(false);
    if widgets::slider(ui, say!("replay-position"), ui.available_width() - READING_WIDTH, slider).changed() {
        transport.seek(MatchTime(position));
    }
}

fn move_bar(ui: &mut Ui, transport: &mut Transport) {
    for (icon, name, steps) in
        [(Icon::StepBack, say!("replay-previous"), -1), (Icon::StepForward, say!("replay-next"), 1)]
    {
        if Button::icon_only(icon, name).clicked(ui) {
            transport.step(steps);
        }
    }
    let mut made = transport.moves_made();
    let slider = Slider::new(&mut made, 0..=transport.move_count()).smart_aim(false);
    if widgets::slider(ui, say!("replay-position"), ui.available_width() - READING_WIDTH, slider).changed() {
        transport.seek_move(made);
    }
}

fn copy_link(ui: &Ui, loader: &ReplayLoader, client: &mut Client) {
    let Some(link) = loader.link_to_share(client) else { return };
    ui.copy_text(link.to_string());
    client.notices.tell(if link.key.is_some() { say!("replay-copied-private") } else { say!("replay-copied") });
}
