//! A dice game: roll as often as you dare, but a one loses the pot.
//!
//! Networking, saving, reconnection, spectators and replays all come from [`TurnBased`].

use parlor_sdk::turns::{Scene, Turn, TurnBased};
use parlor_sdk::view::{Color, Input, Node, View, button, column, meter, row, text};
use parlor_sdk::{Manifest, Nothing, Outcome, Random, Refusal, Seat};
use serde::{Deserialize, Serialize};

const GOAL: u64 = 50;

/// All there is to know about a match.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    scores: Vec<u64>,
    mover: Seat,
    /// What the mover has rolled and not yet banked.
    pot: u64,
    die: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    Roll,
    Bank,
}

impl State {
    fn pass_the_die(&mut self) {
        self.pot = 0;
        self.mover = Seat((self.mover.0 + 1) % self.scores.len() as u8);
    }

    fn score_line(&self, seat: Seat, nick: &str) -> Node {
        let score = self.scores[seat.index()];
        let color = if seat == self.mover { Color::ACCENT } else { Color::MUTED };
        let bar = meter(score.min(GOAL) as f32 / GOAL as f32, color).width(200.0);
        row([text(nick).node().width(120.0), bar, text(score.to_string()).right().node().width(40.0)]).centered()
    }
}

impl TurnBased for State {
    type Move = Move;
    type Options = Nothing;
    type Draft = ();

    fn manifest() -> Manifest {
        Manifest::new("pig", "0.1.0", "Pig")
            .summary("Roll as often as you dare.")
            .how_to_play("Each roll adds to the pot, but a one empties it and ends your turn. Bank 50 points to win.")
            .seats(2, 4)
            .started_by_owner()
            .bot_levels(&["Steady"])
    }

    fn start(seats: usize, _options: Nothing, _turn: &mut Turn) -> Self {
        Self { scores: vec![0; seats], ..Self::default() }
    }

    fn awaits(&self, seat: Seat) -> bool {
        seat == self.mover
    }

    fn play(&mut self, seat: Seat, chosen: Move, turn: &mut Turn) -> Result<(), Refusal> {
        match chosen {
            Move::Roll => match *self.die.insert(turn.random().range(1..7)) {
                1 => self.pass_the_die(),
                pips => self.pot += pips,
            },
            Move::Bank if self.pot == 0 => return Err("Roll before you bank.".into()),
            Move::Bank => {
                self.scores[seat.index()] += self.pot;
                self.pass_the_die();
            }
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.scores.iter().any(|&score| score >= GOAL).then(|| Outcome::by_score(&self.scores))
    }

    fn view(&self, _draft: &(), scene: &Scene<Self>) -> View {
        let face = text(self.die.map_or("?".into(), |pips| pips.to_string())).size(56.0).bold();
        let roll = button("roll", "Roll").enabled(scene.my_turn());
        let bank = button("bank", "Bank").enabled(scene.my_turn() && self.pot > 0);
        let page = column([
            text(scene.status()).size(26.0).bold().node(),
            column([face.node()]).size(96.0, 96.0).centered().fill(Color::RAISED).radius(16.0),
            text(format!("Pot: {}", self.pot)).node(),
            row([roll.size(140.0, 60.0), bank.size(140.0, 60.0)]).gap(12.0),
        ]);
        let scores = Seat::all(self.scores.len()).map(|seat| self.score_line(seat, scene.nick(seat)));
        View::new(480.0, 440.0, page.children(scores).gap(12.0).centered())
    }

    fn input(&self, input: Input, _draft: &mut (), _scene: &Scene<Self>) -> Option<Move> {
        match input {
            Input::Clicked("roll") => Some(Move::Roll),
            Input::Clicked("bank") => Some(Move::Bank),
            _ => None,
        }
    }

    fn bot(&self, seat: Seat, _level: usize, _random: &mut Random) -> Option<Move> {
        let enough = self.pot >= 20 || self.scores[seat.index()] + self.pot >= GOAL;
        Some(if enough { Move::Bank } else { Move::Roll })
    }
}

parlor_sdk::export_game!(State);

#[cfg(test)]
mod tests {
    use parlor_sdk::testing::Match;

    use super::*;

    #[test]
    fn an_empty_pot_cannot_be_banked() {
        let mut game = Match::<State>::builder().lag(200, 50).start().unwrap();
        game.send(Seat(0), Move::Bank);
        game.advance(1000);
        assert_eq!(game.transcript(Seat(0)).refusals, ["Roll before you bank."]);
    }

    #[test]
    fn a_bot_beats_a_player_who_never_banks() {
        let mut game = Match::<State>::builder().bot(Seat(1), 0).start().unwrap();
        while game.outcome().is_none() {
            game.send(Seat(0), Move::Roll);
            game.advance(1000);
        }
        assert_eq!(game.outcome(), Some(&Outcome::winner(Seat(1), 2)));
        assert!(game.view(Seat(0)).shows("wins"));
    }
}
