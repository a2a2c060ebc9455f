//! A game, its three parts and what they are handed. These traits and types all name each other.

mod asset;
mod bot;
mod outcome;
mod referee;
mod screen;
mod table;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::asset::Asset;
pub use self::bot::{Bot, BotSetup, NoBot};
pub use self::outcome::{BestScore, Outcome, Results};
pub use self::referee::{Audience, Referee, Refusal, Setup, Step};
pub(crate) use self::referee::{bit, no_migration};
pub use self::screen::{Frame, Player, Presence, Screen, ScreenContext};
pub(crate) use self::table::Heard;
pub use self::table::{Pending, Table};
use crate::Manifest;
use crate::view::View;

/// Names a game's parts and the types that they exchange. Implement it on a unit struct, as the
/// [crate's example](crate) does.
pub trait Game: Sized + 'static {
    /// What a player does. It must serialise to an object with a `type`: use `#[serde(tag = "type")]`.
    type Action: Serialize + DeserializeOwned + Clone;
    /// What the referee says, in the same form.
    type Message: Serialize + DeserializeOwned + Clone;
    /// The room options of the manifest, or [`Nothing`]. Screens and bots do not get the secret ones, so make those
    /// an `Option`.
    type Options: DeserializeOwned;
    /// The player settings of the manifest, or [`Nothing`].
    type Settings: DeserializeOwned;

    /// The rules.
    type Referee: Referee<Self>;
    /// What a player sees.
    type Screen: Screen<Self>;
    /// A computer player, or [`NoBot`](crate::NoBot).
    type Bot: Bot<Self>;

    /// What the platform needs to know about the game.
    fn manifest() -> Manifest;

    /// The images and sounds that the screen names.
    fn assets() -> Vec<Asset> {
        Vec::new()
    }

    /// The picture on the game's card, best 320 by 180.
    fn cover() -> Option<View> {
        None
    }

    /// Reads a message, which the turn layer may have written against what the viewer had before.
    #[doc(hidden)]
    fn read_message(_before: &mut serde_json::Value, json: &str) -> Self::Message {
        crate::contract::from_json("a message", json)
    }
}

/// The options or settings of a game that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nothing {}

/// Makes this crate a Parlor module for the given [`Game`]. The crate needs `crate-type = ["cdylib", "rlib"]`.
///
/// On targets other than WASM it exports nothing, so the rules can be tested with plain `cargo test`.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        // Without a use, the compiler would call a private game and all its parts dead code.
        #[cfg(not(target_family = "wasm"))]
        const _: fn() -> $crate::__private::Parts<$game> = ::std::default::Default::default;

        // The names of items are not hygienic, so these must be ones that no game has.
        #[cfg(target_family = "wasm")]
        const _: () = {
            struct __ParlorInstance;

            ::std::thread_local! {
                static __PARLOR_PARTS: ::std::cell::RefCell<$crate::__private::Parts<$game>> =
                    ::std::default::Default::default();
            }

            impl $crate::__private::Instance for __ParlorInstance {
                type Game = $game;

                fn with<T>(call: impl ::std::ops::FnOnce(&mut $crate::__private::Parts<Self::Game>) -> T) -> T {
                    __PARLOR_PARTS.with_borrow_mut(call)
                }
            }

            type __ParlorComponent = $crate::__private::Component<__ParlorInstance>;
    $crate::__private::bindings::export_bindings!(__ParlorComponent with_types_in $crate::__private::bindings);
        };
    };
}
