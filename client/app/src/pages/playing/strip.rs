//! The strip under a match: who plays it, what the player can do to it, and how it ended.

use egui::{Id, Key, Response, Ui};
use parlor_client_core::{MatchControl, NextMatch, badges};
use parlor_model::{HostTime, Manifest, MatchId, RoomState, Seat};
use parlor_protocol::{ClientMessage, MatchInfo, RoomInfo};
use parlor_words::say;

use crate::current_host::CurrentHost;
use crate::pages::Intent;
use crate::pages::correspondence;
use crate::parts::player_name;
use crate::parts::seat_buttons::next_step_button;
use crate::replay::Source;
use crate::widgets::{self, Button, Icon};
use crate::words;

/// With less width than this left, the remaining players are only counted.
const NAME_WIDTH: f32 = 150.0;
/// A player who is still pressing the game's keys must not ask for a rematch with them.
const FOCUS_DELAY_SECONDS: f64 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Strip<'a> {
    pub(super) room: &'a RoomInfo,
    pub(super) current: &'a MatchInfo,
    pub(super) manifest: &'a Manifest,
    pub(super) now: HostTime,
}

impl Strip<'_> {
    pub(super) fn show(self, ui: &mut Ui, host: &mut CurrentHost) -> Option<Intent> {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut profile = None;
        let control = widgets::row(ui, |ui| profile = self.players(ui, host), |ui| self.controls(ui, host));
        let replay = match self.next().result(self.now) {
            Some(result) => self.result(ui, host, result),
            None => {
                self.notice(ui, host);
                correspondence::turn(ui, host)
            }
        };
        profile.or(control).or(replay)
    }

    fn next(&self) -> NextMatch<'_> {
        NextMatch { room: self.room, manifest: self.manifest }
    }

    fn players(self, ui: &mut Ui, host: &CurrentHost) -> Option<Intent> {
        let players = &self.current.players;
        let mut intent = None;
        ui.spacing_mut().item_spacing.x = 6.0;
        for (seat, player) in Seat::all(players.len()).zip(players) {
            if seat.index() > 0 && ui.available_width() < NAME_WIDTH {
                ui.weak(format!("+{}", players.len() - seat.index()));
                break;
            }
            let avatar = widgets::avatar(ui, &player.nick, player.bot, 24.0);
            if self.current.awaits(seat) {
                widgets::mark_to_move(ui, avatar, &player.nick);
            }
            if player_name::show(ui, host, player, self.manifest, host.ratings.change(self.current, seat)) {
                intent = Some(Intent::Profile(player.nick.clone()));
            }
            ui.add_space(10.0);
        }
        intent
    }

    /// They are laid out from the right.
    fn controls(self, ui: &mut Ui, host: &CurrentHost) -> Option<Intent> {
        let mut intent = None;
        let controls = MatchControl::available(self.current, host.has_moved(), self.now);
        for &control in controls.iter().rev() {
            let (icon, has_key) = match control {
                MatchControl::Pause => (Icon::Pause, true),
                MatchControl::Resume => (Icon::Play, true),
                MatchControl::Restart => (Icon::RotateCcw, false),
                MatchControl::End | MatchControl::Abort => (Icon::X, false),
                MatchControl::Resign => (Icon::Flag, false),
            };
            let button = Button::new(control.label()).icon(icon);
            let button = if control == MatchControl::Resume { button.primary() } else { button.quiet() };
            if widgets::is_first_click(&ui.add(button)) || (has_key && ui.input(|input| input.key_pressed(Key::F3))) {
                match control {
                    MatchControl::Resign => intent = Some(Intent::Resign),
                    _ => host.send(control.request()),
                }
            }
        }
        if let (Some(until), [MatchControl::Abort]) = (self.current.abort_until, &controls[..]) {
            ui.request_repaint_after_secs(until.since(self.current.time_at(self.now)) as f32 / 1000.0);
        }
        widgets::badges(ui, badges::of_match(self.room, self.current, self.manifest));
        let absence = badges::of_absence(self.current, self.now);
        if !absence.is_empty() {
            widgets::keep_ticking(ui);
        }
        widgets::badges(ui, absence);
        intent
    }

    /// A second row, for a viewer who is not playing the running match.
    fn notice(self, ui: &mut Ui, host: &CurrentHost) {
        let next = self.next();
        let Some(text) = next.sidelined(host.screen.has_failed()) else { return };
        widgets::row(
            ui,
            |ui| _ = ui.label(widgets::strong(text, 14.0)),
            |ui| {
                if next.can_join_late() && Button::new(say!("step-take-seat")).primary().clicked(ui) {
                    host.send(ClientMessage::JoinRoom { code: self.room.code });
                }
                restart_screen_button(ui, host);
            },
        );
    }

    fn result(self, ui: &mut Ui, host: &mut CurrentHost, result: words::Message) -> Option<Intent> {
        let next = self.next();
        if self.room.state == RoomState::Starting {
            widgets::keep_ticking(ui);
        }
        let text = |ui: &mut Ui| widgets::two_lines(ui, result.title, result.detail);
        let replay = widgets::row(ui, text, |ui| {
            // It keeps the place that it had under the running match, so that Rematch never takes its click.
            let onward = correspondence::onward(ui, host, |_| true);
            let rematch = next_step_button(ui, host, next, true);
            if self.room.seat.is_some() && !host.keeps_seat() {
                focus_once(ui, self.current.id, &rematch);
            }
            let source = Source::Host { address: host.address.clone(), id: self.current.id, token: host.token.clone() };
            let replay = Button::new(say!("replay")).icon(Icon::Play).clicked(ui).then_some(Intent::Watch(source));
            if Button::new(say!("bar-back-to-room")).clicked(ui) {
                host.on_stage = None;
            }
            restart_screen_button(ui, host);
            replay.or(onward)
        });
        self.details(ui, host);
        replay
    }

    /// They have a row of their own, since the buttons leave a narrow window no space for them.
    fn details(self, ui: &mut Ui, host: &CurrentHost) {
        let Some(details) = words::Verdict::of_match(self.current).map(|it| it.details()).filter(|it| !it.is_empty())
        else {
            return;
        };
        ui.horizontal_wrapped(|ui| {
            ui.label(details);
            widgets::badges(ui, host.ratings.personal_best(self.current));
        });
    }
}

fn restart_screen_button(ui: &mut Ui, host: &CurrentHost) {
    if host.screen.has_failed() && Button::new(say!("match-restart-screen")).clicked(ui) {
        host.reopen_screen();
    }
}

/// Moves the focus to the button shortly after this match's result has first been shown, unless the player is typing.
fn focus_once(ui: &Ui, match_id: MatchId, button: &Response) {
    let now = ui.input(|input| input.time);
    let key = Id::unique("result focus");
    let stored = ui.data(|data| data.get_temp::<(MatchId, Option<f64>)>(key)).filter(|(id, _)| *id == match_id);
    let mut due = stored.map_or(Some(now + FOCUS_DELAY_SECONDS), |(_, due)| due);
    let is_free = !ui.text_edit_focused() && ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
    match due.take_if(|due| *due <= now) {
        Some(_) if is_free => button.request_focus(),
        _ => due.iter().for_each(|due| ui.request_repaint_after_secs((due - now) as f32)),
    }
    ui.data_mut(|data| data.insert_temp(key, (match_id, due)));
}
