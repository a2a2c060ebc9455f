//! What a screen says about its view's nodes. `wit/extensions` documents the types.

use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Notes {
    /// Each with the index of its node.
    pub nodes: Vec<(u32, Note)>,
    pub idle_controls: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Note {
    pub traits: Traits,
    pub motion: Option<Motion>,
    pub angle: f32,
    pub side: Option<Side>,
    pub counts_down_to: Option<u64>,
    pub copies: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Traits {
    pub modal: bool,
    pub follows_end: bool,
    pub hover: bool,
    pub cells: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Side {
    Front,
    Back,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Motion {
    pub key: String,
    pub millis: u32,
    pub delay: u32,
    pub from: Option<String>,
}
