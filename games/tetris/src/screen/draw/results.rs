//! The end screen.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, View};

use super::theme::{self, GOLD, INK};
use super::well::Well;
use super::{VIEW_HEIGHT, cat, rival};
use crate::protocol::{Record, Results};
use crate::screen::effects::Mood;
use crate::screen::{Context, TetrisScreen, captions};

const VIEW_WIDTH: f32 = 1_120.0;
const TABLE_LEFT: f32 = 350.0;
const TABLE_WIDTH: f32 = 740.0;
/// The height of the cat and its words, above the table.
const BANNER: f32 = 250.0;
/// Each figure's heading, and its right edge in the table.
const COLUMNS: [(&str, f32); 5] =
    [("LINEZ", 320.0), ("PIECES/SEC", 425.0), ("ATTACK/MIN", 535.0), ("SCORE", 645.0), ("TIME", 722.0)];

pub(super) fn view(results: &Results, screen: &TetrisScreen, context: &Context) -> View {
    let mut canvas = Canvas::new(VIEW_WIDTH, VIEW_HEIGHT);
    let featured = context.viewer().unwrap_or(results.ranking[0][0]);
    rival::draw(&mut canvas, Well { x: 52.0, y: 110.0, cell: 26.0 }, featured, screen, context);

    let cats = results.cats.len() as f32;
    let row_height = (450.0 / cats).min(48.0);
    let top = (VIEW_HEIGHT - BANNER - 30.0 - row_height * cats) / 2.0;
    let middle = TABLE_LEFT + TABLE_WIDTH / 2.0;
    let (verdict, caption, mood) = verdict(results, featured, context);
    cat::draw(&mut canvas, (middle, top + 78.0), 64.0, mood);
    theme::outlined_text(&mut canvas, (middle, top + 172.0), &verdict, 40.0, GOLD, 1.0);
    theme::outlined_text(&mut canvas, (middle, top + 216.0), caption, 24.0, INK, 1.0);

    for (heading, right) in COLUMNS {
        canvas.text(TABLE_LEFT + right, top + BANNER + 14.0, theme::label(heading).size(13.0).right());
    }
    for (index, (place, cat)) in places(results).enumerate() {
        let y = top + BANNER + 30.0 + row_height * index as f32;
        draw_row(&mut canvas, (y, row_height - 4.0), place, cat, results.cats[cat.index()], context);
    }
    View::new(VIEW_WIDTH, VIEW_HEIGHT, canvas.node().label(verdict))
}

/// Every seat from best to worst, with its place. Two who share first place are followed by the third.
fn places(results: &Results) -> impl Iterator<Item = (usize, Seat)> {
    results.ranking.iter().enumerate().flat_map(|(index, cats)| {
        let ahead: usize = results.ranking[..index].iter().map(Vec::len).sum();
        cats.iter().map(move |&cat| (ahead + 1, cat))
    })
}

fn verdict(results: &Results, featured: Seat, context: &Context) -> (String, &'static str, Mood) {
    let (tally, winners) = (results.cats[featured.index()].tally, &results.ranking[0]);
    let place = places(results).find_map(|(place, cat)| (cat == featured).then_some(place)).unwrap_or(1);
    let (victory, defeat) = (captions::victory(tally.pieces), captions::defeat(tally.pieces));
    match (results.cats.len(), place) {
        (1, _) => (format!("SCORE {}", tally.score), defeat, Mood::Out),
        (_, 1) if winners.len() > 1 => ("ITZ A TIE".into(), captions::TIE, Mood::Calm),
        (_, 1) if context.viewer().is_some() => ("U WINZ!".into(), victory, Mood::Smug),
        (_, 1) => ("WE HAS A WINNR".into(), victory, Mood::Smug),
        (cats, _) => (format!("PLACE {place} OF {cats}"), defeat, Mood::Out),
    }
}

fn draw_row(
    canvas: &mut Canvas,
    (top, height): (f32, f32),
    place: usize,
    cat: Seat,
    record: Record,
    context: &Context,
) {
    let (row, y) = (theme::panel(TABLE_LEFT, top, TABLE_WIDTH, height), top + height / 2.0);
    canvas.rectangle(if context.viewer() == Some(cat) { row.stroke(2.0, GOLD) } else { row });
    let ink = if place == 1 { GOLD } else { INK };
    canvas.text(TABLE_LEFT + 26.0, y, theme::strong(place.to_string(), 18.0).color(ink).center());
    canvas.text(TABLE_LEFT + 54.0, y, theme::nick(cat, 215.0, 18.0, context).color(ink));
    let Record { tally, millis } = record;
    let figures = [
        tally.lines.to_string(),
        format!("{:.2}", tally.pieces_per_second(millis)),
        format!("{:.1}", tally.attack_per_minute(millis)),
        tally.score.to_string(),
        theme::clock(millis),
    ];
    for (figure, (_, right)) in figures.into_iter().zip(COLUMNS) {
        canvas.text(TABLE_LEFT + right, y, theme::strong(figure, 18.0).right());
    }
}
