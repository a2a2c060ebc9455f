//! What the page of a room's link says before its visitor has a nick.
//!
//! Whoever has the code may watch the room, and so learn its game and its players. Guessing codes here is no quicker
//! than over sockets. A closed host says nothing, since a request for a page has no token.

use std::sync::Arc;
use std::time::Duration;

use axum::http::{HeaderMap, header};
use parlor_model::Nick;
use tokio::time::timeout;

use crate::door::Door;
use crate::modules::Modules;
use crate::rooms::{Locator, Place};

/// The page is worth more than these words, so it does not wait long for a shared store or a takeover.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct InvitationLines {
    pub(crate) door: Arc<Door>,
    pub(crate) locator: Locator,
    pub(crate) modules: Arc<Modules>,
}

impl InvitationLines {
    /// The game's title in the visitor's language, the days for a move or an empty line, and then each seated nick. None
    /// unless the path is an open room's.
    pub(super) async fn at(&self, path: &str, request: &HeaderMap) -> Option<String> {
        let rest = path.strip_prefix("/room/").filter(|_| !self.door.is_closed())?;
        let code = rest.split(|it: char| it != '-' && !it.is_ascii_alphanumeric()).next()?;
        let room = match timeout(SEARCH_TIMEOUT, self.locator.place_of(code.parse().ok()?)).await.ok()?.ok()? {
            Place::Here(room) | Place::Elsewhere(Some(room), _) => room,
            Place::Elsewhere(None, _) | Place::Nowhere => return None,
        };
        let languages = request.get(header::ACCEPT_LANGUAGE).and_then(|list| list.to_str().ok()).unwrap_or_default();
        let language = languages.split([',', ';']).next().unwrap_or_default().trim();
        let module = self.modules.active(&room.game)?;
        let title = module.manifest().translate(language, &module.manifest().title);
        let days = room.days_per_move.map(|days| days.to_string()).unwrap_or_default();
        Some([title, &days].into_iter().chain(room.players.iter().map(Nick::as_str)).collect::<Vec<_>>().join("\n"))
    }
}
