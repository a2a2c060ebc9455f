//! What a player who is not looking is told of a correspondence match, by Web Push or by the desktop. The
//! English here is the host's, for a push. The clients have these words in their catalogue.

use parlor_model::{HostTime, Nick, RoomCode, RoomListing};

const HOUR_MILLIS: u64 = 3_600_000;
const DAY_MILLIS: u64 = 24 * HOUR_MILLIS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlertKind {
    Started,
    /// The match has started, and it is the player's move.
    FirstMove,
    YourMove,
    DayLeft,
    /// It is the player's move between matches: another has asked for one more.
    Rematch,
}

/// Its texts hold strangers' words, and are never markup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alert {
    pub room: RoomCode,
    pub title: String,
    pub body: String,
}

impl Alert {
    /// `game` is the game's title, and `own` the nick of the player who is told.
    pub fn new(kind: AlertKind, game: &str, room: &RoomListing, own: &Nick) -> Self {
        let title = match kind {
            AlertKind::Started => format!("{game} has started"),
            AlertKind::FirstMove => format!("{game} has started, and it is your move"),
            AlertKind::YourMove => format!("Your move in {game}"),
            AlertKind::DayLeft => format!("A day is left for your move in {game}"),
            AlertKind::Rematch => format!("Another match of {game}?"),
        };
        let others = Vec::from_iter(room.players.iter().filter(|nick| *nick != own).map(Nick::as_str));
        let body =
            if others.is_empty() { format!("In room {}", room.code) } else { format!("With {}", name_list(others)) };
        Self { room: room.code, title, body }
    }

    /// When to say that a day is left, for a turn that the player is told of `now`. A turn with about a day or less
    /// gets no reminder, which would only repeat that news.
    pub fn reminder(deadline: HostTime, now: HostTime) -> Option<HostTime> {
        (deadline.since(now) > DAY_MILLIS + HOUR_MILLIS).then(|| deadline - DAY_MILLIS)
    }
}

/// It names four at most, so that it fits a line, and a push message.
fn name_list(names: Vec<&str>) -> String {
    match &names[..] {
        [_, _, _, _, _, ..] => format!("{} and {} others", names[..3].join(", "), names.len() - 3),
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}
