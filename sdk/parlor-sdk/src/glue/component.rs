//! The exports of a game's component.

use std::marker::PhantomData;

use super::{RunningBot, RunningReferee, RunningScreen};
use crate::contract::bindings::exports::parlor::game1_0_0::{about, bot, referee, screen};
use crate::contract::bindings::exports::parlor::game1_1_0::{extras, staging};
use crate::contract::bindings::parlor::game1_0_0::log::Level;
use crate::{Asset, Game};

/// The state of one WASM instance. Only one of the parts is ever in use.
pub struct Parts<G: Game> {
    pub(super) referee: Option<RunningReferee<G>>,
    pub(super) screen: Option<RunningScreen<G>>,
    pub(super) bot: Option<RunningBot<G>>,
    /// These wait between a call of the core and the call of an extension that goes with it.
    pub(super) images: Option<extras::Images>,
    pub(super) conditions: Option<staging::Conditions>,
    pub(super) notes: Option<staging::Notes>,
}

impl<G: Game> Default for Parts<G> {
    fn default() -> Self {
        // A trap says nothing of its cause, so the panic's message and place go ahead of it.
        std::panic::set_hook(Box::new(|panic| crate::log::write(Level::Error, &panic.to_string())));
        Self { referee: None, screen: None, bot: None, images: None, conditions: None, notes: None }
    }
}

/// Gives access to the instance's state. A static cannot be generic, so the game's crate declares it.
pub trait Instance: 'static {
    /// The exported game.
    type Game: Game;

    /// Calls `call` with the state.
    fn with<T>(call: impl FnOnce(&mut Parts<Self::Game>) -> T) -> T;
}

/// Implements the WIT world's exports.
pub struct Component<I>(PhantomData<I>);

pub(super) fn opened<T>(part: &mut Option<T>) -> &mut T {
    part.as_mut().expect("the platform opens a part before it uses it")
}

impl<I: Instance> about::Guest for Component<I> {
    fn describe() -> about::Manifest {
        I::with(|_| I::Game::manifest().core)
    }

    fn assets() -> Vec<about::Asset> {
        I::with(|parts| {
            let (files, images) = Asset::into_wit(I::Game::assets());
            parts.images = Some(images);
            files
        })
    }

    fn cover() -> Option<about::View> {
        I::with(|_| I::Game::cover().map(|view| view.into_wit().0))
    }
}

impl<I: Instance> referee::Guest for Component<I> {
    fn check_options(options: String) -> Result<(), String> {
        I::with(|_| RunningReferee::<I::Game>::check_options(&options).map(drop))
    }

    fn start(setup: referee::Setup) -> Result<referee::Step, String> {
        I::with(|parts| {
            let (referee, step) = RunningReferee::start(setup)?;
            parts.referee = Some(referee);
            Ok(step)
        })
    }

    fn handle(now: u64, event: referee::Event) -> referee::Step {
        I::with(|parts| opened(&mut parts.referee).handle(now, event))
    }

    fn snapshot() -> Vec<u8> {
        I::with(|parts| opened(&mut parts.referee).snapshot())
    }

    fn restore(snapshot: Vec<u8>) -> Result<Option<u64>, String> {
        I::with(|parts| Ok(parts.referee.insert(RunningReferee::restore(&snapshot)?).wake_at()))
    }

    fn catch_up(viewer: Option<u8>, now: u64) -> Vec<String> {
        I::with(|parts| opened(&mut parts.referee).catch_up(viewer, now))
    }
}

impl<I: Instance> screen::Guest for Component<I> {
    fn open(viewer: Option<u8>, table: screen::Table, surroundings: screen::Surroundings) {
        I::with(|parts| parts.screen = Some(RunningScreen::open(viewer, table, surroundings, parts.conditions.take())));
    }

    fn update(now: u64, shown_at: u64, events: Vec<screen::Event>) -> screen::Reaction {
        I::with(|parts| opened(&mut parts.screen).update(now, shown_at, events))
    }

    fn draw(aspect: f32) -> screen::Frame {
        I::with(|parts| {
            let (frame, notes) = opened(&mut parts.screen).draw(aspect).into_wit();
            parts.notes = Some(notes);
            frame
        })
    }
}

impl<I: Instance> bot::Guest for Component<I> {
    fn open(seat: u8, level: u8, seed: Vec<u8>, table: bot::Table) {
        I::with(|parts| parts.bot = Some(RunningBot::open(seat, level, &seed, table)));
    }

    fn update(now: u64, news: Vec<bot::News>) -> bot::Reaction {
        I::with(|parts| opened(&mut parts.bot).update(now, news))
    }
}
