//! The steps that `shot` plays before it takes its picture.

use anyhow::{Context, Result, anyhow, bail, ensure};
use parlor_client_core::views::{Hover, Load, Target};
use parlor_model::views::{Cell, Gesture, Input, Node, View};
use parlor_model::{Body, Event, Seat, limits, printable};

use crate::playout::{Playout, cells, targets};

/// How long a step takes, and how often and how long it looks for a control that an animation has yet to show.
const STEP_MILLIS: u64 = 100;
const LOOKS: usize = 100;
const LISTED_CONTROLS: usize = 40;

/// One value of `--play`.
#[derive(Clone)]
pub(super) struct Steps(pub(super) Vec<Step>);

#[derive(Clone)]
pub(super) struct Step {
    pub(super) text: String,
    seat: Option<Seat>,
    deed: Deed,
}

#[derive(Clone)]
enum Deed {
    Act(Body),
    Click(Place),
    Hover(Place),
    Drag(Place, Option<Place>),
    Press(String),
    Wait(u64),
}

/// A control by its id or its label, and perhaps one of its cells.
#[derive(Clone)]
struct Place {
    name: String,
    cell: Option<Cell>,
}

impl Steps {
    pub(super) fn parse(lines: &str) -> Result<Self> {
        lines.lines().map(str::trim).filter(|line| !line.is_empty()).map(Step::parse).collect::<Result<_>>().map(Self)
    }
}

impl Step {
    fn parse(text: &str) -> Result<Self> {
        let seated = text.split_once(':').and_then(|(seat, rest)| Some((Some(Seat(seat.parse().ok()?)), rest.trim())));
        let (seat, rest) = seated.unwrap_or((None, text));
        let deed = match rest.split_once(' ').map(|(verb, object)| (verb, object.trim())) {
            _ if rest.starts_with('{') => {
                ensure!(rest.len() <= limits::ACTION_BYTES, "an action has {} bytes at most", limits::ACTION_BYTES);
                Deed::Act(Body::new(rest).map_err(|error| anyhow!("`{rest}` is no action: {error}"))?)
            }
            Some(("click", place)) => Deed::Click(place.into()),
            Some(("hover", place)) => Deed::Hover(place.into()),
            Some(("drag", places)) => match places.split_once(" to ") {
                Some((from, to)) => Deed::Drag(from.into(), Some(to.into())),
                None => Deed::Drag(places.into(), None),
            },
            Some(("press", control)) => Deed::Press(control.into()),
            Some(("wait", time)) => Deed::Wait(super::seconds(time)?.0),
            _ => bail!("`{text}` is no step. Give an action as JSON, or click, hover, drag, press or wait and a name"),
        };
        Ok(Self { text: text.into(), seat, deed })
    }

    /// The seat that it directs, if any.
    pub(super) fn seat(&self, usual: Seat) -> Option<Seat> {
        if matches!(self.deed, Deed::Wait(_)) { self.seat } else { self.seat.or(Some(usual)) }
    }

    pub(super) fn play(&self, playout: &mut Playout, usual: Seat) -> Result<()> {
        let seat = self.seat.unwrap_or(usual);
        if let Deed::Wait(millis) = self.deed {
            return Ok(playout.run_until(playout.now + millis)?);
        }
        playout.let_bots_move()?;
        let mut inputs = Vec::new();
        match &self.deed {
            Deed::Act(body) => return act(playout, seat, body),
            Deed::Click(place) => {
                let click = place.find(playout, seat)?.chosen(place.cell);
                inputs.push(click.context("it takes no click. A grid needs a cell, as in `board@4,6`")?);
            }
            Deed::Hover(place) => {
                let target = place.find(playout, seat)?;
                Hover::default().set(target.hovers().then_some((&target, place.cell)), &mut inputs);
                ensure!(!inputs.is_empty(), "it takes no hover. A grid needs a cell, as in `board@4,6`");
            }
            Deed::Drag(from, to) => {
                let load = Load::of(&from.find(playout, seat)?, from.cell).context("there is nothing to pick up")?;
                // A screen may offer its targets only now.
                playout.touch(seat, vec![load.picked_up()])?;
                if let Some(to) = to {
                    let target = to.find(playout, seat)?;
                    ensure!(load.fits(&target), "`{}` takes no such drop", to.name);
                    inputs.push(load.dropped(&target, to.cell));
                }
            }
            Deed::Press(id) => {
                let known = Vec::from_iter(playout.game.module.manifest().controls.iter().map(|it| &it.id));
                ensure!(known.contains(&id), "the manifest has no such control. It has {known:?}");
                inputs.extend([Gesture::Pressed, Gesture::Released].map(|gesture| Input { id: id.clone(), gesture }));
            }
            Deed::Wait(_) => {}
        }
        playout.touch(seat, inputs)?;
        Ok(playout.run_until(playout.now + STEP_MILLIS)?)
    }
}

fn act(playout: &mut Playout, seat: Seat, body: &Body) -> Result<()> {
    let before = playout.history.len();
    playout.act(seat, body.clone())?;
    playout.run_until(playout.now + STEP_MILLIS)?;
    let is_it = |event: &Event| matches!(event, Event::Action { seat: by, body: it, .. } if (*by, it) == (seat, body));
    let handled = playout.history[before..].iter().find(|handled| is_it(&handled.event));
    match &handled.context("the match is over")?.step.refusal {
        Some(reason) => bail!("the referee refuses it: {}", printable(reason)),
        None => Ok(()),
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
    fn find(&self, playout: &mut Playout, seat: Seat) -> Result<Target> {
        let mut names = Vec::new();
        for _ in 0..LOOKS {
            let view = playout.touch(seat, Vec::new())?.context("the seat has no screen")?;
            if let Some((node, target)) = self.among(&view) {
                let has_cell = self.cell.is_none_or(|wanted| cells(node).any(|cell| cell == wanted));
                ensure!(has_cell, "`{}` has no such cell. They count from 0,0 at the top left", self.name);
                return Ok(target);
            }
            if names.is_empty() {
                names.extend(targets(&view).iter().filter_map(|(node, _)| node.label.clone()).take(LISTED_CONTROLS));
            }
            playout.run_until(playout.now + STEP_MILLIS)?;
        }
        bail!("seat {} has no enabled control with that id or label. It has {names:?}", seat.0)
    }

    fn among<'a>(&self, view: &'a View) -> Option<(&'a Node, Target)> {
        let targets = targets(view);
        let by_id = targets.iter().find(|(_, target)| target.control.id == self.name);
        by_id.or_else(|| targets.iter().find(|(node, _)| node.label.as_ref() == Some(&self.name))).cloned()
    }
}
