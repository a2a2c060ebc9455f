//! The host's past matches and leaderboards, asked for when a page wants them.

use parlor_model::{HighScores, MatchRecord, Standing};
use parlor_protocol::{ClientMessage, HostMessage};

use crate::{Session, Status};

/// Each has its top, and the player's own line if that is further down.
pub(super) struct Leaderboard {
    pub(super) ratings: Vec<Standing>,
    pub(super) high_scores: Vec<HighScores>,
}

#[derive(Default)]
pub struct Records {
    /// The game, and whether only the player's own.
    filter: Option<(Option<String>, bool)>,
    /// Answers do not say what they answer, but come in order, so only the last one counts.
    unanswered: usize,
    pub matches: Vec<MatchRecord>,
    pub more: bool,
    /// By game. None while it is on its way.
    boards: Vec<(String, Option<Leaderboard>)>,
}

impl Records {
    pub fn is_waiting(&self) -> bool {
        self.unanswered > 0
    }

    /// Has everything asked for again when it is next wanted.
    pub fn expire(&mut self) {
        self.filter = None;
        self.boards.clear();
    }

    /// An error does not say what it answers, so it may be all the answer that comes.
    pub(super) fn stop_waiting(&mut self) {
        self.unanswered = 0;
    }

    pub(super) fn board(&self, game: &str) -> Option<&Leaderboard> {
        self.boards.iter().find(|(of, _)| of == game)?.1.as_ref()
    }

    pub(super) fn hear(&mut self, message: HostMessage) {
        match message {
            HostMessage::History { matches, more } if self.is_waiting() => {
                self.unanswered -= 1;
                if !self.is_waiting() {
                    self.matches.extend(matches);
                    self.more = more;
                }
            }
            HostMessage::Leaderboard { game, mut top, own, mut high_scores } => {
                let below = own.filter(|own| !top.contains(own));
                top.extend(below);
                for HighScores { top, own, .. } in &mut high_scores {
                    let below = own.take().filter(|own| !top.contains(own));
                    top.extend(below);
                }
                self.boards.retain(|(of, _)| *of != game);
                self.boards.push((game, Some(Leaderboard { ratings: top, high_scores })));
            }
            // The host has only now heard that the player left, which may have ended a match.
            HostMessage::LeftRoom { .. } => self.expire(),
            _ => {}
        }
    }

    /// Asks, unless the matches that it holds are these already.
    pub fn want_matches(&mut self, session: &mut Session, game: Option<String>, mine: bool) {
        let filter = Some((game, mine));
        // A welcome starts the count of answers afresh, so no request may wait for one.
        if self.filter != filter && *session.status() == Status::Online {
            (self.filter, self.matches, self.more) = (filter, Vec::new(), false);
            self.want_older_matches(session);
        }
    }

    pub fn want_older_matches(&mut self, session: &mut Session) {
        let (game, mine) = self.filter.clone().unwrap_or_default();
        self.unanswered += 1;
        session.send(ClientMessage::History { game, mine, before: self.matches.last().map(|last| last.id) });
    }

    pub fn want_board(&mut self, session: &mut Session, game: &str) {
        if self.boards.iter().all(|(of, _)| of != game) {
            self.boards.push((game.into(), None));
            session.send(ClientMessage::Leaderboard { game: game.into() });
        }
    }
}
