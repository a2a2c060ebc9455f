//! The player's own board, with the columns on each side of it.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, Look, text};

use super::panels::{self, Panels};
use super::theme::{self, DANGER, FAINT, GOLD, INK};
use super::well::{DANGER_HEIGHT, Well};
use super::{animations, cat};
use crate::controls::CONTROLS;
use crate::protocol::Record;
use crate::rules::{Board, LOCK_DELAY, Mode, Move, SCORE_ATTACK_MILLIS, SPRINT_LINES};
use crate::screen::effects::{Effect, Mood};
use crate::screen::{Context, TetrisScreen, captions};

/// With this many seconds left or fewer, the clock of a score attack is red.
const HURRY_SECONDS: u64 = 10;

pub(super) fn draw(canvas: &mut Canvas, well: Well, me: Seat, board: &Board, screen: &TetrisScreen, context: &Context) {
    let now = context.now();
    let (middle, center) = well.center();
    let in_danger = !board.is_out() && board.stack().rows().len() + board.penalties().rows() as usize >= DANGER_HEIGHT;

    let panels = Panels {
        rules: board.rules(),
        mode: board.mode(),
        next: &board.previews().collect::<Vec<_>>(),
        held: board.held(),
        hold_used: !board.may_hold(),
        record: board.into(),
    };
    panels.draw(canvas, well);
    let shake = if context.settings().shake { animations::shake(&screen.effects, now) } else { 0.0 };
    draw_board(canvas, Well { y: well.y + shake, ..well }, board, in_danger, screen, context);
    draw_goal(canvas, well, board);
    animations::draw_clear(canvas, (panels::left_column(well), well.y + 145.0), 27.0, me, screen, now);

    let (caption, mood, progress) = current_caption(board, in_danger, screen, context);
    let (below, opacity) = theme::rise_and_fade(progress);
    cat::draw(canvas, (panels::right_column(well), well.bottom() - 44.0), 48.0, mood);
    theme::outlined_text(canvas, (middle, well.bottom() + 44.0 + below), caption, 30.0, INK, opacity);

    if board.is_out() {
        well.dim(canvas);
        let (words, color) = if board.has_finished() { ("DUN", INK) } else { ("OH NOES", DANGER) };
        theme::outlined_text(canvas, (middle, center), words, 52.0, color, 1.0);
    } else {
        animations::draw_countdown(canvas, (middle, well.y + 170.0), screen.count, now);
    }
    if screen.count > 0 {
        draw_keys(canvas, (middle, center), board, context);
    }
}

/// Above the well, what is left of a race.
fn draw_goal(canvas: &mut Canvas, well: Well, board: &Board) {
    let Record { tally, millis, .. } = board.into();
    let y = well.y - 58.0;
    match board.mode() {
        Mode::Survival => {}
        Mode::Sprint => {
            // The clock starts at a fixed place, so that its changing digits move nothing else.
            let time = format!("{}.{}", theme::clock(millis), millis % 1_000 / 100);
            canvas.text(well.x, y, theme::strong(time, 34.0));
            let left = format!("{} LEFT", SPRINT_LINES.saturating_sub(tally.lines));
            canvas.text(well.x + well.width(), y, theme::strong(left, 34.0).color(GOLD).right());
        }
        Mode::ScoreAttack => {
            let seconds = SCORE_ATTACK_MILLIS.saturating_sub(millis).div_ceil(1_000);
            let color = if seconds <= HURRY_SECONDS { DANGER } else { INK };
            canvas.text(well.x, y, theme::strong(theme::clock(seconds * 1_000), 34.0).color(color));
            canvas.text(well.x + well.width(), y, theme::strong(tally.score.to_string(), 34.0).color(GOLD).right());
        }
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
        None if screen.count > 0 => lasting("O HAI. PAWZ ON KEYZ", Mood::Calm),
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
