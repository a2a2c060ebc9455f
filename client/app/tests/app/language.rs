//! A game's texts are in the system's language.

use std::process::Command;

use parlor_test_modules::RELAY;
use parlor_test_support::Ran;

use crate::window::Computer;

const GERMAN: &str = "de_AT.UTF-8";

#[test]
fn a_games_title_is_translated_in_the_lobby_the_history_and_the_replay() {
    // The language is the whole process's, so the test runs itself again.
    if std::env::var("LANGUAGE").as_deref() != Ok(GERMAN) {
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args(["--exact", std::thread::current().name().unwrap()]).env("LANGUAGE", GERMAN);
        return assert!(Ran::of(&mut again).success().contains("ok. 1 passed"));
    }
    let (anns, bos) = (Computer::new(), Computer::new());
    let ann = anns.start_with("Ann", RELAY);
    ann.start_hosting();
    let bo = bos.start(&["--nick", "Bo", &ann.make_room("Staffel")]);
    bo.click("End");
    bo.click("History");
    bo.click("Replay Staffel · You won");
    bo.sees("0 relayed");
    assert!(bo.shows("Staffel") && !bo.shows("Relay"));
}
