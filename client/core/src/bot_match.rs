//! A match alone or against bots, as the player has last chosen it for a game.

use std::ops::RangeInclusive;

use parlor_model::{Manifest, Options, StartRule};
use parlor_protocol::ClientMessage;
use parlor_words::say;

use crate::settings::Settings;

/// A longer name does not fit on a game's card.
const SUMMARY_CHARS: usize = 9;

#[derive(Clone, Debug, PartialEq)]
pub struct BotMatchChoice {
    pub game: String,
    /// Only those that do not have their defaults.
    pub options: Options,
    pub level: u8,
    pub bots: u8,
}

impl BotMatchChoice {
    /// Whether this game can be played without other people.
    pub fn is_possible(manifest: &Manifest) -> bool {
        manifest.min_seats <= 1 || !manifest.bot_levels.is_empty()
    }

    /// What this version of the game does not offer gives way to its default.
    pub fn remembered(manifest: &Manifest, settings: &Settings) -> Self {
        let saved = settings.games.get(&manifest.id).cloned().unwrap_or_default();
        let mut options = saved.bot_options;
        options.retain(|key, value| {
            manifest.options.iter().any(|it| it.field.key == *key && it.field.read(value).is_ok())
        });
        let range = Self::bot_counts(manifest);
        let usual = if manifest.start == StartRule::WhenFull {
            *range.end()
        } else {
            (*range.start()).max(1).min(*range.end())
        };
        Self {
            game: manifest.id.clone(),
            options,
            level: settings.bot_level(manifest),
            bots: saved.bots.filter(|bots| range.contains(bots)).unwrap_or(usual),
        }
    }

    /// Secret options are not written down.
    pub fn remember(&self, manifest: &Manifest, settings: &mut Settings) {
        let saved = settings.of_game(&self.game);
        let secrets = manifest.secret_keys(&self.options);
        saved.bot_options = self.options.clone();
        saved.bot_options.retain(|key, value| !secrets.contains(key) && !value.is_null());
        saved.bot_level = Some(self.level);
        saved.bots = Some(self.bots);
    }

    /// How many bots one person can play this game with.
    pub fn bot_counts(manifest: &Manifest) -> RangeInclusive<u8> {
        if manifest.bot_levels.is_empty() {
            return 0..=0;
        }
        manifest.min_seats.saturating_sub(1)..=manifest.max_seats.saturating_sub(1)
    }

    /// The words on the button that starts it.
    pub fn label(&self) -> &'static str {
        if self.bots == 0 { say!("game-play-alone") } else { say!("game-play-bot") }
    }

    /// The choice in a word. None if the game leaves nothing to choose.
    pub fn summary<'a>(&self, manifest: &'a Manifest) -> Option<&'a str> {
        let has_levels = self.bots > 0 && manifest.bot_levels.len() > 1;
        match manifest.bot_levels.get(usize::from(self.level)).filter(|_| has_levels) {
            _ if !self.options.is_empty() => Some(say!("game-custom")),
            Some(level) if level.chars().count() > SUMMARY_CHARS => Some(say!("game-level")),
            Some(level) => Some(level),
            None => {
                (!manifest.options.is_empty() || Self::bot_counts(manifest).len() > 1).then_some(say!("game-rules"))
            }
        }
    }

    pub(crate) fn create_room(&self) -> ClientMessage {
        let options = Some(self.options.clone());
        ClientMessage::CreateRoom {
            game: self.game.clone(),
            options,
            private: true,
            casual: false,
            days_per_move: None,
        }
    }

    /// What starts the match once the room is made.
    pub(crate) fn fill_room(&self, manifest: &Manifest) -> impl Iterator<Item = ClientMessage> + use<> {
        let starts_by_itself = manifest.start == StartRule::WhenFull && self.bots + 1 == manifest.max_seats;
        let bots = std::iter::repeat_n(ClientMessage::AddBot { level: Some(self.level) }, self.bots.into());
        bots.chain((!starts_by_itself).then_some(ClientMessage::Start))
    }
}
