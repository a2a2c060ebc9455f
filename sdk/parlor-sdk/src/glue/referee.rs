//! Runs a game's referee on the contract's calls, and saves and restores it.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::seeded;
use crate::contract::bindings::exports::parlor::game1_0_0::referee as wit;
use crate::contract::bindings::exports::parlor::game1_1_0::standing;
use crate::contract::{read_options, to_json};
use crate::game::bit;
use crate::{Game, MatchTime, Outcome, Referee, Seat, Setup, Step};

#[derive(Serialize, Deserialize)]
struct Snapshot<S> {
    version: u32,
    state: S,
}

pub(crate) struct RunningReferee<G: Game> {
    pub(crate) referee: G::Referee,
    /// What the last step finished with.
    pub(crate) outcome: Option<Outcome>,
}

impl<G: Game> RunningReferee<G> {
    fn new(referee: G::Referee) -> Self {
        Self { referee, outcome: None }
    }

    /// Returns the options, and the days for a move.
    pub(crate) fn check_options(json: &str) -> Result<(G::Options, Option<u32>), String> {
        let (options, days) = read_options(json).map_err(|error| format!("cannot read the options: {error}"))?;
        G::Referee::check_options(&options).map_err(|refusal| refusal.0)?;
        Ok((options, days))
    }

    pub(crate) fn start(setup: wit::Setup) -> Result<(Self, wit::Step), String> {
        let (options, days_per_move) = Self::check_options(&setup.options)?;
        let setup = Setup {
            seats: setup.seats.into(),
            options,
            days_per_move,
            random: seeded(&setup.seed),
            rewind: setup.rewind.into(),
        };
        let mut step = Step::new(MatchTime::ZERO);
        let referee = G::Referee::start(setup, &mut step);
        let outcome = step.outcome.clone();
        let step = step.into_wit(None, referee.wake_at());
        Ok((Self { referee, outcome }, step))
    }

    pub(crate) fn handle(&mut self, now: u64, event: wit::Event) -> wit::Step {
        let referee = &mut self.referee;
        let mut step = Step::new(MatchTime(now));
        let mut refusal = None;
        match event {
            wit::Event::Action(wit::Action { seat, at, body }) => {
                let result = referee.act_aside(Seat(seat), &body, &mut step).unwrap_or_else(|| {
                    let action = serde_json::from_str(&body).map_err(|it| G::Referee::unreadable(&it.to_string()))?;
                    referee.act(Seat(seat), action, MatchTime(at), &mut step)
                });
                refusal = result.err();
            }
            wit::Event::Wake => referee.wake(&mut step),
            wit::Event::Joined(seat) => referee.joined(Seat(seat), &mut step),
            wit::Event::Away(seat) => referee.away(Seat(seat), &mut step),
            wit::Event::Back(seat) => referee.back(Seat(seat), &mut step),
            wit::Event::Left(seat) => referee.left(Seat(seat), &mut step),
        }
        self.outcome.clone_from(&step.outcome);
        step.into_wit(refusal, referee.wake_at())
    }

    pub(crate) fn status(&self) -> standing::SeatStatus {
        let bits = |seats: Vec<Seat>| seats.into_iter().fold(0, |bits, seat| bits | bit(seat));
        standing::SeatStatus { awaiting: self.referee.awaiting().map(bits), bots: bits(self.referee.bot_seats()) }
    }

    pub(crate) fn results(&self) -> standing::Results {
        self.outcome.as_ref().and_then(Outcome::results).cloned().unwrap_or_default().into_wit()
    }

    pub(crate) fn snapshot(&self) -> Vec<u8> {
        to_json(&Snapshot { version: G::Referee::STATE_VERSION, state: &self.referee }).into_bytes()
    }

    pub(crate) fn restore(snapshot: &[u8]) -> Result<Self, String> {
        let unreadable = |error: serde_json::Error| format!("cannot read the snapshot: {error}");
        let Snapshot::<&RawValue> { version, state } = serde_json::from_slice(snapshot).map_err(unreadable)?;
        let current = G::Referee::STATE_VERSION;
        if version > current {
            return Err(format!("the snapshot has state version {version}, and this module reads up to {current}"));
        }
        if version == current {
            return serde_json::from_str(state.get()).map(Self::new).map_err(unreadable);
        }
        let mut state = serde_json::from_str(state.get()).map_err(unreadable)?;
        for from in version..current {
            state = G::Referee::migrate(from, state).map_err(|refusal| refusal.0)?;
        }
        // Through text, so that the module needs only one deserialiser for its state.
        serde_json::from_str(&to_json(&state)).map(Self::new).map_err(unreadable)
    }

    pub(crate) fn wake_at(&self) -> Option<u64> {
        self.referee.wake_at().map(|time| time.0)
    }

    pub(crate) fn catch_up(&self, viewer: Option<u8>, now: u64) -> Vec<String> {
        self.referee.catch_up(viewer.map(Seat), MatchTime(now)).iter().map(to_json).collect()
    }
}
