//! What a client decides, whatever its face. It does no I/O and reads no clock, so it also runs in a browser.
//!
//! It reaches the world through five seams. For all but the last it only says what to do, and is told what happened.
//!
//! | Seam | Here | The face |
//! |---|---|---|
//! | Socket | [`Session`] | carries out each [`Command`], and hands in the frames |
//! | Fetch | [`Fetch`] | makes the request, and reports in [`Loading`] and [`DownloadError`] |
//! | Storage | [`Settings`], [`KnownHosts`] | reads them at the start, and writes them when they change |
//! | Time | an argument | reads the clock |
//! | Screen runtime | [`ScreenLoop`] | implements [`ScreenRuntime`] |
//!
//! A [`HostState`] takes the session's events, and holds the lobby, the room and the chat that a face shows. [`replay`]
//! plays finished matches, and [`words`] has the texts for what is shown.

mod address;
mod alerts;
pub mod badges;
mod bindings;
mod bot_match;
mod clock;
mod conditions;
mod device_link;
mod fetch;
pub mod fields;
mod game_form;
mod host;
mod identity;
mod keepalive;
mod key_names;
mod known_hosts;
mod match_controls;
mod next_match;
mod notices;
mod pad;
mod qr_code;
pub mod replay;
mod route;
mod screen;
mod session;
mod settings;
pub mod sound;
mod stage;
mod stream;
pub mod views;
pub mod words;

pub use self::address::{Address, AddressError, DEFAULT_PORT, Invitation};
pub use self::alerts::Alerts;
pub use self::bindings::{Binding, Bindings, SavedBindings};
pub use self::bot_match::BotMatchChoice;
pub use self::device_link::DeviceLink;
pub use self::fetch::{DownloadError, Fetch, Loading, ModuleError, Origin};
pub use self::game_form::{GameForm, Purpose};
pub use self::host::{
    Board, BoardLine, Chat, ChatEntry, ChatEvent, DeviceLine, Devices, HostState, MatchGroup, MatchLine, Milestone,
    ModerationField, ModerationForm, MyMatches, Onward, Person, ProfileLine, Ratings, Records, TurnStatus, Update,
};
pub use self::identity::{Identity, PasswordPrompt, SignInForm};
pub use self::keepalive::{Command, Ending, Status};
pub use self::key_names::{DEAD_KEY, key_name, note_key};
pub use self::known_hosts::KnownHosts;
pub use self::match_controls::{MatchControl, Pause, takes_input};
pub use self::next_match::{NextMatch, NextStep};
pub use self::notices::{Notice, Notices, Severity};
pub use self::pad::{Gamepad, GamepadButton, PadLayout};
pub use self::qr_code::QrCode;
pub use self::screen::{ScreenAnswer, ScreenCall, ScreenLoop, ScreenOutput, ScreenRuntime};
pub use self::session::{Event, Hello, Session};
pub use self::settings::{GameSettings, SCALES, Settings, Theme};
pub use self::stage::{StageOutput, StageSound};
pub use self::stream::{Feed, Opening};
