//! Reloading the config, backups on a schedule, and restoring one.

use std::fs;

use parlor_test_modules::RELAY;
use parlor_test_support::database::{SHARED, psql};
use parlor_test_support::{Client, HostProcess, Ran, eventually, wait_until};
use serde_json::json;

use crate::several_hosts::{member, two_hosts};
use crate::{pair, process, save};

/// The player of a match in which this many actions were made.
fn playing(host: &HostProcess, actions: usize) -> Client {
    let [mut player, _] = pair(host.address, "relay", json!({}), false);
    (0..actions).for_each(|_| _ = player.act(json!({"type": "wave"})));
    player.settle();
    player
}

fn actions_at(host: &HostProcess, player: &Client) -> serde_json::Value {
    let mut back = eventually("the room is there", || {
        Some(player.again(host.address)).filter(|it| it.welcome["room"].is_string())
    });
    back.send(json!({"type": "resume"}));
    back.expect_game("state")["count"].take()
}

fn restore(host: &HostProcess, arguments: &[&str]) -> Ran {
    Ran::of(host.command(&["restore", "--data", "data"]).args(arguments))
}

#[test]
fn sighup_applies_what_it_can_names_the_rest_and_survives_a_bad_file() {
    let host = process("name = 'Before'");
    let mut ann = Client::hello(host.address, "Ann");
    let reload = |config, answer| {
        host.configure(config);
        host.signal("HUP");
        wait_until("it has answered", || host.log().contains(answer));
    };
    reload("name = 'Typo'\nmax_roms = 0", "unknown field `max_roms`");
    assert_eq!(Client::hello(host.address, "Bob").welcome["name"], "Before");

    reload("name = 'After'\nmax_rooms = 0\nlease_seconds = 9\nlog = 'debug'", "need a restart keys=\"lease_seconds\"");
    assert_eq!(Client::hello(host.address, "Cy").welcome["name"], "After");
    ann.send(json!({"type": "create_room", "game": "tetris"}));
    ann.expect_error("host_full");
    wait_until("it logs more", || host.log().contains("hello nick=\"Cy\""));
}

#[test]
fn a_host_that_starts_afresh_keeps_the_port_that_the_system_chose_and_sees_no_change_in_it() {
    let database = SHARED.database();
    let config = format!("database = '{database}'\nlease_seconds = 5");
    let host = process(&config);
    psql(&database, "DELETE FROM parlor.hosts");
    wait_until("it has started afresh", || {
        host.log().split("starts afresh").nth(1).is_some_and(|it| it.contains("serving"))
    });
    // The other key is there so that the list of those that need a restart is logged.
    host.configure(&format!("{config}\nname = 'After'\nrooms_per_address = 3"));
    host.signal("HUP");
    wait_until("it has reloaded", || host.log().contains("need a restart"));
    assert!(host.log().contains("keys=\"rooms_per_address\""), "{}", host.log());
    assert_eq!(Client::hello(host.address, "Ann").welcome["name"], "After");
}

#[test]
fn a_scheduled_backup_is_restored_only_if_it_is_sound_and_the_host_has_stopped() {
    let mut host = process("");
    host.admin(&["module", "install", &save(&host, RELAY)]).success();
    let mut player = playing(&host, 1);
    host.configure("backup_every_hours = 24\nbackup_folder = 'safe'");
    host.signal("HUP");
    wait_until("it has made one", || host.log().contains("made a backup"));
    let backup = fs::read_dir(host.path("safe")).unwrap().next().unwrap().unwrap().path();
    let (sound, backup) = (fs::read(&backup).unwrap(), backup.to_str().unwrap());
    player.act(json!({"type": "later"}));
    player.settle();
    assert!(restore(&host, &[backup]).failure().contains("in use"));

    host.kill();
    let mut damaged = sound.clone();
    damaged[4096..40_960].fill(0xff);
    for bad in [&damaged[..], &sound[..sound.len() / 2], b"", b"a letter"] {
        fs::write(host.path("bad.db"), bad).unwrap();
        assert!(restore(&host, &["bad.db"]).failure().contains("nothing has changed"));
    }
    assert!(restore(&host, &[backup]).success().contains("before-restore-1"));
    assert_eq!(fs::read(backup).unwrap(), sound);
    host.restart();
    assert_eq!(actions_at(&host, &player), 1);

    host.kill();
    restore(&host, &["data/before-restore-1/parlor.db"]).success();
    host.restart();
    assert_eq!(actions_at(&host, &player), 2);
}

#[test]
fn a_scheduled_backup_into_the_data_folder_leaves_downloads_alone() {
    let host = process("");
    // This makes the folder in which downloads are prepared. The file stands for one that is under way.
    host.admin(&["backup", "copy.db"]).success();
    let download = host.data().join(".backup-in-progress/download");
    fs::write(&download, "half").unwrap();
    host.configure("backup_every_hours = 24\nbackup_folder = 'data'");
    host.signal("HUP");
    wait_until("it has made one", || host.log().contains("made a backup"));
    assert_eq!(fs::read_to_string(download).unwrap(), "half");
}

#[test]
fn a_backup_of_several_hosts_has_the_matches_of_all() {
    let hosts = two_hosts(&SHARED.database());
    let players = [playing(&hosts[0], 1), playing(&hosts[1], 2)];
    hosts[0].admin(&["backup", "copy.db"]).success();
    let copy = hosts[0].path("copy.db").display().to_string();

    let (mut single, database) = (process(""), SHARED.database());
    single.kill();
    restore(&single, &[&copy]).success();
    fs::write(single.path("shared.toml"), format!("database = '{database}'")).unwrap();
    assert!(restore(&single, &[&copy, "--config", "shared.toml"]).success().contains("the same database"));
    // It is no longer empty.
    restore(&single, &[&copy, "--database", &database]).failure();
    assert!(Ran::of(&mut single.command(&["restore", &copy, "--data", "typo"])).success().contains("No host had used"));
    single.restart();
    for host in [single, member(&database)] {
        assert_eq!(players.each_ref().map(|player| actions_at(&host, player)), [1, 2]);
    }
}
