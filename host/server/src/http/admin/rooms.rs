//! The admin's routes for the rooms of all hosts.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query, State};
use parlor_model::{Nick, RoomCode, RoomListing};

use super::moderation::{page, page_size};
use super::{Answer, NoBody, failed, refused};
use crate::admin::{Closed, Page, PageQuery};
use crate::audit::{Actor, Audit, Deed};
use crate::health::Health;
use crate::http::not_found;
use crate::notices::{Notice, Notices};
use crate::rooms::{Locator, Place, Rooms, no_such_room};
use crate::tasks::blocking;

const CLOSE_TRIES: u32 = 50;
const CLOSE_RETRY_DELAY: Duration = Duration::from_millis(100);

pub(crate) struct RoomAdmin {
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) locator: Locator,
    pub(crate) health: Health,
    pub(crate) notices: Notices,
    pub(crate) audit: Audit,
}

pub(super) async fn list(State(locator): State<Locator>) -> Answer<Vec<RoomListing>> {
    locator.all_rooms().await.map(Json).map_err(failed)
}

pub(super) async fn list_page(
    State(locator): State<Locator>,
    Query(query): Query<PageQuery>,
) -> Answer<Page<RoomListing>> {
    let size = page_size(&query)?;
    let after: Option<RoomCode> = query.after.map(|code| code.parse()).transpose().map_err(refused)?;
    let wanted = query.search.unwrap_or_default().trim().to_lowercase();
    let fits = |room: &RoomListing| {
        let mut words = room.players.iter().map(Nick::as_str).chain([room.code.as_str(), &room.game]);
        Some(room.code) > after && words.any(|word| word.to_lowercase().contains(&wanted))
    };
    let mut rooms = locator.all_rooms().await.map_err(failed)?;
    let found = blocking(move || {
        // A database may order text in another way.
        rooms.sort_by_key(|room| room.code);
        rooms.into_iter().filter(fits).take(size + 1).collect()
    });
    Ok(page(found, size, |room| room.code.to_string()))
}

pub(super) async fn close(State(admin): State<Arc<RoomAdmin>>, Path(code): Path<String>, _: NoBody) -> Answer<Closed> {
    let code: RoomCode = code.parse().map_err(refused)?;
    let closed = close_anywhere(&admin, code).await?;
    admin.audit.record(Deed::new(Actor::Admin, "close_room").about(code)).await;
    Ok(closed)
}

async fn close_anywhere(admin: &RoomAdmin, code: RoomCode) -> Answer<Closed> {
    admin.health.require_store().map_err(failed)?;
    if let Place::Elsewhere(..) = admin.locator.place_of(code).await.map_err(failed)? {
        return close_elsewhere(admin, code).await;
    }
    let answer = admin.rooms.close(code).ok_or_else(|| not_found(no_such_room(code)))?;
    answer.await.map_err(failed)?.map_err(failed)?;
    let is_stored = admin.rooms.committer.settled().await;
    is_stored.then_some(Json(Closed { code })).ok_or_else(|| failed("the store failed; try again"))
}

async fn close_elsewhere(admin: &RoomAdmin, code: RoomCode) -> Answer<Closed> {
    for _ in 0..CLOSE_TRIES {
        admin.notices.tell(Notice::Close(code));
        tokio::time::sleep(CLOSE_RETRY_DELAY).await;
        if let Place::Nowhere = admin.locator.place_of(code).await.map_err(failed)? {
            return Ok(Json(Closed { code }));
        }
    }
    Err(failed("the host that has the room does not answer; try again"))
}
