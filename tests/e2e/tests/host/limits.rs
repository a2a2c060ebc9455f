//! The limits on sizes, rates and connections.

use parlor_model::limits;
use parlor_test_modules::{HOSTILE, RELAY};
use parlor_test_support::{Client, Served, wait_until};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite;

use crate::pair;

#[test]
fn the_manual_has_the_same_table_as_the_code() {
    let rows = limits::TABLE.iter().map(|&(name, value, meaning)| {
        let amount = match name.rsplit('_').next() {
            Some("BYTES") if value % (1 << 20) == 0 => format!("{} MiB", value >> 20),
            Some("BYTES") if value % 1024 == 0 => format!("{} KiB", value >> 10),
            Some("BYTES") => format!("{value} bytes"),
            Some("MILLIS") if value % 1000 == 0 => format!("{} s", value / 1000),
            Some("MILLIS") => format!("{value} ms"),
            Some("SECONDS") => format!("{value} s"),
            Some("CHARS") => format!("{value} characters"),
            _ if value % 1_000_000 == 0 => format!("{} million", value / 1_000_000),
            _ => value.to_string(),
        };
        format!("| {} | {amount} | `{name}` |\n", meaning.trim())
    });
    let table = format!("| Limit | Value | In the code |\n|---|---|---|\n{}", rows.collect::<String>());
    assert!(include_str!("../../../../docs/limits.md").ends_with(&table), "docs/limits.md must end with:\n{table}");
}

#[test]
fn what_is_too_large_or_deep_is_refused_and_the_connection_goes_on() {
    let host = Served::start(&[RELAY]);
    let [mut player, _other] = pair(host.address, "relay", json!({}), false);
    let deep = (0..limits::JSON_DEPTH).fold(json!(1), |inner, _| json!([inner]));
    for (frame, code) in [
        (json!({"type": "ping", "pad": "x".repeat(limits::FRAME_BYTES)}), "too_large"),
        (json!({"type": "chat", "text": "é".repeat(limits::CHAT_CHARS + 1)}), "too_large"),
        (json!({"type": "act", "seq": 1, "action": {"type": "x".repeat(limits::ACTION_BYTES)}}), "too_large"),
        (json!({"type": "act", "seq": 1, "action": {"type": "deep", "in": deep}}), "bad_message"),
    ] {
        player.send(frame);
        player.expect_error(code);
    }
    player.send_frame("[".repeat(50_000));
    player.expect_error("bad_message");
    player.act(json!({"type": "wave"}));
    assert_eq!(player.expect_game("relayed")["count"], 1);

    player.send_frame("x".repeat(3 << 20));
    assert_eq!(player.expect_close()["code"], "too_large");
}

#[test]
fn a_burst_passes_and_a_flood_is_refused_with_nothing_lost() {
    let host = Served::start(&[RELAY]);
    let [mut player, mut other] = pair(host.address, "relay", json!({}), false);
    let burst = u64::from(limits::MESSAGE_BURST) - 10;
    (0..burst).for_each(|_| _ = player.act(json!({"type": "wave"})));
    other.until(|message| message["message"]["count"] == burst);

    let flood = (burst + 1..burst + 1200).map(|seq| json!({"type": "act", "seq": seq, "action": {"type": "w"}}));
    player.send(Value::Array(flood.collect()));
    player.expect_error("rate_limited");
    let mut back = player.again(host.address);
    // Connecting again does not refill the allowance, so each step may have to wait for it.
    let mut insist = |frame: Value, answer: &str| {
        parlor_test_support::eventually("the host takes a message again", || {
            back.send(frame.clone());
            Some(back.until(|message| message["type"] == answer || message["code"] == "rate_limited"))
                .filter(|message| message["type"] == answer)
        })
    };
    let count = insist(json!({"type": "resume"}), "reset")["seq"].as_u64().unwrap() + 1;
    insist(json!({"type": "act", "seq": count, "action": {"type": "last"}}), "ack");
    assert_eq!(other.until(|message| message["message"]["action"]["type"] == "last")["message"]["count"], count);
}

#[test]
fn connecting_again_does_not_refill_the_allowance() {
    let host = Served::start(&[]);
    let mut client = host.hello("Flooder");
    let pings = json!(vec![json!({"type": "ping"}); limits::MESSAGE_BURST as usize * 9 / 10]);
    // Each burst alone is within the limit, and time refills some of what the one before has used.
    wait_until("a burst is refused", || {
        client = client.again(host.address);
        client.send(pings.clone());
        (0..limits::MESSAGE_BURST * 9 / 10).any(|_| client.read().unwrap()["code"] == "rate_limited")
    });
}

#[test]
fn one_address_gets_only_so_many_connections_and_rooms_but_loopback_is_spared() {
    let host = Served::start_with(&[RELAY], |config| {
        (config.connections_per_address, config.rooms_per_address, config.max_rooms) = (2, 1, 4);
        config.trusted_proxies = vec![[127, 0, 0, 1].into()];
    });
    let from = |address| Client::connect_as(host.address, Some(address));
    let [mut first, mut second] = ["One", "Two"].map(|nick| from("192.0.2.1").greet(json!({"nick": nick})));
    assert_eq!(from("192.0.2.1").expect_close()["code"], "too_many_connections");
    from("192.0.2.2").greet(json!({"nick": "Elsewhere"}));
    first.create("relay", json!({}));
    second.send(json!({"type": "create_room", "game": "relay"}));
    second.expect_error("too_many_rooms");

    let mut locals = ["A", "B", "C", "D"].map(|nick| host.hello(nick));
    locals[..3].iter_mut().for_each(|local| _ = local.create("relay", json!({})));
    locals[3].send(json!({"type": "create_room", "game": "relay"}));
    locals[3].expect_error("host_full");
}

#[test]
fn a_connection_that_never_says_hello_is_closed() {
    let host = Served::start(&[]);
    assert_eq!(Client::connect(host.address).expect_close()["code"], "hello_first");
}

#[test]
fn a_reader_that_stalls_is_dropped_and_can_resume() {
    let host = Served::start(&[HOSTILE]);
    let mut talker = host.hello("Talker");
    let code = talker.create("hostile", json!({}));
    let (mut stalled, _) = tungstenite::connect(format!("ws://{}/ws", host.address)).unwrap();
    let frame = json!([{"type": "hello", "protocol": 1, "nick": "Stalled"}, {"type": "join_room", "code": code}]);
    stalled.send(frame.to_string().into()).unwrap();
    let welcome: Value = serde_json::from_str(stalled.read().unwrap().to_text().unwrap()).unwrap();
    talker.until(|message| message["seats"][1].is_object());
    talker.send(json!({"type": "start"}));
    talker.expect("match_started");

    // It keeps talking, so it is its reading that ends it. Each resume sends it the whole match again.
    let resumes = json!(vec![json!({"type": "resume", "after": 0}); 5]).to_string();
    (0..8).for_each(|_| _ = talker.act(json!({"type": "say", "pad": "x".repeat(7000)})));
    talker.settle();
    let asker = std::thread::spawn(move || {
        parlor_test_support::eventually("the host hangs up", || {
            stalled.send(resumes.as_str().into()).is_err().then_some(())
        });
    });
    talker.until(|message| message["seats"][1]["presence"] == "away");
    asker.join().unwrap();

    let mut back = Client::connect(host.address).greet(json!({"token": welcome[0]["token"]}));
    back.send(json!({"type": "resume", "after": 0}));
    back.until(|message| message["message"]["count"] == 8);
}
