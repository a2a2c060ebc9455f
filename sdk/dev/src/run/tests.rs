//! The whole workbench on a real host, driven by label. A stand-in compiler turns `src/game.txt` into a test module.

use std::fs;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::bail;
use clap::Parser;
use egui::Ui;
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use parlor_test_modules::{HOSTILE, RELAY, RELAY_CANNOT_RESTORE, RELAY_SECOND};
use parlor_test_support::{Client, WAIT_TIMEOUT, wait_until};
use serde_json::json;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::rebuild::Listener;
use super::{LogPanel, Profile, Source, Workbench};

struct Bench {
    window: Harness<'static, Option<Workbench>>,
    _runtime: Runtime,
    folder: TempDir,
}

fn frame(ui: &mut Ui, workbench: &mut Option<Workbench>) {
    if let Some(workbench) = workbench {
        workbench.advance(ui.ctx());
        workbench.show(ui);
    }
}

impl Bench {
    fn open(source: &str, bots: u8) -> Self {
        Self::open_with(source, &["--bots", &bots.to_string()])
    }

    fn open_with(source: &str, flags: &[&str]) -> Self {
        let folder = TempDir::new().expect("a folder");
        let runtime = Runtime::new().expect("a runtime");
        let path = folder.path().canonicalize().expect("it exists");
        let (text, module) = (path.join("src/game.txt"), path.join("target/game.wasm"));
        crate::kit::write(&text, source).expect("it is written");
        let build = move |listener: Listener| {
            let bytes = match fs::read_to_string(&text)?.as_str() {
                "hostile" => HOSTILE,
                "relay" => RELAY,
                "second" => RELAY_SECOND,
                "cannot restore" => RELAY_CANNOT_RESTORE,
                "locked" => {
                    listener.inspect(|listener| listener("    Blocking waiting for file lock on build directory"));
                    wait_until("the lock", || fs::read_to_string(&text).is_ok_and(|source| source != "locked"));
                    RELAY
                }
                typo => bail!("error: cannot find `{typo}`"),
            };
            crate::kit::write(&module, bytes).map(|()| module.clone())
        };
        let file = build(None).expect("it builds");
        let data = path.join("target/data");
        let command = crate::Command::parse_from([&["parlor-dev", "run", "--no-sound"], flags].concat());
        let crate::Command::Run(run) = command else { panic!("another command") };
        let mut window = Harness::builder().with_size([1280.0, 800.0]).build_ui_state(frame, None);
        let source = Source { path, build: Arc::new(build) };
        let workbench =
            run.open(&file, source, &data, runtime.handle(), &window.ctx, LogPanel::of_builds_with(Profile::Quick));
        *window.state_mut() = Some(workbench.expect("it opens"));
        Self { window, _runtime: runtime, folder }
    }

    fn save(&self, source: &str) {
        fs::write(self.folder.path().join("src/game.txt"), source).expect("it is written");
    }

    /// Waits until this many labels contain the text.
    #[track_caller]
    fn sees(&mut self, count: usize, text: &str) {
        let began = Instant::now();
        while self.window.query_all_by_label_contains(text).count() != count {
            assert!(began.elapsed() < WAIT_TIMEOUT, "no {count} of {text:?} in {:#?}", self.window.root());
            std::thread::sleep(Duration::from_millis(10));
            self.window.step();
        }
    }

    /// Opens the link as a browser would, and takes a seat in the room that it leads to.
    fn join_by_the_link(&mut self) -> Client {
        let link = self.window.state().as_ref().expect("a workbench").link().to_owned();
        let opening = std::thread::spawn(move || {
            let mut socket = TcpStream::connect(link.trim_start_matches("http://").trim_end_matches('/'))?;
            socket.write_all(b"GET / HTTP/1.0\r\n\r\n")?;
            let mut answer = String::new();
            socket.read_to_string(&mut answer).map(|_| answer)
        });
        self.sees(1, "Waiting for the browser");
        let answer = opening.join().expect("no panic").expect("an answer");
        let room = answer.lines().find_map(|line| line.strip_prefix("location: http://")?.split_once("/room/"));
        let (host, code) = room.expect("a room's link");
        let mut guest = Client::hello(host.parse::<SocketAddr>().expect("an address"), "Phone");
        guest.enter("join_room", code);
        guest
    }

    fn click(&mut self, label: &str) {
        self.window.get_all_by_label(label).next().expect("it is there").click();
        self.window.step();
    }
}

