//! What a game says about itself.

use serde::{Deserialize, Serialize};

use crate::{Field, FieldError, FieldKind, Options, complete_fields};

/// What a game says about itself. `wit/` documents the fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub id: String,
    pub version: String,
    pub title: String,
    pub summary: String,
    pub how_to_play: String,
    pub min_seats: u8,
    pub max_seats: u8,
    pub start: StartRule,
    pub late_join: bool,
    pub real_time: bool,
    pub hold_seconds: u32,
    /// The rewind window, in milliseconds.
    pub rewind: u32,
    pub reveals: bool,
    pub options: Vec<RoomOption>,
    pub settings: Vec<Field>,
    pub controls: Vec<Control>,
    pub bot_levels: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub never_rated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days_option: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub folded_options: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pad: Option<Pad>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub translations: Vec<Translation>,
}

/// Rows of the ids of controls, for each thumb. An empty id is a gap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pad {
    pub left: Vec<Vec<String>>,
    pub right: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Translation {
    pub language: String,
    /// Each is a text of the game's, and what to show for it.
    pub texts: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StartRule {
    WhenFull,
    #[default]
    #[serde(other)]
    ByOwner,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomOption {
    #[serde(flatten)]
    pub field: Field,
    pub secret: bool,
    pub unrates: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Control {
    pub id: String,
    pub label: String,
    /// `KeyboardEvent.code` names.
    pub keys: Vec<String>,
}

impl Manifest {
    /// Checks a room's options and fills in the defaults.
    pub fn complete_options(&self, given: &Options) -> Result<Options, FieldError> {
        complete_fields(self.options.iter().map(|option| &option.field), given)
    }

    /// The keys of the secret options that have a value.
    pub fn secret_keys(&self, options: &Options) -> Vec<String> {
        let secret = self.options.iter().filter(|option| option.secret);
        secret.map(|option| option.field.key.clone()).filter(|key| options.contains_key(key)).collect()
    }

    /// Whether any match of the game can be rated.
    pub fn has_ratings(&self) -> bool {
        !self.never_rated && self.max_seats > 1
    }

    /// Whether complete options leave a match fit to be rated.
    pub fn rates(&self, options: &Options) -> bool {
        !self.never_rated && !self.is_practice(options)
    }

    /// Whether complete options keep a match out of the ratings and the high scores.
    pub fn is_practice(&self, options: &Options) -> bool {
        let mut unrating = self.options.iter().filter(|option| option.unrates);
        unrating.any(|option| options.get(&option.field.key) != option.field.default_value().as_ref())
    }

    /// What to show for one of the game's texts to a player whose language has this BCP 47 tag.
    pub fn translate<'a>(&'a self, language: &str, text: &'a str) -> &'a str {
        let serving = self.translations.iter().filter(|translation| translation.serves(language));
        let closest = serving.max_by_key(|translation| translation.language.len());
        let found = closest.and_then(|translation| translation.texts.iter().find(|(original, _)| original == text));
        found.map_or(text, |(_, translated)| translated)
    }

    /// The same with every text that is shown in this language. Keys, ids, values and the translations stay.
    #[must_use]
    pub fn translated(&self, language: &str) -> Self {
        let mut shown = self.clone();
        let mut texts = vec![&mut shown.title, &mut shown.summary, &mut shown.how_to_play];
        texts.extend(&mut shown.bot_levels);
        shown.controls.iter_mut().for_each(|control| texts.push(&mut control.label));
        for field in shown.options.iter_mut().map(|option| &mut option.field).chain(&mut shown.settings) {
            texts.extend([&mut field.label, &mut field.help]);
            if let FieldKind::Choice { choices } = &mut field.kind {
                choices.iter_mut().for_each(|choice| texts.push(&mut choice.label));
            }
        }
        texts.into_iter().for_each(|text| *text = self.translate(language, text).into());
        shown
    }
}

impl Translation {
    /// Whether a player's tag begins with this one's subtags.
    fn serves(&self, language: &str) -> bool {
        language.split_at_checked(self.language.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(&self.language) && (rest.is_empty() || rest.starts_with('-'))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_comes_from_the_longest_tag_that_the_players_begins_with() {
        let translation = |(language, text): (&str, &str)| Translation {
            language: language.into(),
            texts: vec![("Team".into(), text.into())],
        };
        let translations = [("pt-BR", "Time"), ("pt", "Equipa"), ("fi", "Joukkue")].map(translation).into();
        let manifest = Manifest { translations, ..Manifest::default() };
        let shown =
            ["pt", "pt-PT", "PT-br", "pt-BR-x-rio", "fil", "p", "pé", ""].map(|it| manifest.translate(it, "Team"));
        assert_eq!(shown, ["Equipa", "Equipa", "Time", "Time", "Team", "Team", "Team", "Team"]);
        assert_eq!(manifest.translate("pt", "Board"), "Board");
    }
}
