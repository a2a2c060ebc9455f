//! The lists that the open page shows, and which part of them.

use parlor_admin::{
    AuditEntry, BanInfo, InvitationInfo, Line, MuteInfo, Page, PlayerEntry, Report, VersionInfo, WideRange,
};
use parlor_client_core::words::sentence;
use parlor_model::{Nick, RoomCode, RoomListing};
use serde::de::DeserializeOwned;

use super::{Call, Client, escaped};
use crate::route::Route;

/// No list shows more at once.
pub(crate) const PAGE: usize = 50;

/// Each is None until the host has answered.
#[derive(Default)]
pub(crate) struct Lists {
    pub(crate) versions: Option<Vec<VersionInfo>>,
    pub(crate) rooms: Option<Page<RoomListing>>,
    pub(crate) players: Option<Page<PlayerEntry>>,
    pub(crate) moderators: Option<Vec<Nick>>,
    pub(crate) reports: Option<Page<Report>>,
    pub(crate) bans: Option<Vec<BanInfo>>,
    pub(crate) mutes: Option<Vec<MuteInfo>>,
    pub(crate) ranges: Option<Vec<WideRange>>,
    pub(crate) invitations: Option<Vec<InvitationInfo>>,
    pub(crate) audit: Option<Page<AuditEntry>>,
    pub(crate) chat: Option<Vec<Line>>,
    /// Whose chat that is, if not the lobby's.
    pub(crate) chat_room: Option<RoomCode>,
    /// It is shown on every page. There may be more than a page of them.
    pub(crate) open_reports: usize,
    pub(crate) search: String,
    /// The `after` of this page, and of each between the first and this.
    pub(crate) trail: Vec<String>,
    pub(crate) fault: Option<String>,
    pub(super) pending: u32,
    /// Only the answers of the latest round are taken.
    round: u32,
}

impl Lists {
    pub(super) fn leave(&mut self) {
        *self = Self { open_reports: self.open_reports, round: self.round, ..Self::default() };
    }
}

impl Client {
    pub(crate) fn search(&mut self, text: String) {
        self.lists.search = text;
        self.lists.trail.clear();
        if matches!(self.route, Route::Rooms | Route::Players) {
            self.refresh();
        }
    }

    /// Goes on to the page after this one, or else back.
    pub(crate) fn turn_page(&mut self, next: Option<String>) {
        match next {
            Some(next) if self.lists.trail.last() == Some(&next) => {}
            Some(next) => self.lists.trail.push(next),
            None => _ = self.lists.trail.pop(),
        }
        self.refresh();
    }

    pub(crate) fn refresh(&mut self) {
        (self.lists.round, self.lists.pending) = (self.lists.round + 1, 0);
        let after = self.lists.trail.last().map_or_else(String::new, |after| format!("&after={}", escaped(after)));
        let page = format!("?limit={PAGE}{after}");
        let search = format!("{page}&search={}", escaped(self.lists.search.trim()));
        self.load(&format!("reports?limit={PAGE}"), |lists, it: Page<Report>| {
            lists.open_reports = it.items.len() + usize::from(it.next.is_some());
        });
        match self.route {
            Route::Games => self.load("modules", |lists, it| lists.versions = it),
            Route::Rooms => self.load(&format!("rooms/page{search}"), |lists, it| lists.rooms = it),
            Route::Players => {
                self.load(&format!("players{search}"), |lists, it| lists.players = it);
                self.load("moderators", |lists, it| lists.moderators = it);
            }
            Route::Reports => self.load(&format!("reports{page}"), |lists, it| lists.reports = it),
            Route::Bans => {
                self.load("bans", |lists, it| lists.bans = it);
                self.load("mutes", |lists, it| lists.mutes = it);
                self.load("ranges", |lists, it| lists.ranges = it);
            }
            Route::Invitations => self.load("invitations", |lists, it| lists.invitations = it),
            Route::Announcements => self.load("chat", |lists, it| lists.chat = it),
            Route::Audit => self.load(&format!("audit{page}"), |lists, it| lists.audit = it),
            Route::Overview | Route::Backup | Route::More => {}
        }
        self.lists.chat_room.take_if(|_| self.dialog.is_none());
        if let Some(room) = self.lists.chat_room {
            self.load(&format!("chat?room={room}"), |lists, it| lists.chat = it);
        }
        self.lists.fault = None;
    }

    fn load<T: DeserializeOwned + 'static>(&mut self, path: &str, keep: fn(&mut Lists, T)) {
        let round = self.lists.round;
        self.lists.pending += 1;
        let call = Call::get(path).then(move |client, list| {
            if client.lists.round == round {
                keep(&mut client.lists, list);
            }
        });
        self.send(call, move |client, result| {
            if client.lists.round == round {
                client.lists.pending -= 1;
                client.lists.fault = result.err().map(sentence).or(client.lists.fault.take());
            }
        });
    }
}
