//! Tic-tac-toe. Networking, saving, spectators, prediction and the bot all come from [`TurnBased`].

use parlor_sdk::turns::{Scene, Search, TreeSearch, Turn, TurnBased};
use parlor_sdk::view::{Color, Input, Node, View, column, row, text};
use parlor_sdk::{Manifest, Nothing, Outcome, Refusal, Seat};
use serde::{Deserialize, Serialize};

/// Rows, columns and diagonals, as digits for the cells.
const LINES: [&str; 8] = ["012", "345", "678", "036", "147", "258", "048", "246"];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TicTacToe([Option<Seat>; 9]);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    Mark { cell: usize },
}

impl TicTacToe {
    fn has_line(&self, seat: Seat) -> bool {
        let has = |digit: u8| self.0[usize::from(digit - b'0')] == Some(seat);
        LINES.iter().any(|line| line.bytes().all(has))
    }

    fn square(&self, cell: usize, scene: &Scene<Self>) -> Node {
        let mark = self.0[cell].map_or("", |seat| ["X", "O"][seat.index()]);
        let label = format!("Row {}, column {} {mark}", cell / 3 + 1, cell % 3 + 1);
        let face = column([text(mark).size(72.0).bold().node()]).centered();
        let face = face.size(110.0, 110.0).fill(Color::RAISED).radius(12.0);
        let square = face.clickable(cell.to_string(), label.trim_end());
        square.enabled(scene.my_turn() && mark.is_empty())
    }
}

impl TurnBased for TicTacToe {
    type Move = Move;
    type Options = Nothing;
    type Draft = ();

    fn manifest() -> Manifest {
        let game = Manifest::new("tic-tac-toe", "1.0.0", "Tic-tac-toe");
        game.summary("Get three in a line.")
            .reveals_in_replays()
            .bot_levels(&["Perfect"])
    }

    fn start(_seats: usize, _: Nothing, _: &mut Turn) -> Self {
        Self::default()
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.0.iter().flatten().count() % 2 == seat.index()
    }

    fn moves(&self, _seat: Seat) -> Vec<Move> {
        let free = (0..9).filter(|&cell| self.0[cell].is_none());
        free.map(|cell| Move::Mark { cell }).collect()
    }

    fn play(&mut self, seat: Seat, Move::Mark { cell }: Move, _: &mut Turn) -> Result<(), Refusal> {
        let free = self.0.get_mut(cell).filter(|mark| mark.is_none());
        *free.ok_or("Choose a free cell, from 0 to 8.")? = Some(seat);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = Seat::all(2).find(|&seat| self.has_line(seat));
        let tie = (!self.0.contains(&None)).then(|| Outcome::tie(2));
        winner.map(|seat| Outcome::winner(seat, 2)).or(tie)
    }

    fn view(&self, _: &(), scene: &Scene<Self>) -> View {
        let line = |a| row((a..a + 3).map(|cell| self.square(cell, scene))).gap(10.0);
        let status = text(scene.status()).size(26.0).bold().node();
        let page = column([status, line(0), line(3), line(6)]);
        View::new(480.0, 460.0, page.gap(10.0).centered())
    }

    fn input(&self, input: Input, _: &mut (), _: &Scene<Self>) -> Option<Move> {
        match input {
            Input::Clicked(id) => id.parse().ok().map(|cell| Move::Mark { cell }),
            _ => None,
        }
    }

    fn search(&self, seat: Seat, _level: usize) -> Option<Box<dyn Search<Move>>> {
        Some(TreeSearch::new(self, seat, 2, 5_000))
    }
}

parlor_sdk::export_game!(TicTacToe);
