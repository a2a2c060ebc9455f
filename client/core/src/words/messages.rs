//! What a face says where it has a headline and a line beneath it.

use parlor_model::{HostTime, Manifest, MatchRecord, Nick, RoomListing, Seat};
use parlor_protocol::RoomInfo;
use parlor_words::say;

use super::{Verdict, ago, joined, names, pace, sentences, time_left};
use crate::match_controls::Pause;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub title: String,
    /// It may be empty.
    pub detail: String,
}

/// What is asked before something that cannot be taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confirmation {
    pub title: &'static str,
    pub text: String,
    pub yes: &'static str,
    pub no: &'static str,
}

impl Message {
    pub fn new(title: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { title: title.into(), detail: detail.into() }
    }

    /// Asks a guest for a nick. `room` has the game's title, the days for a move and the players of their invitation.
    pub fn nick_prompt(is_to_play: bool, room: Option<(String, Option<u32>, Vec<Nick>)>) -> Self {
        let question = say!("arrival-nick-question");
        let Some((game, days, players)) = room else {
            return Self::new(
                if is_to_play { say!("arrival-invited-to-play") } else { say!("arrival-invited-to-watch") },
                question,
            );
        };
        let title = if is_to_play {
            say!("arrival-invited-to-play-game", game)
        } else {
            say!("arrival-invited-to-watch-game", game)
        };
        let company = if players.is_empty() { String::new() } else { say!("arrival-company", names = names(&players)) };
        let terms = days.map(|count| say!("arrival-days", count)).unwrap_or_default();
        Self::new(title, sentences(&[&company, &terms, question]))
    }

    /// `now` is in seconds since 1970.
    pub fn record(record: &MatchRecord, own: Option<Seat>, now: u64) -> Self {
        let verdict = Verdict::of_record(record, own);
        let detail = joined(&[&verdict.details(), &verdict.players(), &verdict.length(), &ago(record.ended_at, now)]);
        Self::new(joined(&[&record.title, &verdict.headline()]), detail)
    }

    /// `hint` says how the player resumes a match in this face.
    pub fn pause(pause: Pause, now: HostTime, hint: &str) -> Self {
        match pause {
            Pause::ByPlayer => Self::new(say!("match-paused"), hint),
            Pause::ForPlayers(until) => {
                let bound = until.map(|until| say!("match-waiting-until", time = time_left(until, now)));
                Self::new(say!("match-waiting"), bound.unwrap_or_default())
            }
            Pause::Countdown(seconds) => Self::new(seconds.to_string(), say!("match-countdown")),
        }
    }
}

impl Confirmation {
    pub fn forfeit(room: Option<&RoomInfo>) -> Self {
        let text = sentences(&[price_of_stopping(room), say!("match-forfeit-help")]);
        Self { title: say!("match-forfeit-question"), text, yes: say!("match-forfeit"), no: say!("match-stay") }
    }

    /// For a seat in a correspondence room.
    pub fn give_up_seat(is_playing: bool) -> Self {
        let text = if is_playing { say!("days-give-up-match") } else { say!("days-give-up-room") }.into();
        Self { title: say!("days-give-up-question"), text, yes: say!("days-give-up-yes"), no: say!("days-give-up-no") }
    }

    pub fn resign(room: Option<&RoomInfo>) -> Self {
        let text = sentences(&[price_of_stopping(room), say!("match-resign-help")]);
        Self { title: say!("match-resign-question"), text, yes: say!("match-resign-yes"), no: say!("match-play-on") }
    }
}

/// In a game without turns each player may come to their own end, and only the game knows who has.
fn price_of_stopping(room: Option<&RoomInfo>) -> &'static str {
    match room.and_then(|room| room.current.as_ref()?.awaiting.as_ref()) {
        Some(_) => say!("match-gives-up"),
        None => say!("match-gives-up-unless-done"),
    }
}

/// What someone agrees to by taking a seat in a listed room. The manifest is none if the host no longer has the game.
pub(crate) fn terms(listing: &RoomListing, manifest: Option<&Manifest>) -> String {
    // A listing says neither which options are set nor who is a bot, so it may have to leave the rating open.
    let may_be_practice = |it: &Manifest| !listing.standard && it.options.iter().any(|option| option.unrates);
    let rating = match manifest {
        Some(manifest) if !manifest.has_ratings() => "",
        _ if listing.casual => say!("lobby-casual"),
        _ if listing.players.iter().any(is_named_as_bot) => say!("lobby-rated-unless-bot"),
        Some(manifest) if may_be_practice(manifest) => say!("lobby-rated-unless-practice"),
        _ => say!("lobby-rated"),
    };
    let days = listing.days_per_move.map(|days| pace(Some(days))).unwrap_or_default();
    let custom = if listing.standard { "" } else { say!("lobby-custom-options") };
    joined(&[manifest.map_or(&listing.game, |it| &it.title), rating, &days, custom])
}

/// A host calls its bots "Bot 1", "Bot 2" and so on, but a person can have such a nick too.
pub(crate) fn is_named_as_bot(nick: &Nick) -> bool {
    nick.as_str().strip_prefix("Bot ").is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}