#[test]
fn a_saved_file_is_swapped_into_the_match_and_a_compile_error_leaves_it_running() {
    let mut bench = Bench::open("relay", 0);
    bench.sees(3, "0 relayed");
    bench.click("Send");
    bench.sees(3, "1 relayed");
    bench.sees(1, r#"sent     {"type":"send"}"#);

    bench.save("typo");
    bench.sees(1, "cannot find `typo`");
    bench.click("Send");
    bench.sees(3, "2 relayed");

    bench.save("second");
    bench.sees(3, "Relay 2");
    bench.sees(3, "2 relayed");
    bench.sees(2, "Swapped into the match");
    bench.sees(0, "cannot find `typo`");

    bench.save("cannot restore");
    bench.sees(2, "Only a new match can use this build");
    bench.window.set_size(egui::vec2(800.0, 600.0)).run_steps(3);
    let reason = bench.window.get_by_label_contains("planted refusal");
    assert!(reason.rect().right() <= 800.0 && reason.rect().height() > 20.0, "not wrapped: {:?}", reason.rect());
    bench.click("New match");
    bench.sees(3, "0 relayed");
    bench.sees(1, "a screen of relay 2.0.1");
    bench.click("End");
    bench.sees(1, "Over: Ada, then Bao");
}

#[test]
fn the_panes_follow_the_seats_that_a_new_build_allows() {
    let mut bench = Bench::open_with("hostile", &["--seats", "4"]);
    bench.sees(5, "0 said");
    bench.click("Spectator");
    bench.save("relay");
    bench.sees(3, "0 relayed");
    bench.sees(0, "Seat 2");
    bench.save("hostile");
    bench.sees(2, "Built, and the module is the same");
    bench.click("New match");
    bench.sees(5, "0 said");

    let mut bench = Bench::open_with("hostile", &["--seats", "1"]);
    bench.sees(2, "0 said");
    bench.save("relay");
    bench.sees(3, "0 relayed");
}

#[test]
fn the_toolbar_says_what_a_build_waits_for_and_the_sound_can_start_off() {
    let mut bench = Bench::open("relay", 0);
    bench.save("locked");
    bench.sees(1, "Blocking waiting for file lock");
    bench.save("second");
    bench.sees(3, "Relay 2");
    assert_eq!(bench.window.get_by_label("Sound").accesskit_node().toggled(), Some(egui::accesskit::Toggled::False));
}

#[test]
fn the_quick_profile_is_named_when_fuel_runs_out() {
    let mut bench = Bench::open_with("hostile", &["--seats", "1", "--options", r#"{"part":"draw","how":"loop"}"#]);
    bench.sees(2, "The quick profile may be the cause");
}

#[test]
fn a_dropped_seat_misses_nothing_once_it_is_restored() {
    let mut bench = Bench::open("relay", 0);
    bench.sees(3, "0 relayed");
    bench.click("Drop Seat 1: Bao");
    bench.sees(1, "dropped");
    bench.click("Send");
    bench.sees(2, "1 relayed");
    bench.click("Restore Seat 1: Bao");
    bench.sees(3, "1 relayed");
    bench.click("Reload Seat 0: Ada");
    bench.sees(1, r#"catch-up {"type":"state","version":1,"count":1}"#);
}

#[test]
fn bots_take_the_last_seats() {
    let mut bench = Bench::open("hostile", 1);
    bench.sees(2, " said");
    bench.sees(0, "0 said");
    bench.sees(0, "Seat 1");
}

#[test]
fn a_new_match_brings_back_those_who_were_dropped() {
    let mut bench = Bench::open("relay", 0);
    bench.sees(3, "0 relayed");
    bench.click("Send");
    bench.sees(3, "1 relayed");
    bench.click("Drop Seat 0: Ada");
    bench.click("Drop Spectator");
    bench.sees(2, "dropped");
    bench.click("New match");
    bench.sees(3, "0 relayed");
}

#[test]
fn the_chosen_pane_can_be_enlarged() {
    let mut bench = Bench::open("relay", 0);
    bench.sees(3, "0 relayed");
    bench.click("Enlarge");
    bench.click("Seat 1: Bao");
    bench.window.run_steps(2);
    let widths: Vec<_> = bench.window.get_all_by_label("Send").map(|button| button.rect().width()).collect();
    assert!(widths[1] > 2.0 * widths[0] && widths[1] > 2.0 * widths[2], "{widths:?}");
    bench.window.get_by_label("Messages of Seat 1: Bao");
}

#[test]
fn a_browser_takes_the_last_pane_s_seat_and_is_asked_to_the_next_match() {
    let mut bench = Bench::open("relay", 0);
    bench.sees(3, "0 relayed");
    let mut guest = bench.join_by_the_link();
    bench.sees(1, "Playing");
    guest.expect("match_started");
    assert_eq!(guest.room["seat"], 1);
    guest.act(json!({"type": "send"}));
    bench.sees(3, "1 relayed");
    bench.sees(1, "Bao, watching");

    bench.click("New match");
    bench.sees(1, "Waiting for the browser");
    let invited = guest.expect("invited");
    guest.enter("join_room", invited["room"]["code"].as_str().unwrap());
    bench.sees(3, "0 relayed");

    guest.send(json!({"type": "leave_room"}));
    bench.sees(1, "Over: Ada, then Phone");
    bench.click("New match");
    bench.sees(1, "Playing");
    bench.sees(0, "Bao, watching");
}

#[test]
fn with_one_pane_a_browser_takes_a_bot_s_seat_or_else_the_only_one() {
    let mut bench = Bench::open_with("hostile", &["--seats", "3", "--bots", "2"]);
    bench.sees(2, " said");
    let mut guest = bench.join_by_the_link();
    bench.sees(1, "Playing");
    guest.expect("match_started");
    let bots = Vec::from_iter(guest.room["seats"].as_array().unwrap().iter().map(|seat| seat["bot"] == true));
    assert_eq!(bots, [false, false, true]);

    let mut bench = Bench::open_with("hostile", &["--seats", "1"]);
    bench.sees(2, " said");
    let mut guest = bench.join_by_the_link();
    bench.sees(1, "Waiting for Phone to start the match");
    guest.send(json!({"type": "start"}));
    guest.expect("match_started");
    guest.act(json!({"type": "say"}));
    bench.sees(2, "1 said");
}
