//! Ready checks, ratings, results, challenges and matches against bots.

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};
use parlor_test_modules::{RELAY, ROTA};

use crate::friends::Party;
use crate::window::{Computer, Window};

fn has_focus(window: &Window, name: &str) -> bool {
    window.harness().query_all_by_label(name).any(|node| node.accesskit_node().is_focused())
}

#[test]
fn a_result_has_the_change_the_series_a_focused_rematch_and_a_replay() {
    let Party { ann, bo, .. } = &Party::playing();
    ann.sees("1500?");
    ann.sees("Rated");
    ann.click("Send");
    ann.click("Resign");
    ann.sees("Resign the match");
    bo.click("Resign");
    bo.click("Resign the match");
    ann.until("her question to end with the match", |ann| !ann.shows("Resign the match"));
    for window in [ann, bo] {
        ["1579 (+79)", "1421 (−79)", "Series: Ann 1 – 0 Bo"].into_iter().for_each(|label| window.sees(label));
        window.until("the focus on Rematch", |window| has_focus(window, "Rematch"));
    }
    bo.press(Key::Enter);
    ann.sees("Ready for a rematch: Bo");
    ann.press(Key::Enter);
    bo.sees("0 relayed");
    bo.sees("1421");

    bo.click("Leave the room");
    bo.sees("Leave the match?");
    // Rematch comes to stand where Abort was, and the rest of a double click must not press it.
    ann.harness().ctx.options_mut(|options| options.input_options.max_double_click_delay = f64::INFINITY);
    let place = ann.rect("Abort").center();
    ann.click_in_one_frame(&[place]);
    bo.until("his question to end with the match", |bo| !bo.shows("Leave the match?"));
    ann.until("the strip to have its new height", |ann| ann.rect("Rematch").contains(place));
    ann.click_in_one_frame(&[place]);
    bo.sees("No result: Ann aborted the match");
    let left = |label| bo.harness().get_by_label(label).rect().left();
    assert!(left("A rematch is rated") < left("Series: Ann 1 – 0 Bo") && !bo.shows("Unrated"));
    bo.click("Replay");
    bo.sees("Save the replay");
    bo.click("Close the replay");
    bo.sees("No result: Ann aborted the match");
    bo.sees("Rematch");
    assert!(!ann.shows("Not ready"));
}

#[test]
fn whoever_closed_parlor_in_a_match_is_told_how_it_ended_and_cannot_be_started_against() {
    let Party { ann, bo, bos, anns: _anns, .. } = Party::playing();
    drop(bo);
    ann.sees("Away: Bo");
    ann.sees_text(" left");
    ann.click("End");
    ann.click("Rematch");
    ann.sees("Waiting for Bo to come back");

    let bo = bos.start(&[]);
    let notice = "Your Relay match ended while you were away. Ann won. Your rating went from 1500 to 1421.";
    bo.sees(notice);
    bo.sees("The others are waiting for you");
    bo.click("Ready");
    ann.sees("0 relayed");
    bo.until("the notice to make way", |window| !window.shows(notice));
}

#[test]
fn the_strip_shows_whose_move_it_is_and_for_whom_a_bot_plays() {
    let computers = [Computer::new(), Computer::new()];
    let ann = computers[0].start_with("Ann", ROTA);
    ann.start_hosting();
    let bo = computers[1].start(&["--nick", "Bo", &ann.make_room("Rota")]);
    bo.sees("Ann to move");
    ann.click("Go");
    bo.sees("Bo to move");
    assert!(!bo.shows("Ann to move"));
    bo.click("Go");
    bo.click("Resign");
    bo.click("Resign the match");
    ["played by a bot", "1 bots", "Rated"].into_iter().for_each(|label| ann.sees(label));
    ann.click("Go");
    bo.sees("4 moves");
    ann.click("End");
    ann.sees("1421 (−79)");
    ann.click("Replay");
    ann.sees("1 bots");
}

#[test]
fn a_change_of_the_room_needs_everyone_to_be_ready_again() {
    let Party { ann, bo, .. } = &Party::playing();
    bo.click("End");
    bo.click("Rematch");
    ann.sees("Ready for a rematch: Bo");
    ann.click("Back to the room");
    ann.sees("Start");
    ann.click("Game and options");
    ann.click("Rated matches");
    ann.click("Apply");
    ann.sees("Casual");
    ann.sees("Waiting for you and Bo to be ready");
    assert!(!ann.shows("Start"));
    bo.sees("Casual");
    bo.click("Ready");
    ann.click("Start");
    bo.sees("0 relayed");
    bo.sees("Unrated");
}

#[test]
fn a_profile_has_a_record_and_a_challenge() {
    let Party { ann, bo, .. } = &Party::playing();
    bo.click("End");
    ann.sees("Bo won");
    for answer in ["Decline", "Accept"] {
        if answer == "Accept" {
            ann.sees("Bo has declined your challenge.");
            ann.click("History");
            ann.click("Leaderboard");
            ann.choose("Game", "Relay");
        }
        ann.click("Profile of Bo");
        ann.sees("1 rated match, 1 won · rank 1");
        ann.click("Challenge: Relay");
        ann.sees("Waiting for Bo to answer your challenge");
        bo.sees("Ann challenges you");
        bo.click(answer);
    }
    ann.sees("0 relayed");
    bo.sees("0 relayed");
}

#[test]
fn a_match_against_bots_is_chosen_once_and_can_be_paused_restarted_and_ended() {
    let computer = Computer::new();
    let window = computer.start_with("Ann", RELAY);
    window.click("Level and rules: Tetris");
    window.choose("Opponents", "2 bots");
    window.choose("Bot level", "Kitten");
    window.click("Play a bot");
    window.sees("Bot 2");
    window.click("Pause");
    window.sees("Paused");
    window.press(Key::F3);
    window.sees("The match is about to go on.");
    window.click("Restart");
    window.until("a running match", |window| !window.shows("The match is about to go on."));
    window.click("End the match");
    window.sees("No result: the match was ended early");
    window.click("Leave the room");
    window.sees_text("Replay Tetris · No result: the match was restarted");
    drop(window);

    let window = computer.start(&[]);
    window.click("Play a bot: Tetris");
    window.sees("Bot 2");
    assert_eq!(window.labels().iter().filter(|label| *label == "Kitten").count(), 2);
}
