//! The store's contract, as transactions on a [`Database`].

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use parking_lot::{Mutex, MutexGuard};
use parlor_model::{
    DeviceId, HighScores, HostTime, MatchId, MatchRecord, ModuleHash, Nick, PersonalBest, PlayerId, RoomCode, Standing,
};

use super::own_rooms::OwnRooms;
use super::{
    Access, Database, Sql, devices, erasure, journal, matches, moderation, modules, nicks, players, prune, ratings,
    rooms, scores, seats,
};
use crate::{
    Append, Cluster, CodeKind, Deed, DeviceError, DeviceList, Document, Fenced, HeldRoom, HistoryQuery, ListedPlayer,
    NickHolder, Numbered, Player, Pushes, Report, ReportError, Result, Retention, Rewrite, RoomSummary, ScoreFilter,
    SignIn, SignInError, Store, StoredMatch, StoredRoom, TokenHash, Whereabouts, params,
};

/// So many nicks are held in one transaction, which commits may have to wait for.
const NICKS_PER_STEP: usize = 256;

pub struct SqlStore<D> {
    database: D,
    own_rooms: Mutex<OwnRooms>,
}

impl<D: Database> SqlStore<D> {
    pub fn new(database: D) -> Self {
        Self { database, own_rooms: Mutex::default() }
    }

    fn explained<T>(&self, result: super::Result<T>) -> Result<T> {
        result.map_err(|failure| self.database.explain(failure))
    }

    fn transact<T>(&self, access: Access, work: impl FnOnce(&dyn Sql) -> super::Result<T>) -> Result<T> {
        self.explained(self.database.transact(access, work))
    }

    fn with_ledger<T>(&self, work: impl FnOnce(&mut OwnRooms) -> super::Result<T>) -> Result<T> {
        let mut own_rooms = self.own_rooms.lock();
        let result = work(&mut own_rooms);
        // Otherwise rooms that wake in a row could keep a commit waiting.
        MutexGuard::unlock_fair(own_rooms);
        self.explained(result)
    }
}

impl<D: Database> Store for SqlStore<D> {
    fn commit(&self, clock: HostTime, appends: &[Append]) -> Result<Vec<Result<(), Fenced>>> {
        self.with_ledger(|own_rooms| own_rooms.commit(&self.database, clock, appends))
    }

    fn clock(&self) -> Result<HostTime> {
        self.transact(Access::Read, |sql| journal::clock(sql, self.database.host()))
    }

    fn rooms(&self) -> Result<Vec<RoomSummary>> {
        self.transact(Access::Read, |sql| rooms::summaries(sql, self.database.host()))
    }

    fn room_codes(&self) -> Result<Vec<RoomCode>> {
        self.transact(Access::Read, |sql| rooms::codes(sql, self.database.host()))
    }

    fn claim(&self, code: RoomCode) -> Result<Option<StoredRoom>> {
        let Some((lease, room, tail)) = self.with_ledger(|own_rooms| own_rooms.claim(&self.database, code))? else {
            return Ok(None);
        };
        let tail = self.explained(tail.read(&self.database))?;
        Ok(Some(StoredRoom { lease, clock_offset: room.clock_offset, snapshot: room.snapshot, tail }))
    }

    fn log(&self, code: RoomCode, from: u64) -> Result<Vec<Vec<u8>>> {
        let tail = self.with_ledger(|own_rooms| own_rooms.tail(&self.database, code, from))?;
        self.explained(tail.read(&self.database))
    }

    fn sign_in(&self, request: &SignIn) -> Result<Result<Player, SignInError>> {
        // After a restart everyone comes back at once, and a sync for each would hold the matches up.
        match self.transact(Access::Unsynced, |sql| players::welcome_back(sql, request))? {
            Some(player) => Ok(Ok(player)),
            None => self.transact(Access::Write, |sql| players::give_nick(sql, request)),
        }
    }

    fn player(&self, token: &TokenHash) -> Result<Option<Player>> {
        Ok(self.transact(Access::Read, |sql| players::find(sql, token))?.map(|known| known.player))
    }

    fn token_hash_starting(&self, start: &[u8]) -> Result<Option<TokenHash>> {
        self.transact(Access::Read, |sql| players::token_hash_starting(sql, start))
    }

    fn hold_nicks(&self, players: &[PlayerId], held_until: u64) -> Result<()> {
        let hold = |some| self.transact(Access::Write, |sql| players::hold_nicks(sql, some, held_until));
        players.chunks(NICKS_PER_STEP).try_for_each(hold)
    }

