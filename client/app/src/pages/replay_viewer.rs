//! Watching a finished match, with pause, speed, seeking and a choice of seat.

use std::time::Duration;

use egui::{Key, Modifiers, Panel, RichText, Slider, Ui};
use parlor_model::MatchTime;
use parlor_room::replay::Replay;

use crate::client::Client;
use crate::parts::loading;
use crate::replay::{Reached, ReplayLoader, ReplayState, Source};
use crate::saved_replays::SavedReplays;
use crate::widgets::{self, Button, Icon};
use crate::words;

const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SKIP_MILLIS: f64 = 5000.0;
/// After the outcome, for the screen's last animation.
const CODA_MILLIS: u64 = 3000;
/// A longer gap between frames means that the window was hidden, and nobody was watching.
const LONGEST_FRAME_SECONDS: f64 = 0.25;

pub(super) struct ReplayViewer {
    loader: ReplayLoader,
    /// In milliseconds of match time.
    position: f64,
    speed: f64,
    is_playing: bool,
    /// When the last frame was, unless the player has sought since.
    last_frame: Option<f64>,
}

impl ReplayViewer {
    pub(super) fn new(client: &Client, source: Source) -> Self {
        Self {
            loader: ReplayLoader::new(client, source),
            position: 0.0,
            speed: 1.0,
            is_playing: true,
            last_frame: None,
        }
    }

    /// Tells whether it stays open.
    pub(super) fn show(&mut self, ui: &mut Ui, client: &mut Client) -> bool {
        let mut stays = ui.any_popup_open() || !ui.input(|input| input.key_pressed(Key::Escape));
        Panel::bottom("replay controls").frame(widgets::bar(ui)).show(ui, |ui| {
            let replay = self.loader.replay.clone();
            replay.iter().for_each(|replay| self.transport(ui, replay));
            ui.horizontal(|ui| {
                stays &= !Button::new("Back").icon(Icon::ChevronLeft).named("Close the replay").quiet().clicked(ui);
                replay.iter().for_each(|replay| self.choices(ui, replay, client));
            });
        });
        ui.scope(|ui| self.screen(ui, client));
        stays
    }

    fn screen(&mut self, ui: &mut Ui, client: &Client) {
        let (now, last_frame) = (ui.input(|input| input.time), self.last_frame.take());
        let (replay, playback) = match self.loader.state(client) {
            ReplayState::Ready(replay, playback) => (replay, playback),
            ReplayState::Preparing => return loading::busy(ui, "Opening the replay", "", |_| ()),
            ReplayState::Module(loading) => return loading::page(ui, &loading, &client.library),
            ReplayState::Failed(cause) => {
                return widgets::notice_page(ui, "This replay cannot be shown", &words::sentence(cause), |_| ());
            }
        };
        if self.is_playing {
            let passed = last_frame.map_or(0.0, |last| (now - last).min(LONGEST_FRAME_SECONDS));
            self.position = (self.position + passed * 1000.0 * self.speed).min(end(replay));
            self.is_playing = self.position < end(replay);
            ui.request_repaint_after(Duration::from_millis(8));
        }
        let (time, settings) = (MatchTime(self.position as u64), &client.profile.settings);
        match playback.go_to(time, replay, settings) {
            Reached::There(stage, sounds) => {
                // The viewer's keys and clicks are not the seat's.
                ui.disable();
                ui.set_opacity(1.0);
                let more = stage.show(ui, time).sounds;
                if last_frame.is_some() && self.speed <= 1.0 {
                    client.speaker.play(sounds.into_iter().chain(more), settings.volume);
                }
            }
            Reached::NotYet => return loading::busy(ui, "Seeking", "", |_| ()),
            Reached::Absent => widgets::notice_page(ui, "This player has not joined yet", "", |_| ()),
        }
        self.last_frame = Some(now);
    }

    fn transport(&mut self, ui: &mut Ui, replay: &Replay) {
        let (end, before) = (end(replay), self.position);
        let is_free = ui.memory(|memory| memory.focused().is_none());
        let pressed = |key| is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let skips = f64::from(pressed(Key::ArrowRight)) - f64::from(pressed(Key::ArrowLeft));
        self.position = (self.position + skips * SKIP_MILLIS).clamp(0.0, end);
        let mut toggled = pressed(Key::Space);
        ui.horizontal(|ui| {
            let (icon, name) = if self.is_playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play the replay") };
            toggled |= Button::icon_only(icon, name).primary().clicked(ui);
            let slider = Slider::new(&mut self.position, 0.0..=end).smart_aim(false);
            widgets::slider(ui, "Position", ui.available_width() - 100.0, slider);
            let times = [self.position, end].map(|time| words::clock(time as u64));
            ui.label(RichText::new(times.join(" / ")).size(13.0).weak());
        });
        if toggled {
            self.is_playing = !self.is_playing;
            self.position = if self.is_playing && self.position >= end { 0.0 } else { self.position };
        }
        self.last_frame.take_if(|_| self.position != before);
    }

    fn choices(&mut self, ui: &mut Ui, replay: &Replay, client: &mut Client) {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if Button::new("Save").icon(Icon::Download).named("Save the replay").clicked(ui) {
                match SavedReplays::of(&client.data).save(&replay.record, &self.loader.file) {
                    Ok(path) => client.notices.tell(format!("Saved as {}", path.display())),
                    Err(error) => client.notices.warn(format!("Cannot save the replay: {error}")),
                }
            }
            widgets::drop_down(ui, "Speed", 84.0, &mut self.speed, SPEEDS.map(|speed| (speed, format!("{speed}×"))));
            let mut viewer = self.loader.viewer;
            let viewers = replay.viewers().into_iter().map(|viewer| {
                let player = viewer.and_then(|seat| replay.record.players.get(seat.index()));
                (viewer, player.map_or("As a spectator".into(), |player| format!("As {}", player.nick)))
            });
            if widgets::drop_down(ui, "Seat", 170.0, &mut viewer, viewers) {
                self.loader.look_from(viewer);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(widgets::strong(&replay.record.title, 15.0)).truncate());
            });
        });
    }
}

fn end(replay: &Replay) -> f64 {
    replay.record.duration.saturating_add(CODA_MILLIS) as f64
}
