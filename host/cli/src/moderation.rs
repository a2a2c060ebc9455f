//! The admin's commands about moderators, mutes, chat, reports, ranges and the audit log.

use std::io::Write;

use chrono::DateTime;
use parlor_model::{Nick, printable};
use parlor_server::admin::{
    AuditEntry, CloseReport, DeleteLine, Done, Line, MuteInfo, Named, Page, PlayerEntry, Report, Target, WideRange,
};
use parlor_server::describe_term;
use serde::Serialize;

use crate::api::{Answer, Api, escaped};
use crate::arguments::{
    ChatCommand, Connection, ModerationCommand, ModeratorCommand, PageArguments, RangeCommand, ReportCommand,
    TargetArguments,
};
use crate::table::write_table;

pub(crate) fn run(command: ModerationCommand, out: &mut impl Write) -> anyhow::Result<()> {
    match command {
        ModerationCommand::Moderator { connection, command } => match command {
            ModeratorCommand::Add { nick } => change(&connection, "/moderators", &Named { nick }, out),
            ModeratorCommand::Remove { nick } => change(&connection, "/moderators/remove", &Named { nick }, out),
            ModeratorCommand::List => {
                let nicks: Vec<Nick> = Api::new(&connection)?.get("/moderators")?;
                Ok(write_table(out, ["NICK"], nicks.iter().map(|nick| [nick.to_string()]))?)
            }
        },
        ModerationCommand::Mute { target: TargetArguments { who, reason, connection }, duration } => {
            change(&connection, "/mutes", &Target { who, reason, duration, ..Target::default() }, out)
        }
        ModerationCommand::Unmute(TargetArguments { who, reason, connection }) => {
            change(&connection, "/unmute", &Target { who, reason, ..Target::default() }, out)
        }
        ModerationCommand::Mutes(connection) => {
            let mutes: Vec<MuteInfo> = Api::new(&connection)?.get("/mutes")?;
            let rows = mutes.into_iter().map(|mute| [mute.nick.to_string(), mute.reason, describe_term(mute.until)]);
            Ok(write_table(out, ["NICK", "REASON", "TERM"], rows)?)
        }
        ModerationCommand::Chat { connection, room, command: ChatCommand::List } => {
            let query = room.map_or_else(String::new, |room| format!("?room={}", escaped(&room)));
            let lines: Vec<Line> = Api::new(&connection)?.get(&format!("/chat{query}"))?;
            let rows = lines.into_iter().map(|line| [line.id.to_string(), line.nick.to_string(), line.text]);
            Ok(write_table(out, ["ID", "NICK", "TEXT"], rows)?)
        }
        ModerationCommand::Chat { connection, room, command: ChatCommand::Delete { line, reason } } => {
            change(&connection, "/chat/delete", &DeleteLine { room, line, reason }, out)
        }
        ModerationCommand::Report { connection, command: ReportCommand::List(page) } => {
            page.show(&connection, "/reports?", out, write_reports)
        }
        ModerationCommand::Report { connection, command: ReportCommand::Close { id, reason } } => {
            change(&connection, "/reports/close", &CloseReport { id, reason }, out)
        }
        ModerationCommand::Range { connection, command } => match command {
            RangeCommand::Widen { range, times, note } => {
                change(&connection, "/ranges", &WideRange { range, times, note }, out)
            }
            RangeCommand::Remove { range } => {
                change(&connection, "/ranges", &WideRange { range, times: 1, note: None }, out)
            }
            RangeCommand::List => {
                let ranges: Vec<WideRange> = Api::new(&connection)?.get("/ranges")?;
                let rows = ranges.into_iter().map(|it| [it.range, it.times.to_string(), it.note.unwrap_or_default()]);
                Ok(write_table(out, ["RANGE", "TIMES", "NOTE"], rows)?)
            }
        },
        ModerationCommand::Audit { page, connection } => page.show(&connection, "/audit?", out, write_audit),
    }
}

pub(crate) fn change(
    connection: &Connection,
    path: &str,
    body: &impl Serialize,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let Done { text } = Api::new(connection)?.post(path, body)?;
    Ok(writeln!(out, "{}", printable(&text))?)
}

impl PageArguments {
    /// `route` ends where a key of its query can begin.
    pub(crate) fn show<T: Answer, W: Write>(
        self,
        connection: &Connection,
        route: &str,
        out: &mut W,
        write: impl FnOnce(&mut W, Vec<T>) -> std::io::Result<()>,
    ) -> anyhow::Result<()> {
        let after = self.after.map_or_else(String::new, |after| format!("&after={}", escaped(&after)));
        let Page { items, next } = Api::new(connection)?.get(&format!("{route}limit={}{after}", self.limit))?;
        write(out, items)?;
        Ok(next.map_or(Ok(()), |next| writeln!(out, "There are more, with --after {next:?}."))?)
    }
}

fn write_reports(out: &mut impl Write, reports: Vec<Report>) -> std::io::Result<()> {
    if reports.is_empty() {
        writeln!(out, "No report is open.")?;
    }
    for Report { id, at, reporter, reason, room, line, lines, author } in reports {
        let place = room.map_or_else(|| "the lobby".into(), |code| format!("room {code}"));
        let reason = reason.map_or_else(String::new, |reason| format!(": {reason}"));
        writeln!(out, "{}", printable(&format!("Report {id} by {reporter}, {} UTC, in {place}{reason}", time(at))))?;
        let renamed = author.filter(|now| lines.iter().any(|it| it.id == line && it.nick != *now));
        for Line { id, nick, text } in lines {
            writeln!(out, "{} {id}  {}", if id == line { '>' } else { ' ' }, printable(&format!("{nick}: {text}")))?;
        }
        if let Some(now) = renamed {
            writeln!(out, "Its author is now {}.", printable(now.as_str()))?;
        }
    }
    Ok(())
}

fn write_audit(out: &mut impl Write, entries: Vec<AuditEntry>) -> std::io::Result<()> {
    let rows = entries.into_iter().map(|AuditEntry { at, by, moderator, action, subject, detail, reason, .. }| {
        let [subject, detail, reason] = [subject, detail, reason].map(Option::unwrap_or_default);
        [time(at), moderator.map_or(by, |nick| format!("moderator {nick}")), action, subject, detail, reason]
    });
    write_table(out, ["TIME (UTC)", "BY", "ACTION", "SUBJECT", "DETAIL", "REASON"], rows)
}

pub(crate) fn write_players(out: &mut impl Write, players: Vec<PlayerEntry>) -> std::io::Result<()> {
    let rows = players.into_iter().map(|it| {
        let marks = [
            (it.online, "online"),
            (it.moderator, "moderator"),
            (it.muted, "muted"),
            (it.banned, "banned"),
            (!it.holds_nick, "lost the nick"),
        ];
        let state = Vec::from_iter(marks.into_iter().filter_map(|(holds, word)| holds.then_some(word))).join(", ");
        [it.nick.to_string(), time(it.last_seen), it.devices.to_string(), state, it.id]
    });
    write_table(out, ["NICK", "LAST SEEN (UTC)", "DEVICES", "STATE", "ID"], rows)
}

fn time(seconds: u64) -> String {
    DateTime::from_timestamp(seconds.cast_signed(), 0).unwrap_or_default().format("%Y-%m-%d %H:%M").to_string()
}
