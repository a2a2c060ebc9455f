//! The admin's route for a backup.

use std::path::PathBuf;

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use bytes::BytesMut;
use futures_util::stream;
use tokio::io::AsyncReadExt;

use super::failed;
use crate::admin::DAMAGE_HEADER;
use crate::backup::Backup;
use crate::http::Refusal;
use crate::storage::Storage;

/// A proxy refuses a long header.
const NAMED_AT_MOST: usize = 20;

#[derive(Clone)]
pub(crate) struct Backups {
    pub(crate) storage: Storage,
    pub(crate) scratch: PathBuf,
}

pub(super) async fn download(
    State(Backups { storage, scratch }): State<Backups>,
) -> Result<impl IntoResponse, Refusal> {
    let folder = std::fs::create_dir_all(&scratch).and_then(|()| tempfile::tempdir_in(&scratch)).map_err(failed)?;
    let target = folder.path().to_owned();
    let Backup { path, mut damaged } = storage.run(move |store| Backup::make(store, &target)).await.map_err(failed)?;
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
