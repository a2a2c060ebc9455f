//! What the faces say of the state as a whole: in a title, a banner, or the line under a room or a match.

use parlor_model::{HostTime, Manifest, Nick, Outcome, Player, Presence, RoomListing, RoomState};
use parlor_protocol::{ErrorCode, MatchInfo, RoomInfo, RoomInvitation};
use parlor_words::say;

use super::HostState;
use crate::words::{self, Message, Verdict};
use crate::{ChatEvent, Ending, NextMatch, NextStep, Settings, Status};

/// Someone in the room, or else in the lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub nick: Nick,
    pub bot: bool,
    /// It may be empty.
    pub note: &'static str,
    /// None for a bot and for the player themselves.
    pub is_muted: Option<bool>,
}

impl HostState {
    /// `(3) Your move – GAME – Parlor – NICK`, as far as each applies. The number is of the matches that wait.
    pub fn window_title(&self, is_calling: bool) -> String {
        let current = self.room.as_ref().and_then(|room| room.current.as_ref()).filter(|_| self.on_stage.is_some());
        let parts = [
            is_calling.then(|| say!("days-your-move").into()).or_else(|| words::result(current?)),
            self.room.as_ref().map(|room| self.title(&room.game).into()),
            Some("Parlor".into()),
            self.nick.as_ref().map(Nick::to_string),
        ];
        // Some of it comes from a host, and a window system may not take control characters.
        let title = parlor_model::printable(&parts.into_iter().flatten().collect::<Vec<String>>().join(" – "));
        match self.my_matches.waiting().count() {
            0 => title,
            waiting => format!("({waiting}) {title}"),
        }
    }

    /// Why nothing moves, if the cause is the connection or the host.
    pub fn outage(&self) -> Option<String> {
        match &self.status {
            Status::Reconnecting { cause } if self.is_playing() => Some(say!("match-reconnecting-seat-held", cause)),
            Status::Reconnecting { cause } => Some(say!("match-reconnecting", cause)),
            Status::Online if !self.clock_runs => Some(say!("match-host-cannot-save").into()),
            _ => None,
        }
    }

    /// Why this device is no longer a player here, if it is not. It may come in with a nick or a code.
    pub fn signed_out(&self) -> Option<Message> {
        let Status::Ended(Ending::Refused(error)) = &self.status else { return None };
        let cause = match error.code {
            ErrorCode::DeviceRemoved => say!("signed-out-removed"),
            ErrorCode::Erased => say!("signed-out-erased"),
            ErrorCode::UnknownToken => {
                say!("signed-out-unknown")
            }
            _ => return None,
        };
        Some(Message::new(say!("signed-out"), words::sentences(&[cause, say!("signed-out-help")])))
    }

    /// The room's game, or what stands in for one that the host has removed.
    pub fn manifest_of(&self, room: &RoomInfo) -> Manifest {
        let summary = say!("game-removed").into();
        let removed = || Manifest { title: room.game.clone(), summary, ..Manifest::default() };
        self.game(&room.game).map_or_else(removed, |game| game.manifest.clone())
    }

    /// How many of a game's rooms a newcomer could play in.
    pub fn open_rooms(&self, game: &str) -> usize {
        self.lobby.rooms.iter().filter(|room| room.game == game && room.free_seats > 0 && !room.idle).count()
    }

    /// What the room is waiting for, and how its last match ended.
    pub fn room_status(&self, next: NextMatch, now: HostTime) -> Message {
        let challenge = self.challenged.as_ref().map(|nick| say!("challenge-waiting", nick));
        let last = next.room.current.as_ref().and_then(last_match);
        Message::new(challenge.unwrap_or_else(|| next.status(now)), last.unwrap_or_default())
    }

    /// A room's line in the lobby: its terms, and its players with their ratings as far as those are known.
    pub fn describe_listing(&self, listing: &RoomListing) -> Message {
        let manifest = self.game(&listing.game).map(|game| &game.manifest);
        let mut players = Vec::new();
        for nick in &listing.players {
            let rating = manifest.and_then(|manifest| self.ratings.rating(nick, manifest));
            players.push(rating.map_or_else(|| nick.to_string(), |rating| format!("{nick} ({rating})")));
        }
        Message::new(words::terms(listing, manifest), words::name_list(players.iter().map(String::as_str).collect()))
    }

    pub fn describe_invitation(&self, RoomInvitation { nick, room }: &RoomInvitation) -> Message {
        let manifest = self.game(&room.game).map(|game| &game.manifest);
        Message::new(say!("challenge-from", nick), words::terms(room, manifest))
    }

