//! The end screen. Gold is kept for a win, so that a loss cannot be taken for one.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, Color, View};

use super::theme::{self, DANGER, FAINT, GOLD, INK};
use super::well::Well;
use super::{VIEW_HEIGHT, cat, rival};
use crate::protocol::{Record, Results};
use crate::rules::{Mode, SPRINT_LINES};
use crate::screen::effects::Mood;
use crate::screen::verdict::Verdict;
use crate::screen::{Context, TetrisScreen, captions};

const VIEW_WIDTH: f32 = 1_120.0;
const TABLE_LEFT: f32 = 350.0;
const TABLE_WIDTH: f32 = 740.0;
/// The height of the cat and its words, above the table.
const BANNER: f32 = 290.0;
/// The right edge of each figure in the table.
const COLUMN_EDGES: [f32; 5] = [305.0, 410.0, 518.0, 615.0, 722.0];

/// What stands above the table.
struct Banner {
    headline: String,
    color: Color,
    /// The result in figures.
    detail: String,
    caption: &'static str,
    mood: Mood,
}

pub(super) fn view(results: &Results, screen: &TetrisScreen, context: &Context) -> View {
    let mut canvas = Canvas::new(VIEW_WIDTH, VIEW_HEIGHT);
    let featured = context.viewer().unwrap_or(results.ranking[0][0]);
    rival::draw(&mut canvas, Well { x: 52.0, y: 110.0, cell: 26.0 }, featured, screen, context);

    let cats = results.cats.len() as f32;
    let row_height = (432.0 / cats).min(48.0);
    let top = (VIEW_HEIGHT - BANNER - 30.0 - row_height * cats) / 2.0;
    let middle = TABLE_LEFT + TABLE_WIDTH / 2.0;
    let Banner { headline, color, detail, caption, mood } = banner(results, featured, screen.mode, context);
    cat::draw(&mut canvas, (middle, top + 78.0), 64.0, mood);
    theme::outlined_text(&mut canvas, (middle, top + 176.0), &headline, 52.0, color, 1.0);
    canvas.text(middle, top + 226.0, theme::strong(&detail, 24.0).center());
    canvas.text(middle, top + 258.0, theme::strong(caption, 18.0).color(FAINT).center());

    let third = if screen.mode.is_race() { "PIECES" } else { "ATTACK/MIN" };
    for (heading, right) in ["LINEZ", "PIECES/SEC", third, "SCORE", "TIME"].into_iter().zip(COLUMN_EDGES) {
        canvas.text(TABLE_LEFT + right, top + BANNER + 14.0, theme::label(heading).size(13.0).right());
    }
    for (index, (place, cat)) in places(results).enumerate() {
        let row_top = top + BANNER + 30.0 + row_height * index as f32;
        let height = row_height - 4.0;
        let y = row_top + height / 2.0;
        let row = theme::panel(TABLE_LEFT, row_top, TABLE_WIDTH, height);
        canvas.rectangle(if context.viewer() == Some(cat) { row.stroke(2.0, color) } else { row });
        let ink = if place == 1 && results.ranking.len() > 1 && cat == featured { GOLD } else { INK };
        canvas.text(TABLE_LEFT + 26.0, y, theme::strong(place.to_string(), 18.0).color(ink).center());
        canvas.text(TABLE_LEFT + 54.0, y, theme::nick(cat, 205.0, 18.0, context).color(ink));
        for (figure, right) in figures(results.cats[cat.index()], screen.mode).into_iter().zip(COLUMN_EDGES) {
            canvas.text(TABLE_LEFT + right, y, theme::strong(figure, 18.0).right());
        }
    }
    View::new(VIEW_WIDTH, VIEW_HEIGHT, canvas.node().label(format!("{headline} {detail}")))
}

/// Every seat from best to worst, with its place. Two who share first place are followed by the third.
fn places(results: &Results) -> impl Iterator<Item = (usize, Seat)> {
    results.ranking.iter().enumerate().flat_map(|(index, cats)| {
        let ahead: usize = results.ranking[..index].iter().map(Vec::len).sum();
        cats.iter().map(move |&cat| (ahead + 1, cat))
    })
}

fn banner(results: &Results, featured: Seat, mode: Mode, context: &Context) -> Banner {
    let Record { tally, millis, finished } = results.cats[featured.index()];
    let cats = results.cats.len();
    let place = places(results).find_map(|(place, cat)| (cat == featured).then_some(place)).unwrap_or(1);
    let achieved = match mode {
        Mode::Sprint if finished => format!("{SPRINT_LINES} LINEZ IN {}", theme::stopwatch(millis)),
        Mode::Sprint => format!("{} OF {SPRINT_LINES} LINEZ", tally.lines),
        Mode::Survival if cats > 1 => format!("LASTED {}", theme::clock(millis)),
        Mode::Survival | Mode::ScoreAttack => format!("SCORE {}", tally.score),
    };
    let good = |headline: &str, detail| Banner {
        headline: headline.into(),
        color: GOLD,
        detail,
        caption: captions::victory(tally.pieces),
        mood: Mood::Smug,
    };
    let bad = |headline: &str, detail| Banner {
        headline: headline.into(),
        color: DANGER,
        detail,
        caption: captions::defeat(tally.pieces),
        mood: Mood::Out,
    };
    match Verdict::of(results, context.viewer()) {
        Verdict::Won if context.viewer().is_some() => good("U WINZ!", achieved),
        Verdict::Won => good("WE HAS A WINNR", format!("{}: {achieved}", theme::short_nick(featured, 14.0, context))),
        Verdict::Finished if mode == Mode::Sprint => good(&theme::stopwatch(millis), format!("{SPRINT_LINES} LINEZ")),
        Verdict::Finished => good(&achieved, "TIEM IZ UP".into()),
        Verdict::Tied => Banner { color: INK, caption: captions::TIE, mood: Mood::Calm, ..good("ITZ A TIE", achieved) },
        Verdict::Lost => bad("U LOSED", format!("PLACE {place} OF {cats}. {achieved}")),
        Verdict::GameOver => bad("GAME OVR", achieved),
    }
}

fn figures(Record { tally, millis, finished }: Record, mode: Mode) -> [String; 5] {
    [
        tally.lines.to_string(),
        format!("{:.2}", tally.pieces_per_second(millis)),
        if mode.is_race() { tally.pieces.to_string() } else { format!("{:.1}", tally.attack_per_minute(millis)) },
        tally.score.to_string(),
        match mode {
            Mode::Sprint if finished => theme::stopwatch(millis),
            // A short time would read as a good one.
            Mode::Sprint => "OUT".into(),
            Mode::Survival | Mode::ScoreAttack => theme::clock(millis),
        },
    ]
}
