//! Modules are stored in pieces, so that a large one holds no commit up.

use parlor_model::ModuleHash;
use rusqlite::Connection;

use super::failure::Result;
use super::query::{Query, bytes};

pub(super) const PIECE_BYTES: usize = 256 << 10;

pub(super) fn has(database: &Connection, hash: ModuleHash) -> Result<bool> {
    Ok(database.first("SELECT 1 FROM modules WHERE hash = ?", [hash.0], |_| Ok(()))?.is_some())
}

pub(super) fn put_piece(database: &Connection, hash: ModuleHash, position: u32, piece: &[u8]) -> Result<()> {
    let sql = "INSERT INTO module_pieces (hash, position, bytes) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
    database.run(sql, (hash.0, position, piece)).map(drop)
}

/// All of its pieces are in.
pub(super) fn seal(database: &Connection, hash: ModuleHash) -> Result<()> {
    database.run("INSERT INTO modules (hash) VALUES (?) ON CONFLICT DO NOTHING", [hash.0]).map(drop)
}

pub(super) fn find(database: &Connection, hash: ModuleHash) -> Result<Option<Vec<u8>>> {
    if !has(database, hash)? {
        return Ok(None);
    }
    let mut file = Vec::new();
    let sql = "SELECT bytes FROM module_pieces WHERE hash = ? ORDER BY position";
    database.each(sql, [hash.0], |row| bytes(row, 0).map(|piece| file.extend_from_slice(piece)))?;
    Ok(Some(file))
}
