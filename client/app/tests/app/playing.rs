use egui::{UserAttentionType, ViewportCommand};
use parlor_test_modules::{Flaw, HOSTILE, hostile_with};

use crate::window::{Computer, Window};

/// Starts a match of the hostile module against its bot.
fn misbehave(window: &Window, part: &str, how: &str) {
    window.click("New room: Hostile");
    window.choose("part", part);
    window.choose("how", how);
    window.click("Play a bot");
}

#[test]
fn two_clicks_start_each_bundled_game_against_a_bot() {
    let computer = Computer::new();
    let window = computer.start(&[]);
    window.click("Continue");
    window.sees("Games");
    let buttons: Vec<String> = window.labels().into_iter().filter(|label| label.starts_with("Play a bot: ")).collect();
    assert_eq!(buttons.len(), parlor_games::ALL.len());
    for button in buttons {
        window.click(&button);
        window.until("the match", |window| window.shows("Leave the room") && !window.shows("How to play"));
        window.click("Leave the room");
        window.click("Leave the match");
        window.sees_text(&format!("Replay {} · ", button.trim_start_matches("Play a bot: ")));
    }
}

#[test]
fn a_match_is_played_to_its_end_and_again() {
    let computer = Computer::new();
    let window = computer.start_with("Ann", HOSTILE);
    window.click("Play a bot: Hostile");
    window.click("End");
    window.sees("You won");
    window.click("Rematch");
    window.until("the next match", |window| !window.shows("You won"));
    window.click("End");
    window.click("Back to the room");
    window.sees("Last match: You won");
    window.click("Remove Bot 1");
    window.sees("Players · 1 of 4");
    window.click("Add a bot");
    window.sees("Players · 2 of 4");
}

#[test]
fn a_screen_that_fails_leaves_the_client_alive_with_a_message() {
    let computer = Computer::new();
    let window = computer.start_with("Ann", HOSTILE);
    for (part, how) in [("screen_open", "trap"), ("screen_update", "loop"), ("draw", "cycle"), ("draw", "memory")] {
        misbehave(&window, part, how);
        window.sees("This game's screen has stopped");
        window.sees("Restart the screen");
        window.click("Leave the room");
        window.click("Leave the match");
    }
    window.click("Play a bot: Hostile");
    window.click("End");
    window.sees("You won");
}

#[test]
fn a_dropped_file_is_installed_or_the_reason_is_given() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.sees("Games");
    window.drop_file(computer.file("notes.wasm", b"not a game"));
    window.sees_text("Cannot install notes.wasm: the file is not WebAssembly");
    window.drop_file(computer.file("My Game.WASM", &hostile_with(Flaw::Harmless)));
    window.click("How to play: Hostile Harmless");
    window.sees("Say things, and end the match to win it.");
}

#[test]
fn an_option_that_is_out_of_range_is_named_and_makes_no_room() {
    let computer = Computer::new();
    let window = computer.start_with("Ann", HOSTILE);
    window.click("New room: Hostile");
    window.fill("length", "0");
    window.sees("Length must be a whole number from 1 to 1000000.");
    window.fill("length", " 7");
    window.click("Make the room");
    window.sees("length: 7");
}

#[test]
fn a_hidden_window_loads_the_game_calls_its_player_and_keeps_its_screen_awake() {
    let computer = Computer::new();
    let window = computer.start_with("Ann", HOSTILE);
    misbehave(&window, "screen_update", "wakes");
    window.set_hidden(true);
    window
        .until("the call", |it| it.has_asked(&ViewportCommand::RequestUserAttention(UserAttentionType::Informational)));
    window.until("the title", |it| it.has_asked(&ViewportCommand::Title("Your move – Hostile – Parlor – Ann".into())));

    // Nothing but the screen asks for a wake-up that is neither at once nor far off.
    let (sender, wakes) = std::sync::mpsc::channel();
    window.harness().ctx.set_request_repaint_callback(move |request| sender.send(request.delay).unwrap_or(()));
    let mut count = 0;
    window.until("wake-ups", |_| {
        count += wakes.try_iter().filter(|delay| (1..50).contains(&delay.as_millis())).count();
        count >= 20
    });
    window.set_hidden(false);
    window.click("End");
    window.sees("You won");
}
