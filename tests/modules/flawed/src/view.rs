//! The view, with all that may rightly lie beyond its edges.

use parlor_sdk::turns::Scene;
use parlor_sdk::view::{Canvas, Color, Grid, Look, Rectangle, View, button, column, overlay, row, scroll, text};

use crate::{Flawed, Move};

pub(crate) fn view(game: &Flawed, last_gesture: &str, scene: &Scene<Flawed>) -> View {
    let flaw = game.flaw.as_str();
    let conditions =
        format!("{} {:?} touch={} rated={}", scene.language(), scene.area(), scene.uses_touch(), scene.is_rated());
    let is_planted = flaw.strip_prefix("panics_in_").is_some_and(|part| conditions.contains(part));
    assert!(!is_planted, "planted panic in {conditions}");

    let mut canvas = Canvas::new(40.0, 10.0);
    canvas.rectangle(Rectangle::new(0.0, 0.0, 900.0, 10.0).fill(Color::GOOD));
    let board = Grid::new(2, 2, 20.0, Look::filled(Color::RAISED).text(text("♞"))).node();
    let count = text(format!("{} ♠♦♣", game.count)).node();
    let next = Move::Count { to: game.count + 1 };
    let choice = || scene.choice(text("Count"), "Count", &next);
    let page = column([
        if flaw == "moving" { count.key(game.count.to_string()).timing(5000, 0) } else { count },
        text(format!("{conditions} {last_gesture}")).size(10.0).node(),
        board.draggable("board", "Board").drop_target("board", "Board").hoverable("board", "Board").by_cell(),
        row([text("Gone").node()]).offset(900.0, 0.0).opacity(0.0),
        scroll((0..40).map(|line| text(format!("Line {line}")).node())).height(30.0),
        canvas.node(),
        scene.requests(),
    ]);
    let page = match flaw {
        "overflows" => page.child(text("Too far").node().offset(0.0, 300.0)),
        "overflows_on_a_phone" if scene.uses_touch() => page.child(text("Too wide").node().width(500.0)),
        "twin_keys" => page.children([row([]).key("twin"), row([]).key("twin")]),
        "hieroglyph" => page.child(text("Bird \u{13153}")),
        "modal" | "not_modal" => page.child(button("trap", "Trap")),
        _ => page,
    };
    let root = if flaw == "modal" { overlay([page, column([choice()]).modal()]) } else { page.child(choice()) };
    View::new(320.0, 320.0, root)
}
