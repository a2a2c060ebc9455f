//! Plays a game natively on simulated time, standing in for the host, the network and the clients.
//!
//! Everything passes through the same code, and the same JSON, as in the component, and the match runs on the host's
//! own engine. Nothing sleeps, and a seed always gives the same match. A game that breaks the contract, or a limit on
//! size, causes a panic that says how.
//!
//! ```
//! use parlor_sdk::testing::Match;
//! use parlor_sdk::view::{Input, View, text};
//! use parlor_sdk::*;
//! # #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! # #[serde(tag = "type")]
//! # struct Buzz { seat: Option<Seat> }
//! # #[derive(serde::Serialize, serde::Deserialize)]
//! # struct Buzzer(Option<Seat>);
//! # impl Game for Buzzer {
//! #     type Action = Buzz;
//! #     type Message = Buzz;
//! #     type Options = Nothing;
//! #     type Settings = Nothing;
//! #     type Referee = Self;
//! #     type Screen = Self;
//! #     type Bot = NoBot;
//! #     fn manifest() -> Manifest { Manifest::new("buzzer", "1", "Buzzer").control("buzz", "Buzz", &["Space"]) }
//! # }
//! # impl Referee<Self> for Buzzer {
//! #     fn start(_: Setup<Self>, _: &mut Step<Self>) -> Self { Self(None) }
//! #     fn act(&mut self, seat: Seat, _: Buzz, _: MatchTime, step: &mut Step<Self>) -> Result<(), Refusal> {
//! #         self.0 = Some(seat);
//! #         step.broadcast(&Buzz { seat: self.0 });
//! #         step.finish(Outcome::winner(seat, 2));
//! #         Ok(())
//! #     }
//! #     fn left(&mut self, seat: Seat, step: &mut Step<Self>) { step.finish(Outcome::winner(seat.other(), 2)) }
//! #     fn catch_up(&self, _: Option<Seat>, _: MatchTime) -> Vec<Buzz> { vec![Buzz { seat: self.0 }] }
//! # }
//! # impl Screen<Self> for Buzzer {
//! #     fn open(_: &ScreenContext<Self>) -> Self { Self(None) }
//! #     fn message(&mut self, buzz: Buzz, _: &mut ScreenContext<Self>) { self.0 = buzz.seat }
//! #     fn input(&mut self, _: Input, context: &mut ScreenContext<Self>) { context.act(Buzz { seat: None }) }
//! #     fn view(&self, context: &ScreenContext<Self>) -> Frame {
//! #         let line = self.0.map_or("Ready".into(), |seat| format!("{} buzzed", context.nick(seat)));
//! #         View::new(200.0, 100.0, text(line)).into()
//! #     }
//! # }
//!
//! // In `Buzzer`, whoever presses first wins.
//! let mut game = Match::<Buzzer>::builder().seed(7).lag(100, 20).start()?;
//! game.advance(1_000);
//! game.input(Seat(1), [Input::Pressed("buzz")]);
//! assert!(game.view(Seat(0)).shows("Ready"));
//!
//! assert_eq!(game.run_to_end(), Outcome::winner(Seat(1), 2));
//! assert!(game.view(Seat(0)).shows("Player 2 buzzed"));
//! # Ok::<(), String>(())
//! ```

mod builder;
mod channel;
mod client;
mod fields;
mod input;
mod play;
mod referee;

pub use self::builder::MatchBuilder;
pub use self::client::Transcript;
pub use self::play::{Match, Viewer};
