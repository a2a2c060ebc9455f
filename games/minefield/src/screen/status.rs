//! The bar that every phase has: the dora, what is going on, and the clock.

use parlor_sdk::Seat;
use parlor_sdk::view::{Align, Color, Justify, Node, column, countdown, row, text};

use super::layout::Shape;
use super::result;
use super::scene::Scene;
use super::style::{BAD, FAINT, GOLD, IVORY, PANEL, body, heading, small};
use crate::knowledge::Phase;
use crate::names;
use crate::protocol::GRACE;
use crate::rules::{HAND, Moment, TURNS};

pub(super) fn bar(scene: Scene) -> Node {
    let Scene { known, layout, .. } = scene;
    let (headline, color, detail) = words(scene);
    let (detail, ink) = match scene.screen.notice.clone().filter(|_| !matches!(known.phase, Phase::Over(_))) {
        Some(notice) => (notice, BAD),
        None if known.opening.practice && layout.is_compact() => (format!("Unrated practice. {detail}"), FAINT),
        None => (detail, FAINT),
    };
    let (dora, headline, detail) = if layout.is_compact() {
        let dora = scene.titled_tile("Dora", scene.face(known.dora(), 26.0));
        (dora, text(headline).size(15.0).bold().color(color).node(), small(detail, ink))
    } else {
        (scene.indicator("Dora", known.opening.dora_ind), heading(headline, color), body(detail, ink))
    };
    let line = |words: Node| {
        let parts = row([dora, words.width(80.0).grow(1.0)]).children(clock(scene));
        parts.align(Align::Center).gap(layout.pick(22.0, 8.0))
    };
    let bar = match layout.shape {
        Shape::Sideways => column([line(headline), detail]).justify(Justify::Center),
        Shape::Full | Shape::Upright => line(column([headline, detail]).gap(2.0)),
    };
    bar.padding_xy(layout.pick(16.0, 6.0), 0.0).height(layout.by_shape(96.0, 70.0, 106.0)).fill(PANEL).radius(10.0)
}

/// A headline, its colour and a sentence.
fn words(scene: Scene) -> (String, Color, String) {
    let known = scene.known;
    match (&known.phase, known.turn()) {
        (Phase::Over(ending), _) => result::headline(scene, ending),
        (Phase::Building, _) if known.must_build() => {
            let me = known.me.unwrap_or_default();
            let (wind, opponent) = (names::tile(known.discards.wind(me)), scene.nick(me.other()));
            let progress = if known.ready[me.other().index()] { "is ready" } else { "is still building" };
            let headline = format!("Choose {HAND} tiles that wait{}", scene.layout.pick(" for a win", ""));
            (headline, IVORY, format!("You are {wind}. {opponent} {progress}."))
        }
        (Phase::Building, _) => {
            let building: Vec<_> =
                Seat::all(2).filter(|seat| !known.ready[seat.index()]).map(|it| scene.nick(it)).collect();
            let headline =
                if building.is_empty() { "Riichi!".into() } else { format!("Waiting for {}", building.join(" and ")) };
            (headline, IVORY, "East discards first, once both hands are chosen.".into())
        }
        (Phase::Discarding, None) => ("That was the last discard".into(), IVORY, String::new()),
        (Phase::Discarding, Some(player)) => {
            let moment = match known.discards.moment() {
                Moment::Ippatsu => " A win on it has ippatsu: one more han.",
                Moment::Houtei => " A win on it has houtei: one more han.",
                Moment::Ordinary => "",
            };
            let detail = format!("Step {} of {TURNS}.{moment}", known.discards.by(player).count() + 1);
            if known.must_discard() {
                ("Your turn: discard a tile".into(), GOLD, detail)
            } else {
                (format!("{} is choosing a discard", scene.nick(player)), IVORY, detail)
            }
        }
    }
}

fn clock(scene: Scene) -> Option<Node> {
    let Scene { known, context, layout, .. } = scene;
    let deadline = scene.deadline()?;
    let options = context.options();
    let seconds = if matches!(known.phase, Phase::Building) { options.hand_seconds } else { options.turn_seconds };
    let (title, clock) = if context.now() < deadline {
        let mine = known.must_build() || known.must_discard();
        ("Time", countdown(deadline - seconds * 1_000, deadline, if mine { GOLD } else { FAINT }))
    } else {
        ("Extra time", countdown(deadline, deadline + GRACE, BAD))
    };
    let (width, height) = layout.pick((150.0, 36.0), (62.0, 26.0));
    Some(column([scene.caption(title), clock.size(width, height).label(title)]))
}
