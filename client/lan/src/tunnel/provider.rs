//! The programs that open tunnels: where they are, how they are called, and what their output means.

use std::path::{Path, PathBuf};

use parlor_words::say;

use super::TunnelError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provider {
    /// A quick tunnel, which needs no account and has a new name each time.
    Cloudflare,
    /// Funnel, under this machine's name in its tailnet.
    Tailscale,
}

/// A provider's program on this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TunnelProgram {
    pub provider: Provider,
    pub path: PathBuf,
}

/// Installers put the programs here, and a desktop's launcher often has these folders in no `PATH`.
const USUAL_FOLDERS: &[&str] = if cfg!(windows) {
    &[r"C:\Program Files\Tailscale", r"C:\Program Files (x86)\cloudflared"]
} else if cfg!(target_os = "macos") {
    &["/opt/homebrew/bin", "/usr/local/bin", "/Applications/Tailscale.app/Contents/MacOS"]
} else {
    &[]
};

impl TunnelProgram {
    /// Looks in `only_in` if it is given, and else in `PATH` and the usual folders.
    pub fn installed(only_in: Option<&Path>) -> Vec<Self> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        // A relative entry would run whatever lies in the current folder.
        let usual = std::env::split_paths(&path).filter(|folder| folder.is_absolute());
        let usual = usual.chain(USUAL_FOLDERS.iter().map(PathBuf::from));
        let folders: Vec<PathBuf> = only_in.map_or_else(|| usual.collect(), |folder| vec![folder.into()]);
        let find = |provider: Provider| {
            let file = format!("{}{}", provider.program(), std::env::consts::EXE_SUFFIX);
            let path = folders.iter().map(|folder| folder.join(&file)).find(|path| path.is_file())?;
            Some(Self { provider, path })
        };
        [Provider::Cloudflare, Provider::Tailscale].into_iter().filter_map(find).collect()
    }
}

impl Provider {
    pub fn program(self) -> &'static str {
        match self {
            Self::Cloudflare => "cloudflared",
            Self::Tailscale => "tailscale",
        }
    }

    /// The header that the provider sets to the visitor's address, whatever the visitor has sent in it.
    pub fn visitor_header(self) -> &'static str {
        match self {
            Self::Cloudflare => "cf-connecting-ip",
            Self::Tailscale => "x-forwarded-for",
        }
    }

    /// A command that fails if the provider is not ready. `tailscale funnel` blames its settings for being logged out.
    pub(super) fn check(self) -> Option<Vec<String>> {
        (self == Self::Tailscale).then(|| vec!["status".into(), "--peers=false".into()])
    }

    pub(super) fn arguments(self, port: u16) -> Vec<String> {
        let target = format!("http://127.0.0.1:{port}");
        let no_file = if cfg!(windows) { "NUL" } else { "/dev/null" };
        let arguments: &[&str] = match self {
            // The rules in the user's own config would take the place of the URL. An update would start a new process.
            Self::Cloudflare => &["tunnel", "--config", no_file, "--no-autoupdate", "--url", &target],
            // Without `--bg` the funnel lasts as long as the command.
            Self::Tailscale => &["funnel", &target],
        };
        arguments.iter().map(|&argument| argument.into()).collect()
    }
}

/// What a program's output has told so far.
#[derive(Default)]
pub(super) struct Output {
    expects: Option<Link>,
    url: Option<String>,
    is_connected: bool,
    /// Where the tailnet's admin can turn Funnel on.
    pub(super) approval: Option<String>,
    known_cause: Option<TunnelError>,
    last_words: String,
}

/// Each is announced in a line before its own. Other lines have links too, to terms and manuals.
#[derive(Clone, Copy)]
enum Link {
    Public,
    Approval,
}

impl Output {
    pub(super) fn hear(&mut self, line: &str) {
        if !line.trim().is_empty() {
            self.last_words = line.trim().chars().filter(|c| !c.is_control()).take(300).collect();
        }
        // The log of an open tunnel can quote what visitors have sent.
        if self.url().is_some() {
            return;
        }
        let has = |words| line.contains(words);
        if has("quick Tunnel has been created") || has("Available on the internet") {
            self.expects = Some(Link::Public);
        } else if has("is not enabled on your tailnet") {
            self.expects = Some(Link::Approval);
        } else if has("Logged out") {
            self.known_cause = Some(TunnelError::LoggedOut);
        } else if has("Tailscale is stopped") {
            self.known_cause = Some(TunnelError::Stopped);
        } else if has("serve config denied") {
            self.known_cause = Some(TunnelError::NotOperator);
        }
        // cloudflared prints its link before it has reached Cloudflare, which a firewall may never let it.
        self.is_connected |= has("Registered tunnel connection") || has("Available on the internet");
        let link = line.split_whitespace().find(|word| word.starts_with("https://") || word.starts_with("http://"));
        match link.and_then(|link| Some((self.expects.take()?, link.into()))) {
            Some((Link::Public, link)) => self.url = Some(link),
            Some((Link::Approval, link)) => self.approval = Some(link),
            None => {}
        }
    }

    /// The public link, once it leads here.
    pub(super) fn url(&self) -> Option<&String> {
        self.url.as_ref().filter(|_| self.is_connected)
    }

    pub(super) fn why_it_ended(self, provider: Provider) -> TunnelError {
        let unapproved = self.approval.clone().filter(|_| self.url.is_none()).map(TunnelError::NoFunnel);
        let ended = || TunnelError::Ended { program: provider.program(), last_words: self.last_words() };
        self.known_cause.clone().or(unapproved).unwrap_or_else(ended)
    }

    pub(super) fn last_words(&self) -> String {
        if self.last_words.is_empty() {
            say!("tunnel-said-nothing").into()
        } else {
            say!("tunnel-said", words = self.last_words)
        }
    }
}
