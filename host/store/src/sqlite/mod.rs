//! The store of a single host: one SQLite database in its data folder.

mod chunks;
mod entries;
mod failure;
mod files;
mod inspect;
mod journal;
mod leases;
mod matches;
mod modules;
mod players;
mod prune;
mod query;
mod ratings;
mod rooms;
mod schema;
mod writer;

use std::path::{Path, PathBuf};

use parking_lot::{Mutex, MutexGuard};
use parlor_model::{HostTime, MatchId, MatchRecord, ModuleHash, PlayerId, RoomCode, Standing};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};

use self::failure::Failure;
use self::files::FolderLock;
use self::query::Query;
use self::writer::{Durability, WAL_BYTES, Writer};
use crate::{
    Append, Fenced, HistoryQuery, Player, Result, Retention, RoomSummary, SignIn, SignInError, Store, StoredMatch,
    StoredRoom, TokenHash,
};

pub struct SqliteStore {
    path: PathBuf,
    // Fields drop in this order. The writer, as the last connection, empties the WAL; only then may another host come.
    reader: Mutex<Connection>,
    writer: Mutex<Writer>,
    _lock: FolderLock,
}

impl SqliteStore {
    /// The database's name in the data folder. A backup is restored by putting it there.
    pub const FILE_NAME: &str = "parlor.db";

    /// Makes the folder and the database if they are missing. A folder that is refused is left as it was.
    pub fn open(folder: &Path) -> Result<Self> {
        // SQLite reads a relative name that starts with "file:" as a URI.
        let folder = std::path::absolute(folder).map_err(|error| Failure::from(error).at(folder))?;
        let lock = FolderLock::take(&folder).map_err(|failure| failure.at(&folder))?;
        let path = folder.join(Self::FILE_NAME);
        let (writer, reader) = connect(&path).map_err(|failure| failure.at(&path))?;
        Ok(Self { path, reader: Mutex::new(reader), writer: Mutex::new(writer), _lock: lock })
    }

    fn with_writer<T>(&self, work: impl FnOnce(&mut Writer) -> failure::Result<T>) -> Result<T> {
        let mut writer = self.writer.lock();
        let result = work(&mut writer);
        // Otherwise a thread that writes in a loop could take the lock again before a waiting commit wakes.
        MutexGuard::unlock_fair(writer);
        result.map_err(|failure| failure.at(&self.path))
    }

    fn write<T>(&self, work: impl FnOnce(&Connection) -> failure::Result<T>) -> Result<T> {
        self.with_writer(|writer| writer.transact(Durability::Synced, work))
    }

    /// Reads from one consistent view, beside the writer.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> failure::Result<T>) -> Result<T> {
        let mut reader = self.reader.lock();
        // The WAL starts over only after a checkpoint that no read overlaps, which reads in a row would never allow.
        if files::wal(&self.path).metadata().is_ok_and(|wal| wal.len() > WAL_BYTES.into()) {
            // A disk that fails this fails commits too, which report it. Reading may still work.
            self.with_writer(|writer| writer.checkpoint()).ok();
        }
        let result = reader.transaction().map_err(Failure::from).and_then(|view| work(&view));
        result.map_err(|failure| failure.at(&self.path))
    }
}

fn connect(path: &Path) -> failure::Result<(Writer, Connection)> {
    if !inspect::exists(path)? {
        files::create_database(path, schema::migrate)?;
    }
    files::restrict_to_owner(path)?;
    Ok((Writer::open(path)?, open_reader(path)?))
}

fn open_reader(path: &Path) -> failure::Result<Connection> {
    Ok(Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)?)
}

impl Store for SqliteStore {
    fn commit(&self, clock: HostTime, appends: &[Append]) -> Result<Vec<Result<(), Fenced>>> {
        self.with_writer(|writer| writer.commit(clock, appends))
    }

    fn clock(&self) -> Result<HostTime> {
        self.read(journal::clock)
    }

    fn rooms(&self) -> Result<Vec<RoomSummary>> {
        self.read(rooms::summaries)
    }

    fn claim(&self, code: RoomCode) -> Result<Option<StoredRoom>> {
        self.with_writer(|writer| writer.claim(code))
    }

    fn log(&self, code: RoomCode, from: u64) -> Result<Vec<Vec<u8>>> {
        let tail = self.with_writer(|writer| writer.tail(code, from))?;
        self.read(|database| tail.read(database))
    }

    fn sign_in(&self, request: &SignIn) -> Result<Result<Player, SignInError>> {
        self.with_writer(|writer| {
            // After a restart everyone comes back at once, and a sync for each would hold the matches up.
            match writer.transact(Durability::Deferred, |database| players::welcome_back(database, request))? {
                Some(player) => Ok(Ok(player)),
                None => writer.transact(Durability::Synced, |database| players::give_nick(database, request)),
            }
        })
    }

    fn player(&self, token: &TokenHash) -> Result<Option<Player>> {
        Ok(self.read(|database| players::find(database, token))?.map(|known| known.player))
    }

    fn hold_nicks(&self, players: &[PlayerId], held_until: u64) -> Result<()> {
        self.write(|database| players::hold_nicks(database, players, held_until))
    }

    fn history(&self, query: &HistoryQuery) -> Result<Vec<MatchRecord>> {
        self.read(|database| matches::history(database, query))
    }

    fn finished_match(&self, id: MatchId) -> Result<Option<StoredMatch>> {
        self.read(|database| matches::find(database, id))
    }

    fn leaderboard(&self, game: &str, limit: usize, player: PlayerId) -> Result<(Vec<Standing>, Option<Standing>)> {
        self.read(|database| Ok((ratings::leaders(database, game, limit)?, ratings::standing(database, game, player)?)))
    }

    fn prune(&self, retention: &Retention) -> Result<usize> {
        prune::prune(self, retention)
    }

    fn put_module(&self, hash: ModuleHash, bytes: &[u8]) -> Result<()> {
        if self.read(|database| modules::has(database, hash))? {
            return Ok(());
        }
        for (position, piece) in (0..).zip(bytes.chunks(modules::PIECE_BYTES)) {
            self.write(|database| modules::put_piece(database, hash, position, piece))?;
        }
        self.write(|database| modules::seal(database, hash))
    }

    fn module(&self, hash: ModuleHash) -> Result<Option<Vec<u8>>> {
        self.read(|database| modules::find(database, hash))
    }

    fn put_document(&self, name: &str, json: &str) -> Result<()> {
        let sql = "INSERT INTO documents (name, json) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2";
        self.write(|database| database.run(sql, [name, json]).map(drop))
    }

    fn document(&self, name: &str) -> Result<Option<String>> {
        self.read(|database| database.first("SELECT json FROM documents WHERE name = ?", [name], |row| Ok(row.get(0)?)))
    }

    fn back_up(&self, to: &Path) -> Result<()> {
        // A connection of its own, so that other reads go on too.
        let source = open_reader(&self.path).map_err(|failure| failure.at(&self.path))?;
        // In one step, since a copy made in several starts over after each commit.
        let copy = |copy: &mut Connection| match Backup::new(&source, copy)?.step(-1)? {
            StepResult::Done => Ok(()),
            _ => Err(Failure::Other("another program has locked the database; try again".into())),
        };
        files::create_database(to, copy).map_err(|failure| failure.at(to))
    }
}
