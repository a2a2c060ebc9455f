//! A module's log.

use std::fs;

use parlor_model::{Options, limits};

use crate::{HOSTILE, misbehave, started};

/// The lines that reach `tracing` when one referee floods the log in this many calls.
fn lines_from_floods(calls: usize) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().expect("a file");
    let subscriber = tracing_subscriber::fmt().with_ansi(false).with_writer(file.reopen().expect("a file")).finish();
    let mut referee = started(&HOSTILE, Options::new());
    tracing::subscriber::with_default(subscriber, || {
        for _ in 0..calls {
            misbehave(&mut *referee, "log").expect("logging is no fault");
        }
    });
    fs::read_to_string(file.path()).expect("text").lines().map(String::from).collect()
}

#[test]
fn a_flooded_log_is_cut_short_and_cannot_steer_a_terminal() {
    let lines = lines_from_floods(1);
    let (notice, noise) = lines.split_last().unwrap();
    assert_eq!(noise.len(), limits::LOG_LINES_PER_CALL);
    assert!(noise[0].contains(r"WARN module: noise\n\u{1b}[2J") && noise[0].ends_with("part=referee"), "{}", noise[0]);
    assert!(notice.contains("logs too much"));

    let noise = lines_from_floods(50).into_iter().filter(|line| line.contains("noise"));
    assert_eq!(noise.count(), limits::LOG_LINES_PER_MINUTE);
}

#[test]
fn the_last_error_line_is_the_cause_of_a_trap_even_when_the_log_is_full() {
    let mut referee = started(&HOSTILE, Options::new());
    for _ in 0..20 {
        misbehave(&mut *referee, "log").unwrap();
    }
    assert!(misbehave(&mut *referee, "panic").unwrap_err().cause.ends_with("planted panic"));
}
