//! What a player's profile shows: their record in each game, and their personal bests.

use parlor_model::{Nick, Standing};
use parlor_words::say;

use super::HostState;
use crate::words::{self, Message};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProfileLine {
    pub text: Message,
    /// A rating or a score. It may be empty.
    pub value: String,
    /// The game that the player can be challenged to from this line.
    pub game: Option<String>,
}

impl HostState {
    /// A line for each game of several players, and after it one for each personal best in the game. The days are
    /// those that a challenge would have.
    pub fn profile_lines(&self, nick: &Nick, days_per_move: Option<u32>) -> Vec<ProfileLine> {
        let profile = self.ratings.profile(nick);
        let mut lines = Vec::new();
        for manifest in self.games.iter().map(|game| &game.manifest) {
            let record = match profile.map(|profile| profile.ratings.get(&manifest.id)) {
                _ if manifest.never_rated => say!("profile-never-rated").into(),
                None => say!("loading").into(),
                Some(None) => say!("profile-no-match").into(),
                Some(Some(Standing { rank, matches, wins, .. })) => say!("profile-tally", count = matches, wins, rank),
            };
            if manifest.max_seats > 1 {
                let value = self.ratings.rating(nick, manifest).unwrap_or_default();
                let text = Message::new(&manifest.title, record);
                let allows_it = days_per_move.is_none() || manifest.days_option.is_some();
                lines.push(ProfileLine { text, value, game: allows_it.then(|| manifest.id.clone()) });
            }
            for best in profile.iter().flat_map(|profile| &profile.bests).filter(|best| best.game == manifest.id) {
                let text =
                    Message::new(words::joined(&[&manifest.title, &best.table.name]), say!("profile-personal-best"));
                lines.push(ProfileLine { text, value: words::score(best.score, best.table.best), game: None });
            }
        }
        lines
    }

    /// Whether a challenge can have days for a move.
    pub fn has_games_over_days(&self) -> bool {
        self.games.iter().any(|game| game.manifest.days_option.is_some())
    }

    /// Whether a challenge can be rated or casual.
    pub fn has_rated_games(&self) -> bool {
        self.games.iter().any(|game| game.manifest.has_ratings())
    }
}
