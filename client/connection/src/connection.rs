//! Runs a [`Session`] over a WebSocket.

use std::io;
use std::panic::AssertUnwindSafe;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{FutureExt, SinkExt, StreamExt};
use parking_lot::Mutex;
use parlor_protocol::ClientMessage;
use parlor_words::say;
use tokio::runtime::Handle;
use tokio::sync::{Notify, mpsc};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};

use crate::download::use_ring;
use crate::{Address, Command, Ending, Event, Hello, Panicked, Session, Status};

/// How long a closing socket may take to deliver its last frames.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
const READ_BUFFER_BYTES: usize = 16 * 1024;

/// A session that keeps itself connected until it is dropped.
pub struct Connection(Arc<Shared>);

struct Shared {
    session: Mutex<Session>,
    /// The session was touched, and may have something to send.
    touched: Notify,
    /// The session has something for its owner.
    changed: Notify,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Connection {
    /// `wake` is called, on the runtime, when there is an event, a screen to open or news for the open one.
    pub fn open(runtime: &Handle, address: Address, hello: Hello, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let session = match getrandom::u64() {
            Ok(seed) => Session::new(Instant::now(), address, hello, seed),
            Err(error) => Session::failed(Instant::now(), address, say!("connection-no-randomness", cause = error)),
        };
        let (touched, changed) = (Notify::new(), Notify::new());
        let shared = Arc::new(Shared { session: Mutex::new(session), touched, changed, wake: Box::new(wake) });
        let driven = Arc::clone(&shared);
        runtime.spawn(async move {
            if let Err(panic) = AssertUnwindSafe(drive(Arc::clone(&driven))).catch_unwind().await {
                driven.update(|session, _| session.end(Ending::Failed(Panicked::from(panic).to_string())));
            }
        });
        Self(shared)
    }

    /// The socket waits while `use_session` runs, so it should be quick.
    pub fn with<T>(&self, use_session: impl FnOnce(&mut Session) -> T) -> T {
        let result = use_session(&mut self.0.session.lock());
        self.0.touched.notify_one();
        result
    }

    pub fn send(&self, request: ClientMessage) {
        self.with(|session| session.send(request));
    }

    /// Waits for the next event. After the end it gives the last status again and again. It is safe to cancel.
    pub async fn next_event(&self) -> Event {
        loop {
            let event = self.with(|session| {
                let ended = matches!(session.status(), Status::Ended(_));
                session.next_event().or_else(|| ended.then(|| Event::Status(session.status().clone())))
            });
            match event {
                Some(event) => return event,
                None => self.0.changed.notified().await,
            }
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.with(Session::close);
    }
}

impl Shared {
    fn update<T>(&self, change: impl FnOnce(&mut Session, Instant) -> T) -> T {
        let mut session = self.session.lock();
        let result = change(&mut session, Instant::now());
        let has_something = session.has_something();
        drop(session);
        if has_something {
            self.changed.notify_one();
            (self.wake)();
        }
        result
    }
}

struct Socket {
    frames: mpsc::UnboundedSender<String>,
    /// Ends when the socket does.
    running: Pin<Box<dyn Future<Output = Result<(), tungstenite::Error>> + Send>>,
}

async fn drive(shared: Arc<Shared>) {
    let mut socket: Option<Socket> = None;
    loop {
        let (commands, deadline, has_changed) = {
            let mut session = shared.session.lock();
            let state = |session: &Session| (session.status().clone(), session.room().is_some());
            let before = state(&session);
            (session.poll(Instant::now()), session.deadline(), before != state(&session))
        };
        if has_changed {
            shared.update(|_, _| ());
        }
        for command in commands {
            match command {
                Command::Connect(address) => {
                    let (frames, outgoing) = mpsc::unbounded_channel();
                    socket = Some(Socket { frames, running: Box::pin(run(Arc::clone(&shared), address, outgoing)) });
                }
                // The receiver lives as long as the socket, and what a lost socket did not carry is sent again.
                Command::Send(frame) => drop(socket.as_ref().map(|socket| socket.frames.send(frame))),
                Command::Disconnect => socket = None,
            }
        }
        let Some(deadline) = deadline else { break };
        tokio::select! {
            Some(result) = async { Some(socket.as_mut()?.running.as_mut().await) } => {
                socket = None;
                let cause = result.map_or_else(|error| plain_words(&error), |()| say!("connection-closed-by-host").into());
                shared.update(|session, now| session.socket_lost(now, cause));
            }
            () = shared.touched.notified() => {}
            () = tokio::time::sleep_until(deadline.into()) => {}
        }
    }
    if let Some(Socket { frames, running }) = socket {
        drop(frames);
        if !matches!(tokio::time::timeout(CLOSE_TIMEOUT, running).await, Ok(Ok(()))) {
            tracing::debug!("the socket did not close cleanly");
        }
    }
}

async fn run(
    shared: Arc<Shared>,
    address: Address,
    mut outgoing: mpsc::UnboundedReceiver<String>,
) -> Result<(), tungstenite::Error> {
    use_ring();
    let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
    let (socket, answer) =
        tokio_tungstenite::connect_async_with_config(address.socket_url(), Some(config), true).await?;
    let reached = socket.get_ref().get_ref().peer_addr().ok();
    let (mut sink, mut source) = socket.split();
    shared.update(|session, now| {
        if let Some(host_id) = answer.headers().get(parlor_protocol::HOST_ID_HEADER).and_then(|id| id.to_str().ok()) {
            session.meet(host_id, reached);
        }
        session.socket_opened(now);
    });
    shared.touched.notify_one();
    let reading = async {
        while let Some(message) = source.next().await {
            if let Message::Text(frame) = message? {
                shared.update(|session, now| session.receive(now, &frame));
                shared.touched.notify_one();
            }
        }
        Ok(())
    };
    let writing = async {
        while let Some(frame) = outgoing.recv().await {
            sink.send(Message::text(frame)).await?;
        }
        sink.close().await
    };
    tokio::pin!(reading);
    tokio::select! {
        result = &mut reading => result,
        // The host's last words, such as `replaced`, may still be unread when a write fails.
        written = writing => reading.await.and(written),
    }
}

fn secure_location(headers: &tungstenite::http::HeaderMap) -> Option<Address> {
    headers.get("location")?.to_str().ok()?.parse().ok().filter(Address::is_secure)
}

fn plain_words(error: &tungstenite::Error) -> String {
    use tungstenite::error::ProtocolError;
    match error {
        tungstenite::Error::Io(error) => match error.kind() {
            io::ErrorKind::ConnectionRefused => say!("connection-no-host").into(),
            io::ErrorKind::ConnectionReset | io::ErrorKind::BrokenPipe | io::ErrorKind::UnexpectedEof => {
                say!("connection-closed-by-host").into()
            }
            io::ErrorKind::HostUnreachable | io::ErrorKind::NetworkUnreachable => say!("connection-no-route").into(),
            io::ErrorKind::InvalidData => say!("connection-insecure", cause = error),
            _ => error.to_string(),
        },
        tungstenite::Error::Http(response) => match response.status().as_u16() {
            301 | 302 | 307 | 308 if let Some(secure) = secure_location(response.headers()) => {
                say!("connection-needs-tls", address = secure)
            }
            429 | 500.. => say!("connection-unavailable", status = response.status()),
            _ => say!("connection-not-parlor-status", status = response.status()),
        },
        tungstenite::Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => {
            say!("connection-closed-by-host").into()
        }
        tungstenite::Error::Protocol(ProtocolError::HttparseError(_) | ProtocolError::HandshakeIncomplete) => {
            say!("connection-not-parlor").into()
        }
        other => other.to_string(),
    }
}
