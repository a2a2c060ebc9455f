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

use crate::contract::DAYS_OPTION;
use crate::contract::bindings::exports::parlor::game1_0_0::about as wit;
use crate::contract::bindings::exports::parlor::game1_1_0::extras;

/// A game's name, seats, options and controls.
#[derive(Clone, Debug)]
#[must_use]
pub struct Manifest {
    pub(crate) core: wit::Manifest,
    pub(crate) extras: extras::Manifest,
    /// Whether the game has said if it allows correspondence play.
    says_correspondence: bool,
}

impl Manifest {
    /// A game for two that starts when both seats are taken, holds an absent seat for a minute, accepts stamps up to
    /// 400 ms old, keeps its secrets in replays and has no bot. The id is lower-case letters, digits and hyphens, and
    /// all versions share it.
    pub fn new(id: &str, version: &str, title: &str) -> Self {
        let core = wit::Manifest {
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
        };
        let extras = extras::Manifest {
            never_rated: false,
            days_option: None,
            folded_options: Vec::new(),
            pad: None,
            translations: Vec::new(),
        };
        Self { core, extras, says_correspondence: false }
    }

    /// One line for the game's card.
    pub fn summary(mut self, text: &str) -> Self {
        self.core.summary = text.into();
        self
    }

    /// The rules for a newcomer, as plain text with a blank line between paragraphs.
    pub fn how_to_play(mut self, text: &str) -> Self {
        self.core.how_to_play = text.into();
        self
    }

    /// How many can play, up to 64.
    pub fn seats(mut self, min: u8, max: u8) -> Self {
        (self.core.min_seats, self.core.max_seats) = (min, max);
        self
    }

    /// The match starts when the room's owner says so, not when the room is full.
    pub fn started_by_owner(mut self) -> Self {
        self.core.start = wit::StartRule::ByOwner;
        self
    }

    /// A free seat can be taken while a match runs. See [`Referee::joined`](crate::Referee::joined).
    pub fn late_join(mut self) -> Self {
        self.core.late_join = true;
        self
    }

    /// After a restart of the host, the match waits for its players before the clock runs again.
    pub fn real_time(mut self) -> Self {
        self.core.real_time = true;
        self
    }

    /// How long the seat of an absent player is kept.
    pub fn hold_seconds(mut self, seconds: u32) -> Self {
        self.core.hold = seconds;
        self
    }

    /// How far before the present the host accepts a stamp.
    pub fn rewind_millis(mut self, millis: u32) -> Self {
        self.core.rewind = millis;
        self
    }

    /// The replay of a finished match holds the seed, all options and every event, so it can show what any seat saw.
    pub fn reveals_in_replays(mut self) -> Self {
        self.core.reveals = true;
        self
    }

    /// The seed and the other seats' messages stay secret even after the match, as folded cards do. This is the
    /// default.
    pub fn keeps_secrets(mut self) -> Self {
        self.core.reveals = false;
        self
    }

    /// Adds something that the owner of a room chooses: a key of [`Game::Options`](crate::Game::Options).
    pub fn option(mut self, field: Field) -> Self {
        self.core.options.push(field.0);
        self
    }

    /// Adds an [`option`](Self::option) that few will change, which a form shows only when asked.
    pub fn folded_option(mut self, field: Field) -> Self {
        self.extras.folded_options.push(field.0.field.key.clone());
        self.option(field)
    }

    /// Adds something that each player chooses: a key of [`Game::Settings`](crate::Game::Settings). A
    /// [`TurnBased`](crate::turns::TurnBased) game reads it from its [`Settings`](crate::turns::Settings).
    pub fn setting(mut self, field: Field) -> Self {
        self.core.settings.push(field.0.field);
        self
    }

    /// Adds something that a player does with a key. The default keys are physical, by their `KeyboardEvent.code`
    /// names: `KeyZ`, `Digit1`, `ArrowLeft`, `Space`, `Enter`, `ShiftLeft`.
    pub fn control(mut self, id: &str, label: &str, keys: &[&str]) -> Self {
        self.core.controls.push(wit::Control { id: id.into(), label: label.into(), keys: owned(keys) });
        self
    }

    /// The names of the bot's strengths, weakest first.
    pub fn bot_levels(mut self, names: &[&str]) -> Self {
        self.core.bot_levels = owned(names);
        self
    }

    /// No match of the game changes a rating.
    pub fn never_rated(mut self) -> Self {
        self.extras.never_rated = true;
        self
    }

    /// Whether a match can be played over days. That needs [`Referee::awaiting`](crate::Referee::awaiting). A
    /// [`TurnBased`](crate::turns::TurnBased) game allows it unless it says otherwise, and any other does not.
    pub fn correspondence(mut self, is_allowed: bool) -> Self {
        self.extras.days_option = is_allowed.then(|| DAYS_OPTION.into());
        Self { says_correspondence: true, ..self }
    }

    /// Lays out the buttons of a touch screen for each thumb: rows of the ids of controls, from the top, with `""` for
    /// a gap. Without this, the client makes a pad from the controls' keys.
    pub fn pad(mut self, left: &[&[&str]], right: &[&[&str]]) -> Self {
        let rows = |rows: &[&[&str]]| rows.iter().map(|row| owned(row)).collect();
        self.extras.pad = Some(extras::Pad { left: rows(left), right: rows(right) });
        self
    }

    /// Adds a language, by a tag such as `de` or `pt-BR`. Each pair is a text of the manifest, of an outcome or of the
    /// screen's [`translate`](crate::ScreenContext::translate), and what to show for it.
    pub fn translation(mut self, language: &str, texts: &[(&str, &str)]) -> Self {
        let texts = texts.iter().map(|&(text, translated)| (text.into(), translated.into())).collect();
        self.extras.translations.push(extras::Translation { language: language.into(), texts });
        self
    }

    pub(crate) fn correspondence_by_default(self) -> Self {
        if self.says_correspondence { self } else { self.correspondence(true) }
    }

    /// The texts of the translation whose tag is the longest that this one begins with.
    pub(crate) fn into_translation(self, language: &str) -> Vec<(String, String)> {
        let language = format!("{language}-").to_ascii_lowercase();
        let fits = |it: &extras::Translation| language.starts_with(&format!("{}-", it.language).to_ascii_lowercase());
        let best = self.extras.translations.into_iter().filter(fits).max_by_key(|it| it.language.len());
        best.map_or_else(Vec::new, |translation| translation.texts)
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
