//! What a test does to its match.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use parlor_model::{Body, Event, Presence, Seat, limits};
use serde::Deserialize;
use serde_json::{Value, json};

use super::reading::Reading;
use crate::build::Profile;
use crate::game::Game;
use crate::playout::{Deed, Playout};

/// The time that an action needs to reach the referee.
const ARRIVAL_MILLIS: u64 = 1;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Command {
    /// This and `Do` give the reason why the referee refused, if it did.
    Act(Seat, String),
    Do(Seat, Deed),
    Advance(u64),
    LetBotsMove,
    /// Plays on to the outcome, for this many milliseconds at most.
    Finish(u64),
    /// Gives the new seat.
    Join,
    Away(Seat),
    Back(Seat),
    Leave(Seat),
    Restore,
    Swap(PathBuf),
    Read(Reading),
}

impl Command {
    pub(super) fn run(self, playout: &mut Playout) -> Result<Value> {
        match self {
            Self::Act(seat, json) => {
                ensure!(json.len() <= limits::ACTION_BYTES, "an action has {} bytes at most", limits::ACTION_BYTES);
                let body = Body::new(json).map_err(|error| anyhow!("that is no action: {error}"))?;
                ensure!(playout.referee.is_running(), "the match is over");
                return refusal(playout, seat, |playout| Ok(playout.act(seat, body)?));
            }
            Self::Do(seat, deed) => return refusal(playout, seat, |playout| deed.perform(playout, seat)),
            Self::Advance(millis) => playout.run_until(playout.now + millis)?,
            Self::LetBotsMove => playout.let_bots_move()?,
            Self::Finish(millis) => finish(playout, millis)?,
            Self::Join => {
                let (manifest, seats) = (playout.game.module.manifest(), &playout.referee.engine.progress.seats);
                let taken = seats.iter().filter(|seat| seat.is_played()).count();
                let has_room = taken < manifest.max_seats.into() && seats.len() < u64::BITS as usize;
                ensure!(manifest.late_join && has_room, "the game lets nobody join now");
                let seat = Seat(seats.len() as u8);
                change_presence(playout, Event::Joined(seat))?;
                return Ok(json!(seat));
            }
            Self::Away(seat) => {
                ensure!(presence(playout, seat)? == Presence::Here, "seat {} is not here", seat.0);
                change_presence(playout, Event::Away(seat))?;
            }
            Self::Back(seat) => {
                ensure!(presence(playout, seat)? == Presence::Away, "seat {} is not away", seat.0);
                change_presence(playout, Event::Back(seat))?;
            }
            Self::Leave(seat) => {
                ensure!(presence(playout, seat)? != Presence::Left, "seat {} has left already", seat.0);
                change_presence(playout, Event::Left(seat))?;
            }
            Self::Restore => playout.restore()?,
            Self::Swap(file) => playout.swap(Game::open(&file, Profile::Release)?)?,
            Self::Read(reading) => return reading.read(playout),
        }
        playout.run_until(playout.now)?;
        Ok(Value::Null)
    }
}

pub(super) fn presence(playout: &Playout, seat: Seat) -> Result<Presence> {
    let progress = playout.referee.engine.progress.seats.get(seat.index());
    progress.map(|seat| seat.presence).ok_or_else(|| anyhow!("there is no seat {}", seat.0))
}

fn change_presence(playout: &mut Playout, event: Event) -> Result<()> {
    ensure!(playout.referee.is_running(), "the match is over");
    Ok(playout.change_presence(event)?)
}

/// Lets a person act, and gives the first reason for which the referee then refuses them.
fn refusal(playout: &mut Playout, seat: Seat, act: impl FnOnce(&mut Playout) -> Result<()>) -> Result<Value> {
    ensure!(presence(playout, seat)? == Presence::Here, "seat {} is not here", seat.0);
    ensure!(playout.bots().all(|bot| bot != seat), "a bot plays seat {}", seat.0);
    let before = playout.history.len();
    act(playout)?;
    playout.run_until(playout.now + ARRIVAL_MILLIS)?;
    let mut own =
        playout.history[before..].iter().filter(|it| matches!(it.event, Event::Action { seat: by, .. } if by == seat));
    Ok(json!(own.find_map(|handled| handled.step.refusal.as_ref())))
}

fn finish(playout: &mut Playout, millis: u64) -> Result<()> {
    let until = playout.now + millis;
    while playout.step(until)? {}
    if !playout.referee.is_running() {
        return Ok(());
    }
    let awaited = playout.referee.engine.progress.awaiting();
    let waits = awaited.map_or_else(String::new, |seats| format!(". It waits for the seats {}", json!(seats)));
    if playout.is_stuck() {
        bail!("the match stands still: no bot acts, and the referee has asked for no wake-up{waits}");
    }
    bail!("the match is not over after {millis} ms{waits}")
}
