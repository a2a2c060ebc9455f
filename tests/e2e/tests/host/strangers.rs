//! What someone from outside may see, and how much they may take.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use parlor_model::{ModuleHash, limits};
use parlor_test_modules::{RELAY, RELAY_SECOND};
use parlor_test_support::{Answer, Client, Served, request_with, wait_until};
use serde_json::{Value, json};

use crate::{pair, process, save};

fn behind_a_proxy(bundled: &[&[u8]], connections_per_address: u32) -> Served {
    Served::start_with(bundled, |config| {
        config.trusted_proxies = vec!["127.0.0.0/8".to_owned().try_into().expect("a range")];
        config.connections_per_address = connections_per_address;
    })
}

fn get_from(host: &Served, address: &str, path: &str) -> Answer {
    request_with(host.address, &format!("GET {path}"), &[("x-forwarded-for", address)], &[])
}

/// Asks for a file and reads only its status.
fn stall_on(host: SocketAddr, address: &str, path: &str) -> (u16, TcpStream) {
    let mut socket = TcpStream::connect(host).expect("a connection");
    write!(socket, "GET {path} HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {address}\r\n\r\n").expect("a request");
    let mut line = [0; 12];
    socket.read_exact(&mut line).expect("an answer");
    (String::from_utf8_lossy(&line[9..]).parse().expect("a status"), socket)
}

/// The module with a custom section of 16 MiB, which is more than a socket holds.
fn padded(module: &[u8]) -> Vec<u8> {
    let padding = (0..1_u32 << 24).map(|index| if index == 0 { 0 } else { (index % 251) as u8 });
    module.iter().copied().chain([0, 0x80, 0x80, 0x80, 0x08]).chain(padding).collect()
}

#[test]
fn the_metrics_are_for_this_machine_and_the_admin() {
    let host = Served::start(&[]);
    let token = format!("Bearer {}", std::fs::read_to_string(host.config.data.join("admin-token")).unwrap().trim());
    let status = |headers: &[(&str, &str)]| request_with(host.address, "GET /metrics", headers, &[]).status;
    let outside = ("x-forwarded-for", "192.0.2.1");
    assert_eq!(status(&[]), 200);
    assert_eq!(status(&[outside]), 403);
    assert_eq!(status(&[outside, ("authorization", "Bearer guess")]), 403);
    assert_eq!(status(&[outside, ("authorization", &token)]), 200);
}

#[test]
fn an_unlisted_proxy_and_a_foreign_page_get_a_stranger_s_limits() {
    for header in [("x-forwarded-for", "192.0.2.1"), ("origin", "https://example.org")] {
        let host = Served::start_with(&[], |config| config.connections_per_address = 1);
        let _first = Client::connect_with(host.address, &[header]).greet(json!({"nick": "First"}));
        assert_eq!(Client::connect_with(host.address, &[header]).expect_close()["code"], "too_many_connections");
        host.hello("Local");
    }
}

#[test]
fn an_embedded_host_lets_no_web_page_in() {
    let host = Served::start_with(&[], |config| config.local_only = true);
    for header in [("origin", "https://example.org"), ("host", "rebound.example.org")] {
        assert_eq!(request_with(host.address, "GET /ws", &[header], &[]).status, 403);
    }
    let from_another_site = |destination| {
        let headers = [("sec-fetch-site", "cross-site"), ("sec-fetch-dest", destination)];
        request_with(host.address, "GET /room/ABC234", &headers, &[]).status
    };
    assert_eq!(["document", "iframe", "empty"].map(from_another_site), [200, 403, 403]);
    host.hello("Local");
}

