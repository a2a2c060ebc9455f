//! The admin's route for clearing high scores.

use axum::Json;
use axum::extract::State;
use parlor_store::ScoreFilter;

use super::{Answer, failed, refusal, refused};
use crate::admin::{Cleared, Scores};
use crate::audit::{Actor, Audit, Deed};
use crate::http::not_found;
use crate::people::named_player;

pub(super) async fn clear(
    State(audit): State<Audit>,
    Json(Scores { game, table, player }): Json<Scores>,
) -> Answer<Cleared> {
    if game.is_none() && player.is_none() {
        return Err(refused("name a game, a player or both"));
    }
    let storage = &audit.storage;
    let scope = Vec::from_iter([game.as_deref().or(Some("every game")), table.as_deref()].into_iter().flatten());
    let mut deed = Deed::new(Actor::Admin, "clear_scores").with(scope.join(", "));
    let mut filter = ScoreFilter { game, table, player: None };
    if let Some(who) = player {
        let (player, nick) = named_player(storage, &who).await.map_err(refusal)?;
        (filter.player, deed) = (Some(player), deed.to(player, &nick));
    }
    match storage.run(move |store| store.clear_scores(&filter)).await.map_err(failed)? {
        0 => Err(not_found("there are no such scores; a game goes by its id, and a table by its exact name")),
        cleared => {
            audit.record(deed).await;
            Ok(Json(Cleared { cleared }))
        }
    }
}
