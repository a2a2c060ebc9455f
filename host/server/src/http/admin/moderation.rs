//! The admin's routes for moderators, ranges, lines of chat, reports, the audit log and the list of players.

use axum::Json;
use axum::extract::{Query, State};
use parlor_model::{Nick, RoomCode};
use parlor_store::{ListedPlayer, Numbered};

use super::people::{Acts, order};
use super::{Answer, done, failed, refusal, refused};
use crate::addresses::AddressRange;
use crate::admin::{
    AuditEntry, ChatQuery, CloseReport, DeleteLine, Done, Line, Named, Page, PageQuery, PlayerEntry, Report, WideRange,
};
use crate::audit::{Actor, Deed};
use crate::http::{Refusal, not_found};
use crate::people::{self, read_id, read_reason, write_id};

const PAGE: usize = 50;
const LONGEST_PAGE: usize = 200;
const WIDEST: u32 = 1000;

pub(super) async fn moderators(State(measures): Acts) -> Answer<Vec<Nick>> {
    Ok(Json(measures.moderators().await.map_err(refusal)?.into_iter().map(|(_, nick)| nick).collect()))
}

pub(super) async fn add_moderator(State(measures): Acts, Json(Named { nick }): Json<Named>) -> Answer<Done> {
    let (player, nick) = measures.holder(&nick).await.map_err(refusal)?;
    let adding = measures
        .roles
        .change(move |it| (!it.moderators.contains(&player)).then(|| it.moderators.push(player)).is_some());
    if adding.await.map_err(failed)? {
        measures.audit.record(Deed::new(Actor::Admin, "add_moderator").to(player, &nick)).await;
    }
    done(Ok(format!("{nick} is a moderator.")))
}

pub(super) async fn remove_moderator(State(measures): Acts, Json(Named { nick }): Json<Named>) -> Answer<Done> {
    let (key, id) = (nick.parse::<Nick>().ok().map(|nick| nick.key()), read_id(&nick));
    let found = measures
        .moderators()
        .await
        .map_err(refusal)?
        .into_iter()
        .find(|(player, nick)| Some(nick.key()) == key || Some(*player) == id);
    let (player, nick) = found.ok_or_else(|| not_found(format!("{nick:?} is no moderator")))?;
    let removing = measures.roles.change(move |it| it.moderators.extract_if(.., |id| *id == player).count() > 0);
    if removing.await.map_err(failed)? {
        measures.audit.record(Deed::new(Actor::Admin, "remove_moderator").to(player, &nick)).await;
    }
    done(Ok(format!("{nick} is no longer a moderator.")))
}

pub(super) async fn ranges(State(measures): Acts) -> Answer<Vec<WideRange>> {
    let ranges = measures.roles.current().await.map_err(failed)?.ranges.into_iter();
    Ok(Json(ranges.map(|it| WideRange { range: it.range.into(), times: it.times, note: it.note }).collect()))
}

pub(super) async fn set_range(State(measures): Acts, Json(wanted): Json<WideRange>) -> Answer<Done> {
    let range = AddressRange::try_from(wanted.range).map_err(refused)?.trimmed();
    let (times, note) = (wanted.times, read_reason(wanted.note).map_err(refusal)?);
    if !(1..=WIDEST).contains(&times) {
        return Err(refused(format!("a range can have from 1 to {WIDEST} times the usual limits")));
    }
    let (name, limits) = (String::from(range), format!("{times} times the usual limits"));
    let deed = Deed::new(Actor::Admin, "set_range").about(&name).with(&limits).because(note.clone());
    let setting = measures.roles.change(move |roles| {
        let had = roles.ranges.extract_if(.., |old| old.range == range).count() > 0;
        roles.ranges.extend((times > 1).then(|| people::WideRange { range, times, note: note.clone() }));
        had || times > 1
    });
    if !setting.await.map_err(failed)? {
        return Err(not_found(format!("{name} is not among the ranges with wider limits")));
    }
    measures.audit.record(deed).await;
    done(Ok(format!("Each address in {name} has {}.", if times > 1 { &limits } else { "the usual limits" })))
}

fn room(typed: Option<String>) -> Result<Option<RoomCode>, Refusal> {
    typed.map(|code| code.parse().map_err(refused)).transpose()
}

pub(super) async fn chat(State(measures): Acts, Query(query): Query<ChatQuery>) -> Answer<Vec<Line>> {
    let lines = measures.reach.chat(room(query.room)?).await.map_err(refusal)?.into_iter();
    Ok(Json(lines.map(|line| Line { id: line.id, nick: line.nick, text: line.text.as_str().into() }).collect()))
}

pub(super) async fn delete_line(State(measures): Acts, Json(request): Json<DeleteLine>) -> Answer<Done> {
    done(measures.delete_line(&order(request.reason, None)?, room(request.room)?, request.line).await)
}

pub(super) fn page_size(query: &PageQuery) -> Result<usize, Refusal> {
    let limit = Some(query.limit.unwrap_or(PAGE)).filter(|limit| (1..=LONGEST_PAGE).contains(limit));
    limit.ok_or_else(|| refused(format!("a page has from 1 to {LONGEST_PAGE} items")))
}

