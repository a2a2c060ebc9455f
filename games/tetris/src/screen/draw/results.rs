//! The end screen. Gold is kept for a win, so that a loss cannot be taken for one.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, Color, Justify, Node, View, column, row, scroll};

use super::layout::Page;
use super::theme::{self, DANGER, FAINT, GOLD, INK, SMALLEST_TEXT};
use super::well::Well;
use super::{cat, rival};
use crate::protocol::{Record, Results};
use crate::rules::{Mode, SPRINT_LINES};
use crate::screen::effects::Mood;
use crate::screen::verdict::Verdict;
use crate::screen::{Context, TetrisScreen, captions};

const FULL_WIDTH: f32 = 1_120.0;
const TABLE_WIDTH: f32 = 740.0;
/// The right edge of each figure in the table. A compact row has the two rates on a second line.
const COLUMN_EDGES: [f32; 5] = [305.0, 410.0, 518.0, 615.0, 722.0];
const COMPACT_EDGES: [Option<f32>; 5] = [Some(184.0), None, None, Some(252.0), Some(332.0)];
const COMPACT_TABLE_WIDTH: f32 = 340.0;
/// A compact page that is wider than this has the banner beside the table.
const SIDEWAYS_ASPECT: f32 = 1.65;
const SIDEWAYS_WIDTH: f32 = 640.0;
const BANNER_HEIGHT: f32 = 290.0;
const COMPACT_BANNER_SCALE: f32 = 0.54;

/// What stands above the table, or beside it.
struct Banner {
    headline: String,
    color: Color,
    /// The result in figures.
    detail: String,
    caption: &'static str,
    mood: Mood,
}

pub(super) fn view(results: &Results, screen: &TetrisScreen, context: &Context) -> View {
    let page = Page::new(context, FULL_WIDTH);
    let featured = context.viewer().unwrap_or(results.ranking[0][0]);
    let banner = banner(results, featured, screen.mode, context);
    let table = table(results, featured, banner.color, page, screen.mode, context);
    if page.is_compact && context.aspect() > SIDEWAYS_ASPECT {
        let height = (SIDEWAYS_WIDTH / context.aspect()).max(BANNER_HEIGHT * COMPACT_BANNER_SCALE);
        let sides = [banner.node(page, SIDEWAYS_WIDTH - COMPACT_TABLE_WIDTH), scroll([table])];
        return View::new(SIDEWAYS_WIDTH, height, row(sides.map(|side| column([side]).justify(Justify::Center))));
    }
    let banner = banner.node(page, page.pick(TABLE_WIDTH, COMPACT_TABLE_WIDTH));
    let summary = column([banner, scroll([table])]).justify(Justify::Center);
    let board = (!page.is_compact).then(|| {
        let mut canvas = Canvas::new(350.0, page.height);
        rival::draw(&mut canvas, Well { x: 52.0, y: 110.0, cell: 26.0 }, featured, screen, context);
        canvas.node()
    });
    View::new(page.width, page.height, row(board).child(summary).justify(page.pick(Justify::Start, Justify::Center)))
}

impl Banner {
    fn node(&self, page: Page, width: f32) -> Node {
        let scale = page.pick(1.0, COMPACT_BANNER_SCALE);
        let mut canvas = Canvas::new(width, BANNER_HEIGHT * scale);
        let at = |y: f32| (width / 2.0, y * scale);
        cat::draw(&mut canvas, at(84.0), 64.0 * scale, self.mood);
        theme::outlined_text(&mut canvas, at(180.0), &self.headline, 52.0 * scale, self.color, 1.0);
        canvas.text(width / 2.0, 230.0 * scale, theme::strong(&self.detail, 24.0 * scale).center());
        canvas.text(
            width / 2.0,
            264.0 * scale,
            theme::strong(self.caption, page.pick(18.0, 12.0)).color(FAINT).center(),
        );
        canvas.node().label(format!("{} {}", self.headline, self.detail))
    }
}

/// A row for each player. The viewer's own is outlined in `color`.
fn table(results: &Results, featured: Seat, color: Color, page: Page, mode: Mode, context: &Context) -> Node {
    let cats = results.cats.len() as f32;
    let (width, row_height, size) =
        page.pick((TABLE_WIDTH, (432.0 / cats).min(48.0), 18.0), (COMPACT_TABLE_WIDTH, 46.0, 14.0));
    let (place_x, nick_x, nick_width) = page.pick((26.0, 54.0, 205.0), (15.0, 30.0, 120.0));
    let edges = page.pick(COLUMN_EDGES.map(Some), COMPACT_EDGES);
    let headings = ["LINEZ", "PIECES/SEC", if mode.is_race() { "PIECES" } else { "ATTACK/MIN" }, "SCORE", "TIME"];
    let mut canvas = Canvas::new(width, 30.0 + row_height * cats);
    for (heading, right) in headings.into_iter().zip(edges).filter_map(|(heading, edge)| Some((heading, edge?))) {
        canvas.text(right, 14.0, theme::label(heading).size(13.0).right());
    }
    for (index, (place, cat)) in places(results).enumerate() {
        let (top, height) = (30.0 + row_height * index as f32, row_height - 4.0);
        let y = top + page.pick(height / 2.0, 13.0);
        let row = theme::panel(0.0, top, width, height);
        canvas.rectangle(if context.viewer() == Some(cat) { row.stroke(2.0, color) } else { row });
        let ink = if place == 1 && results.ranking.len() > 1 && cat == featured { GOLD } else { INK };
        canvas.text(place_x, y, theme::strong(place.to_string(), size).color(ink).center());
        canvas.text(nick_x, y, theme::nick(cat, nick_width, size, context).color(ink));
        let mut rates = String::new();
        for ((figure, heading), edge) in figures(results.cats[cat.index()], mode).into_iter().zip(headings).zip(edges) {
            match edge {
                Some(right) => canvas.text(right, y, theme::strong(figure, size).right()),
                None if figure == "1" && heading == "PIECES" => rates += "1 PIECE   ",
                None => rates += &format!("{figure} {heading}   "),
            }
        }
        if !rates.is_empty() {
            canvas.text(nick_x, y + 17.0, theme::label(rates).size(SMALLEST_TEXT));
        }
    }
    canvas.node()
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
