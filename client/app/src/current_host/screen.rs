//! The screen of the room's match, between the connection and the window.

use std::time::{Duration, Instant};

use egui::{Context, Ui};
use parlor_connection::{Feed, Loading, Session};
use parlor_model::{MatchId, MatchTime};
use parlor_profile::Settings;
use parlor_protocol::ClientMessage;
use parlor_view::{Output, Sound, Stage};

use super::CurrentHost;
use crate::modules::{Game, Modules};

/// Keeps a screen that always wants a frame from taking a whole core where the display does not pace it.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(crate) struct MatchScreen {
    open: Option<Open>,
    /// Whether this frame has drawn the screen.
    pub(crate) was_shown: bool,
    pub(crate) cues: Cues,
}

struct Open {
    match_id: MatchId,
    game: Game,
    stage: Stage,
    failed: bool,
}

/// What the screen has asked of the player's ears and eyes.
#[derive(Default)]
pub(crate) struct Cues {
    pub(crate) sounds: Vec<Sound>,
    pub(crate) attention: bool,
}

impl MatchScreen {
    pub(crate) fn has_failed(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.failed)
    }
}

impl CurrentHost {
    /// Runs and draws the screen in all of `ui`. Tells whether there is one.
    pub(crate) fn show_screen(&mut self, ui: &mut Ui, modules: &Modules, settings: &Settings) -> bool {
        let (Some(feed), Some(open)) = (self.feed_screen(modules, settings), &mut self.screen.open) else {
            return false;
        };
        let output = open.stage.show(ui, feed.now);
        wake_at(ui, open.stage.next_frame(), &feed);
        self.screen.was_shown = true;
        self.obey(output);
        true
    }

    /// Gives the screen its news and wake-ups while it is not drawn.
    pub(crate) fn tick_screen(&mut self, context: &Context, modules: &Modules, settings: &Settings) {
        let (Some(feed), Some(open)) = (self.feed_screen(modules, settings), &mut self.screen.open) else { return };
        let output = open.stage.tick(feed.now);
        wake_at(context, open.stage.next_wake(), &feed);
        self.obey(output);
    }

    pub(crate) fn reopen_screen(&self) {
        self.connection.with(Session::reopen_screen);
    }

    /// Opens a new screen if one is due, and hands it the news. The rest of the feed is returned.
    fn feed_screen(&mut self, modules: &Modules, settings: &Settings) -> Option<Feed> {
        let players = self.players()?;
        let (opened, feed) = self.connection.with(|session| {
            // The session may have run ahead of this frame into another room. Its unread events would then close the
            // new screen, which it gives only once. They bring a frame of their own.
            let wanted = session
                .wanted_screen()
                .filter(|_| !session.has_events())
                .map(|hash| modules.cache.get(hash, Some(&self.origin())));
            let opened =
                if let Some(Loading::Ready(game)) = wanted { session.open_screen().zip(Some(game)) } else { None };
            (opened, session.feed(Instant::now()))
        });
        if let Some((opening, game)) = opened {
            let stage = game.open(opening.viewer, &opening.table, players.clone(), settings, self.state.is_rated());
            self.screen.open = Some(Open { match_id: opening.match_id, game, stage, failed: false });
        }
        let (mut feed, open) = feed.zip(self.screen.open.as_mut())?;
        settings.refresh(&mut open.stage, open.game.module.manifest(), players);
        open.stage.conditions.rated = self.state.is_rated();
        open.stage.tell(feed.news.drain(..));
        Some(feed)
    }

    fn obey(&mut self, Output { actions, sounds, attention, fault }: Output) {
        let Some(open) = &mut self.screen.open else { return };
        for action in actions {
            self.connection.with(|session| session.act(open.match_id, action));
        }
        self.screen.cues.sounds.extend(sounds);
        self.screen.cues.attention |= attention;
        if let Some(fault) = fault {
            tracing::warn!("the screen of {:?} has stopped: {fault}", open.game.module);
            open.failed = true;
            self.connection
                .send(ClientMessage::ScreenFailed { hash: open.game.module.hash(), cause: fault.to_string() });
        }
    }
}

fn wake_at(context: &Context, time: Option<MatchTime>, feed: &Feed) {
    if let Some(wait) = feed.wait_until(time) {
        context.request_repaint_after(Duration::from_millis(wait).max(SHORTEST_FRAME));
    }
}
