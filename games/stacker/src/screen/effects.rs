//! What moves for show. Each effect is a function of the tower and the time, so the screen keeps no animation state
//! and a viewer who has just arrived sees the same as one who was there.

use parlor_sdk::MatchTime;
use parlor_sdk::view::{Canvas, Color, Node, Rectangle, Text, text};

use super::board::{Lamps, SMALLEST_TEXT};
use super::palette;
use crate::rules::{Attempt, OVERLAP_POINTS, ROWS, Row, Tower};

/// No effect lasts more milliseconds than this.
pub(super) const LONGEST: u64 = 1_500;
const FLASH: u64 = 300;
const CAPTION: u64 = 900;
/// How many rows a block would fall in [`LONGEST`]: enough to leave the board from the top.
const FALL: f32 = 60.0;

/// How far an effect that began at `start` has got, from 0 to 1, while it lasts.
fn progress(start: MatchTime, length: u64, now: MatchTime) -> Option<f32> {
    let age = now.since(start);
    (age < length).then(|| age as f32 / length as f32)
}

/// How white a row is: it flashes as it lands.
pub(super) fn flash(row: &Row, now: MatchTime) -> f32 {
    progress(row.at, FLASH, now).map_or(0.0, |progress| 1.0 - progress)
}

pub(super) fn draw(tower: &Tower, lamps: Lamps, now: MatchTime) -> Node {
    let mut canvas = lamps.canvas();
    for (row, number) in tower.rows.iter().zip(1u8..) {
        if let Some(progress) = progress(row.at, LONGEST, now) {
            falling_blocks(&mut canvas, lamps, row, number, progress);
        }
    }
    if !lamps.has_room_for_words() {
        return canvas.node();
    }
    if let Some(row) = tower.rows.last()
        && let Some(progress) = progress(row.at, CAPTION, now)
    {
        perfect_caption(&mut canvas, lamps, row, tower.rows.len() as u8, progress);
    }
    if let Some(attempt) = tower.attempt
        && let Some(progress) = progress(attempt.at, CAPTION, now)
    {
        overlap_caption(&mut canvas, lamps, attempt, progress);
    }
    canvas.node()
}

fn falling_blocks(canvas: &mut Canvas, lamps: Lamps, row: &Row, number: u8, progress: f32) {
    let height = f32::from(number) - FALL * progress * progress;
    let lamps = Lamps { color: lamps.color.mix(palette::BAD, progress * 8.0), ..lamps };
    for column in row.fallen().filter(|_| height > 0.0) {
        canvas.rectangle(lamps.block(column.into(), height, 0.0));
    }
}

fn perfect_caption(canvas: &mut Canvas, lamps: Lamps, row: &Row, number: u8, progress: f32) {
    // The first row cannot go wrong, so it earns none.
    if number == 1 || !row.is_perfect() {
        return;
    }
    let fade = 1.0 - progress;
    let streak = Rectangle::new(0.0, lamps.top_of(number.into()), lamps.width(), lamps.pitch);
    canvas.rectangle(streak.fill(Color::WHITE.alpha(0.3 * fade.powi(4))));
    let caption = if row.grew() { "+1 BLOCK" } else { "PERFECT" };
    let y = lamps.top_of(clear_of(number, 3.0) + progress);
    let caption = lettering(caption, lamps.pitch * 0.75, palette::TEXT.alpha(fade * 2.0));
    canvas.text(lamps.width() / 2.0, y, caption);
}

fn overlap_caption(canvas: &mut Canvas, lamps: Lamps, attempt: Attempt, progress: f32) {
    let (caption, color) = if attempt.success {
        (format!("Success +{OVERLAP_POINTS}"), palette::GOOD)
    } else {
        ("Fail".into(), palette::BAD)
    };
    let fade = 3.0 * (1.0 - progress);
    let y = lamps.top_of(clear_of(attempt.row, 6.0));
    let plate =
        Rectangle::new(lamps.pitch, y - lamps.pitch * 0.8, lamps.width() - 2.0 * lamps.pitch, lamps.pitch * 1.6);
    canvas.rectangle(plate.radius(lamps.pitch).fill(palette::GLASS.alpha(fade)).stroke(2.0, color.alpha(fade)));
    canvas.text(lamps.width() / 2.0, y, lettering(&caption, lamps.pitch * 0.85, color.alpha(fade)));
}

fn lettering(words: &str, size: f32, color: Color) -> Text {
    text(words).size(size.max(SMALLEST_TEXT)).bold().center().color(color)
}

/// A height some rows away from the action on `row`, on the side that has room, so that a caption never hides the bar.
fn clear_of(row: u8, distance: f32) -> f32 {
    if row + 8 <= ROWS { f32::from(row) + distance } else { f32::from(row) - distance - 1.0 }
}
