//! Programs that stand in for `cloudflared` and `tailscale`. What they print follows those programs' manuals and sources.

use std::fs;
use std::path::{Path, PathBuf};

/// It ends by itself when its folder is removed.
pub(crate) struct StandIn(PathBuf);

impl StandIn {
    pub(crate) fn install(folder: &Path, name: &str) -> Self {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../lan/tests/lan/stand_in.sh");
        std::os::unix::fs::symlink(script, folder.join(name)).expect("a link");
        Self(folder.join(name))
    }

    /// `kind` is `says` for its next output, `status` for the output of a failing `status`, or `exits`.
    pub(crate) fn steer(&self, kind: &str, text: &str) {
        fs::write(self.0.with_extension("draft"), text).expect("a file");
        fs::rename(self.0.with_extension("draft"), self.0.with_extension(kind)).expect("a file");
    }

    /// Its process id and arguments, once it runs.
    pub(crate) fn started(&self) -> Option<(String, String)> {
        let line = fs::read_to_string(self.0.with_extension("started")).ok()?;
        line.trim().split_once(' ').map(|(id, arguments)| (id.into(), arguments.into()))
    }

    pub(crate) fn is_running(&self) -> bool {
        let status = self.started().and_then(|(id, _)| fs::read_to_string(format!("/proc/{id}/status")).ok());
        status.is_some_and(|status| !status.contains("(zombie)"))
    }
}

pub(crate) const REGISTERED: &str = "2026-01-16T08:32:59Z INF Registered tunnel connection connIndex=0 protocol=quic\n";

pub(crate) fn quick_tunnel(url: &str) -> String {
    format!(
        "2026-01-16T08:32:54Z INF Thank you for trying Cloudflare Tunnel. See https://www.cloudflare.com/website-terms/
2026-01-16T08:32:58Z INF |  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |
2026-01-16T08:32:58Z INF |  {url}  |
2026-01-16T08:32:58Z INF Settings: map[url:http://127.0.0.1:1] and see https://developers.cloudflare.com/
"
    )
}

pub(crate) const APPROVAL: &str = "https://login.tailscale.com/f/funnel?node=n1";

pub(crate) fn funnel_is_off() -> String {
    format!("\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n\n         {APPROVAL}\n\n")
}

pub(crate) fn funnel(url: &str) -> String {
    format!("Available on the internet:\n\n{url}\n|-- proxy http://127.0.0.1:1\n\nPress Ctrl+C to exit.\n")
}
