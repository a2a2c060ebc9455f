//! One viewer's timeline, fed to a screen.
//!
//! Each moment and each wake-up is given at its own exact time, however the frames fall. So the screen gets the same
//! calls when the player seeks as when they watch it all.

use std::ops::DerefMut;
use std::sync::Arc;

use parlor_model::{MatchTime, ModuleHash, News, Player, Presence, Sound, StampedAction, Table};
use parlor_replay::{Happening, Moment, Replay};

use crate::ScreenLoop;

/// A sound that is longer ago than this when a seek goes on is never played.
const STALE_SOUND_MILLIS: u64 = 500;

/// `S` is a screen as the face holds it.
pub struct Playback<S> {
    replay: Arc<Replay>,
    timeline: Vec<Moment>,
    cursor: Option<Cursor<S>>,
}

struct Cursor<S> {
    screen: S,
    /// The first moment that the screen has not had.
    next: usize,
    now: MatchTime,
    /// What it has played on the way, and when.
    sounds: Vec<(MatchTime, Sound)>,
}

/// How far a call got.
pub enum Reached<'a, S> {
    There(&'a mut S, Vec<Sound>),
    /// The screen is on its way, or has yet to answer. Do not run it meanwhile.
    NotYet,
    /// The viewer joined later than this.
    Absent,
}

impl<S: DerefMut<Target = ScreenLoop>> Playback<S> {
    pub fn new(replay: Arc<Replay>, timeline: Vec<Moment>) -> Self {
        Self { replay, timeline, cursor: None }
    }

    /// The times after the start at which the viewer was told something that is no aside. In a game of turns, these are its moves.
    pub fn moves(&self) -> Vec<MatchTime> {
        let is_move = |moment: &&Moment| {
            moment.at > MatchTime(0) && !moment.aside && matches!(moment.happening, Happening::Message(_))
        };
        let mut moves: Vec<MatchTime> = self.timeline.iter().filter(is_move).map(|moment| moment.at).collect();
        moves.dedup();
        moves
    }

    /// Brings a screen to this time. `open` makes one where it is needed, and is given the one that it replaces. A long
    /// seek is spread over calls: it stops when `is_out_of_time` says so, and while the screen has yet to answer.
    pub fn go_to(
        &mut self,
        target: MatchTime,
        open: impl FnOnce(ModuleHash, &Table, Vec<Player>, Option<S>) -> Option<S>,
        is_out_of_time: impl Fn() -> bool,
    ) -> Reached<'_, S> {
        let past = &self.timeline[..self.timeline.partition_point(|moment| moment.at <= target)];
        let Some(reset) = past.iter().rposition(|moment| matches!(moment.happening, Happening::Reset { .. })) else {
            return Reached::Absent;
        };
        if self.cursor.as_ref().is_none_or(|cursor| cursor.now > target || cursor.next <= reset) {
            let former = self.cursor.take().map(|cursor| cursor.screen);
            self.cursor = self.start_at(reset, |hash, table, players| open(hash, table, players, former));
        }
        let Some(cursor) = &mut self.cursor else { return Reached::Absent };

        if !cursor.advance(past, target, is_out_of_time) {
            cursor.sounds.retain(|(at, _)| target.since(*at) <= STALE_SOUND_MILLIS);
            return Reached::NotYet;
        }
        cursor.next = past.len();
        cursor.now = target;
        Reached::There(&mut cursor.screen, cursor.sounds.drain(..).map(|(_, sound)| sound).collect())
    }

    fn start_at(
        &self,
        reset: usize,
        open: impl FnOnce(ModuleHash, &Table, Vec<Player>) -> Option<S>,
    ) -> Option<Cursor<S>> {
        let Moment { at, happening: Happening::Reset { hash, seq, pending, .. }, .. } = &self.timeline[reset] else {
            return None;
        };
        let participants = self.replay.record.players.iter();
        let mut players: Vec<Player> = participants
            .map(|it| Player { nick: it.nick.to_string(), bot: it.bot, presence: Presence::Here })
            .collect();
        self.timeline[..reset].iter().for_each(|moment| note_presence(&mut players, &moment.happening));
        let pending = pending.iter().cloned().map(|(at, body)| StampedAction { at, body }).collect();
        let table = Table { options: self.replay.options.clone(), rewind: self.replay.rewind, seq: *seq, pending };
        Some(Cursor { screen: open(*hash, &table, players)?, next: reset, now: *at, sounds: Vec::new() })
    }
}

impl<S: DerefMut<Target = ScreenLoop>> Cursor<S> {
    /// Returns whether it has got there.
    fn advance(&mut self, past: &[Moment], target: MatchTime, is_out_of_time: impl Fn() -> bool) -> bool {
        if self.screen.is_waiting() {
            self.run();
        }
        // A screen that has stopped has nothing more to do, though it asks for a call until the face has heard why.
        while self.screen.fault().is_none() && !self.screen.is_waiting() {
            let moment = past.get(self.next).map(|moment| moment.at);
            let wake = self.screen.next_wake().map(|wake| wake.max(self.now + 1)).filter(|&wake| wake <= target);
            let Some(now) = moment.into_iter().chain(wake).min() else { break };
            if is_out_of_time() {
                return false;
            }
            while let Some(moment) = past.get(self.next).filter(|moment| moment.at <= now) {
                self.next += 1;
                tell(&mut self.screen, &moment.happening);
            }
            self.now = now;
            self.run();
        }
        !self.screen.is_waiting()
    }

    fn run(&mut self) {
        let sounds = self.screen.run(self.now, None).sounds;
        self.sounds.extend(sounds.into_iter().map(|sound| (self.now, sound)));
    }
}

fn tell(screen: &mut ScreenLoop, happening: &Happening) {
    match happening.clone() {
        Happening::Reset { seq, catch_up, .. } => {
            screen.tell(catch_up.into_iter().map(|body| News::Message { body, seq, catch_up: true }));
        }
        Happening::Message(it) => screen.tell([News::Message { body: it.message, seq: it.seq, catch_up: false }]),
        Happening::Refused { seq, reason } => screen.tell([News::Refused { seq, reason }]),
        Happening::Acknowledged(seq) => screen.tell([News::Acknowledged(seq)]),
        Happening::Presence(..) | Happening::StandIn(_) => {
            let mut players = screen.players().to_vec();
            note_presence(&mut players, happening);
            screen.set_players(players);
        }
    }
}

fn note_presence(players: &mut [Player], happening: &Happening) {
    let (seat, presence, is_stand_in) = match *happening {
        Happening::Presence(seat, presence) => (seat, presence, false),
        Happening::StandIn(seat) => (seat, Presence::Here, true),
        _ => return,
    };
    if let Some(player) = players.get_mut(seat.index()) {
        player.presence = presence;
        player.bot |= is_stand_in;
    }
}
