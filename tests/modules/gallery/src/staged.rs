//! The cases for what the extensions add: motion, drags by cell, a modal node and the rest. They keep a state.

use std::f32::consts::{FRAC_PI_2, PI};

use parlor_sdk::view::*;
use parlor_sdk::{MatchTime, ScreenContext};

use crate::Gallery;

/// Long enough for a test to catch a motion on its way.
const SLOW: u32 = 10_000;
const PITCH: f32 = 60.0;

pub(crate) const NAMES: [&str; 4] = ["Motion", "Boards", "Notes", "A crowd"];

#[derive(Default)]
pub(crate) struct Staged {
    /// How many times Step has been clicked.
    steps: usize,
    piece: (usize, usize),
    token: (usize, usize),
    lines: usize,
    is_asking: bool,
}

impl Staged {
    pub(crate) fn input(&mut self, input: Input) {
        match input {
            Input::Clicked("step") => self.steps += 1,
            Input::Clicked("more") => self.lines += 5,
            Input::Clicked(id @ ("ask" | "yes")) => self.is_asking = id == "ask",
            Input::CellDropped("piece", _, "squares", Some(to)) => self.piece = to,
            Input::CellDropped("cells", _, "cells", Some(to)) => self.token = to,
            _ => {}
        }
    }

    pub(crate) fn node(&self, name: &str, context: &ScreenContext<Gallery>) -> Node {
        match name {
            "Motion" => self.motion(),
            "Boards" => self.boards(),
            "Notes" => self.notes(context),
            _ => self.crowd(),
        }
    }

    /// The first step moves everything, the second nothing, and the third takes it all back.
    fn motion(&self) -> Node {
        let has_moved = matches!(self.steps % 4, 1 | 2);
        let keyed = |node: Node, name: &str| node.label(name).key(name).timing(SLOW, 0);
        let tile = |name, side| keyed(row([]).size(side, side).fill(Color::GOOD), name);
        let sides = [("red", "Front"), ("blue", "Back")].map(|(asset, name)| image(asset, 40.0, 60.0).label(name));
        let [front, back] = sides;
        let card = keyed(two_sided(front, back, has_moved), "Card").rotate(if has_moved { FRAC_PI_2 } else { 0.0 });
        let (first, second) = if has_moved { (None, Some(card)) } else { (Some(card), None) };
        let shift = if has_moved { 200.0 } else { 0.0 };
        let tray = keyed(row([tile("Rider", 20.0)]).padding(5.0).fill(Color::RAISED), "Tray").offset(shift, 0.0);
        let entering = [tile("Dealt", 40.0).enter_from("Pile").timing(SLOW, SLOW), tile("New", 40.0)];
        let leaving = tile("Leaving", 40.0).clickable("leaving", "Leaving").opacity(if has_moved { 0.0 } else { 1.0 });
        let listed = (0..9).map(|number| row([]).size(30.0, 18.0).fill(Color::ACCENT).key(format!("line {number}")));
        column([
            row([button("step", "Step"), leaving, text(self.steps.to_string()).node().label("Steps")]).gap(8.0),
            row([row(first).width(200.0), column(second).padding(10.0)]).height(80.0).align(Align::Start),
            row([tray]),
            row([tile("Pile", 20.0), scroll(listed).gap(2.0).size(50.0, 60.0)])
                .children(entering.into_iter().filter(|_| has_moved))
                .gap(40.0)
                .align(Align::Start),
        ])
        .padding(8.0)
        .gap(8.0)
    }

    /// More nodes move than a browser animates.
    fn crowd(&self) -> Node {
        let dot = |number| row([]).size(10.0, 10.0).fill(Color::GOOD).key(format!("dot {number}")).timing(SLOW, 0);
        let dots = wrap((0..300).map(|place| dot((place + self.steps) % 300))).gap(2.0);
        column([row([button("step", "Step"), text(self.steps.to_string()).node().label("Steps")]), dots])
    }

    /// Pieces over a grid, as in chess, and a grid that holds its own and is upside down.
    fn boards(&self) -> Node {
        let empty = || Grid::new(3, 3, PITCH, Look::filled(Color::RAISED)).gap(2.0);
        let at = |(column, row): (usize, usize), asset| {
            image(asset, PITCH, PITCH).offset(column as f32 * PITCH, row as f32 * PITCH).key(asset).timing(SLOW, 0)
        };
        let squares = empty().node().clickable("squares", "Squares").drop_target("squares", "Squares").by_cell();
        let piece = at(self.piece, "star").clickable("piece", "Piece").draggable("piece", "Piece");
        let mut cells = empty();
        cells.set(self.token.0, self.token.1, &Look::filled(Color::RAISED).image("star"));
        let cells = cells.node().draggable("cells", "Cells").drop_target("cells", "Cells").by_cell().rotate(PI);
        let barred = at((2, 0), "red").clickable("barred", "Barred").enabled(false);
        row([overlay([squares, piece, barred, at((2, 2), "drop")]).align(Align::Start), cells]).gap(20.0).centered()
    }

    fn notes(&self, context: &ScreenContext<Gallery>) -> Node {
        let conditions =
            format!("{}, touch {}, rated {}", context.language(), context.uses_touch(), context.is_rated());
        let lines = (1..=10 + self.lines).map(|number| text(format!("Line {number}")).node());
        let hovered = Grid::new(2, 1, 50.0, Look::filled(Color::RAISED)).gap(2.0).node().hoverable("map", "Map");
        let page = column([
            row([button("more", "More"), button("ask", "Ask"), button("copy", "Copy").copies("1. e4\n♞f6")]).gap(8.0),
            text(conditions).node(),
            text("♠♦♣♥♞♟").size(28.0).color(Color::GOOD).node().label("Suits"),
            row([scroll(lines).size(120.0, 100.0).follow_end(), hovered.by_cell()]).gap(8.0).align(Align::Start),
            text("").counting_down(MatchTime(3_000_000)).label("Clock"),
        ]);
        let question = dialog([text("Sure?").node(), row([button("no", "No"), button("yes", "Yes")]).gap(8.0)]);
        overlay([page.padding(8.0).gap(8.0)]).children(self.is_asking.then_some(question))
    }
}
