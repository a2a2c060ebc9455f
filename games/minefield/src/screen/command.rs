//! What the ids of keys and clickable nodes stand for.

/// Something with both a button and a key. Tiles are reached with the client's own Tab, arrows and Enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Suggest,
    Undo,
    Clear,
    Confirm,
    /// Opens or closes the list of yaku.
    Yaku,
    /// Opens the sidebar in place of a compact table, or closes it.
    Sidebar,
}

impl Command {
    pub(crate) const ALL: [Self; 6] =
        [Self::Suggest, Self::Undo, Self::Clear, Self::Confirm, Self::Yaku, Self::Sidebar];

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Suggest => "suggest",
            Self::Undo => "undo",
            Self::Clear => "clear",
            Self::Confirm => "confirm",
            Self::Yaku => "yaku",
            Self::Sidebar => "sidebar",
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Suggest => "Suggest a hand",
            Self::Undo => "Undo",
            Self::Clear => "Clear",
            Self::Confirm => "Declare riichi",
            Self::Yaku => "Yaku",
            Self::Sidebar => "Guide or waits",
        }
    }

    pub(crate) fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Suggest => &["KeyS"],
            Self::Undo => &["KeyU", "Backspace"],
            Self::Clear => &["KeyC"],
            Self::Confirm => &["KeyR"],
            Self::Yaku => &["KeyY"],
            Self::Sidebar => &["KeyG"],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Command(Command),
    /// A place among the 34 sorted tiles.
    Rack(usize),
    /// The same tile, where it stands in the hand.
    Hand(usize),
    /// A place among the tiles left to discard. The keyboard's focus keeps its place when a tile goes.
    Spare(usize),
    /// The button that turns from the score of a win to the table, and back.
    Review,
}

impl Target {
    pub(super) fn id(self) -> String {
        match self {
            Self::Command(command) => command.id().into(),
            Self::Rack(place) => format!("rack:{place}"),
            Self::Hand(place) => format!("hand:{place}"),
            Self::Spare(place) => format!("spare:{place}"),
            Self::Review => "review".into(),
        }
    }

    pub(super) fn parse(id: &str) -> Option<Self> {
        match id.split_once(':') {
            None if id == "review" => Some(Self::Review),
            None => Command::ALL.into_iter().find(|command| command.id() == id).map(Self::Command),
            Some(("rack", place)) => place.parse().ok().map(Self::Rack),
            Some(("hand", place)) => place.parse().ok().map(Self::Hand),
            Some(("spare", place)) => place.parse().ok().map(Self::Spare),
            Some(_) => None,
        }
    }
}
