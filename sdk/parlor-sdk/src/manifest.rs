//! What a game says about itself.
//!
//! ```
//! use parlor_sdk::manifest::{Field, Manifest};
//!
//! let manifest = Manifest::new("race", "1.0.0", "Race")
//!     .summary("First across the line wins.")
//!     .seats(2, 4)
//!     .started_by_owner()
//!     .option(Field::integer("laps", "Laps", 1..=9, Some(3)))
//!     .control("go", "Accelerate", &["Space", "ArrowUp"])
//!     .bot_levels(&["Learner", "Champion"]);
//! ```

use std::ops::RangeInclusive;

use crate::contract::bindings::exports::parlor::game::about as wit;

/// A game's name, seats, options and controls.
#[derive(Clone, Debug)]
#[must_use]
pub struct Manifest(pub(crate) wit::Manifest);

impl Manifest {
    /// A game for two that starts when both seats are taken, holds an absent seat for a minute, accepts stamps up to
    /// 400 ms old, keeps its secrets in replays and has no bot. The id is lower-case letters, digits and hyphens, and
    /// all versions share it.
    pub fn new(id: &str, version: &str, title: &str) -> Self {
        Self(wit::Manifest {
            id: id.into(),
            version: version.into(),
            title: title.into(),
            summary: String::new(),
            how_to_play: String::new(),
            min_seats: 2,
            max_seats: 2,
            start: wit::StartRule::WhenFull,
            late_join: false,
            real_time: false,
            hold: 60,
            rewind: 400,
            reveals: false,
            options: Vec::new(),
            settings: Vec::new(),
            controls: Vec::new(),
            bot_levels: Vec::new(),
        })
    }

    /// One line for the game's card.
    pub fn summary(mut self, text: &str) -> Self {
        self.0.summary = text.into();
        self
    }

    /// The rules for a newcomer, as plain text with a blank line between paragraphs.
    pub fn how_to_play(mut self, text: &str) -> Self {
        self.0.how_to_play = text.into();
        self
    }

    /// How many can play, up to 64.
    pub fn seats(mut self, min: u8, max: u8) -> Self {
        (self.0.min_seats, self.0.max_seats) = (min, max);
        self
    }

    /// The match starts when the room's owner says so, not when the room is full.
    pub fn started_by_owner(mut self) -> Self {
        self.0.start = wit::StartRule::ByOwner;
        self
    }

    /// A free seat can be taken while a match runs. See [`Referee::joined`](crate::Referee::joined).
    pub fn late_join(mut self) -> Self {
        self.0.late_join = true;
        self
    }

    /// After a restart of the host, the match waits for its players before the clock runs again.
    pub fn real_time(mut self) -> Self {
        self.0.real_time = true;
        self
    }

    /// How long the seat of an absent player is kept.
    pub fn hold_seconds(mut self, seconds: u32) -> Self {
        self.0.hold = seconds;
        self
    }

    /// How far before the present the host accepts a stamp.
    pub fn rewind_millis(mut self, millis: u32) -> Self {
        self.0.rewind = millis;
        self
    }

    /// The replay of a finished match holds the seed, all options and every event, so it can show what any seat saw.
    pub fn reveals_in_replays(mut self) -> Self {
        self.0.reveals = true;
        self
    }

    /// The seed and the other seats' messages stay secret even after the match, as folded cards do. This is the
    /// default.
    pub fn keeps_secrets(mut self) -> Self {
        self.0.reveals = false;
        self
    }

    /// Adds something that the owner of a room chooses: a key of [`Game::Options`](crate::Game::Options).
    pub fn option(mut self, field: Field) -> Self {
        self.0.options.push(field.0);
        self
    }

    /// Adds something that each player chooses: a key of [`Game::Settings`](crate::Game::Settings). A
    /// [`TurnBased`](crate::turns::TurnBased) game reads it from its [`Settings`](crate::turns::Settings).
    pub fn setting(mut self, field: Field) -> Self {
        self.0.settings.push(field.0.field);
        self
    }

    /// Adds something that a player does with a key. The default keys are physical, by their `KeyboardEvent.code`
    /// names: `KeyZ`, `Digit1`, `ArrowLeft`, `Space`, `Enter`, `ShiftLeft`.
    pub fn control(mut self, id: &str, label: &str, keys: &[&str]) -> Self {
        self.0.controls.push(wit::Control { id: id.into(), label: label.into(), keys: owned(keys) });
        self
    }

    /// The names of the bot's strengths, weakest first.
    pub fn bot_levels(mut self, names: &[&str]) -> Self {
        self.0.bot_levels = owned(names);
        self
    }
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

/// A room option or a player setting. The client makes the form, and the platform checks the value and fills in the
/// default. A field with neither a value nor a default is absent, so read it into an `Option`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Field(wit::RoomOption);

impl Field {
    fn new(key: &str, label: &str, kind: wit::FieldKind) -> Self {
        let field = wit::Field { key: key.into(), label: label.into(), help: String::new(), kind };
        Self(wit::RoomOption { field, secret: false, unrates: false })
    }

    /// On or off.
    pub fn toggle(key: &str, label: &str, default: bool) -> Self {
        Self::new(key, label, wit::FieldKind::Toggle(default))
    }

    /// A whole number.
    pub fn integer(key: &str, label: &str, range: RangeInclusive<i64>, default: Option<i64>) -> Self {
        let (min, max) = range.into_inner();
        Self::new(key, label, wit::FieldKind::Integer(wit::IntegerField { min, max, default }))
    }

    /// One of several strings, each given as a value and a label. The first is the default.
    pub fn choice(key: &str, label: &str, choices: &[(&str, &str)]) -> Self {
        let choices = choices.iter().map(|&(value, label)| wit::Choice { value: value.into(), label: label.into() });
        Self::new(key, label, wit::FieldKind::Choice(choices.collect()))
    }

    /// A string, with no default.
    pub fn text(key: &str, label: &str) -> Self {
        Self::new(key, label, wit::FieldKind::Text)
    }

    /// A list of strings, typed with spaces or commas between them, with no default.
    pub fn words(key: &str, label: &str) -> Self {
        Self::new(key, label, wit::FieldKind::Words)
    }

    /// A sentence that explains the field in the form.
    pub fn help(mut self, text: &str) -> Self {
        self.0.field.help = text.into();
        self
    }

    /// For a room option: only the referee learns its value. Everyone sees that it is set.
    pub fn secret(mut self) -> Self {
        self.0.secret = true;
        self
    }

    /// For a room option: any value but the default makes the match unrated.
    pub fn unrates(mut self) -> Self {
        self.0.unrates = true;
        self
    }
}
