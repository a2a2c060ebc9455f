//! The files that the manual tells people to use, run as they are.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use parlor_test_support::certificates::{free_address, self_signed};
use parlor_test_support::{Client, HostProcess, Ran, eventually, request, tool};
use serde_json::json;

use crate::process;

fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Real nginx with the manual's config, a free port and a certificate of its own.
struct Nginx {
    process: Child,
    url: String,
}

impl Nginx {
    fn in_front_of(host: &HostProcess) -> Self {
        self_signed(&host.path(""));
        let port = free_address();
        let site = (std::fs::read_to_string(project_file("host/deploy/nginx.conf")).expect("the config"))
            .replace("listen 443", &format!("listen {port}"))
            .replace("/etc/letsencrypt/live/parlor.example.org/", "")
            .replace("127.0.0.1:7420", &host.address.to_string());
        let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path .;"));
        let config = format!(
            "daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {} {site} }}",
            folders.concat()
        );
        std::fs::write(host.path("nginx.conf"), config).expect("a file");
        let process =
            Command::new(tool("nginx")).args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(host.path("")).spawn();
        let nginx = Self {
            process: process.expect("nginx is installed; `./x test` installs it"),
            url: format!("wss://{port}"),
        };
        eventually("nginx listens", || std::net::TcpStream::connect(port).ok());
        nginx
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn a_client_gets_through_nginx_over_tls_and_is_limited_by_its_real_address() {
    let config = std::fs::read_to_string(project_file("host/deploy/parlor.toml")).unwrap();
    let host = process(&format!("{config}connections_per_address = 1"));
    let nginx = Nginx::in_front_of(&host);
    let through_nginx = |arguments: &[&str]| {
        let mut command = host.command(arguments);
        command.args(["--server", &nginx.url]).env("SSL_CERT_FILE", host.path("fullchain.pem"));
        command
    };
    let mut player = Client::hello(host.address, "Direct");
    let code = player.create("tetris", json!({}));
    let mut watch = through_nginx(&["watch", &code]);
    let watcher = std::thread::spawn(move || Ran::of(&mut watch));
    player.until(|message| message["spectator_count"] == 1);

    // Loopback peers are spared, so the limit can only come from the address that nginx has named.
    assert!(Ran::of(&mut through_nginx(&["watch", &code])).failure().contains("all the connections"));
    assert!(Ran::of(&mut through_nginx(&["module", "list", "--data", "data"])).failure().contains("404"));
    player.send(json!([{"type": "start"}, {"type": "leave_room"}]));
    assert!(watcher.join().unwrap().success().contains("KTHXBAI"));
}

#[test]
fn under_a_path_nginx_passes_the_socket_on_and_hides_the_admin_api() {
    let host = process(&std::fs::read_to_string(project_file("host/deploy/parlor.toml")).unwrap());
    let nginx = Nginx::in_front_of(&host);
    let root = format!("{}/parlor", nginx.url.replace("wss", "https"));
    let failure = |arguments: &[&str]| {
        Ran::of(host.command(arguments).env("SSL_CERT_FILE", host.path("fullchain.pem"))).failure()
    };
    assert!(failure(&["watch", &format!("{root}/room/AAAAAA")]).contains("no room AAAAAA"));
    assert!(failure(&["module", "list", "--data", "data", "--server", &root]).contains("404"));
}

#[cfg(target_os = "linux")]
#[test]
fn systemd_is_told_once_the_admin_commands_work() {
    assert!(std::fs::read_to_string(project_file("host/deploy/parlor-host.service")).unwrap().contains("Type=notify"));
    let mut host = process("");
    let systemd = std::os::unix::net::UnixDatagram::bind(host.path("notify")).unwrap();
    systemd.set_nonblocking(true).unwrap();
    host.variables.push(("NOTIFY_SOCKET", host.path("notify")));
    host.restart();
    let mut told = [0; 64];
    let length = eventually("systemd is told", || systemd.recv(&mut told).ok());
    assert_eq!(&told[..length], b"READY=1\n");
    assert!(host.admin(&["module", "list"]).success().contains("tetris"));
}

#[test]
fn the_python_bot_plays_a_match_to_its_end() {
    let host = process("");
    let mut python = Command::new(tool("python3"));
    python.arg(project_file("docs/bot.py")).arg(format!("ws://{}/ws", host.address)).env("no_proxy", "*");
    assert!(Ran::of(&mut python).success().contains("'ranking'"));
}

#[test]
fn the_service_can_write_the_folders_that_the_config_page_suggests() {
    let read = |path| std::fs::read_to_string(project_file(path)).unwrap();
    let (unit, page) = (read("host/deploy/parlor-host.service"), read("docs/config.md"));
    let cache = page.lines().find_map(|line| line.strip_prefix("# code_cache = \"/var/cache/")?.strip_suffix('"'));
    assert!(unit.lines().any(|line| line.strip_prefix("CacheDirectory=") == Some(cache.unwrap())));
}

#[test]
fn the_containers_config_makes_backups_and_its_health_check_has_an_answer() {
    let host = process(&std::fs::read_to_string(project_file("host/deploy/compose.toml")).unwrap());
    let container = std::fs::read_to_string(project_file("host/deploy/Containerfile")).unwrap();
    let path = container.split("127.0.0.1:7420").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    assert_eq!(request(host.address, &format!("GET {path}"), None, &[]).status, 200);
    eventually("it has made one", || host.log().contains("made a backup").then_some(()));
}
