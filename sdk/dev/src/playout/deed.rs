//! What a person is told to do on their screen, by a step of `shot` or by a test.

use anyhow::{Context, Result, bail, ensure};
use parlor_client_core::views::{Hover, Load, Target};
use parlor_model::Seat;
use parlor_model::views::{
    Cell, Gesture, Gestures, Input, Node, Point, Pointer, PointerButton, PointerChange, View, Widget,
};
use serde::Deserialize;

use super::{Playout, cells, targets};

/// How often and how many times a deed looks for a control that an animation has yet to show.
const LOOK_MILLIS: u64 = 100;
const LOOKS: usize = 100;
const LISTED_CONTROLS: usize = 40;
/// From one point of a traced line to the next.
const POINT_MILLIS: u64 = 16;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed {
    Click(Place),
    Hover(Place),
    Drag(Place, Option<Place>),
    Press(String),
    /// Types into a text input, and presses Enter if the flag is set.
    Type(Place, String, bool),
    Slide(Place, f64),
    /// Presses at the first point, moves through the others, and lets go at the last.
    Trace(Place, Vec<(f32, f32)>),
}

/// A control by its id or its label, and perhaps one of its cells.
#[derive(Clone, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Place {
    name: String,
    cell: Option<Cell>,
}

impl Deed {
    /// The actions that it causes are then on their way to the referee.
    pub(crate) fn perform(&self, playout: &mut Playout, seat: Seat) -> Result<()> {
        let mut inputs = Vec::new();
        match self {
            Self::Click(place) => {
                let click = place.find(playout, seat)?.1.chosen(place.cell);
                inputs.push(click.context("it takes no click. A grid needs a cell, as in `board@4,6`")?);
            }
            Self::Hover(place) => {
                let (_, target) = place.find(playout, seat)?;
                Hover::default().set(target.hovers().then_some((&target, place.cell)), &mut inputs);
                ensure!(!inputs.is_empty(), "it takes no hover. A grid needs a cell, as in `board@4,6`");
            }
            Self::Drag(from, to) => {
                let load = Load::of(&from.find(playout, seat)?.1, from.cell).context("there is nothing to pick up")?;
                // A screen may offer its targets only now.
                playout.touch(seat, vec![load.picked_up()])?;
                if let Some(to) = to {
                    let (_, target) = to.find(playout, seat)?;
                    ensure!(load.fits(&target), "`{}` takes no such drop", to.name);
                    inputs.push(load.dropped(&target, to.cell));
                }
            }
            Self::Press(id) => {
                let known = Vec::from_iter(playout.game.module.manifest().controls.iter().map(|it| &it.id));
                ensure!(known.contains(&id), "the manifest has no such control. It has {known:?}");
                inputs.extend([Gesture::Pressed, Gesture::Released].map(|gesture| Input { id: id.clone(), gesture }));
            }
            Self::Type(place, text, submits) => {
                let (Widget::TextInput(field), target) = place.find(playout, seat)? else { bail!("it takes no text") };
                let text: String = text.chars().take(field.max_chars as usize).collect();
                inputs.push(target.input(Gesture::Edited(text.clone())));
                inputs.extend(submits.then(|| target.input(Gesture::Submitted(text))));
            }
            Self::Slide(place, value) => {
                let (Widget::Slider(slider), target) = place.find(playout, seat)? else { bail!("it is no slider") };
                inputs.push(target.input(Gesture::Slid(value.max(slider.min).min(slider.max))));
            }
            Self::Trace(place, points) => {
                let (_, target) = place.find(playout, seat)?;
                ensure!(target.takes(Gestures::POINTER), "it takes no pointer");
                let input = |&(x, y), change| target.input(Gesture::Pointer(Pointer { at: Point { x, y }, change }));
                for (index, point) in points.iter().enumerate() {
                    let change =
                        if index == 0 { PointerChange::Press(PointerButton::Primary) } else { PointerChange::Move };
                    playout.touch(seat, vec![input(point, change)])?;
                    playout.run_until(playout.now + POINT_MILLIS)?;
                }
                inputs.extend(points.last().map(|point| input(point, PointerChange::Release(PointerButton::Primary))));
            }
        }
        playout.touch(seat, inputs)?;
        Ok(())
    }
}

impl From<String> for Place {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&str> for Place {
    fn from(text: &str) -> Self {
        let with_cell = text.rsplit_once('@').and_then(|(name, cell)| {
            let (column, row) = cell.split_once(',')?;
            Some((name, Some(Cell { column: column.trim().parse().ok()?, row: row.trim().parse().ok()? })))
        });
        let (name, cell) = with_cell.unwrap_or((text, None));
        Self { name: name.trim().into(), cell }
    }
}

impl Place {
    /// Plays on until the seat's screen has the control within reach.
    fn find(&self, playout: &mut Playout, seat: Seat) -> Result<(Widget, Target)> {
        let mut names = Vec::new();
        for _ in 0..LOOKS {
            let view = playout.touch(seat, Vec::new())?.context("the seat has no screen")?;
            if let Some((node, target)) = self.among(&view) {
                let has_cell = self.cell.is_none_or(|wanted| cells(node).any(|cell| cell == wanted));
                ensure!(has_cell, "`{}` has no such cell. They count from 0,0 at the top left", self.name);
                return Ok((node.widget.clone(), target));
            }
            if names.is_empty() {
                names.extend(targets(&view).iter().filter_map(|(node, _)| node.label.clone()).take(LISTED_CONTROLS));
            }
            playout.run_until(playout.now + LOOK_MILLIS)?;
        }
        bail!("seat {} has no enabled control with that id or label. It has {names:?}", seat.0)
    }

    fn among<'a>(&self, view: &'a View) -> Option<(&'a Node, Target)> {
        let targets = targets(view);
        let by_id = targets.iter().find(|(_, target)| target.control.id == self.name);
        by_id.or_else(|| targets.iter().find(|(node, _)| node.label.as_ref() == Some(&self.name))).cloned()
    }
}
