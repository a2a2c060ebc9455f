//! What the app asks of the window system, and how it uses a small window.

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId, ViewportInfo};

use crate::friends::{Party, say};
use crate::window::{Computer, Window};

fn tell(window: &Window, change: impl FnOnce(&mut ViewportInfo)) {
    change(window.harness().input_mut().viewports.entry(ViewportId::ROOT).or_default());
    window.step();
}

#[test]
fn f11_fills_the_screen_and_gives_it_back() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    for is_full in [false, true] {
        tell(&window, |info| info.fullscreen = Some(is_full));
        window.harness().key_down(Key::F11);
        window.step();
        assert!(window.has_asked(&ViewportCommand::Fullscreen(!is_full)));
        window.harness().key_up(Key::F11);
    }
}

#[test]
fn closing_asks_first_only_during_a_rated_match() {
    let Party { ann, bo, .. } = &Party::playing();
    tell(bo, |info| info.events.push(ViewportEvent::Close));
    assert!(bo.has_asked(&ViewportCommand::CancelClose));
    bo.sees_text("Your rated match goes on without you");
    bo.click("Keep playing");

    ann.click("End");
    bo.sees("Ann won");
    tell(bo, |info| info.events.push(ViewportEvent::Close));
    bo.step();
    assert!(!bo.shows("Close Parlor?"));
}

#[test]
fn a_small_window_gives_its_room_to_the_match() {
    let (anns, bos) = (Computer::new(), Computer::new());
    let ann = anns.start_with("Ann", parlor_test_modules::RELAY);
    ann.start_hosting();
    let bo = bos.start(&["--nick", "Bo", "--size", "640x460", &anns.address]);
    bo.click("Show the chat");
    let bar = bo.rect("History").bottom();
    let invitation = ann.make_room("Relay");
    bo.click("Join");
    bo.fill("Invitation or address", &invitation);
    bo.press(Key::Enter);
    bo.sees("0 relayed");
    bo.sees("Show the chat");
    assert!(bo.rect("History").bottom() < bar);

    bo.press(Key::F2);
    say(&bo, "gl");
    bo.until("the chat to close", |bo| !bo.shows("Chat message"));
    ann.sees("Bo gl");
}
