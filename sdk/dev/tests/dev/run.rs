//! What `parlor-dev run` leaves behind. The tests of its window are beside its source.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use parlor_test_modules::RELAY;
use parlor_test_support::wait_until;

use crate::{PROGRAM, file_of, said};

#[test]
fn no_signal_leaves_a_compiler_or_a_folder() {
    for signal in ["INT", "TERM", "HUP", "KILL"] {
        let (game, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let cargo = game.path().join("cargo");
        fs::write(&cargo, "#!/bin/sh\n(echo compiling >&2; sleep 60; echo survived >&2) & wait\n").unwrap();
        fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();
        fs::write(game.path().join("Cargo.toml"), "").unwrap();
        // Whatever runs the tests may have told its children to ignore some signals.
        let mut run = Command::new("env");
        run.args(["--default-signal", PROGRAM, "run"])
            .arg(game.path())
            .env("CARGO", cargo)
            .env("TMPDIR", scratch.path())
            .stderr(Stdio::piped());
        let mut run = run.spawn().unwrap();
        let mut lines = BufReader::new(run.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert_eq!(lines.next().unwrap(), "compiling");
        let folders = || fs::read_dir(scratch.path()).unwrap().count();
        assert_eq!(folders(), 1);

        assert!(Command::new("sh").args(["-c", &format!("kill -s {signal} {}", run.id())]).status().unwrap().success());
        run.wait().unwrap();
        // The pipe closes when the last process that has it is gone.
        assert_eq!(Vec::from_iter(lines), [""; 0], "{signal}");
        wait_until("the folder to go", || folders() == 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_window_that_cannot_open_leaves_no_folder() {
    let scratch = tempfile::tempdir().unwrap();
    let mut run = Command::new(PROGRAM);
    run.args(["run", &file_of(RELAY), "--no-sound"]).env("TMPDIR", scratch.path());
    let output = run.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert!(said(&output).contains("starting a host") && said(&output).contains("cannot open a window"));
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
}
