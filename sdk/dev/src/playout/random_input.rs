//! Random use of a screen's controls.

use parlor_model::Control;
use parlor_model::views::{
    Cell, Gesture, Gestures, Input, Node, Point, Pointer, PointerButton, PointerChange, Slider, View, Widget,
};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

const TEXTS: [&str; 8] = ["", " ", "a", "hello", "7", "-1", "Zoë 猫 🎲", "\"quoted\" <b>\\ %s {}"];

pub(super) struct RandomInput {
    random: ChaCha8Rng,
    keys: Vec<String>,
    held: Option<String>,
}

impl RandomInput {
    pub(super) fn new(random: ChaCha8Rng, controls: &[Control]) -> Self {
        Self { random, keys: controls.iter().map(|control| control.id.clone()).collect(), held: None }
    }

    /// Milliseconds until the next use.
    pub(super) fn pause(&mut self) -> u64 {
        self.random.random_range(20..600)
    }

    /// Lets go of any key, and uses one key or one node of the view.
    pub(super) fn touch(&mut self, view: &View) -> Vec<Input> {
        let mut inputs = Vec::from_iter(self.held.take().map(|id| Input { id, gesture: Gesture::Released }));
        let nodes: Vec<&Node> = view.nodes.iter().filter(|node| takes(node, Gestures::empty()).is_some()).collect();
        let choice = self.random.random_range(0..(nodes.len() + self.keys.len()).max(1));
        if let Some(node) = nodes.get(choice) {
            let id = takes(node, Gestures::empty()).unwrap_or_default();
            let gestures = self.uses(node, view).choose(&mut self.random).cloned().unwrap_or_default();
            inputs.extend(gestures.into_iter().map(|gesture| Input { id: id.into(), gesture }));
        } else if let Some(key) = self.keys.get(choice - nodes.len()) {
            self.held = Some(key.clone());
            inputs.push(Input { id: key.clone(), gesture: Gesture::Pressed });
        }
        inputs
    }

    /// One way to use each thing that the node takes.
    fn uses(&mut self, node: &Node, view: &View) -> Vec<Vec<Gesture>> {
        let random = &mut self.random;
        let clickable = takes(node, Gestures::CLICK).is_some();
        let mut uses = match &node.widget {
            Widget::Toggle(on) => vec![vec![Gesture::Toggled(!on)]],
            Widget::Slider(slider) => vec![vec![Gesture::Slid(slide(slider, random))]],
            Widget::TextInput(input) => {
                let typed = TEXTS.choose(random).unwrap_or(&"").repeat(if random.random_ratio(1, 8) { 200 } else { 1 });
                let typed: String = typed.chars().take(input.max_chars as usize).collect();
                let edited = Gesture::Edited(typed.clone());
                vec![vec![edited.clone()], vec![edited, Gesture::Submitted(typed)]]
            }
            Widget::Grid(grid) if clickable => {
                let index = (0..grid.cells.len() as u32).choose(random);
                let cell = index.map(|index| Cell { column: index % grid.columns, row: index / grid.columns });
                vec![Vec::from_iter(cell.map(Gesture::CellClicked))]
            }
            widget if clickable || *widget == Widget::Button => vec![vec![Gesture::Clicked]],
            _ => Vec::new(),
        };
        if takes(node, Gestures::DRAG).is_some() {
            let target = view.nodes.iter().filter_map(|target| takes(target, Gestures::DROP)).choose(random);
            uses.extend(target.map(|id| vec![Gesture::DroppedOn(id.into())]));
        }
        if takes(node, Gestures::POINTER).is_some() {
            uses.push(point(node.style.width.unwrap_or(view.width), node.style.height.unwrap_or(view.height), random));
        }
        uses
    }
}

/// The id of a node that is enabled and takes these gestures.
fn takes(node: &Node, gestures: Gestures) -> Option<&str> {
    let control = node.control.as_ref().filter(|control| control.enabled && control.gestures.contains(gestures));
    control.map(|control| control.id.as_str())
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
