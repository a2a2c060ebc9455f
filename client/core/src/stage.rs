//! What the stages of both faces hand to their apps. `C` is a clip as the face holds it.

use parlor_model::{Fault, Sound, StampedAction};

use crate::ScreenLoop;

/// What the app is to do for a screen.
#[derive(Debug)]
#[must_use]
pub struct StageOutput<C> {
    /// To send, in this order.
    pub actions: Vec<StampedAction>,
    pub sounds: Vec<StageSound<C>>,
    /// It has just become this player's move.
    pub attention: bool,
    /// Why the screen has stopped. It is given once, and from then on the stage shows a message.
    pub fault: Option<Fault>,
}

#[derive(Clone, Debug)]
pub struct StageSound<C> {
    pub clip: C,
    /// From 0 to 1.
    pub volume: f32,
}

impl ScreenLoop {
    /// The clips of sounds that the screen has asked for. One that the game does not have stops the screen.
    pub fn find_clips<C>(&mut self, sounds: Vec<Sound>, find: impl Fn(&str) -> Result<C, Fault>) -> Vec<StageSound<C>> {
        let mut clips = Vec::new();
        for Sound { asset, volume } in sounds {
            match find(&asset) {
                Ok(clip) => clips.push(StageSound { clip, volume }),
                Err(fault) => self.fail(fault),
            }
        }
        clips
    }
}
