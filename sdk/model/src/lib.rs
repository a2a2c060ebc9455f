//! The words that all parts of Parlor share. Nothing here does any I/O.

mod body;
mod browser_file;
mod encoding;
mod fields;
mod ids;
mod key;
pub mod limits;
mod manifest;
pub mod normalization;
mod record;
mod referee;
mod results;
mod scorecard;
mod screen;
pub mod storage;
mod text;
mod time;
mod viewer;
pub mod views;

pub use self::body::{Body, BodyError, nests_too_deeply};
pub use self::browser_file::BrowserFile;
pub use self::encoding::{saved_text, saved_text_or_rest};
pub use self::fields::{Choice, Field, FieldError, FieldKind, Options, complete_fields};
pub use self::ids::{DeviceId, IdError, MatchId, ModuleHash, PlayerId, RoomCode, Seat, Seed};
pub use self::key::PhysicalKey;
pub use self::manifest::{Control, Manifest, Pad, RoomOption, StartRule, Translation};
pub use self::record::{MatchRecord, NEWCOMER_RATING, Participant, RatingChange, RoomListing, RoomState, Standing};
pub use self::referee::{Audience, Event, Fault, FaultKind, Outcome, Referee, Rules, RunMode, Setup, Step};
pub use self::results::{BestScore, Results, ScoreTable, SeatResult, SeatStatus};
pub use self::scorecard::{HighScore, HighScores, PersonalBest, Placing, Scorecard};
pub use self::screen::{Conditions, Frame, KeyNames, Player, ScreenEvent, ScreenReaction, Sound, Surroundings};
pub use self::text::{ChatText, Nick, TextError, printable};
pub use self::time::{HostTime, MatchTime};
pub use self::viewer::{News, Presence, StampedAction, Table};
