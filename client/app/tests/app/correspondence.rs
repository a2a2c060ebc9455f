//! Matches that are played over days, by people who come and go.

use egui::{Key, ViewportCommand};

use crate::friends::say;
use crate::window::{Computer, Window};

/// Moves one of White's pawns by two squares.
fn advance(window: &Window, piece: &str) {
    window.click(piece);
    let square = window.rect(piece);
    window.click_in_one_frame(&[square.center() - egui::vec2(0.0, 2.0 * square.height())]);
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
            ann.sees("Minutes each");
            ann.choose("Time", "3 days a move");
            ann.until("the clocks to be folded away", |ann| !ann.shows("Minutes each"));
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
        bo.sees("Chess · rated · 3 days a move · custom options");
        bo.sees("Ann (1500?)");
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
    advance(&ann, "White pawn on e2");
    ann.click("Next match");
    ann.sees("White pawn on e2");
    advance(&ann, "White pawn on d2");
    ann.sees("Your matches");
    ann.press(Key::F4);
    ann.sees("No match is waiting for you.");
    assert!(ann.has_asked(&ViewportCommand::Title("(2) Parlor – Ann".into())));

    bo.click("Your move (2)");
    bo.click("Open Chess with Ann");
    bo.sees("Ann moved");
    let onward = bo.rect("Skip").center();
    bo.click("Abort");
    assert!(bo.rect("Rematch").right() < onward.x);
    bo.click("Next match");
    bo.click("Abort");
    assert!(bo.rect("Rematch").right() < bo.rect("Your matches").left());
    ann.sees("See the result");
}
