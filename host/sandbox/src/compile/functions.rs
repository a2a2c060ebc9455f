//! Keeps the compiled functions of a game's last build, for its next. An edit changes few of them, and none of an
//! interpreter's.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use wasmtime::{CacheStore, Engine};

use super::CodeCache;
use crate::engine;

/// No more is kept, since it counts towards the compiler's memory, twice while it is written.
const MOST_BYTES: usize = 48 << 20;

/// The builds of one game.
#[derive(Clone)]
pub(crate) struct Series {
    pub(crate) cache_dir: PathBuf,
    /// Of its file in the cache.
    pub(crate) name: String,
}

impl Series {
    /// Gives `compile` an engine that reuses what it can.
    pub(super) fn compile<T>(&self, compile: impl FnOnce(&Engine) -> T) -> wasmtime::Result<T> {
        let cache = CodeCache::open(&self.cache_dir, &engine::new()?)?;
        let functions = Arc::new(Functions::read(&cache.get_file(&self.name).unwrap_or_default()));
        let code = compile(&Engine::new(engine::config().enable_incremental_compilation(functions.clone())?)?);
        if let Some(file) = functions.write() {
            cache.put_file(&self.name, &file);
        }
        Ok(code)
    }
}

#[derive(Debug, Default)]
struct Functions {
    earlier: BTreeMap<Vec<u8>, Vec<u8>>,
    used: Mutex<Used>,
}

/// What this build has, with none for a function that is among the earlier ones.
#[derive(Debug, Default)]
struct Used {
    functions: BTreeMap<Vec<u8>, Option<Vec<u8>>>,
    bytes: usize,
}

impl Functions {
    /// The file has keys and functions by turns, each after its length.
    fn read(mut file: &[u8]) -> Self {
        let mut part = || {
            let (length, rest) = file.split_first_chunk()?;
            let (part, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            file = rest;
            Some(part.to_vec())
        };
        Self { earlier: std::iter::from_fn(|| part().zip(part())).collect(), ..Self::default() }
    }

    /// None if there is nothing new.
    fn write(&self) -> Option<Vec<u8>> {
        let Used { functions, .. } = std::mem::take(&mut *self.used.lock().ok()?);
        functions.values().find(|new| new.is_some())?;
        let mut file = Vec::new();
        for (key, new) in functions {
            for part in [&key, new.as_ref().or(self.earlier.get(&key))?] {
                file.extend((part.len() as u32).to_le_bytes());
                file.extend_from_slice(part);
            }
        }
        Some(file)
    }

    fn keep(&self, key: &[u8], bytes: usize, new: Option<Vec<u8>>) -> bool {
        let mut used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = used.bytes + bytes <= MOST_BYTES;
        if fits {
            used.bytes += bytes;
            used.functions.insert(key.into(), new);
        }
        fits
    }
}

impl CacheStore for Functions {
    fn get(&self, key: &[u8]) -> Option<Cow<'_, [u8]>> {
        let function = self.earlier.get(key)?;
        self.keep(key, function.len(), None);
        Some(Cow::Borrowed(function))
    }

    fn insert(&self, key: &[u8], function: Vec<u8>) -> bool {
        self.keep(key, function.len(), Some(function))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_leaves_the_functions_that_it_used_and_no_others() {
        let first = Functions::default();
        assert!(first.insert(b"kept", b"one".into()) && first.insert(b"edited", b"two".into()));
        let second = Functions::read(&first.write().unwrap());
        assert!(second.get(b"kept").is_some() && second.insert(b"new", b"three".into()));
        assert!(!second.insert(b"huge", vec![0; MOST_BYTES]));
        let third = Functions::read(&second.write().unwrap());
        let found = ["kept", "edited", "new"].map(|key| third.get(key.as_bytes()).map(Cow::into_owned));
        assert_eq!(found, [Some(b"one".into()), None, Some(b"three".into())]);
        assert_eq!(third.write(), None);
    }
}
