//! The moves that keys make.

use crate::rules::Move;

pub(crate) struct Control {
    pub(crate) id: &'static str,
    pub(crate) label: &'static str,
    pub(crate) keys: &'static [&'static str],
    pub(crate) step: Move,
}

pub(crate) const CONTROLS: [Control; 8] = [
    Control { id: "left", label: "Move left", keys: &["ArrowLeft"], step: Move::Left },
    Control { id: "right", label: "Move right", keys: &["ArrowRight"], step: Move::Right },
    Control { id: "down", label: "Soft drop", keys: &["ArrowDown"], step: Move::Down },
    Control { id: "drop", label: "Hard drop", keys: &["Space"], step: Move::Drop },
    Control { id: "spin", label: "Turn right", keys: &["ArrowUp", "KeyX"], step: Move::Spin },
    Control { id: "unspin", label: "Turn left", keys: &["KeyZ"], step: Move::Unspin },
    Control { id: "flip", label: "Half turn", keys: &["KeyA"], step: Move::Flip },
    Control { id: "hold", label: "Hold", keys: &["KeyC", "ShiftLeft"], step: Move::Hold },
];

pub(crate) fn move_of(id: &str) -> Option<Move> {
    CONTROLS.iter().find(|control| control.id == id).map(|control| control.step)
}
