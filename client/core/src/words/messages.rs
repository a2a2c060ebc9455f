//! What a face says where it has a headline and a line beneath it.

use parlor_model::{HostTime, Manifest, MatchRecord, Nick, RoomListing, Seat};
use parlor_protocol::RoomInfo;

use super::{Verdict, ago, joined, names, pace, time_left};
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

    /// Asks a newcomer for a nick. `room` has the game's title, the days for a move and the players of their invitation.
    pub fn nick_prompt(greeting: &str, room: Option<(String, Option<u32>, Vec<Nick>)>) -> Self {
        let question = "What should other players call you?";
        let Some((title, days, players)) = room else { return Self::new(greeting, question) };
        let company = if players.is_empty() { String::new() } else { format!("Join {}. ", names(&players)) };
        let terms = days.map(|_| format!("It is played at {}, whenever it suits you. ", pace(days)));
        Self::new(format!("{greeting} {title}"), format!("{company}{}{question}", terms.unwrap_or_default()))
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
            Pause::ByPlayer => Self::new("Paused", hint),
            Pause::ForPlayers(until) => {
                let bound = until.map(|until| format!("It goes on in {} at the latest.", time_left(until, now)));
                Self::new("Waiting for the players to come back", bound.unwrap_or_default())
            }
            Pause::Countdown(seconds) => Self::new(seconds.to_string(), "The match is about to go on."),
        }
    }
}

impl Confirmation {
    pub fn forfeit(room: Option<&RoomInfo>) -> Self {
        let text = format!("{} You cannot have your seat back.", price_of_stopping(room));
        Self { title: "Leave the match?", text, yes: "Leave the match", no: "Stay" }
    }

    pub const GIVE_UP_SEAT: &str = "Give up the seat";

    /// For a seat in a correspondence room.
    pub fn give_up_seat(is_playing: bool) -> Self {
        let text = if is_playing { "You give the match up too." } else { "The room goes from your matches." }.into();
        Self { title: "Give up your seat?", text, yes: "Give it up", no: "Keep it" }
    }

    pub fn resign(room: Option<&RoomInfo>) -> Self {
        let text = format!("{} You stay in the room.", price_of_stopping(room));
        Self { title: "Resign?", text, yes: "Resign the match", no: "Play on" }
    }
}

/// In a game without turns each player may come to their own end, and only the game knows who has.
fn price_of_stopping(room: Option<&RoomInfo>) -> &'static str {
    match room.and_then(|room| room.current.as_ref()?.awaiting.as_ref()) {
        Some(_) => "You give the match up.",
        None => "If you have finished playing, your result stands. If not, you give the match up.",
    }
}

/// What someone agrees to by taking a seat in a listed room. The manifest is none if the host no longer has the game.
pub(crate) fn terms(listing: &RoomListing, manifest: Option<&Manifest>) -> String {
    // A listing says neither which options are set nor who is a bot, so it may have to leave the rating open.
    let may_be_practice = |it: &Manifest| !listing.standard && it.options.iter().any(|option| option.unrates);
    let rating = match manifest {
        Some(manifest) if !manifest.has_ratings() => "",
        _ if listing.casual => "casual",
        _ if listing.players.iter().any(is_named_as_bot) => "rated if no bot plays",
        Some(manifest) if may_be_practice(manifest) => "rated unless for practice",
        _ => "rated",
    };
    let days = listing.days_per_move.map(|days| pace(Some(days))).unwrap_or_default();
    let custom = if listing.standard { "" } else { "custom options" };
    joined(&[manifest.map_or(&listing.game, |it| &it.title), rating, &days, custom])
}

/// A host calls its bots "Bot 1", "Bot 2" and so on, but a person can have such a nick too.
pub(crate) fn is_named_as_bot(nick: &Nick) -> bool {
    nick.as_str().strip_prefix("Bot ").is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}
