//! Modules are stored in pieces, so that a large one holds no commit up.

use parlor_model::ModuleHash;

use super::{Result, Sql};
use crate::params;

pub(super) const PIECE_BYTES: usize = 256 << 10;

fn has(database: &dyn Sql, hash: ModuleHash) -> Result<bool> {
    database.any("SELECT 1 FROM modules WHERE hash = ?1", params![&hash.0[..]])
}

pub(super) fn put_piece(database: &dyn Sql, hash: ModuleHash, position: u32, piece: &[u8]) -> Result<()> {
    let sql = "INSERT INTO module_pieces (hash, position, bytes) VALUES (?1, ?2, ?3)
               ON CONFLICT (hash, position) DO UPDATE SET bytes = excluded.bytes";
    database.run(sql, params![&hash.0[..], position, piece])
}

/// All of its pieces are in, and any others are damage.
pub(super) fn seal(database: &dyn Sql, hash: ModuleHash, pieces: usize) -> Result<()> {
    let sql = "DELETE FROM module_pieces WHERE hash = ?1 AND (position < 0 OR position >= ?2)";
    database.run(sql, params![&hash.0[..], pieces])?;
    database.run("INSERT INTO modules (hash) VALUES (?1) ON CONFLICT DO NOTHING", params![&hash.0[..]])
}

pub(super) fn find(database: &dyn Sql, hash: ModuleHash) -> Result<Option<Vec<u8>>> {
    if !has(database, hash)? {
        return Ok(None);
    }
    let mut file = Vec::new();
    let sql = "SELECT bytes FROM module_pieces WHERE hash = ?1 ORDER BY position";
    database.each(sql, params![&hash.0[..]], &mut |row| row.bytes(0).map(|piece| file.extend_from_slice(piece)))?;
    Ok(Some(file))
}
