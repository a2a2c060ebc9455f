//! The component's exports beside the core's.

use super::component::{Component, Instance, opened};
use crate::contract::bindings::exports::parlor::game1_1_0::{extras, pacing, staging, standing};
use crate::{Asset, Game};

impl<I: Instance> extras::Guest for Component<I> {
    fn describe() -> extras::Manifest {
        I::with(|_| I::Game::manifest().extras)
    }

    fn assets() -> extras::Images {
        I::with(|parts| parts.images.take().unwrap_or_else(|| Asset::into_wit(I::Game::assets()).1))
    }
}

impl<I: Instance> standing::Guest for Component<I> {
    fn status() -> standing::SeatStatus {
        I::with(|parts| opened(&mut parts.referee).status())
    }

    fn describe_results() -> standing::Results {
        I::with(|parts| opened(&mut parts.referee).results())
    }
}

impl<I: Instance> staging::Guest for Component<I> {
    fn set_conditions(conditions: staging::Conditions) {
        I::with(|parts| match &mut parts.screen {
            Some(screen) => screen.context.set_conditions(conditions),
            None => parts.conditions = Some(conditions),
        });
    }

    fn add_input(input: Vec<staging::Input>) {
        I::with(|parts| opened(&mut parts.screen).staged_input.extend(input));
    }

    fn annotate() -> staging::Notes {
        I::with(|parts| parts.notes.take().expect("the platform has a view drawn before it asks for its notes"))
    }
}

impl<I: Instance> pacing::Guest for Component<I> {
    fn spent(cost: pacing::Cost) {
        I::with(|parts| opened(&mut parts.bot).table.last_cost = Some((cost.used, cost.limit)));
    }
}
