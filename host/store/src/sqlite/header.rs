//! What a database's first bytes say. The offsets are those of SQLite's file format.

use rusqlite::Connection;

use crate::sql::Result;

const MAGIC: &[u8] = b"SQLite format 3\0";

/// SQLite counts changes of the schema in the header. Each file starts that count at a random multiple of this, which
/// tells it from its backups and from other hosts' databases. The files of Parlor 1.0.0 all start at 0.
const IDENTITY_STEP: u32 = 1 << 16;

pub(super) struct Header {
    pub(super) application_id: i32,
    schema_changes: u32,
    /// The size of the pages that the header counts and the file has.
    size: u64,
}

impl Header {
    pub(super) const BYTES: usize = 100;

    /// None if the file is no database.
    pub(super) fn parse(bytes: &[u8], file_size: u64) -> Option<Self> {
        let number = |offset: usize| Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?));
        if bytes.len() < Self::BYTES || !bytes.starts_with(MAGIC) {
            return None;
        }
        let page_size = u64::from(number(16)? >> 16);
        Some(Self {
            application_id: number(68)?.cast_signed(),
            schema_changes: number(40)?,
            size: file_size.min(page_size * u64::from(number(28)?)),
        })
    }

    /// Whether SQLite can have made this of the other. It shrinks a file only in a `VACUUM`, which counts as a change.
    pub(super) fn can_follow(&self, earlier: &Self) -> bool {
        self.schema_changes / IDENTITY_STEP == earlier.schema_changes / IDENTITY_STEP
            && (self.schema_changes, self.size) >= (earlier.schema_changes, earlier.size)
    }

    /// Whether the file is still itself when it is read through the write-ahead log beside it.
    pub(super) fn agrees_with(&self, database: &Connection) -> Result<bool> {
        let changes: i32 = database.pragma_query_value(None, "schema_version", |row| row.get(0))?;
        Ok(changes.cast_unsigned() / IDENTITY_STEP == self.schema_changes / IDENTITY_STEP)
    }
}

/// The file must be new, and nothing else may have it open.
pub(super) fn give_identity(database: &Connection) -> Result<()> {
    let identity: u32 = database.query_one("SELECT 1 + (random() & 16383)", [], |row| row.get(0))?;
    Ok(database.pragma_update(None, "schema_version", identity * IDENTITY_STEP)?)
}