    fn release_nick(&self, player: PlayerId, sign_ins: u64, now: u64) -> Result<()> {
        self.transact(Access::Write, |sql| players::release_nick(sql, player, sign_ins, now))
    }

    fn nick_holder(&self, nick: &Nick) -> Result<Option<NickHolder>> {
        self.transact(Access::Read, |sql| players::nick_holder(sql, nick))
    }

    fn free_nick(&self, player: PlayerId) -> Result<bool> {
        self.transact(Access::Write, |sql| players::free_nick(sql, player))
    }

    fn forget_players(&self, before: u64, spared: &BTreeSet<PlayerId>) -> Result<()> {
        self.explained(players::forget(&self.database, before, spared))
    }

    fn devices(&self, player: PlayerId) -> Result<DeviceList> {
        self.transact(Access::Read, |sql| devices::list(sql, player))
    }

    fn put_code(&self, player: PlayerId, code: &TokenHash, kind: CodeKind) -> Result<Result<(), DeviceError>> {
        self.transact(Access::Write, |sql| devices::put_code(sql, player, code, kind))
    }

    fn code_holder(&self, code: &TokenHash, now: u64) -> Result<Option<PlayerId>> {
        self.transact(Access::Read, |sql| devices::code_holder(sql, code, now))
    }

    fn link_device(&self, code: &TokenHash, request: &SignIn) -> Result<Result<Player, SignInError>> {
        self.transact(Access::Write, |sql| devices::link(sql, code, request))
    }

    fn remove_device(&self, player: PlayerId, asker: DeviceId, device: DeviceId) -> Result<Result<(), DeviceError>> {
        self.transact(Access::Write, |sql| devices::remove(sql, player, asker, device))
    }

    fn whereabouts(&self, device: DeviceId) -> Result<Option<Whereabouts>> {
        self.transact(Access::Read, |sql| devices::whereabouts(sql, device))
    }

    fn note_entry(&self, player: PlayerId, device: DeviceId) -> Result<()> {
        self.transact(Access::Write, |sql| devices::note_entry(sql, player, device))
    }

    fn held_rooms(&self, player: PlayerId, clock: HostTime) -> Result<Vec<HeldRoom>> {
        self.transact(Access::Read, |sql| seats::held(sql, self.database.host(), clock, player))
    }

    fn history(&self, query: &HistoryQuery) -> Result<Vec<MatchRecord>> {
        self.transact(Access::Read, |sql| matches::history(sql, query))
    }

    fn finished_match(&self, id: MatchId) -> Result<Option<StoredMatch>> {
        self.transact(Access::Read, |sql| matches::find(sql, id))
    }

    fn match_result(&self, id: MatchId, viewer: PlayerId) -> Result<Option<MatchRecord>> {
        self.transact(Access::Read, |sql| matches::result(sql, id, viewer))
    }

    fn take_missed_match(&self, player: PlayerId) -> Result<Option<MatchId>> {
        // Nearly everyone has missed nothing, and then nothing is written.
        let Some((number, id)) = self.transact(Access::Read, |sql| matches::missed(sql, player))? else {
            return Ok(None);
        };
        self.transact(Access::Write, |sql| matches::mark_told(sql, number, player))?;
        Ok(Some(id))
    }

    fn standings(&self, player: PlayerId) -> Result<BTreeMap<String, Standing>> {
        self.transact(Access::Read, |sql| ratings::standings(sql, player))
    }

    fn leaderboard(&self, game: &str, limit: usize, player: PlayerId) -> Result<(Vec<Standing>, Option<Standing>)> {
        self.transact(Access::Read, |sql| {
            Ok((ratings::leaders(sql, game, limit)?, ratings::standing(sql, game, player)?))
        })
    }

    fn high_scores(&self, game: &str, limit: usize, player: PlayerId) -> Result<Vec<HighScores>> {
        self.transact(Access::Read, |sql| scores::high_scores(sql, game, limit, player))
    }

    fn personal_bests(&self, player: PlayerId) -> Result<Vec<PersonalBest>> {
        self.transact(Access::Read, |sql| scores::personal_bests(sql, player))
    }

    fn clear_scores(&self, filter: &ScoreFilter) -> Result<usize> {
        self.explained(scores::clear(&self.database, filter))
    }

    fn prune(&self, retention: &Retention) -> Result<usize> {
        self.explained(prune::prune(&self.database, retention))
    }

    fn nick_of(&self, player: PlayerId) -> Result<Option<Nick>> {
        self.transact(Access::Read, |sql| nicks::nick_of(sql, player))
    }

