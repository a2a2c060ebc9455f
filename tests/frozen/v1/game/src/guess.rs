//! A turn-based game: take turns to guess the roll of a die.

use parlor_sdk::serde_json::Value;
use parlor_sdk::turns::{Departure, Scene, Secret, Turn, TurnBased};
use parlor_sdk::view::{Input, View, button, column, text};
use parlor_sdk::{Asset, Manifest, MatchTime, Nothing, Outcome, Random, Refusal, Seat};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Guess {
    pub die: Secret<u64>,
    mover: Seat,
    deadline: MatchTime,
    winner: Option<Seat>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename = "call")]
pub struct Call {
    pub pips: u64,
}

impl TurnBased for Guess {
    type Move = Call;
    type Options = Nothing;
    type Draft = ();

    const STATE_VERSION: u32 = 1;

    fn manifest() -> Manifest {
        Manifest::new("guess", "1.0.0", "Guess").keeps_secrets().bot_levels(&["Lucky"])
    }

    fn start(_: usize, Nothing {}: Nothing, turn: &mut Turn) -> Self {
        let die = Secret::new(turn.random().range(1..7));
        Self { die, mover: Seat(0), deadline: turn.now() + 5_000, winner: None }
    }

    fn awaits(&self, seat: Seat) -> bool {
        seat == self.mover
    }

    fn play(&mut self, seat: Seat, Call { pips }: Call, turn: &mut Turn) -> Result<(), Refusal> {
        self.winner = (*self.die.get()? == pips).then_some(seat);
        *self.die.get_mut()? = turn.random().range(1..7);
        self.timed_out(turn);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(|winner| Outcome::winner(winner, 2))
    }

    fn conceal(&mut self, _: Option<Seat>) {
        self.die.hide();
    }

    fn view(&self, _: &(), scene: &Scene<Self>) -> View {
        let call = button("six", format!("Six, says {}", scene.nick(self.mover))).enabled(scene.my_turn());
        let call = scene.outcome().is_none().then_some(call);
        View::new(200.0, 100.0, column([text(scene.status()).node()]).children(call))
    }

    fn input(&self, input: Input<'_>, _: &mut (), _: &Scene<Self>) -> Option<Call> {
        (input == Input::Clicked("six")).then_some(Call { pips: 6 })
    }

    fn bot(&self, _: Seat, _: usize, random: &mut Random) -> Option<Call> {
        Some(Call { pips: random.range(1..7) })
    }

    fn deadline(&self) -> Option<MatchTime> {
        Some(self.deadline)
    }

    fn timed_out(&mut self, turn: &mut Turn) {
        (self.mover, self.deadline) = (self.mover.other(), turn.now() + 5_000);
    }

    fn joined(&mut self, _: Seat, _: &mut Turn) {}

    fn left(&mut self, _: Seat, _: &mut Turn) -> Departure {
        if self.winner.is_some() { Departure::PlayOn } else { Departure::Forfeit }
    }

    fn assets() -> Vec<Asset> {
        Vec::new()
    }

    fn sound(&self, _: &Self) -> Option<&str> {
        None
    }

    fn cover() -> Option<View> {
        None
    }

    fn migrate(_: u32, state: Value) -> Result<Value, Refusal> {
        Ok(state)
    }
}
