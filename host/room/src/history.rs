//! Going back to an earlier version needs a match's whole log and its old modules. A room never waits for those: it
//! makes a request, which its host carries out where blocking does no harm.

use std::collections::BTreeMap;
use std::sync::Arc;

use parlor_engine::{History, Transition};
use parlor_model::{ModuleHash, Rules};

use crate::log::MatchLog;

/// What a host has stored. These calls may block.
pub trait Archive {
    /// Any version that was ever installed.
    fn module(&self, hash: ModuleHash) -> Result<Arc<dyn Rules>, String>;

    /// The same, unless that version has been rolled back.
    fn fallback(&self, hash: ModuleHash) -> Option<Arc<dyn Rules>>;

    /// The room's log from this index, once all output so far is committed.
    fn committed_log(&self, from: u64) -> Result<Vec<Vec<u8>>, String>;
}

#[derive(Clone, Copy, Debug)]
pub struct HistoryRequest {
    pub(crate) first_index: u64,
    /// The version that may save a match whose present one has failed.
    pub(crate) fallback: Option<ModuleHash>,
}

/// The answer to a [`HistoryRequest`].
pub struct MatchHistory {
    pub(crate) log: Result<History, String>,
    pub(crate) fallback: Option<Arc<dyn Rules>>,
    modules: BTreeMap<ModuleHash, Result<Arc<dyn Rules>, String>>,
}

impl HistoryRequest {
    /// It blocks.
    pub fn read(self, archive: &dyn Archive) -> MatchHistory {
        let log = archive.committed_log(self.first_index).and_then(|entries| {
            let log = MatchLog::read(&entries).map_err(|error| error.to_string())?;
            Ok(History { first_hash: log.start.hash, transitions: log.transitions })
        });
        let mut modules = BTreeMap::new();
        for (_, transition) in log.iter().flat_map(|log| &log.transitions) {
            if let Transition::Swapped { hash, .. } = *transition {
                modules.entry(hash).or_insert_with(|| archive.module(hash));
            }
        }
        MatchHistory { log, fallback: self.fallback.and_then(|hash| archive.fallback(hash)), modules }
    }
}

impl MatchHistory {
    pub(crate) fn module(&self, hash: ModuleHash) -> Result<Arc<dyn Rules>, String> {
        self.modules.get(&hash).cloned().unwrap_or_else(|| Err(format!("the match never moved to {hash}")))
    }
}
