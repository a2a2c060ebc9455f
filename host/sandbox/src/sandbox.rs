use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::thread;

use parlor_model::{ModuleHash, limits};
use rayon::{ThreadPool, ThreadPoolBuilder};
use wasmtime::component::Component;
use wasmtime::{Cache, CacheConfig, Config, Engine, WasmFeatures};

use crate::instance::Program;
use crate::log::excerpt;
use crate::{Limit, LoadError, Module, file};

/// Compiles modules. Clones share everything.
#[derive(Clone)]
pub struct Sandbox {
    engine: Engine,
    cache: Option<Cache>,
    compilers: Arc<ThreadPool>,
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
        let cache = cache_dir.map(open_cache).transpose()?;
        let mut config = Config::new();
        config.consume_fuel(true).max_wasm_stack(limits::STACK_BYTES).cache(cache.clone());
        // A match must come out the same on every machine.
        config.cranelift_nan_canonicalization(true).relaxed_simd_deterministic(true);
        // Another crate's cargo features could turn these on, and what one release accepts, every later one must.
        let unpromised =
            WasmFeatures::GC_TYPES | WasmFeatures::EXCEPTIONS | WasmFeatures::THREADS | WasmFeatures::CM_ASYNC;
        config.wasm_features(unpromised, false);
        let engine = Engine::new(&config).map_err(|error| SetupError::Engine(format!("{error:#}")))?;

        // The other half of the cores stays with the running rooms.
        let threads = thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).max(1));
        let compilers = ThreadPoolBuilder::new().num_threads(threads).thread_name(|index| format!("compile-{index}"));
        let compilers = compilers.build().map_err(|error| SetupError::Engine(error.to_string()))?;
        Ok(Self { engine, cache, compilers: Arc::new(compilers) })
    }

    /// Checks a file, compiles it or takes it from the cache, and reads its manifest. This can block for seconds.
    pub fn load(&self, bytes: &[u8]) -> Result<Arc<Module>, LoadError> {
        let version = file::identify(bytes)?;
        let explain = |error: wasmtime::Error| excerpt(&format!("{error:#}"));
        let component = self.compilers.install(|| Component::from_binary(&self.engine, bytes));
        let component = component.map_err(|error| LoadError::Invalid(explain(error)))?;
        let linked = (version.link)(&component).map_err(|error| LoadError::Mismatch(explain(error)))?;
        let program =
            Program { engine: self.engine.clone(), linked, hash: ModuleHash::of(bytes), usage: Arc::default() };
        program.usage.record(Limit::ModuleBytes, bytes.len() as u64);
        Module::new(program).map(Arc::new)
    }

    /// How many loads have found their module compiled already.
    pub fn cache_hits(&self) -> usize {
        self.cache.as_ref().map_or(0, Cache::cache_hits)
    }
}

fn open_cache(folder: &Path) -> Result<Cache, SetupError> {
    let failed = |cause: String| SetupError::Cache { folder: folder.into(), cause };
    let mut config = CacheConfig::new();
    // Wasmtime deletes whatever it does not know in its folder, and this one may hold the user's files.
    config.with_directory(path::absolute(folder).map_err(|error| failed(error.to_string()))?.join("parlor-code"));
    // Compressing a much-used entry harder would cost a core for many seconds, at a moment that nobody chose.
    config.with_optimized_compression_level(config.baseline_compression_level());
    Cache::new(config).map_err(|error| failed(error.root_cause().to_string()))
}
