//! What a player in a room can do about its next match, and what the room is waiting for.

use parlor_model::{HostTime, Manifest, Presence, RoomState, StartRule};
use parlor_protocol::{ClientMessage, RoomInfo, SeatInfo};
use parlor_words::say;

use crate::words;

/// The one step that a face offers between matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStep {
    /// The player only watches.
    TakeSeat { is_free: bool },
    /// The match starts when everyone has said this.
    Ready,
    /// The player owns the room, and everyone else is ready.
    Start,
    /// The player has said that they are ready, and can take that back.
    Cancel,
    /// The player has agreed by taking a seat, and the room lacks others.
    Wait,
}

impl NextStep {
    /// Why its button is disabled, if it is.
    pub fn obstacle(self) -> Option<&'static str> {
        match self {
            Self::Wait => Some(say!("step-when-full")),
            Self::TakeSeat { is_free: false } => Some(say!("step-no-seat")),
            _ => None,
        }
    }
}

/// A room between matches, with its game.
#[derive(Clone, Copy)]
pub struct NextMatch<'a> {
    pub room: &'a RoomInfo,
    pub manifest: &'a Manifest,
}

impl<'a> NextMatch<'a> {
    pub fn step(self) -> NextStep {
        let Some(own) = self.own() else { return NextStep::TakeSeat { is_free: self.has_free_seat() } };
        if own.wants_rematch || self.room.state == RoomState::Starting {
            NextStep::Cancel
        } else if self.missing() == 0 && self.room.is_owner() && self.others().all(is_ready) {
            NextStep::Start
        } else if own.ready && self.has_free_seat() {
            NextStep::Wait
        } else {
            NextStep::Ready
        }
    }

    /// What takes the step. `revision` is the host's.
    pub fn request(self, revision: u32) -> Option<ClientMessage> {
        Some(match self.step() {
            NextStep::TakeSeat { .. } => ClientMessage::JoinRoom { code: self.room.code },
            NextStep::Ready if revision == 0 => ClientMessage::Rematch,
            NextStep::Ready => ClientMessage::Ready { terms: Some(self.room.terms) },
            NextStep::Start => ClientMessage::Start,
            NextStep::Cancel => ClientMessage::NotReady,
            NextStep::Wait => return None,
        })
    }

    /// The words on the step's button, in the room or under a result.
    pub fn label(self, is_under_result: bool) -> &'static str {
        match self.step() {
            NextStep::TakeSeat { .. } => say!("step-take-seat"),
            NextStep::Cancel => say!("step-not-ready"),
            NextStep::Ready if self.missing() > 0 && is_under_result => say!("step-wait"),
            NextStep::Ready | NextStep::Start if is_under_result && self.room.seats.len() == 1 => {
                say!("step-play-again")
            }
            NextStep::Ready | NextStep::Start if is_under_result => say!("step-rematch"),
            NextStep::Ready => say!("step-ready"),
            NextStep::Start | NextStep::Wait => say!("step-start"),
        }
    }

    /// What keeps the match from starting.
    pub fn status(self, now: HostTime) -> String {
        let named = |wanted: fn(&SeatInfo) -> bool| -> Vec<&str> {
            self.others().filter(|seat| wanted(seat)).map(|seat| seat.player.nick.as_str()).collect()
        };
        let away = words::name_list(named(|seat| seat.player.presence == Presence::Away));
        let unready = named(|seat| !is_ready(seat));
        let is_own_due = self.own().is_some_and(|own| !own.ready && !own.wants_rematch);
        let owner = self.others().find(|seat| Some(seat.seat) == self.room.owner);
        if self.room.state == RoomState::Starting {
            self.loading_status(now)
        } else if self.missing() > 0 {
            say!("waiting-for-players", count = self.missing())
        } else if self.is_awaited() {
            say!("waiting-for-you").into()
        } else if is_own_due && !away.is_empty() {
            say!("waiting-for-you-and-away", names = away)
        } else if !away.is_empty() {
            say!("waiting-for-away", names = away)
        } else if !unready.is_empty() {
            let names = is_own_due.then_some(say!("people-you")).into_iter().chain(unready);
            say!("waiting-for-ready", names = words::name_list(names.collect()))
        } else if self.manifest.start == StartRule::WhenFull && self.has_free_seat() {
            say!("waiting-for-full").into()
        } else if let Some(owner) = owner.filter(|_| self.step() != NextStep::Ready) {
            say!("waiting-for-owner", nick = owner.player.nick)
        } else {
            say!("waiting-for-nobody").into()
        }
    }

    fn loading_status(self, now: HostTime) -> String {
        let loading = words::names(self.room.seats.iter().filter(|seat| seat.loading).map(|seat| &seat.player.nick));
        match self.room.starts_by {
            Some(by) if !loading.is_empty() => {
                say!("waiting-for-loading", names = loading, time = words::time_left(by, now))
            }
            _ => say!("waiting-for-start").into(),
        }
    }

    /// Whether other people have asked for the match, and only this player has yet to answer.
    pub fn is_awaited(self) -> bool {
        matches!(self.step(), NextStep::Ready | NextStep::Start)
            && self.room.state == RoomState::Waiting
            && self.missing() == 0
            && self.others().all(is_ready)
            && self.others().any(|seat| seat.wants_rematch)
    }

    /// Whether the player has a seat to give up, and leaves someone to play. A correspondence seat takes a question.
    pub fn can_just_watch(self) -> bool {
        self.room.seat.is_some() && self.room.days_per_move.is_none() && self.others().next().is_some()
    }

    pub fn has_free_seat(self) -> bool {
        self.room.seats.len() < self.manifest.max_seats.into()
    }

    /// How many more players the game needs.
    pub fn missing(self) -> usize {
        usize::from(self.manifest.min_seats).saturating_sub(self.room.seats.len())
    }

    fn own(self) -> Option<&'a SeatInfo> {
        self.room.seats.iter().find(|seat| Some(seat.seat) == self.room.seat)
    }

    fn others(self) -> impl Iterator<Item = &'a SeatInfo> {
        self.room.seats.iter().filter(move |seat| Some(seat.seat) != self.room.seat && !seat.player.bot)
    }
}

fn is_ready(seat: &SeatInfo) -> bool {
    seat.ready || (seat.wants_rematch && seat.player.presence == Presence::Here)
}
