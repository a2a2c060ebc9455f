//! Installing, listing, rolling back and removing, as an admin types it.

use std::sync::Arc;

use parlor_model::ModuleHash;
use parlor_postgres::{Postgres, PostgresStore};
use parlor_test_modules::{Flaw, RELAY, RELAY_CANNOT_RESTORE, RELAY_SECOND, hostile_with};
use parlor_test_support::database::SHARED;
use parlor_test_support::{Client, Served, eventually};
use serde_json::{Value, json};

use crate::{pair, process, save};

fn hash(module: &[u8]) -> String {
    ModuleHash::of(module).to_string()
}

/// The version of the relay that a new player is offered.
fn offered(host: std::net::SocketAddr) -> Value {
    let client = Client::hello(host, &format!("asker {}", crate::next_number()));
    let relay = client.welcome["games"].as_array().expect("a list").iter().find(|game| game["id"] == "relay");
    relay.map_or(Value::Null, |game| game["version"].clone())
}

#[test]
fn installs_and_rollbacks_are_reported_announced_and_kept() {
    let mut host = process("");
    let [first, second, third] = [RELAY, RELAY_SECOND, RELAY_CANNOT_RESTORE].map(|module| save(&host, module));
    let mut idle = Client::hello(host.address, "Idle");
    assert!(host.admin(&["module", "install", &first]).success().contains("relay 1.0.0"));
    assert_eq!(idle.expect("games")["games"][parlor_games::ALL.len()]["hash"], hash(RELAY));
    assert!(host.admin(&["module", "install", &first]).success().contains("already active"));
    assert!(host.admin(&["module", "rollback", "relay"]).failure().contains("no earlier version"));

    let players = pair(host.address, "relay", json!({}), false);
    let dry = host.admin(&["module", "install", "--dry-run", &second]).success();
    assert!(dry.contains("1 match would move, and 0 would stay"), "{dry}");
    assert!(!host.admin(&["module", "list"]).success().contains("2.0.0"));
    assert!(host.admin(&["module", "install", &second]).success().contains("1 match moved, and 0 stayed"));
    let report = host.admin(&["module", "install", &third]).success();
    assert!(report.contains("0 matches moved, and 1 stayed") && report.contains(players[0].code()), "{report}");

    host.restart();
    let list = host.admin(&["module", "list"]).success();
    let row = |version| {
        list.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).find(|row| row[..2] == ["relay", version])
    };
    assert_eq!(row("2.0.0").unwrap()[2..], [&hash(RELAY_SECOND), "1"]);
    assert_eq!(row("2.0.1").unwrap()[2..], [&hash(RELAY_CANNOT_RESTORE), "0", "active"]);

    for version in ["2.0.0", "1.0.0"] {
        host.admin(&["module", "rollback", "Relay"]).success();
        assert_eq!(offered(host.address), version);
    }
    host.admin(&["module", "rollback", "relay", "--to", &hash(RELAY_SECOND)[..8].to_uppercase()]).success();
    assert!(host.admin(&["module", "rollback", "relay", "--to", "xyz"]).failure().contains("no version whose hash"));
    assert!(host.admin(&["module", "remove", "snooker"]).failure().contains("minefield, chess, spades, relay"));
    host.restart();
    assert_eq!(offered(host.address), "2.0.0");
    host.admin(&["module", "install", &first]).success();
    assert_eq!(offered(host.address), "1.0.0");
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_nothing_changes() {
    let host = Served::start(&[RELAY]);
    let before = host.admin("GET /admin/modules", &[]).json();
    for (file, cause) in [
        (&RELAY_SECOND[..RELAY_SECOND.len() / 2], "truncated"),
        (b"<html>Not found</html>", "not WebAssembly"),
        (b"\0asm\x01\0\0\0", "core WebAssembly module"),
        (&hostile_with(Flaw::BadManifest), "manifest"),
        (&hostile_with(Flaw::EndlessManifest), "manifest"),
        (&hostile_with(Flaw::HugeImage), "IMAGE_SIDE_PIXELS"),
        (&hostile_with(Flaw::ManyImages), "IMAGE_PIXELS"),
        (&hostile_with(Flaw::BadImage), "must be a PNG file"),
        (&hostile_with(Flaw::TornImage), "is damaged"),
        (&hostile_with(Flaw::ManyAssets), "ASSETS allows 1024"),
        (&hostile_with(Flaw::HugeSound), "SOUND_MILLIS"),
        (&hostile_with(Flaw::ClippedSound), "truncated"),
        (&hostile_with(Flaw::CyclicCover), "has a cycle"),
        (&hostile_with(Flaw::BlankCover), "there is no image"),
        (&hostile_with(Flaw::UnknownKey), "has the key"),
        (&vec![0; parlor_model::limits::MODULE_BYTES + 1], "the limit is 67108864"),
    ] {
        let answer = host.admin("POST /admin/modules", file);
        assert!(answer.status == 422 && answer.text().contains(cause), "{cause}: {}", answer.text());
    }
    assert_eq!(host.admin("GET /admin/modules", &[]).json(), before);
}

