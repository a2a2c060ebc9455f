//! A tunnel from a public link to a port on loopback, which `cloudflared` or `tailscale` keeps open.

mod leash;
mod provider;

use std::io::{BufRead, BufReader, PipeReader, Read};
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use parlor_words::say;

use self::leash::Leashed;
use self::provider::Output;
pub use self::provider::{Provider, TunnelProgram};

/// A longer line is read as several.
const LINE_BYTES: u64 = 4096;
const LINES_IN_FLIGHT: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TunnelState {
    Opening,
    /// The tunnel opens by itself once Funnel has been turned on at this link.
    AwaitingApproval(String),
    /// With its public link.
    Open(String),
    Failed(TunnelError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TunnelError {
    #[error("{}", say!("tunnel-not-started", program, cause))]
    Start { program: &'static str, cause: String },
    #[error("{}", say!("tunnel-logged-out"))]
    LoggedOut,
    #[error("{}", say!("tunnel-stopped"))]
    Stopped,
    #[error("{}", say!("tunnel-not-operator"))]
    NotOperator,
    #[error("{}", say!("tunnel-no-funnel", link = .0))]
    NoFunnel(String),
    #[error("{}", say!("tunnel-ended", program, last_words))]
    Ended { program: &'static str, last_words: String },
    #[error("{}", say!("tunnel-timed-out", program, last_words))]
    TimedOut { program: &'static str, last_words: String },
}

/// The program ends when this is dropped, or when this process ends in any way.
pub struct Tunnel {
    state: Arc<Mutex<TunnelState>>,
    events: SyncSender<Event>,
    keeper: Option<JoinHandle<()>>,
}

enum Event {
    Line(String),
    EndOfOutput,
    Close,
}

struct Keeper {
    program: TunnelProgram,
    deadline: Instant,
    events: Receiver<Event>,
    sender: SyncSender<Event>,
    report: Box<dyn Fn(TunnelState) + Send>,
}

impl Tunnel {
    /// Enough for a slow line and a few of the program's own retries.
    pub const PATIENCE: Duration = Duration::from_secs(60);

    /// It fails if it is not open within `patience`. `changed` is called on another thread for each new state.
    pub fn open(program: TunnelProgram, port: u16, patience: Duration, changed: impl Fn() + Send + 'static) -> Self {
        let state = Arc::new(Mutex::new(TunnelState::Opening));
        let shared = Arc::clone(&state);
        let report = Box::new(move |new: TunnelState| {
            if std::mem::replace(&mut *shared.lock(), new.clone()) != new {
                changed();
            }
        });
        let (sender, events) = mpsc::sync_channel(LINES_IN_FLIGHT);
        let keeper = Keeper { program, deadline: Instant::now() + patience, events, sender: sender.clone(), report };
        let keeper = thread::spawn(move || {
            if let Err(error) = keeper.keep_open(port) {
                (keeper.report)(TunnelState::Failed(error));
            }
        });
        Self { state, events: sender, keeper: Some(keeper) }
    }

    pub fn state(&self) -> TunnelState {
        self.state.lock().clone()
    }
}

impl Drop for Tunnel {
    fn drop(&mut self) {
        // Nobody listens if the tunnel has failed.
        _ = self.events.send(Event::Close);
        self.keeper.take().map(JoinHandle::join);
    }
}

impl Keeper {
    /// Returns when the tunnel is closed, or has failed.
    fn keep_open(&self, port: u16) -> Result<(), TunnelError> {
        let provider = self.program.provider;
        if let Some(check) = provider.check() {
            let Some((mut program, output)) = self.run(check)? else { return Ok(()) };
            if !program.has_succeeded() {
                return Err(output.why_it_ended(provider));
            }
        }
        self.run(provider.arguments(port))?.map_or(Ok(()), |(_, output)| Err(output.why_it_ended(provider)))
    }

    /// Follows the program to the end of its output. None if the tunnel is closed before that.
    fn run(&self, arguments: Vec<String>) -> Result<Option<(Leashed, Output)>, TunnelError> {
        let program = self.program.provider.program();
        let mut command = Command::new(&self.program.path);
        command.args(arguments);
        let (running, printed) =
            Leashed::start(command).map_err(|error| TunnelError::Start { program, cause: error.to_string() })?;
        let sender = self.sender.clone();
        thread::spawn(move || pass_lines_on(printed, &sender));
        let mut output = Output::default();
        loop {
            // An approval takes as long as a person needs.
            let event = if output.url().is_some() || output.approval.is_some() {
                self.events.recv().map_err(RecvTimeoutError::from)
            } else {
                let left = self.deadline.checked_duration_since(Instant::now());
                left.map_or(Err(RecvTimeoutError::Timeout), |left| self.events.recv_timeout(left))
            };
            match event {
                Ok(Event::Line(line)) => {
                    tracing::debug!(program, ?line);
                    output.hear(&line);
                }
                Ok(Event::EndOfOutput) => return Ok(Some((running, output))),
                Ok(Event::Close) => return Ok(None),
                Err(_) => return Err(TunnelError::TimedOut { program, last_words: output.last_words() }),
            }
            (self.report)(match (output.url(), &output.approval) {
                (Some(url), _) => TunnelState::Open(url.clone()),
                (None, Some(link)) => TunnelState::AwaitingApproval(link.clone()),
                (None, None) => TunnelState::Opening,
            });
        }
    }
}

fn pass_lines_on(printed: PipeReader, events: &SyncSender<Event>) -> Result<(), mpsc::SendError<Event>> {
    let mut printed = BufReader::new(printed);
    let mut line = Vec::new();
    while let Ok(1..) = printed.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line) {
        events.send(Event::Line(String::from_utf8_lossy(&line).into()))?;
        line.clear();
    }
    events.send(Event::EndOfOutput)
}
