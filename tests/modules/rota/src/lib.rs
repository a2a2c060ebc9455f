//! Seats take turns, and a bot plays for whoever leaves. `parlor-test-modules` documents it.

use std::collections::BTreeSet;

use parlor_sdk::manifest::Field;
use parlor_sdk::view::{Input, View, button, column, text};
use parlor_sdk::*;
use serde::{Deserialize, Serialize};

pub struct Rota;

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    Go { level: Option<usize>, cost: Option<(u64, u64)> },
    End,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(tag = "type", rename = "state")]
pub struct State {
    seats: usize,
    count: usize,
    last: Option<Action>,
    bots: BTreeSet<Seat>,
}

impl State {
    fn mover(&self) -> Option<Seat> {
        Seat::all(self.seats).cycle().nth(self.count)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Options {
    bot_fails: bool,
}

impl Game for Rota {
    type Action = Action;
    type Message = State;
    type Options = Options;
    type Settings = Nothing;
    type Referee = State;
    type Screen = State;
    type Bot = Player;

    fn manifest() -> Manifest {
        Manifest::new("rota", "1.0.0", "Rota")
            .reveals_in_replays()
            .correspondence(true)
            .option(Field::toggle("bot_fails", "The bot fails", false))
            .bot_levels(&["Weak", "Fair", "Strong"])
    }
}

impl Referee<Rota> for State {
    fn start(setup: Setup<Rota>, step: &mut Step<Rota>) -> Self {
        let state = Self { seats: setup.seats, ..Self::default() };
        step.broadcast(&state);
        state
    }

    fn act(&mut self, seat: Seat, action: Action, _: MatchTime, step: &mut Step<Rota>) -> Result<(), Refusal> {
        match action {
            Action::End => step.finish(Outcome::winner(seat.other(), self.seats)),
            _ if self.mover() != Some(seat) => return Err("It is not your move.".into()),
            go => {
                self.count += 1;
                self.last = Some(go);
                step.broadcast(self);
            }
        }
        Ok(())
    }

    fn left(&mut self, seat: Seat, step: &mut Step<Rota>) {
        if !self.bots.insert(seat) {
            step.finish(Outcome::tie(self.seats));
        }
    }

    fn awaiting(&self) -> Option<Vec<Seat>> {
        Some(self.mover().into_iter().collect())
    }

    fn bot_seats(&self) -> Vec<Seat> {
        self.bots.iter().copied().collect()
    }

    fn catch_up(&self, _: Option<Seat>, _: MatchTime) -> Vec<State> {
        vec![self.clone()]
    }
}

impl Screen<Rota> for State {
    fn open(_: &ScreenContext<Rota>) -> Self {
        Self::default()
    }

    fn message(&mut self, message: State, _: &mut ScreenContext<Rota>) {
        *self = message;
    }

    fn input(&mut self, input: Input, context: &mut ScreenContext<Rota>) {
        if let Input::Clicked(id) = input {
            context.act(if id == "go" { Action::Go { level: None, cost: None } } else { Action::End });
        }
    }

    fn view(&self, context: &ScreenContext<Rota>) -> Frame {
        let bots = context.players().iter().filter(|player| player.bot && player.presence == Presence::Here).count();
        let lines = [format!("{} moves", self.count), format!("{bots} bots")].map(|line| text(line).node());
        let buttons = [button("go", "Go"), button("end", "End")];
        View::new(320.0, 240.0, column(lines).children(buttons).gap(8.0).centered()).into()
    }
}

pub struct Player {
    setup: BotSetup,
}

impl Bot<Rota> for Player {
    fn open(setup: BotSetup, table: &Table<Rota>) -> Self {
        assert!(!table.options().bot_fails, "planted panic");
        Self { setup }
    }

    fn message(&mut self, state: State, table: &mut Table<Rota>) {
        if state.mover() == Some(self.setup.seat) && table.pending().len() == 0 {
            table.act(Action::Go { level: Some(self.setup.level), cost: table.last_cost() });
        }
    }

    fn advance(&mut self, _: &mut Table<Rota>) {}
}

export_game!(Rota);
