//! The keyboard and the pointer in the app's own controls.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::friends::Party;
use crate::window::{Computer, Window};

#[test]
fn two_instant_clicks_open_a_dialogs_list_and_choose_from_it() {
    let computer = Computer::new();
    let window = computer.start_with("Ann", parlor_test_modules::HOSTILE);
    window.click("New room: Hostile");
    window.click("part");
    let places = [window.rect("part").center(), window.rect("say").center()];
    window.press(Key::Escape);
    window.until("the list to close", |window| !window.shows("say"));
    assert!(window.shows("Make the room"), "Escape closed the dialog too");

    window.click_in_one_frame(&places);
    window.until("the choice", |window| {
        window.harness().query_all_by_label("part").any(|node| node.value().as_deref() == Some("say"))
    });
}

#[test]
fn what_is_typed_just_before_tab_and_enter_is_kept() {
    let computer = Computer::new();
    let window = computer.start(&[]);
    window.fill("Nick", "A");
    let key = |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
    let keys = [Key::Tab, Key::Enter].into_iter().flat_map(|it| [key(it, true), key(it, false)]);
    window.harness().input_mut().events.extend([Event::Text("nn".into())].into_iter().chain(keys));
    window.until("the title", |it| it.has_asked(&egui::ViewportCommand::Title("Parlor – Ann".into())));
}

/// The names of the next controls that Tab reaches.
fn tab_through(window: &Window, count: usize) -> Vec<String> {
    let next = |_| {
        window.press(Key::Tab);
        window.focused().unwrap_or_default()
    };
    (0..count).map(next).collect()
}

#[test]
fn tab_follows_the_reading_order() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.start_hosting();
    window.click("Host");
    window.with("Settings", |tab| tab.focus());
    let copy = format!("Copy http://{}/", computer.address);
    let order = [
        "Hide the chat",
        "Stop hosting",
        "Go and play",
        &copy,
        "New password",
        "Public address",
        "Choose a file…",
        "Profile of Ann",
        "Chat message",
        "Play",
    ];
    assert_eq!(tab_through(&window, order.len()), order);
    window.harness().key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    window.step();
    assert_eq!(window.focused().unwrap(), "Chat message");
}

#[test]
fn a_dialog_opens_with_its_first_control_or_its_harmless_button_focused() {
    let Party { ann, .. } = &Party::playing();
    let has_focus = |name: &str| ann.until(name, |ann| ann.focused().as_deref() == Some(name));
    for _ in 0..2 {
        ann.click("Leave the room");
        has_focus("Stay");
        assert_eq!(tab_through(ann, 3), ["Leave the match", "Close", "Stay"]);
        ann.press(Key::Enter);
        ann.until("the dialog to close", |ann| !ann.shows("Stay"));
    }
    ann.click("End");
    ann.click("Back to the room");
    ann.click("Game and options");
    has_focus("Game");
}
