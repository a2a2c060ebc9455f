//! What fills the window under the top bar.

mod arrival;
mod correspondence;
mod devices;
mod history;
mod hosting;
mod internet;
mod invitation;
mod join;
mod lobby;
mod matches;
mod playing;
mod replay_viewer;
mod room;
mod settings;

use std::path::PathBuf;

use egui::Ui;
use parlor_model::{Nick, RoomCode};
use parlor_words::say;

use self::replay_viewer::ReplayViewer;
use crate::client::Client;
use crate::parts::game_dialog::GameDialog;
use crate::parts::loading;
use crate::replay::Source;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Page {
    /// The lobby, the room or the match: wherever the player is.
    Play,
    /// Your move.
    Matches,
    Join,
    Host,
    History,
    Settings,
}

/// What a page asks of the app.
pub(crate) enum Intent {
    Show(Page),
    Open(GameDialog),
    OpenFile(PathBuf),
    Watch(Source),
    Profile(Nick),
    /// One of the player's own matches.
    Enter(RoomCode),
    Resign,
    LeaveRoom,
    StopHosting,
    CloseTunnel,
}

/// What the pages remember between frames.
#[derive(Default)]
pub(crate) struct Pages {
    arrival: arrival::Arrival,
    pub(crate) join: join::Join,
    hosting: hosting::Hosting,
    history: history::History,
    /// With the page that closing it goes back to.
    replay: Option<(ReplayViewer, Page)>,
    settings: settings::SettingsPage,
}

impl Pages {
    /// The player has turned to another page.
    pub(crate) fn reset(&mut self) {
        *self = Self::default();
    }

    pub(crate) fn watch(&mut self, client: &Client, source: Source, opened_from: Page) {
        // A link or a file comes from no page that shows its match.
        let back = if matches!(source, Source::Host { .. }) { opened_from } else { Page::History };
        self.replay = Some((ReplayViewer::new(client, source), back));
    }
}

pub(crate) fn show(ui: &mut Ui, page: Page, pages: &mut Pages, client: &mut Client) -> Option<Intent> {
    match page {
        Page::Play | Page::Matches => match client.host.as_ref().filter(|host| host.is_inside()) {
            None => pages.arrival.show(ui, client),
            Some(_) if page == Page::Matches => matches::show(ui, client),
            Some(host) if host.room.is_none() && host.is_opening_match() => {
                loading::busy(ui, say!("arrival-going-to-match"), "", |_| ());
                None
            }
            Some(host) if host.on_stage.is_some() => playing::show(ui, client),
            Some(host) if host.room.is_some() => room::show(ui, client),
            Some(_) => lobby::show(ui, client),
        },
        Page::Join => pages.join.show(ui, client),
        Page::Host => pages.hosting.show(ui, client),
        Page::History if pages.replay.is_some() => {
            let (_, back) = pages.replay.take_if(|(viewer, _)| !viewer.show(ui, client))?;
            // History keeps its place.
            (back != Page::History).then_some(Intent::Show(back))
        }
        Page::History => pages.history.show(ui, client),
        Page::Settings => {
            pages.settings.show(ui, client);
            None
        }
    }
}
