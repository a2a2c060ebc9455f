use std::net::{TcpListener, TcpStream};

use egui::{ViewportCommand, ViewportEvent, ViewportId};

use crate::friends::Party;
use crate::window::Computer;

#[test]
fn the_port_is_open_only_while_hosting_and_a_port_in_use_says_so() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.sees("Offline play");
    let squatter = TcpListener::bind(&computer.address).unwrap();
    window.click("Host");
    window.click("Start hosting");
    window.sees_text("the port is in use");
    window.sees("Offline play");

    drop(squatter);
    window.click("Start hosting");
    window.sees("This computer only");
    window.click(&format!("Copy http://{}/", computer.address));
    assert_eq!(window.clipboard(), format!("http://{}/", computer.address));
    window.click("Stop hosting");
    window.sees("Offline play");
    assert!(TcpStream::connect(&computer.address).is_err());
}

#[test]
fn a_port_that_was_in_use_at_one_start_is_open_again_at_the_next() {
    let computer = Computer::new();
    computer.start(&["--nick", "Ann"]).start_hosting();
    let squatter = TcpListener::bind(&computer.address).unwrap();
    computer.start(&[]).sees("Offline play");
    drop(squatter);
    computer.start(&[]).sees("Online · 1");
    assert!(
        std::fs::read_to_string(computer.data.path().join("players/1/settings.toml"))
            .unwrap()
            .contains("hosting = true")
    );
}

#[test]
fn two_hosts_that_take_turns_at_one_address_each_know_their_guest() {
    let (first, guest) = (Computer::new(), Computer::new());
    let second = Computer { address: first.address.clone(), ..Computer::new() };
    let mut kept = Vec::new();
    for (computer, is_first_time) in [(&first, true), (&second, true), (&first, false)] {
        let host = computer.start(&["--nick", "Host"]);
        if is_first_time {
            host.start_hosting();
        }
        host.sees("Online · 1");
        guest.start(&["--nick", "Guest", &computer.address]).sees("Online · 2");
        let tokens = std::fs::read_to_string(guest.data.path().join("players/1/tokens.toml")).unwrap();
        kept.push(tokens.lines().filter(|line| line.contains(&first.address)).map(String::from).collect::<Vec<_>>());
    }
    assert_eq!((kept[0].len(), kept[1].len()), (1, 2));
    assert!(kept[1].contains(&kept[0][0]) && kept[2] == kept[1]);
}

#[test]
fn closing_warns_who_is_playing_and_reopening_brings_the_match_back() {
    let Party { ann, bo, anns, bos: _bos, invitation } = Party::playing();
    let television = Computer::new();
    let screen = television.start(&["--nick", "Screen 12345", &invitation]);
    screen.sees("You are watching");
    ann.harness().input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    assert!(ann.sees_text("playing on this computer").starts_with("Bo is playing"));
    assert!(ann.has_asked(&ViewportCommand::CancelClose));
    ann.click("Close anyway");
    assert!(ann.has_asked(&ViewportCommand::Close));
    drop(ann);

    bo.sees_text("Your seat is held");
    bo.click("Send");
    let ann = anns.start(&[]);
    ann.sees("2 relayed");
    bo.sees("2 relayed");
}
