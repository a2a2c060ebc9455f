//! A tunnel's program on Windows, where a batch file stands in for it and this test for what it starts.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use parlor_lan::{Provider, Tunnel, TunnelProgram};

use crate::waiting::until;

const NAME: &str = "windows_tunnel::all_that_the_program_started_ends_with_the_tunnel_or_its_killed_parent";
const PARENT_IN: &str = "PARLOR_TEST_TUNNEL_PARENT";
const HELPER_IN: &str = "PARLOR_TEST_TUNNEL_HELPER";

fn open(folder: &Path) -> Tunnel {
    let program = TunnelProgram { provider: Provider::Cloudflare, path: folder.join("cloudflared.cmd") };
    Tunnel::open(program, 7777, Duration::from_secs(3600), || {})
}

#[test]
fn all_that_the_program_started_ends_with_the_tunnel_or_its_killed_parent() {
    if let Some(folder) = std::env::var_os(HELPER_IN) {
        // Nobody can delete it while this process lives.
        let _held = File::options().write(true).create_new(true).share_mode(0).open(Path::new(&folder).join("held"));
        return std::thread::sleep(2 * Tunnel::PATIENCE);
    }
    if let Some(folder) = std::env::var_os(PARENT_IN) {
        let _tunnel = open(folder.as_ref());
        return until(|| false);
    }
    let (folder, test) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap());
    let script = format!("set {HELPER_IN}=%~dp0\r\n\"{}\" --exact {NAME}\r\n", test.display());
    fs::write(folder.path().join("cloudflared.cmd"), script).unwrap();
    let held = folder.path().join("held");
    let lives_until = |end: &mut dyn FnMut()| {
        until(|| held.exists());
        assert!(fs::remove_file(&held).is_err());
        end();
        until(|| fs::remove_file(&held).is_ok());
    };

    let mut tunnel = Some(open(folder.path()));
    lives_until(&mut || drop(tunnel.take()));

    let mut parent = Command::new(test);
    let mut parent =
        parent.args(["--exact", NAME]).env(PARENT_IN, folder.path()).stdout(Stdio::null()).spawn().unwrap();
    lives_until(&mut || parent.kill().unwrap());
    parent.wait().unwrap();
}
