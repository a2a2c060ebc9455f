//! The player's own board, with the columns on each side of it.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, Look, text};

use super::theme::{self, DANGER, FAINT, GREY, INK};
use super::well::{DANGER_HEIGHT, Well, draw_shape};
use super::{animations, cat};
use crate::controls::CONTROLS;
use crate::protocol::Record;
use crate::rules::{Board, LOCK_DELAY, Move, Rules};
use crate::screen::effects::{Effect, Mood};
use crate::screen::{Context, TetrisScreen, captions};

pub(super) const PANEL_WIDTH: f32 = 660.0;
const COLUMN_WIDTH: f32 = 128.0;
const PREVIEW_HEIGHT: f32 = 68.0;
const PREVIEW_CELL: f32 = 24.0;

/// The well of a panel whose left edge is at `x`.
pub(super) fn well(x: f32) -> Well {
    Well { x: x + 186.0, y: 96.0, cell: 30.0 }
}

pub(super) fn draw(canvas: &mut Canvas, well: Well, me: Seat, board: &Board, screen: &TetrisScreen, context: &Context) {
    let (now, (middle, center)) = (context.now(), well.center());
    let (left, right) = (well.x - 38.0 - COLUMN_WIDTH, well.x + well.width() + 20.0);
    let in_danger = !board.is_out() && board.stack().rows().len() + board.penalties().rows() as usize >= DANGER_HEIGHT;

    if board.rules() == Rules::Modern {
        draw_hold(canvas, left, well.y, board);
    }
    draw_previews(canvas, right, well.y, board);
    draw_figures(canvas, left + COLUMN_WIDTH, well.bottom(), board);
    let shake = if context.settings().shake { animations::shake(&screen.effects, now) } else { 0.0 };
    draw_board(canvas, Well { y: well.y + shake, ..well }, board, in_danger, screen, context);
    animations::draw_clear(canvas, (left + COLUMN_WIDTH / 2.0, well.y + 145.0), 27.0, me, &screen.effects, now);

    let (caption, mood, progress) = current_caption(board, in_danger, screen, context);
    let (below, opacity) = theme::rise_and_fade(progress);
    cat::draw(canvas, (right + COLUMN_WIDTH / 2.0, well.bottom() - 44.0), 48.0, mood);
    theme::outlined_text(canvas, (middle, well.bottom() + 44.0 + below), caption, 30.0, INK, opacity);

    if board.is_out() {
        well.dim(canvas);
        theme::outlined_text(canvas, (middle, center), "OH NOES", 52.0, DANGER, 1.0);
    } else {
        animations::draw_countdown(canvas, (middle, well.y + 170.0), screen.count, now);
    }
    if screen.count > 0 {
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
    let mut blocks = well.blocks(board.stack().rows().iter(), board.is_out());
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
    well.draw_penalties(canvas, board.penalties().attacks().map(|attack| (attack.rows, attack.ripe_at <= now)));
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
        _ if board.is_out() => lasting(captions::defeat(board.tally().pieces), Mood::Out),
        Some(remark) => remark,
        None if in_danger => lasting("2 HIGH! 2 HIGH!", Mood::Scared),
        None if screen.count > 0 => lasting("O HAI. PAWZ ON KEYZ", Mood::Calm),
        None => lasting("", Mood::Calm),
    }
}

fn draw_box(canvas: &mut Canvas, x: f32, y: f32, title: &str, slots: usize) {
    canvas.rectangle(theme::panel(x, y - 5.0, COLUMN_WIDTH, 44.0 + PREVIEW_HEIGHT * slots as f32));
    canvas.text(x + COLUMN_WIDTH / 2.0, y + 15.0, theme::label(title).center());
}

fn slot(x: f32, y: f32, index: usize) -> (f32, f32) {
    (x + COLUMN_WIDTH / 2.0, y + 30.0 + PREVIEW_HEIGHT * (index as f32 + 0.5))
}

fn draw_hold(canvas: &mut Canvas, x: f32, y: f32, board: &Board) {
    draw_box(canvas, x, y, if board.may_hold() { "HOLD" } else { "HOLD: USED" }, 1);
    if let Some(shape) = board.held() {
        draw_shape(
            canvas,
            slot(x, y, 0),
            shape,
            PREVIEW_CELL,
            if board.may_hold() { theme::color(shape) } else { GREY },
        );
    }
}

fn draw_previews(canvas: &mut Canvas, x: f32, y: f32, board: &Board) {
    draw_box(canvas, x, y, "NEXT", board.rules().previews());
    for (index, shape) in board.previews().enumerate() {
        draw_shape(canvas, slot(x, y, index), shape, PREVIEW_CELL, theme::color(shape));
    }
}

fn draw_figures(canvas: &mut Canvas, right: f32, bottom: f32, board: &Board) {
    let Record { tally, millis } = board.into();
    // Rates that changed in every frame would only flicker.
    let millis = millis - millis % 1_000;
    let figures = [
        ("SCORE", tally.score.to_string()),
        ("LEVEL", tally.level().to_string()),
        ("LINEZ", tally.lines.to_string()),
        ("PIECES/SEC", format!("{:.2}", tally.pieces_per_second(millis))),
        ("ATTACK/MIN", format!("{:.1}", tally.attack_per_minute(millis))),
        ("TIME", theme::clock(millis)),
    ];
    for (index, (name, value)) in figures.into_iter().rev().enumerate() {
        let y = bottom - 10.0 - 53.0 * index as f32;
        canvas.text(right, y - 21.0, theme::label(name).size(12.0).right());
        canvas.text(right, y, theme::strong(value, 24.0).right());
    }
}

fn draw_keys(canvas: &mut Canvas, (middle, top): (f32, f32), board: &Board, context: &Context) {
    let controls = CONTROLS.iter().filter(|control| control.step != Move::Hold || board.may_hold());
    canvas.rectangle(theme::panel(middle - 135.0, top, 270.0, 24.0 + 28.0 * controls.clone().count() as f32));
    for (index, control) in controls.enumerate() {
        let (y, keys) = (top + 26.0 + 28.0 * index as f32, context.keys(control.id));
        canvas.text(middle - 120.0, y, text(control.label).color(FAINT));
        canvas.text(middle + 120.0, y, theme::strong(keys[..keys.len().min(2)].join(", "), 16.0).right());
    }
}
