//! Tunnels, against stand-ins for their programs. Nothing here opens a socket.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use parlor_lan::{Provider, Tunnel, TunnelError, TunnelProgram, TunnelState};
use tempfile::TempDir;

use crate::stand_in::{APPROVAL, REGISTERED, StandIn, funnel, funnel_is_off, quick_tunnel};
use crate::waiting::until;

const URL: &str = "https://a-b-c.example.org";

fn install(name: &str) -> (TempDir, StandIn) {
    let folder = TempDir::new().expect("a folder");
    let stand_in = StandIn::install(folder.path(), name);
    (folder, stand_in)
}

fn open(folder: &Path, patience: Duration) -> Tunnel {
    Tunnel::open(TunnelProgram::installed(Some(folder)).remove(0), 7777, patience, || {})
}

fn failure(tunnel: &Tunnel) -> String {
    until(|| matches!(tunnel.state(), TunnelState::Failed(_)));
    let TunnelState::Failed(error) = tunnel.state() else { unreachable!() };
    error.to_string()
}

#[test]
fn only_what_is_installed_is_found() {
    let (folder, _) = install("tailscale");
    let path = folder.path().join("tailscale");
    assert_eq!(TunnelProgram::installed(Some(folder.path())), [TunnelProgram { provider: Provider::Tailscale, path }]);
}

#[test]
fn a_quick_tunnel_gives_its_link_and_ends_when_it_is_dropped() {
    let (folder, program) = install("cloudflared");
    program.steer("says", &(quick_tunnel(URL) + REGISTERED));
    let tunnel = open(folder.path(), Tunnel::PATIENCE);
    until(|| tunnel.state() == TunnelState::Open(URL.into()));
    assert_eq!(program.started().unwrap().1, "tunnel --config /dev/null --no-autoupdate --url http://127.0.0.1:7777");
    assert!(program.is_running());
    drop(tunnel);
    assert!(!program.is_running());
}

#[test]
fn a_quick_tunnel_that_never_connects_is_given_up() {
    let (folder, program) = install("cloudflared");
    program.steer("says", &quick_tunnel(URL));
    let tunnel = open(folder.path(), Duration::from_millis(500));
    assert!(failure(&tunnel).contains("has not opened a tunnel in time"));
    assert!(!program.is_running());
}

#[test]
fn a_funnel_waits_for_its_approval_and_says_when_its_program_ends() {
    let (folder, program) = install("tailscale");
    program.steer("says", &funnel_is_off());
    let tunnel = open(folder.path(), Tunnel::PATIENCE);
    until(|| tunnel.state() == TunnelState::AwaitingApproval(APPROVAL.into()));
    program.steer("says", &funnel(URL));
    until(|| tunnel.state() == TunnelState::Open(URL.into()));
    assert_eq!(program.started().unwrap().1, "funnel http://127.0.0.1:7777");
    program.steer("says", "unexpected EOF\n");
    program.steer("exits", "");
    assert_eq!(failure(&tunnel), "tailscale has ended, so there is no tunnel. It said: unexpected EOF");
}

#[test]
fn a_tunnel_that_cannot_open_says_why() {
    let unreachable = "failed to request quick Tunnel: Post \"https://api.trycloudflare.com/tunnel\": no such host\n";
    for (name, kind, text, cause) in [
        ("tailscale", "status", "Logged out.\nLog in at: https://login.tailscale.com/a/1\n", "not logged in"),
        ("tailscale", "status", "Tailscale is stopped.\n", "turned off"),
        ("tailscale", "status", "failed to connect to local tailscaled\n", "local tailscaled"),
        ("tailscale", "says", "sending serve config: Access denied: serve config denied\n\nUse sudo.\n", "--operator"),
        ("tailscale", "says", &funnel_is_off(), APPROVAL),
        ("cloudflared", "says", unreachable, "no such host"),
        ("cloudflared", "says", "", "It said nothing"),
    ] {
        let (folder, program) = install(name);
        program.steer(kind, text);
        program.steer("exits", "");
        let said = failure(&open(folder.path(), Tunnel::PATIENCE));
        assert!(said.contains(cause), "{text}: {said}");
    }
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("cloudflared"), "").unwrap();
    let tunnel = open(folder.path(), Tunnel::PATIENCE);
    until(|| matches!(tunnel.state(), TunnelState::Failed(TunnelError::Start { .. })));
}

#[test]
fn the_program_ends_when_its_parent_is_killed() {
    const FOLDER: &str = "PARLOR_TEST_TUNNEL_FOLDER";
    if let Some(folder) = std::env::var_os(FOLDER) {
        let _tunnel = open(folder.as_ref(), Duration::from_secs(3600));
        return until(|| false);
    }
    let (folder, program) = install("cloudflared");
    let mut parent = Command::new(std::env::current_exe().unwrap());
    parent.args(["--exact", "tunnel::the_program_ends_when_its_parent_is_killed"]).env(FOLDER, folder.path());
    let mut parent = parent.stdout(Stdio::null()).spawn().unwrap();
    until(|| program.is_running());
    parent.kill().unwrap();
    parent.wait().unwrap();
    until(|| !program.is_running());
}
