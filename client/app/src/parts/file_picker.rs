//! The system's dialog for choosing a file, for those who cannot drop one.

use std::path::PathBuf;

use egui::Context;

use crate::notices::Notices;
use crate::task::{Task, finished};

pub(crate) fn pick(context: &Context, kind: &str, extension: &str) -> Task<Option<PathBuf>> {
    let dialog = rfd::FileDialog::new().add_filter(kind, &[extension]);
    Task::spawn(context, move || Ok(dialog.pick_file()))
}

/// The file, once the player has chosen one.
pub(crate) fn picked(picking: &mut Option<Task<Option<PathBuf>>>, notices: &mut Notices) -> Option<PathBuf> {
    finished(picking)?.inspect_err(|error| notices.warn(error)).ok()?
}
