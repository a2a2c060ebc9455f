//! What a correspondence room says to the player who is in it, and where they go from there.

use parlor_model::{HostTime, Presence, RoomCode, Seat};
use parlor_protocol::{MatchInfo, RoomInfo};
use parlor_words::say;

use super::{HostState, Plan};
use crate::Session;
use crate::badges::{self, Badge};
use crate::session::keeps_seat;
use crate::words::{self, Message};

/// What stands under a running match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnStatus {
    /// Whose move it is, and what has happened since the player was last here.
    pub text: Message,
    pub time_left: Option<Badge>,
}

/// The way on from a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Onward {
    /// The next match that waits. Without one, the way leads back to the list.
    pub next: Option<RoomCode>,
    /// Whether the player has nothing more to do here.
    pub is_due: bool,
}

impl Onward {
    /// Whether a running match shows it. While it is the player's move, that takes another match to skip to.
    pub fn is_offered(self) -> bool {
        self.is_due || self.next.is_some()
    }

    pub fn label(self) -> &'static str {
        match (self.next, self.is_due) {
            (Some(_), true) => say!("days-next-match"),
            (Some(_), false) => say!("days-skip"),
            (None, _) => say!("days-your-matches"),
        }
    }
}

impl HostState {
    /// Whether the player is in a correspondence room, with a seat that stays theirs when they go elsewhere.
    pub fn keeps_seat(&self) -> bool {
        self.room.as_ref().is_some_and(keeps_seat)
    }

    /// Whether the player is in a match that going elsewhere would cost them.
    pub fn is_playing_live(&self) -> bool {
        self.is_playing() && !self.keeps_seat()
    }

    /// Whether the player is on the way to one of their matches.
    pub fn is_opening_match(&self) -> bool {
        matches!(self.plan, Some(Plan::WatchIfFull(code)) if self.my_matches.has(code))
    }

    /// None unless the player has a seat in a correspondence room, and all their moves are stored.
    pub fn onward(&self, session: &Session) -> Option<Onward> {
        let room = self.room.as_ref().filter(|room| keeps_seat(room) && !session.is_sending_move())?;
        Some(Onward { next: self.my_matches.next_after(room.code), is_due: !is_own_move(room) })
    }

    /// None unless a correspondence match runs.
    pub fn turn_status(&self, session: &Session, now: HostTime) -> Option<TurnStatus> {
        let room = self.room.as_ref().filter(|room| room.days_per_move.is_some())?;
        let current = room.current.as_ref().filter(|current| current.outcome.is_none())?;
        let awaited = names(current, &|seat| current.awaits(seat));
        let title = match awaited.as_str() {
            _ if session.is_sending_move() => say!("days-sending").into(),
            _ if is_own_move(room) => say!("days-your-move").into(),
            "" => say!("days-goes-on").into(),
            others => say!("days-waiting-for", names = others),
        };
        let count = |seat: Seat| self.moves_missed.get(seat.index()).filter(|_| Some(seat) != current.seat);
        let movers = names(current, &|seat| count(seat) > Some(&0));
        let detail =
            if movers.is_empty() { words::pace(room.days_per_move) } else { say!("days-moved", names = movers) };
        let time_left = room.deadline.map(|deadline| badges::days_left(deadline.since(now), is_own_move(room)));
        Some(TurnStatus { text: Message::new(title, detail), time_left })
    }

    /// The terms of a correspondence room between matches.
    pub fn days_terms(&self, now: HostTime) -> Option<Message> {
        let room = self.room.as_ref()?;
        let has_free_seat = self.next_match()?.has_free_seat();
        let start = if has_free_seat { say!("step-when-full") } else { say!("days-when-agreed") };
        let away = if keeps_seat(room) { say!("days-may-go") } else { "" };
        let expiry = room.deadline.map(|deadline| words::span(deadline.since(now))).map(|span| {
            if has_free_seat { say!("days-invitation-expires", span) } else { say!("days-room-closes", span) }
        });
        let title = words::pace(Some(room.days_per_move?));
        Some(Message::new(title, words::sentences(&[start, away, &expiry.unwrap_or_default()])))
    }

    /// Call it before the room goes. The host takes all that it has sent for read.
    pub(super) fn keep_unread(&mut self) {
        let lines = self.chat.unread().count() as u32;
        if let Some(code) = self.code().filter(|_| self.keeps_seat() && lines > 0) {
            self.left_unread.push((code, lines));
        }
    }

    /// Takes the number of lines that were said while the player was out of the room.
    pub(super) fn restore_unread(&mut self, missed: u32) {
        let place = self.left_unread.iter().position(|&(code, _)| Some(code) == self.code());
        let left = place.map_or(0, |place| self.left_unread.swap_remove(place).1);
        self.chat.mark_unread(missed.saturating_add(left));
    }

    /// Takes a description of the room, before it replaces the last one.
    pub(super) fn see_days(&mut self, room: &mut RoomInfo) {
        if room.days_per_move.is_none() {
            return;
        }
        // Being elsewhere is the rule here, so neither a page nor a game remarks on it.
        let seated = room.seats.iter_mut().map(|seat| &mut seat.player);
        for player in seated.chain(room.current.iter_mut().flat_map(|current| &mut current.players)) {
            if player.presence == Presence::Away {
                player.presence = Presence::Here;
            }
        }
        // Stepping out stands in for a pause.
        room.current.iter_mut().for_each(|current| current.alone = false);
        let was_own_move = self.room.as_ref().is_some_and(is_own_move);
        if self.code() != Some(room.code) || is_own_move(room) != was_own_move {
            self.moves_missed.clear();
        }
        if self.code() != Some(room.code) && keeps_seat(room) {
            let own = room.current.as_ref().filter(|current| current.seat.is_some());
            // Whoever comes back sees how their match has ended, unless that would hide new terms.
            let has_same_terms = |it: &&MatchInfo| {
                it.hash == room.hash && room.options.iter().all(|(key, value)| it.options.get(key) == Some(value))
            };
            self.on_stage = own.filter(has_same_terms).map(|it| it.id);
        }
        self.my_matches.see_room(room);
    }
}

pub(super) fn is_own_move(room: &RoomInfo) -> bool {
    room.current.as_ref().is_some_and(|current| current.seat.is_some_and(|seat| current.awaits(seat)))
}

fn names(current: &MatchInfo, is_wanted: &dyn Fn(Seat) -> bool) -> String {
    let seated = Seat::all(current.players.len()).zip(&current.players);
    words::names(seated.filter(|(seat, _)| is_wanted(*seat)).map(|(_, player)| &player.nick))
}
