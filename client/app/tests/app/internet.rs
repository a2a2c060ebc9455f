//! Friends who come by a tunnel or a public address. A script stands in for the program, and a relay for its service.

use std::net::{SocketAddr, TcpStream};

use egui::Key;
use parlor_test_modules::RELAY;
use parlor_test_support::proxy::Proxy;
use parlor_test_support::{Client, request_with};
use serde_json::json;

use crate::friends::Party;
use crate::stand_in::{APPROVAL, REGISTERED, StandIn, funnel, funnel_is_off, quick_tunnel};
use crate::window::{Computer, Window};

/// Waits for the program, and leads a public address to the port that it was given.
fn serve(window: &Window, program: &StandIn) -> Proxy {
    window.until("the program", |_| program.started().is_some());
    let (_, arguments) = program.started().expect("it runs");
    Proxy::to(arguments.rsplit_once("http://").expect("a target").1.parse().expect("an address"))
}

/// Only this machine gets them.
fn gets_the_metrics(address: SocketAddr) -> bool {
    request_with(address, "GET /metrics", &[("host", "localhost")], &[]).status == 200
}

#[test]
fn a_tunnel_lets_friends_in_with_no_open_port_and_ends_with_parlor() {
    let (anns, bos) = (Computer::new(), Computer::new());
    let program = StandIn::install(anns.data.path(), "cloudflared");
    let ann = anns.start_with("Ann", RELAY);
    ann.click("Host");
    ann.click("Open a tunnel with cloudflared");
    let service = serve(&ann, &program);
    program.steer("says", &(quick_tunnel(&format!("http://{}", service.address)) + REGISTERED));
    ann.sees(&format!("http://{}/", service.address));
    assert!(TcpStream::connect(&anns.address).is_err());
    assert!(!gets_the_metrics(service.address));

    ann.click("Go and play");
    let invitation = ann.make_room("Relay");
    assert!(invitation.starts_with(&format!("http://{}/room/", service.address)), "{invitation}");
    ann.sees("QR code");
    ann.sees_text("Friends need only a browser");
    let bo = bos.start(&["--nick", "Bo", &invitation]);
    bo.click("Send");
    ann.sees("1 relayed");

    // Opening the port starts the host again, behind the same tunnel.
    ann.click("Host");
    ann.click("Host here too");
    ann.sees("This computer only");
    ann.click("Room");
    bo.click("Send");
    ann.sees("2 relayed");
    drop(ann);
    assert!(!program.is_running());
}

#[test]
fn a_funnel_says_what_it_lacks_and_a_guest_is_known_at_its_address() {
    let Party { ann, bo, anns, bos, .. } = Party::playing();
    drop(bo);
    let program = StandIn::install(anns.data.path(), "tailscale");
    program.steer("status", "Logged out.\n");
    ann.click("Host");
    ann.click("Open a tunnel with tailscale");
    ann.sees_text("Tailscale is not logged in");

    std::fs::remove_file(anns.data.path().join("tailscale.status")).unwrap();
    program.steer("says", &funnel_is_off());
    ann.click("Open a tunnel with tailscale");
    ann.click("Copy Tailscale's link");
    assert_eq!(ann.clipboard(), APPROVAL);
    let service = serve(&ann, &program);
    program.steer("says", &funnel(&format!("http://{}/", service.address)));
    ann.sees("The tunnel is open");
    // The host has proved itself, or Bo's nick would be taken.
    let bo = bos.start(&[&service.address.to_string()]);
    bo.sees("1 relayed");

    ann.click("Close the tunnel");
    ann.click("Keep it open");
    program.steer("says", "the daemon has gone\n");
    program.steer("exits", "");
    ann.sees_text("The tunnel has closed");
    ann.sees_text("It said: the daemon has gone");
    assert!(!ann.shows(&format!("http://{}/", service.address)));
}

#[test]
fn stopping_to_host_closes_the_tunnel() {
    let anns = Computer::new();
    let program = StandIn::install(anns.data.path(), "tailscale");
    program.steer("says", &funnel("https://ann.example.org/"));
    let ann = anns.start(&["--nick", "Ann"]);
    ann.click("Host");
    ann.click("Open a tunnel with tailscale");
    ann.click("Stop hosting");
    ann.sees("Offline play");
    assert!(program.started().is_some() && !program.is_running());
}

#[test]
fn a_public_address_is_kept_used_and_proved_and_makes_strangers_of_all_who_may_come_by_it() {
    let Party { ann, bo, anns, bos, .. } = Party::playing();
    drop(bo);
    let port: SocketAddr = anns.address.parse().unwrap();
    let own_tunnel = Proxy::to(port);
    assert!(gets_the_metrics(port));
    ann.click("Host");
    ann.sees_text("Install cloudflared");
    ann.fill("Public address", "ftp://example.org");
    ann.press(Key::Enter);
    ann.sees_text("but not with ftp://");
    ann.fill("Public address", &format!(" <http://{}/room/ABC234> ", own_tunnel.address));
    ann.click("Save the public address");
    ann.sees(&format!("http://{}/", own_tunnel.address));
    assert!(!gets_the_metrics(own_tunnel.address));
    drop(ann);

    let ann = anns.start(&[]);
    ann.sees("Hosting");
    let bo = bos.start(&[&own_tunnel.address.to_string()]);
    bo.click("End");
    ann.click("Replay");
    ann.click("Copy the replay's link");
    assert!(ann.clipboard().starts_with(&format!("http://{}/replay/", own_tunnel.address)));
    ann.click("Close the replay");
    ann.click("Back to the room");
    ann.sees_text(&format!("http://{}/room/", own_tunnel.address));
}

#[test]
fn a_browser_on_the_hosting_computer_gets_in_by_the_invitation() {
    let anns = Computer::new();
    let ann = anns.start_with("Ann", RELAY);
    ann.start_hosting();
    let invitation = ann.make_room("Relay");
    let (origin, code) = invitation.split_once("/room/").unwrap();
    let port = anns.address.parse().unwrap();
    let from_a_chat = [("sec-fetch-site", "cross-site"), ("sec-fetch-dest", "document")];
    assert_eq!(request_with(port, &format!("GET /room/{code}"), &from_a_chat, &[]).status, 200);
    let mut page = Client::connect_with(port, &[("origin", origin)]).greet(json!({"nick": "Page"}));
    page.enter("join_room", code);
    ann.sees("0 relayed");
}
