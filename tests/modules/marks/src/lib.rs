//! The least that a turn game can be. `parlor-test-modules` documents it.

use parlor_sdk::turns::{Scene, Turn, TurnBased};
use parlor_sdk::view::{Input, View, text};
use parlor_sdk::{Manifest, Nothing, Outcome, Refusal, Seat};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Marks {
    cells: [Option<Seat>; 9],
    moves: usize,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename = "mark")]
pub struct Mark {
    cell: usize,
}

impl TurnBased for Marks {
    type Move = Mark;
    type Options = Nothing;
    type Draft = ();

    fn manifest() -> Manifest {
        Manifest::new("marks", "1.0.0", "Marks").seats(2, 2)
    }

    fn start(_: usize, _: Nothing, _: &mut Turn) -> Self {
        Self::default()
    }

    fn awaits(&self, seat: Seat) -> bool {
        seat.index() == self.moves % 2
    }

    fn play(&mut self, seat: Seat, Mark { cell }: Mark, _: &mut Turn) -> Result<(), Refusal> {
        *self.cells.get_mut(cell).ok_or("the board has nine cells")? = Some(seat);
        self.moves += 1;
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn view(&self, (): &(), _: &Scene<Self>) -> View {
        View::new(200.0, 100.0, text(format!("{} moves", self.moves)))
    }

    fn input(&self, _: Input, (): &mut (), _: &Scene<Self>) -> Option<Mark> {
        None
    }
}

parlor_sdk::export_game!(Marks);
