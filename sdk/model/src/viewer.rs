//! What screens and bots are told. `wit/game.wit` documents the fields.

use serde::{Deserialize, Serialize};

use crate::{Body, MatchTime, Options};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StampedAction {
    pub at: MatchTime,
    pub body: Body,
}

/// What a screen or a bot knows of its match at the start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub options: Options,
    pub rewind: u32,
    pub seq: u64,
    pub pending: Vec<StampedAction>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Message { body: Body, seq: u64, catch_up: bool },
    Acknowledged(u64),
    Refused { seq: u64, reason: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Here,
    Away,
    Left,
}
