//! A PulseAudio server of the test's own, whose only output is recorded.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, Stdio};

use parlor_test_support::{eventually, tool, wait_until};
use tempfile::TempDir;

use crate::real_window::Running;

/// A quarter of a second of the recording, which is longer than any sound takes to get there.
const PAUSE: usize = 12_000;
const FORMAT: [&str; 3] = ["--format=float32le", "--rate=48000", "--channels=1"];

pub(super) struct NullSink {
    /// The recorder and the server.
    running: Vec<Running>,
    folder: TempDir,
}

impl NullSink {
    pub(super) fn new() -> Self {
        let mut sink = Self { running: Vec::new(), folder: TempDir::new().expect("a folder") };
        fs::write(sink.folder.path().join("alsa.conf"), "pcm.!default { type pulse }").expect("a writable folder");
        sink.restart();
        sink
    }

    /// Makes it the program's only audio device, by way of ALSA's plug-in.
    pub(super) fn admit<'a>(&self, program: &'a mut Command) -> &'a mut Command {
        let folder = self.folder.path();
        program.env("ALSA_CONFIG_PATH", folder.join("alsa.conf")).env("PULSE_COOKIE", folder.join("cookie"));
        program.env("PULSE_SERVER", format!("unix:{}/socket", folder.display()))
    }

    /// As a player does whose sound has gone wrong. The recording starts afresh.
    pub(super) fn restart(&mut self) {
        self.running.clear();
        let folder = self.folder.path();
        let socket = folder.join("socket");
        _ = fs::remove_file(&socket);
        let mut server = server();
        server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]);
        server.args(["-L", "module-null-sink format=float32le rate=48000 norewinds=1", "-L"]);
        server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
        server.env("HOME", folder).env("XDG_RUNTIME_DIR", folder).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        let server = Running(server.stderr(Stdio::null()).spawn().expect("pulseaudio is installed"));
        wait_until("PulseAudio's socket", || std::os::unix::net::UnixStream::connect(&socket).is_ok());

        let mut recorder = Command::new("parec");
        recorder.args(["--device=null.monitor", "--latency-msec=20"]).args(FORMAT);
        recorder.stdout(File::create(folder.join("recording")).expect("a writable folder"));
        self.running = vec![Running(self.admit(&mut recorder).spawn().expect("parec is installed")), server];
        wait_until("the recording", || self.position() > 0);
    }

    /// How many samples have been recorded.
    pub(super) fn position(&self) -> u64 {
        fs::metadata(self.folder.path().join("recording")).expect("a recording").len() / 4
    }

    /// Waits for a silence after now, and returns the highest level since a position.
    pub(super) fn peak_since(&self, position: u64) -> f32 {
        let enough = (self.position() - position) as usize + PAUSE;
        eventually("a silence", || {
            let levels = self.levels_since(position);
            let is_over = levels.len() >= enough && levels.iter().rev().take(PAUSE).all(|&level| level == 0.0);
            is_over.then(|| levels.into_iter().fold(0.0, f32::max))
        })
    }

    fn levels_since(&self, position: u64) -> Vec<f32> {
        let mut bytes = Vec::new();
        let mut file = File::open(self.folder.path().join("recording")).expect("a recording");
        file.seek(SeekFrom::Start(position * 4)).and_then(|_| file.read_to_end(&mut bytes)).expect("a readable one");
        bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample).abs()).collect()
    }
}

/// One that `./x` has only unpacked must be shown its own libraries and modules.
fn server() -> Command {
    let program = tool("pulseaudio");
    let libraries = program.parent().and_then(Path::parent).map(|usr| usr.join("lib"));
    let folders = libraries.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let own = folders.flat_map(|folder| ["pulseaudio", "modules"].map(|name| folder.path().join(name)));
    let own = own.filter(|folder| folder.is_dir() && !folder.starts_with("/usr")).collect::<Vec<_>>();
    let mut server = Command::new(program);
    if !own.is_empty() {
        let path = std::env::join_paths(own).expect("plain paths");
        server.env("LD_LIBRARY_PATH", &path).arg("--dl-search-path").arg(path);
    }
    server
}
