use std::fs::File;
use std::time::{Duration, SystemTime};

use egui::epaint::Primitive;
use egui::{Color32, Key, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use parlor_model::ModuleHash;
use parlor_test_modules::RELAY;

use crate::friends::Party;
use crate::window::{Computer, Window};

/// Each vertex of what is drawn between the bars.
fn picture(window: &Window) -> Vec<(Pos2, Color32)> {
    window.until("the seek", |window| !window.shows("Seeking"));
    let harness = window.harness();
    let floor = harness.get_by_label("Position").rect().top() - 20.0;
    let primitives = harness.ctx.tessellate(harness.output().shapes.clone(), 1.0).into_iter();
    let meshes = primitives.filter_map(|it| if let Primitive::Mesh(mesh) = it.primitive { Some(mesh) } else { None });
    let vertices = meshes.flat_map(|mesh| mesh.vertices).map(|vertex| (vertex.pos, vertex.color));
    vertices.filter(|(at, _)| (60.0..floor).contains(&at.y)).collect()
}

fn position(window: &Window) -> f64 {
    window.harness().query_by_label("Position").and_then(|it| it.accesskit_node().numeric_value()).unwrap_or_default()
}

fn seek(window: &Window, to: f64) {
    window.with("Position", |slider| slider.set_value_accesskit(to));
    window.step();
}

fn lose_at_tetris_and_watch(window: &Window) {
    window.click("Play a bot: Tetris");
    window.until("the end", |window| {
        window.press(Key::Space);
        window.shows("Rematch")
    });
    window.click("History");
    window.click("Replay Tetris · Bot 1 won");
}

#[test]
fn seeking_gives_the_same_picture_as_playing_through() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann", "--size", "800x600"]);
    lose_at_tetris_and_watch(&window);
    for seat in ["As Ann", "As a spectator"] {
        window.choose("Seat", seat);
        seek(&window, 0.0);
        window.until("the first moves", |window| position(window) > 3300.0);
        window.click("Pause");
        let time = position(&window);
        let played = picture(&window);
        seek(&window, 500.0);
        assert_ne!(picture(&window), played);
        seek(&window, time);
        assert!(picture(&window) == played, "{seat}, at {time} ms");
        window.click("Play the replay");
    }
}

/// Plays a match on a friend's host, which then goes. Returns the guest's computer, and the replay that they saved.
fn saved_by_a_guest() -> (Computer, String) {
    let Party { ann, bo, bos, anns: _anns, .. } = Party::playing();
    bo.click("End");
    bo.sees("You won");
    bo.click("History");
    bo.click("Replay Relay · You won");
    bo.click("Save the replay");
    let notice = bo.sees_text("Saved as ");
    drop((ann, bo));
    (bos, notice.trim_start_matches("Saved as ").trim_end_matches('.').into())
}

#[test]
fn a_saved_replay_opens_without_its_host() {
    let (bos, replay) = saved_by_a_guest();
    let bo = bos.start(&[&replay]);
    bo.sees("1 relayed");
    bo.click("Close the replay");
    bo.click("Saved replays");
    bo.click("Replay Relay · You won");
    bo.choose("Speed", "8×");
    bo.sees("1 relayed");
}

