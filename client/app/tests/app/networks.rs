//! Hosting on a network of the test's own, which has no way out.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener, TcpStream, UdpSocket};
use std::process::Command;

use crate::namespace;
use crate::real_window::{Display, Running};
use crate::window::{Computer, WAIT_TIMEOUT};

const HOME: &str = "02:00:00:00:00:01";
const CAFE: &str = "02:00:00:00:00:02";
const HERE: Ipv4Addr = Ipv4Addr::new(192, 168, 77, 1);

/// Both networks have the same addresses, as many do.
fn go_to(router: &str) {
    let script = format!(
        "ip route replace default via 192.168.77.254 && ip neighbour replace 192.168.77.254 lladdr {router} dev near"
    );
    assert!(Command::new("sh").args(["-c", &script]).status().expect("a shell").success());
}

fn laptop() -> Computer {
    Computer { address: "0.0.0.0:7420".into(), ..Computer::new() }
}

#[test]
fn hosting_pauses_on_another_network_until_it_is_asked_for_there() {
    if !namespace::is_inside() {
        return;
    }
    let is_open = || TcpStream::connect((HERE, 7420)).is_ok();
    let laptop = laptop();
    go_to(HOME);
    let window = laptop.start(&["--nick", "Ann"]);
    window.start_hosting();
    assert!(is_open());
    go_to(CAFE);
    window.sees_text("Hosting is paused");
    window.sees("Offline play");
    assert!(!is_open());
    go_to(HOME);
    window.sees("Hosting");
    drop(window);

    let settings = laptop.data.path().join("players/1/settings.toml");
    std::fs::write(&settings, format!("upnp = true\n{}", std::fs::read_to_string(&settings).unwrap())).unwrap();
    laptop.start(&[]).sees("Hosting");
    go_to(CAFE);
    let window = laptop.start(&[]);
    window.sees("Offline play");
    assert!(!is_open());
    window.start_hosting();
    assert!(is_open());
    let saved = std::fs::read_to_string(settings).unwrap();
    assert!(saved.contains("upnp = false") && saved.contains(CAFE) && !saved.contains(HOME), "{saved}");
}

#[test]
fn the_router_is_asked_directly_whatever_proxy_the_environment_names() {
    if !namespace::is_inside() {
        return;
    }
    go_to(HOME);
    let searches = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, parlor_lan::SSDP.port())).unwrap();
    searches.join_multicast_v4(&Ipv4Addr::new(239, 255, 255, 250), &HERE).unwrap();
    searches.set_read_timeout(Some(WAIT_TIMEOUT)).unwrap();
    // It stands for the proxy too, which would be asked for a whole URL.
    let router = TcpListener::bind((HERE, 0)).unwrap();
    let url = format!("http://{}/", router.local_addr().unwrap());

    let laptop = laptop();
    std::fs::create_dir_all(laptop.data.path().join("players/1")).unwrap();
    let settings = format!("hosting = true\nupnp = true\nhosting_networks = ['192.168.77.254 {HOME}']");
    laptop.file("players/1/settings.toml", settings.as_bytes());
    // The socket in the file system is shared with displays outside the namespace.
    let display = Display::new(&["-nolisten", "unix"]);
    let mut parlor = Command::new(env!("CARGO_BIN_EXE_parlor"));
    parlor.args(laptop.arguments().iter().filter(|flag| *flag != "--no-upnp"));
    parlor.env_clear().envs([("DISPLAY", &display.name), ("http_proxy", &url), ("ALL_PROXY", &url)]);
    let _window = Running(parlor.spawn().unwrap());

    let (_, searcher) = searches.recv_from(&mut [0; 1500]).unwrap();
    searches.send_to(format!("HTTP/1.1 200 OK\r\nLOCATION: {url}\r\n\r\n").as_bytes(), searcher).unwrap();
    let request = BufReader::new(router.accept().unwrap().0).lines().next().unwrap().unwrap();
    assert_eq!(request, "GET / HTTP/1.1");
}
