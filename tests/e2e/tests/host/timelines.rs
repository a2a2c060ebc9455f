//! Replays for a client that runs no referee: `/replays/ID.json?viewer=…`.

use std::io::Read;
use std::sync::Arc;

use parlor_model::{Rules, Seat};
use parlor_room::replay::{Allowance, Happening, Replay, ReplayError};
use parlor_sandbox::Sandbox;
use parlor_test_modules::{Flaw, RELAY, hostile_with};
use parlor_test_support::{Answer, Client, Served, code_cache, request, request_with};
use serde_json::json;

use crate::pair;

/// Each player says one thing, and the first ends the match. Returns the replay's path.
fn play(players: &mut [Client; 2]) -> String {
    for player in &mut *players {
        player.act(json!({"type": "say"}));
        player.settle();
    }
    players[0].act(json!({"type": "end"}));
    format!("/replays/{}.json", players[0].expect("match_over")["match"].as_str().expect("an id"))
}

fn view(host: &Served, path: &str, viewer: &str, asker: Option<&Client>) -> Answer {
    request(host.address, &format!("GET {path}?viewer={viewer}"), asker.map(Client::token), &[])
}

/// The seat whose timeline it holds, and the seats that it says are the asker's.
fn seats(answer: &Answer) -> serde_json::Value {
    let replay = answer.json();
    json!([replay["content"]["one_viewer"]["seat"], replay["match"]["own_seats"]])
}

fn relay_rules() -> Arc<dyn Rules> {
    Sandbox::new(Some(&code_cache())).expect("a sandbox").load(RELAY).expect("a module")
}

#[test]
fn a_game_that_reveals_gives_anyone_the_timeline_that_the_plain_file_would() {
    let host = Served::start(&[RELAY]);
    let mut players = pair(host.address, "relay", json!({}), false);
    let path = play(&mut players);
    let (plain, rules) = (Replay::parse(&host.get(&path).body).unwrap(), relay_rules());
    for (name, viewer) in [("0", Some(Seat(0))), ("1", Some(Seat(1))), ("spectator", None), ("own", None)] {
        let served = Replay::parse(&view(&host, &path, name, None).body).unwrap();
        let expected = plain.timeline(viewer, &|_| Ok(rules.clone())).unwrap();
        assert_eq!(served.into_timeline(), Some((viewer, expected)), "{name}");
    }
    assert_eq!(plain.into_timeline(), None);
    let stranger = host.hello("Stranger");
    assert_eq!(seats(&view(&host, &path, "own", Some(&players[1]))), json!([1, [1]]));
    assert_eq!(seats(&view(&host, &path, "0", Some(&players[1]))), json!([0, [1]]));
    assert_eq!(seats(&view(&host, &path, "own", Some(&stranger))), json!([null, []]));
    for (viewer, status, cause) in [("2", 404, "no seat 2"), ("-1", 400, "own, spectator"), ("", 400, "own, spectator")]
    {
        let refusal = view(&host, &path, viewer, None);
        assert!(refusal.status == status && refusal.text().contains(cause), "{viewer}: {}", refusal.text());
    }
}

#[test]
fn a_game_that_keeps_secrets_gives_only_one_s_own_seat_and_the_spectators_view() {
    let host = Served::start(&[&hostile_with(Flaw::Secretive)]);
    let mut players = pair(host.address, "hostile-secretive", json!({}), true);
    let path = play(&mut players);
    let statuses = |asker| ["own", "spectator", "0", "1"].map(|viewer| view(&host, &path, viewer, asker).status);
    assert_eq!(statuses(Some(&players[1])), [200, 200, 403, 200]);
    assert_eq!(statuses(None), [200, 200, 403, 403]);

    let actions = |asker| {
        let (_, timeline) = Replay::parse(&view(&host, &path, "own", asker).body).unwrap().into_timeline().unwrap();
        timeline.iter().filter(|moment| matches!(moment.happening, Happening::Reset { pending: Some(_), .. })).count()
    };
    assert_eq!([Some(&players[0]), Some(&players[1]), None].map(actions), [2, 1, 0]);
}

