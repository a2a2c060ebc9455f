//! The moment of a win: the call across the table, and then the hand with its score counted out.

use parlor_sdk::Seat;
use parlor_sdk::view::{Align, Color, Justify, Node, column, overlay, row, scroll, text};

use super::layout::{Part, Shape};
use super::scene::Scene;
use super::style::{ALARM, BAD, FAINT, GOLD, INK, IVORY, PANEL, body, heading, strong};
use super::tile::Badge;
use super::{result, sidebar};
use crate::names;
use crate::protocol::Ron;
use crate::rules::Kinds;

/// The milliseconds from the winning discard to the call, which lets the tile land first.
const CALL_AT: u64 = 200;
/// The milliseconds from the discard to the score sheet.
pub(super) const SHEET_AT: u64 = 1_400;
/// The milliseconds from the discard to the total. The yaku appear one by one until then.
pub(super) const TOTAL_AT: u64 = 2_400;
/// How many milliseconds anything takes to slide into its place.
pub(super) const ENTRANCE: u64 = 180;

/// How far something that appears at `start` has come, from 0 to 1.
fn entrance(scene: Scene, start: u64) -> f32 {
    (scene.ron_age().saturating_sub(start) as f32 / ENTRANCE as f32).min(1.0)
}

fn sliding_in(node: Node, progress: f32, distance: f32) -> Node {
    node.offset(distance * (1.0 - progress).powi(2), 0.0).opacity(progress)
}

fn has_lost(scene: Scene, ron: &Ron) -> bool {
    scene.known.me == Some(ron.player.other())
}

fn large(content: impl Into<String>, size: f32, color: Color) -> Node {
    text(content).size(size).bold().color(color).node()
}

/// A band across the whole view, with the tile and the word.
pub(super) fn call(scene: Scene, ron: &Ron) -> Node {
    let progress = entrance(scene, CALL_AT);
    let (fill, ink) = if has_lost(scene, ron) { (ALARM, BAD) } else { (INK, GOLD) };
    let scale = scene.layout.pick(1.0, 0.55);
    let words = column([large("RON!", 140.0 * scale, ink), large(scene.victory(ron.player), 30.0 * scale, IVORY)]);
    let parts = [
        sliding_in(scene.face(ron.tile, 110.0 * scale).outline(ink).node(), progress, -300.0 * scale),
        sliding_in(words.align(Align::Center), progress, 300.0 * scale),
    ];
    let edge = row([]).height(4.0).fill(ink);
    let band = column([edge.clone(), row(parts).gap(48.0 * scale).centered().grow(1.0), edge]).fill(fill);
    let shade = overlay([band.size(scene.layout.width, 250.0 * scale)]).centered().fill(Color::BLACK.alpha(0.45));
    shade.opacity(progress)
}

/// In place of the table: who won, with which tiles, and for how much.
pub(super) fn score_sheet(scene: Scene, ron: &Ron) -> Node {
    let color = if has_lost(scene, ron) { BAD } else { GOLD };
    let layout = scene.layout;
    let winner = ron.player;
    let loser = ron.player.other();
    let faces = |seat: Seat, width| {
        let hand = scene.known.hands[seat.index()].unwrap_or_default();
        row(hand.iter().map(|tile| scene.face(tile, width).node())).gap(layout.pick(2.0, 1.0))
    };
    let words = column([heading(scene.victory(winner), IVORY), body(dealt_in(scene, ron), FAINT)]).gap(2.0);
    let (call, hand_tile, loser_tile) = layout.pick((60.0, 51.0, 34.0), (34.0, 23.0, 23.0));
    let title = row([large("Ron!", call, color), words.width(80.0).grow(1.0)]).gap(call / 3.0).align(Align::Center);
    let winning_tile = scene.face(ron.tile, hand_tile).outline(color).badge(Badge::Ron).node();
    let hand = row([faces(winner, hand_tile), winning_tile]).justify(Justify::SpaceBetween);
    let losing_hand =
        column([scene.caption(format!("The hand of {}", scene.nick(loser))), faces(loser, loser_tile)]).gap(4.0);
    let indicators = [("Dora", scene.known.opening.dora_ind), ("Uradora", ron.uradora_ind)];
    let (yaku, total) = (yaku(scene, ron), total(scene, ron, color));
    if layout.is_compact() {
        // Only what is above the losing hand scrolls, so that the edge never cuts through its tiles.
        let win = scroll([title, hand, yaku]).gap(6.0).justify(Justify::Center).height(0.0).grow(1.0);
        let sheet = column([win, losing_hand]).gap(4.0).padding(6.0).grow(1.0).fill(PANEL).radius(10.0);
        let bonuses = indicators.map(|(name, indicator)| scene.bonus_tile(name, indicator));
        let total = row([total.width(0.0).grow(1.0)]).children(bonuses).gap(6.0).align(Align::Center);
        let ways_on = sidebar::strip(scene).into_iter().chain(result::review(scene));
        let ways_on = match layout.shape {
            Shape::Upright => row(ways_on.map(|way| way.width(0.0).grow(1.0).height(54.0))),
            _ => column(ways_on.map(|way| way.grow(0.0))),
        };
        let total = total.padding(6.0).fill(PANEL).radius(10.0);
        return layout.arrange([Part::Left(sheet), Part::Right(total), Part::Right(ways_on.gap(3.0))]);
    }
    let indicators = row(indicators.map(|(name, indicator)| scene.indicator(name, indicator))).gap(20.0);
    let score = row([yaku.width(470.0), total.width(270.0)]).justify(Justify::SpaceBetween);
    let footer = row([losing_hand, indicators]).justify(Justify::SpaceBetween).align(Align::End);
    let sheet = column([title, hand, score.align(Align::Center).grow(1.0), footer]).gap(14.0).padding_xy(26.0, 20.0);
    sheet.fill(PANEL).radius(10.0).width(layout.table_width())
}

