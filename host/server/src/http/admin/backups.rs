//! The admin's route for a backup.

use std::path::PathBuf;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use bytes::BytesMut;
use futures_util::stream;
use tempfile::TempDir;
use tokio::io::AsyncReadExt;

use super::failed;
use crate::admin::DAMAGE_HEADER;
use crate::backup::Backup;
use crate::http::Refusal;
use crate::load::Load;
use crate::storage::Storage;
use crate::tasks::blocking;

/// A proxy refuses a long header.
const NAMED_AT_MOST: usize = 20;

#[derive(Clone)]
pub(crate) struct Backups {
    pub(crate) storage: Storage,
    pub(crate) load: Arc<Load>,
    pub(crate) scratch: PathBuf,
}

/// Deleting a large file takes too long for a network thread.
struct Scratch(Option<TempDir>);

impl Drop for Scratch {
    fn drop(&mut self) {
        blocking(|| self.0 = None);
    }
}

pub(super) async fn download(
    State(Backups { storage, load, scratch }): State<Backups>,
) -> Result<impl IntoResponse, Refusal> {
    let folder = std::fs::create_dir_all(&scratch).and_then(|()| tempfile::tempdir_in(&scratch)).map_err(failed)?;
    let (target, folder) = (folder.path().to_owned(), Scratch(Some(folder)));
    let making = storage.run(move |store| load.give_way(|| Backup::make(store, &target)));
    let Backup { path, mut damaged } = making.await.map_err(failed)?;
    let file = tokio::fs::File::open(path).await.map_err(failed)?;
    let size = file.metadata().await.map_err(failed)?.len();
    // The folder goes with the stream, and is deleted when that ends.
    let chunks = stream::try_unfold((file, folder), async |(mut file, folder)| {
        let mut chunk = BytesMut::with_capacity(256 * 1024);
        std::io::Result::Ok((file.read_buf(&mut chunk).await? > 0).then(|| (chunk.freeze(), (file, folder))))
    });
    if damaged.len() > NAMED_AT_MOST {
        let more = damaged.drain(NAMED_AT_MOST..).count();
        damaged.push(format!("and {more} more"));
    }
    let damage = (!damaged.is_empty()).then(|| [(DAMAGE_HEADER, damaged.join(", "))]);
    Ok(([(header::CONTENT_LENGTH, size)], damage, Body::from_stream(chunks)))
}
