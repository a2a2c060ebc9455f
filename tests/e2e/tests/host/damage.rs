//! A data folder that is damaged, taken away or short of space.

use parlor_model::ModuleHash;
use parlor_test_modules::{RELAY, RELAY_SECOND};
use parlor_test_support::{HostProcess, Served, eventually, request};
use serde_json::json;

use crate::{pair, process, save};

fn edit_database(host: &HostProcess, sql: &str) {
    let database = rusqlite::Connection::open(host.data().join("parlor.db")).expect("the database");
    database.execute_batch(sql).expect("valid SQL");
}

fn restart_with_damaged_modules(host: &mut HostProcess) {
    host.kill();
    let zeroed = "CAST(substr(bytes, 1, 5000) || zeroblob(32) || substr(bytes, 5033) AS BLOB)";
    edit_database(host, &format!("UPDATE module_pieces SET bytes = {zeroed} WHERE position = 0"));
    host.restart();
}

fn await_health(host: &HostProcess, status: u16) {
    let has_status = || (request(host.address, "GET /healthz", None, &[]).status == status).then_some(());
    eventually(&format!("/healthz answers {status}"), has_status);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_enter_the_data_folder() {
    use std::os::unix::fs::PermissionsExt;
    assert_eq!(process("").data().metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_backup_that_a_start_would_refuse_is_a_failure() {
    let host = process("");
    let catalog =
        |from, to| format!("UPDATE documents SET json = replace(json, '{from}', '{to}') WHERE name = 'catalog'");
    edit_database(&host, &catalog("trail", "trial"));
    assert!(host.admin(&["backup", "copy.db"]).failure().contains("could not start from it"));
    assert!(!host.path("copy.db").exists());
    edit_database(&host, &catalog("trial", "trail"));
    host.admin(&["backup", "copy.db"]).success();
}

#[test]
fn what_is_damaged_is_named_by_a_backup_a_swap_and_a_kick() {
    let mut host = process("");
    host.admin(&["module", "install", &save(&host, RELAY)]).success();
    let [player, _other] = pair(host.address, "relay", json!({}), false);
    let room = format!("room {}", player.code());
    host.admin(&["backup", "sound.db"]).success();
    host.kill();
    edit_database(&host, "UPDATE snapshots SET state = zeroblob(32)");
    restart_with_damaged_modules(&mut host);

    let complaint = host.admin(&["backup", "copy.db"]).failure();
    let module = format!("module {}", ModuleHash::of(RELAY));
    assert!(complaint.contains(&module) && complaint.contains(&room), "{complaint}");
    assert!(host.path("copy.db").exists());
    let report = host.admin(&["module", "install", &save(&host, RELAY_SECOND)]).success();
    assert!(report.contains(&format!("cannot open {room}")), "{report}");
    let nick = player.welcome["nick"].as_str().unwrap();
    assert!(host.admin(&["kick", nick]).failure().contains(&format!("cannot open {room}")));
}

#[test]
fn a_damaged_module_is_reported_and_its_file_mends_it_and_its_matches() {
    let mut host = process("");
    let file = save(&host, RELAY);
    host.admin(&["module", "install", &file]).success();
    let [mut player, _other] = pair(host.address, "relay", json!({}), false);
    player.act(json!({"type": "before"}));
    player.settle();
    restart_with_damaged_modules(&mut host);

    eventually("the log tells of it", || host.log().contains("is damaged; install its file again").then_some(()));
    let damaged = || -> Vec<String> {
        let list = host.admin(&["module", "list"]).success();
        list.lines()
            .filter(|row| row.contains("damaged"))
            .filter_map(|row| row.split(' ').next())
            .map(Into::into)
            .collect()
    };
    // The program has the files of the bundled games.
    assert_eq!(damaged(), ["relay"]);
    assert!(host.admin(&["module", "install", &file, "--dry-run"]).success().contains("would be mended"));
    assert!(host.admin(&["module", "install", &file]).success().contains("is mended"));
    assert!(damaged().is_empty());
    let mut back = player.again(host.address);
    back.send(json!({"type": "resume"}));
    assert_eq!(back.expect_game("state")["count"], 1);
    pair(host.address, "relay", json!({}), false);
}

#[test]
fn a_start_mends_a_damaged_module_whose_file_is_in_the_modules_folder() {
    let mut host = process("");
    host.kill();
    std::fs::write(host.data().join("modules/relay.wasm"), RELAY).unwrap();
    host.restart();
    restart_with_damaged_modules(&mut host);
    assert!(!host.admin(&["module", "list"]).success().contains("damaged"));
    pair(host.address, "relay", json!({}), false);
}

#[cfg(unix)]
#[test]
fn a_deleted_database_pauses_the_host_and_no_acknowledged_action_is_lost() {
    let mut host = process("");
    host.admin(&["module", "install", &save(&host, RELAY)]).success();
    let [mut player, _other] = pair(host.address, "relay", json!({}), false);
    player.act(json!({"type": "before"}));
    player.settle();
    std::fs::remove_file(host.data().join("parlor.db")).unwrap();
    player.act(json!({"type": "after"}));
    await_health(&host, 503);
    eventually("the log names the copy", || host.log().contains("parlor-rescued.db").then_some(()));

    host.kill();
    std::fs::rename(host.data().join("parlor-rescued.db"), host.data().join("parlor.db")).unwrap();
    host.restart();
    let mut back = player.again(host.address);
    back.send(json!({"type": "resume"}));
    assert_eq!(back.expect_game("state")["count"], 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_file_size_pauses_the_host_until_it_is_lifted() {
    let host = process("");
    let _players = pair(host.address, "minefield", json!({}), false);
    let limit = |bytes| rlimit::prlimit(host.id() as _, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None);
    limit(0).unwrap();
    await_health(&host, 503);
    limit(rlimit::INFINITY).unwrap();
    await_health(&host, 200);
}

#[test]
fn a_host_that_is_short_of_disk_refuses_new_rooms_and_goes_on_with_its_matches() {
    let mut host = Served::start(&[RELAY]);
    let [player, _other] = pair(host.address, "relay", json!({}), false);
    host.config.min_free_disk_mib = Some(u32::MAX);
    host.restart(&[RELAY]);
    let mut newcomer = host.hello("Newcomer");
    for request in ["create_room", "quick_match"] {
        newcomer.send(json!({"type": request, "game": "relay"}));
        assert!(newcomer.expect_error("host_full").contains("short of disk"));
    }
    let mut back = player.again(host.address);
    back.send(json!({"type": "resume"}));
    back.act(json!({"type": "wave"}));
    assert_eq!(back.expect_game("relayed")["count"], 1);
}
