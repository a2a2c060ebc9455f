//! What a game's screen is told, and what it answers. `wit/` documents the fields.

use crate::views::{Input, View};
use crate::{MatchTime, News, Options, Presence, StampedAction};

/// What can change around a screen without the referee's doing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surroundings {
    /// By seat.
    pub players: Vec<Player>,
    /// Complete, with the defaults filled in.
    pub settings: Options,
    pub bindings: Vec<KeyNames>,
    pub conditions: Conditions,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Conditions {
    /// A BCP 47 tag.
    pub language: String,
    pub touch: bool,
    pub rated: bool,
    /// Of the area that the view is scaled into, in CSS pixels.
    pub width: f32,
    pub height: f32,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { language: "en".into(), touch: false, rated: false, width: 0.0, height: 0.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub nick: String,
    pub bot: bool,
    pub presence: Presence,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyNames {
    pub control: String,
    /// As the player would read them.
    pub keys: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ScreenEvent {
    News(News),
    Input(Input),
    Surroundings(Surroundings),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScreenReaction {
    pub actions: Vec<StampedAction>,
    pub sounds: Vec<Sound>,
    pub wake_at: Option<MatchTime>,
    pub attention: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// The module may have no such asset.
    pub asset: String,
    /// From 0 to 1.
    pub volume: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub view: View,
    pub redraw_at: Option<MatchTime>,
    /// The manifest's controls that do nothing now.
    pub idle_controls: Vec<String>,
}
