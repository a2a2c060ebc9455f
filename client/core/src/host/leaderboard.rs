//! What a game's leaderboard shows: its ratings, and its tables of high scores.

use parlor_model::{HighScores, Nick};
use parlor_words::say;

use super::HostState;
use crate::words;

/// One list of the page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// It is empty for ratings that stand alone.
    pub title: String,
    pub lines: Vec<BoardLine>,
    /// What to say while it has no lines.
    pub empty: &'static str,
    /// What to say under it, if anything.
    pub hint: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardLine {
    pub rank: String,
    pub nick: Nick,
    /// It may be empty.
    pub note: String,
    pub value: String,
    pub is_own: bool,
}

impl HostState {
    /// There is always one at least. Ratings that nobody has give way to high scores.
    pub fn boards(&self, game: &str) -> Vec<Board> {
        let Some(leaderboard) = self.records.board(game) else {
            return vec![Board { empty: say!("loading"), ..Board::default() }];
        };
        let line = |rank: Option<u32>, nick: &Nick, note, value| BoardLine {
            rank: rank.map_or("–".into(), |rank| rank.to_string()),
            nick: nick.clone(),
            note,
            value,
            is_own: self.nick.as_ref() == Some(nick),
        };
        let has_tables = !leaderboard.high_scores.is_empty();
        let has_ratings = self.game(game).is_none_or(|game| game.manifest.has_ratings());
        let mut boards = Vec::new();
        if has_ratings && !(has_tables && leaderboard.ratings.is_empty()) {
            let lines = leaderboard.ratings.iter().map(|it| {
                let tally = say!("board-tally", count = it.matches, wins = it.wins);
                line(Some(it.rank), &it.nick, tally, it.rating.to_string())
            });
            boards.push(Board {
                title: if has_tables { say!("board-ratings") } else { "" }.into(),
                lines: lines.collect(),
                empty: say!("board-nobody-rated"),
                hint: Some(say!("board-ratings-help")),
            });
        } else if !has_tables {
            boards.push(Board { empty: say!("board-no-ratings"), ..Board::default() });
        }
        for HighScores { table, top, .. } in &leaderboard.high_scores {
            let lines = top.iter().map(|it| line(it.rank, &it.nick, String::new(), words::score(it.score, table.best)));
            let empty = say!("board-nobody-scored");
            boards.push(Board { title: table.name.clone(), lines: lines.collect(), empty, hint: None });
        }
        boards
    }
}
