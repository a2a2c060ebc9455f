//! Draws the effects.

use std::f32::consts::PI;

use parlor_sdk::view::{Canvas, Color, Ellipse, Rectangle};
use parlor_sdk::{MatchTime, Seat};

use super::theme::{self, DANGER, GOLD, INK};
use super::well::Well;
use crate::rules::{GO_AT, Lock, WIDTH};
use crate::screen::effects::{Effect, Effects};
use crate::screen::{GO_SHOWN, TetrisScreen, captions};

fn locks(effects: &Effects, now: MatchTime) -> impl Iterator<Item = (&Lock, f32)> {
    effects.running(now).filter_map(|(effect, progress)| match effect {
        Effect::Locked(lock) => Some((lock, progress)),
        _ => None,
    })
}

/// How far the own board is pushed down by a drop, or up by penalties.
pub(super) fn shake(effects: &Effects, now: MatchTime) -> f32 {
    let push = |lock: &Lock| match lock.landed {
        0 => f32::from(lock.fell.min(3)) + lock.rows.len() as f32,
        rows => -4.0 - rows.min(6) as f32,
    };
    locks(effects, now).map(|(lock, progress)| push(lock) * (1.0 - progress).powi(4)).sum()
}

/// The streak behind a dropped piece, its flash, and the burst of each cleared row.
pub(super) fn draw_locks(canvas: &mut Canvas, well: Well, effects: &Effects, now: MatchTime) {
    let cell = well.cell;
    for (lock, progress) in locks(effects, now) {
        let fade = (1.0 - progress).powi(3);
        let blocks = lock.piece.blocks();
        let color = theme::color(lock.piece.shape);
        for (column, row) in blocks {
            let (x, y) = well.corner(column, row + lock.landed.min(20) as i8);
            if lock.fell > 0 && !blocks.contains(&(column, row + 1)) {
                let length = f32::from(lock.fell.min(9)) * cell;
                let streak = Rectangle::new(x, y - length, cell, length);
                canvas.rectangle(streak.gradient(color.alpha(0.0), color.alpha(0.35 * fade)));
            }
            if lock.rows.is_empty() {
                canvas.rectangle(Rectangle::new(x, y, cell, cell).radius(3.0).fill(INK.alpha(0.55 * fade)));
            }
        }
        for &row in &lock.rows {
            let middle = well.corner(0, row as i8).1 + cell / 2.0;
            let thickness = cell * (1.0 - progress);
            let band = Rectangle::new(well.x, middle - thickness / 2.0, well.width(), thickness);
            canvas.rectangle(band.fill(INK.alpha(0.9 * fade)));
            for column in 0..WIDTH {
                // Any uneven spread will do, as long as it is the same in every frame.
                let scatter = ((column * 7 + row * 3) % 5) as f32 - 2.0;
                let x = well.x + (column as f32 + 0.5 + (column as f32 - 4.5) * 0.4 * progress) * cell;
                let y = middle + (scatter * progress + progress * progress) * cell;
                canvas.ellipse(Ellipse::circle(x, y, 4.0 * (1.0 - progress)).fill(color.mix(INK, 0.5)));
            }
        }
    }
}

/// Attacks fly like a thrown ball of wool, between those boards that are on show.
pub(super) fn draw_shots(
    canvas: &mut Canvas,
    effects: &Effects,
    now: MatchTime,
    route: impl Fn(Seat, Seat) -> Option<(Well, Well)>,
) {
    for (effect, progress) in effects.running(now) {
        let &Effect::Shot { from, to, rows } = effect else { continue };
        let Some((from, to)) = route(from, to) else { continue };
        let (start, end) = (from.center(), (to.x - to.cell / 2.0, to.bottom() - to.cell));
        // It stays inside the view.
        let height = (start.1.min(end.1) - 24.0).min(120.0);
        let place = |share: f32| {
            let lift = height * (share * PI).sin();
            (start.0 + (end.0 - start.0) * share, start.1 + (end.1 - start.1) * share - lift)
        };
        let radius = 12.0 + rows.min(8) as f32;
        for behind in (0..6).rev().map(|step| step as f32 / 6.0) {
            let (x, y) = place((progress - behind * 0.15).max(0.0));
            let color = DANGER.alpha((1.0 - behind).powi(2));
            canvas.ellipse(Ellipse::circle(x, y, radius * (1.0 - behind * 0.7)).fill(color));
        }
        let (x, y) = place(progress);
        canvas.text(x, y, theme::strong(rows.to_string(), 18.0).center());
    }
}

/// Names a player's latest clear, in lines about `center`.
pub(super) fn draw_clear(
    canvas: &mut Canvas,
    center: (f32, f32),
    size: f32,
    cat: Seat,
    screen: &TetrisScreen,
    now: MatchTime,
) {
    let latest = screen.effects.running(now).find_map(|(effect, progress)| match *effect {
        Effect::Cleared { cat: by, clear } if by == cat => Some((clear, progress)),
        _ => None,
    });
    let Some((clear, progress)) = latest else { return };
    let (combo, attack) = (format!("COMBO {}", clear.combo), format!("ATTACK {}", clear.penalties()));
    let lines: [(bool, &str, f32, Color); 6] = [
        (clear.t_spin, "T-SPIN", 0.7, Color::rgb(0xD9A0FF)),
        (true, captions::name(clear), 1.0, INK),
        (clear.back_to_back, "BACK-TO-BACK", 0.56, GOLD),
        (clear.all_clear, "ALL CLEAR", 0.7, GOLD),
        (clear.combo > 1, &combo, 0.7, GOLD),
        (clear.penalties() > 0 && !screen.mode.is_race(), &attack, 0.7, DANGER),
    ];
    let ((below, opacity), (x, mut y)) = (theme::rise_and_fade(progress), center);
    for (_, words, scale, color) in lines.into_iter().filter(|line| line.0) {
        theme::outlined_text(canvas, (x, y + below), words, size * scale, color, opacity);
        y += (size * (0.3 + 0.8 * scale)).max(theme::SMALLEST_TEXT + 2.0);
    }
}

pub(super) fn draw_countdown(canvas: &mut Canvas, center: (f32, f32), count: u64, now: MatchTime) {
    if count > 0 {
        let (below, opacity) = theme::rise_and_fade((now.0 % 1_000) as f32 / 1_000.0);
        theme::outlined_text(canvas, (center.0, center.1 + below), &count.to_string(), 96.0, GOLD, opacity.max(0.3));
    } else if now < GO_AT + GO_SHOWN {
        theme::outlined_text(canvas, center, "GO!", 80.0, GOLD, 1.0 - now.since(GO_AT) as f32 / GO_SHOWN as f32);
    }
}
