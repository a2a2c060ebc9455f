//! Web Push. No transaction here changes more than one seat, so none can deadlock with a commit.
//!
//! What a power cut undoes of the unsynced writes is only done again.

use parlor_model::{DeviceId, HostTime, PlayerId};
use parlor_protocol::{Alert, AlertKind, PushSubscription};

use super::{Access, Database, Result, Row, Sql, Value};
use crate::{DuePushes, HostId, Push, PushPlace, Pushes, params};

/// The rows that one call reads.
const PAGE: usize = 128;
/// A kind is stored as its index here.
const KINDS: [AlertKind; 5] =
    [AlertKind::Started, AlertKind::FirstMove, AlertKind::YourMove, AlertKind::DayLeft, AlertKind::Rematch];
/// Whether a seat is still as its push says.
const IS_CURRENT: &str = "CASE kind WHEN 0 THEN coalesce(turn, started) ELSE turn END = news";
const THIS_PUSH: &str = "device = ?1 AND room = ?2 AND kind = ?3 AND news = ?4";

impl<D: Database> Pushes for D {
    fn subscribe(&self, player: PlayerId, device: DeviceId, subscription: &PushSubscription) -> crate::Result<()> {
        let PushSubscription { endpoint, p256dh, auth } = subscription;
        let values = params![device.0, player, endpoint.as_str(), p256dh.as_str(), auth.as_str()];
        // A browser repeats its subscription with each hello.
        let same = "SELECT 1 FROM push_subscriptions
                    WHERE device = ?1 AND player = ?2 AND endpoint = ?3 AND p256dh = ?4 AND auth = ?5";
        if transact(self, Access::Read, |sql| sql.any(same, values))? {
            return Ok(());
        }
        transact(self, Access::Write, |sql| {
            let delete = "DELETE FROM push_subscriptions WHERE device = ?1 OR endpoint = ?2";
            sql.run(delete, params![device.0, endpoint.as_str()])?;
            let insert = "INSERT INTO push_subscriptions (device, player, endpoint, p256dh, auth)
                          VALUES (?1, ?2, ?3, ?4, ?5)";
            sql.run(insert, values)
        })
    }

    fn unsubscribe(&self, device: DeviceId) -> crate::Result<()> {
        let delete = "DELETE FROM push_subscriptions WHERE device = ?1";
        transact(self, Access::Write, |sql| sql.run(delete, params![device.0]))
    }

    fn queue(&self, now: HostTime) -> crate::Result<bool> {
        let seats = transact(self, Access::Read, |sql| seats_to_tell(sql, self.host(), now))?;
        seats.iter().try_for_each(|seat| transact(self, Access::Unsynced, |sql| seat.tell(sql, now)))?;
        Ok(seats.len() >= PAGE)
    }

    fn due(&self, now: u64, after: Option<PushPlace>) -> crate::Result<DuePushes> {
        let rows = transact(self, Access::Read, |sql| due(sql, self.host(), now, after))?;
        let last = rows.get(PAGE - 1).map(|&(place, ..)| place);
        let mut pushes = Vec::new();
        for (_, key, push) in rows {
            match push {
                Some(push) => pushes.push(push),
                None => delete(self, &key)?,
            }
        }
        Ok(DuePushes { pushes, last })
    }

    fn begin_attempt(&self, push: &Push, until: u64) -> crate::Result<bool> {
        let update = format!(
            "UPDATE pushes SET due = ?5, attempts = attempts + 1 WHERE {THIS_PUSH} AND due = ?6
             AND EXISTS (SELECT 1 FROM seats WHERE player = ?7 AND seats.room = ?2 AND {IS_CURRENT}) RETURNING 1"
        );
        let values = [&key_of(push)[..], params![until, push.place.due, push.player]].concat();
        transact(self, Access::Unsynced, |sql| sql.any(&update, &values))
    }

    fn retry(&self, push: &Push, time: u64) -> crate::Result<()> {
        transact(self, Access::Unsynced, |sql| {
            let pause = params![push.place.device.0, time];
            sql.run("UPDATE push_subscriptions SET not_before = ?2 WHERE device = ?1 AND not_before < ?2", pause)?;
            sql.run("UPDATE pushes SET due = ?2 WHERE device = ?1 AND due < ?2", pause)?;
            let update = format!(
                "UPDATE pushes SET due = coalesce((SELECT not_before FROM push_subscriptions WHERE device = ?1), 0)
                 WHERE {THIS_PUSH}"
            );
            sql.run(&update, &key_of(push))
        })
    }

    fn finish(&self, push: &Push) -> crate::Result<()> {
        delete(self, &key_of(push))
    }

    fn expire(&self, push: &Push) -> crate::Result<()> {
        let delete = "DELETE FROM push_subscriptions WHERE device = ?1 AND endpoint = ?2";
        let values = params![push.place.device.0, push.subscription.endpoint.as_str()];
        transact(self, Access::Unsynced, |sql| sql.run(delete, values))
    }
}

fn transact<T>(database: &impl Database, access: Access, work: impl FnOnce(&dyn Sql) -> Result<T>) -> crate::Result<T> {
    database.transact(access, work).map_err(|failure| database.explain(failure))
}

/// The parameters of [`THIS_PUSH`].
type Key = [Value<'static>; 4];

fn key_of(push: &Push) -> Key {
    [push.place.device.0.into(), push.place.room.into(), number_of(push.kind), push.news.into()]
}

fn number_of(kind: AlertKind) -> Value<'static> {
    KINDS.iter().position(|&other| other == kind).into()
}

fn delete(database: &impl Database, key: &Key) -> crate::Result<()> {
    transact(database, Access::Unsynced, |sql| sql.run(&format!("DELETE FROM pushes WHERE {THIS_PUSH}"), key))
}

