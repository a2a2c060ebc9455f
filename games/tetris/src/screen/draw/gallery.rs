//! Every board in the order of the ring, for spectators and for players who are out.

use parlor_sdk::Seat;
use parlor_sdk::view::{Canvas, View};

use super::well::Well;
use super::{VIEW_HEIGHT, animations, rival, theme};
use crate::rules::{HEIGHT, WIDTH};
use crate::screen::{Context, TetrisScreen};

const VIEW_WIDTH: f32 = 1_240.0;
const HEADER: f32 = 56.0;
/// What a board takes, in cells: the penalty bar and a gap across, and a gap above.
const CARD_COLUMNS: f32 = WIDTH as f32 + 2.6;
const CARD_ROWS: f32 = HEIGHT as f32 + 1.0;

pub(super) fn view(screen: &TetrisScreen, context: &Context) -> View {
    let mut canvas = Canvas::new(VIEW_WIDTH, VIEW_HEIGHT);
    let (cats, standing) = (screen.ring.seats().count(), screen.ring.standing().count());
    let heading = match (cats, context.viewer()) {
        (0, _) => "HAI".into(),
        (1, _) => "WUN CAT, PLAYIN 4 SCORE".into(),
        (_, None) => format!("{standing} OF {cats} CATZ LEFT. EACH ATTACKZ TEH NEXT"),
        (_, Some(_)) => format!("U IZ OUT. {standing} OF {cats} CATZ LEFT"),
    };
    canvas.text(VIEW_WIDTH / 2.0, HEADER / 2.0, theme::strong(&heading, 22.0).color(theme::GOLD).center());
    for cat in screen.ring.seats() {
        rival::draw(&mut canvas, well(cat, cats), cat, screen, context);
    }
    animations::draw_shots(&mut canvas, &screen.effects, context.now(), |from, to| {
        Some((well(from, cats), well(to, cats)))
    });
    animations::draw_countdown(&mut canvas, (VIEW_WIDTH / 2.0, VIEW_HEIGHT / 2.0), screen.count, context.now());
    View::new(VIEW_WIDTH, VIEW_HEIGHT, canvas.node().label(heading))
}

fn well(cat: Seat, cats: usize) -> Well {
    let lines = if cats > 7 { 2 } else { 1 };
    let (across, line_height) = (cats.div_ceil(lines), (VIEW_HEIGHT - HEADER - 8.0) / lines as f32);
    let cell = (VIEW_WIDTH / across as f32 / CARD_COLUMNS).min((line_height - rival::FOOTER) / CARD_ROWS).floor();
    let (column, line) = ((cat.index() % across) as f32, (cat.index() / across) as f32);
    let spare_height = line_height - rival::FOOTER - CARD_ROWS * cell;
    Well {
        x: VIEW_WIDTH / 2.0 + ((column - across as f32 / 2.0) * CARD_COLUMNS + 1.7) * cell,
        y: HEADER + line * line_height + spare_height / 2.0 + cell,
        cell,
    }
}
