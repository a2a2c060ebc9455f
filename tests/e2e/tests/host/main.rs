//! The host as its users meet it: real sockets, real components, a real database file.

mod admin;
mod containment;
mod correspondence;
mod costly_modules;
mod damage;
mod deployment;
mod devices;
#[cfg(unix)]
mod door;
mod erasing;
mod errors;
mod fairness;
#[cfg(unix)]
mod https;
mod limits;
mod lobby;
#[cfg(unix)]
mod moderation;
mod modules;
#[cfg(target_os = "linux")]
mod parking;
mod people;
mod playing;
mod push;
mod push_service;
mod reconnecting;
mod restarts;
mod results;
mod several_hosts;
mod shared_addresses;
mod shared_people;
mod stalls;
mod stand_ins;
mod strangers;
#[cfg(unix)]
mod stuck;
mod swapping;
mod timelines;
mod tunnels;
#[cfg(unix)]
mod upkeep;

use parlor_test_support::{Client, HostProcess};
use serde_json::json;

fn process(config: &str) -> HostProcess {
    HostProcess::start(env!("CARGO_BIN_EXE_e2e-host"), config)
}

/// Saves a module beside the host's data, and returns its path.
fn save(host: &HostProcess, module: &[u8]) -> String {
    let path = host.path(&format!("{}.wasm", parlor_model::ModuleHash::of(module)));
    std::fs::write(&path, module).expect("a file");
    path.display().to_string()
}

/// Two players in a running match of a game that starts when it is full, or by its owner if `start` is set.
fn pair(host: std::net::SocketAddr, game: &str, options: serde_json::Value, start: bool) -> [Client; 2] {
    let mut first = Client::hello(host, &format!("first {}", next_number()));
    let mut second = Client::hello(host, &format!("second {}", next_number()));
    second.enter("join_room", &first.create(game, options));
    if start {
        first.send(json!({"type": "start"}));
    }
    [first, second].map(|mut client| {
        client.expect("match_started");
        client
    })
}

fn next_number() -> u32 {
    static NEXT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
}

/// The numbered messages that a client has read.
fn numbered(client: &Client) -> Vec<serde_json::Value> {
    client.heard.iter().filter(|message| message["type"] == "game" && message["n"].is_u64()).cloned().collect()
}
