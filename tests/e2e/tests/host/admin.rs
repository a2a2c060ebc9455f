//! Running a host as a service.

use std::io::{BufRead, BufReader, Read, Write};

use parlor_test_modules::{HOSTILE, RELAY};
use parlor_test_support::{Client, Ran, Served, eventually, request};
use serde_json::{Value, json};

use crate::{pair, process, save};

#[test]
fn every_admin_route_refuses_a_missing_or_wrong_token() {
    let host = Served::start(&[RELAY]);
    let player = host.hello("Player");
    // The manual's table, which must in turn name every route of the source.
    let rows = include_str!("../../../../docs/admin.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let routes: Vec<&str> = rows.filter(|route| route.contains(" /admin/")).collect();
    for path in include_str!("../../../../host/server/src/http/admin/mod.rs").split(".route(\"").skip(1) {
        let path =
            path.split('"').next().unwrap().replace("{game}", "GAME").replace("{code}", "CODE").replace("{id}", "ID");
        assert!(routes.iter().any(|route| route.ends_with(&format!(" /admin{path}"))), "the manual lacks {path}");
    }
    for route in routes {
        for token in [None, Some(""), Some("wrong"), Some(player.token())] {
            assert_eq!(request(host.address, route, token, &[]).status, 401, "{route}");
        }
        assert!(![401, 405].contains(&host.admin(route, &[]).status), "{route}");
    }
}

#[test]
fn the_admin_token_is_private_and_can_come_from_the_environment() {
    let host = process("");
    let path = host.data().join("admin-token");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&path.metadata().unwrap().permissions()) & 0o777, 0o600);
    let list = || host.command(&["module", "list", "--server", &host.address.to_string()]);
    assert!(Ran::of(&mut list()).failure().contains("PARLOR_ADMIN_TOKEN"));
    assert!(Ran::of(list().env("PARLOR_ADMIN_TOKEN", "guess")).failure().contains("missing or wrong"));
    assert!(
        Ran::of(list().env("PARLOR_ADMIN_TOKEN", std::fs::read_to_string(path).unwrap())).success().contains("tetris")
    );
}

#[test]
fn a_blank_variable_counts_as_unset() {
    let host = process("");
    let mut list = host.command(&["module", "list", "--server", &host.address.to_string()]);
    let token = std::fs::read_to_string(host.data().join("admin-token")).unwrap();
    assert!(Ran::of(list.env("PARLOR_DATA", "").env("PARLOR_ADMIN_TOKEN", token)).success().contains("tetris"));
}

#[test]
fn an_admin_lists_announces_kicks_closes_and_bans() {
    let mut host = process("trusted_proxies = ['127.0.0.1']");
    let [mut kicked, mut winner] = pair(host.address, "minefield", json!({}), false);
    let code = winner.code().to_owned();
    let nick = kicked.welcome["nick"].as_str().unwrap().to_owned();
    let rooms = host.admin(&["room", "list"]).success();
    assert!(
        rooms.lines().any(|row| [&code, "minefield", "playing", &nick].iter().all(|cell| row.contains(cell))),
        "{rooms}"
    );
    assert_eq!(host.admin(&["announce", "Back", "in five"]).success(), "Told 2 people.\n");
    assert_eq!(winner.expect("announcement")["text"], "Back in five");

    host.admin(&["kick", &nick.to_uppercase(), "--reason", "be kind"]).success();
    assert!(kicked.expect_error("kicked").ends_with("be kind"));
    assert_eq!(winner.expect("match_over")["outcome"]["ranking"][0], json!([1]));
    host.admin(&["room", "close", &code.to_lowercase()]).success();
    assert_eq!(winner.expect("left_room")["reason"], "an admin closed the room");
    assert!(host.admin(&["room", "close", &code]).failure().contains("no room"));

    let mut pest = Client::connect_as(host.address, Some("192.0.2.1")).greet(json!({"nick": "Pest"}));
    host.admin(&["ban", "pest", "--with-address"]).success();
    assert_eq!(pest.expect_close()["code"], "banned");
    host.restart();
    assert!(host.admin(&["bans"]).success().contains("Pest  192.0.2.1"));
    for (address, hello) in [("192.0.2.2", json!({"token": pest.token()})), ("192.0.2.1", json!({"nick": "Fresh"}))] {
        let mut client = Client::connect_as(host.address, Some(address));
        client.send(json!({"type": "hello", "protocol": 1, "token": hello["token"], "nick": hello["nick"]}));
        assert_eq!(client.expect_close()["code"], "banned");
    }
    host.admin(&["unban", "PEST"]).success();
    Client::connect_as(host.address, Some("192.0.2.1")).greet(json!({"token": pest.token()}));
}

