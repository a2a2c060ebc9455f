//! Players' ratings, and what the room's last match did to them. They are asked for as they come into view.

use std::collections::{BTreeMap, BTreeSet};

use parlor_model::{MatchId, MatchRecord, Nick, RatingChange, Seat, Standing};
use parlor_protocol::{ClientMessage, MatchInfo, RoomInfo};

use crate::Session;

/// In a larger room the others go without, since a host takes only so many requests.
const RATED_NAMES: usize = 16;

#[derive(Default)]
pub struct Ratings {
    /// By [`Nick::key`], and then by game. A profile is still shown while a newer one is on its way.
    profiles: BTreeMap<String, BTreeMap<String, Standing>>,
    asked: BTreeSet<String>,
    asked_result: Option<MatchId>,
    result: Option<MatchRecord>,
}

impl Ratings {
    /// A player's standing in each game in which they have one. None until the host has answered.
    pub fn profile(&self, nick: &Nick) -> Option<&BTreeMap<String, Standing>> {
        self.profiles.get(&nick.key())
    }

    /// What a finished match did to a seat's rating, once the host has said.
    pub fn change(&self, info: &MatchInfo, seat: Seat) -> Option<RatingChange> {
        self.result.as_ref().filter(|record| record.id == info.id)?.players.get(seat.index())?.rating
    }

    /// Asks again, since the player may have played elsewhere.
    pub fn refresh(&mut self, session: &mut Session, nick: &Nick) {
        self.asked.insert(nick.key());
        session.send(ClientMessage::Profile { nick: nick.to_string() });
    }

    /// Asks for what is missing of this room.
    pub(super) fn follow(&mut self, session: &mut Session, room: &RoomInfo) {
        let ended = room.current.as_ref().filter(|it| it.rated && it.outcome.is_some()).map(|it| it.id);
        if let Some(match_id) = ended.filter(|&id| self.asked_result != Some(id)) {
            self.asked.clear();
            self.asked_result = Some(match_id);
            session.send(ClientMessage::MatchResult { match_id });
        }
        let seated = room.seats.iter().map(|seat| &seat.player);
        let players = seated.chain(room.current.iter().flat_map(|current| &current.players));
        for player in players.filter(|player| !player.bot).take(RATED_NAMES) {
            if !self.asked.contains(&player.nick.key()) {
                self.refresh(session, &player.nick);
            }
        }
    }

    pub(super) fn hear_profile(&mut self, nick: &Nick, ratings: BTreeMap<String, Standing>) {
        self.profiles.insert(nick.key(), ratings);
    }

    pub(super) fn hear_result(&mut self, record: MatchRecord) {
        self.result = Some(record);
    }

    /// Has everything asked for again, as after a connection that may have lost the answers.
    pub(super) fn expire(&mut self) {
        self.asked.clear();
        self.asked_result = None;
    }
}
