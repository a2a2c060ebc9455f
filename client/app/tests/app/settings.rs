use egui::{Event, Key, Modifiers};

use crate::friends::Party;
use crate::window::Computer;

#[test]
fn keys_are_bound_by_their_place_and_settings_are_kept_between_runs() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.click("Settings");
    window.click("Light");
    window.choose("Scale", "125%");
    window.click("Tetris");
    window.fill("Auto-shift delay (ms), as a number", "90");
    window.with("Add a key for Hard drop", |button| button.focus());
    window.press(Key::Enter);
    window.sees("Press a key");
    // The key that an AZERTY keyboard calls A.
    let key = Key::A;
    let physical_key = Some(Key::Q);
    window.harness().event(Event::Key { key, physical_key, pressed: true, repeat: false, modifiers: Modifiers::NONE });
    window.sees("Remove Q from Hard drop");
    drop(window);

    let window = computer.start(&[]);
    window.click("Settings");
    window.click("Tetris");
    window.sees("Remove Q from Hard drop");
    window.with("Auto-shift delay (ms), as a number", |text| assert_eq!(text.value().unwrap(), "90"));
    let context = window.harness().ctx.clone();
    assert_eq!((context.theme(), context.zoom_factor()), (egui::Theme::Light, 1.25));
    window.click("Restore the defaults");
    window.until("the defaults", |window| !window.shows("Remove Q from Hard drop"));
}

#[test]
fn a_key_that_has_been_pressed_is_named_as_the_layout_names_it() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.click("Settings");
    window.click("Tetris");
    window.sees("Remove Z from Turn left");
    let change =
        |key, pressed| Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE };
    let press = |key, typed: &str| [change(key, true), Event::Text(typed.into()), change(key, false)];
    let with_alt_gr =
        [&[change(Key::AltRight, true)][..], &press(Key::A, "@"), &[change(Key::AltRight, false)]].concat();
    let accent = [change(Key::OpenBracket, true), change(Key::OpenBracket, false)];
    window
        .harness()
        .input_mut()
        .events
        .extend([&with_alt_gr[..], &accent, &press(Key::C, "ĉ"), &press(Key::Z, "w")].concat());
    for name in ["Remove W from Turn left", "Remove A from Half turn", "Remove C from Hold"] {
        window.sees(name);
    }
    window.click("Play");
    window.click("How to play: Tetris");
    window.sees("W");
}

#[test]
fn damaged_settings_get_a_notice_and_cost_no_seat() {
    let Party { ann, bo, bos, anns, .. } = Party::playing();
    drop(bo);
    bos.file("players/1/settings.toml", b"nick = \"Bo\nvol");
    let bo = bos.start(&["--nick", "Bo", &anns.address]);
    bo.sees_text("In settings.toml, a value is passed over (line 1: ");
    bo.click("Send");
    ann.sees("2 relayed");
}

#[test]
fn an_edit_of_the_file_takes_effect_while_parlor_runs_and_outlasts_it() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.sees("Games");
    let path = computer.file("players/1/settings.toml", b"nick = 'Anne' # by hand\nscale = 1.25\n");
    window.until("the new nick", |it| it.has_asked(&egui::ViewportCommand::Title("Parlor – Anne".into())));
    window.click("Settings");
    window.click("Light");
    drop(window);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "nick = 'Anne' # by hand\nscale = 1.25\ntheme = \"light\"\n");
}

#[test]
fn a_win_stays_with_its_player_and_not_with_the_nick() {
    let Party { ann, bo, .. } = &Party::playing();
    bo.click("End");
    bo.click("History");
    bo.click("Replay Relay · You won");
    bo.click("Save the replay");
    for (window, nick) in [(bo, "Robert"), (ann, "Bo")] {
        window.click("Leave the room");
        window.sees("Games");
        window.click("Settings");
        window.fill("Nick", nick);
        window.click("Rename");
        window.until("the new nick", |it| it.has_asked(&egui::ViewportCommand::Title(format!("Parlor – {nick}"))));
        window.click("History");
    }
    ann.sees("Replay Relay · Bo won");
    bo.sees("Replay Relay · You won");
    bo.click("Saved replays");
    bo.sees("Open a file…");
    bo.sees("Replay Relay · You won");
}

#[test]
fn a_key_leaves_another_control_only_when_the_player_says_so() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.click("Settings");
    window.click("Tetris");
    for (answer, owner) in [("Cancel", "Hard drop"), ("Move the key", "Soft drop")] {
        window.click("Add a key for Soft drop");
        window.sees("Press a key");
        window.press(Key::Space);
        window.sees("Space is the only key for “Hard drop”. Use it for “Soft drop” instead?");
        window.click(answer);
        window.until("the dialog to close", |window| !window.shows("That key is in use"));
        let owners = window.labels().into_iter().filter(|label| label.starts_with("Remove Space from "));
        assert_eq!(Vec::from_iter(owners), [format!("Remove Space from {owner}")]);
    }
}
