//! Tic-tac-toe. Networking, saving, spectators and showing one's own move at once all come from [`TurnBased`].

use parlor_sdk::turns::{Scene, Turn, TurnBased};
use parlor_sdk::view::{Color, Input, Node, View, column, row, text};
use parlor_sdk::{Manifest, Nothing, Outcome, Random, Refusal, Seat};
use serde::{Deserialize, Serialize};

const LINES: [[usize; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const MARKS: [(&str, Color); 2] = [("X", Color::ACCENT), ("O", Color::TEXT)];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TicTacToe {
    cells: [Option<Seat>; 9],
    mover: Seat,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    Mark { cell: usize },
}

impl TicTacToe {
    /// Whether `seat` has the other two cells of a line through `cell`.
    fn completes(&self, seat: Seat, cell: usize) -> bool {
        let mut lines = LINES.iter().filter(|line| line.contains(&cell));
        lines.any(|line| line.iter().all(|&other| other == cell || self.cells[other] == Some(seat)))
    }

    fn winner_at(&self, cell: usize) -> Option<Seat> {
        self.cells[cell].filter(|&seat| self.completes(seat, cell))
    }

    fn square(&self, cell: usize, my_turn: bool) -> Node {
        let (mark, color) = self.cells[cell].map_or(("", Color::TEXT), |seat| MARKS[seat.index()]);
        let label = format!("Row {}, column {} {mark}", cell / 3 + 1, cell % 3 + 1);
        let face = column([text(mark).size(72.0).bold().color(color).node()]).size(110.0, 110.0).centered();
        let face = face.fill(Color::RAISED).radius(12.0).clickable(cell.to_string(), label.trim_end());
        face.enabled(my_turn && self.cells[cell].is_none()).selected(self.winner_at(cell).is_some())
    }
}

impl TurnBased for TicTacToe {
    type Move = Move;
    type Options = Nothing;
    type Draft = ();

    fn manifest() -> Manifest {
        Manifest::new("tic-tac-toe", "1.0.0", "Tic-tac-toe").summary("Get three in a line.").bot_levels(&["Casual"])
    }

    fn start(_seats: usize, _options: Nothing, _turn: &mut Turn) -> Self {
        Self::default()
    }

    fn awaits(&self, seat: Seat) -> bool {
        seat == self.mover
    }

    fn play(&mut self, seat: Seat, Move::Mark { cell }: Move, _turn: &mut Turn) -> Result<(), Refusal> {
        *self.cells.get_mut(cell).filter(|mark| mark.is_none()).ok_or("Choose a free cell, from 0 to 8.")? = Some(seat);
        self.mover = seat.other();
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let win = (0..9).find_map(|cell| self.winner_at(cell)).map(|winner| Outcome::winner(winner, 2));
        win.or_else(|| self.cells.iter().all(Option::is_some).then(|| Outcome::tie(2)))
    }

    fn view(&self, _draft: &(), scene: &Scene<Self>) -> View {
        let rows = [0, 3, 6].map(|first| row((first..first + 3).map(|cell| self.square(cell, scene.my_turn()))));
        let sides = text(format!("X  {}      O  {}", scene.nick(Seat(0)), scene.nick(Seat(1)))).color(Color::MUTED);
        let page = column([text(scene.status()).size(26.0).bold().node()]).children(rows.map(|row| row.gap(10.0)));
        View::new(480.0, 500.0, page.child(sides).gap(10.0).centered())
    }

    fn input(&self, input: Input, _draft: &mut (), _scene: &Scene<Self>) -> Option<Move> {
        let Input::Clicked(id) = input else { return None };
        Some(Move::Mark { cell: id.parse().ok()? })
    }

    /// Wins if it can, blocks if it must, and otherwise plays anywhere.
    fn bot(&self, seat: Seat, _level: usize, random: &mut Random) -> Option<Move> {
        let mut free: Vec<usize> = (0..9).filter(|&cell| self.cells[cell].is_none()).collect();
        random.shuffle(&mut free);
        let best = free.into_iter().max_by_key(|&cell| [seat, seat.other()].map(|seat| self.completes(seat, cell)));
        best.map(|cell| Move::Mark { cell })
    }
}

parlor_sdk::export_game!(TicTacToe);
