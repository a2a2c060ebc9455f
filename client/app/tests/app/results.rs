//! Scores, shared results and high scores, in a game that is never rated.

use egui::Key;
use parlor_test_modules::PODIUM;

use crate::window::Computer;

#[test]
fn two_friends_race_and_then_lose_together() {
    let (anns, bos) = (Computer::new(), Computer::new());
    let ann = anns.start_with("Ann", PODIUM);
    ann.start_hosting();
    ann.click("New room: Podium");
    ann.sees("Private room");
    assert!(!ann.shows("Rated matches"));
    ann.click("Make the room");
    ann.click("Copy invitation");
    let bo = bos.start(&["--nick", "Bo", &ann.clipboard()]);
    bo.click("Ready");
    ann.click("Start");
    bo.click("Sprint");
    let details = "Finished · Sprint: Bo 1:01.25 · Ann 1:02.75";
    ["You won", details, "New personal best"].into_iter().for_each(|label| bo.sees(label));
    assert!(!bo.shows("1500?"));

    [&ann, &bo].into_iter().for_each(|window| window.click("Rematch"));
    ann.until("the next match", |window| !window.shows("Bo won"));
    ann.click("Lose");
    ["You lost together", "The fire has spread"].into_iter().for_each(|label| bo.sees(label));
    assert!(!bo.shows("New personal best"));

    ann.click("Profile of Bo");
    ["Podium · Sprint", "1:01.25"].into_iter().for_each(|label| ann.sees(label));
    ann.press(Key::Escape);
    ann.click("History");
    ann.sees("Podium · You lost together");
    ann.sees_text(details);
    ann.click("Leaderboard");
    ["Sprint", "1:01.25", "1:02.75"].into_iter().for_each(|label| ann.sees(label));
    assert!(!ann.shows("Ratings"));
}
