//! The client's addresses, relative to its host's root.

use std::fmt;

use parlor_client_core::words::not_a_room_code;
use parlor_model::{MatchId, RoomCode};
use parlor_words::say;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Route {
    Lobby,
    /// Your move.
    Matches,
    History,
    Leaderboard,
    Settings,
    Room(RoomCode, Role),
    Replay {
        id: MatchId,
        key: Option<String>,
    },
    /// Why the address means nothing.
    Broken(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Player,
    Spectator,
    /// A spectator of its own, such as a television, that never takes the player's place.
    SharedScreen,
}

impl Route {
    /// `key` is that of the query.
    pub(crate) fn parse(path: &str, key: Option<String>) -> Self {
        // Chat programs take the punctuation after a link for a part of it.
        let path = path.trim_end_matches(['.', ',', ';', '!', ')']);
        let room =
            |code: &str, role| code.parse().map(|code| Self::Room(code, role)).map_err(|_| not_a_room_code(code));
        let parsed = match path.split('/').filter(|segment| !segment.is_empty()).collect::<Vec<_>>()[..] {
            [] => Ok(Self::Lobby),
            ["matches"] => Ok(Self::Matches),
            ["history"] => Ok(Self::History),
            ["leaderboard"] => Ok(Self::Leaderboard),
            ["settings"] => Ok(Self::Settings),
            ["room", code] => room(code, Role::Player),
            ["room", code, "watch"] => room(code, Role::Spectator),
            ["room", code, "screen"] => room(code, Role::SharedScreen),
            ["replay", id] => id
                .parse()
                .map(|id| Self::Replay { id, key })
                .map_err(|_| say!("address-match-id", typed = format_args!("{:?}", format!("{id:.80}")))),
            _ => Ok(Self::Broken(say!("page-unknown").into())),
        };
        parsed.unwrap_or_else(Self::Broken)
    }

    pub(crate) fn is_shared_screen(&self) -> bool {
        matches!(self, Self::Room(_, Role::SharedScreen))
    }

    /// A replay does without, so that opening one in a second tab leaves the first in its seat.
    pub(crate) fn needs_session(&self) -> bool {
        !matches!(self, Self::Replay { .. } | Self::Broken(_))
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lobby | Self::Broken(_) => formatter.write_str("./"),
            Self::Matches => formatter.write_str("matches"),
            Self::History => formatter.write_str("history"),
            Self::Leaderboard => formatter.write_str("leaderboard"),
            Self::Settings => formatter.write_str("settings"),
            Self::Room(code, Role::Player) => write!(formatter, "room/{code}"),
            Self::Room(code, Role::Spectator) => write!(formatter, "room/{code}/watch"),
            Self::Room(code, Role::SharedScreen) => write!(formatter, "room/{code}/screen"),
            Self::Replay { id, key: None } => write!(formatter, "replay/{id}"),
            Self::Replay { id, key: Some(key) } => write!(formatter, "replay/{id}?key={key}"),
        }
    }
}
