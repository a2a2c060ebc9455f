//! Random use of a screen's controls.

use parlor_client_core::views::{Hover, Load, Reach, Reaches, Target};
use parlor_model::MatchTime;
use parlor_model::views::{
    Cell, Gesture, Gestures, Input, Node, Point, Pointer, PointerButton, PointerChange, Slider, View, Widget,
};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Opening;

pub(crate) const TEXTS: [&str; 8] = ["", " ", "a", "hello", "7", "-1", "Zoë 猫 🎲", "\"quoted\" <b>\\ %s {}"];

/// These begin the ids that the SDK gives to a legal move, and to the buttons that resign, offer and undo.
const CHOICE_ID: &str = "parlor:move ";
const REQUEST_ID: &str = "parlor:aside ";
/// Milliseconds between two uses, and from news to the answer of a player who is shown legal moves.
const PAUSE: std::ops::Range<u64> = 20..600;
const QUICK_PAUSE: u64 = 20;

pub(super) struct RandomInput {
    /// When the next use is.
    pub(super) due: MatchTime,
    random: ChaCha8Rng,
    keys: Vec<String>,
    /// Whether it plays to the end, and so never resigns or makes an offer.
    is_earnest: bool,
    has_seen_choices: bool,
    held: Option<String>,
    load: Option<Load>,
    /// None for a finger.
    hover: Option<Hover>,
}

/// The controls of a view that are within the player's reach.
pub(crate) fn targets(view: &View) -> Vec<(&Node, Target)> {
    let live = view.nodes.iter().zip(Reaches::of(view).nodes).filter(|(_, reach)| *reach == Reach::Live);
    live.filter_map(|(node, _)| Some((node, Target::of(node)?))).filter(|(_, it)| it.control.enabled).collect()
}

impl RandomInput {
    pub(super) fn new(opening: &Opening, is_earnest: bool, mut random: ChaCha8Rng) -> Self {
        Self {
            due: opening.at + random.random_range(PAUSE),
            random,
            keys: opening.game.module.manifest().controls.iter().map(|control| control.id.clone()).collect(),
            is_earnest,
            has_seen_choices: false,
            held: None,
            load: None,
            hover: (!opening.surroundings.conditions.touch).then(Hover::default),
        }
    }

    /// A game of many moves is played to its end only if they come quickly.
    pub(super) fn notice_news(&mut self, now: MatchTime) {
        if self.is_earnest && self.has_seen_choices {
            self.due = self.due.min(now + QUICK_PAUSE);
        }
    }

    /// Lets go of any key, and ends a drag or else uses one key or one node of the view.
    pub(super) fn touch(&mut self, now: MatchTime, view: &View) -> Vec<Input> {
        self.due = now + self.random.random_range(PAUSE);
        let mut inputs = Vec::from_iter(self.held.take().map(|id| Input { id, gesture: Gesture::Released }));
        let mut targets = targets(view);
        if let Some(load) = self.load.take() {
            inputs.push(self.let_go(&load, &targets));
            return inputs;
        }
        // While the other player thinks, Resign may be the only button.
        if self.is_earnest || self.random.random_ratio(15, 16) {
            targets.retain(|(_, target)| !target.control.id.starts_with(REQUEST_ID));
        }
        let is_choice = |(_, target): &(&Node, Target)| target.control.id.starts_with(CHOICE_ID);
        let has_choices = targets.iter().any(is_choice);
        self.has_seen_choices |= has_choices;
        let mut keys = self.keys.len();
        if has_choices && self.random.random_ratio(3, 4) {
            targets.retain(is_choice);
            keys = 0;
        }
        let choice = self.random.random_range(0..(targets.len() + keys).max(1));
        if let Some((node, target)) = targets.get(choice) {
            self.use_node(node, target, view, &mut inputs);
        } else if let Some(key) = self.keys.get(choice - targets.len()) {
            self.held = Some(key.clone());
            inputs.push(Input { id: key.clone(), gesture: Gesture::Pressed });
        }
        inputs
    }

