//! Puts games' texts into the player's language as they arrive, so that no page has to.

use parlor_model::{MatchRecord, Scorecard};
use parlor_protocol::{GameInfo, HostMessage};
use parlor_words::language;

use super::HostState;

impl HostState {
    pub(super) fn translate(&self, message: &mut HostMessage) {
        let of_games = |games: &mut [GameInfo]| {
            games.iter_mut().for_each(|game| game.manifest = game.manifest.translated(language()));
        };
        match message {
            HostMessage::Welcome(welcome) => of_games(&mut welcome.games),
            HostMessage::Games { games } => of_games(games),
            HostMessage::History { matches, .. } => matches.iter_mut().for_each(|it| self.translate_record(it)),
            HostMessage::MatchResult { record: Some(record) } | HostMessage::MissedResult { record: Some(record) } => {
                self.translate_record(record);
            }
            HostMessage::Room(room) => {
                room.current.iter_mut().for_each(|current| self.translate_results(&room.game, &mut current.scorecard));
            }
            HostMessage::Leaderboard { game, high_scores, .. } => {
                high_scores.iter_mut().for_each(|it| self.translate_text(game, &mut it.table.name));
            }
            HostMessage::Profile { bests, .. } => {
                bests.iter_mut().for_each(|it| self.translate_text(&it.game, &mut it.table.name));
            }
            _ => {}
        }
    }

    /// A record has its texts as its game wrote them then. They stay if this host has no translation of those.
    pub fn translate_record(&self, record: &mut MatchRecord) {
        self.translate_text(&record.game, &mut record.title);
        self.translate_results(&record.game, &mut record.scorecard);
    }

    fn translate_results(&self, game: &str, scorecard: &mut Scorecard) {
        scorecard.reason.iter_mut().for_each(|reason| self.translate_text(game, reason));
        scorecard.table.iter_mut().for_each(|table| self.translate_text(game, &mut table.name));
    }

    fn translate_text(&self, game: &str, text: &mut String) {
        if let Some(game) = self.game(game) {
            *text = game.manifest.translate(language(), text).into();
        }
    }
}