#[test]
fn a_backup_taken_during_play_serves_the_match_as_it_was() {
    let mut host = process("");
    host.admin(&["module", "install", &save(&host, RELAY)]).success();
    let [mut player, _other] = pair(host.address, "relay", json!({}), false);
    player.act(json!({"type": "before"}));
    player.settle();
    host.admin(&["backup", "copy.db"]).success();
    assert!(host.admin(&["backup", "copy.db"]).failure().contains("it exists"));
    player.act(json!({"type": "after"}));
    player.settle();

    host.kill();
    std::fs::remove_dir_all(host.data()).unwrap();
    std::fs::create_dir(host.data()).unwrap();
    std::fs::rename(host.path("copy.db"), host.data().join("parlor.db")).unwrap();
    host.restart();
    let mut back = player.again(host.address);
    back.send(json!({"type": "resume"}));
    assert_eq!(back.expect_game("state")["count"], 1);
}

#[test]
fn metrics_count_connections_rooms_actions_commits_and_fuel() {
    let host = Served::start(&[RELAY]);
    let [mut player, _other] = pair(host.address, "relay", json!({}), false);
    (0..3).for_each(|_| _ = player.act(json!({"type": "wave"})));
    player.settle();
    let exact = [
        "connections",
        "rooms",
        "store_healthy",
        "actions_total{game=\"relay\"}",
        "module_traps_total{game=\"relay\"}",
    ];
    assert_eq!(exact.map(|name| host.metric(&format!("parlor_{name}"))), [2.0, 1.0, 1.0, 3.0, 0.0].map(Some));
    for name in ["commit_seconds_count", "module_calls_total{game=\"relay\"}", "module_fuel_total{game=\"relay\"}"] {
        assert!(host.metric(&format!("parlor_{name}")) >= Some(3.0), "{name}");
    }
}

#[test]
fn failures_are_logged_as_json_and_reported_to_sentry() {
    let sentry = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let host = process(&format!("log_format = 'json'\nsentry_dsn = 'http://key@{}/7'", sentry.local_addr().unwrap()));
    host.admin(&["module", "install", &save(&host, HOSTILE)]).success();
    let [mut player, _other] = pair(host.address, "hostile", json!({}), true);
    player.act(json!({"type": "misbehave", "how": "log"}));
    player.act(json!({"type": "misbehave", "how": "panic"}));

    let report =
        eventually("Sentry hears of it", || Some(accept_report(&sentry)).filter(|report| report.contains("planted")));
    assert!(report.starts_with("POST /api/7/envelope/") && report.contains("sentry_key=key"), "{report}");
    assert!(report.contains(player.code()) && report.contains(r#""game":"hostile""#), "{report}");
    let is_written = |log: &String| log.contains("the game crashed") && log.ends_with('\n');
    let log = eventually("the log has it", || Some(host.log()).filter(is_written));
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let failure = lines.iter().find(|line| line["message"] == "the game crashed").unwrap();
    assert_eq!((&failure["room"], &failure["module"]), (&player.room["code"], &player.room["hash"]));
    assert!(lines.len() < 200 && !log.contains("\\u001b"), "a module's log is bounded and cannot steer a terminal");

    std::fs::write(host.path("panic-now"), "").unwrap();
    eventually("Sentry hears of a panic", || accept_report(&sentry).contains("a bug on cue").then_some(()));
}

#[test]
fn reports_to_sentry_go_through_the_proxy_that_the_environment_names() {
    let [proxy, sentry] = [(); 2].map(|()| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let sentry = sentry.local_addr().unwrap();
    let mut host = process(&format!("sentry_dsn = 'https://key@{sentry}/7'"));
    host.variables.push(("HTTPS_PROXY", format!("http://{}", proxy.local_addr().unwrap()).into()));
    host.restart();
    std::fs::write(host.path("panic-now"), "").unwrap();

    proxy.set_nonblocking(true).unwrap();
    let (socket, _) = eventually("the proxy is asked", || proxy.accept().ok());
    socket.set_nonblocking(false).unwrap();
    assert_eq!(BufReader::new(socket).lines().next().unwrap().unwrap(), format!("CONNECT {sentry} HTTP/1.1"));
}

/// One request to the stand-in for Sentry, head and body.
fn accept_report(sentry: &std::net::TcpListener) -> String {
    sentry.set_nonblocking(true).expect("a listener");
    let (socket, _) = eventually("a report comes", || sentry.accept().ok());
    socket.set_nonblocking(false).expect("a socket");
    let mut reader = BufReader::new(socket);
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut report = head.join("\n");
    reader.by_ref().take(length.expect("a length")).read_to_string(&mut report).expect("a body");
    reader.into_inner().write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n").expect("an open socket");
    report
}
