//! Every board in the order of the ring, for spectators and for players whose own game is over.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, View};

use super::panels::{self, FULL_WIDTH, Panels};
use super::well::{Well, draw_shape};
use super::{VIEW_HEIGHT, animations, rival, theme};
use crate::protocol::{PublicBoard, Record};
use crate::rules::{HEIGHT, Mode, SPRINT_LINES, WIDTH};
use crate::screen::{Context, TetrisScreen};

/// Up to this many boards are as large as a player's own, with the same panels.
const FULL_SIZE_BOARDS: usize = 2;
const VIEW_WIDTH: f32 = FULL_WIDTH * FULL_SIZE_BOARDS as f32;
const HEADER: f32 = 56.0;
/// The room that the nick and the figures take below a small board.
const FOOTER: f32 = 92.0;
/// What a small board takes, in cells: the bar, the next pieces and a gap across, and a gap above.
const CARD_COLUMNS: f32 = WIDTH as f32 + 5.6;
const CARD_ROWS: f32 = HEIGHT as f32 + 1.0;

pub(super) fn view(screen: &TetrisScreen, context: &Context) -> View {
    let cats = screen.ring.seats().count();
    let is_full_size = cats <= FULL_SIZE_BOARDS;
    let width = if cats == 1 { FULL_WIDTH } else { VIEW_WIDTH };
    let well = |cat: Seat| {
        if is_full_size { panels::well(FULL_WIDTH * f32::from(cat.0)) } else { small_well(cat, cats) }
    };
    let mut canvas = Canvas::new(width, VIEW_HEIGHT);
    let heading = heading(screen, context.viewer());
    canvas.text(width / 2.0, HEADER / 2.0, theme::strong(&heading, 22.0).center());
    for (&cat, board) in &screen.boards {
        rival::draw(&mut canvas, well(cat), cat, screen, context);
        let record = screen.record(board, context.now());
        if is_full_size {
            let (rules, mode) = (screen.rules, screen.mode);
            Panels { rules, mode, next: &board.next, held: board.hold, hold_used: false, record }
                .draw(&mut canvas, well(cat));
        } else {
            draw_small_previews(&mut canvas, well(cat), board);
            draw_small_figures(&mut canvas, well(cat), record);
        }
    }
    animations::draw_shots(&mut canvas, &screen.effects, context.now(), |from, to| Some((well(from), well(to))));
    animations::draw_countdown(&mut canvas, (width / 2.0, VIEW_HEIGHT / 2.0), screen.count, context.now());
    View::new(width, VIEW_HEIGHT, canvas.node().label(heading))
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

/// The boards stand in one line or two, whichever makes them larger.
fn small_well(cat: Seat, cats: usize) -> Well {
    let [one, two] = [1, 2].map(|lines| {
        let across = cats.div_ceil(lines);
        let line_height = (VIEW_HEIGHT - HEADER - 8.0) / lines as f32;
        let cell = (VIEW_WIDTH / across as f32 / CARD_COLUMNS).min((line_height - FOOTER) / CARD_ROWS).floor();
        let (column, line) = ((cat.index() % across) as f32, (cat.index() / across) as f32);
        let pitch = VIEW_WIDTH / across as f32;
        let spare_height = line_height - FOOTER - CARD_ROWS * cell;
        Well {
            x: ((column + 0.5) * pitch + (1.7 - CARD_COLUMNS / 2.0) * cell).round(),
            y: (HEADER + line * line_height + spare_height / 2.0 + cell).round(),
            cell,
        }
    });
    if one.cell >= two.cell { one } else { two }
}

fn draw_small_previews(canvas: &mut Canvas, well: Well, board: &PublicBoard) {
    let middle = well.x + well.width() + 2.0 * well.cell;
    let y = |rows: f32| well.y + rows * well.cell;
    let title = |words| theme::label(words).size((well.cell * 0.6).max(10.0)).center();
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
        canvas.text(well.center().0, y, theme::label(line).size(well.cell.clamp(12.0, 14.0)).center());
    }
}
