//! The window's own words and its games' are in the player's language, and they fit.

use egui::Key;
use parlor_test_modules::RELAY;
use parlor_words::{LANGUAGES, say};

use crate::proofreader::Proofreader;
use crate::window::Computer;

#[test]
fn the_client_and_its_games_follow_the_system_until_settings_name_a_language() {
    let (anns, bos) = (Computer::new(), Computer::speaking("de_AT.UTF-8"));
    let ann = anns.start_with("Ann", RELAY);
    ann.start_hosting();
    let bo = bos.start(&["--nick", "Bo", &ann.make_room("Relay")]);
    bo.click("End");
    bo.click("Verlauf");
    bo.click("Replay: Staffel · Du hast gewonnen");
    bo.sees("0 relayed");
    assert!(bo.shows("Staffel") && !bo.shows("Relay"));

    bo.click("Optionen");
    bo.choose("Sprache", "English");
    bo.click("History");
    bo.sees("Replay Relay · You won");
    drop(bo);
    let bo = bos.start(&[]);
    bo.click("Settings");
    bo.choose("Language", "As the system");
    bo.sees("Lautstärke");
}

#[test]
fn in_each_language_every_page_fits_the_smallest_window_and_has_only_the_catalogues_words() {
    let faults = std::thread::scope(|scope| {
        let tours = Vec::from_iter(LANGUAGES.iter().map(|(tag, _)| scope.spawn(|| tour(tag))));
        Vec::from_iter(tours.into_iter().flat_map(|tour| tour.join().unwrap()))
    });
    assert!(faults.is_empty(), "{faults:#?}");
}

fn tour(language: &str) -> Vec<String> {
    let (anns, bos) = (Computer::speaking(language), Computer::speaking(language));
    let ann = anns.start(&["--size", "640x460", &anns.file("relay.wasm", RELAY).display().to_string()]);
    let mut reader = Proofreader::new(&ann, language);
    let relay = if language == "de" { "Staffel" } else { "Relay" };
    let new_room = |game: &str| say!("game-new-room-name", game);

    reader.sees(say!("button-continue"));
    reader.opens(say!("sign-in-title"), say!("sign-in-submit"));
    ann.press(Key::Escape);
    ann.fill(say!("arrival-nick"), "Ann");
    ann.click(say!("button-continue"));
    ann.sees_text(&say!("install-done", game = ""));
    reader.sees(&new_room(relay));
    reader.opens(say!("page-join"), say!("join-connect"));
    reader.opens(say!("page-settings"), say!("settings-volume"));
    reader.opens("Tetris", say!("keys"));
    reader.opens(say!("page-host"), say!("hosting-start"));
    reader.opens(say!("hosting-start"), say!("hosting-go-play"));
    ann.click(say!("page-settings"));
    reader.opens(say!("devices"), say!("device-this"));

    ann.click(say!("page-play"));
    reader.opens(&new_room("Chess"), say!("form-make-room"));
    ann.choose(say!("form-pace"), &say!("days-pace", count = 3));
    reader.opens(say!("form-make-room"), say!("days-give-up"));
    reader.opens(say!("days-your-matches"), say!("matches-invitations"));
    reader.opens(say!("page-play"), &new_room(relay));

    ann.click(&new_room(relay));
    reader.opens(say!("form-make-room"), say!("invitation-copy"));
    ann.click(say!("invitation-copy"));
    ann.click(say!("button-dismiss"));
    let bo = bos.start(&["--size", "640x460", "--nick", "Bo", &ann.clipboard()]);
    reader.sees("0 relayed");
    bo.click("End");
    reader.sees(say!("step-rematch"));
    reader.opens(say!("bar-back-to-room"), say!("room-just-watch"));
    reader.opens(&say!("people-profile", nick = "Bo"), say!("challenge-rated"));
    ann.press(Key::Escape);
    drop(bo);
    ann.click(say!("bar-leave-room"));
    reader.opens(say!("page-history"), say!("room-rated"));
    ann.click(&ann.sees_text(&say!("replay-name", title = relay)));
    reader.sees("0 relayed");
    ann.click(say!("replay-close"));
    reader.opens(say!("page-leaderboard"), say!("board-ratings-help"));
    reader.opens(say!("history-saved"), say!("history-saved-empty"));
    reader.opens(say!("chat-show"), say!("chat-message"));
    ann.click(say!("chat-hide"));

    reader.is_in_game = true;
    ann.click(say!("page-play"));
    reader.opens(&format!("{}: Stacker", say!("game-play-bot")), say!("match-restart"));
    reader.opens(say!("bar-leave-room"), say!("match-stay"));
    reader.faults
}
