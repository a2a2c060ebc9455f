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
    window.click(&format!("Copy {}", computer.address));
    assert_eq!(window.clipboard(), computer.address);
    window.click("Stop hosting");
    window.sees("Offline play");
    assert!(TcpStream::connect(&computer.address).is_err());
}

#[test]
fn closing_warns_who_is_playing_and_reopening_brings_the_match_back() {
    let Party { ann, bo, anns, bos: _bos, .. } = Party::playing();
    ann.harness().input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    ann.sees_text("Bo is playing on this computer");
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
