//! The keyboard and the pointer in the app's own controls.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::window::Computer;

#[test]
fn two_instant_clicks_open_a_dialogs_list_and_choose_from_it() {
    let computer = Computer::new();
    let window = computer.start_with("Ann", parlor_test_modules::HOSTILE);
    window.click("New room: Hostile");
    window.click("part");
    let places = [window.rect("part").center(), window.rect("draw").center()];
    window.press(Key::Escape);
    window.until("the list to close", |window| !window.shows("draw"));
    assert!(window.shows("Make the room"), "Escape closed the dialog too");

    window.click_in_one_frame(&places);
    window.until("the choice", |window| {
        window.harness().query_all_by_label("part").any(|node| node.value().as_deref() == Some("draw"))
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
