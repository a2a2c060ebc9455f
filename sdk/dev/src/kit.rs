//! The SDK and the WIT. They are on no registry, so this program carries them.

use std::fs;
use std::path::Path;

use anyhow::Context;

/// The files keep their paths in Parlor's repository, which is how the SDK finds the WIT.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/kit.rs"));

/// Writes the files of one of the repository's folders into another.
pub(crate) fn unpack(part: &str, folder: &Path) -> anyhow::Result<()> {
    files(part).try_for_each(|(path, contents)| write(&folder.join(path), contents))
}

/// The files of one of the repository's folders, by their paths within it.
pub(crate) fn files(part: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(move |&(path, contents)| Some((path.strip_prefix(part)?.strip_prefix('/')?, contents)))
}

/// Makes the file's folder too.
pub(crate) fn write(file: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, contents));
    written.with_context(|| format!("cannot write {}", file.display()))
}