/// The id that a page of rows comes before, and its size.
fn numbered_page(query: PageQuery) -> Result<(u64, usize), Refusal> {
    if query.search.is_some() {
        return Err(refused("only players and rooms can be searched for"));
    }
    let before = query.after.as_deref().map_or(Ok(u64::MAX), str::parse);
    Ok((before.map_err(|_| refused("`after` is the `next` of the page before"))?, page_size(&query)?))
}

/// `items` has one too many if there is a next page.
pub(super) fn page<T>(mut items: Vec<T>, size: usize, name: impl Fn(&T) -> String) -> Json<Page<T>> {
    let next = (items.len() > size).then(|| name(&items[size - 1]));
    items.truncate(size);
    Json(Page { items, next })
}

pub(super) async fn reports(State(measures): Acts, Query(query): Query<PageQuery>) -> Answer<Page<Report>> {
    let (before, size) = numbered_page(query)?;
    let reading = measures.audit.storage.run(move |store| {
        let report = |Numbered { id, at, item }: Numbered<parlor_store::Report>| {
            // Whoever has the line's nick by now may be someone else.
            let player = item.lines.iter().find(|line| line.id == item.line).and_then(|line| line.player);
            let author = player.map(|player| store.nick_of(player)).transpose()?.flatten();
            let lines = item.lines.into_iter().map(|it| Line { id: it.id, nick: it.nick, text: it.text }).collect();
            let (reporter, reason, room, line) = (item.reporter_nick, item.reason, item.room, item.line);
            Ok(Report { id, at, reporter, reason, room, line, lines, author })
        };
        store.reports(before, size + 1)?.into_iter().map(report).collect::<parlor_store::Result<_>>()
    });
    Ok(page(reading.await.map_err(failed)?, size, |report: &Report| report.id.to_string()))
}

pub(super) async fn close_report(State(measures): Acts, Json(request): Json<CloseReport>) -> Answer<Done> {
    let (id, order) = (request.id, order(request.reason, None)?);
    let report = measures.audit.storage.run(move |store| store.close_report(id)).await.map_err(failed)?;
    let report = report.ok_or_else(|| not_found(format!("there is no open report {id}")))?;
    let mut deed = order.deed("close_report").with(format!("report {id}"));
    if let Some(line) = report.lines.iter().find(|line| line.id == report.line) {
        deed = Deed { player: line.player, ..deed.about(&line.nick).with(format!("report {id}: {}", line.text)) };
    }
    measures.audit.record(deed).await;
    done(Ok(format!("Closed report {id}.")))
}

pub(super) async fn audit(State(measures): Acts, Query(query): Query<PageQuery>) -> Answer<Page<AuditEntry>> {
    let (before, size) = numbered_page(query)?;
    let rows = measures.audit.storage.run(move |store| store.audit(before, size + 1)).await.map_err(failed)?;
    let entries =
        rows.into_iter().map(|Numbered { id, at, item: Deed { by, action, subject, detail, reason, .. } }| {
            let moderator = if let Actor::Moderator(_, nick) = &by { Some(nick.clone()) } else { None };
            AuditEntry { id, at, by: by.kind().into(), moderator, action, subject, detail, reason }
        });
    Ok(page(entries.collect(), size, |entry: &AuditEntry| entry.id.to_string()))
}

pub(super) async fn players(State(measures): Acts, Query(query): Query<PageQuery>) -> Answer<Page<PlayerEntry>> {
    let size = page_size(&query)?;
    let key = |typed: Option<String>| match typed.filter(|typed| !typed.trim().is_empty()) {
        Some(typed) => typed.parse::<Nick>().map(|nick| nick.key()).map_err(refused),
        None => Ok(String::new()),
    };
    // Those who have lost a nick follow its holder, and a page that ends with one adds their id to the nick.
    let after = query.after.unwrap_or_default();
    let split = after.rsplit_once(' ').and_then(|(nick, id)| Some((nick, Some(read_id(id)?))));
    let (nick, id) = split.unwrap_or((after.as_str(), None));
    let (start, after) = (key(query.search)?, (key(Some(nick.to_owned()))?, id));
    let listing = measures.audit.storage.run(move |store| {
        let place = |row: &ListedPlayer| (row.nick.key(), (!row.holds_nick).then_some(row.id));
        let mut rows = store.players(&start, &after.0, size + 1)?;
        rows.extend(store.former_holders(&start)?.into_iter().filter(|row| place(row) > after));
        rows.sort_by_cached_key(place);
        rows.truncate(size + 1);
        Ok::<_, parlor_store::Error>(rows)
    });
    let rows = listing.await.map_err(failed)?;
    let online = measures.reach.online(rows.iter().map(|row| row.id).collect()).await;
    let roles = measures.roles.current().await.map_err(failed)?;
    let entries = rows.into_iter().map(|row| PlayerEntry {
        id: write_id(row.id),
        holds_nick: row.holds_nick,
        online: online.contains(&row.id),
        last_seen: row.seen_at,
        devices: row.devices,
        moderator: roles.moderators.contains(&row.id),
        muted: roles.mute_of(row.id).is_some(),
        banned: measures.moderation.bans.check(Some(row.id), None).is_err(),
        nick: row.nick,
    });
    let name = |it: &PlayerEntry| if it.holds_nick { it.nick.to_string() } else { format!("{} {}", it.nick, it.id) };
    Ok(page(entries.collect(), size, name))
}
