//! The folder of saved replays.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use parlor_model::{MatchRecord, ModuleHash, saved_text};
use serde::Deserialize;

#[derive(Clone)]
pub(crate) struct SavedReplays(pub(crate) PathBuf);

#[derive(Deserialize)]
pub(crate) struct SavedReplay {
    #[serde(skip)]
    pub(crate) path: PathBuf,
    #[serde(rename = "match")]
    pub(crate) record: MatchRecord,
    pub(crate) modules: Vec<ModuleHash>,
}

impl SavedReplays {
    pub(crate) fn of(data: &Path) -> Self {
        Self(data.join("replays"))
    }

    /// `json` is the file as it came, with whatever a later release has added to the format. Another file of the same
    /// match stays, since it may hold another seat's view.
    pub(crate) fn save(&self, record: &MatchRecord, json: &[u8]) -> io::Result<PathBuf> {
        // The id comes from a host, and must not steer the path.
        let game: String = record.game.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '-').collect();
        let stem = format!("{game:.40}-{}", record.id);
        fs::create_dir_all(&self.0)?;
        // A replay is for sharing, so it gets a plain file's permissions and not a temporary one's.
        let mut file = tempfile::Builder::new().make_in(&self.0, |path| fs::File::create_new(path))?;
        file.write_all(json)?;
        let mut path = self.0.join(format!("{stem}.json"));
        let mut number = 1;
        while !fs::read(&path).is_ok_and(|saved| saved == json) {
            match file.persist_noclobber(&path) {
                Ok(_) => break,
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => file = taken.file,
                Err(failure) => return Err(failure.error),
            }
            number += 1;
            path = self.0.join(format!("{stem}-{number}.json"));
        }
        Ok(path)
    }

    /// Newest first. Other files are passed over.
    pub(crate) fn list(&self) -> Vec<SavedReplay> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let read = |path: PathBuf| {
            let file = saved_text(&fs::read(&path).ok()?)?;
            Some(SavedReplay { path, ..serde_json::from_str(&file).ok()? })
        };
        let mut saved: Vec<SavedReplay> = paths.filter_map(read).collect();
        saved.sort_by_key(|saved| Reverse(saved.record.ended_at));
        saved
    }
}
