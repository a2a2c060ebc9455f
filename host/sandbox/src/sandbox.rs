//! Makes modules of files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parlor_checks::excerpt;
use parlor_model::{BrowserFile, ModuleHash, RunMode};
use wasmtime::Engine;
use wasmtime::component::Component;

use crate::compile::{Code, CodeCache, Series};
use crate::instance::Program;
use crate::timing::Ticker;
use crate::{BrowserError, Limit, LoadError, Module, Parking, bindings, browser, engine, file, parking};

/// Compiles modules. Clones share everything.
#[derive(Clone)]
pub struct Sandbox {
    engine: Engine,
    ticker: Arc<Ticker>,
    cache: Option<Arc<CodeCache>>,
    cache_hits: Arc<AtomicUsize>,
    series: Option<Series>,
    on_long_call: fn(),
    parking: Option<Arc<Parking>>,
}

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("cannot keep compiled modules in {folder}: {cause}. Make it a folder that this user can write to")]
    Cache { folder: PathBuf, cause: String },
    #[error("cannot start the WebAssembly engine: {0}")]
    Engine(String),
}

impl Sandbox {
    /// With a `cache_dir`, a module is compiled once and not again at the next start. What is in that folder is run as
    /// machine code, so nobody else may write to it.
    pub fn new(cache_dir: Option<&Path>) -> Result<Self, SetupError> {
        let engine = engine::new().map_err(|error| SetupError::Engine(format!("{error:#}")))?;
        let open_cache = |folder: &Path| {
            let failed = |error: std::io::Error| SetupError::Cache { folder: folder.into(), cause: error.to_string() };
            CodeCache::open(folder, &engine).map(Arc::new).map_err(failed)
        };
        let cache = cache_dir.map(open_cache).transpose()?;
        let ticker = Ticker::start(engine.clone()).map_err(|error| SetupError::Engine(error.to_string()))?;
        Ok(Self {
            engine,
            ticker: Arc::new(ticker),
            cache,
            cache_hits: Arc::default(),
            series: None,
            on_long_call: || {},
            parking: None,
        })
    }

    /// For the builds of one game, which this path tells from others. Each reuses the functions that the one before
    /// compiled, in a program that calls [`compile_if_asked`](crate::compile_if_asked).
    pub fn for_builds_of(game: &Path, cache_dir: &Path) -> Result<Self, SetupError> {
        let name = format!("functions-{}", ModuleHash::of(game.as_os_str().as_encoded_bytes()));
        Ok(Self { series: Some(Series { cache_dir: cache_dir.into(), name }), ..Self::new(Some(cache_dir))? })
    }

    /// Has a call that runs for more than a few milliseconds call `hook` now and then, on its own thread.
    #[must_use]
    pub fn on_long_call(self, hook: fn()) -> Self {
        Self { on_long_call: hook, ..self }
    }

    /// Lets `parking` take the instances of referees that are costly to keep. Run such a referee through a
    /// [`Driver`](parlor_engine::Driver), which rebuilds it if that goes wrong.
    #[must_use]
    pub fn with_parking(self, parking: Arc<Parking>) -> Self {
        Self { parking: Some(parking), ..self }
    }

    /// Checks a file, compiles it or takes it from the cache, and reads its manifest. This can block for seconds.
    pub fn load(&self, bytes: &[u8]) -> Result<Arc<Module>, LoadError> {
        self.open(bytes, RunMode::Live)
    }

    /// The same for a file that a host has accepted before, perhaps under other limits or on a faster machine.
    pub fn load_stored(&self, bytes: &[u8]) -> Result<Arc<Module>, LoadError> {
        self.open(bytes, RunMode::Rerun)
    }

    /// A file for browsers that [`make_for_browser`](Self::make_for_browser) has left in the cache.
    pub fn made_for_browser(&self, kind: BrowserFile, module: ModuleHash) -> Option<Vec<u8>> {
        self.cache.as_ref()?.get_file(&kind.name(module))
    }

    /// Makes a gzipped file for browsers of a module and its own `file`. This can block for seconds.
    pub fn make_for_browser(&self, kind: BrowserFile, module: &Module, file: &[u8]) -> Result<Vec<u8>, BrowserError> {
        let made = browser::make(kind, module, file)?;
        if let Some(cache) = &self.cache {
            cache.put_file(&kind.name(module.hash()), &made);
        }
        Ok(made)
    }

    /// How many loads have found their module compiled already.
    pub fn cache_hits(&self) -> usize {
        self.cache_hits.load(Ordering::Relaxed)
    }

    fn open(&self, bytes: &[u8], run_mode: RunMode) -> Result<Arc<Module>, LoadError> {
        file::identify(bytes)?;
        let hash = ModuleHash::of(bytes);
        let linked = bindings::link(&self.component(hash, bytes, run_mode)?);
        let program = Program {
            engine: self.engine.clone(),
            linked: linked.map_err(|error| LoadError::Mismatch(excerpt(&format!("{error:#}"))))?,
            hash,
            usage: Arc::default(),
            ticker: Arc::clone(&self.ticker),
            on_long_call: self.on_long_call,
            has_failed_parking: false.into(),
        };
        program.usage.record(Limit::ModuleBytes, bytes.len() as u64);
        let parking = self.parking.clone().filter(|_| parking::is_captured(bytes));
        Module::new(program, parking, run_mode).map(Arc::new)
    }

    fn component(&self, hash: ModuleHash, bytes: &[u8], run_mode: RunMode) -> Result<Component, LoadError> {
        if let Some(component) = self.cache.as_ref().and_then(|cache| cache.get(hash)?.load(&self.engine).ok()) {
            self.cache_hits.fetch_add(1, Ordering::Relaxed);
            return Ok(component);
        }
        let code = Code::compile(&self.engine, bytes, run_mode, self.series.as_ref())?;
        if let Some(cache) = &self.cache {
            cache.put(hash, &code);
        }
        code.load(&self.engine).map_err(|error| LoadError::Shortage(format!("{error:#}")))
    }
}