pub(super) fn dealt_in(scene: Scene, ron: &Ron) -> String {
    let loser = if has_lost(scene, ron) { "You".into() } else { scene.nick(ron.player.other()) };
    let wind = if Kinds::WINDS.has(ron.tile) { " wind" } else { "" };
    format!("{loser} dealt in with the {}{wind}.", names::tile(ron.tile))
}

/// Each yaku with its meaning and its worth, and then the dora.
fn yaku(scene: Scene, ron: &Ron) -> Node {
    let yaku = names::in_calling_order(&ron.value).into_iter();
    let mut lines: Vec<_> = yaku.map(|it| (names::yaku(it), names::in_english(it), names::worth(it))).collect();
    let tiles = scene.known.hands[ron.player.index()].and_then(|hand| hand.with(ron.tile)).unwrap_or_default();
    let bonuses = [("Dora", "bonus tiles", scene.known.opening.dora_ind), ("Uradora", "hidden bonus", ron.uradora_ind)];
    for (name, english, indicator) in bonuses {
        let count = tiles.count(indicator.indicated());
        if count > 0 && ron.value.han.is_some() {
            lines.push((name.into(), english, format!("{count} han")));
        }
    }
    let pause = (TOTAL_AT - SHEET_AT) / lines.len() as u64;
    let (size, gap) = scene.layout.pick(if lines.len() > 8 { (18.0, 4.0) } else { (26.0, 10.0) }, (15.0, 3.0));
    // A phone has room for about five rows, and one that is cut off would look like a wrong sum.
    let abreast = if scene.layout.is_compact() && lines.len() > 5 { 2 } else { 1 };
    let lines = lines.into_iter().zip(0..).map(|((name, english, worth), index)| {
        let meaning = scene.caption(if abreast == 1 { english } else { "" }).grow(1.0);
        let line = row([large(name, size, IVORY), meaning, large(worth, size, IVORY)]).gap(12.0 / abreast as f32);
        sliding_in(line.align(Align::Center).width(0.0).grow(1.0), entrance(scene, SHEET_AT + pause * index), 40.0)
    });
    let mut lines: Vec<_> = lines.collect();
    lines.resize(lines.len().next_multiple_of(abreast), row([]).width(0.0).grow(1.0));
    column(lines.chunks(abreast).map(|pair| row(pair.to_vec()).gap(14.0))).gap(gap)
}

fn total(scene: Scene, ron: &Ron, color: Color) -> Node {
    let size = names::han_and_fu(&ron.value).map(|size| strong(size, IVORY));
    let limit = ron.value.limit.into_iter().flat_map(|limit| {
        let name = text(names::limit(limit)).size(scene.layout.pick(44.0, 28.0)).bold().center().color(color).node();
        [name, large(format!("{} points", names::points(limit)), scene.layout.pick(28.0, 18.0), IVORY)]
    });
    let total = column(size.into_iter().chain(limit)).gap(scene.layout.pick(4.0, 0.0)).align(Align::Center);
    sliding_in(total, entrance(scene, TOTAL_AT), 60.0)
}
