use egui::epaint::Primitive;
use egui::{Color32, Key, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};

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

#[test]
fn seeking_gives_the_same_picture_as_playing_through() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann", "--size", "800x600"]);
    window.click("Play a bot: Tetris");
    window.until("the end", |window| {
        window.press(Key::Space);
        window.shows("Rematch")
    });
    window.click("History");
    window.click("Replay Tetris · Bot 1 won");
    for seat in ["As Ann", "As a spectator"] {
        window.choose("Seat", seat);
        seek(&window, 0.0);
        window.until("the first moves", |window| position(window) > 3300.0);
        window.click("Pause");
        let (time, played) = (position(&window), picture(&window));
        seek(&window, 500.0);
        assert_ne!(picture(&window), played);
        seek(&window, time);
        assert!(picture(&window) == played, "{seat}, at {time} ms");
        window.click("Play the replay");
    }
}

#[test]
fn a_saved_replay_opens_without_its_host() {
    let Party { ann, bo, bos, anns: _anns, .. } = Party::playing();
    bo.click("End");
    bo.sees("You won");
    bo.click("History");
    bo.click("Replay Relay · You won");
    bo.click("Save the replay");
    let notice = bo.sees_text("Saved as ");
    drop((ann, bo));

    let bo = bos.start(&[notice.trim_start_matches("Saved as ").trim_end_matches('.')]);
    bo.sees("1 relayed");
    bo.click("Close the replay");
    bo.click("Saved replays");
    bo.click("Replay Relay · You won");
    bo.choose("Speed", "8×");
    bo.sees("1 relayed");
}

#[test]
fn a_file_that_is_no_replay_says_so() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.drop_file(computer.file("holiday.png", b"\x89PNG"));
    window.sees_text("This is not a Parlor replay");
}