    fn players(&self, start: &str, after: &str, limit: usize) -> Result<Vec<ListedPlayer>> {
        self.transact(Access::Read, |sql| nicks::list(sql, start, after, limit))
    }

    fn former_holders(&self, start: &str) -> Result<Vec<ListedPlayer>> {
        self.transact(Access::Read, |sql| nicks::former_holders(sql, start))
    }

    fn rename(&self, player: PlayerId, nick: &Nick, now: u64, fixed_until: u64) -> Result<bool> {
        self.transact(Access::Write, |sql| nicks::rename(sql, player, nick, now, fixed_until))
    }

    fn rename_in_matches(&self, player: PlayerId, nick: &Nick) -> Result<()> {
        self.explained(nicks::edit_in_matches(&self.database, player, &|participant| participant.nick = nick.clone()))
    }

    fn record(&self, at: u64, deed: &Deed) -> Result<()> {
        self.transact(Access::Write, |sql| moderation::record(sql, at, deed))
    }

    fn audit(&self, before: u64, limit: usize) -> Result<Vec<Numbered<Deed>>> {
        self.transact(Access::Read, |sql| moderation::audit(sql, before, limit))
    }

    fn add_report(&self, at: u64, report: &Report) -> Result<Result<(), ReportError>> {
        self.transact(Access::Write, |sql| moderation::add_report(sql, at, report))
    }

    fn reports(&self, before: u64, limit: usize) -> Result<Vec<Numbered<Report>>> {
        self.transact(Access::Read, |sql| moderation::reports(sql, before, limit))
    }

    fn close_report(&self, id: u64) -> Result<Option<Report>> {
        self.transact(Access::Write, |sql| moderation::close_report(sql, id))
    }

    fn shut_out(&self, player: PlayerId) -> Result<()> {
        self.transact(Access::Write, |sql| erasure::shut_out(sql, player))
    }

    fn nick_keys(&self, player: PlayerId) -> Result<BTreeSet<String>> {
        self.explained(erasure::nick_keys(&self.database, player))
    }

    fn rooms_awake_or(&self, is_meant: &dyn Fn(&[u8]) -> bool) -> Result<Vec<RoomCode>> {
        self.explained(erasure::awake_or(&self.database, is_meant))
    }

    fn expire_journal(&self, before: u64) -> Result<Range<u64>> {
        self.with_ledger(|own_rooms| own_rooms.expire_journal(&self.database, before))
    }

    fn rewrite_logs(&self, rewrite: Rewrite) -> Result<()> {
        self.explained(erasure::rewrite_logs(&self.database, rewrite))
    }

    fn delete_player(&self, player: PlayerId, no_name: &Nick) -> Result<usize> {
        self.explained(erasure::finish(&self.database, player, no_name))
    }

    fn put_module(&self, hash: ModuleHash, bytes: &[u8]) -> Result<()> {
        if self.module(hash)?.is_some_and(|stored| stored == bytes) {
            return Ok(());
        }
        for (position, piece) in (0..).zip(bytes.chunks(modules::PIECE_BYTES)) {
            self.transact(Access::Write, |sql| modules::put_piece(sql, hash, position, piece))?;
        }
        self.transact(Access::Write, |sql| modules::seal(sql, hash, bytes.len().div_ceil(modules::PIECE_BYTES)))
    }

    fn module(&self, hash: ModuleHash) -> Result<Option<Vec<u8>>> {
        self.transact(Access::Read, |sql| modules::find(sql, hash))
    }

    fn put_document(&self, name: &str, Document { json, revision }: &Document) -> Result<bool> {
        let put = "INSERT INTO documents (name, json, revision) VALUES (?1, ?2, ?3) ON CONFLICT (name) DO UPDATE
                   SET json = excluded.json, revision = excluded.revision
                   WHERE documents.revision + 1 = excluded.revision RETURNING 1";
        self.transact(Access::Write, |sql| sql.any(put, params![name, json.as_str(), *revision]))
    }

    fn document(&self, name: &str) -> Result<Option<Document>> {
        self.transact(Access::Read, |sql| {
            sql.one("SELECT json, revision FROM documents WHERE name = ?1", params![name], |row| {
                Ok(Document { json: row.text(0)?.into(), revision: row.unsigned(1)? })
            })
        })
    }

    fn tidy(&self) {
        self.database.tidy();
    }

    fn back_up(&self, to: &Path) -> Result<()> {
        self.database.back_up(to)
    }

    fn pushes(&self) -> &dyn Pushes {
        &self.database
    }

    fn cluster(&self) -> Option<&dyn Cluster> {
        self.database.cluster()
    }
}
