//! Leases, orphans and notices. The database decides; no host has a say over another.

use std::thread::sleep;
use std::time::{Duration, Instant};

use parlor_model::{DeviceId, HostTime, PlayerId, RoomCode, RoomListing};
use parlor_store::sql::{self, Access, Database, Failure, Row, Sql, fold_journal, read_summary};
use parlor_store::{
    Admission, Adopted, Cluster, DeviceState, EntryTurn, HostId, Location, Member, Player, Result, Roll, RoomSummary,
    Share, params,
};

use crate::connection::{Connection, LISTEN};
use crate::pool::PooledConnection;
use crate::transaction::Transaction;
use crate::values::list;
use crate::{Postgres, players, stalls};

const EXPIRED: &str = "renewed_at + lease < clock_timestamp()";
const ROLL_HAS_CHANGED: &str = "NOTIFY parlor";
const JOIN_GAP: Duration = Duration::from_millis(100);
/// So long a start waits for a host at its URL to be retired, once that host's lease has run out.
const RETIREMENT_TIMEOUT: Duration = Duration::from_secs(60);

impl Postgres {
    /// Runs a transaction on a connection that no flood of requests can hold up.
    fn urgently<T>(&self, access: Access, work: impl FnOnce(&dyn Sql) -> sql::Result<T>) -> Result<T> {
        self.explained(self.pool.lend(true).and_then(|connection| {
            let transaction = Transaction::begin(&connection, access, self.host());
            work(&transaction).and_then(|result| transaction.commit().map(|()| result))
        }))
    }

    fn read<T>(&self, work: impl FnOnce(&dyn Sql) -> sql::Result<T>) -> Result<T> {
        self.explained(self.transact(Access::Read, work))
    }

    /// If a crash of the server undoes it, so that a player seems to be elsewhere, they only have to connect again.
    fn write_unsynced<T>(&self, work: impl FnOnce(&dyn Sql) -> sql::Result<T>) -> Result<T> {
        self.explained(self.transact(Access::Unsynced, work))
    }

    /// Takes those orphans of a share whose summary can be read, or else the others.
    fn adopt_where(&self, clock: HostTime, Share { part, of }: Share, readable: bool) -> Result<Vec<Adopted>> {
        self.urgently(Access::Commit, |database| {
            let sql = "SELECT listing, wake_at, id FROM rooms WHERE host IS NULL AND id % ?2 = ?1 FOR UPDATE SKIP LOCKED";
            let orphans = database.all(sql, params![part, of], |row| Ok((read_summary(row).is_ok(), row.signed(2)?)))?;
            let ids = list(orphans.iter().filter(|(is_readable, _)| *is_readable == readable).map(|(_, id)| id));
            if ids.is_empty() {
                return Ok(Vec::new());
            }
            database.run("UPDATE hosts SET adopted_at = ?2 WHERE id = ?1", params![self.host(), clock])?;
            database.run(ROLL_HAS_CHANGED, &[])?;
            let sql = "UPDATE seats SET remind_at = remind_at + ?1 - (SELECT left_at FROM rooms WHERE id = room)
                       WHERE room = ANY (string_to_array(?2, ',')::bigint[]) AND remind_at IS NOT NULL";
            database.run(sql, params![clock, ids.as_str()])?;
            let sql = "UPDATE rooms SET host = ?1, left_at = NULL, clock_offset = clock_offset + left_at - ?2,
                           wake_at = CASE WHEN wake_at > ?4 THEN greatest(?4 + 1, wake_at - left_at + ?2) ELSE wake_at END
                       WHERE id = ANY (string_to_array(?3, ',')::bigint[]) RETURNING listing, wake_at, was_handed_over";
            let adopted = database.all(sql, params![self.host(), clock, ids, RoomSummary::AWAKE], |row| {
                let was_handed_over = row.truth(2)?;
                Ok(read_summary(row).ok().map(|summary| Adopted { summary, was_handed_over }))
            })?;
            Ok(adopted.into_iter().flatten().collect())
        })
    }

