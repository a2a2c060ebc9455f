//! Notifications. They go to the test, never to the system.

use std::sync::mpsc;

use crate::window::Computer;

#[test]
fn a_match_that_starts_is_announced_only_to_a_player_in_another_window_who_wants_that() {
    let (hosts, anns) = (Computer::new(), Computer::new());
    let bo = hosts.start(&["--nick", "Bo"]);
    bo.start_hosting();
    let ann = anns.start(&["--nick", "Ann", &hosts.address]);
    let (outlet, shown) = mpsc::channel();
    ann.sees("Settings");
    ann.harness().state_mut().as_mut().unwrap().notify_through(outlet);
    for (count, is_focused, is_wanted) in [(1, true, true), (2, false, true), (3, false, false)] {
        if !is_wanted {
            ["Settings", "Notifications", "Play"].into_iter().for_each(|name| ann.click(name));
        }
        ann.click("New room: Chess");
        ann.choose("Time", "3 days a move");
        ann.click("More options");
        ann.choose("White", "First seat");
        ann.click("Make the room");
        ann.click(&if count == 1 { "Your matches".into() } else { format!("Your move ({})", count - 1) });
        ann.sees("Open invitations");
        ann.harness().input_mut().focused = is_focused;
        bo.click(&bo.sees_text("Join room"));
        ann.sees(&format!("Your move ({count})"));
        let alerts = Vec::from_iter(shown.try_iter().map(|alert| format!("{}. {}", alert.title, alert.body)));
        let expected = (is_wanted && !is_focused).then_some("Chess has started, and it is your move. With Bo");
        assert_eq!(alerts, expected.as_slice());
        ann.harness().input_mut().focused = true;
        ann.click("Play");
        ["Your matches", "Play"].into_iter().for_each(|name| bo.click(name));
    }
}
