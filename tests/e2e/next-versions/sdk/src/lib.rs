//! The SDK, with an [`export_game!`] that makes a game differ as a next version would. The crates beside this one build
//! the bundled games' own source with it.
//!
//! Every view is labelled "Second version". A new major version also has snapshots of a new shape: it restores those of
//! the bundled game, but not the other way round.

use std::marker::PhantomData;

use parlor_sdk::__private::bindings::exports::parlor::game1_0_0::{about, bot, referee, screen};
use parlor_sdk::__private::bindings::exports::parlor::game1_1_0::{extras, pacing, staging, standing};
use parlor_sdk::__private::{Component, Instance};
pub use parlor_sdk::*;

#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        const _: () = {
            use $crate::__private::{Instance, Parts};

            pub struct This;

    thread_local!(static PARTS: std::cell::RefCell<Parts<$game>> = Default::default());

            impl Instance for This {
                type Game = $game;

                fn with<T>(call: impl FnOnce(&mut Parts<$game>) -> T) -> T {
                    PARTS.with_borrow_mut(call)
                }
            }

            #[cfg(target_family = "wasm")]
            type Exported = $crate::NextVersion<This, { env!("CARGO_PKG_VERSION_MAJOR").as_bytes()[0] != b'1' }>;
            #[cfg(target_family = "wasm")]
    $crate::__private::bindings::export_bindings!(Exported with_types_in $crate::__private::bindings);
            // Without a use, the compiler would call the game's parts dead code.
            let _ = || This::with(|_| ());
        };
    };
}

const NEW_SHAPE: &[u8] = b"second version:";

/// Passes each call on to the game, and changes the answers of a few.
pub struct NextVersion<I, const IS_MAJOR: bool>(PhantomData<I>);

macro_rules! pass_on {
    ($interface:ident: $(fn $name:ident($($argument:ident: $type:ty),*) $(-> $answer:ty)?;)*) => {
        $(fn $name($($argument: $type),*) $(-> $answer)? {
            <Component<I> as $interface::Guest>::$name($($argument),*)
        })*
    };
}

impl<I: Instance, const IS_MAJOR: bool> about::Guest for NextVersion<I, IS_MAJOR> {
    pass_on! { about:
        fn describe() -> about::Manifest;
        fn assets() -> Vec<about::Asset>;
        fn cover() -> Option<about::View>;
    }
}

impl<I: Instance, const IS_MAJOR: bool> referee::Guest for NextVersion<I, IS_MAJOR> {
    pass_on! { referee:
        fn check_options(options: String) -> Result<(), String>;
        fn start(setup: referee::Setup) -> Result<referee::Step, String>;
        fn handle(now: u64, event: referee::Event) -> referee::Step;
        fn catch_up(viewer: Option<u8>, now: u64) -> Vec<String>;
    }

    fn snapshot() -> Vec<u8> {
        [if IS_MAJOR { NEW_SHAPE } else { &[] }, &Component::<I>::snapshot()].concat()
    }

    fn restore(snapshot: Vec<u8>) -> Result<Option<u64>, String> {
        Component::<I>::restore(snapshot.strip_prefix(NEW_SHAPE).unwrap_or(&snapshot).into())
    }
}

impl<I: Instance, const IS_MAJOR: bool> screen::Guest for NextVersion<I, IS_MAJOR> {
    pass_on! { screen:
        fn open(viewer: Option<u8>, table: screen::Table, surroundings: screen::Surroundings);
        fn update(now: u64, shown_at: u64, events: Vec<screen::Event>) -> screen::Reaction;
    }

    fn draw(aspect: f32) -> screen::Frame {
        let mut frame = Component::<I>::draw(aspect);
        frame.view.nodes[0].label = Some("Second version".into());
        frame
    }
}

impl<I: Instance, const IS_MAJOR: bool> extras::Guest for NextVersion<I, IS_MAJOR> {
    pass_on! { extras:
        fn describe() -> extras::Manifest;
        fn assets() -> extras::Images;
    }
}

impl<I: Instance, const IS_MAJOR: bool> standing::Guest for NextVersion<I, IS_MAJOR> {
    pass_on! { standing:
        fn status() -> standing::SeatStatus;
        fn describe_results() -> standing::Results;
    }
}

impl<I: Instance, const IS_MAJOR: bool> staging::Guest for NextVersion<I, IS_MAJOR> {
    pass_on! { staging:
        fn set_conditions(conditions: staging::Conditions);
        fn add_input(input: Vec<staging::Input>);
        fn annotate() -> staging::Notes;
    }
}

impl<I: Instance, const IS_MAJOR: bool> pacing::Guest for NextVersion<I, IS_MAJOR> {
    pass_on! { pacing:
        fn spent(cost: pacing::Cost);
    }
}

impl<I: Instance, const IS_MAJOR: bool> bot::Guest for NextVersion<I, IS_MAJOR> {
    pass_on! { bot:
        fn open(seat: u8, level: u8, seed: Vec<u8>, table: bot::Table);
        fn update(now: u64, news: Vec<bot::News>) -> bot::Reaction;
    }
}