#[test]
fn a_removed_game_lets_its_matches_finish_and_stays_removed() {
    let mut host = Served::start(&[RELAY]);
    let [player, _other] = pair(host.address, "relay", json!({}), false);
    assert_eq!(host.admin("DELETE /admin/games/relay", &[]).json()["live_matches"], 1);
    host.restart(&[RELAY]);
    assert_eq!(offered(host.address), Value::Null);
    let mut player = player.again(host.address);
    player.send(json!({"type": "resume"}));
    player.act(json!({"type": "end"}));
    player.expect("match_over");
    player.send(json!({"type": "start"}));
    player.expect_error("unknown_game");
    host.admin("POST /admin/games/relay/rollback", &[]).json();
    assert_eq!(offered(host.address), "1.0.0");
}

#[test]
fn a_new_program_upgrades_only_games_that_the_admin_never_touched() {
    let mut untouched = Served::start(&[RELAY]);
    let [player, _other] = pair(untouched.address, "relay", json!({}), false);
    untouched.restart(&[RELAY_SECOND]);
    assert_eq!(offered(untouched.address), "2.0.0");
    assert_eq!(player.again(untouched.address).expect("room")["match"]["hash"], hash(RELAY_SECOND));

    let mut chosen = Served::start(&[RELAY]);
    chosen.admin("POST /admin/modules", RELAY_CANNOT_RESTORE).json();
    for bundled in [RELAY, RELAY_SECOND] {
        chosen.restart(&[bundled]);
        assert_eq!(offered(chosen.address), "2.0.1");
    }
}

#[test]
fn an_admins_game_stays_when_a_new_program_bundles_one_with_its_id() {
    let by_command = Served::start(&[]);
    by_command.admin("POST /admin/modules", RELAY).json();
    let mut by_folder = Served::start(&[]);
    by_folder.stop();
    std::fs::write(by_folder.config.data.join("modules/relay.wasm"), RELAY).unwrap();
    for mut host in [by_command, by_folder] {
        for bundled in [RELAY_SECOND, RELAY_SECOND, RELAY_CANNOT_RESTORE] {
            host.restart(&[bundled]);
            assert_eq!(offered(host.address), "1.0.0");
        }
        host.admin(&format!("POST /admin/games/relay/rollback?to={}", hash(RELAY_SECOND)), &[]).json();
        assert_eq!(offered(host.address), "2.0.0");
    }
}

