//! What players and admins see while the disk under a host is in trouble.

use parlor_server::Host;
use parlor_test_modules::RELAY;
use parlor_test_support::{Client, RUNTIME, eventually, request};
use serde_json::json;

use crate::disk::{Disk, Trouble};
use crate::hosting;

fn start(disk: &Disk) -> Host {
    RUNTIME.block_on(hosting::start_on(disk, &[RELAY])).expect("a host")
}

fn await_health(host: &Host, status: u16, words: &str) {
    eventually(&format!("/healthz says {words:?}"), || {
        let health = request(host.address(), "GET /healthz", None, &[]);
        (health.status == status && health.text().contains(words)).then_some(())
    });
}

/// A player of a relay match whose first action is acknowledged, and the other player.
fn begin_match(host: &Host) -> (Client, Client) {
    let (mut ann, mut bob) = (Client::hello(host.address(), "Ann"), Client::hello(host.address(), "Bob"));
    bob.enter("join_room", &ann.create("relay", json!({})));
    ann.expect("match_started");
    ann.act(json!({"type": "first"}));
    ann.settle();
    bob.expect_game("relayed");
    (ann, bob)
}

#[track_caller]
fn assert_heard_nothing_of_the_second_action(client: &Client) {
    let leak = client.heard.iter().find(|message| message["seq"] == 2 || message["message"]["count"] == 2);
    assert_eq!(leak.filter(|message| message["type"] != "error"), None);
}

/// Cuts the power, and shows that exactly two actions were kept.
fn assert_both_actions_survive(host: Host, disk: &Disk, ann: &Client) {
    let after_cut = disk.after_power_cut();
    RUNTIME.block_on(host.shut_down());
    let host = start(&after_cut);
    let mut ann = ann.again(host.address());
    ann.send(json!({"type": "resume"}));
    assert_eq!(ann.expect("reset")["seq"], 2);
    assert_eq!(ann.expect_game("state")["count"], 2);
}

fn outlast(trouble: Trouble) {
    let disk = Disk::new();
    let host = start(&disk);
    let (mut ann, mut bob) = begin_match(&host);
    disk.fail_after(0, trouble);
    ann.act(json!({"type": "second"}));
    await_health(&host, 503, "the store is failing");

    let mut stranger = Client::connect(host.address());
    stranger.send(json!({"type": "hello", "protocol": 1, "nick": "Cy"}));
    stranger.expect_error("unavailable");
    // If the host noticed the trouble before the action came, the action waits, and the connection stays.
    for client in [&mut ann, &mut bob] {
        client.send(json!({"type": "ping"}));
        client.until(|message| message["running"] == false || message["code"] == "unavailable");
        assert_heard_nothing_of_the_second_action(client);
    }
    let mut ann = ann.again(host.address());
    assert_eq!((&ann.welcome["room"], &ann.welcome["clock"]["running"]), (&bob.room["code"], &json!(false)));

    disk.mend();
    await_health(&host, 200, "ok");
    ann.send(json!({"type": "act", "seq": 2, "action": {"type": "second"}}));
    ann.settle();
    assert_both_actions_survive(host, &disk, &ann);
}

#[test]
fn a_full_disk_acknowledges_nothing_shows_on_healthz_and_recovers() {
    outlast(Trouble::Full);
}

#[test]
fn a_disk_that_fails_its_syncs_acknowledges_nothing_shows_on_healthz_and_recovers() {
    outlast(Trouble::FailingSyncs);
}

#[test]
fn a_stalled_disk_pauses_the_match_and_holds_everything_back_until_it_answers() {
    let disk = Disk::new();
    let host = start(&disk);
    let (mut ann, mut bob) = begin_match(&host);
    disk.fail_after(0, Trouble::Stalled);
    ann.act(json!({"type": "second"}));
    for client in [&mut ann, &mut bob] {
        assert_eq!(client.expect("clock")["running"], false);
        assert_heard_nothing_of_the_second_action(client);
    }
    await_health(&host, 503, "the store has stalled");

    disk.mend();
    ann.settle();
    assert_eq!(bob.expect_game("relayed")["count"], 2);
    await_health(&host, 200, "ok");
    assert_both_actions_survive(host, &disk, &ann);
}
