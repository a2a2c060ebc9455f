//! Turns a module's file into machine code, or into what a browser can run, at a bounded cost.
//!
//! The compiler cannot be interrupted, and a small file can keep it busy for hours or fill the memory. `size` and
//! `expansion` refuse the known ways to do that at once, and `process` stops all others.

mod cache;
mod caps;
mod expansion;
mod functions;
mod process;
mod size;
mod transpile;

use std::thread;

use parlor_checks::excerpt;
use parlor_model::RunMode;
use rayon::ThreadPoolBuilder;
use wasmtime::Engine;

pub(crate) use self::cache::CodeCache;
pub(crate) use self::functions::Series;
use self::process::Job;
pub use self::process::compile_if_asked;
use self::size::CodeSize;
pub(crate) use self::transpile::add_part;
use crate::LoadError;

/// Machine code that this program compiled for its engine, and that has not changed since.
pub(crate) struct Code(Vec<u8>);

impl Code {
    /// `run_mode` is [`RunMode::Rerun`] for a module that was accepted once, and so must open again.
    pub(crate) fn compile(
        engine: &Engine,
        file: &[u8],
        run_mode: RunMode,
        series: Option<&Series>,
    ) -> Result<Self, LoadError> {
        if process::is_available() {
            process::run(file, Job::Compile(run_mode), series).map(Self)
        } else {
            compile_here(engine, file, &CodeSize::of(file)?, run_mode).map(Self)
        }
    }

    #[expect(unsafe_code, reason = "wasmtime cannot tell that bytes are its own output")]
    pub(crate) fn load(&self, engine: &Engine) -> wasmtime::Result<wasmtime::component::Component> {
        // SAFETY: The bytes come from `Engine::precompile_component`, directly or through the cache's checksum.
        unsafe { wasmtime::component::Component::deserialize(engine, &self.0) }
    }
}

/// The script and the core modules of a [`BrowserFile::Screen`](parlor_model::BrowserFile::Screen).
pub(crate) fn transpile(file: &[u8]) -> Result<Vec<u8>, LoadError> {
    if process::is_available() { process::run(file, Job::Transpile, None) } else { transpile::transpile(file) }
}

fn compile_here(engine: &Engine, file: &[u8], size: &CodeSize, run_mode: RunMode) -> Result<Vec<u8>, LoadError> {
    if run_mode == RunMode::Live {
        size.check()?;
        expansion::check(file)?;
    }
    // The other half of the cores stays with the running rooms. Each further thread needs memory of its own.
    let threads = thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).clamp(1, 4));
    let pool = ThreadPoolBuilder::new().num_threads(threads).thread_name(|index| format!("compile-{index}")).build();
    let pool = pool.map_err(|error| LoadError::Shortage(error.to_string()))?;
    pool.install(|| engine.precompile_component(file))
        .map_err(|error| LoadError::Invalid(excerpt(&format!("{error:#}"))))
}

/// Refuses an amount that is past the limit with this name.
fn within(amount: usize, what: &str, name: &str, most: usize) -> Result<(), LoadError> {
    if amount <= most {
        return Ok(());
    }
    Err(LoadError::TooComplex(format!("it has more than the {most} {what} that {name} allows")))
}
