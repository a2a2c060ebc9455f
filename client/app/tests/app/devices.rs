//! One player at two computers.

use egui::{Key, ViewportCommand};

use crate::window::{Computer, Window};

fn is_called(window: &Window, nick: &str) {
    window.until(nick, |it| it.has_asked(&ViewportCommand::Title(format!("Parlor – {nick}"))));
}

fn open_devices(window: &Window) {
    window.click("Settings");
    window.click("Devices");
}

#[test]
fn a_second_computer_is_linked_removed_and_recovered() {
    let (first, second) = (Computer::new(), Computer::new());
    let ann = first.start(&["--nick", "Ann"]);
    ann.start_hosting();
    open_devices(&ann);
    ann.sees("This device");
    ann.click("Make a recovery code");
    ann.click("Copy the code");
    let recovery_code = ann.clipboard();
    ann.click("Link a device");
    ann.click("Copy the link");
    ann.sees("QR code");

    let other = second.start(&["--nick", "Bo", &first.address]);
    is_called(&other, "Bo");
    open_devices(&other);
    other.click("I already play here");
    other.fill("Code or link", "aaaaa bbbbb");
    other.press(Key::Enter);
    other.sees_text("It plays there as Bo now");
    other.click("Sign in");
    other.sees_text("That code is wrong");
    other.sees("This device");
    other.fill("Code or link", &ann.clipboard());
    other.click("Use the code");
    other.sees_text("It plays there as Bo now");
    other.click("Sign in");
    is_called(&other, "Ann");
    let name = parlor_client_core::words::desktop_name();
    ann.sees(&format!("{name} has joined, and plays as you."));

    drop(other);
    ann.click("General");
    ann.fill("Nick", "Annie");
    ann.click("Rename");
    is_called(&ann, "Annie");
    let other = second.start(&[]);
    is_called(&other, "Annie");

    open_devices(&ann);
    ann.click(&ann.sees_text(&format!("Remove {name} (Last seen")));
    ann.click("Remove the device");
    other.sees_text("It has been removed from your devices");
    drop(other);

    let third = Computer::new();
    let newcomer = third.start(&[]);
    newcomer.click("I already play here");
    newcomer.fill("Code or link", &recovery_code.to_lowercase());
    newcomer.press(Key::Enter);
    newcomer.sees_text("Type an address");
    newcomer.fill("Host's address", &first.address);
    newcomer.press(Key::Enter);
    is_called(&newcomer, "Annie");
    drop(newcomer);
    ann.click(&ann.sees_text(&format!("Remove {name} (Last seen")));
    ann.click("Remove the device");
    ann.until("one device", |window| !window.labels().iter().any(|label| label.starts_with("Last seen")));
    third.start(&[]).sees_text("The host no longer knows it");
}
