//! Tells a screen what the pointer is over, when that changes.

use parlor_model::views::{Cell, Gesture, Input, StagingGesture};

use super::Target;

#[derive(Default)]
pub struct Hover {
    over: Option<(String, Option<Cell>)>,
}

impl Hover {
    /// Takes the control in front that [hovers](Target::hovers), with the cell under the pointer. It may be called in
    /// every frame.
    pub fn set(&mut self, over: Option<(&Target, Option<Cell>)>, inputs: &mut Vec<Input>) {
        let over = over.and_then(|(target, cell)| Some((target.control.id.clone(), target.place(cell)?)));
        if over == self.over {
            return;
        }
        let mut tell = |id, gesture| inputs.push(Input { id, gesture: Gesture::Staging(gesture) });
        if let Some((left, _)) = self.over.take().filter(|(left, _)| over.as_ref().is_none_or(|(id, _)| id != left)) {
            tell(left, StagingGesture::Unhovered);
        }
        if let Some((id, cell)) = over.clone() {
            tell(id, StagingGesture::Hovered(cell));
        }
        self.over = over;
    }
}