struct Seat {
    player: i64,
    room: i64,
    started: Option<i64>,
    turn: Option<i64>,
    /// On this host's clock.
    deadline: Option<HostTime>,
    told: i64,
    remind_at: Option<i64>,
}

fn seats_to_tell(database: &dyn Sql, host: HostId, now: HostTime) -> Result<Vec<Seat>> {
    let read = |row: &Row| {
        Ok(Seat {
            player: row.signed(0)?,
            room: row.signed(1)?,
            started: row.optional(2, Row::signed)?,
            turn: row.optional(3, Row::signed)?,
            deadline: row.optional(4, host_time)?,
            told: row.signed(5)?,
            remind_at: row.optional(6, Row::signed)?,
        })
    };
    // A join could be planned from the host's rooms, which are many.
    let select =
        "SELECT player, room, started, turn, deadline - (SELECT clock_offset FROM rooms WHERE id = room), told,
                         remind_at FROM seats WHERE (SELECT host FROM rooms WHERE id = room) = ?1";
    database.prefer_indexes()?;
    let news = format!("{select} AND coalesce(turn, started) - told > 0 ORDER BY told LIMIT {PAGE}");
    let mut seats = database.all(&news, params![host], read)?;
    let reminders = format!("{select} AND remind_at <= ?2 ORDER BY remind_at LIMIT {PAGE}");
    seats.extend(database.all(&reminders, params![host, now], read)?);
    Ok(seats)
}

impl Seat {
    fn tell(&self, database: &dyn Sql, now: HostTime) -> Result<()> {
        let news = self.turn.or(self.started).unwrap_or(self.told).max(self.told);
        let deadline = self.started.and(self.turn).and(self.deadline);
        let reminder = deadline.and_then(|deadline| Alert::reminder(deadline, now));
        let kind = match (news > self.told, self.turn) {
            (true, None) => Some(AlertKind::Started),
            (true, Some(_)) if self.started.is_none() => Some(AlertKind::Rematch),
            (true, Some(_)) if self.started > Some(self.told) => Some(AlertKind::FirstMove),
            (true, Some(_)) => Some(AlertKind::YourMove),
            (false, _) if deadline.is_some() && reminder.is_none() => Some(AlertKind::DayLeft),
            // The turn is over, or its deadline has moved.
            (false, _) => None,
        };
        let update = "UPDATE seats SET told = ?3, remind_at = ?4
                      WHERE player = ?1 AND room = ?2 AND told = ?5 AND remind_at IS NOT DISTINCT FROM ?6 RETURNING 1";
        let is_first =
            database.any(update, params![self.player, self.room, news, reminder, self.told, self.remind_at])?;
        let Some(kind) = kind.filter(|_| is_first) else { return Ok(()) };
        let insert = "INSERT INTO pushes (device, room, kind, news, due)
                      SELECT device, ?2, ?3, ?4, not_before FROM push_subscriptions WHERE player = ?1
                      ON CONFLICT (device, room)
                      DO UPDATE SET kind = excluded.kind, news = excluded.news, due = excluded.due, attempts = 0";
        database.run(insert, params![self.player, self.room, number_of(kind), news])
    }
}

/// A row has no push if its turn, its seat, its room or its subscription is gone.
fn due(
    database: &dyn Sql,
    host: HostId,
    now: u64,
    after: Option<PushPlace>,
) -> Result<Vec<(PushPlace, Key, Option<Push>)>> {
    let sql = format!(
        "SELECT due, pushes.device, pushes.room, kind, news, coalesce({IS_CURRENT}, FALSE), attempts, endpoint, p256dh,
                auth, players.id, nick, listing, deadline - clock_offset
         FROM pushes LEFT JOIN rooms ON rooms.id = pushes.room
         LEFT JOIN push_subscriptions ON push_subscriptions.device = pushes.device
         LEFT JOIN players ON players.id = push_subscriptions.player
         LEFT JOIN seats ON seats.player = players.id AND seats.room = pushes.room
         WHERE (due, pushes.device, pushes.room) > (?1, ?2, ?3) AND due <= ?4 AND (rooms.id IS NULL OR rooms.host = ?5)
         ORDER BY due, pushes.device, pushes.room LIMIT {PAGE}"
    );
    let after = after.unwrap_or(PushPlace { due: -1, device: DeviceId(0), room: 0 });
    database.prefer_indexes()?;
    database.all(&sql, params![after.due, after.device.0, after.room, now, host], |row| {
        let place = PushPlace { due: row.signed(0)?, device: DeviceId(row.unsigned(1)?), room: row.signed(2)? };
        let key = [1, 2, 3, 4].map(|column| row.0[column].to_static());
        // One that cannot be read must not keep the others back.
        let kind = KINDS.get(row.small::<usize>(3)?).filter(|_| row.truth(5).unwrap_or_default());
        Ok((place, key, kind.and_then(|&kind| read_push(row, place, kind).ok())))
    })
}

fn read_push(row: &Row, place: PushPlace, kind: AlertKind) -> Result<Push> {
    let text = |column| row.text(column).map(String::from);
    Ok(Push {
        place,
        kind,
        news: row.unsigned(4)?,
        attempts: row.small(6)?,
        subscription: PushSubscription { endpoint: text(7)?, p256dh: text(8)?, auth: text(9)? },
        player: PlayerId(row.unsigned(10)?),
        nick: row.nick(11)?,
        room: row.json(12)?,
        deadline: row.optional(13, host_time)?,
    })
}

fn host_time(row: &Row, column: usize) -> Result<HostTime> {
    Ok(HostTime(row.signed(column)?.max(0).cast_unsigned()))
}
