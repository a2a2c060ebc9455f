//! A session with the page's host, over the browser's WebSocket.

use gloo_events::EventListener;
use parlor_client_core::{Command, Hello, HostState, Session};
use parlor_words::say;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, WebSocket};
use web_time::Instant;

use super::{cell, page};

pub(crate) struct Connection {
    pub(crate) session: Session,
    pub(crate) host: HostState,
    socket: Option<Socket>,
}

/// Dropping it closes the socket, and nothing more is heard of that.
struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 3],
}

impl Connection {
    pub(super) fn open(hello: Hello) -> Self {
        let mut session = Session::new(Instant::now(), page::address(), hello, page::random());
        let host = HostState::new(&mut session);
        Self { host, session, socket: None }
    }

    /// `may_dial` is asked before each new socket.
    pub(super) fn poll(&mut self, may_dial: impl Fn(&mut Session) -> bool) {
        for command in self.session.poll(Instant::now()) {
            match command {
                Command::Connect(_) if !may_dial(&mut self.session) => {}
                Command::Connect(address) => {
                    self.socket = WebSocket::new(&address.socket_url()).ok().map(Socket::listen);
                    if self.socket.is_none() {
                        self.session.socket_lost(Instant::now(), say!("connection-forbidden").into());
                    }
                }
                // A socket that fails to send closes, and says so.
                Command::Send(frame) => _ = self.socket.as_ref().map(|it| it.socket.send_with_str(&frame)),
                Command::Disconnect => self.socket = None,
            }
        }
        self.socket.take_if(|_| self.session.deadline().is_none());
    }
}

impl Socket {
    fn listen(socket: WebSocket) -> Self {
        let opened = EventListener::new(&socket, "open", |_| {
            tell(|session| {
                // A page cannot read the header in which the host names itself.
                session.meet(&page::host_id(), None);
                session.socket_opened(Instant::now());
            });
        });
        let received = EventListener::new(&socket, "message", |event| {
            let frame = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
            tell(move |session| session.receive(Instant::now(), &frame));
        });
        // A browser does not say why.
        let closed = EventListener::new(&socket, "close", |_| {
            tell(|session| session.socket_lost(Instant::now(), say!("connection-silent").into()));
        });
        Self { socket, _listeners: [opened, received, closed] }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        _ = self.socket.close();
    }
}

fn tell(news: impl FnOnce(&mut Session) + 'static) {
    cell::run(Box::new(|client| _ = client.connection.as_mut().map(|connection| news(&mut connection.session))));
}
