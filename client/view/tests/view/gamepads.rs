//! These report buttons as the thread that reads real gamepads does.

use egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use parlor_client_core::GamepadButton::{self, Down, East, Left, South};
use parlor_view::{Bindings, report_gamepad};

use crate::stage::{App, echo, heard};

fn after(app: &mut Harness<App>, changes: &[(GamepadButton, bool)]) -> Vec<String> {
    changes.iter().for_each(|&(button, is_down)| report_gamepad(&app.ctx, button, is_down));
    heard(app)
}

#[test]
fn buttons_work_a_games_controls_in_order() {
    let changes = [(Left, true), (South, true), (Left, false), (East, true), (East, false)];
    let expected = ["Pressed(left)", "Pressed(drop)", "Released(left)", "Pressed(hold)", "Released(hold)"];
    assert_eq!(after(&mut echo(), &changes), expected);
}

#[test]
fn a_control_is_held_until_both_the_key_and_the_button_are_up() {
    let mut app = echo();
    app.key_down(Key::Space);
    assert_eq!(heard(&mut app), ["Pressed(drop)"]);
    assert_eq!(after(&mut app, &[(South, true), (South, false)]), ["Pressed(drop)"]);
    app.key_up(Key::Space);
    assert_eq!(heard(&mut app), ["Released(drop)"]);
}

#[test]
fn a_modal_takes_the_gamepad_from_the_game() {
    let mut app = echo();
    after(&mut app, &[(South, true)]);
    app.state_mut().shows_modal = true;
    assert_eq!(heard(&mut app), ["Released(drop)"]);
    assert_eq!(after(&mut app, &[(East, true)]), [""; 0]);
}

#[test]
fn in_a_game_without_controls_it_moves_the_focus_and_chooses() {
    let mut app = echo();
    app.state_mut().stage.set_bindings(&Bindings::default());
    app.run();
    for _ in 0..2 {
        after(&mut app, &[(Down, true), (Down, false)]);
    }
    assert!(app.get_by_label("Two").is_focused());
    assert_eq!(after(&mut app, &[(South, true), (South, false)]), ["Clicked(two)"]);
}
