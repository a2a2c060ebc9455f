//! The screen of the room's match, between the connection and the page.

use std::rc::Rc;

use parlor_client_core::takes_input;
use parlor_model::MatchId;
use parlor_protocol::ClientMessage;
use parlor_web_view::{Game, Output, Stage, uses_touch};
use sycamore::web::document;
use web_time::{Duration, Instant};

use super::{Client, Connection, cell};

/// A screen that wants a picture within this many milliseconds gets the next frame.
const FRAME_MILLIS: u64 = 16;
/// Keeps a hidden screen that always wants a call from taking a whole core.
const SHORTEST_WAIT_MILLIS: u64 = 4;

pub(super) struct MatchScreen {
    match_id: MatchId,
    game: Game,
    stage: Stage,
    /// Another match or another module has begun, whose screen is not open yet.
    is_outdated: bool,
}

impl Client {
    /// A screen's first picture comes some time after it has been opened.
    pub(crate) fn has_picture(&self) -> bool {
        self.screen.as_ref().is_some_and(|screen| !screen.is_outdated && screen.stage.has_picture())
    }

    pub(crate) fn has_screen_failed(&self) -> bool {
        self.screen.as_ref().is_some_and(|screen| screen.stage.fault().is_some())
    }

    pub(crate) fn wants_pad(&self) -> bool {
        self.profile.pad.unwrap_or_else(uses_touch)
    }

    pub(super) fn is_match_in_view(&self) -> bool {
        self.match_slot.is_connected() && !document().hidden()
    }

    /// Opens a new screen if one is due, hands it the news, and runs it.
    pub(super) fn run_screen(&mut self) {
        self.open_screen();
        if self.has_changed {
            self.refresh_screen();
        }
        let is_in_view = self.is_match_in_view();
        let (Some(Connection { session, .. }), Some(screen)) = (&mut self.connection, &mut self.screen) else { return };
        let now = Instant::now();
        let feed = session.feed(now);
        self.has_changed |= std::mem::replace(&mut screen.is_outdated, feed.is_none()) != feed.is_none();
        let Some(mut feed) = feed else { return };
        let stage = &mut screen.stage;
        let had_picture = stage.has_picture();
        stage.tell(feed.news.drain(..));
        let Output { actions, sounds, attention, fault } =
            if is_in_view { stage.show(feed.now) } else { stage.tick(feed.now) };
        self.has_changed |= stage.has_picture() != had_picture;
        match feed.wait_until(if is_in_view { stage.next_frame() } else { stage.next_wake() }) {
            Some(..=FRAME_MILLIS) if is_in_view => self.alarm.ring_for_frame(),
            Some(wait) => self.alarm.ring_by(now + Duration::from_millis(wait.max(SHORTEST_WAIT_MILLIS))),
            None => {}
        }
        // The first move takes the offer to abort away.
        self.has_changed |= fault.is_some() || (!actions.is_empty() && !session.has_moved());
        actions.into_iter().for_each(|action| session.act(screen.match_id, action));
        if let Some(fault) = fault {
            session.send(ClientMessage::ScreenFailed { hash: screen.game.hash(), cause: fault.to_string() });
        }
        self.speaker.play(sounds, self.profile.settings.volume);
        if attention {
            self.call_player();
        }
    }

    fn open_screen(&mut self) -> Option<()> {
        let Connection { session, host, .. } = self.connection.as_mut()?;
        let game = self.modules.want(session.wanted_screen()?, &host.origin())?.clone();
        let players = host.players()?;
        let opening = session.open_screen()?;
        let settings = &self.profile.settings;
        let mut surroundings = settings.surroundings(game.manifest(), players);
        surroundings.conditions.rated = host.is_rated();
        let bindings = settings.bindings(game.manifest());
        let stage = Stage::open(&game, opening.viewer, &opening.table, surroundings, bindings, Rc::new(cell::wake));
        self.match_slot.replace_children_with_node_1(stage.element());
        self.screen = Some(MatchScreen { match_id: opening.match_id, game, stage, is_outdated: false });
        self.has_changed = true;
        Some(())
    }

    fn refresh_screen(&mut self) -> Option<()> {
        let wants_pad = self.wants_pad();
        let host = &self.connection.as_ref()?.host;
        let current = host.room.as_ref()?.current.as_ref()?;
        let MatchScreen { game, stage, .. } = self.screen.as_mut()?;
        self.profile.settings.refresh(stage, game.manifest(), host.players()?);
        stage.conditions.rated = host.is_rated();
        stage.set_takes_input(takes_input(current) && self.dialog.is_none());
        stage.set_has_pad(wants_pad && host.is_playing());
        Some(())
    }
}
