use egui::{Event, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use parlor_model::MatchTime;
use parlor_view::pressed_key;

use crate::stage::{App, echo, heard, kinds, with_drop_on};

fn key(logical: Key, physical: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key: logical, physical_key: Some(physical), pressed, repeat: false, modifiers }
}

fn down(physical: Key) -> Event {
    key(physical, physical, true, Modifiers::NONE)
}

fn up(physical: Key) -> Event {
    key(physical, physical, false, Modifiers::NONE)
}

/// All in one frame.
fn after(app: &mut Harness<App>, events: impl IntoIterator<Item = Event>) -> Vec<String> {
    app.input_mut().events.extend(events);
    heard(app)
}

#[test]
fn keys_of_one_frame_arrive_in_order_without_repeats() {
    let events = [down(Key::A), down(Key::A), down(Key::Space), up(Key::A), up(Key::Space), down(Key::A), down(Key::Q)];
    let expected = ["Pressed(left)", "Pressed(drop)", "Released(left)", "Released(drop)", "Pressed(left)"];
    assert_eq!(after(&mut echo(), events), expected);
}

#[test]
fn a_key_is_bound_by_its_place_whatever_it_types() {
    let azerty = [key(Key::A, Key::Q, true, Modifiers::NONE), key(Key::Q, Key::A, true, Modifiers::NONE)];
    let mut app = echo();
    assert_eq!(after(&mut app, azerty[..1].to_vec()), [""; 0]);
    assert_eq!(after(&mut app, azerty[1..].to_vec()), ["Pressed(left)"]);
}

#[test]
fn a_control_is_released_with_the_last_of_its_keys() {
    let mut app = echo();
    assert_eq!(after(&mut app, [down(Key::A), down(Key::ArrowLeft), up(Key::A)]), ["Pressed(left)"; 2]);
    assert_eq!(after(&mut app, [up(Key::ArrowLeft)]), ["Released(left)"]);
}

#[test]
fn a_modifier_is_a_key_of_its_own_and_changes_no_other() {
    let events = [down(Key::ShiftLeft), key(Key::Space, Key::Space, true, Modifiers::SHIFT), down(Key::ShiftRight)];
    assert_eq!(after(&mut echo(), events), ["Pressed(hold)", "Pressed(drop)"]);
}

#[test]
fn a_clipboard_shortcut_does_not_lose_its_key() {
    let mut app = echo();
    after(&mut app, [down(Key::ControlLeft), Event::ModifiersChanged(Modifiers::COMMAND)]);
    for (event, letter) in [(Event::Cut, Key::X), (Event::Copy, Key::C), (Event::Paste("text".into()), Key::V)] {
        assert_eq!(after(&mut app, [event.clone(), event]), ["Pressed(turn)"]);
        assert_eq!(after(&mut app, [key(letter, letter, false, Modifiers::COMMAND)]), ["Released(turn)"]);
    }
    // Pasting an empty clipboard gives no event until the key goes up.
    assert_eq!(after(&mut app, [key(Key::V, Key::V, false, Modifiers::COMMAND)]), ["Pressed(turn)", "Released(turn)"]);
}

#[test]
fn a_clipboard_key_that_was_taken_for_another_does_not_stick() {
    let mut app = echo();
    let dvorak_x_up = key(Key::X, Key::B, false, Modifiers::COMMAND);
    assert_eq!(after(&mut app, [Event::Cut, dvorak_x_up.clone()]), ["Pressed(turn)", "Released(turn)"]);
    assert_eq!(after(&mut app, [Event::Cut, dvorak_x_up]), [""; 0]);
}

#[test]
fn losing_the_focus_releases_every_key() {
    let mut app = echo();
    after(&mut app, [down(Key::A), down(Key::Space)]);
    assert_eq!(after(&mut app, [Event::WindowFocused(false)]), ["Released(drop)", "Released(left)"]);
    assert_eq!(after(&mut app, [Event::WindowFocused(true), down(Key::A)]), ["Pressed(left)"]);
}

