//! Sockets that are given up when their peer opens them and then asks for nothing.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::extract::connect_info::Connected;
use axum::serve::{IncomingStream, Listener};
use parlor_model::limits;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, Sleep, sleep};

/// From the opening, or from the last thing that the host could write.
const PATIENCE: Duration = Duration::from_millis(2 * limits::HELLO_MILLIS);

pub(super) struct ImpatientListener(pub(super) TcpListener);

pub(super) struct ImpatientStream {
    stream: TcpStream,
    deadline: Option<Pin<Box<Sleep>>>,
    may_be_silent: Arc<AtomicBool>,
}

#[derive(Clone)]
pub(super) struct Peer {
    pub(super) ip: IpAddr,
    may_be_silent: Arc<AtomicBool>,
}

impl Peer {
    /// For an admin.
    pub(super) fn allow_silence(&self) {
        self.may_be_silent.store(true, Ordering::Relaxed);
    }
}

impl Connected<IncomingStream<'_, ImpatientListener>> for Peer {
    fn connect_info(incoming: IncomingStream<'_, ImpatientListener>) -> Self {
        Self { ip: incoming.remote_addr().ip(), may_be_silent: incoming.io().may_be_silent.clone() }
    }
}

impl Listener for ImpatientListener {
    type Io = ImpatientStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (ImpatientStream, SocketAddr) {
        let (stream, address) = Listener::accept(&mut self.0).await;
        // It fails only on a socket that is gone already.
        _ = stream.set_nodelay(true);
        (ImpatientStream { stream, deadline: Some(Box::pin(sleep(PATIENCE))), may_be_silent: Arc::default() }, address)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

impl ImpatientStream {
    /// For a WebSocket, which has its own limits.
    pub(super) fn into_patient(self) -> TcpStream {
        self.stream
    }

    fn check_deadline(&mut self, context: &mut Context<'_>) -> io::Result<()> {
        self.deadline.take_if(|_| self.may_be_silent.load(Ordering::Relaxed));
        let is_over = self.deadline.as_mut().is_some_and(|deadline| deadline.as_mut().poll(context).is_ready());
        if is_over { Err(io::ErrorKind::TimedOut.into()) } else { Ok(()) }
    }
}

impl AsyncRead for ImpatientStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.check_deadline(context)?;
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for ImpatientStream {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.check_deadline(context)?;
        let written = std::task::ready!(Pin::new(&mut self.stream).poll_write(context, bytes));
        if let Some(deadline) = &mut self.deadline {
            deadline.as_mut().reset(Instant::now() + PATIENCE);
        }
        Poll::Ready(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
