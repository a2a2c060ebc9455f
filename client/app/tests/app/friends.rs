use egui::Key;
use parlor_test_modules::{RELAY, RELAY_SECOND};

use crate::window::{Computer, Window};

/// Ann hosts. The windows come first, so that they close before their folders go.
pub(crate) struct Party {
    pub(crate) ann: Window,
    pub(crate) bo: Window,
    pub(crate) invitation: String,
    pub(crate) anns: Computer,
    pub(crate) bos: Computer,
}

impl Party {
    /// In a match that Bo has joined by invitation, and in which he has sent one thing.
    pub(crate) fn playing() -> Self {
        let (anns, bos) = (Computer::new(), Computer::new());
        let ann = anns.start_with("Ann", RELAY);
        ann.start_hosting();
        let invitation = ann.make_room("Relay");
        let bo = bos.start(&["--nick", "Bo", &invitation.to_lowercase()]);
        bo.click("Send");
        ann.sees("1 relayed");
        Self { ann, bo, invitation, anns, bos }
    }
}

pub(crate) fn say(window: &Window, text: &str) {
    window.fill("Chat message", text);
    window.press(Key::Enter);
}

#[test]
fn a_match_between_friends_is_rated_and_a_rematch_takes_both() {
    let Party { ann, bo, .. } = &Party::playing();
    bo.click("End");
    ann.sees("Bo won");
    bo.click("Rematch");
    ann.sees("Ready for a rematch: Bo");
    ann.click("History");
    ann.sees("Relay · Bo won");
    ann.click("Leaderboard");
    ann.choose("Game", "Relay");
    ann.sees("1 match, 1 won");
    ann.click("Room");
    ann.click("Rematch");
    bo.sees("0 relayed");
}

#[test]
fn a_client_that_is_closed_and_opened_again_is_back_in_its_seat() {
    let Party { ann, bo, bos, anns: _anns, .. } = Party::playing();
    drop(bo);
    ann.sees("Away: Bo");
    ann.click("Send");
    ann.sees("2 relayed");

    let bo = bos.start(&[]);
    bo.sees("2 relayed");
    bo.click("Send");
    ann.sees("3 relayed");
    assert!(!ann.shows("Away: Bo"));
}

#[test]
fn whoever_has_no_seat_watches_and_can_take_the_next() {
    let party = Party::playing();
    let computer = Computer::new();
    let cy = computer.start(&["--nick", "Cy", &party.invitation]);
    cy.sees("You are watching");
    cy.sees("1 relayed");
    party.ann.click("Leave the room");
    party.ann.click("Leave the match");
    cy.sees("Bo won");
    cy.click("Take a seat");
    party.bo.click("Rematch");
    cy.sees("0 relayed");
    cy.click("End");
    party.bo.sees("Cy won");
}

#[test]
fn a_room_outlives_its_match_with_its_people_and_chat() {
    let Party { ann, bo, invitation, .. } = &Party::playing();
    say(bo, "<b>gg</b> 你好");
    bo.click("End");
    ann.click("Back to the room");
    ann.click("Game and options");
    ann.choose("Game", "Tetris");
    ann.click("Apply");
    bo.sees("Waiting for you and Ann to be ready");
    ann.sees("Bo <b>gg</b> 你好");
    ann.sees_text(invitation);

    ann.click("Leave the room");
    bo.sees("Start");
    ann.click(&ann.sees_text("Join room "));
    bo.click("Remove Ann");
    ann.sees_text("the room's owner removed you");
}

#[test]
fn the_lobby_has_chat_with_mute_and_quick_matches_but_no_private_rooms() {
    let (anns, bos) = (Computer::new(), Computer::new());
    let ann = anns.start_with("Ann", RELAY);
    ann.start_hosting();
    let bo = bos.start(&["--nick", "Bo", &anns.address]);
    say(&bo, "Привет");
    ann.sees("Bo Привет");
    ann.click("Mute Bo");
    ann.until("silence", |ann| !ann.shows("Bo Привет"));

    ann.click("New room: Relay");
    ann.click("Private room");
    ann.click("Make the room");
    ann.sees_text("Private room ");
    bo.click("Quick match: Relay");
    bo.sees("Players · 1 of 2");
    ann.click("Leave the room");
    ann.click("Quick match: Relay");
    bo.sees("0 relayed");
}

#[test]
fn the_keyboard_leaves_an_empty_chat_box_when_the_match_starts() {
    let Party { ann, bo, .. } = &Party::playing();
    bo.click("End");
    bo.click("Rematch");
    say(bo, "again?");
    bo.until("the chat to keep the keyboard", |bo| bo.harness().ctx.text_edit_focused());
    ann.click("Rematch");
    bo.sees("0 relayed");
    bo.until("the game to have the keyboard", |bo| !bo.harness().ctx.text_edit_focused());
}

#[test]
fn a_new_version_dropped_on_the_host_reaches_a_running_match() {
    let Party { ann, bo, anns, .. } = &Party::playing();
    ann.drop_file(anns.file("second.wasm", RELAY_SECOND));
    bo.sees("Relay 2");
    bo.click("Send");
    ann.sees("2 relayed");
}
