//! The admin's route for clearing high scores.

use axum::Json;
use axum::extract::State;
use parlor_model::Nick;
use parlor_store::ScoreFilter;

use super::{Answer, failed, refused};
use crate::admin::{Cleared, Scores};
use crate::http::not_found;
use crate::storage::Storage;

pub(super) async fn clear(
    State(storage): State<Storage>,
    Json(Scores { game, table, player }): Json<Scores>,
) -> Answer<Cleared> {
    if game.is_none() && player.is_none() {
        return Err(refused("name a game, a player or both"));
    }
    let mut filter = ScoreFilter { game, table, player: None };
    if let Some(who) = player {
        let nick: Nick = who.parse().map_err(refused)?;
        let holder = storage.run(move |store| store.nick_holder(&nick)).await.map_err(failed)?;
        filter.player = Some(holder.ok_or_else(|| not_found(format!("nobody has the nick {who:?}")))?.id);
    }
    match storage.run(move |store| store.clear_scores(&filter)).await.map_err(failed)? {
        0 => Err(not_found("there are no such scores; a game goes by its id, and a table by its exact name")),
        cleared => Ok(Json(Cleared { cleared })),
    }
}
