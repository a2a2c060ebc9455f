//! Certificates for tests: one that signs itself, and an authority on loopback.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::{Ran, eventually, tool};

/// Writes `fullchain.pem` and `privkey.pem`, for 127.0.0.1 and `localhost`.
pub fn self_signed(folder: &Path) {
    let mut openssl = Command::new("openssl");
    openssl.args("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test".split(' '));
    openssl.args("-keyout privkey.pem -out fullchain.pem -addext basicConstraints=CA:FALSE".split(' '));
    Ran::of(openssl.args(["-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"]).current_dir(folder)).success();
}

pub fn free_address() -> SocketAddr {
    TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).expect("a free port")
}

/// Let's Encrypt's authority for tests. Dropping it ends it.
pub struct Pebble {
    process: Child,
    folder: TempDir,
    /// For `acme_directory`.
    pub directory: String,
}

impl Pebble {
    /// It checks names at this port, and its certificates are good for this long.
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake or NASM")]
    pub fn start(port: u16, seconds: u32) -> Self {
        let folder = TempDir::new().expect("a folder");
        self_signed(folder.path());
        let (listen, management) = (free_address(), free_address());
        let config = serde_json::json!({"pebble": {
            "listenAddress": listen, "managementListenAddress": management, "httpPort": port, "tlsPort": port,
            "certificate": "fullchain.pem", "privateKey": "privkey.pem", "certificateValidityPeriod": seconds,
        }});
        std::fs::write(folder.path().join("pebble.json"), config.to_string()).expect("a file");
        let mut pebble = Command::new(tool("pebble"));
        pebble.args(["-config", "pebble.json"]).current_dir(&folder).stdout(Stdio::null());
        pebble.envs([("PEBBLE_VA_NOSLEEP", "1"), ("PEBBLE_WFE_NONCEREJECT", "0")]);
        let process = pebble.spawn().expect("Pebble is installed; `./x test` installs it");
        let pebble = Self { process, folder, directory: format!("https://{listen}/dir") };
        for address in [listen, management] {
            eventually("Pebble listens", || TcpStream::connect(address).ok());
        }
        let own = std::fs::read_to_string(pebble.folder.path().join("fullchain.pem")).expect("a certificate");
        let tls = ureq::tls::TlsConfig::builder().disable_verification(true).build();
        let agent = ureq::Agent::config_builder().proxy(None).tls_config(tls).build().new_agent();
        _ = rustls::crypto::ring::default_provider().install_default();
        let root = agent.get(format!("https://{management}/roots/0")).call().expect("its root");
        std::fs::write(pebble.roots(), own + &root.into_body().read_to_string().expect("text")).expect("a file");
        pebble
    }

    /// A file with its own certificate and the root of those that it gives, for `SSL_CERT_FILE`.
    pub fn roots(&self) -> PathBuf {
        self.folder.path().join("roots.pem")
    }
}

impl Drop for Pebble {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
