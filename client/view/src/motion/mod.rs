//! The motion of keyed nodes from one view to the next.
//!
//! A node is always laid out in its final place. A change gives it a lag behind that, which shrinks to nothing, so it
//! needs no care when it is scrolled or carried by another. Lags add up: a node that is sent on in mid-flight curves
//! away, and one that must wait first finishes the way that it was on.

mod pose;
mod spots;

use std::collections::BTreeMap;
use std::mem;

use egui::Vec2;
use parlor_client_core::views::ease;
use parlor_model::views::Motion;

pub(crate) use self::pose::Pose;
pub(crate) use self::spots::Placed;
use self::spots::Spot;

/// A node that changes in every frame would pile up legs without end, so past this many they are merged.
const MOST_LEGS: usize = 4;

/// Its times are egui's, in seconds, which run on while a match or a replay is paused.
#[derive(Default)]
pub(crate) struct Motions {
    /// By key.
    legs: BTreeMap<String, Vec<Leg>>,
    now: f64,
}

#[derive(Clone, Copy)]
struct Leg {
    lag: Pose,
    start: f64,
    end: f64,
}

impl Leg {
    fn new(lag: Pose, motion: &Motion, start: f64) -> Self {
        Self { lag, start, end: start + f64::from(motion.millis) / 1000.0 }
    }

    fn lag_at(&self, now: f64) -> Pose {
        let done = if now >= self.end { 1.0 } else { ((now - self.start) / (self.end - self.start)).max(0.0) };
        self.lag * (1.0 - ease(done as f32))
    }
}

impl Motions {
    /// Begins a frame.
    pub(crate) fn advance(&mut self, now: f64) {
        self.now = now;
        self.legs.retain(|_, legs| {
            legs.retain(|leg| leg.end > now);
            !legs.is_empty()
        });
    }

    /// By how much the node with this key differs from its pose in the view.
    pub(crate) fn lag(&self, key: &str) -> Pose {
        self.legs.get(key).into_iter().flatten().fold(Pose::default(), |sum, leg| sum + leg.lag_at(self.now))
    }

    /// The seconds until something moves, if anything will.
    pub(crate) fn wait(&self) -> Option<f64> {
        self.legs.values().flatten().map(|leg| (leg.start - self.now).max(0.0)).reduce(f64::min)
    }

    pub(crate) fn stop(&mut self) {
        self.legs.clear();
    }

    /// For a view that is shown this many times as large as it was.
    pub(crate) fn rescale(&mut self, factor: f32) {
        for Leg { lag, .. } in self.legs.values_mut().flatten() {
            (lag.center, lag.size) = (lag.center * factor, lag.size * factor);
        }
    }

    /// Sends a control home that was dragged this far from its place.
    pub(crate) fn let_go(&mut self, placed: Placed, control: &str, way: Vec2) {
        placed.visit(Some(control), &mut |Spot { motion, frame, is_sought, .. }| {
            if is_sought {
                let lag = Pose { center: frame.way(way), ..self.lag(&motion.key) };
                self.legs.insert(motion.key.clone(), vec![Leg::new(lag, motion, self.now)]);
            }
            self.lag(&motion.key)
        });
    }

    /// Sets out from one view to the next. Both are laid out at the same scale.
    pub(crate) fn change(&mut self, old: Placed, new: Placed) {
        let before = self.spots(old);
        // In the new view, only where a node will rest is known.
        let after = Self::default().spots(new);
        let mut former = mem::take(&mut self.legs);
        new.visit(None, &mut |spot| {
            let key = spot.motion.key.as_str();
            let legs = match before.get(key) {
                Some((was, _)) => self.go_on(was, &spot, former.remove(key).unwrap_or_default()),
                None => {
                    let from = spot.motion.from.as_deref().and_then(|from| before.get(from).or(after.get(from)));
                    let is_carried_in = spot.carrier.is_some_and(|(carrier, _)| !before.contains_key(carrier));
                    let lag = match from {
                        Some((from, lag)) => Pose { opacity: 0.0, ..spot.lag_as(from, *lag) },
                        None if is_carried_in => Pose::default(),
                        None => Pose { opacity: -spot.pose.opacity, ..Pose::default() },
                    };
                    Vec::from_iter((!lag.is_slight()).then(|| self.leg(lag, spot.motion)))
                }
            };
            if !legs.is_empty() {
                self.legs.insert(key.to_owned(), legs);
            }
            self.lag(key)
        });
    }

    /// By key, each with its lag.
    fn spots<'a>(&self, placed: Placed<'a>) -> BTreeMap<&'a str, (Spot<'a>, Pose)> {
        let mut spots = BTreeMap::new();
        placed.visit(None, &mut |spot| {
            let lag = self.lag(&spot.motion.key);
            spots.insert(spot.motion.key.as_str(), (spot, lag));
            lag
        });
        spots
    }

    fn leg(&self, lag: Pose, motion: &Motion) -> Leg {
        Leg::new(lag, motion, self.now + f64::from(motion.delay) / 1000.0)
    }

    /// The legs of a node that was in the last view too.
    fn go_on(&self, was: &Spot, spot: &Spot, former: Vec<Leg>) -> Vec<Leg> {
        if was.carrier == spot.carrier && (was.carried - spot.carried).is_slight() {
            return former;
        }
        let change = spot.lag_as(was, Pose::default());
        let mut next = self.leg(change, spot.motion);
        let is_crowded = former.len() >= MOST_LEGS;
        let mut legs = Vec::new();
        for leg in former {
            let leg = Leg { lag: spot.lag_as(was, leg.lag) - change, ..leg };
            // One that starts in this very frame is from a drop, and the node is not to go home first.
            if is_crowded || leg.end > next.end || leg.start == self.now {
                next.lag = next.lag + leg.lag_at(self.now);
            } else {
                legs.push(leg);
            }
        }
        legs.push(next);
        legs.retain(|leg| !leg.lag.is_slight());
        legs
    }
}

impl Spot<'_> {
    /// The lag with which it looks as the other does with its own.
    fn lag_as(&self, other: &Spot, lag: Pose) -> Pose {
        let Some(pose) = other.frame.convert(other.pose + lag, self.frame) else { return Pose::default() };
        let have_sides = self.node.note().side.is_some() && other.node.note().side.is_some();
        Pose { flip: if have_sides { pose.flip } else { self.pose.flip }, ..pose } - self.pose
    }
}
