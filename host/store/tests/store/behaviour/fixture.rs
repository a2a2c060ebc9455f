//! A store to test, and rooms to put in it.

use std::ops::{Deref, Range};

use parlor_model::{
    BestScore, HostTime, MatchId, MatchRecord, ModuleHash, Outcome, Participant, PlayerId, RoomCode, RoomListing,
    RoomState, ScoreTable, Scorecard, Seat,
};
use parlor_store::{
    Append, Changes, CodeKind, FinishedMatch, Lease, Player, RoomSummary, SignIn, Snapshot, Store, StoredRoom,
    TokenHash,
};

use crate::Backend;

pub(crate) const GAME: &str = "cards";
pub(crate) const HELD_UNTIL: u64 = 100;

/// A store that can be restarted.
pub(crate) struct Fixture {
    store: Box<dyn Store>,
    pub(crate) backend: Backend,
}

impl Deref for Fixture {
    type Target = dyn Store;

    fn deref(&self) -> &Self::Target {
        &*self.store
    }
}

impl Fixture {
    pub(crate) fn new() -> Self {
        Self::on(Backend::new())
    }

    pub(crate) fn on(backend: Backend) -> Self {
        Self { store: backend.open(), backend }
    }

    pub(crate) fn close(self) -> Backend {
        self.backend
    }

    pub(crate) fn restart(self) -> Self {
        Self::on(self.close())
    }

    /// Whether each append was kept.
    pub(crate) fn try_all(&self, appends: &[Append]) -> Vec<bool> {
        self.commit(HostTime(1), appends).expect("a commit").iter().map(Result::is_ok).collect()
    }

    #[track_caller]
    pub(crate) fn keep(&self, append: Append) {
        assert_eq!(self.try_all(&[append]), [true]);
    }

    pub(crate) fn found(&self, number: u32) -> Room {
        let (room, founding) = Room::found(number);
        self.keep(founding);
        room
    }

    pub(crate) fn take(&self, room: &mut Room) -> StoredRoom {
        let stored = self.claim(room.code).expect("a claim").expect("an open room");
        (room.lease, room.length) = (stored.lease, stored.snapshot.index + stored.tail.len() as u64);
        stored
    }

    pub(crate) fn new_player(&self, nick: &str) -> PlayerId {
        self.sign_in(&sign_in(nick)).expect("a sign-in").expect("a free nick").id
    }

    /// Plays a match of ten entries, and lets the room forget them.
    pub(crate) fn play(&self, room: &mut Room, mut finished: FinishedMatch) {
        finished.log = room.length..room.length + 10;
        self.keep(room.append(4));
        let snapshot = Some(snapshot(finished.log.end));
        self.keep(room.change(6, Changes { snapshot, finished: vec![finished], ..Changes::default() }));
    }
}

/// A room's own idea of its log, in which each entry is [`entry`] of its index.
#[derive(Clone)]
pub(crate) struct Room {
    pub(crate) code: RoomCode,
    pub(crate) lease: Lease,
    pub(crate) length: u64,
}

impl Room {
    pub(crate) fn found(number: u32) -> (Self, Append) {
        let code = format!("{number:06}").parse().expect("a room code");
        let mut room = Self { code, lease: Lease::FOUNDER, length: 0 };
        let changes = Changes { snapshot: Some(snapshot(0)), summary: Some(summary(code)), ..Changes::default() };
        let founding = room.change(0, changes);
        (room, founding)
    }

    pub(crate) fn append(&mut self, count: u64) -> Append {
        self.change(count, Changes::default())
    }

    pub(crate) fn change(&mut self, count: u64, changes: Changes) -> Append {
        let index = self.length;
        self.length += count;
        Append { room: self.code, lease: self.lease, index, entries: self.entries(index..self.length), changes }
    }

    pub(crate) fn close(&mut self) -> Append {
        self.change(0, Changes { close: true, ..Changes::default() })
    }

    pub(crate) fn entries(&self, range: Range<u64>) -> Vec<Vec<u8>> {
        range.map(|index| entry(self.code, index)).collect()
    }
}

pub(crate) const ENTRY_BYTES: u64 = 16;

fn entry(code: RoomCode, index: u64) -> Vec<u8> {
    format!("{code}{index:010}").into()
}

pub(crate) fn snapshot(index: u64) -> Snapshot {
    Snapshot { index, state: format!("state at {index}").into(), keep_from: index }
}

pub(crate) fn summary(code: RoomCode) -> RoomSummary {
    let listing = RoomListing {
        code,
        game: GAME.into(),
        hash: ModuleHash::of(b"module"),
        state: RoomState::Waiting,
        players: vec!["赤木".parse().expect("a nick")],
        free_seats: 1,
        private: false,
        standard: true,
        casual: false,
        idle: false,
        terms: 0,
        days_per_move: None,
    };
    RoomSummary { listing, wake_at: None }
}

pub(crate) fn token(name: &str) -> TokenHash {
    TokenHash(ModuleHash::of(name.as_bytes()).0)
}

/// A newcomer, whose token will be [`token`] of the nick.
pub(crate) fn sign_in(nick: &str) -> SignIn {
    let fresh_token = token(nick);
    SignIn {
        token: None,
        fresh_token,
        nick: Some(nick.parse().expect("a nick")),
        device_name: None,
        now: 0,
        held_until: HELD_UNTIL,
        is_provisional: false,
    }
}

/// Its token will be [`token`] of `name`.
pub(crate) fn add_device(store: &dyn Store, player: PlayerId, name: &str) -> Player {
    let code = token(&format!("the code for {name}"));
    store.put_code(player, &code, CodeKind::Admin { expires_at: 0 }).expect("an answer").expect("a code");
    store.link_device(&code, &SignIn { nick: None, ..sign_in(name) }).expect("an answer").expect("a good code")
}

pub(crate) fn match_id(number: u64) -> MatchId {
    MatchId(number.to_be_bytes())
}

/// A public, unrated match that ended at second `number`, with the players ranked in order.
pub(crate) fn finished(number: u64, players: &[PlayerId]) -> FinishedMatch {
    let outcome = Outcome::Ranking(Seat::all(players.len()).map(|seat| vec![seat]).collect());
    let record = MatchRecord {
        id: match_id(number),
        game: GAME.into(),
        title: "Cards".into(),
        players: vec![
            Participant {
                nick: "Someone".parse().expect("a nick"),
                bot: false,
                rating: None,
                personal_best: false
            };
            players.len()
        ],
        scorecard: Scorecard::new(&outcome, None),
        outcome,
        ended_at: number,
        duration: 1000,
        rated: false,
        private: false,
        reveals: true,
        own_seats: None,
    };
    FinishedMatch {
        record,
        players: players.iter().copied().map(Some).collect(),
        absent: Vec::new(),
        excused: Vec::new(),
        quitters: Vec::new(),
        scorers: Seat::all(players.len()).collect(),
        log: 0..0,
    }
}

/// The same with a score for each player, in a table of high scores.
pub(crate) fn scored(number: u64, (name, best): (&str, BestScore), scores: &[(PlayerId, i64)]) -> FinishedMatch {
    let mut ended = finished(number, &Vec::from_iter(scores.iter().map(|&(player, _)| player)));
    let scorecard = &mut ended.record.scorecard;
    scorecard.table = Some(ScoreTable { name: name.into(), best });
    scorecard.results.iter_mut().zip(scores).for_each(|(placing, &(_, score))| placing.score = Some(score));
    ended
}