#[test]
fn it_stays_on_every_host_of_several_while_they_are_upgraded() {
    let database = SHARED.database();
    let start = |bundled: &[&[u8]]| {
        let open = |_: &_| Arc::new(PostgresStore::new(Postgres::open(&database).unwrap())) as _;
        Served::start_on(bundled, open, |config| config.lease_seconds = 600)
    };
    let old = start(&[]);
    old.admin("POST /admin/modules", RELAY).json();
    let hosts = [old, start(&[RELAY_SECOND]), start(&[RELAY_CANNOT_RESTORE])];
    for host in &hosts {
        // Any edit makes a host read what the others have written.
        host.admin("POST /admin/modules?dry_run=true", RELAY).json();
        assert!(host.admin("GET /admin/modules", &[]).text().contains(&hash(RELAY_CANNOT_RESTORE)));
        assert_eq!(offered(host.address), "1.0.0");
    }
}

#[test]
fn a_file_in_the_folder_is_installed_once_it_is_whole_and_undoes_no_rollback() {
    let mut host = process("");
    let folder = host.data().join("modules");
    let half = RELAY.len() / 2;
    std::fs::write(folder.join("relay.wasm"), &RELAY[..half]).unwrap();
    eventually("the half is refused", || host.log().contains("truncated").then_some(()));
    assert_eq!(offered(host.address), Value::Null);
    std::fs::write(folder.join("relay.wasm"), RELAY).unwrap();
    eventually("the whole is installed", || (offered(host.address) == "1.0.0").then_some(()));

    host.kill();
    std::fs::write(folder.join("Relay 2.WASM"), RELAY_SECOND).unwrap();
    host.restart();
    assert_eq!(offered(host.address), "2.0.0");
    host.admin(&["module", "rollback", "relay"]).success();
    host.restart();
    std::fs::rename(&folder, host.path("away")).unwrap();
    eventually("the folder is missed", || host.log().contains("cannot read the modules folder").then_some(()));
    std::fs::rename(host.path("away"), &folder).unwrap();
    // Once a later file is in, the folder has been looked through.
    std::fs::write(folder.join("z.wasm"), parlor_test_modules::HOSTILE).unwrap();
    eventually("the later file is installed", || {
        host.admin(&["module", "list"]).stdout.contains("hostile").then_some(())
    });
    assert_eq!(offered(host.address), "1.0.0");
}

#[test]
fn a_misspelt_dry_run_changes_nothing() {
    let host = Served::start(&[RELAY]);
    host.admin("POST /admin/modules", RELAY_SECOND).json();
    for route in ["POST /admin/modules?dry-run=true", "POST /admin/games/relay/rollback?dry-run=true"] {
        let answer = host.admin(route, &[]);
        assert!(answer.status == 400 && answer.text().contains("`dry-run`"), "{}", answer.text());
    }
    assert_eq!(offered(host.address), "2.0.0");
}

#[test]
fn a_route_that_has_no_dry_run_refuses_one() {
    let host = Served::start(&[RELAY]);
    let mut player = host.hello("Ann");
    let close = format!("DELETE /admin/rooms/{}", player.create("relay", json!({})));
    for (route, body) in [
        ("DELETE /admin/games/relay?dry_run=true", ""),
        ("DELETE /admin/games/relay", "dry_run=true"),
        ("POST /admin/games/relay/rollback", r#"{"dry_run":true}"#),
        (&format!("{close}?dry_run=true"), ""),
        (&close, r#"{"dry_run":true}"#),
        ("POST /admin/kick?dry_run=true", r#"{"who":"Ann"}"#),
        ("POST /admin/bans", r#"{"who":"Ann","dry_run":true}"#),
        ("POST /admin/announce", r#"{"text":"Hello","dry_run":true}"#),
    ] {
        let answer = host.admin(route, body.as_bytes());
        assert!(answer.status >= 400 && answer.text().contains("dry_run"), "{route}: {}", answer.text());
    }
    assert_eq!(offered(host.address), "1.0.0");
    assert_eq!(host.admin("GET /admin/rooms", &[]).json()[0]["players"], json!(["Ann"]));
    assert_eq!(host.admin(&close, b"{}").status, 200);
}