#[test]
fn a_ban_holds_over_plain_http_and_however_the_address_is_written() {
    let host = behind_a_proxy(&[RELAY], 64);
    host.admin("POST /admin/bans", br#"{"who": "[2001:db8::7]"}"#).json();
    let module = format!("/modules/{}.wasm", ModuleHash::of(RELAY));
    for written in ["2001:db8::7", "[2001:db8::7]", "[2001:db8::8]:4711"] {
        assert_eq!(get_from(&host, written, &module).status, 403);
        let mut client = Client::connect_as(host.address, Some(written));
        client.send(json!({"type": "hello", "protocol": 1, "nick": "Pest"}));
        assert_eq!(client.expect_close()["code"], "banned");
    }
    assert_eq!(get_from(&host, "192.0.2.1", &module).body, RELAY);
    assert_eq!(host.admin("POST /admin/unban", br#"{"who": "[2001:db8::7]:80"}"#).json()["lifted"], 1);
}

#[test]
fn a_range_is_not_taken_for_one_address() {
    let host = Served::start(&[]);
    let ban = |range| host.admin("POST /admin/bans", json!({ "who": range }).to_string().as_bytes()).status;
    let typed = ["[2001:db8:5::]/48", "198.51.100.0/33", "2001:db8:5::/48", "198.51.100.7/24"];
    assert_eq!(typed.map(ban), [422, 422, 200, 200]);
    let bans = host.admin("GET /admin/bans", &[]).json();
    assert_eq!(
        json!([bans[0]["range"], bans[1]["range"], bans[2]]),
        json!(["2001:db8:5::/48", "198.51.100.0/24", null])
    );
}

#[test]
fn a_request_as_a_bare_nginx_passes_it_on_is_a_stranger_s() {
    let host = Served::start(&[]);
    let mut socket = TcpStream::connect(host.address).unwrap();
    write!(socket, "GET /metrics HTTP/1.0\r\nHost: {}\r\n\r\n", host.address).unwrap();
    let mut answer = String::new();
    socket.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.0 403"), "{answer}");
}

#[test]
fn an_address_that_floods_plain_http_is_refused_and_no_other() {
    let host = behind_a_proxy(&[], 64);
    let flood = "GET /healthz HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n".repeat(500);
    let mut socket = TcpStream::connect(host.address).unwrap();
    let mut writer = socket.try_clone().unwrap();
    std::thread::spawn(move || while writer.write_all(flood.as_bytes()).is_ok() {});
    let answers = std::io::BufRead::lines(std::io::BufReader::new(&mut socket)).map(Result::unwrap);
    let mut statuses = answers.filter(|line| line.starts_with("HTTP/1.1 ")).take(100_000);
    let served = statuses.position(|line| line.contains("429")).unwrap();
    socket.shutdown(std::net::Shutdown::Both).unwrap();
    assert!(served as u32 >= limits::ADDRESS_REQUEST_BURST * limits::CONNECTIONS_PER_ADDRESS);
    assert_eq!(get_from(&host, "192.0.2.2", "/healthz").status, 200);
}

#[test]
fn an_address_makes_only_so_many_players_and_those_still_come_in() {
    let host = behind_a_proxy(&[], 64);
    let hello = |address, nick: String, token: &Value| {
        let mut client = Client::connect_as(host.address, Some(address));
        client.send(json!({"type": "hello", "protocol": 1, "nick": nick, "token": token}));
        client.until(|message| message["type"] == "welcome" || message["type"] == "error")
    };
    let first = hello("192.0.2.1", "First".into(), &Value::Null);
    let mut answers = (1..300).map(|number| (number, hello("192.0.2.1", format!("P{number}"), &json!("made up"))));
    let (made, refusal) = answers.find(|(_, answer)| answer["type"] == "error").unwrap();
    assert!(made >= limits::NEW_PLAYERS_PER_HOUR * limits::CONNECTIONS_PER_ADDRESS);
    assert!(refusal["text"].as_str().unwrap().contains("new players"), "{refusal}");
    assert_eq!(hello("192.0.2.1", "First".into(), &first["token"])["token"], first["token"]);
    assert_eq!(hello("192.0.2.2", "Other".into(), &Value::Null)["type"], "welcome");
}

#[test]
fn connecting_again_buys_no_more_chat_but_gets_a_player_back_into_the_match() {
    let host = Served::start(&[RELAY]);
    let [mut player, _other] = pair(host.address, "relay", json!({}), false);
    let lines = limits::REQUEST_BURST as usize * 8 / 10;
    let mut round = 0;
    wait_until("chat is refused", || {
        round += 1;
        player = player.again(host.address);
        player.send(json!(vec![json!({"type": "chat", "text": format!("round {round}")}); lines]));
        let is_answer = |message: &Value| message["type"] == "chat" || message["code"] == "rate_limited";
        (0..lines).any(|_| player.until(is_answer)["type"] == "error")
    });
    let mut back = player.again(host.address);
    back.send(json!({"type": "resume"}));
    back.expect("reset");
}

#[test]
fn a_private_replay_is_for_those_who_were_there_and_whom_they_give_its_key() {
    let mut host = Served::start(&[RELAY]);
    let [mut owner, mut guest, mut spectator, stranger] = ["A", "B", "C", "D"].map(|nick| host.hello(nick));
    owner.send(json!({"type": "create_room", "game": "relay", "private": true}));
    let code = owner.expect("room")["code"].as_str().unwrap().to_owned();
    guest.enter("join_room", &code);
    owner.expect("match_started");
    spectator.enter("watch_room", &code);
    owner.act(json!({"type": "end"}));
    let path = format!("/replays/{}.json", owner.expect("match_over")["match"].as_str().unwrap());

    let fetch =
        |client: &Client| parlor_test_support::request(host.address, &format!("GET {path}"), Some(client.token()), &[]);
    assert_eq!([&owner, &guest, &spectator, &stranger].map(|client| fetch(client).status), [200, 200, 200, 403]);
    assert!(host.get(&path).text().contains("private"));
    let shared = fetch(&spectator);
    let key = shared.headers["parlor-replay-key"].to_str().unwrap();
    host.restart(&[RELAY]);
    assert_eq!(host.get(&format!("{path}?key={key}")).body, shared.body);
    for wrong in ["", &key[1..]] {
        assert_eq!(host.get(&format!("{path}?key={wrong}")).status, 403);
    }
}

#[test]
fn an_address_has_only_so_many_downloads_at_once() {
    let large = padded(RELAY);
    let host = behind_a_proxy(&[&large], 2);
    let path = format!("/modules/{}.wasm", ModuleHash::of(&large));
    let readers = ["192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2"].map(|from| stall_on(host.address, from, &path));
    assert_eq!(readers.each_ref().map(|(status, _)| *status), [200, 200, 429, 200]);
    drop(readers);
    parlor_test_support::eventually("the places are free", || {
        (get_from(&host, "192.0.2.1", &path).body == large).then_some(())
    });
}

#[cfg(target_os = "linux")]
#[test]
fn readers_who_do_not_read_hold_no_copies() {
    let host = process("");
    let versions = [padded(RELAY), padded(RELAY_SECOND)];
    versions.iter().for_each(|version| drop(host.admin(&["module", "install", &save(&host, version)]).success()));
    let resident_bytes = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", host.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() * 1024
    };
    for version in versions {
        let path = format!("/modules/{}.wasm", ModuleHash::of(&version));
        let before = resident_bytes();
        let readers: Vec<_> = (0..30).map(|_| stall_on(host.address, "192.0.2.1", &path)).collect();
        assert!(parlor_test_support::request(host.address, &format!("GET {path}"), None, &[]).body == version);
        assert!(resident_bytes() < before + 4 * version.len());
        assert!(readers.iter().all(|(status, _)| *status == 200));
    }
}

#[test]
fn a_request_that_never_ends_is_cut_off() {
    let host = Served::start(&[]);
    let mut socket = TcpStream::connect(host.address).unwrap();
    _ = write!(socket, "GET / HTTP/1.1\r\nX-Pad: {}\r\n\r\n", "x".repeat(4 * limits::REQUEST_HEAD_BYTES));
    assert_eq!(socket.read(&mut [0; 64]).unwrap_or(0), 0);
}

#[test]
fn only_a_few_connections_at_once_get_the_memory_for_a_huge_frame() {
    let host = Served::start(&[]);
    let mut clients: Vec<_> = (0..12).map(|number| host.hello(&format!("P{number}"))).collect();
    let goes_on = |client: &mut Client| {
        client.send_frame("x".repeat(8 * limits::FRAME_BYTES));
        client.expect_error("too_large");
        client.send(json!({"type": "ping"}));
        client.read().is_some()
    };
    assert_eq!(clients.iter_mut().map(goes_on).filter(|&goes_on| goes_on).count(), 8);
}