    fn let_go(&mut self, load: &Load, targets: &[(&Node, Target)]) -> Input {
        let is_held = targets.iter().any(|(_, target)| load.is_still_in(target));
        match targets.iter().filter(|(_, target)| load.fits(target)).choose(&mut self.random) {
            Some((node, target)) if is_held && self.random.random_ratio(7, 8) => {
                load.dropped(target, cells(node).choose(&mut self.random))
            }
            _ => load.cancelled(),
        }
    }

    /// Moves the pointer onto the node, and uses one of the things that it takes.
    fn use_node(&mut self, node: &Node, target: &Target, view: &View, inputs: &mut Vec<Input>) {
        let random = &mut self.random;
        let cell = cells(node).choose(random);
        self.hover.iter_mut().for_each(|hover| hover.set(target.hovers().then_some((target, cell)), inputs));
        let mut uses = match &node.widget {
            Widget::Slider(slider) => vec![vec![Gesture::Slid(slide(slider, random))]],
            Widget::TextInput(input) => {
                let typed = TEXTS.choose(random).unwrap_or(&"").repeat(if random.random_ratio(1, 8) { 200 } else { 1 });
                let typed: String = typed.chars().take(input.max_chars as usize).collect();
                let edited = Gesture::Edited(typed.clone());
                vec![vec![edited.clone()], vec![edited, Gesture::Submitted(typed)]]
            }
            _ => Vec::from_iter(target.chosen(cell).map(|input| vec![input.gesture])),
        };
        if target.takes(Gestures::POINTER) {
            uses.push(point(node.style.width.unwrap_or(view.width), node.style.height.unwrap_or(view.height), random));
        }
        let places = cells(node).map(Some).chain([None]).filter(|_| target.takes(Gestures::DRAG));
        let load = places.filter_map(|cell| Load::of(target, cell)).choose(random);
        match uses.get(random.random_range(0..(uses.len() + usize::from(load.is_some())).max(1))) {
            Some(gestures) => inputs.extend(gestures.iter().map(|gesture| target.input(gesture.clone()))),
            None => {
                inputs.extend(load.as_ref().map(Load::picked_up));
                self.load = load;
            }
        }
    }
}

/// There are none unless the node is a grid.
pub(crate) fn cells(node: &Node) -> impl Iterator<Item = Cell> {
    let (count, columns) =
        if let Widget::Grid(grid) = &node.widget { (grid.cells.len(), grid.columns) } else { (0, 1) };
    (0..count as u32).map(move |index| Cell { column: index % columns, row: index / columns })
}

fn slide(&Slider { min, max, step, .. }: &Slider, random: &mut ChaCha8Rng) -> f64 {
    // A share beyond the ends makes the ends likely.
    let along = (max - min) * random.random_range(-0.1..1.1);
    (min + if step > 0.0 { (along / step).round() * step } else { along }).clamp(min, max)
}

fn point(width: f32, height: f32, random: &mut ChaCha8Rng) -> Vec<Gesture> {
    use PointerButton::{Middle, Primary, Secondary};
    let [from, to] = [(); 2].map(|()| Point { x: width * random.random::<f32>(), y: height * random.random::<f32>() });
    let button = [Primary, Primary, Primary, Secondary, Middle][random.random_range(0..5)];
    let press = PointerChange::Press(button);
    let release = PointerChange::Release(button);
    let changes = match random.random_range(0..8) {
        0 => vec![(from, PointerChange::Wheel(Point { x: 0.0, y: random.random_range(-120.0..120.0) }))],
        1..=2 => vec![(from, PointerChange::Move)],
        3..=5 => vec![(from, press), (from, release)],
        _ => vec![(from, press), (to, PointerChange::Move), (to, release)],
    };
    changes.into_iter().map(|(at, change)| Gesture::Pointer(Pointer { at, change })).collect()
}
