//! Compares a screen that has just arrived with one that has watched.

use parlor_model::Seat;
use parlor_model::views::{Node, Shape, View, Widget};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::difference::difference;
use crate::failure::{Failure, Kind};
use crate::playout::{Playout, Watcher, name};

/// Only the screen that watched plays animations, so it is enough that the two agree after one of these waits.
const WAITS_MILLIS: [u64; 5] = [0, 500, 2000, 5000, 15_000];

/// Compares the views of the spectator and of one seat. Returns how many were found equal.
pub(super) fn compare(playout: &mut Playout, random: &mut ChaCha8Rng) -> Result<usize, Failure> {
    let seats = &playout.referee.engine.progress.seats;
    let seat = Seat::all(seats.len()).filter(|seat| seats[seat.index()].is_played()).choose(random);
    Ok(usize::from(compare_for(playout, None)?) + usize::from(compare_for(playout, seat)?))
}

fn compare_for(playout: &mut Playout, viewer: Option<Seat>) -> Result<bool, Failure> {
    let mut watched = playout.watcher(viewer).twin();
    let mut arrived = Watcher::new(playout.opening(viewer)?);
    let mut cause = String::new();
    for time in WAITS_MILLIS.map(|wait| playout.now + wait) {
        let Some(found) = first_difference(&watched.view(time, None)?, &arrived.view(time, None)?) else {
            return Ok(true);
        };
        // A seat's screen that plays on by itself is no longer showing the match.
        if viewer.is_some() && (watched.has_acted || arrived.has_acted) {
            return Ok(false);
        }
        cause = found;
    }
    let during = format!("{} arriving at {} ms, after event {}", name(viewer), playout.now.0, playout.history.len());
    if playout.opening(viewer)?.catch_up != playout.opening(viewer)?.catch_up {
        let cause = "asking twice gives two catch-ups. A catch-up must change nothing, since a replay asks for none";
        return Err(Failure::new(Kind::Replay, cause, during));
    }
    Err(Failure::new(Kind::CatchUp, cause, during))
}

fn first_difference(watched: &View, arrived: &View) -> Option<String> {
    if watched == arrived {
        return None;
    }
    // Words say most to a reader, so they are compared first.
    let describers: [fn(&View) -> String; 2] = [|view| words(view).join(" | "), |view| format!("{view:?}")];
    let mut descriptions = describers.into_iter().map(|describe| (describe(watched), describe(arrived)));
    let (watched, arrived) = descriptions.find(|(watched, arrived)| watched != arrived)?;
    Some(format!("the view {}", difference(("after watching", &watched), ("after the catch-up", &arrived))))
}

fn words(view: &View) -> Vec<&str> {
    fn of_node(node: &Node) -> Vec<&str> {
        match &node.widget {
            Widget::Text(text) => vec![&text.content],
            Widget::Canvas(shapes) => shapes
                .iter()
                .filter_map(|shape| if let Shape::Text(placed) = shape { Some(&*placed.text.content) } else { None })
                .collect(),
            _ => Vec::from_iter(node.label.as_deref()),
        }
    }
    view.nodes.iter().flat_map(of_node).collect()
}
