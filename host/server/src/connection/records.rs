//! Answers to what a client asks about the past: matches, results, ratings and high scores.

use parlor_model::{MatchId, Nick, PlayerId};
use parlor_protocol::HostMessage;
use parlor_store::{HistoryQuery, Result, Store};

const PAGE: usize = 50;
/// Of each table, since a game may have many.
const TOP_SCORES: usize = 10;

pub(super) fn history(
    store: &dyn Store,
    viewer: PlayerId,
    game: Option<String>,
    only_own: bool,
    before: Option<MatchId>,
) -> Result<HostMessage> {
    let mut matches = store.history(&HistoryQuery { viewer, only_own, game, before, limit: PAGE + 1 })?;
    let more = matches.len() > PAGE;
    matches.truncate(PAGE);
    Ok(HostMessage::History { matches, more })
}

pub(super) fn leaderboard(store: &dyn Store, viewer: PlayerId, game: String) -> Result<HostMessage> {
    let (top, own) = store.leaderboard(&game, PAGE, viewer)?;
    let high_scores = store.high_scores(&game, TOP_SCORES, viewer)?;
    Ok(HostMessage::Leaderboard { game, top, own, high_scores })
}

/// A nick that nobody holds has no ratings or scores.
pub(super) fn profile(store: &dyn Store, nick: Nick) -> Result<HostMessage> {
    let (ratings, bests) = match store.nick_holder(&nick)? {
        Some(holder) => (store.standings(holder.id)?, store.personal_bests(holder.id)?),
        None => Default::default(),
    };
    Ok(HostMessage::Profile { nick, ratings, bests })
}

pub(super) fn match_result(store: &dyn Store, viewer: PlayerId, id: MatchId) -> Result<HostMessage> {
    Ok(HostMessage::MatchResult { record: store.match_result(id, viewer)? })
}

pub(super) fn missed_result(store: &dyn Store, viewer: PlayerId) -> Result<HostMessage> {
    let record = store.take_missed_match(viewer)?.map(|id| store.match_result(id, viewer)).transpose()?;
    Ok(HostMessage::MissedResult { record: record.flatten() })
}
