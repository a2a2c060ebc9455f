//! Sends files to readers who may be many and slow, with little memory for each.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Arc;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::stream;
use parking_lot::Mutex;
use parlor_model::{BrowserFile, MatchId, ModuleHash, Seat};
use tempfile::SpooledTempFile;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::requester::Requester;
use super::timelines::Timelines;
use super::{Refusal, failed};
use crate::addresses::{AddressLimit, AddressPermit, Widths};
use crate::config::Config;
use crate::weak_cache::WeakCache;

const CHUNK_BYTES: usize = 16 * 1024;
/// A larger file waits for its readers on the disk.
const IN_MEMORY_BYTES: usize = 64 * 1024;
/// All such files together may take 1 GiB, in units of [`IN_MEMORY_BYTES`].
const DISK_UNITS: usize = 16 * 1024;
/// Timelines have 512 MiB of their own, so that their readers cannot crowd out a game's files.
const TIMELINE_DISK_UNITS: usize = 8 * 1024;
/// To make a replay can mean running a whole match again.
const MADE_AT_ONCE: usize = 4;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Name {
    Module(ModuleHash),
    Browser(BrowserFile, ModuleHash),
    Replay(MatchId, Option<Seat>),
    Timeline { id: MatchId, viewer: Option<Seat>, own_seats: Option<Vec<Seat>>, is_gzipped: bool },
}

pub(crate) struct Downloads {
    folder: PathBuf,
    per_address: AddressLimit,
    /// However many read a file, there is one copy of it.
    spools: WeakCache<Name, Spool>,
    disk: Arc<Semaphore>,
    timeline_disk: Arc<Semaphore>,
    making: Arc<Semaphore>,
    pub(super) timelines: Timelines,
}

pub(super) struct Spool {
    file: Mutex<SpooledTempFile>,
    size: usize,
    _space: OwnedSemaphorePermit,
}

/// One reader's place among the downloads of their address.
pub(super) struct Download(AddressPermit);

impl Downloads {
    pub(crate) fn new(config: &Config, widths: &Widths) -> Self {
        Self {
            folder: config.data.clone(),
            per_address: AddressLimit::new(config.connections_per_address, widths),
            spools: WeakCache::default(),
            disk: Arc::new(Semaphore::new(DISK_UNITS)),
            timeline_disk: Arc::new(Semaphore::new(TIMELINE_DISK_UNITS)),
            making: Arc::new(Semaphore::new(MADE_AT_ONCE)),
            timelines: Timelines::default(),
        }
    }

    pub(super) fn begin(&self, Requester(address): Requester) -> Result<Download, Refusal> {
        let most = self.per_address.most(address);
        let text = || format!("your address has all the downloads that this host allows it at once ({most})\n");
        self.per_address.acquire(address).map(Download).ok_or_else(|| (StatusCode::TOO_MANY_REQUESTS, text()))
    }

    /// It is to be held while a whole file is in memory.
    pub(super) async fn permit_to_make(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        self.making.clone().acquire_owned().await.map_err(failed)
    }

    /// Makes the file unless someone is reading it already. It blocks.
    pub(super) fn spool<T: AsRef<[u8]>>(
        &self,
        name: Name,
        make: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<Arc<Spool>, Refusal> {
        let disk = if matches!(name, Name::Timeline { .. }) { &self.timeline_disk } else { &self.disk };
        self.spools.get(name, || {
            let bytes = make()?;
            let size = bytes.as_ref().len();
            let units = u32::try_from(size / IN_MEMORY_BYTES).unwrap_or(u32::MAX);
            let busy =
                (StatusCode::SERVICE_UNAVAILABLE, "the host is sending all that it can; try again soon\n".into());
            let space = disk.clone().try_acquire_many_owned(units).map_err(|_| busy)?;
            let mut file = tempfile::spooled_tempfile_in(IN_MEMORY_BYTES, &self.folder);
            file.write_all(bytes.as_ref()).map_err(failed)?;
            Ok(Arc::new(Spool { file: Mutex::new(file), size, _space: space }))
        })
    }
}

impl Spool {
    fn read(&self, start: usize, end: usize) -> io::Result<Bytes> {
        let mut chunk = vec![0; end - start];
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(start as u64))?;
        file.read_exact(&mut chunk)?;
        Ok(chunk.into())
    }
}

impl Download {
    /// Sends a file that is in memory anyway.
    pub(super) fn of_bytes(self, file: Bytes) -> Response {
        self.respond(file.len(), move |start, end| std::future::ready(Ok(file.slice(start..end))))
    }

    pub(super) fn of_spool(self, spool: Arc<Spool>) -> Response {
        self.respond(spool.size, move |start, end| {
            let spool = spool.clone();
            async move { tokio::task::spawn_blocking(move || spool.read(start, end)).await? }
        })
    }

    /// The next chunk is read only when the socket has taken most of the earlier ones.
    fn respond<F>(self, size: usize, read: impl Fn(usize, usize) -> F + Send + 'static) -> Response
    where
        F: Future<Output = io::Result<Bytes>> + Send + 'static,
    {
        let reads = (0..size).step_by(CHUNK_BYTES).map(move |start| {
            let _counted_until_the_end = &self.0;
            read(start, size.min(start + CHUNK_BYTES))
        });
        let chunks = futures_util::StreamExt::then(stream::iter(reads), |reading| reading);
        ([(header::CONTENT_LENGTH, size)], Body::from_stream(chunks)).into_response()
    }
}
