//! One viewer's timeline, fed to a screen.
//!
//! Each moment and each wake-up is given at its own exact time, however the frames fall. So the screen gets the same
//! calls when the player seeks as when they watch it all.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use parlor_model::{MatchTime, ModuleHash, News, Presence, Seat, StampedAction, Table};
use parlor_profile::Settings;
use parlor_room::replay::{Happening, Moment, Replay};
use parlor_sandbox::Player;
use parlor_view::{Sound, Stage};

use crate::library::Game;

/// A long seek is spread over frames.
const WORK_PER_FRAME: Duration = Duration::from_millis(25);

pub(crate) struct Playback {
    viewer: Option<Seat>,
    timeline: Vec<Moment>,
    games: BTreeMap<ModuleHash, Game>,
    cursor: Option<Cursor>,
}

struct Cursor {
    game: Game,
    stage: Stage,
    players: Vec<Player>,
    /// The first moment that the screen has not had.
    next: usize,
    now: MatchTime,
}

/// How far a call got.
pub(crate) enum Reached<'a> {
    There(&'a mut Stage, Vec<Sound>),
    NotYet,
    /// The viewer joined later than this.
    Absent,
}

impl Playback {
    pub(super) fn new(viewer: Option<Seat>, timeline: Vec<Moment>, games: BTreeMap<ModuleHash, Game>) -> Self {
        Self { viewer, timeline, games, cursor: None }
    }

    pub(crate) fn go_to(&mut self, target: MatchTime, replay: &Replay, settings: &Settings) -> Reached<'_> {
        let past = &self.timeline[..self.timeline.partition_point(|moment| moment.at <= target)];
        let Some(reset) = past.iter().rposition(|moment| matches!(moment.happening, Happening::Reset { .. })) else {
            return Reached::Absent;
        };
        if self.cursor.as_ref().is_none_or(|cursor| cursor.now > target || cursor.next <= reset) {
            self.cursor = self.open(reset, replay, settings);
        }
        let Some(cursor) = &mut self.cursor else { return Reached::Absent };
        cursor.game.refresh(&mut cursor.stage, cursor.players.clone(), settings);

        let (started, mut sounds) = (Instant::now(), Vec::new());
        loop {
            let moment = past.get(cursor.next).map(|moment| moment.at);
            let wake = cursor.stage.next_wake().map(|wake| wake.max(cursor.now + 1)).filter(|&wake| wake <= target);
            let Some(now) = moment.into_iter().chain(wake).min() else { break };
            if started.elapsed() > WORK_PER_FRAME {
                return Reached::NotYet;
            }
            while let Some(moment) = past.get(cursor.next).filter(|moment| moment.at <= now) {
                cursor.hear(&moment.happening, settings);
            }
            cursor.now = now;
            sounds.extend(cursor.stage.tick(now).sounds);
        }
        cursor.now = target;
        Reached::There(&mut cursor.stage, sounds)
    }

    fn open(&self, reset: usize, replay: &Replay, settings: &Settings) -> Option<Cursor> {
        let Moment { at, happening: Happening::Reset { hash, seq, pending, .. } } = &self.timeline[reset] else {
            return None;
        };
        let participants = replay.record.players.iter();
        let mut players: Vec<Player> = participants
            .map(|it| Player { nick: it.nick.to_string(), bot: it.bot, presence: Presence::Here })
            .collect();
        self.timeline[..reset].iter().for_each(|moment| note_presence(&mut players, &moment.happening));
        let pending = pending.iter().cloned().map(|(at, body)| StampedAction { at, body }).collect();
        let table = Table { options: replay.options.clone(), rewind: replay.rewind, seq: *seq, pending };
        let game = self.games.get(hash)?.clone();
        let stage = game.open(self.viewer, &table, players.clone(), settings);
        Some(Cursor { game, stage, players, next: reset, now: *at })
    }
}

impl Cursor {
    fn hear(&mut self, happening: &Happening, settings: &Settings) {
        self.next += 1;
        match happening.clone() {
            Happening::Reset { seq, catch_up, .. } => {
                self.stage.tell(catch_up.into_iter().map(|body| News::Message { body, seq, catch_up: true }));
            }
            Happening::Message(it) => {
                self.stage.tell([News::Message { body: it.message, seq: it.seq, catch_up: false }])
            }
            Happening::Refused { seq, reason } => self.stage.tell([News::Refused { seq, reason }]),
            Happening::Acknowledged(seq) => self.stage.tell([News::Acknowledged(seq)]),
            Happening::Presence(..) => {
                note_presence(&mut self.players, happening);
                self.game.refresh(&mut self.stage, self.players.clone(), settings);
            }
        }
    }
}

fn note_presence(players: &mut [Player], happening: &Happening) {
    if let Happening::Presence(seat, presence) = *happening
        && let Some(player) = players.get_mut(seat.index())
    {
        player.presence = presence;
    }
}
