//! The page "Your move": the correspondence rooms in which the player has a seat.

use parlor_model::{HostTime, Nick, RoomCode, RoomListing, RoomState};
use parlor_protocol::{MyMatch, RoomInfo};
use parlor_words::say;

use super::correspondence::is_own_move;
use super::{HostState, Milestone};
use crate::Session;
use crate::badges::{self, Badge, Tone};
use crate::words::{self, Message};

#[derive(Default)]
pub struct MyMatches {
    /// In the host's order: those that wait for the player first, and in each part the nearest deadline.
    pub all: Vec<MyMatch>,
    /// The live room that the player is in on another device.
    pub live: Option<RoomListing>,
    /// False until the host's first answer.
    pub is_known: bool,
}

/// The parts of the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchGroup {
    YourMove,
    Live,
    Finished,
    TheirMove,
    Invitations,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchLine {
    pub code: RoomCode,
    /// The first opponent, or else the player.
    pub face: Option<Nick>,
    pub text: Message,
    pub badge: Badge,
}

impl MyMatches {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.live.is_none()
    }

    pub fn has(&self, code: RoomCode) -> bool {
        self.all.iter().any(|it| it.room.code == code)
    }

    /// The matches that wait for the player, the nearest deadline first.
    pub fn waiting(&self) -> impl Iterator<Item = RoomCode> {
        self.all.iter().filter(|it| it.your_move).map(|it| it.room.code)
    }

    /// The most urgent match but this one. If this one waits too, it is the one after it, so that skipping goes round.
    pub fn next_after(&self, code: RoomCode) -> Option<RoomCode> {
        let later = self.waiting().skip_while(|&other| other != code).nth(1);
        later.or_else(|| self.waiting().find(|&other| other != code))
    }

    /// The room that the player is in is newer than its line, which may be a second old.
    pub(super) fn see_room(&mut self, room: &RoomInfo) {
        let is_running = room.state == RoomState::Playing;
        let line = self.all.iter_mut().find(|it| it.room.code == room.code);
        if let Some(line) = line.filter(|it| is_running || it.room.state == RoomState::Playing) {
            line.your_move = is_own_move(room);
            line.room.state = room.state;
            line.deadline = room.deadline.filter(|_| is_running);
        }
    }
}

impl MatchGroup {
    pub const ALL: [Self; 5] = [Self::YourMove, Self::Live, Self::Finished, Self::TheirMove, Self::Invitations];

    fn of(line: &MyMatch) -> Self {
        match line.room.state {
            _ if line.your_move => Self::YourMove,
            RoomState::Playing | RoomState::Starting => Self::TheirMove,
            RoomState::Waiting if line.deadline.is_none() => Self::Finished,
            RoomState::Waiting => Self::Invitations,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::YourMove => say!("page-your-move"),
            Self::Live => say!("matches-another-device"),
            Self::Finished => say!("matches-finished"),
            Self::TheirMove => say!("matches-their-move"),
            Self::Invitations => say!("matches-invitations"),
        }
    }
}

impl HostState {
    /// What stands in the place of the matches that wait, while there are none to show.
    pub fn none_waits(&self) -> &'static str {
        if self.my_matches.is_known || self.revision == 0 { say!("matches-none") } else { say!("loading") }
    }

    pub fn match_lines(&self, group: MatchGroup, now: HostTime) -> Vec<MatchLine> {
        let mut lines = Vec::new();
        if let (MatchGroup::Live, Some(room)) = (group, &self.my_matches.live) {
            lines.push(self.match_line(room, "", Tone::Accent.badge(say!("matches-take-over"))));
        }
        for MyMatch { room, deadline, .. } in self.my_matches.all.iter().filter(|it| MatchGroup::of(it) == group) {
            let left = deadline.map(|deadline| deadline.since(now));
            let badge = match (group, left) {
                (MatchGroup::Finished, _) => Tone::Good.badge(say!("matches-result")),
                (_, None) => Tone::Muted.badge(say!("matches-look")),
                (MatchGroup::Invitations, Some(left)) => {
                    Tone::Muted.badge(say!("matches-expires", span = words::span(left)))
                }
                (_, Some(left)) => badges::days_left(left, group == MatchGroup::YourMove),
            };
            let note = match (room.state, group) {
                (RoomState::Waiting, MatchGroup::YourMove) => say!("matches-offered").into(),
                (_, MatchGroup::Invitations) if room.free_seats > 0 => words::free_seats(room.free_seats.into()),
                (_, MatchGroup::Invitations) => say!("matches-offered-by-you").into(),
                _ => String::new(),
            };
            lines.push(self.match_line(room, &note, badge));
        }
        lines
    }

    fn match_line(&self, room: &RoomListing, note: &str, badge: Badge) -> MatchLine {
        let others = || room.players.iter().filter(|nick| Some(*nick) != self.nick.as_ref());
        let game = self.title(&room.game);
        let title = others().next().map_or(game.into(), |_| say!("matches-with", game, names = words::names(others())));
        let text = Message::new(title, words::joined(&[&words::pace(room.days_per_move), note]));
        MatchLine { code: room.code, face: others().next().or(self.nick.as_ref()).cloned(), text, badge }
    }

    pub(super) fn hear_my_matches(&mut self, session: &Session, all: Vec<MyMatch>, live: Option<RoomListing>) {
        let is_first = !self.my_matches.is_known;
        self.my_matches = MyMatches { all, live, is_known: true };
        self.room.iter().for_each(|room| self.my_matches.see_room(room));
        let is_in_lobby = self.room.is_none() && self.awaited_room.is_none() && !session.is_entering();
        if is_first && is_in_lobby && !self.my_matches.is_empty() {
            self.reach(Milestone::HoldsSeats);
        }
    }
}