#[test]
fn a_window_that_is_hidden_without_a_frame_releases_every_key() {
    let mut app = echo();
    after(&mut app, [down(Key::A)]);
    assert!(app.state_mut().stage.tick(MatchTime(1)).actions.is_empty());
    let _ = app.ctx.run_logic(&egui::RawInput { focused: false, ..Default::default() }, |_| {});
    assert_eq!(kinds(vec![app.state_mut().stage.tick(MatchTime(2))]), ["Released(left)"]);
}

#[test]
fn a_key_that_went_up_on_another_page_is_released() {
    let mut app = echo();
    after(&mut app, [down(Key::A)]);
    app.state_mut().shows_stage = false;
    after(&mut app, [up(Key::A)]);
    app.state_mut().shows_stage = true;
    assert_eq!(heard(&mut app), ["Released(left)"]);
}

#[test]
fn chat_takes_the_keyboard_and_gives_it_back() {
    let mut app = echo();
    after(&mut app, [down(Key::A)]);
    app.get_by_label("Chat").focus();
    assert_eq!(heard(&mut app), ["Released(left)"]);
    let typing = [Event::Text("b".into()), down(Key::ArrowLeft), down(Key::Space), Event::Text(" ".into())];
    assert_eq!(after(&mut app, typing), [""; 0]);
    assert_eq!(app.state().chat, " b");
    after(&mut app, [down(Key::Escape)]);
    assert_eq!(after(&mut app, [down(Key::Space), up(Key::Space), down(Key::X)]), ["Pressed(turn)"]);
}

#[test]
fn a_modal_or_the_apps_word_takes_the_keyboard() {
    let mut app = echo();
    after(&mut app, [down(Key::A)]);
    app.state_mut().stage.set_keyboard(false);
    assert_eq!(after(&mut app, [down(Key::X)]), ["Released(left)"]);
    app.state_mut().stage.set_keyboard(true);
    app.state_mut().shows_modal = true;
    app.run();
    assert_eq!(after(&mut app, [down(Key::Space)]), [""; 0]);
}

#[test]
fn bound_keys_neither_click_nor_move_the_focus_and_the_others_still_do() {
    let mut app = echo();
    app.get_by_label("Leave").focus();
    app.run();
    assert_eq!(after(&mut app, [down(Key::Space)]), ["Pressed(drop)"]);
    assert!(!app.state().has_left);

    app.get_by_label("One").focus();
    app.run();
    after(&mut app, [down(Key::ArrowLeft)]);
    assert!(app.get_by_label("One").is_focused());
    after(&mut app, [down(Key::ArrowDown)]);
    assert_eq!(after(&mut app, [down(Key::Enter)]), ["Clicked(two)"]);
}

#[test]
fn the_first_tab_goes_to_the_view_and_later_ones_go_round_the_window() {
    let mut app = echo();
    for next in ["One", "Two", "Note", "Leave", "Chat", "One"] {
        after(&mut app, [down(Key::Tab), up(Key::Tab)]);
        assert!(app.get_by_label(next).is_focused(), "{next}");
    }
}

#[test]
fn a_bound_enter_still_works_the_apps_focused_button_and_sends_chat() {
    let (mut app, enter) = (echo(), || [down(Key::Enter), up(Key::Enter)]);
    app.state_mut().stage.set_bindings(&with_drop_on("Enter"));
    app.get_by_label("Chat").focus();
    app.run();
    assert_eq!(after(&mut app, enter()), [""; 0]);
    assert_eq!(after(&mut app, enter()), ["Pressed(drop)", "Released(drop)"]);

    app.get_by_label("Leave").focus();
    app.run();
    assert_eq!(after(&mut app, enter()), [""; 0]);
    assert!(app.state().has_left);
}

#[test]
fn a_form_can_ask_for_any_key() {
    let ask = |ui: &mut egui::Ui, asked: &mut Vec<_>| asked.extend(pressed_key(ui.ctx()));
    let mut form = Harness::builder().with_context_setup(parlor_view::install).build_ui_state(ask, Vec::new());
    form.event(down(Key::ShiftLeft));
    form.event(key(Key::W, Key::Z, true, Modifiers::NONE));
    form.run();
    assert_eq!(form.state().iter().map(|key| key.code()).collect::<Vec<_>>(), ["ShiftLeft", "KeyZ"]);
}
