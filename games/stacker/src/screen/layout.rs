//! The whole picture. A player has their own cabinet in the middle, between the controls and the rival's; a spectator
//! has two of one size.

use parlor_sdk::Seat;
use parlor_sdk::view::{Align, Color, Node, View, button, column, row, text};

use super::board::Lamps;
use super::cabinet::Cabinet;
use super::{Context, OVERLAP, STACK, palette};
use crate::protocol::Standings;
use crate::rules::{OVERLAP_POINTS, START, STREAK_TO_GROW};

const LARGE_PITCH: f32 = 28.0;
const SMALL_PITCH: f32 = 18.0;
/// As wide as the small cabinet, which keeps the large one in the middle.
const PANEL_WIDTH: f32 = 245.0;

pub(super) fn view(standings: &Standings, context: &Context) -> View {
    let cabinet = |seat, pitch, color, rival_color| {
        Cabinet { seat, lamps: Lamps { pitch, color }, rival_color, standings, context }.node()
    };
    let parts = match context.viewer() {
        Some(seat) => vec![
            panel(seat, standings, context),
            cabinet(seat, LARGE_PITCH, palette::NEAR, Some(palette::FAR)),
            cabinet(seat.other(), SMALL_PITCH, palette::FAR, None),
        ],
        None => vec![
            cabinet(Seat(0), LARGE_PITCH, palette::NEAR, Some(palette::FAR)),
            cabinet(Seat(1), LARGE_PITCH, palette::FAR, Some(palette::NEAR)),
        ],
    };
    View::new(910.0, 720.0, row(parts).gap(12.0).centered()).background(palette::ROOM)
}

fn panel(seat: Seat, standings: &Standings, context: &Context) -> Node {
    let tower = standings.tower(seat);
    let playing = context.now() >= START && standings.bar(seat).is_some();
    let rival_playing = standings.bar(seat.other()).is_some();
    let overlap_hint = if standings.tower(seat.other()).is_finished() {
        "Your rival has finished, so there are no more overlaps.".into()
    } else if playing && !tower.has_try() {
        "Stack to get another try.".into()
    } else {
        format!("+{OVERLAP_POINTS} while the rings share a column with your bar.")
    };
    let can_overlap = playing && rival_playing && tower.has_try();
    column([
        text("STACKER").size(40.0).bold().center().color(palette::TEXT).node(),
        hinted(arcade_button(STACK, "Stack", palette::NEAR, playing, context), "Stop the bar over your tower."),
        hinted(arcade_button(OVERLAP, "Overlap", palette::FAR, can_overlap, context), &overlap_hint),
        hinted(streak(tower.streak), "Three perfect stacks in a row win a lost block back."),
    ])
    .gap(22.0)
    .padding(14.0)
    .width(PANEL_WIDTH)
}

fn hinted(node: Node, hint: &str) -> Node {
    // With a fixed height, nothing moves when a hint changes.
    column([node, text(hint).size(14.0).center().color(palette::MUTED).node().height(38.0)]).gap(8.0)
}

fn arcade_button(control: &str, label: &str, color: Color, enabled: bool, context: &Context) -> Node {
    let (face, ink) = if enabled { (color, palette::GLASS) } else { (palette::CASE_TOP, palette::TEXT) };
    let keys = text(context.keys(control).join(" or ")).size(13.0).color(ink);
    let caption = column([text(label).size(24.0).bold().color(ink).node(), keys.node()]).align(Align::Center);
    let border = face.mix(Color::WHITE, 0.35);
    button(control, label)
        .child(caption)
        .enabled(enabled)
        .centered()
        .height(72.0)
        .radius(18.0)
        .fill(face)
        .border(2.0, border)
}

fn streak(count: u8) -> Node {
    let lamps = (0..STREAK_TO_GROW).map(|index| {
        let lamp = row([]).size(26.0, 26.0).radius(5.0).border(2.0, palette::MUTED);
        if index < count { lamp.fill(palette::TEXT) } else { lamp }
    });
    row(lamps).gap(8.0).centered().label(format!("{count} of {STREAK_TO_GROW} perfect stacks"))
}