#[test]
fn a_private_match_needs_presence_or_its_key_also_from_a_page_of_another_host() {
    let host = Served::start(&[RELAY]);
    let mut players = ["A", "B"].map(|nick| host.hello(nick));
    players[0].send(json!({"type": "create_room", "game": "relay", "private": true}));
    let code = players[0].expect("room")["code"].as_str().unwrap().to_owned();
    players[1].enter("join_room", &code);
    players.iter_mut().for_each(|player| _ = player.expect("match_started"));
    let path = play(&mut players);

    let refusal = view(&host, &path, "spectator", Some(&host.hello("Stranger")));
    assert_eq!((refusal.status, refusal.headers["access-control-allow-origin"].as_bytes()), (403, &b"*"[..]));
    let own = view(&host, &path, "own", Some(&players[0]));
    assert_eq!(own.headers["access-control-expose-headers"], "parlor-replay-key");
    let key = own.headers["parlor-replay-key"].to_str().unwrap();
    assert_eq!(seats(&view(&host, &path, &format!("1&key={key}"), None)), json!([1, null]));
    assert_eq!(view(&host, &path, "1&key=0", None).status, 403);

    let asks = [("origin", "https://other.example.org"), ("access-control-request-headers", "authorization")];
    let preflight = request_with(host.address, &format!("OPTIONS {path}?viewer=own"), &asks, &[]);
    assert_eq!(preflight.status, 204);
    assert_eq!(preflight.headers["access-control-allow-origin"], "*");
    assert_eq!(preflight.headers["access-control-allow-headers"], "authorization");
    assert!(!preflight.headers.contains_key("access-control-allow-credentials"));
}

#[test]
fn a_timeline_is_gzipped_for_those_who_take_that() {
    let host = Served::start(&[RELAY]);
    let route = format!("GET {}?viewer=0", play(&mut pair(host.address, "relay", json!({}), false)));
    let [plain, packed] = ["gzip;q=0", "br, gzip"]
        .map(|codings| request_with(host.address, &route, &[("accept-encoding", codings)], &[]));
    assert!(!plain.headers.contains_key("content-encoding") && packed.headers["content-encoding"] == "gzip");
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&packed.body[..]).read_to_end(&mut unpacked).unwrap();
    assert_eq!(unpacked, plain.body);
}

#[test]
fn a_household_that_opens_a_replay_together_all_get_it() {
    let host = Served::start(&[RELAY]);
    let path = play(&mut pair(host.address, "relay", json!({}), false));
    let address = host.address;
    let asking = ["0", "1", "spectator", "0", "own"].map(|viewer| {
        let route = format!("GET {path}?viewer={viewer}");
        std::thread::spawn(move || request_with(address, &route, &[("x-forwarded-for", "192.0.2.7")], &[]).status)
    });
    assert_eq!(asking.map(|asker| asker.join().unwrap()), [200; 5]);
}

#[test]
fn making_a_timeline_stops_at_its_allowance() {
    let host = Served::start(&[RELAY]);
    let mut players = pair(host.address, "relay", json!({}), false);
    players[0].act(json!({"type": "say", "padding": "x".repeat(8000)}));
    let (replay, rules) = (Replay::parse(&host.get(&play(&mut players)).body).unwrap(), relay_rules());
    let narrow = |bytes, is_late: bool| {
        let allowance = Allowance { bytes, is_out_of_time: &|| is_late };
        replay.clone().narrowed_to(Some(Seat(0)), &|_| Ok(rules.clone()), allowance)
    };
    // The action is there twice: as pending, and in the message that it caused.
    assert!(narrow(20_000, false).unwrap().to_json().len() < 20_000);
    assert!(matches!(narrow(16_000, false), Err(ReplayError::TooLarge(16_000))));
    assert!(matches!(narrow(20_000, true), Err(ReplayError::TooSlow)));
}
