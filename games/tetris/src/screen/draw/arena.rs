//! A player's view: their own board between their neighbours'.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, Path, View};

use super::theme::{self, FAINT};
use super::well::Well;
use super::{VIEW_HEIGHT, animations, own, panels, rival};
use crate::rules::{Board, Mode, WIDTH};
use crate::screen::{Context, TetrisScreen};

/// In a narrower window the neighbours shrink, so that the own board does not have to.
const WIDE_ASPECT: f32 = 1.45;
/// A lone rival is drawn at full size.
const DUEL_WIDTH: f32 = 370.0;

pub(super) fn view(me: Seat, board: &Board, screen: &TetrisScreen, context: &Context) -> View {
    // The layout goes by how many started, so that the own board never moves. In a duel one side is enough.
    let ring = &screen.ring;
    let cats = ring.seats().count();
    let side_cell = if context.aspect() < WIDE_ASPECT { 15.0 } else { 20.0 };
    let side_width = side_cell * WIDTH as f32 + 46.0;
    let (left_width, right_width) = match cats {
        1 => (0.0, 0.0),
        2 => (0.0, DUEL_WIDTH),
        _ => (side_width, side_width),
    };
    let width = left_width + panels::FULL_WIDTH + right_width;
    let mut canvas = Canvas::new(width, VIEW_HEIGHT);

    let own_well = panels::well(left_width);
    let side_well = |x| Well { x, y: 216.0, cell: side_cell };
    let left = side_well(32.0);
    let right = if cats == 2 { Well { x: width - 330.0, ..own_well } } else { side_well(width - side_width + 24.0) };
    // When the last rival goes out, their board stays for the moment until the results.
    let last_rival = || ring.seats().filter(|&cat| cat != me).max_by_key(|&cat| ring.out_at(cat));
    let larboard = ring.larboard(me).or_else(last_rival).filter(|_| cats > 2);
    let starboard = ring.starboard(me).or_else(last_rival);
    let is_race = screen.mode.is_race();
    let [left_titles, right_titles] = match cats {
        _ if is_race => [["UR RIVAL", "SAME PEECEZ, NO ATTACKZ"]; 2],
        ..=2 => [["UR RIVAL", "ATTACKZ GO BOTH WAYZ"]; 2],
        _ => [["LARBOARD", "DIS CAT ATTACKZ U"], ["STARBOARD", "U ATTACKZ DIS CAT"]],
    };
    for (cat, well, titles) in [(larboard, left, left_titles), (starboard, right, right_titles)] {
        if let Some(shown) = cat.and_then(|cat| screen.boards.get(&cat)) {
            draw_heading(&mut canvas, well, titles, cats > 2 && !is_race);
            rival::draw(&mut canvas, well, shown.cat, screen, context);
            let figure = match screen.mode {
                Mode::ScoreAttack => format!("SCORE {}", shown.score),
                Mode::Survival | Mode::Sprint => format!("LINEZ {}", shown.lines),
            };
            canvas.text(well.center().0, well.bottom() + 42.0, theme::label(figure).center());
        }
    }
    if cats > 2 {
        let standing = format!("{} OF {cats} CATZ LEFT", ring.standing().count());
        canvas.text(right.center().0, 111.0, theme::strong(standing, 18.0).color(theme::GOLD).center());
    }

    own::draw(&mut canvas, own_well, me, board, screen, context);
    animations::draw_shots(&mut canvas, &screen.effects, context.now(), |from, to| match (from == me, to == me) {
        (true, _) => Some((own_well, right)),
        (_, true) => Some((if cats > 2 { left } else { right }, own_well)),
        _ => None,
    });
    let detail = if is_race {
        format!("{} points", board.tally().score)
    } else {
        format!("{} penalties waiting", board.penalties().rows())
    };
    let summary = format!("Your board: {} lines, {detail}", board.tally().lines);
    View::new(width, VIEW_HEIGHT, canvas.node().label(summary))
}

fn draw_heading(canvas: &mut Canvas, well: Well, [title, meaning]: [&str; 2], with_arrows: bool) {
    let middle = well.center().0;
    let y = well.y - well.cell - 42.0;
    canvas.text(middle, y, theme::strong(title, 17.0).center());
    canvas.text(middle, y + 21.0, theme::label(meaning).size(12.0).center());
    for x in [middle - 74.0, middle + 68.0].into_iter().filter(|_| with_arrows) {
        canvas.path(Path::line([(x, y - 6.0), (x + 6.0, y), (x, y + 6.0)], 2.5, FAINT));
    }
}
