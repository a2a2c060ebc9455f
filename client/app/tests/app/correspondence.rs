//! Matches that are played over days, by people who come and go.

use egui::{Key, ViewportCommand};

use crate::friends::say;
use crate::window::{Computer, Window};

/// Clicks the two squares, on a board that is seen from White's side.
fn play(window: &Window, piece: &str, to: (f32, f32)) {
    window.click(piece);
    let board = window.rect(piece);
    window.click_in_one_frame(&[board.center() + egui::vec2(to.0, -to.1) * board.width()]);
}

#[test]
fn two_matches_start_without_their_maker_who_then_goes_from_one_to_the_next() {
    let (hosts, anns) = (Computer::new(), Computer::new());
    let bo = hosts.start(&["--nick", "Bo"]);
    bo.start_hosting();
    let ann = anns.start(&["--nick", "Ann", &hosts.address]);
    for is_first in [true, false] {
        ann.click("New room: Chess");
        if is_first {
            ann.choose("Time", "3 days a move");
        }
        ann.click("More options");
        ann.choose("White", "First seat");
        ann.click("Make the room");
        ann.sees_text("You can go away: your seat is kept under Your move. The invitation expires in 7 days.");
        ann.click("Your matches");
        ann.sees("Open invitations");
        ann.click("Play");
    }
    drop(ann);

    for _ in 0..2 {
        bo.sees("Chess · 3 days a move · custom options");
        bo.click(&bo.sees_text("Join room"));
        bo.sees("Waiting for Ann");
        assert!(!bo.labels().iter().any(|label| label.to_lowercase().contains("away:")));
        say(&bo, "Good luck");
        bo.sees_text("Good luck");
        bo.click("Your matches");
        bo.sees("Waiting for others");
        bo.click("Play");
    }

    let ann = anns.start(&["--size", "800x600"]);
    ann.sees("Your move (2)");
    ann.click("Open Chess with Bo");
    ["3 days left", "Show the chat, 1 new", "Skip"].into_iter().for_each(|label| ann.sees(label));
    play(&ann, "White pawn on e2", (0.0, 2.0));
    ann.click("Next match");
    play(&ann, "White pawn on d2", (0.0, 2.0));
    ann.sees("Your matches");
    ann.press(Key::F4);
    ann.sees("No match is waiting for you.");
    assert!(ann.has_asked(&ViewportCommand::Title("(2) Parlor – Ann".into())));

    bo.click("Your move (2)");
    bo.click("Open Chess with Ann");
    bo.sees("Ann moved");
    bo.click("Abort");
    ann.sees("See the result");
}
