//! A player's view: their own board between their neighbours'.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, Path, View};

use super::layout::Arena;
use super::theme::{self, FAINT, SMALLEST_TEXT};
use super::well::Well;
use super::{animations, own, rival};
use crate::rules::Board;
use crate::screen::{Context, TetrisScreen};

pub(super) fn view(me: Seat, board: &Board, screen: &TetrisScreen, context: &Context) -> View {
    let ring = &screen.ring;
    let cats = ring.seats().count();
    let Arena { own: station, larboard: left, starboard: right } = Arena::new(context, cats);
    let (page, own_well) = (station.page, station.well);
    let mut canvas = Canvas::new(page.width, page.height);

    // When the last rival goes out, their board stays for the moment until the results.
    let last_rival = || ring.seats().filter(|&cat| cat != me).max_by_key(|&cat| ring.out_at(cat));
    let larboard = ring.larboard(me).or_else(last_rival).filter(|_| cats > 2);
    let starboard = ring.starboard(me).or_else(last_rival);
    let is_race = screen.mode.is_race();
    let [left_titles, right_titles] = match cats {
        _ if is_race => [["UR RIVAL", "SAME PEECEZ, NO ATTACKZ", "RIVAL"]; 2],
        ..=2 => [["UR RIVAL", "ATTACKZ GO BOTH WAYZ", "RIVAL"]; 2],
        _ => [["LARBOARD", "DIS CAT ATTACKZ U", "HITZ U"], ["STARBOARD", "U ATTACKZ DIS CAT", "U HITZ"]],
    };
    for (cat, well, titles) in [(larboard, left, left_titles), (starboard, right, right_titles)] {
        if let Some(shown) = cat.and_then(|cat| screen.boards.get(&cat)) {
            draw_heading(&mut canvas, well, titles, cats > 2 && !is_race);
            rival::draw(&mut canvas, well, shown.cat, screen, context);
            rival::draw_figure(&mut canvas, well, shown, screen.mode);
        }
    }
    if cats > 2 && !page.is_compact {
        let standing = format!("{} OF {cats} CATZ LEFT", ring.standing().count());
        canvas.text(right.center().0, 111.0, theme::strong(standing, 18.0).color(theme::GOLD).center());
    }

    own::draw(&mut canvas, station, me, board, screen, context);
    animations::draw_shots(&mut canvas, &screen.effects, context.now(), |from, to| match (from == me, to == me) {
        (true, _) => Some((own_well, right)),
        (_, true) => Some((if cats > 2 { left } else { right }, own_well)),
        _ => None,
    });
    let count = |number: u64, one, many| format!("{number} {}", if number == 1 { one } else { many });
    let detail = if is_race {
        count(board.tally().score, "point", "points")
    } else {
        count(board.penalties().rows().into(), "penalty waiting", "penalties waiting")
    };
    let summary = format!("Your board: {}, {detail}", count(board.tally().lines.into(), "line", "lines"));
    View::new(page.width, page.height, canvas.node().label(summary))
}

fn draw_heading(canvas: &mut Canvas, well: Well, [title, meaning, short]: [&str; 3], with_arrows: bool) {
    let middle = well.center().0;
    if well.is_tiny() {
        return canvas.text(middle, well.y - 15.0, theme::label(short).size(SMALLEST_TEXT).center());
    }
    let y = well.y - well.cell - 42.0;
    canvas.text(middle, y, theme::strong(title, 17.0).center());
    canvas.text(middle, y + 21.0, theme::label(meaning).size(12.0).center());
    for x in [middle - 74.0, middle + 68.0].into_iter().filter(|_| with_arrows) {
        canvas.path(Path::line([(x, y - 6.0), (x + 6.0, y), (x, y + 6.0)], 2.5, FAINT));
    }
}
