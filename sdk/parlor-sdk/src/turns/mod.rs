//! Turn-based games: give the state, the moves, what each viewer may see, and a view.
//!
//! Whatever implements [`TurnBased`] is a [`Game`]. Its messages, snapshots and catch-up are derived, a refused move
//! changes nothing, and the player's own move shows at once unless it depends on chance or on a [`Secret`].
//!
//! ```
//! use parlor_sdk::turns::{Scene, Turn, TurnBased};
//! use parlor_sdk::view::{Input, View, button, column, text};
//! use parlor_sdk::{Manifest, Nothing, Outcome, Refusal, Seat};
//! use serde::{Deserialize, Serialize};
//!
//! /// Players take one or two sticks in turn, and whoever takes the last wins.
//! #[derive(Clone, Serialize, Deserialize)]
//! struct Nim {
//!     sticks: u8,
//!     mover: Seat,
//! }
//!
//! #[derive(Clone, Serialize, Deserialize)]
//! #[serde(tag = "type", rename_all = "snake_case")]
//! enum Move {
//!     Take { count: u8 },
//! }
//!
//! impl TurnBased for Nim {
//!     type Move = Move;
//!     type Options = Nothing;
//!     type Draft = ();
//!
//!     fn manifest() -> Manifest {
//!         Manifest::new("nim", "1.0.0", "Nim")
//!     }
//!
//!     fn start(_seats: usize, _options: Nothing, _turn: &mut Turn) -> Self {
//!         Self { sticks: 4, mover: Seat(0) }
//!     }
//!
//!     fn awaits(&self, seat: Seat) -> bool {
//!         seat == self.mover
//!     }
//!
//!     fn play(&mut self, seat: Seat, Move::Take { count }: Move, _turn: &mut Turn) -> Result<(), Refusal> {
//!         if !(1..=self.sticks.min(2)).contains(&count) {
//!             return Err("Take one or two of the sticks that are left.".into());
//!         }
//!         self.sticks -= count;
//!         self.mover = seat.other();
//!         Ok(())
//!     }
//!
//!     fn outcome(&self) -> Option<Outcome> {
//!         (self.sticks == 0).then(|| Outcome::winner(self.mover.other(), 2))
//!     }
//!
//!     fn view(&self, _draft: &(), scene: &Scene<Self>) -> View {
//!         let lines = [text(scene.status()).node(), text(format!("{} sticks", self.sticks)).node()];
//!         let buttons = ["1", "2"].map(|id| button(id, format!("Take {id}")).enabled(scene.my_turn()));
//!         View::new(300.0, 200.0, column(lines).children(buttons).gap(8.0).centered())
//!     }
//!
//!     fn input(&self, input: Input, _draft: &mut (), _scene: &Scene<Self>) -> Option<Move> {
//!         let Input::Clicked(id) = input else { return None };
//!         Some(Move::Take { count: id.parse().ok()? })
//!     }
//! }
//!
//! parlor_sdk::export_game!(Nim);
//!
//! let mut game = parlor_sdk::testing::Match::<Nim>::builder().lag(300, 0).start()?;
//! game.advance(200);
//! game.click(Seat(0), "1");
//! assert!(game.view(Seat(0)).shows("3 sticks"));
//! assert!(game.view(Seat(1)).shows("4 sticks"));
//! game.advance(400);
//! assert!(game.view(Seat(1)).shows("Your move"));
//! # Ok::<(), String>(())
//! ```

mod bot;
mod referee;
mod scene;
mod screen;
mod secret;
mod settings;
mod turn;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::bot::TurnBot;
pub use self::referee::TurnReferee;
pub use self::scene::Scene;
use self::screen::TurnScreen;
pub use self::secret::Secret;
pub use self::settings::Settings;
pub use self::turn::Turn;
use crate::view::{Input, View};
use crate::{Asset, Game, Manifest, MatchTime, Outcome, Random, Refusal, Seat};

