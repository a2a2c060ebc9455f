//! The embedded host. The player reaches it at a port on loopback that is for them alone. To host for friends it
//! starts again on the same data, which brings its rooms along, with a port for them too.

mod tunnel;
mod ways_in;

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;
use parlor_connection::Address;
use parlor_lan::{Announcement, PortMapping};
use parlor_model::{Nick, limits, printable};
use parlor_protocol::Password;
use parlor_server::{Config, ExtraPort, Host, cannot_listen};
use parlor_words::say;
use tokio::runtime::Handle;

use self::tunnel::OwnTunnel;
pub(crate) use self::ways_in::WayIn;
use self::ways_in::visitors;
use crate::notices::Notices;
use crate::task::{Task, finished};

/// How the host is open to others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sharing {
    pub(crate) listen: SocketAddr,
    /// Whether to tell the local network.
    pub(crate) announce: bool,
}

pub(crate) struct OwnHost {
    pub(crate) tunnel: OwnTunnel,
    /// What the player says leads to the open port.
    public_address: Option<Address>,
    context: Context,
    runtime: Handle,
    config: Config,
    running: Option<Running>,
    starting: Option<Task<Running>>,
    /// Whether the last start was to open the host to others.
    starts_sharing: bool,
    failure: Option<Failure>,
    to_install: VecDeque<PathBuf>,
    installing: Option<Task<String>>,
}

struct Running {
    mapping: Option<PortMapping>,
    _announcement: Option<Announcement>,
    port: Option<ExtraPort>,
    host: Arc<Host>,
    sharing: Option<Sharing>,
}

struct Failure {
    cause: String,
    was_sharing: bool,
}

impl OwnHost {
    pub(crate) fn new(context: &Context, runtime: &Handle, data: PathBuf, code_cache: PathBuf) -> Self {
        Self {
            tunnel: OwnTunnel::default(),
            public_address: None,
            context: context.clone(),
            runtime: runtime.clone(),
            config: Config {
                data,
                code_cache: Some(code_cache),
                web_client: parlor_server::WebClient(parlor_web_bundle::FILES),
                ..Config::default()
            },
            running: None,
            starting: None,
            starts_sharing: false,
            failure: None,
            to_install: VecDeque::new(),
            installing: None,
        }
    }

    /// Brings the host to the state that is wanted. Once started it keeps running, as it costs nothing when idle.
    pub(crate) fn advance(&mut self, is_current: bool, sharing: Option<Sharing>, name: &str, notices: &mut Notices) {
        match finished(&mut self.starting) {
            Some(Ok(running)) => {
                self.running = Some(running);
                // It may have changed during the start.
                self.apply_password();
            }
            Some(Err(cause)) => {
                let failure = Failure { cause, was_sharing: self.starts_sharing };
                if failure.was_sharing || !is_current {
                    notices.warn(&failure.cause);
                }
                self.failure = Some(failure);
                self.context.request_repaint();
            }
            None => {}
        }
        match finished(&mut self.installing) {
            Some(Ok(game)) => notices.tell(say!("install-done", game)),
            Some(Err(error)) => notices.insist(error),
            None => {}
        }
        let sharing = sharing.filter(|_| self.failure_to_share().is_none());
        if self.starting.is_some() || self.installing.is_some() {
            return;
        }
        let is_needed = is_current || sharing.is_some() || self.tunnel.state().is_some() || !self.to_install.is_empty();
        let has_failed = self.failure().is_some();
        match &self.running {
            Some(running) if running.sharing == sharing => {
                let host = Arc::clone(&running.host);
                let runtime = self.runtime.clone();
                let work = |path: PathBuf| Task::spawn(&self.context, move || install(&host, &runtime, &path));
                self.installing = self.to_install.pop_front().map(work);
            }
            None if !is_needed || has_failed => {}
            _ => self.restart(sharing, name),
        }
    }

    pub(crate) fn password(&self) -> Option<Password> {
        self.config.password.clone()
    }

    /// A blank one is none. Nobody who is in is disconnected.
    pub(crate) fn set_password(&mut self, password: Option<&Password>) {
        let typed = password.map(|password| password.0.trim()).filter(|typed| !typed.is_empty());
        let password = typed.map(|typed| Password(printable(typed).chars().take(Password::MOST_CHARS).collect()));
        if password != self.config.password {
            self.config.password = password;
            self.apply_password();
        }
    }

