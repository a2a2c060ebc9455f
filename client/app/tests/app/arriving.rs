use egui::Key;

use crate::window::Computer;

#[test]
fn the_first_start_asks_for_a_nick_alone_and_the_second_for_nothing() {
    let computer = Computer::new();
    let window = computer.start(&[]);
    window.fill("Nick", "   ");
    window.press(Key::Enter);
    window.sees("A nick needs at least one visible character.");
    window.fill("Nick", " アカギ ");
    window.click("Continue");
    window.sees("Offline play");
    drop(window);

    let window = computer.start(&[]);
    window.until("the title", |window| window.has_asked(&egui::ViewportCommand::Title("Parlor – アカギ".into())));
}

#[test]
fn a_bad_address_and_a_host_that_is_not_there_say_so() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann", "ftp://127.0.0.1"]);
    window.sees_text("but not with ftp://");
    window.fill("Invitation or address", &format!(" ws://{}/ ", computer.address));
    window.press(Key::Enter);
    window.sees(&format!("Cannot reach {}: no host is running there.", computer.address));
    window.click("Play on this computer");
    window.sees("Games");
}

#[test]
fn a_second_window_on_one_computer_is_another_player_who_needs_another_nick() {
    let computer = Computer::new();
    let ann = computer.start(&["--nick", "Ann"]);
    ann.start_hosting();
    let other = computer.start(&["--nick", "ANN", &computer.address]);
    other.sees("Choose another nick");
    other.fill("Nick", "Bo");
    other.press(Key::Enter);
    ann.sees("Online · 2");
    other.sees_text("Ann's Parlor · ");
}

#[test]
fn a_start_falls_back_to_this_computer_when_the_last_host_has_gone() {
    let (host, guest) = (Computer::new(), Computer::new());
    let ann = host.start(&["--nick", "Ann"]);
    ann.start_hosting();
    guest.start(&["--nick", "Bo", &host.address]).sees("Online · 2");
    drop(ann);

    let bo = guest.start(&[]);
    bo.sees_text("You are playing on this computer instead");
    bo.sees("Games");
    bo.click("Join");
    bo.sees(&format!("Go to {}", host.address));
}
