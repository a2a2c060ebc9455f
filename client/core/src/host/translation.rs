//! Puts games' texts into the player's language as they arrive, so that no page has to.

use parlor_model::MatchRecord;
use parlor_protocol::{GameInfo, HostMessage};

use super::HostState;

impl HostState {
    pub(super) fn translate(&self, message: &mut HostMessage) {
        let of_games = |games: &mut [GameInfo]| {
            games.iter_mut().for_each(|game| game.manifest = game.manifest.translated(&self.language));
        };
        match message {
            HostMessage::Welcome(welcome) => of_games(&mut welcome.games),
            HostMessage::Games { games } => of_games(games),
            HostMessage::History { matches, .. } => matches.iter_mut().for_each(|it| self.translate_title(it)),
            HostMessage::MatchResult { record: Some(record) } | HostMessage::MissedResult { record: Some(record) } => {
                self.translate_title(record);
            }
            _ => {}
        }
    }

    /// A record has the title as its game wrote it then. It stays if this host has no translation of that.
    pub fn translate_title(&self, record: &mut MatchRecord) {
        if let Some(game) = self.game(&record.game) {
            record.title = game.manifest.translate(&self.language, &record.title).into();
        }
    }
}