    /// Fails with the time that the lease of another host at this URL has left.
    fn try_to_join(&self, url: &str, lease: Duration) -> Result<Result<HostId, Duration>> {
        let sql = "SELECT id, greatest(0, extract(epoch FROM renewed_at + lease - clock_timestamp()) * 1000)::bigint
                   FROM hosts WHERE url = ?1";
        let read = |row: &Row| Ok((HostId(row.signed(0)?), Duration::from_millis(row.unsigned(1)?)));
        let earlier = self.read(|database| database.one(sql, params![url], read))?;
        earlier.iter().try_for_each(|&(host, _)| self.retire(host))?;
        let joined = self.urgently(Access::Write, |database| {
            // A clock that starts at the time of day is ahead of the age of any match that the host may take over.
            let sql = "WITH joined AS (INSERT INTO hosts (url, lease) VALUES (?1, make_interval(secs => ?2))
                                       ON CONFLICT DO NOTHING RETURNING id)
                       INSERT INTO journal SELECT id, 0, extract(epoch FROM now()) * 1000, '' FROM joined RETURNING host";
            database.run(ROLL_HAS_CHANGED, &[])?;
            database.one(sql, params![url, lease.as_secs_f64()], |row| row.signed(0).map(HostId))
        })?;
        Ok(joined.ok_or(earlier.map_or(lease, |(_, left)| left)))
    }
}

/// Its row must be locked.
fn leave_orphans(database: &dyn Sql, host: HostId, is_handing_over: bool) -> sql::Result<()> {
    let sql = "UPDATE rooms SET host = NULL, was_handed_over = ?3,
                   left_at = greatest(?2, (SELECT adopted_at FROM hosts WHERE id = ?1)) WHERE host = ?1";
    database.run(sql, params![host, fold_journal(database, host)?, is_handing_over])?;
    database.run("DELETE FROM hosts WHERE id = ?1", params![host])?;
    database.run(ROLL_HAS_CHANGED, &[])
}

impl Cluster for Postgres {
    fn join(&self, url: &str, lease: Duration) -> Result<HostId> {
        let started = Instant::now();
        let mut deadline = None;
        loop {
            match self.try_to_join(url, lease)? {
                Ok(host) => return Ok(*self.host.get_or_init(|| host)),
                Err(Duration::ZERO) if deadline.unwrap_or(started).elapsed() > RETIREMENT_TIMEOUT => {
                    let cause = "a transaction has locked the row of the last host at this URL; end it".into();
                    return Err(self.explain(Failure::Unreachable(cause)));
                }
                // It has run out, and someone is retiring it, or it died in a transaction that is about to be ended.
                Err(Duration::ZERO) => {}
                Err(left) if Instant::now() < *deadline.get_or_insert(Instant::now() + left + JOIN_GAP) => {}
                Err(_) => return Err(self.explain(Failure::InUse)),
            }
            sleep(JOIN_GAP);
        }
    }

    fn renew(&self, presence: &str) -> Result<Roll> {
        // If a crash of the server undoes a renewal, the lease only ends sooner.
        self.urgently(Access::Claim, |database| {
            let sql = "UPDATE hosts SET renewed_at = clock_timestamp(),
                           presence = CASE WHEN presence = ?2 THEN presence ELSE ?2 END WHERE id = ?1";
            database.run(sql, params![self.host(), presence])?;
            let sql = format!(
                "SELECT id, url, greatest(0, extract(epoch FROM clock_timestamp() - renewed_at) * 1000)::bigint,
                        {EXPIRED}, presence, EXISTS (SELECT FROM rooms WHERE host IS NULL),
                        (SELECT coalesce(sum(revision), 0)::bigint FROM documents)
                 FROM hosts ORDER BY id"
            );
            let mut roll = Roll::default();
            database.each(&sql, &[], &mut |row| {
                roll.members.push(Member {
                    id: HostId(row.signed(0)?),
                    url: row.text(1)?.into(),
                    silence: Duration::from_millis(row.unsigned(2)?),
                    is_expired: row.truth(3)?,
                    presence: row.text(4)?.into(),
                });
                (roll.has_orphans, roll.revisions) = (row.truth(5)?, row.unsigned(6)?);
                Ok(())
            })?;
            Ok(roll)
        })
    }

