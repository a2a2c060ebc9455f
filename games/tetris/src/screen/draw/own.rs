//! The player's own board, with the columns on each side of it.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, Look, text};

use super::layout::Station;
use super::panels::Panels;
use super::theme::{self, DANGER, FAINT, INK};
use super::well::{DANGER_HEIGHT, Well};
use super::{animations, cat};
use crate::controls::CONTROLS;
use crate::protocol::Record;
use crate::rules::{Board, LOCK_DELAY, Move};
use crate::screen::effects::{Effect, Mood};
use crate::screen::{Context, TetrisScreen, captions};

pub(super) fn draw(
    canvas: &mut Canvas,
    station: Station,
    me: Seat,
    board: &Board,
    screen: &TetrisScreen,
    context: &Context,
) {
    let Station { page, well, .. } = station;
    let now = context.now();
    let (middle, center) = well.center();
    let in_danger = !board.is_out() && board.stack().rows().len() + board.penalties().rows() as usize >= DANGER_HEIGHT;

    let panels = Panels {
        rules: board.rules(),
        mode: board.mode(),
        ring: &screen.ring,
        next: &board.previews().collect::<Vec<_>>(),
        held: board.held(),
        hold_used: !board.may_hold(),
        record: board.into(),
    };
    panels.draw(canvas, station);
    let shake = if context.settings().shake { animations::shake(&screen.effects, now) } else { 0.0 };
    draw_board(canvas, Well { y: well.y + shake, ..well }, board, in_danger, screen, context);
    if let Some([(_, clock, clock_color), (_, count, count_color)]) = panels.goal().filter(|_| !page.is_compact) {
        // The clock starts at a fixed place, so that its changing digits move nothing else.
        canvas.text(well.x, well.y - 58.0, theme::strong(clock, 34.0).color(clock_color));
        canvas.text(well.x + well.width(), well.y - 58.0, theme::strong(count, 34.0).color(count_color).right());
    }
    // A compact page has no room around the well, so words go over it.
    let beside = page.pick(station.left, middle);
    animations::draw_clear(canvas, (beside, well.y + 4.8 * well.cell), 0.9 * well.cell, me, screen, now);

    let (caption, mood, progress) = current_caption(board, in_danger, screen, context);
    let (below, opacity) = theme::rise_and_fade(progress);
    if !page.is_compact {
        cat::draw(canvas, (station.right, well.bottom() - 44.0), 48.0, mood);
    } else if screen.ring.seats().count() <= 2 {
        cat::draw(canvas, (station.left, well.bottom() - 26.0), 26.0, mood);
    }
    let (y, size) = page.pick((well.bottom() + 44.0, 30.0), (well.bottom() - 22.0, 0.65 * well.cell));
    theme::outlined_text(canvas, (middle, y + below), caption, size, INK, opacity);

    if board.is_out() {
        well.dim(canvas);
        let (words, color) = if board.has_finished() { ("DUN", INK) } else { ("OH NOES", DANGER) };
        theme::outlined_text(canvas, (middle, center), words, 1.73 * well.cell, color, 1.0);
    } else {
        animations::draw_countdown(canvas, (middle, well.y + 5.7 * well.cell), screen.count, now);
    }
    if screen.count > 0 && !page.is_compact {
        draw_keys(canvas, (middle, center), board, context);
    }
}

fn draw_board(
    canvas: &mut Canvas,
    well: Well,
    board: &Board,
    in_danger: bool,
    screen: &TetrisScreen,
    context: &Context,
) {
    let now = context.now();
    well.draw_frame(canvas, in_danger);
    let mut blocks = well.blocks(board.stack().rows().iter(), board.is_out() && !board.has_finished());
    if let Some(piece) = board.piece() {
        let color = theme::color(piece.shape);
        if context.settings().ghost && screen.count == 0 {
            let ghost = Look::filled(color.alpha(0.16)).border(2.0, color.mix(INK, 0.2)).radius(3.0);
            blocks.add(board.stack().landing(piece), &ghost);
        }
        // A resting piece pales as its lock delay runs out.
        let rested = board.lock_at().map_or(0.0, |at| 1.0 - at.since(now) as f32 / LOCK_DELAY as f32);
        blocks.add(piece, &theme::block(color.mix(INK, 0.1 + 0.5 * rested), well.cell));
    }
    blocks.draw(canvas);
    let Record { tally, millis, .. } = board.into();
    match board.mode().progress(tally.lines, millis) {
        Some(progress) => well.draw_progress(canvas, progress),
        None => well.draw_penalties(canvas, board.penalties().attacks().map(|it| (it.rows, it.ripe_at <= now))),
    }
    animations::draw_locks(canvas, well, &screen.effects, now);
}

/// What the cat says, how it feels, and how far the remark has run.
fn current_caption(
    board: &Board,
    in_danger: bool,
    screen: &TetrisScreen,
    context: &Context,
) -> (&'static str, Mood, f32) {
    let latest = screen.effects.running(context.now()).find_map(|(effect, progress)| match *effect {
        Effect::Caption(words, mood) => Some((words, mood, progress)),
        _ => None,
    });
    let lasting = |words, mood| (words, mood, 0.5);
    match latest {
        _ if board.has_finished() => lasting(captions::FINISHED, Mood::Calm),
        _ if board.is_out() => lasting(captions::defeat(board.tally().pieces), Mood::Out),
        Some(remark) => remark,
        None if in_danger => lasting("2 HIGH! 2 HIGH!", Mood::Scared),
        None if screen.count > 0 => lasting("O HAI. PAWZ READY", Mood::Calm),
        None => lasting("", Mood::Calm),
    }
}

fn draw_keys(canvas: &mut Canvas, (middle, top): (f32, f32), board: &Board, context: &Context) {
    let controls = CONTROLS.iter().filter(|control| control.step != Move::Hold || board.may_hold());
    canvas.rectangle(theme::panel(middle - 135.0, top, 270.0, 24.0 + 28.0 * controls.clone().count() as f32));
    for (index, control) in controls.enumerate() {
        let y = top + 26.0 + 28.0 * index as f32;
        let keys = context.keys(control.id);
        canvas.text(middle - 120.0, y, text(control.label).color(FAINT));
        canvas.text(middle + 120.0, y, theme::strong(keys[..keys.len().min(2)].join(", "), 16.0).right());
    }
}
