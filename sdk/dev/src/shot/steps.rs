//! The steps that `shot` plays before it takes its picture.

use anyhow::{Context, Result, anyhow, bail, ensure};
use parlor_model::{Body, Event, Seat, limits, printable};

use crate::playout::{Deed, Playout};

/// How long a step takes.
const STEP_MILLIS: u64 = 100;

/// One value of `--play`.
#[derive(Clone)]
pub(super) struct Steps(pub(super) Vec<Step>);

#[derive(Clone)]
pub(super) struct Step {
    pub(super) text: String,
    seat: Option<Seat>,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Act(Body),
    Deed(Deed),
    Wait(u64),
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
        let kind = match rest.split_once(' ').map(|(verb, object)| (verb, object.trim())) {
            _ if rest.starts_with('{') => {
                ensure!(rest.len() <= limits::ACTION_BYTES, "an action has {} bytes at most", limits::ACTION_BYTES);
                Kind::Act(Body::new(rest).map_err(|error| anyhow!("`{rest}` is no action: {error}"))?)
            }
            Some(("wait", time)) => Kind::Wait(super::seconds(time)?.0),
            words => Kind::Deed(words.and_then(deed).with_context(|| {
                format!("`{text}` is no step. Give an action as JSON, or one of the steps that --help lists")
            })?),
        };
        Ok(Self { text: text.into(), seat, kind })
    }

    /// The seat that it directs, if any.
    pub(super) fn seat(&self, usual: Seat) -> Option<Seat> {
        if matches!(self.kind, Kind::Wait(_)) { self.seat } else { self.seat.or(Some(usual)) }
    }

    pub(super) fn play(&self, playout: &mut Playout, usual: Seat) -> Result<()> {
        let seat = self.seat.unwrap_or(usual);
        if !matches!(self.kind, Kind::Wait(_)) {
            playout.let_bots_move()?;
        }
        let millis = match &self.kind {
            Kind::Act(body) => return act(playout, seat, body),
            Kind::Deed(deed) => deed.perform(playout, seat).map(|()| STEP_MILLIS)?,
            Kind::Wait(millis) => *millis,
        };
        Ok(playout.run_until(playout.now + millis)?)
    }
}

fn deed((verb, object): (&str, &str)) -> Option<Deed> {
    let point = |text: &str| text.split_once(',').and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)));
    Some(match (verb, object.split_once(": ")) {
        ("click", _) => Deed::Click(object.into()),
        ("hover", _) => Deed::Hover(object.into()),
        ("drag", _) => match object.split_once(" to ") {
            Some((from, to)) => Deed::Drag(from.into(), Some(to.into())),
            None => Deed::Drag(object.into(), None),
        },
        ("press", _) => Deed::Press(object.into()),
        ("type", Some((place, text))) => Deed::Type(place.into(), text.into(), true),
        ("trace", Some((place, points))) => {
            Deed::Trace(place.into(), points.split_whitespace().map(point).collect::<Option<_>>()?)
        }
        _ => return None,
    })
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
