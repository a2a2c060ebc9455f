//! The audit log and the reports.

use parlor_model::PlayerId;

use super::{Result, Row, Sql};
use crate::{Actor, Deed, Numbered, Report, ReportError, ReportedLine, params};

const REPORTS_IN_WINDOW: usize = 5;
const WINDOW_SECONDS: u64 = 600;
const OPEN_PER_PLAYER: usize = 20;
const OPEN_REPORTS: u64 = 1000;

pub(super) fn record(database: &dyn Sql, at: u64, deed: &Deed) -> Result<()> {
    let Deed { by, action, subject, player, detail, reason } = deed.clone();
    let (moderator, nick) = match &by {
        Actor::Moderator(id, nick) => (Some(*id), Some(nick.as_str())),
        _ => (None, None),
    };
    let sql = "INSERT INTO audit (at, actor, moderator, moderator_nick, action, player, subject, detail, reason)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)";
    database.run(sql, params![at, by.kind(), moderator, nick, action, player, subject, detail, reason])
}

pub(super) fn audit(database: &dyn Sql, before: u64, limit: usize) -> Result<Vec<Numbered<Deed>>> {
    let sql = "SELECT id, at, actor, moderator, moderator_nick, action, player, subject, detail, reason
               FROM audit WHERE id < ?1 ORDER BY id DESC LIMIT ?2";
    database.all(sql, params![before, limit], |row| {
        let by = match (row.text(2)?, player(row, 3)?.zip(row.optional(4, Row::nick)?)) {
            (_, Some((id, nick))) => Actor::Moderator(id, nick),
            ("admin", _) => Actor::Admin,
            ("folder", _) => Actor::Folder,
            _ => Actor::Host,
        };
        let (subject, detail, reason) = (text(row, 7)?, text(row, 8)?, text(row, 9)?);
        numbered(row, Deed { by, action: row.text(5)?.into(), player: player(row, 6)?, subject, detail, reason })
    })
}

pub(super) fn add_report(database: &dyn Sql, at: u64, report: &Report) -> Result<Result<(), ReportError>> {
    let Report { reporter, reporter_nick, reason, room, line, lines } = report;
    database.take_turn("reports")?;
    let sql = "SELECT at, room, line FROM reports WHERE reporter = ?1";
    let own = database.all(sql, params![*reporter], |row| {
        Ok((row.unsigned(0)?, row.optional(1, Row::parsed)? == *room && row.unsigned(2)? == *line))
    })?;
    let open = database.one("SELECT count(*) FROM reports", &[], |row| row.unsigned(0))?;
    if own.iter().any(|&(_, is_the_same)| is_the_same) {
        return Ok(Err(ReportError::Repeated));
    } else if own.len() >= OPEN_PER_PLAYER || open >= Some(OPEN_REPORTS) {
        return Ok(Err(ReportError::TooMany));
    } else if own.iter().filter(|(made, _)| made + WINDOW_SECONDS > at).count() >= REPORTS_IN_WINDOW {
        return Ok(Err(ReportError::TooOften));
    }
    let sql = "INSERT INTO reports (at, reporter, reporter_nick, reason, room, line)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6) RETURNING id";
    let room = room.map(|room| room.to_string());
    let values = params![at, *reporter, reporter_nick.as_str(), reason.as_deref(), room, *line];
    let id = database.one(sql, values, |row| row.signed(0))?;
    for line in lines {
        let sql = "INSERT INTO report_lines (report, line, player, nick, text) VALUES (?1, ?2, ?3, ?4, ?5)";
        database.run(sql, params![id, line.id, line.player, line.nick.as_str(), line.text.as_str()])?;
    }
    Ok(Ok(()))
}

pub(super) fn reports(database: &dyn Sql, before: u64, limit: usize) -> Result<Vec<Numbered<Report>>> {
    let sql = "SELECT id, at, reporter, reporter_nick, reason, room, line
               FROM reports WHERE id < ?1 ORDER BY id DESC LIMIT ?2";
    let mut reports = database.all(sql, params![before, limit], |row| {
        let (reporter, reporter_nick) = (PlayerId(row.unsigned(2)?), row.nick(3)?);
        let (reason, room, line) = (text(row, 4)?, row.optional(5, Row::parsed)?, row.unsigned(6)?);
        numbered(row, Report { reporter, reporter_nick, reason, room, line, lines: Vec::new() })
    })?;
    for report in &mut reports {
        let sql = "SELECT line, player, nick, text FROM report_lines WHERE report = ?1 ORDER BY line";
        report.item.lines = database.all(sql, params![report.id], |row| {
            let (id, text) = (row.unsigned(0)?, row.text(3)?.into());
            Ok(ReportedLine { id, player: player(row, 1)?, nick: row.nick(2)?, text })
        })?;
    }
    Ok(reports)
}

pub(super) fn close_report(database: &dyn Sql, id: u64) -> Result<Option<Report>> {
    database.take_turn("reports")?;
    let report = reports(database, id.saturating_add(1), 1)?.pop().filter(|report| report.id == id);
    database.run("DELETE FROM reports WHERE id = ?1", params![id])?;
    Ok(report.map(|report| report.item))
}

fn numbered<T>(row: &Row, item: T) -> Result<Numbered<T>> {
    Ok(Numbered { id: row.unsigned(0)?, at: row.unsigned(1)?, item })
}

fn text(row: &Row, column: usize) -> Result<Option<String>> {
    Ok(row.optional(column, Row::text)?.map(String::from))
}

fn player(row: &Row, column: usize) -> Result<Option<PlayerId>> {
    Ok(row.optional(column, Row::unsigned)?.map(PlayerId))
}