/// A turn-based game. The implementing type is the state of a match. See the [module](self) for an example.
///
/// The referee has the whole state. A screen or a bot has what [`conceal`](Self::conceal) leaves of it.
pub trait TurnBased: Clone + Serialize + DeserializeOwned + 'static {
    /// What a player does. It must serialise to an object with a `type`: use `#[serde(tag = "type")]`.
    type Move: Clone + Serialize + DeserializeOwned;
    /// The room options of the manifest, or [`Nothing`](crate::Nothing). A secret one must be an `Option`.
    type Options: DeserializeOwned;
    /// What a player has chosen or typed toward their next move, or `()`. It never leaves their machine.
    type Draft: Default;

    /// Raise this when the state changes its shape, and convert the old one in [`migrate`](Self::migrate).
    const STATE_VERSION: u32 = 1;

    /// What the platform needs to know about the game.
    fn manifest() -> Manifest;

    /// The state in which a match begins.
    fn start(seats: usize, options: Self::Options, turn: &mut Turn) -> Self;

    /// Whether it is this seat's move. It can be that of several at once. Anyone else's move is refused. It must give
    /// the same answer on a concealed state.
    fn awaits(&self, seat: Seat) -> bool;

    /// Makes an awaited seat's move. If this refuses, whatever it changed is undone.
    fn play(&mut self, seat: Seat, chosen: Self::Move, turn: &mut Turn) -> Result<(), Refusal>;

    /// How the match ended, once it has. Only the referee asks.
    fn outcome(&self) -> Option<Outcome>;

    /// Removes what a viewer (`None` for a spectator) must not know from a copy of the state that is about to be sent
    /// to them. By default that is every [`Secret`], from everyone. With a `conceal` of your own, a viewer gets
    /// whatever it leaves.
    fn conceal(&mut self, _viewer: Option<Seat>) {
        secret::hide_all(self);
    }

    /// What a viewer sees of this state, which has their own latest moves in it.
    fn view(&self, draft: &Self::Draft, scene: &Scene<Self>) -> View;

    /// Turns a player's input into a move, or into a change to the draft.
    fn input(&self, input: Input<'_>, draft: &mut Self::Draft, scene: &Scene<Self>) -> Option<Self::Move>;

    /// The move of a bot in an awaited seat. `level` is an index into the manifest's
    /// [`bot_levels`](Manifest::bot_levels).
    fn bot(&self, _seat: Seat, _level: usize, _random: &mut Random) -> Option<Self::Move> {
        None
    }

    /// When the awaited seats run out of time. A move made before then counts even if it arrives after.
    fn deadline(&self) -> Option<MatchTime> {
        None
    }

    /// The [`deadline`](Self::deadline) has passed. This must move or clear it.
    fn timed_out(&mut self, _turn: &mut Turn) {}

    /// A new seat was taken in a game with [`late_join`](Manifest::late_join).
    fn joined(&mut self, _seat: Seat, _turn: &mut Turn) {}

    /// A player is gone for good. By default that ends the match.
    fn left(&mut self, _seat: Seat, _turn: &mut Turn) -> Departure {
        Departure::Forfeit
    }

    /// The images and sounds that the game names.
    fn assets() -> Vec<Asset> {
        Vec::new()
    }

    /// The sound asset to play when the state on display changes from `before` to this. The two may be equal.
    fn sound(&self, _before: &Self) -> Option<&str> {
        None
    }

    /// The picture on the game's card, best 320 by 180.
    fn cover() -> Option<View> {
        None
    }

    /// Converts a state of the given version to the next version's, as [`Referee::migrate`](crate::Referee::migrate)
    /// does.
    fn migrate(version: u32, _state: serde_json::Value) -> Result<serde_json::Value, Refusal> {
        Err(crate::game::no_migration(version))
    }
}

/// What a player's leaving means for the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Departure {
    /// It ends: those who have left are last, and the others share first place.
    Forfeit,
    /// It goes on, and the state no longer waits for that seat.
    PlayOn,
}

/// The one message of a turn-based game, sent after every change and as the catch-up:
/// `{"type":"state","state":…,"outcome":null}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "state")]
#[non_exhaustive]
pub struct Update<T> {
    /// What the viewer may know.
    pub state: T,
    /// How the match ended, once it has.
    pub outcome: Option<Outcome>,
}

#[diagnostic::do_not_recommend]
impl<T: TurnBased> Game for T {
    type Action = T::Move;
    type Message = Update<T>;
    type Options = <T as TurnBased>::Options;
    type Settings = Settings;
    type Referee = TurnReferee<T>;
    type Screen = TurnScreen<T>;
    type Bot = TurnBot<T>;

    fn manifest() -> Manifest {
        <T as TurnBased>::manifest()
    }

    fn assets() -> Vec<Asset> {
        <T as TurnBased>::assets()
    }

    fn cover() -> Option<View> {
        <T as TurnBased>::cover()
    }
}