    fn retire(&self, host: HostId) -> Result<()> {
        self.urgently(Access::Write, |database| {
            // If it is locked, the host is writing or another is retiring it.
            let sql = format!("SELECT FROM hosts WHERE id = ?1 AND {EXPIRED} FOR UPDATE SKIP LOCKED");
            if database.any(&sql, params![host])? {
                leave_orphans(database, host, false)
            } else {
                database.run(stalls::END_STALLED, &[])
            }
        })
    }

    fn leave(&self) -> Result<()> {
        self.urgently(Access::Write, |database| {
            let is_there = database.any("SELECT FROM hosts WHERE id = ?1 FOR UPDATE", params![self.host()])?;
            if is_there { leave_orphans(database, self.host(), true) } else { Ok(()) }
        })
    }

    fn adopt(&self, clock: HostTime, share: Share) -> Result<Vec<Adopted>> {
        self.adopt_where(clock, share, true)
    }

    fn adopt_unreadable(&self, clock: HostTime) -> Result<()> {
        self.adopt_where(clock, Share::ALL, false).map(drop)
    }

    fn locate(&self, rooms: &[RoomCode]) -> Result<Vec<Location>> {
        let sql = "SELECT code, listing, host FROM rooms WHERE code = ANY (string_to_array(?1, ','))";
        let read = |row: &Row| {
            let host = row.optional(2, Row::signed)?.map(HostId);
            Ok(Location { code: row.parsed(0)?, listing: row.json(1).ok(), host })
        };
        self.read(|database| database.all(sql, params![list(rooms)], read))
    }

    fn listings(&self) -> Result<Vec<RoomListing>> {
        let sql = "SELECT listing FROM rooms ORDER BY code";
        Ok(self.read(|database| database.all(sql, &[], |row| Ok(row.json(0).ok())))?.into_iter().flatten().collect())
    }

    fn connect(&self, player: &Player, held_until: u64) -> Result<Admission> {
        // A new player's nick is not held until now, and that must survive a crash.
        let access = if player.new { Access::Write } else { Access::Unsynced };
        self.explained(self.transact(access, |database| players::connect(database, self.host(), player, held_until)))
    }

    fn device_states(&self, ids: &[DeviceId]) -> Result<Vec<DeviceState>> {
        self.read(|database| players::device_states(database, self.host(), ids))
    }

    fn begin_entry(&self, player: PlayerId, device: DeviceId) -> Result<EntryTurn> {
        self.write_unsynced(|database| players::begin_entry(database, self.host(), player, device))
    }

    fn end_entry(&self, device: DeviceId) -> Result<()> {
        self.write_unsynced(|database| players::end_entry(database, self.host(), device))
    }

    fn forget_room(&self, device: DeviceId) -> Result<()> {
        self.write_unsynced(|database| players::forget_room(database, self.host(), device))
    }

    fn lock(&self, name: &str) -> Result<Box<dyn Send + '_>> {
        self.explained(self.pool.lend(true).and_then(|connection| {
            let transaction = Transaction::begin(&connection, Access::Unsynced, self.host());
            transaction.take_turn(name)?;
            transaction.leave_open()?;
            Ok(Box::new(Lock(connection)) as _)
        }))
    }

    fn tell(&self, notices: &[String]) -> Result<()> {
        let tell = |database: &dyn Sql, notice: &str| database.run("SELECT pg_notify('parlor', ?1)", params![notice]);
        self.urgently(Access::Unsynced, |database| notices.iter().try_for_each(|notice| tell(database, notice)))
    }

    fn hear(&self, wait: Duration) -> Result<Vec<String>> {
        let mut listener = self.listener.lock();
        let heard = match &mut *listener {
            Some(connection) => connection.notices(wait),
            None => Connection::open(&self.pool.settings).and_then(|connection| {
                listener.insert(connection).batch(LISTEN)?;
                Ok(vec![String::new()])
            }),
        };
        self.explained(heard.inspect_err(|_| *listener = None))
    }
}

/// A transaction that holds a lock. The server ends it if the host does not.
struct Lock<'a>(PooledConnection<'a>);

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        // If this fails, the connection is closed, which lets go too.
        _ = self.0.batch("ROLLBACK");
    }
}
