//! A room's game, options and privacy.

use parlor_model::{Fault, FaultKind, ModuleHash, Options, Rules, limits};
use parlor_protocol::{Error, ErrorCode};
use serde::{Deserialize, Serialize};

pub(crate) const DAY_MILLIS: u64 = 86_400_000;

/// What a room's owner has chosen, checked against the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub(crate) game: String,
    /// The version that the options were checked against.
    pub(crate) hash: ModuleHash,
    pub(crate) options: Options,
    pub(crate) secret_keys: Vec<String>,
    pub(crate) private: bool,
    #[serde(default)]
    pub(crate) casual: bool,
    /// Only a correspondence room has it, for as long as it is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) days_per_move: Option<u32>,
}

impl Settings {
    /// Runs the game's own check of the options, if any were given.
    pub fn new(rules: &dyn Rules, given: &Options, private: bool) -> Result<Self, Error> {
        if !serde_json::to_vec(given).is_ok_and(|json| json.len() <= limits::ACTION_BYTES) {
            return Err(ErrorCode::TooLarge.because(format!("options can have at most {} bytes", limits::ACTION_BYTES)));
        }
        let manifest = rules.manifest();
        let options = manifest.complete_options(given).map_err(|error| ErrorCode::BadOptions.because(error))?;
        if !given.is_empty() {
            check_options(rules, &options)?;
        }
        let secret_keys = manifest.secret_keys(&options);
        let (game, hash) = (manifest.id.clone(), rules.hash());
        Ok(Self { game, hash, options, secret_keys, private, casual: false, days_per_move: None })
    }

    /// With days, they are those of a correspondence room, which the game must allow.
    pub fn over_days(self, rules: &dyn Rules, days_per_move: Option<u32>) -> Result<Self, Error> {
        if let Some(days) = days_per_move.filter(|days| !(1..=limits::DAYS_PER_MOVE).contains(days)) {
            let text = format!("a move can have 1 to {} days, not {days}", limits::DAYS_PER_MOVE);
            return Err(ErrorCode::BadOptions.because(text));
        }
        let settings = Self { days_per_move, ..self };
        if let Some((key, days)) = settings.days_option(rules)? {
            let mut options = settings.options.clone();
            options.insert(key, days.into());
            check_options(rules, &options)?;
        }
        Ok(settings)
    }

    /// The option that a correspondence room adds for this version's referee.
    pub(crate) fn days_option(&self, rules: &dyn Rules) -> Result<Option<(String, u32)>, Error> {
        let manifest = rules.manifest();
        let refusal = || ErrorCode::BadOptions.because(format!("{} cannot be played over days", manifest.title));
        self.days_per_move.map(|days| Ok((manifest.days_option.clone().ok_or_else(refusal)?, days))).transpose()
    }

    /// The matches of a casual room are unrated.
    pub fn casual(self, casual: bool) -> Self {
        Self { casual, ..self }
    }

    /// Whether someone who has agreed to play with these has agreed to those too.
    pub(crate) fn has_terms_of(&self, other: &Self) -> bool {
        self.game == other.game && self.options == other.options && self.casual == other.casual
    }

    /// The same choices for another version, as far as it offers them. What was secret stays so.
    pub(crate) fn carried_to(&self, rules: &dyn Rules) -> Self {
        let manifest = rules.manifest();
        let options: Options = (manifest.options.iter().map(|option| &option.field))
            .filter_map(|field| {
                let kept = self.options.get(&field.key).and_then(|value| field.read(value).ok().flatten());
                Some((field.key.clone(), kept.or_else(|| field.default_value())?))
            })
            .collect();
        let now_secret = manifest.secret_keys(&options);
        let secret = |key: &&String| now_secret.contains(key) || self.secret_keys.contains(key);
        let secret_keys = options.keys().filter(secret).cloned().collect();
        Self { hash: rules.hash(), options, secret_keys, ..self.clone() }
    }

    /// The same choices, with each secret option back at its default.
    pub(crate) fn without_secrets(&self, rules: &dyn Rules) -> Self {
        Self { options: self.public_options(), ..self.clone() }.carried_to(rules)
    }

    pub(crate) fn public_options(&self) -> Options {
        let mut options = self.options.clone();
        options.retain(|key, _| !self.secret_keys.contains(key));
        options
    }
}

fn check_options(rules: &dyn Rules, options: &Options) -> Result<(), Error> {
    rules.referee().and_then(|mut referee| referee.check_options(options)).map_err(|fault| unfit(&fault))
}

/// Why a referee will not begin with these options.
pub(crate) fn unfit(fault: &Fault) -> Error {
    match fault.kind {
        FaultKind::Declined => ErrorCode::BadOptions.because(&fault.cause),
        FaultKind::Shortage => ErrorCode::HostFull.because("this host is out of memory; try again later"),
        _ => ErrorCode::ModuleFailed.because(format!("cannot set the match up: {}", fault.for_players(""))),
    }
}
