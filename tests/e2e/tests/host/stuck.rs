//! A log that nobody reads, and a host that is frozen.

use std::io::{BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;

use parlor_test_support::{eventually, request};
use serde_json::json;

use crate::{pair, process};

/// An output that takes no more, and its reader's end.
fn full_output() -> (Stdio, UnixStream) {
    let (mut output, reader) = UnixStream::pair().expect("a pair of sockets");
    output.set_nonblocking(true).expect("a socket");
    while output.write(&[b'\n'; 1024]).is_ok() {}
    output.set_nonblocking(false).expect("a socket");
    (OwnedFd::from(output).into(), reader)
}

#[test]
fn a_host_whose_log_is_not_read_goes_on_playing_and_stops_when_told() {
    let mut host = process("log = 'debug'");
    let (stderr, _reader) = full_output();
    host.restart_logging_to(stderr);
    std::fs::write(host.path("panic-now"), "").unwrap();
    let [leaver, mut winner] = pair(host.address, "minefield", json!({}), false);
    leaver.send(json!({"type": "leave_room"}));
    winner.expect("match_over");
    assert_eq!(request(host.address, "GET /healthz", None, &[]).status, 200);
    assert!(host.terminate().success());
}

#[test]
fn the_log_arrives_once_it_is_read_again() {
    let mut host = process("");
    let (stderr, reader) = full_output();
    host.restart_logging_to(stderr);
    reader.set_read_timeout(Some(parlor_test_support::WAIT_TIMEOUT)).unwrap();
    assert!(BufReader::new(reader).lines().any(|line| line.unwrap().contains("serving")));
}

#[test]
fn a_start_that_fails_ends_though_its_log_is_not_read() {
    let host = process("");
    let (stderr, _reader) = full_output();
    let mut second =
        host.command(&["serve", "--listen", "127.0.0.1:0", "--data", "data"]).stderr(stderr).spawn().unwrap();
    eventually("it ends", || second.try_wait().unwrap());
    assert!(!second.wait().unwrap().success());
}

#[test]
fn admin_commands_give_a_frozen_host_up() {
    let host = process("");
    host.signal("STOP");
    std::thread::scope(|scope| {
        let host = &host;
        for command in [&["room", "list"][..], &["module", "rollback", "tetris"], &["backup", "copy.db"]] {
            scope.spawn(move || assert!(host.admin(command).failure().contains("does not answer")));
        }
    });
    assert!(!host.path("copy.db").exists());
}
