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
mod clocks;
mod log;
mod phase;
mod pile;
mod prediction;
mod referee;
mod requests;
mod scene;
mod screen;
mod sealed;
mod search;
mod secret;
mod settings;
mod turn;
mod update;
mod visibility;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::bot::TurnBot;
pub use self::clocks::TimeControl;
pub use self::log::LogLine;
pub use self::phase::Phase;
pub use self::pile::Pile;
pub use self::referee::TurnReferee;
pub use self::requests::Request;
pub use self::scene::Scene;
use self::screen::TurnScreen;
pub use self::sealed::Sealed;
pub use self::search::{Search, TreeSearch};
pub use self::secret::Secret;
pub use self::settings::Settings;
pub use self::turn::Turn;
pub use self::update::Update;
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

    /// What a player may ask for beside their moves. [`Scene::requests`] has the buttons.
    const REQUESTS: &'static [Request] = &[];

    /// Whether a viewer is sent only what has changed, in place of the whole state. That suits a state of more than a
    /// few hundred bytes. See [`Update`] for what a program on the wire then reads.
    const SENDS_CHANGES: bool = false;

    /// What the platform needs to know about the game.
    fn manifest() -> Manifest;

    /// Says what is wrong with a room's options, beyond what the manifest lets the platform check.
    fn check_options(_options: &Self::Options) -> Result<(), Refusal> {
        Ok(())
    }

    /// The state in which a match begins.
    fn start(seats: usize, options: Self::Options, turn: &mut Turn) -> Self;

    /// Whether it is this seat's move. It can be that of several at once. Anyone else's move is refused. It must give
    /// the same answer on a concealed state.
    fn awaits(&self, seat: Seat) -> bool;

    /// Whether a seat that is not awaited may make this move all the same, as to call a bluff or to offer a trade.
    fn allows_out_of_turn(&self, _seat: Seat, _chosen: &Self::Move) -> bool {
        false
    }

    /// The legal moves of an awaited seat, from what that seat knows. They give [`Scene::choice`] and
    /// [`TreeSearch`]. [`play`](Self::play) must still refuse any other.
    fn moves(&self, _seat: Seat) -> Vec<Self::Move> {
        Vec::new()
    }

    /// Makes a seat's move. If this refuses, whatever it changed is undone.
    fn play(&mut self, seat: Seat, chosen: Self::Move, turn: &mut Turn) -> Result<(), Refusal>;

    /// How the match ended, once it has. Only the referee and a [`TreeSearch`] ask.
    fn outcome(&self) -> Option<Outcome>;

    /// Removes what a viewer (`None` for a spectator) must not know from a copy of the state that is about to be sent
    /// to them. By default that is every [`Secret`], from everyone. With a `conceal` of your own, a viewer gets
    /// whatever it leaves.
    fn conceal(&mut self, _viewer: Option<Seat>) {
        secret::hide_all(self);
    }

    /// What a viewer sees of this state, which has their own latest moves in it.
    fn view(&self, draft: &Self::Draft, scene: &Scene<Self>) -> View;

    /// Turns a player's input into a move, or into a change to the draft. A [`Scene::choice`] needs none of this.
    fn input(&self, _input: Input<'_>, _draft: &mut Self::Draft, _scene: &Scene<Self>) -> Option<Self::Move> {
        None
    }

    /// The viewer's turn has just begun. Gives the move that they had ready in their draft, if it still stands.
    fn premove(&self, _draft: &mut Self::Draft, _scene: &Scene<Self>) -> Option<Self::Move> {
        None
    }

    /// The move of a bot in an awaited seat. `level` is an index into the manifest's
    /// [`bot_levels`](Manifest::bot_levels).
    fn bot(&self, _seat: Seat, _level: usize, _random: &mut Random) -> Option<Self::Move> {
        None
    }

    /// The bot's thinking about an awaited seat's move, where [`bot`](Self::bot) would take too long for one call. It
    /// is asked first. For most games, `Some(TreeSearch::new(self, seat, seats, playouts))` is a whole bot.
    fn search(&self, _seat: Seat, _level: usize) -> Option<Box<dyn Search<Self::Move>>> {
        None
    }

    /// How many milliseconds a bot waits beyond its usual pause, so that people can see the last move play out.
    fn bot_pause(&self) -> u64 {
        0
    }

    /// Whether a bot agrees to another seat's offer. By default it allows a takeback, and declines a draw.
    fn bot_accepts(&self, _seat: Seat, offer: Request) -> bool {
        offer == Request::Takeback
    }

    /// What it means that a seat's [clock](Turn::start_clocks) has run out.
    fn out_of_time(&self, _seat: Seat) -> Timeout<Self::Move> {
        Timeout::Forfeit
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

    /// How the match ends when these seats forfeit it, by leaving, resigning or running out of time. By default they
    /// are last and the others share first place. Partners, or all players of a co-operative game, lose together here.
    fn forfeited(&self, _seats: &[Seat]) -> Option<Outcome> {
        None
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
    /// It ends, as [`forfeited`](TurnBased::forfeited) says.
    Forfeit,
    /// It goes on, and the state no longer waits for that seat.
    PlayOn,
    /// It goes on, with the game's strongest bot in that seat. Whoever left is ranked last.
    Bot,
}

/// What it means that a seat's clock has run out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Timeout<M> {
    /// The match ends, as [`forfeited`](TurnBased::forfeited) says.
    Forfeit,
    /// The match ends so.
    End(Outcome),
    /// This move is made for it. If that is refused, it forfeits.
    Play(M),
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
        <T as TurnBased>::manifest().correspondence_by_default()
    }

    fn assets() -> Vec<Asset> {
        <T as TurnBased>::assets()
    }

    fn cover() -> Option<View> {
        <T as TurnBased>::cover()
    }

    fn read_message(before: &mut serde_json::Value, json: &str) -> Update<T> {
        if T::SENDS_CHANGES { update::read(before, json) } else { crate::contract::from_json("a message", json) }
    }
}