#[test]
fn a_replay_that_an_editor_saved_as_utf16_is_listed() {
    let (bos, replay) = saved_by_a_guest();
    let text = format!("\u{feff}{}", std::fs::read_to_string(&replay).unwrap());
    std::fs::write(replay, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    let bo = bos.start(&[]);
    bo.click("History");
    bo.click("Saved replays");
    bo.sees("Replay Relay · You won");
}

#[test]
fn a_replay_is_saved_once_as_it_came_beside_another_of_its_match() {
    let (bos, saved) = saved_by_a_guest();
    let own = std::fs::read_to_string(&saved).unwrap();
    let later = own.replacen('{', r#"{"added_later":1,"#, 1);
    let received = bos.file("received.json", later.as_bytes());
    let second = saved.replace(".json", "-2.json");
    for _ in 0..2 {
        let bo = bos.start(&[received.to_str().unwrap()]);
        bo.click("Save the replay");
        assert!(bo.sees_text("Saved as ").contains(&second));
    }
    assert_eq!([&saved, &second].map(|path| std::fs::read_to_string(path).unwrap()), [own, later]);
    assert_eq!(std::fs::metadata(second).unwrap().permissions(), received.metadata().unwrap().permissions());
}

#[test]
fn old_downloads_make_way_for_new_ones_unless_a_saved_replay_needs_them() {
    let ((bos, _), now, day) = (saved_by_a_guest(), SystemTime::now(), Duration::from_secs(86_400));
    let [new, old] = [b"new", b"old"].map(|module| ModuleHash::of(module).to_string());
    let files = [(new, 256 << 20, now + day), ("my-game".into(), 1, now - day), (old, 1, now - 2 * day)];
    let [newest, users_own, oldest] = files.map(|(name, bytes, time)| {
        let path = bos.data.path().join(format!("modules/{name}.wasm"));
        let file = File::create(&path).unwrap();
        file.set_len(bytes).and_then(|()| file.set_modified(time)).unwrap();
        path
    });
    let bo = bos.start(&[]);
    bo.until("the oldest to go", |_| !oldest.exists());
    let needed = newest.with_file_name(format!("{}.wasm", ModuleHash::of(RELAY)));
    assert!(newest.exists() && needed.exists() && users_own.exists());
}

#[test]
fn a_file_that_is_no_replay_says_so() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.drop_file(computer.file("holiday.png", b"\x89PNG"));
    window.sees_text("This is not a Parlor replay");
}

#[test]
fn an_instant_click_seeks_and_escape_closes_one_thing_at_a_time() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    lose_at_tetris_and_watch(&window);
    window.click("Pause");
    seek(&window, 0.0);
    window.click_in_one_frame(&[window.rect("Position").center()]);
    window.until("the seek", |window| position(window) > 1500.0);

    window.click("Speed");
    window.sees("8×");
    window.press(Key::Escape);
    window.until("the list to close", |window| !window.shows("8×"));
    assert!(window.shows("Close the replay"));
    window.press(Key::Escape);
    window.sees("Only mine");
}

#[test]
fn a_turn_games_replay_steps_move_by_move() {
    let Party { ann, bo, .. } = &Party::playing();
    ann.click("Send");
    bo.sees("2 relayed");
    bo.click("End");
    bo.click("History");
    bo.click("Replay Relay · You won");
    bo.sees("Move 2 / 2");
    for (key, made) in [(Key::ArrowLeft, 1), (Key::ArrowLeft, 0), (Key::ArrowRight, 1)] {
        bo.press(key);
        bo.sees(&format!("Move {made} / 2"));
        bo.sees(&format!("{made} relayed"));
    }
    bo.click("Next move");
    bo.sees("2 relayed");
}

#[test]
fn a_private_matchs_link_shows_it_to_a_stranger_only_with_its_key() {
    let (anns, cys) = (Computer::new(), Computer::new());
    let ann = anns.start_with("Ann", parlor_test_modules::HOSTILE);
    ann.start_hosting();
    ann.click("Play a bot: Hostile");
    ann.click("End");
    ann.click("History");
    ann.click("Replay Hostile · You won");
    ann.click("Copy the replay's link");
    let link = ann.clipboard();
    let (without_key, _) = link.split_once("?key=").unwrap();
    assert!(link.starts_with(&format!("http://{}/replay/", anns.address)));

    let cy = cys.start(&["--nick", "Cy", without_key]);
    cy.sees_text("that match is private");
    cy.click("Join");
    cy.fill("Invitation or address", &link);
    cy.press(Key::Enter);
    cy.sees("End");
    cy.click("Copy the replay's link");
    assert_eq!(cy.clipboard(), link);
}
