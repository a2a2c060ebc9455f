//! A game's controls for thumbs: the on-screen pad and gamepads. Both follow the manifest's layout, and
//! without one are guessed from the controls' default keys.

use parlor_model::views::{Gestures, View};
use parlor_model::{Pad, PhysicalKey};

use crate::{Binding, Bindings};

/// Up, left, down and right.
const ARROWS: [&str; 4] = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];
const LETTERS: [&str; 4] = ["KeyW", "KeyA", "KeyS", "KeyD"];
/// How far a stick must lean to press a direction, and how far back it must come to release it.
const STICK_PRESS: f32 = 0.6;
const STICK_RELEASE: f32 = 0.4;

/// Which control each thumb gets.
#[derive(Debug, Default)]
pub struct PadLayout<'a> {
    /// Up, left, down and right, for the left thumb.
    pub cross: [Option<&'a Binding>; 4],
    /// The rest in the manifest's order, for the right thumb. A control on an arrow that has another kind of key too,
    /// as a jump or a turn has, is one of these, so that it can be pressed during a move.
    /// Those that a manifest's layout leaves out come last.
    pub buttons: Vec<&'a Binding>,
    /// The manifest's layout, which the on-screen pad shows in place of those two.
    pub laid_out: Option<&'a Pad>,
}

impl<'a> PadLayout<'a> {
    pub fn of(bindings: &'a Bindings) -> Self {
        let laid_out = bindings.pad.as_ref();
        if bindings.are_shortcuts && laid_out.is_none_or(|pad| controls_on(pad).next().is_none()) {
            return Self::default();
        }
        let is_direction = |key: &PhysicalKey| ARROWS.contains(&key.code()) || LETTERS.contains(&key.code());
        let mut cross = directions(bindings).map(|it| it.filter(|it| it.defaults.iter().all(is_direction)));
        if bindings.all().len() == 1 {
            cross = [None; 4];
        }
        let is_shown =
            |binding: &&Binding| laid_out.is_none_or(|pad| controls_on(pad).any(|id| *id == binding.control));
        let others = || bindings.all().iter().filter(|binding| !cross.contains(&Some(binding)));
        let buttons = others().filter(is_shown).chain(others().filter(|binding| !is_shown(binding))).collect();
        Self { cross, buttons, laid_out }
    }

    /// Whether the on-screen pad has no button.
    pub fn is_empty(&self) -> bool {
        let is_bare = self.cross == [None; 4] && self.buttons.is_empty();
        self.laid_out.map_or(is_bare, |pad| controls_on(pad).next().is_none())
    }
}

fn controls_on(pad: &Pad) -> impl Iterator<Item = &String> {
    pad.left.iter().chain(&pad.right).flatten().filter(|id| !id.is_empty())
}

/// Whether a game's keys are shortcuts, which need no pad and leave a gamepad to the view. They are if the view has a
/// button with the id of a control, and no control is on a direction, Space or Enter.
pub(crate) fn are_shortcuts(bindings: &Bindings, view: &View) -> bool {
    let is_for_action = |binding: &Binding| binding.has_default("Space") || binding.has_default("Enter");
    let is_control = |id: &str| bindings.all().iter().any(|binding| binding.control == id);
    let mut controls = view.nodes.iter().filter_map(|node| node.control.as_ref());
    !bindings.all().iter().any(is_for_action)
        && directions(bindings) == [None; 4]
        && controls.any(|control| control.gestures.contains(Gestures::CLICK) && is_control(&control.id))
}

/// The controls on the arrows, or else on W, A, S and D. One of those letters alone is no direction.
fn directions(bindings: &Bindings) -> [Option<&Binding>; 4] {
    let on = |code| bindings.all().iter().find(|binding| binding.has_default(code));
    match (ARROWS.map(on), LETTERS.map(on)) {
        ([None, None, None, None], letters @ ([Some(_), _, Some(_), _] | [_, Some(_), _, Some(_)])) => letters,
        (arrows, _) => arrows,
    }
}

/// A button of the standard gamepad. The left stick works the four directions too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamepadButton {
    Up,
    Left,
    Down,
    Right,
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
}

impl GamepadButton {
    pub const ALL: [Self; 12] = [
        Self::Up,
        Self::Left,
        Self::Down,
        Self::Right,
        Self::South,
        Self::East,
        Self::West,
        Self::North,
        Self::LeftBumper,
        Self::RightBumper,
        Self::LeftTrigger,
        Self::RightTrigger,
    ];

    /// The control that it works. The buttons take the pad's in order. Both bumpers work a fifth that is the last, and
    /// every button works a single one.
    pub fn control(self, bindings: &Bindings) -> Option<&Binding> {
        let Some(place) = (self as usize).checked_sub(4) else { return directions(bindings)[self as usize] };
        let buttons = PadLayout::of(bindings).buttons;
        let shares_last = buttons.len() == 1 || self == Self::RightBumper && buttons.len() == 5;
        buttons.get(place).or(buttons.last().filter(|_| shares_last)).copied()
    }

    /// The key that it stands for among a view's own controls, if the game has no use for the button or the key.
    pub fn key(self, bindings: &Bindings) -> Option<PhysicalKey> {
        let code = match self {
            Self::Up | Self::Left | Self::Down | Self::Right => ARROWS[self as usize],
            Self::South => "Enter",
            Self::East => "Escape",
            Self::West => "Space",
            _ => return None,
        };
        let is_free =
            |key: &PhysicalKey| self.control(bindings).is_none() && bindings.keys().all(|bound| bound != *key);
        PhysicalKey::from_code(code).filter(is_free)
    }
}

/// Which buttons of one gamepad are down.
#[derive(Default)]
pub struct Gamepad {
    down: [bool; GamepadButton::ALL.len()],
}

impl Gamepad {
    /// Returns the buttons that have gone up, and then those that have gone down. The stick's `y` points down.
    pub fn read(&mut self, is_down: &dyn Fn(GamepadButton) -> bool, x: f32, y: f32) -> Vec<(GamepadButton, bool)> {
        let mut changes = Vec::new();
        for (button, was_down) in GamepadButton::ALL.into_iter().zip(&mut self.down) {
            // A stick lets go later than it presses, so that a trembling thumb repeats nothing.
            let least = if *was_down { STICK_RELEASE } else { STICK_PRESS };
            let is_down = is_down(button) || [-y, -x, y, x].get(button as usize).is_some_and(|&lean| lean > least);
            if is_down != *was_down {
                changes.insert(if is_down { changes.len() } else { 0 }, (button, is_down));
                *was_down = is_down;
            }
        }
        changes
    }
}
