//! The bundled games, compiled once for all tests.

use std::sync::{Arc, LazyLock};

use parlor_model::{FieldKind, Manifest, Options};
use parlor_sandbox::{Module, Sandbox};
use parlor_test_support::code_cache;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::Random;

pub(crate) static GAMES: LazyLock<Vec<Arc<Module>>> = LazyLock::new(|| {
    let sandbox = Sandbox::new(Some(&code_cache())).expect("a sandbox");
    parlor_games::ALL.iter().map(|bytes| sandbox.load(bytes).expect("a bundled game")).collect()
});

/// Any of the game's toggles and choices.
pub(crate) fn random_options(manifest: &Manifest, random: &mut Random) -> Options {
    let chosen = manifest.options.iter().filter_map(|option| {
        let value = match &option.field.kind {
            FieldKind::Toggle { .. } => random.random::<bool>().into(),
            FieldKind::Choice { choices } => choices.choose(random)?.value.as_str().into(),
            _ => return None,
        };
        Some((option.field.key.clone(), value))
    });
    chosen.collect()
}
