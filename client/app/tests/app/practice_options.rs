//! The options that make a match unrated stay out of a newcomer's way.

use crate::window::Computer;

#[test]
fn practice_options_are_folded_away_unless_one_is_set() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.click("New room: Minefield Mahjong");
    window.sees("Seconds for a discard");
    assert!(!window.shows("Practice deal") && !window.shows("East's seat"));

    window.click("More options");
    window.sees("Practice deal");
    window.fill("East's seat", "1");
    window.click("Make the room");
    window.click("Game and options");
    window.sees("Practice deal");
}

#[test]
fn the_lines_of_a_pasted_list_stay_apart() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.click("New room: Minefield Mahjong");
    window.click("More options");
    window.with("Practice deal", |field| field.focus());
    window.harness().event(egui::Event::Paste("M1 M2\r\n\nM3\n".into()));
    window.step();
    window.with("Practice deal", |field| assert_eq!(field.value().as_deref(), Some("M1 M2, M3")));
}
