//! Ends at once, with the result that an action names. `parlor-test-modules` documents it.

use parlor_sdk::view::{Input, View, button, column};
use parlor_sdk::*;
use serde::{Deserialize, Serialize};

pub struct Podium;

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Ending {
    Sprint { millis: i64 },
    Teams,
    Shared { won: bool },
}

const BUTTONS: [(&str, Ending); 4] = [
    ("Sprint", Ending::Sprint { millis: 61_250 }),
    ("Teams", Ending::Teams),
    ("Win", Ending::Shared { won: true }),
    ("Lose", Ending::Shared { won: false }),
];

impl Game for Podium {
    type Action = Ending;
    type Message = Ending;
    type Options = Nothing;
    type Settings = Nothing;
    type Referee = Judge;
    type Screen = Buttons;
    type Bot = NoBot;

    fn manifest() -> Manifest {
        Manifest::new("podium", "1.0.0", "Podium")
            .seats(1, 4)
            .started_by_owner()
            .reveals_in_replays()
            .never_rated()
            .translation("de", &[("Finished", "Im Ziel"), ("Sprint", "Spurt")])
    }
}

#[derive(Serialize, Deserialize)]
pub struct Judge {
    seats: usize,
}

impl Referee<Podium> for Judge {
    fn start(setup: Setup<Podium>, _: &mut Step<Podium>) -> Self {
        Self { seats: setup.seats }
    }

    fn act(&mut self, seat: Seat, ending: Ending, _: MatchTime, step: &mut Step<Podium>) -> Result<(), Refusal> {
        let seats = Seat::all(self.seats);
        step.finish(match ending {
            Ending::Sprint { millis } => Outcome::winner(seat, self.seats)
                .with_scores(seats.map(|other| millis + if other == seat { 0 } else { 1500 }))
                .high_scores("Sprint", BestScore::ShortestTime)
                .because("Finished"),
            Ending::Teams => Outcome::by_team_score(&[510, -40], seats.map(|other| other.index() % 2)),
            Ending::Shared { won } => {
                Outcome::shared(won, self.seats).because(if won { "The fire is out" } else { "The fire has spread" })
            }
        });
        Ok(())
    }

    fn left(&mut self, _: Seat, step: &mut Step<Podium>) {
        step.finish(Outcome::shared(false, self.seats));
    }

    fn catch_up(&self, _: Option<Seat>, _: MatchTime) -> Vec<Ending> {
        Vec::new()
    }
}

pub struct Buttons;

impl Screen<Podium> for Buttons {
    fn open(_: &ScreenContext<Podium>) -> Self {
        Self
    }

    fn message(&mut self, _: Ending, _: &mut ScreenContext<Podium>) {}

    fn input(&mut self, input: Input, context: &mut ScreenContext<Podium>) {
        let Input::Clicked(id) = input else { return };
        if let Some((_, ending)) = BUTTONS.into_iter().find(|(name, _)| *name == id) {
            context.act(ending);
        }
    }

    fn view(&self, _: &ScreenContext<Podium>) -> Frame {
        View::new(320.0, 240.0, column(BUTTONS.map(|(name, _)| button(name, name))).gap(8.0).centered()).into()
    }
}

export_game!(Podium);
