//! What stands on each side of a large board: the hold, the next pieces and the figures.

use parlor_sdk::view::{Canvas, Color};

use super::layout::Station;
use super::theme::{self, DANGER, GOLD, GREY, INK};
use super::well::draw_shape;
use crate::protocol::Record;
use crate::rules::{Mode, Ring, Rules, SCORE_ATTACK_MILLIS, SPRINT_LINES, Shape};

/// With this many seconds left or fewer, the clock of a score attack is red.
const HURRY_SECONDS: u64 = 10;

/// A name, a value and the value's colour.
type Figure = (&'static str, String, Color);

pub(super) struct Panels<'a> {
    pub(super) rules: Rules,
    pub(super) mode: Mode,
    pub(super) ring: &'a Ring,
    pub(super) next: &'a [Shape],
    pub(super) held: Option<Shape>,
    pub(super) hold_used: bool,
    pub(super) record: Record,
}

impl Panels<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas, station: Station) {
        let Station { page, left, right, mut top, bottom, .. } = station;
        if self.rules == Rules::Modern {
            let title = if self.hold_used { page.pick("HOLD: USED", "USED") } else { "HOLD" };
            top = draw_box(canvas, station, left, title, self.held.as_slice(), self.hold_used.then_some(GREY));
        }
        draw_box(canvas, station, right, "NEXT", self.next, None);
        if page.is_compact {
            let places = (0..).map(|index| top + 30.0 + 36.0 * index as f32).take_while(|y| y + 6.0 <= bottom);
            for ((name, value, color), y) in self.chief_figures().zip(places) {
                canvas.text(left, y - 16.0, theme::label(name).size(12.0).center());
                canvas.text(left, y, theme::strong(value, 16.0).color(color).center());
            }
        } else {
            for (index, (name, value, _)) in self.figures().into_iter().rev().enumerate() {
                let (x, y) = (left + station.column_width / 2.0, bottom - 10.0 - 53.0 * index as f32);
                canvas.text(x, y - 21.0, theme::label(name).size(12.0).right());
                canvas.text(x, y, theme::strong(value, 24.0).right());
            }
        }
    }

    /// A race's clock, and what counts in it.
    pub(super) fn goal(&self) -> Option<[Figure; 2]> {
        let Record { tally, millis, .. } = self.record;
        match self.mode {
            Mode::Survival => None,
            Mode::Sprint => Some([
                ("TIME", format!("{}.{}", theme::clock(millis), millis % 1_000 / 100), INK),
                ("LINEZ", format!("{} LEFT", SPRINT_LINES.saturating_sub(tally.lines)), GOLD),
            ]),
            Mode::ScoreAttack => {
                let seconds = SCORE_ATTACK_MILLIS.saturating_sub(millis).div_ceil(1_000);
                let color = if seconds <= HURRY_SECONDS { DANGER } else { INK };
                Some([("TIME", theme::clock(seconds * 1_000), color), ("SCORE", tally.score.to_string(), GOLD)])
            }
        }
    }

    /// For a narrow column, the most important first.
    fn chief_figures(&self) -> impl Iterator<Item = Figure> {
        let mut figures: Vec<_> = self.goal().into_iter().flatten().collect();
        let cats = self.ring.seats().count();
        figures.extend((cats > 2).then(|| ("CATZ", format!("{}/{cats}", self.ring.standing().count()), GOLD)));
        let [score, level, lines, .., time] = self.figures();
        for figure in [score, lines, level, time] {
            if figures.iter().all(|shown| shown.0 != figure.0) {
                figures.push(figure);
            }
        }
        figures.into_iter()
    }

    fn figures(&self) -> [Figure; 6] {
        let Record { tally, millis, finished } = self.record;
        // Rates that changed in every frame would only flicker.
        let millis = if finished { millis } else { millis - millis % 1_000 };
        let is_sprint = self.mode == Mode::Sprint;
        [
            ("SCORE", tally.score.to_string()),
            ("LEVEL", tally.level().to_string()),
            ("LINEZ", if is_sprint { format!("{}/{SPRINT_LINES}", tally.lines) } else { tally.lines.to_string() }),
            ("PIECES/SEC", format!("{:.2}", tally.pieces_per_second(millis))),
            if self.mode.is_race() {
                ("PIECES", tally.pieces.to_string())
            } else {
                ("ATTACK/MIN", format!("{:.1}", tally.attack_per_minute(millis)))
            },
            ("TIME", if is_sprint && finished { theme::stopwatch(millis) } else { theme::clock(millis) }),
        ]
        .map(|(name, value)| (name, value, INK))
    }
}

/// A box at the head of a column, with room for one piece at least. Returns the y at which it ends.
fn draw_box(
    canvas: &mut Canvas,
    station: Station,
    middle: f32,
    title: &str,
    shapes: &[Shape],
    tint: Option<Color>,
) -> f32 {
    let Station { page, top, column_width, preview_cell: cell, .. } = station;
    let (head, slot, foot) = page.pick((35.0, 68.0, 9.0), (20.0, 2.4 * cell, 4.0));
    let height = head + slot * shapes.len().max(1) as f32 + foot;
    canvas.rectangle(theme::panel(middle - column_width / 2.0, top, column_width, height));
    canvas.text(middle, top + 0.57 * head, theme::label(title).size(page.pick(14.0, 12.0)).center());
    for (index, &shape) in shapes.iter().enumerate() {
        let y = top + head + slot * (index as f32 + 0.5);
        draw_shape(canvas, (middle, y), shape, cell, tint.unwrap_or(theme::color(shape)));
    }
    top + height
}
