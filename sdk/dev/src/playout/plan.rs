//! Who plays a simulated match, and with which options.

use std::collections::BTreeMap;

use clap::Args;
use parlor_model::{Conditions, FaultKind, Field, FieldKind, Manifest, Options, RoomOption, Rules, Seat};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use super::Display;
use crate::game::Game;

/// A game is played in its translations' languages, and in these, which it may lack.
const LANGUAGES: [&str; 4] = ["en", "en-GB", "pt-BR", "zh-Hant-TW"];

/// The value of a secret option that takes text. No game says these words by chance.
const SECRET_WORDS: [&str; 3] = ["quokka", "zebrafish", "axolotl"];
/// What the bots of a checked match may use. It is a few seconds' work, and the same on every machine.
const BOT_FUEL: u64 = 6_000_000_000;

/// What the user may fix about a match. The seed decides the rest.
#[derive(Args, Clone, Debug, Default)]
pub(crate) struct Choices {
    /// How many seats are taken at the start.
    #[arg(long)]
    pub(crate) seats: Option<u8>,
    /// The room's options, as a JSON object.
    #[arg(long, value_name = "JSON", value_parser = parse_options)]
    pub(crate) options: Option<Options>,
}

pub(crate) fn parse_options(json: &str) -> Result<Options, String> {
    serde_json::from_str(json).map_err(|error| format!("{error}. Write a JSON object, such as '{{\"rounds\":3}}'"))
}

/// How one match is set up, and who plays it.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) seed: u64,
    pub(crate) seats: u8,
    pub(crate) options: Options,
    /// The player settings of every screen.
    pub(crate) settings: Options,
    pub(crate) conditions: Conditions,
    pub(crate) lineup: Lineup,
    /// A bot that is not named here gets a level by chance.
    pub(crate) levels: BTreeMap<Seat, u8>,
    /// Milliseconds each way for every person, in a match that is not rough.
    pub(crate) lag: u64,
    /// Whether people lag, drop out for a while, join late and leave.
    pub(crate) rough: bool,
    /// The match stops when its bots have used this much. Past half of it, they play on at their first level.
    pub(crate) bot_fuel: u64,
}

/// Who takes the seats. A game without a bot gets random input in all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Lineup {
    Bots,
    Mixed,
    RandomInput,
    /// These seats do only what they are told. The others have bots, or else do nothing.
    Directed(Vec<Seat>),
}

impl Plan {
    /// Bots on a perfect network, with the default options. Two seats, if the game allows it.
    pub(crate) fn plain(game: &Game, seed: u64, choices: &Choices) -> anyhow::Result<Self> {
        let manifest @ &Manifest { min_seats, max_seats, .. } = game.module.manifest();
        let seats = choices.seats.unwrap_or(2.clamp(min_seats, max_seats));
        anyhow::ensure!((min_seats..=max_seats).contains(&seats), "--seats must be from {min_seats} to {max_seats}");
        let options = manifest.complete_options(&choices.options.clone().unwrap_or_default())?;
        let settings = default_settings(manifest);
        let conditions = Display::WINDOW.apply(&Conditions::default());
        Ok(Self {
            seed,
            seats,
            options,
            settings,
            conditions,
            lineup: Lineup::Bots,
            levels: BTreeMap::new(),
            lag: 0,
            rough: false,
            bot_fuel: u64::MAX,
        })
    }

    /// Any four seeds in a row give a plain match, and a rough one with each lineup.
    pub(crate) fn varied(game: &Game, seed: u64, choices: &Choices) -> anyhow::Result<Self> {
        let mut plan = Self { bot_fuel: BOT_FUEL, ..Self::plain(game, seed, choices)? };
        (plan.lineup, plan.rough) = match seed % 4 {
            0 => return Ok(plan),
            1 => (Lineup::Mixed, true),
            2 => (Lineup::Bots, true),
            _ => (Lineup::RandomInput, true),
        };
        let manifest = game.module.manifest();
        let mut random = ChaCha8Rng::seed_from_u64(!seed);
        plan.seats = choices.seats.unwrap_or(random.random_range(manifest.min_seats..=manifest.max_seats));
        plan.settings = random_values(manifest.settings.iter(), &mut random);
        let options = random_values(manifest.options.iter().map(|option| &option.field), &mut random);
        let try_options = |plan: &mut Self, options: Options| {
            let verdict = game.module.referee().and_then(|mut referee| referee.check_options(&options));
            // Options that make the referee crash are kept, so that the match reports it.
            if choices.options.is_none() && !verdict.is_err_and(|fault| fault.kind == FaultKind::Declined) {
                plan.options = options;
            }
        };
        try_options(&mut plan, options);
        for RoomOption { field, .. } in manifest.options.iter().filter(|option| option.secret) {
            let value = match field.kind {
                FieldKind::Text => SECRET_WORDS[0].into(),
                FieldKind::Words => SECRET_WORDS.as_slice().into(),
                _ => continue,
            };
            let options = plan.options.clone().into_iter().chain([(field.key.clone(), value)]).collect();
            try_options(&mut plan, options);
        }
        let languages = manifest.translations.iter().map(|it| it.language.as_str()).chain(LANGUAGES);
        plan.conditions.language = languages.choose(&mut random).unwrap_or_default().into();
        plan.conditions.rated = manifest.rates(&plan.options) && random.random();
        plan.conditions = Display::ALL[random.random_range(0..Display::ALL.len())].apply(&plan.conditions);
        Ok(plan)
    }
}

pub(crate) fn default_settings(manifest: &Manifest) -> Options {
    manifest.settings.iter().filter_map(|field| Some((field.key.clone(), field.default_value()?))).collect()
}

fn random_values<'a>(fields: impl Iterator<Item = &'a Field>, random: &mut ChaCha8Rng) -> Options {
    fields.filter_map(|field| Some((field.key.clone(), random_value(field, random)?))).collect()
}

fn random_value(field: &Field, random: &mut ChaCha8Rng) -> Option<Value> {
    match &field.kind {
        _ if random.random_ratio(1, 3) => field.default_value(),
        FieldKind::Toggle { .. } => Some(random.random::<bool>().into()),
        &FieldKind::Integer { min, max, .. } => {
            [min, max, random.random_range(min..=max)].choose(random).map(|&number| number.into())
        }
        FieldKind::Choice { choices } => choices.choose(random).map(|choice| choice.value.as_str().into()),
        FieldKind::Text | FieldKind::Words | FieldKind::Unknown => None,
    }
}