    /// The player's own lines do not count, since the chat may close before the host has sent them back.
    pub fn unread_lines(&self, settings: &Settings) -> usize {
        self.chat.unread().filter(|nick| Some(*nick) != self.nick.as_ref() && !settings.is_muted(nick)).count()
    }

    /// A heading with their number, and those whom the host has named.
    pub fn people(&self, settings: &Settings) -> (String, Vec<Person>) {
        let person = |nick: &Nick, bot: bool, note| {
            let is_own = self.nick.as_ref() == Some(nick) && !bot;
            let is_muted = settings.is_muted(nick);
            let note = match note {
                _ if is_muted => say!("people-muted"),
                "" if is_own => say!("people-you"),
                note => note,
            };
            Person { nick: nick.clone(), bot, note, is_muted: (!is_own && !bot).then_some(is_muted) }
        };
        let (count, mut people): (_, Vec<Person>) = match &self.room {
            None => (self.lobby.online_count, self.lobby.online.iter().map(|it| person(it, false, "")).collect()),
            Some(room) => {
                let seated = room.seats.iter().map(|seat| &seat.player);
                let seated = seated.map(|it| {
                    person(&it.nick, it.bot, if it.presence == Presence::Here { "" } else { say!("people-away") })
                });
                let watching = room.spectators.iter().map(|nick| person(nick, false, say!("people-watching")));
                (room.seats.len() + room.spectator_count, seated.chain(watching).collect())
            }
        };
        // The host names only some of a crowd, and anyone who speaks must be within reach of muting.
        for line in self.chat.entries().iter().rev().filter(|entry| matches!(entry.event, ChatEvent::Line(_))) {
            if people.len() < count && people.iter().all(|person| person.nick != line.nick) {
                people.push(person(&line.nick, false, ""));
            }
        }
        (if self.room.is_some() { say!("people-in-room", count) } else { say!("people-online", count) }, people)
    }

    /// Those of the room's match, as its screen is told them.
    pub fn players(&self) -> Option<Vec<Player>> {
        let players = self.room.as_ref()?.current.as_ref()?.players.iter();
        Some(players.map(|it| Player { nick: it.nick.to_string(), bot: it.bot, presence: it.presence }).collect())
    }

    /// The game whose leaderboard is shown until the player picks one.
    pub fn likely_game(&self) -> Option<&str> {
        let last_ranked = self.records.matches.iter().find(|record| record.rated || record.scorecard.table.is_some());
        Some(&last_ranked.and_then(|record| self.game(&record.game)).or(self.games.first())?.manifest.id)
    }
}

fn last_match(current: &MatchInfo) -> Option<String> {
    let verdict = Verdict::of_match(current)?;
    Some(match &current.outcome {
        Some(Outcome::Void(reason)) => say!("room-last-match-void", reason),
        _ => say!("room-last-match", result = words::joined(&[&verdict.headline(), &verdict.details()])),
    })
}

impl NextMatch<'_> {
    /// How the match ended, and how it stands with a rematch. None while the match runs.
    pub fn result(self, now: HostTime) -> Option<Message> {
        let verdict = Verdict::of_match(self.room.current.as_ref()?)?;
        let keen = words::names(self.room.seats.iter().filter(|seat| seat.wants_rematch).map(|seat| &seat.player.nick));
        let detail = if self.room.state == RoomState::Starting || self.step() == NextStep::Cancel {
            self.status(now)
        } else if self.missing() > 0 {
            say!("result-rematch-too-few").into()
        } else if !keen.is_empty() {
            say!("result-rematch-ready", names = keen)
        } else {
            words::joined(&[&self.manifest.title, &verdict.length()])
        };
        Some(Message::new(verdict.headline(), detail))
    }

    /// What to tell a viewer who is not playing the running match.
    pub fn sidelined(self, has_screen_failed: bool) -> Option<&'static str> {
        match (self.room.current.as_ref()?.seat, self.room.seat) {
            (Some(_), _) => has_screen_failed.then_some(say!("match-seat-kept")),
            // They may have resigned, aborted, or let their days run out.
            (None, Some(_)) => Some(say!("match-out")),
            (None, None) => Some(say!("match-watching")),
        }
    }

    pub fn can_join_late(self) -> bool {
        self.room.seat.is_none() && self.manifest.late_join && self.has_free_seat()
    }
}
