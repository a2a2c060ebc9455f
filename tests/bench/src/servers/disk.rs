//! What the disk alone adds to a durable action.

use std::io::{Seek, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use crate::load::Samples;

const PAGE: [u8; 4096] = [1; 4096];
const WRITES: usize = 500;
const GAP: Duration = Duration::from_millis(2);

/// Times a 4 KiB write and a sync. Like a WAL the file has its size already, which makes a sync as cheap as it gets.
pub(crate) fn sync_times(folder: &Path) -> std::io::Result<Samples> {
    let mut file = tempfile::tempfile_in(folder)?;
    (0..WRITES).try_for_each(|_| file.write_all(&PAGE))?;
    file.sync_all()?;
    file.rewind()?;
    let time_one = |_| {
        thread::sleep(GAP);
        let start = Instant::now();
        file.write_all(&PAGE)?;
        file.sync_data().map(|()| start.elapsed())
    };
    (0..WRITES).map(time_one).collect()
}
