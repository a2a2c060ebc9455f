//! The system's dialog for choosing a file, for those who cannot drop one.

use std::path::PathBuf;

use egui::Context;

use crate::task::Task;

pub(crate) fn pick(context: &Context, kind: &str, extension: &str) -> Task<Option<PathBuf>> {
    let dialog = rfd::FileDialog::new().add_filter(kind, &[extension]);
    Task::spawn(context, move || dialog.pick_file())
}
