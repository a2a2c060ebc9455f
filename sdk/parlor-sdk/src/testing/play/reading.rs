//! What a test can read of a match.

use std::collections::BTreeSet;

use super::{Match, Viewer};
use crate::glue::RunningScreen;
use crate::testing::Transcript;
use crate::testing::client::Part;
use crate::view::{Node, View};
use crate::{Frame, Game, Outcome, Screen, Seat};

/// Looking at the match.
impl<G: Game> Match<G> {
    /// What a viewer is looking at: the view of their latest frame. `input(viewer, [])` makes a new frame.
    #[track_caller]
    pub fn view(&self, viewer: impl Into<Viewer>) -> View {
        self.frame(viewer).view().clone()
    }

    /// The [`view`](Self::view), with when it next changes by itself.
    #[track_caller]
    pub fn frame(&self, viewer: impl Into<Viewer>) -> Frame {
        // Drawing changes nothing, so only the frames that a test looks at are drawn.
        let RunningScreen { screen, context, .. } = self.running_screen(viewer.into());
        let frame = screen.view(context);
        let mut ids = BTreeSet::new();
        for id in frame.view().controls().into_iter().filter_map(Node::id) {
            assert!(ids.insert(id), "two nodes of the view have the id `{id}`");
        }
        let mut keys = BTreeSet::new();
        for key in frame.view().keys() {
            assert!(keys.insert(key), "two nodes of the view have the key `{key}`");
        }
        frame
    }

    /// What a viewer has been sent, and has played.
    pub fn transcript(&self, viewer: impl Into<Viewer>) -> &Transcript<G> {
        &self.client(viewer.into()).transcript
    }

    /// How the match ended, once it has. The referee gets no event after that.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whose move it is, as a host would say.
    pub fn awaiting(&self) -> Option<Vec<Seat>> {
        Some(self.engine.progress.awaiting()?.into_iter().map(|seat| Seat(seat.0)).collect())
    }

    /// The referee's state.
    pub fn referee(&self) -> &G::Referee {
        &self.engine.referee.running.referee
    }

    /// The referee's state as the host would store it.
    pub fn snapshot(&self) -> Vec<u8> {
        self.engine.referee.snapshot()
    }

    /// The state of a person's screen.
    #[track_caller]
    pub fn screen(&self, viewer: impl Into<Viewer>) -> &G::Screen {
        &self.running_screen(viewer.into()).screen
    }

    /// The state of the bot in a seat.
    #[track_caller]
    pub fn bot(&self, seat: Seat) -> &G::Bot {
        match &self.seats[seat.index()].part {
            Part::Bot(running) => &running.bot,
            Part::Screen(_) => panic!("{seat:?} is no bot"),
        }
    }

    #[track_caller]
    pub(super) fn running_screen(&self, viewer: Viewer) -> &RunningScreen<G> {
        match &self.client(viewer).part {
            Part::Screen(running) => running,
            Part::Bot(_) => panic!("{viewer:?} is a bot, which has no screen"),
        }
    }
}
