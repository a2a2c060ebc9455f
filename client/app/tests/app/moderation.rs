//! Reporting a line, and acting on it.

use crate::friends::say;
use crate::window::Computer;

#[test]
fn a_line_is_reported_and_a_moderator_deletes_it_and_mutes_its_speaker() {
    let host = parlor_test_support::Served::start(&[]);
    let computers = [Computer::new(), Computer::new()];
    let [ann, bo] =
        [(0, "Ann"), (1, "Bo")].map(|(at, nick)| computers[at].start(&["--nick", nick, &host.address.to_string()]));
    ann.sees("Chat message");
    bo.sees("Chat message");
    say(&bo, "rude");
    ann.click("Report this line by Bo");
    ann.click("Send the report");
    ann.sees_text("Your report has been passed on");

    host.admin("POST /admin/moderators", br#"{"nick": "Ann"}"#).json();
    ann.click("Moderate this line by Bo");
    ann.choose("Action", "Mute");
    ann.fill("For how long", "a while");
    ann.press(egui::Key::Enter);
    ann.sees_text("is no duration");
    ann.fill("For how long", "10 minutes");
    ann.fill("Reason", "cool off");
    ann.press(egui::Key::Enter);
    assert!(bo.sees_text("You are muted until").ends_with("cool off."));
    assert!(!bo.shows("Chat message"));
    ann.sees_text("Muted Bo");
    ann.click("Moderate this line by Bo");
    ann.click("Delete the line");
    bo.until("the line has gone", |it| !it.shows("Bo rude"));
}
