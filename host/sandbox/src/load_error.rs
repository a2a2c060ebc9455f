//! The reasons for which a file is refused.

use parlor_checks::excerpt;
use parlor_model::{Fault, limits};

/// Why a file is not a game that this release can run, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error(
        "the module has {0} bytes, and the limit is {limit} (MODULE_BYTES). Build it in release mode, or make its assets smaller",
        limit = limits::MODULE_BYTES
    )]
    TooLarge(usize),
    #[error("the module is truncated: it stops short after {0} bytes. Copy or build it again")]
    Truncated(usize),
    #[error("the file is not WebAssembly. Give the file whose path `parlor-dev build` prints")]
    NotWasm,
    #[error(
        "the file is a core WebAssembly module, not a component. Give the file whose path \
         `parlor-dev build` prints"
    )]
    CoreModule,
    #[error(
        "the module is not valid WebAssembly: {0}. Copy or build it again, or upgrade Parlor if a later compiler \
         made it"
    )]
    Invalid(String),
    #[error("the module is too complex: {0}. Build it in release mode, or make it simpler")]
    TooComplex(String),
    #[error("the compiler stopped on this module ({0}). The module is too complex, or the machine is short of memory")]
    CompilerStopped(String),
    /// This is no fault of the module's, and may pass.
    #[error("this machine cannot compile a module now: {0}. Try again")]
    Shortage(String),
    #[error(
        "the module needs WASI ({0}), but a game gets no clock, randomness, files or network. Build it for \
         wasm32-unknown-unknown with `parlor-dev build`, or with `--stub-wasi` in componentize-py"
    )]
    NeedsWasi(String),
    #[error("the module imports {0}, but a game may import only `parlor:game/log`. Remove what needs the import")]
    NeedsImport(String),
    #[error(
        "the module does not export {0}. A game exports the whole `game` world of `parlor:game`; `parlor-dev new` \
         makes one that does"
    )]
    MissingExports(String),
    #[error(
        "the module exports {0}, which this release of Parlor does not know. Upgrade Parlor, or build the game with \
         this release's `parlor-dev`"
    )]
    UnknownExports(String),
    #[error("the module does not match the WIT version that it names: {0}. Build it again with the WIT unedited")]
    Mismatch(String),
    #[error(
        "the module failed when it was started and asked for its manifest ({0}). Mend that in the game's source, and build it again"
    )]
    Describe(Fault),
    #[error("the module's manifest is invalid: {0}. Mend that in the game's source, and build it again")]
    Manifest(String),
}

impl From<wasmparser::Error> for LoadError {
    fn from(error: wasmparser::Error) -> Self {
        Self::Invalid(excerpt(&error.to_string()))
    }
}
