//! Every board in the order of the ring, for spectators and for players whose own game is over.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, View};

use super::layout::{FULL_WIDTH, Page, Station};
use super::panels::Panels;
use super::theme::SMALLEST_TEXT;
use super::well::{Well, draw_shape};
use super::{animations, rival, theme};
use crate::protocol::{PublicBoard, Record};
use crate::rules::{HEIGHT, Mode, SPRINT_LINES, WIDTH};
use crate::screen::{Context, TetrisScreen};

/// Up to this many boards are as large as a player's own, with the same panels, unless the page is compact.
const FULL_SIZE_BOARDS: usize = 2;
const MOST_LINES: usize = 4;

/// The room that a small board takes.
#[derive(Clone, Copy, PartialEq)]
struct Card {
    /// In cells, with the bar and a gap.
    columns: f32,
    /// In units, for the nick and the figures.
    footer: f32,
    largest_cell: f32,
}

/// With its next pieces and all its figures.
const DETAILED: Card = Card { columns: WIDTH as f32 + 5.6, footer: 92.0, largest_cell: 30.0 };
/// Tiny, with one figure.
const BARE: Card = Card { columns: WIDTH as f32 + 2.0, footer: 34.0, largest_cell: 8.0 };
/// With a gap above.
const CARD_ROWS: f32 = HEIGHT as f32 + 1.0;

pub(super) fn view(screen: &TetrisScreen, context: &Context) -> View {
    let cats = screen.ring.seats().count();
    let page = Page::new(context, FULL_WIDTH * if cats == 1 { 1.0 } else { FULL_SIZE_BOARDS as f32 });
    let is_full_size = cats <= FULL_SIZE_BOARDS && !page.is_compact;
    let card = if page.is_compact && DETAILED.well(Seat(0), cats, page).is_tiny() { BARE } else { DETAILED };
    let station = |cat: Seat| Station::full(page, FULL_WIDTH * f32::from(cat.0));
    let well = |cat: Seat| if is_full_size { station(cat).well } else { card.well(cat, cats, page) };
    let mut canvas = Canvas::new(page.width, page.height);
    let heading = heading(screen, context.viewer());
    canvas.text(page.width / 2.0, header(page) / 2.0, theme::strong(&heading, page.pick(22.0, 13.0)).center());
    for (&cat, board) in &screen.boards {
        rival::draw(&mut canvas, well(cat), cat, screen, context);
        let record = screen.record(board, context.now());
        if is_full_size {
            let (rules, mode, ring) = (screen.rules, screen.mode, &screen.ring);
            Panels { rules, mode, ring, next: &board.next, held: board.hold, hold_used: false, record }
                .draw(&mut canvas, station(cat));
        } else if card == BARE {
            rival::draw_figure(&mut canvas, well(cat), board, screen.mode);
        } else {
            draw_small_previews(&mut canvas, well(cat), board);
            draw_small_figures(&mut canvas, well(cat), record);
        }
    }
    animations::draw_shots(&mut canvas, &screen.effects, context.now(), |from, to| Some((well(from), well(to))));
    animations::draw_countdown(&mut canvas, (page.width / 2.0, page.height / 2.0), screen.count, context.now());
    View::new(page.width, page.height, canvas.node().label(heading))
}

fn header(page: Page) -> f32 {
    page.pick(56.0, 22.0)
}

fn heading(screen: &TetrisScreen, viewer: Option<Seat>) -> String {
    let cats = screen.ring.seats().count();
    let left = format!("{} OF {cats} CATZ LEFT", screen.ring.standing().count());
    match (cats, viewer, screen.mode) {
        (0, ..) => "HAI".into(),
        (_, Some(me), _) if screen.finishers.contains(&me) => format!("U IZ DUN. {left}"),
        (_, Some(_), _) => format!("U IZ OUT. {left}"),
        (_, None, Mode::Sprint) => format!("SPRINT: {SPRINT_LINES} LINEZ, FAST"),
        (_, None, Mode::ScoreAttack) => "SCORE ATTACK: 2 MINITZ".into(),
        (1, None, Mode::Survival) => "WUN CAT, PLAYIN 4 SCORE".into(),
        (_, None, Mode::Survival) => format!("{left}. EACH ATTACKZ TEH NEXT"),
    }
}

impl Card {
    /// The boards stand in as many lines as makes them largest.
    fn well(self, cat: Seat, cats: usize, page: Page) -> Well {
        let in_lines = |lines: usize| {
            let across = cats.div_ceil(lines).max(1);
            let (pitch, line_height) = (page.width / across as f32, (page.height - header(page) - 2.0) / lines as f32);
            let cell =
                (pitch / self.columns).min((line_height - self.footer) / CARD_ROWS).min(self.largest_cell).floor();
            let (column, line) = ((cat.index() % across) as f32, (cat.index() / across) as f32);
            let spare_height = line_height - self.footer - CARD_ROWS * cell;
            Well {
                x: ((column + 0.5) * pitch + (1.6 - self.columns / 2.0) * cell).round(),
                y: (header(page) + line * line_height + spare_height / 2.0 + cell).round(),
                cell,
            }
        };
        (2..=MOST_LINES).map(in_lines).fold(in_lines(1), |best, well| if well.cell > best.cell { well } else { best })
    }
}

fn draw_small_previews(canvas: &mut Canvas, well: Well, board: &PublicBoard) {
    let middle = well.x + well.width() + (2.0 * well.cell).max(22.0);
    let y = |rows: f32| well.y + rows * well.cell;
    let title = |words| theme::label(words).size((well.cell * 0.6).max(SMALLEST_TEXT)).center();
    let cell = (well.cell * 0.62).round();
    canvas.text(middle, y(0.4), title("NEXT"));
    for (index, &shape) in board.next.iter().enumerate() {
        draw_shape(canvas, (middle, y(2.2 + 2.2 * index as f32)), shape, cell, theme::color(shape));
    }
    if let Some(shape) = board.hold {
        canvas.text(middle, y(14.0), title("HOLD"));
        draw_shape(canvas, (middle, y(15.8)), shape, cell, theme::color(shape));
    }
}

fn draw_small_figures(canvas: &mut Canvas, well: Well, Record { tally, millis, .. }: Record) {
    let lines = [
        format!("SCORE {}", tally.score),
        format!("LINEZ {}  LEVEL {}", tally.lines, tally.level()),
        format!("{:.2} PIECES/SEC", tally.pieces_per_second(millis)),
    ];
    for (index, line) in lines.into_iter().enumerate() {
        let y = well.bottom() + 42.0 + 17.0 * index as f32;
        canvas.text(well.center().0, y, theme::label(line).size(well.cell.clamp(SMALLEST_TEXT, 14.0)).center());
    }
}
