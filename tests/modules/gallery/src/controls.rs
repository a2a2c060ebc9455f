//! The first case, which takes every gesture.

use parlor_sdk::view::*;

#[derive(Default)]
pub(crate) struct Controls {
    is_on: bool,
    level: f64,
    note: String,
    /// How many edits there have been. Each moves the field to another parent.
    edits: usize,
}

impl Controls {
    pub(crate) fn input(&mut self, input: Input) {
        match input {
            Input::Toggled(_, is_on) => self.is_on = is_on,
            Input::Slid(_, level) => self.level = level,
            Input::Edited(..) => self.edits += 1,
            Input::Submitted(_, note) => self.note = note.to_uppercase(),
            _ => {}
        }
    }

    pub(crate) fn node(&self) -> Node {
        let buttons = [
            button("one", "One").tooltip("<b>The first</b>"),
            button("off", "Off").enabled(false),
            button("noise", "Noise").selected(true),
            toggle("lamp", "Lamp", self.is_on),
        ];
        let field = text_input("note", "Note", &self.note, 6);
        let field = if self.edits.is_multiple_of(2) { row([field]) } else { column([row([]), field]) };
        let slot = |name: &str| row([]).size(60.0, 50.0).fill(Color::RAISED).drop_target(name.to_lowercase(), name);
        let card = row([image("drop", 40.0, 40.0)]).size(50.0, 50.0).fill(Color::GOOD).draggable("card", "Card");
        let board = Grid::new(3, 3, 30.0, Look::filled(Color::RAISED)).gap(2.0).node().clickable("board", "Board");
        let paper = Canvas::new(132.0, 132.0).node().fill(Color::SURFACE).pointer("paper", "Paper");
        let items = (1..=12).map(|number| button(format!("item{number}"), format!("Item {number}")));
        column([
            row(buttons).gap(8.0),
            row([slider("level", "Level", self.level, 0.0..=10.0, 2.0), field]).gap(8.0),
            row([card, slot("Left"), slot("Right")]).gap(20.0),
            row([board, paper, scroll(items).gap(4.0).size(120.0, 132.0)]).gap(12.0).align(Align::Start),
        ])
        .padding(8.0)
        .gap(6.0)
    }
}
