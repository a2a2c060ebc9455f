//! The real program in a real window. It needs Xvfb, xdotool, setxkbmap and an OpenGL driver.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use parlor_test_support::{Ran, wait_until};

use crate::window::{Computer, WAIT_TIMEOUT};

/// How the log lists the names of an AZERTY keyboard's keys.
pub(crate) const FRENCH_KEYS: &str = "the keys are named )= AZERTYUIOP^$ QSDFGHJKLMù² *WXCVBN,;:! <";

pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) struct Display {
    pub(crate) name: String,
    _server: Running,
}

impl Display {
    pub(crate) fn new(more: &[&str]) -> Self {
        let arguments = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x600x24"];
        let server =
            Command::new("Xvfb").args(arguments).args(more).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().expect("a pipe")).read_line(&mut number).expect("a display number");
        Self { name: format!(":{}", number.trim()), _server: server }
    }

    /// Tells whether it succeeded.
    fn xdotool(&self, arguments: &[&str]) -> bool {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.name).output();
        output.expect("xdotool is installed").status.success()
    }

    /// Gives xdotool this input again and again, until the window's title matches.
    fn until_title(&self, pattern: &str, input: &[&str]) {
        let started = Instant::now();
        while !self.xdotool(&["search", "--onlyvisible", "--name", pattern, "windowfocus"]) {
            assert!(started.elapsed() < WAIT_TIMEOUT, "the title never matched {pattern:?}");
            assert!(input.is_empty() || self.xdotool(input));
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

pub(crate) fn parlor(computer: &Computer) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    // With sound on, and no device for it.
    command.args(computer.arguments().iter().filter(|flag| *flag != "--no-sound")).env("ALSA_CONFIG_PATH", "/dev/null");
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", computer.data.path().display()));
    command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").env_remove("DISPLAY").env("LANGUAGE", "en");
    command
}

/// Returns the file that the program's log will go to.
pub(crate) fn logged(computer: &Computer, program: &mut Command) -> PathBuf {
    let path = computer.file("log", b"");
    program.env("PARLOR_LOG", "error,parlor_view=debug").stderr(std::fs::File::create(&path).expect("a file"));
    path
}

pub(crate) fn settings(computer: &Computer) -> PathBuf {
    computer.data.path().join("players/1/settings.toml")
}

#[track_caller]
pub(crate) fn until_saved(computer: &Computer, line: &str) {
    wait_until(line, || std::fs::read_to_string(settings(computer)).is_ok_and(|saved| saved.contains(line)));
}

#[test]
fn a_match_is_played_to_its_end_with_real_keys_and_no_audio_device() {
    let computer = Computer::new();
    let display = Display::new(&[]);
    Ran::of(Command::new("setxkbmap").args(["-display", &display.name, "fr"])).success();
    let mut command = parlor(&computer);
    let log = logged(&computer, command.args(["--size=800x600", "--nick=Ann"]).env("DISPLAY", &display.name));
    let mut window = Running(command.spawn().unwrap());
    display.until_title("^Parlor .* Ann$", &[]);
    // The first card's first button.
    display.until_title("^Tetris ", &["mousemove", "100", "340", "sleep", "0.2", "click", "1"]);
    // Left alone, the pieces would take minutes to reach the top.
    display.until_title("^Bot 1 won ", &["key", "space"]);
    assert!(window.0.try_wait().unwrap().is_none());
    let log = std::fs::read_to_string(log).unwrap();
    assert!(log.contains(FRENCH_KEYS) && !log.contains("panicked"), "{log}");
}

#[test]
fn it_speaks_the_systems_language() {
    let (computer, display) = (Computer::new(), Display::new(&[]));
    let mut parlor = parlor(&computer);
    parlor.env("DISPLAY", &display.name).env("LANGUAGE", "fr:es_MX").env_remove("USER").env_remove("USERNAME");
    let _window = Running(parlor.arg("--size=640x460").spawn().unwrap());
    display.until_title("^Parlor", &[]);
    // That is the nick which it suggests to a user who has no name.
    display.until_title("^Parlor .* Jugador$", &["key", "Return"]);
}

#[test]
fn without_a_display_it_says_so() {
    let output = parlor(&Computer::new()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.starts_with("parlor: there is no display") && !said.contains(".rs:"), "{said}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn completions_need_no_display_and_a_blank_variable_counts_as_unset() {
    let mut parlor = Command::new(env!("CARGO_BIN_EXE_parlor"));
    let output = parlor.args(["completions", "bash"]).env_clear().env("PARLOR_CLIENT_DATA", "").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("--no-upnp"));
}

#[test]
fn without_a_graphics_driver_it_says_so() {
    let display = Display::new(&["-extension", "GLX"]);
    let without_egl = [("DISPLAY", display.name.as_str()), ("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent")];
    let said = parlor(&Computer::new()).envs(without_egl).output().unwrap().stderr;
    let said = String::from_utf8_lossy(&said);
    assert!(said.starts_with("parlor: no graphics adapter") && said.len() < 250, "{said}");
}

#[test]
fn the_window_opens_as_large_as_it_was_left() {
    let computer = Computer::new();
    let display = Display::new(&[]);
    let open = || {
        let window = Running(parlor(&computer).arg("--nick=Ann").env("DISPLAY", &display.name).spawn().unwrap());
        display.until_title("^Parlor .* Ann$", &[]);
        window
    };
    let window = open();
    assert!(display.xdotool(&["search", "--onlyvisible", "--name", "^Parlor ", "windowsize", "700", "500"]));
    until_saved(&computer, "window_size = [700, 500]");
    drop(window);

    let _window = open();
    let arguments = ["search", "--onlyvisible", "--name", "^Parlor ", "getwindowgeometry"];
    let geometry = Command::new("xdotool").args(arguments).env("DISPLAY", &display.name).output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&geometry).contains("Geometry: 700x500"));
}
