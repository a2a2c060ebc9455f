use egui::Key;

use crate::friends::{Party, say};

#[test]
fn chat_is_on_every_page_with_a_count_a_time_and_who_came_and_went() {
    let Party { ann, bo, .. } = &Party::playing();
    ann.sees("Bo came in");
    assert!(ann.labels().iter().any(|label| chrono::NaiveTime::parse_from_str(label, "%H:%M").is_ok()));
    ann.click("Hide the chat");
    for (unread, page) in (1..).zip(["Join", "Host", "History", "Settings"]) {
        ann.click(page);
        say(bo, page);
        ann.sees(&format!("Show the chat, {unread} new"));
    }
    ann.press(Key::F2);
    ann.sees("Bo History");
    say(ann, "back soon");
    bo.sees("Ann back soon");

    bo.click("Leave the room");
    bo.click("Leave the match");
    ann.sees("Bo left");
}
