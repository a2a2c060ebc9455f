//! Players' ratings and personal bests, and what the room's last match did to them. They are asked for as they come into view.

use std::collections::BTreeMap;

use parlor_model::{
    Manifest, MatchId, MatchRecord, NEWCOMER_RATING, Nick, Participant, PersonalBest, RatingChange, Seat, Standing,
};
use parlor_protocol::{ClientMessage, GameInfo, Lobby, MatchInfo, RoomInfo};
use parlor_words::say;

use crate::badges::{Badge, Tone};
use crate::{Session, words};

/// In a larger room the others go without, since a host takes only so many requests.
const RATED_NAMES: usize = 16;
/// The same for the lobby. After those, one more name is asked for in so many of its lists, which spares a busy host.
const LISTED_NAMES: usize = 24;
const LISTS_PER_NAME: usize = 8;

pub(super) struct Profile {
    /// By game. It has only the games in which the player has had a rated match.
    pub(super) ratings: BTreeMap<String, Standing>,
    pub(super) bests: Vec<PersonalBest>,
}

#[derive(Default)]
pub struct Ratings {
    /// By [`Nick::key`]. A profile is still shown while a newer one is on its way.
    profiles: BTreeMap<String, Profile>,
    asked: Vec<String>,
    /// How many lists of the lobby it takes to make up for the names that were asked for there.
    lobby_debt: usize,
    asked_result: Option<MatchId>,
    result: Option<MatchRecord>,
}

impl Ratings {
    /// None until the host has answered.
    pub(super) fn profile(&self, nick: &Nick) -> Option<&Profile> {
        self.profiles.get(&nick.key())
    }

    /// What stands beside a name. A question mark means that they have had no rated match of this game.
    pub fn rating(&self, nick: &Nick, manifest: &Manifest) -> Option<String> {
        let standing = self.profile(nick).filter(|_| manifest.has_ratings())?.ratings.get(&manifest.id);
        Some(standing.map_or_else(|| format!("{NEWCOMER_RATING}?"), |standing| standing.rating.to_string()))
    }

    /// What a finished match did to a seat's rating, once the host has said.
    pub fn change(&self, info: &MatchInfo, seat: Seat) -> Option<RatingChange> {
        self.participant(info, seat)?.rating
    }

    /// The badge for a match in which the viewer has made their best score so far.
    pub fn personal_best(&self, info: &MatchInfo) -> Option<Badge> {
        self.participant(info, info.seat?)?.personal_best.then(|| Tone::Good.badge(say!("result-personal-best")))
    }

    fn participant(&self, info: &MatchInfo, seat: Seat) -> Option<&Participant> {
        self.result.as_ref().filter(|record| record.id == info.id)?.players.get(seat.index())
    }

    /// Asks again, since the player may have played elsewhere.
    pub fn refresh(&mut self, session: &mut Session, nick: &Nick) {
        self.asked.extend(Some(nick.key()).filter(|key| !self.asked.contains(key)));
        session.send(ClientMessage::Profile { nick: nick.to_string() });
    }

    /// Asks for what is missing of this room.
    pub(super) fn follow(&mut self, session: &mut Session, room: &RoomInfo) {
        let ended = room.current.as_ref().filter(|it| it.outcome.is_some());
        let ended = ended.filter(|it| it.rated || it.scorecard.table.is_some()).map(|it| it.id);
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

    /// Asks for what is missing of those whom the player could sit down with.
    pub(super) fn follow_lobby(&mut self, session: &mut Session, lobby: &Lobby, games: &[GameInfo]) {
        let has_ratings = |id: &str| games.iter().any(|game| game.manifest.id == id && game.manifest.has_ratings());
        self.lobby_debt = self.lobby_debt.saturating_sub(1);
        // Whoever waits again after some time away may have played meanwhile, so only those who wait now stay asked for.
        let mut waiting = Vec::new();
        for room in lobby.rooms.iter().filter(|room| room.free_seats > 0 && has_ratings(&room.game)) {
            for nick in room.players.iter().filter(|nick| !words::is_named_as_bot(nick)) {
                if !self.asked.contains(&nick.key()) {
                    if self.lobby_debt >= LISTED_NAMES * LISTS_PER_NAME {
                        continue;
                    }
                    self.lobby_debt += LISTS_PER_NAME;
                    self.refresh(session, nick);
                }
                waiting.push(nick.key());
            }
        }
        self.asked = waiting;
    }

    pub(super) fn hear_profile(&mut self, nick: &Nick, profile: Profile) {
        self.profiles.insert(nick.key(), profile);
    }

    pub(super) fn hear_result(&mut self, record: MatchRecord) {
        self.result = Some(record);
    }

    /// Has everything asked for again, as after a match, or a connection that may have lost the answers.
    pub(super) fn expire(&mut self) {
        self.asked.clear();
        self.asked_result = None;
    }
}
