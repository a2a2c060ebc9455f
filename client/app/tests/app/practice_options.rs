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
