//! A headless Sway of the test's own, with no X server.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use parlor_test_support::{Ran, eventually, wait_until};
use serde_json::Value;
use tempfile::TempDir;

use super::devices::{Devices, SCREEN};
use crate::real_window::Running;

const SOCKET: &str = "wayland-1";
const NOBODY: u32 = 65534;

pub(super) struct Compositor {
    pub(super) devices: Devices,
    _server: Running,
    folder: TempDir,
}

impl Compositor {
    /// Its keyboard has this XKB layout. A window keeps its own size, in the top left corner.
    pub(super) fn new(layout: &str) -> Self {
        let folder = TempDir::new().expect("a folder");
        let config = folder.path().join("config");
        let [width, height] = SCREEN;
        let rules = "for_window [title=.*] floating enable, border none, move position 0 0";
        let text = format!("xwayland disable\nswaybg_command -\noutput * mode {width}x{height}\n{rules}\n");
        fs::write(&config, text).expect("a writable folder");
        let mut sway = Command::new("sway");
        sway.arg("--unsupported-gpu").arg("--config").arg(&config).current_dir(&folder).stderr(Stdio::null());
        sway.env_clear().envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")]);
        sway.env("XDG_RUNTIME_DIR", folder.path()).env("SWAYSOCK", folder.path().join("control"));
        // It refuses to run as root.
        if config.metadata().is_ok_and(|own| own.uid() == 0) {
            chown(&folder, Some(NOBODY), None).and(chown(&config, Some(NOBODY), None)).expect("files of ours");
            sway.uid(NOBODY).gid(NOBODY);
        }
        let server = Running(sway.spawn().expect("sway is installed"));
        let socket = eventually("Sway's socket", || UnixStream::connect(folder.path().join(SOCKET)).ok());
        Self { devices: Devices::plug_in(socket, layout), _server: server, folder }
    }

    /// Makes a program its client.
    pub(super) fn admit<'a>(&self, program: &'a mut Command) -> &'a mut Command {
        program.env("XDG_RUNTIME_DIR", self.folder.path()).env("WAYLAND_DISPLAY", SOCKET)
    }

    pub(super) fn swaymsg(&self, words: &str) -> String {
        let mut swaymsg = Command::new("swaymsg");
        Ran::of(swaymsg.arg("--socket").arg(self.folder.path().join("control")).args(words.split(' '))).success()
    }

    /// Sway's description of the one window, or null.
    pub(super) fn window(&self) -> Value {
        let tree: Value = serde_json::from_str(&self.swaymsg("-t get_tree")).expect("JSON");
        // The first output is Sway's own, for hidden windows.
        tree["nodes"][1]["nodes"][0]["floating_nodes"][0].clone()
    }

    pub(super) fn has_title(&self, start: &str) -> bool {
        self.window()["name"].as_str().is_some_and(|title| title.starts_with(start))
    }

    #[track_caller]
    pub(super) fn until_size(&self, size: [u32; 2]) {
        let has_size = |rect: &Value| rect["width"] == size[0] && rect["height"] == size[1];
        wait_until(&format!("a window of {size:?}"), || has_size(&self.window()["rect"]));
    }

    pub(super) fn clipboard(&self) -> String {
        Ran::of(self.admit(Command::new("wl-paste").arg("--no-newline"))).stdout
    }

    /// Keeps a picture in the folder that `PARLOR_PICTURES` names, if it names one. That needs grim.
    pub(super) fn picture(&self, name: &str) {
        if let Some(folder) = std::env::var_os("PARLOR_PICTURES") {
            Ran::of(self.admit(Command::new("grim").arg(format!("{name}.png")).current_dir(folder))).success();
        }
    }
}
