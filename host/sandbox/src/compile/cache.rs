//! Keeps compiled code from one start to the next. Each file ends with a checksum of its name and its code.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use parlor_model::{ModuleHash, limits};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use wasmtime::Engine;

use super::Code;

const CHECKSUM_BYTES: usize = 32;

pub(crate) struct CodeCache {
    folder: PathBuf,
    /// Stands for the compiler's version, its settings and the CPU.
    engine: u64,
}

impl CodeCache {
    pub(crate) fn open(parent: &Path, engine: &Engine) -> io::Result<Self> {
        // The parent may hold the user's files, which must not be pruned.
        let folder = path::absolute(parent)?.join("parlor-code");
        fs::create_dir_all(&folder)?;
        let mut hasher = DefaultHasher::new();
        engine.precompile_compatibility_hash().hash(&mut hasher);
        Ok(Self { folder, engine: hasher.finish() })
    }

    /// Returns none if the code is missing or damaged.
    pub(crate) fn get(&self, module: ModuleHash) -> Option<Code> {
        self.get_file(&self.name(module)).map(Code)
    }

    pub(crate) fn put(&self, module: ModuleHash, code: &Code) {
        self.put_file(&self.name(module), &code.0);
    }

    /// The same for anything else that is made of a module.
    pub(crate) fn get_file(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.folder.join(name);
        let mut bytes = fs::read(&path).ok()?;
        let stored = bytes.split_off(bytes.len().saturating_sub(CHECKSUM_BYTES));
        if stored != checksum(name, &bytes) {
            tracing::warn!(file = %path.display(), "compiled code is damaged, so the module is compiled again");
            return None;
        }
        // What is in use is pruned last.
        _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(bytes)
    }

    /// The cache only saves time, so a failure is only logged.
    pub(crate) fn put_file(&self, name: &str, bytes: &[u8]) {
        if let Err(error) = self.write(name, bytes).and_then(|()| self.prune(limits::CODE_CACHE_BYTES as u64)) {
            tracing::warn!(folder = %self.folder.display(), %error, "cannot keep compiled code");
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(bytes)?;
        file.write_all(&checksum(name, bytes))?;
        file.persist(self.folder.join(name))?;
        Ok(())
    }

    /// Deletes the files that were used longest ago. Another process may be doing the same.
    fn prune(&self, most_bytes: u64) -> io::Result<()> {
        // Parlor 1.0.0 kept its code here, with no checksums.
        _ = fs::remove_dir_all(self.folder.join("modules"));
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((Reverse(metadata.modified().ok()?), metadata.len(), entry.path()))
        };
        let mut files: Vec<_> = fs::read_dir(&self.folder)?.flatten().filter_map(describe).collect();
        files.sort();
        let mut total = 0;
        for (_, size, path) in files {
            total += size;
            if total > most_bytes {
                _ = fs::remove_file(path);
            }
        }
        Ok(())
    }

    fn name(&self, module: ModuleHash) -> String {
        format!("{module}-{:016x}", self.engine)
    }
}

fn checksum(name: &str, bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    Sha256::new().chain_update(name).chain_update(bytes).finalize().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cache(parent: &Path) -> CodeCache {
        CodeCache::open(parent, &crate::engine::new().expect("an engine")).expect("a folder")
    }

    #[test]
    fn no_flipped_bit_cut_or_renamed_file_is_served() {
        let parent = tempfile::tempdir().unwrap();
        let cache = cache(parent.path());
        let [module, other] = [b"a", b"b"].map(|file| ModuleHash::of(file));
        cache.put(module, &Code(b"code".into()));
        assert_eq!(cache.get(module).unwrap().0, b"code");
        let path = cache.folder.join(cache.name(module));
        let sound = fs::read(&path).unwrap();
        for bit in 0..8 * sound.len() {
            let mut flipped = sound.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            for damaged in [&flipped, &sound[..bit / 8]] {
                fs::write(&path, damaged).unwrap();
                assert!(cache.get(module).is_none());
            }
        }
        fs::write(cache.folder.join(cache.name(other)), sound).unwrap();
        assert!(cache.get(other).is_none());
    }

    #[test]
    fn what_was_used_longest_ago_is_pruned() {
        let parent = tempfile::tempdir().unwrap();
        let cache = cache(parent.path());
        let modules = [b"a", b"b"].map(|file| ModuleHash::of(file));
        for module in modules {
            cache.put(module, &Code(vec![0; 100]));
            let file = File::options().write(true).open(cache.folder.join(cache.name(module))).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        cache.get(modules[1]).unwrap();
        cache.prune(200).unwrap();
        assert_eq!(modules.map(|module| cache.get(module).is_some()), [false, true]);
    }
}
