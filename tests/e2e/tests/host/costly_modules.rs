//! Modules that cost far more than their size or their fuel says.

use std::fs;
use std::process::Command;

use parlor_test_modules::{RELAY, nested};
use parlor_test_support::{HostProcess, Ran, request};
use serde_json::json;

use crate::{pair, process, save};

#[test]
fn under_a_memory_cap_a_module_that_would_fill_it_is_refused_at_an_install_and_at_a_start() {
    let folder = tempfile::tempdir().unwrap();
    let capped = folder.path().join("capped");
    // A file that this process had open for writing could still be busy when it is run.
    let write = r#"printf '#!/bin/sh\nulimit -d 1000000\nexec "%s" "$@"\n' "$0" > "$1" && chmod +x "$1""#;
    Ran::of(Command::new("sh").args(["-c", write, env!("CARGO_BIN_EXE_e2e-host")]).arg(&capped)).success();
    let mut host = HostProcess::start(capped, "");
    host.admin(&["module", "install", &save(&host, RELAY)]).success();

    let bombs = [(nested::doubling_components(30), "INSTANTIATIONS"), (nested::sparse_memories(200), "COMPILE_BYTES")];
    for (file, limit) in &bombs {
        let path = save(&host, file);
        for flags in [&["--dry-run"][..], &[]] {
            let refusal = host.admin(&[&["module", "install", &path], flags].concat()).failure();
            assert!(refusal.contains(limit), "{refusal}");
        }
    }
    host.kill();
    let logged = host.log().len();
    for (file, limit) in &bombs {
        fs::write(host.data().join(format!("modules/{}.wasm", limit.len())), file).unwrap();
    }
    host.restart();
    parlor_test_support::eventually("both are refused", || {
        bombs.iter().all(|(_, limit)| host.log()[logged..].contains(limit)).then_some(())
    });
    let [mut first, mut second] = pair(host.address, "relay", json!({}), false);
    first.act(json!({"type": "wave"}));
    second.expect_game("relayed");
}

#[test]
fn bystanders_play_on_while_calls_run_into_their_deadline_and_only_those_actions_are_lost() {
    let mut host = process("");
    for file in [RELAY, &nested::slow_to_log()] {
        host.admin(&["module", "install", &save(&host, file)]).success();
    }
    host.variables.push(("TOKIO_WORKER_THREADS", "1".into()));
    host.restart();
    let [mut first, mut second] = pair(host.address, "relay", json!({}), false);
    let mut rooms = [(); 2].map(|()| pair(host.address, "hostile", json!({}), true));
    for [culprit, _] in &mut rooms {
        culprit.act(json!({"type": "misbehave", "how": "log_loop"}));
    }
    for _ in 0..5 {
        first.act(json!({"type": "wave"}));
        second.expect_game("relayed");
    }
    let metrics = request(host.address, "GET /metrics", None, &[]).text();
    assert!(!metrics.contains("traps_total{game=\"hostile\"} 1"), "the bystanders waited for a call: {metrics}");
    assert!(!metrics.contains("traps_total{game=\"hostile\"} 2"), "the bystanders waited for both: {metrics}");

    for [culprit, _] in &mut rooms {
        assert!(culprit.expect_error("module_failed").contains("took too long"));
    }
    host.restart();
    let mut culprit = rooms[0][0].again(host.address);
    culprit.send(json!({"type": "resume"}));
    culprit.expect("reset");
    culprit.act(json!({"type": "say"}));
    assert_eq!(culprit.expect_game("say")["count"], 1);
}