    fn apply_password(&self) {
        if let Some(Running { host, .. }) = &self.running
            && let Err(error) = host.reload(&Config { password: self.password(), ..host.config() })
        {
            tracing::error!("cannot change the host's password: {error}");
        }
    }

    /// Where this computer connects, while the host runs.
    pub(crate) fn local_address(&self) -> Option<Address> {
        Some(self.running.as_ref()?.host.address().into())
    }

    pub(crate) fn playing(&self) -> Vec<Nick> {
        self.running.as_ref().map(|running| running.host.playing()).unwrap_or_default()
    }

    pub(crate) fn install(&mut self, module: PathBuf) {
        self.to_install.push_back(module);
        self.forget_failure();
        self.context.request_repaint();
    }

    pub(crate) fn is_installing(&self) -> bool {
        self.failure().is_none() && (self.installing.is_some() || !self.to_install.is_empty())
    }

    /// Why there is no host at all.
    pub(crate) fn failure(&self) -> Option<&str> {
        self.failure.as_ref().filter(|failure| !failure.was_sharing).map(|failure| failure.cause.as_str())
    }

    /// Why the host could not be opened to others. It has fallen back to loopback, for this run only.
    pub(crate) fn failure_to_share(&self) -> Option<&str> {
        self.failure.as_ref().filter(|failure| failure.was_sharing).map(|failure| failure.cause.as_str())
    }

    /// A failure to share stays, since trying again would interrupt whatever is played on loopback.
    pub(crate) fn forget_failure(&mut self) {
        self.failure.take_if(|failure| !failure.was_sharing);
    }

    pub(crate) fn try_sharing_again(&mut self) {
        self.failure = None;
    }

    fn restart(&mut self, sharing: Option<Sharing>, name: &str) {
        let listen = (Ipv4Addr::LOCALHOST, 0).into();
        let config = Config { listen, local_only: true, name: name.into(), ..self.config.clone() };
        let before = self.running.take();
        let runtime = self.runtime.clone();
        self.starts_sharing = sharing.is_some();
        self.starting = Some(Task::spawn(&self.context, move || {
            before.into_iter().for_each(|before| before.stop(&runtime));
            let name = config.name.clone();
            let unusable = |error| cannot_listen(sharing.map_or(listen, |sharing| sharing.listen), error).to_string();
            let socket = sharing.map(|sharing| TcpListener::bind(sharing.listen)).transpose().map_err(unusable)?;
            let host = runtime.block_on(Host::start(config, parlor_games::ALL));
            let host = host.map_err(|error| error.to_string())?;
            let _in_runtime = runtime.enter();
            // Until the window has said whether there is a public address, there may be one.
            let port = socket.map(|socket| host.serve_also(socket, visitors(true))).transpose().map_err(unusable)?;
            let announces = sharing.is_some_and(|sharing| sharing.announce && !sharing.listen.ip().is_loopback());
            let announcement =
                port.as_ref().filter(|_| announces).map(|port| Announcement::new(&name, port.address().port()));
            let announcement = announcement.and_then(|it| it.inspect_err(|error| tracing::warn!("{error}")).ok());
            Ok(Running { mapping: None, _announcement: announcement, port, host: Arc::new(host), sharing })
        }));
    }
}

impl Drop for OwnHost {
    fn drop(&mut self) {
        self.installing.take().and_then(Task::wait);
        let started = self.starting.take().and_then(Task::wait);
        self.running.take().into_iter().chain(started).for_each(|running| running.stop(&self.runtime));
    }
}

impl Running {
    fn stop(self, runtime: &Handle) {
        if let Some(host) = Arc::into_inner(self.host) {
            runtime.block_on(host.shut_down());
        }
    }
}

/// Returns the game's name.
fn install(host: &Host, runtime: &Handle, path: &Path) -> Result<String, String> {
    let failed = |cause: String| say!("install-failed", file = path.file_name().unwrap_or_default().display(), cause);
    let size = path.metadata().map_err(|error| failed(error.to_string()))?.len();
    if size > limits::MODULE_BYTES as u64 {
        return Err(failed(say!("install-too-large", size = limits::MODULE_BYTES >> 20)));
    }
    let module = std::fs::read(path).map_err(|error| failed(error.to_string()))?;
    let change = runtime.block_on(host.install(module)).map_err(|error| failed(error.to_string()))?;
    Ok(format!("{} {}", change.game, change.version))
}
