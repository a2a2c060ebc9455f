//! Sockets that are given up when their peer has too many, asks for nothing, or never finishes asking.

use std::io::{self, IoSlice};
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::extract::connect_info::Connected;
use axum::serve::{IncomingStream, Listener};
use futures_util::future::{BoxFuture, MaybeDone, maybe_done};
use parlor_model::limits;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::time::{Instant, Sleep, sleep};

use crate::addresses::{AddressLimit, AddressPermit, AddressRange, Widths};
use crate::config::Config;
use crate::tls::Tls;
use crate::transport::Transport;
use crate::visitors::Visitors;

/// It counts from the opening, or from the last thing that the host could write.
const IDLE_TIMEOUT: Duration = Duration::from_millis(2 * limits::HELLO_MILLIS);

/// A client has one WebSocket, and may keep a few sockets for its downloads.
const SOCKETS_PER_CONNECTION: u32 = 4;

pub(crate) struct LimitedListener {
    listener: TcpListener,
    proxies: Vec<AddressRange>,
    per_address: AddressLimit,
    /// The host's own port has none.
    visitors: Option<watch::Receiver<Visitors>>,
    tls: Option<Tls>,
}

impl LimitedListener {
    pub(crate) fn new(
        listener: TcpListener,
        config: &Config,
        widths: &Widths,
        visitors: Option<watch::Receiver<Visitors>>,
    ) -> Self {
        let per_address =
            AddressLimit::new(config.connections_per_address.saturating_mul(SOCKETS_PER_CONNECTION), widths);
        Self { listener, proxies: config.trusted_proxies.clone(), per_address, visitors, tls: None }
    }

    pub(crate) fn with_tls(self, tls: Option<Tls>) -> Self {
        Self { tls, ..self }
    }
}

pub(crate) struct LimitedStream {
    /// The handshake of TLS is made by the socket's own task, within its deadline.
    stream: MaybeDone<BoxFuture<'static, io::Result<Transport>>>,
    is_encrypted: Arc<AtomicBool>,
    deadline: Option<Pin<Box<Sleep>>>,
    /// What was read since the host last wrote. The HTTP library holds it all until the request's head is whole.
    unanswered_bytes: usize,
    may_be_silent: Arc<AtomicBool>,
    visitors: Option<Visitors>,
    _permit: AddressPermit,
}

#[derive(Clone)]
pub(super) struct SocketPeer {
    pub(super) ip: IpAddr,
    /// None at the host's own port.
    pub(super) visitors: Option<Visitors>,
    is_encrypted: Arc<AtomicBool>,
    may_be_silent: Arc<AtomicBool>,
}

impl SocketPeer {
    pub(super) fn is_tunnel(&self) -> bool {
        self.ip.to_canonical().is_loopback() && self.visitors.is_some_and(|visitors| visitors != Visitors::Direct)
    }

    pub(super) fn is_encrypted(&self) -> bool {
        self.is_encrypted.load(Ordering::Relaxed)
    }

    /// Lifts the time limit, since an admin's request can take long.
    pub(super) fn allow_silence(&self) {
        self.may_be_silent.store(true, Ordering::Relaxed);
    }
}

impl Connected<IncomingStream<'_, LimitedListener>> for SocketPeer {
    fn connect_info(incoming: IncomingStream<'_, LimitedListener>) -> Self {
        let LimitedStream { visitors, is_encrypted, may_be_silent, .. } = incoming.io();
        Self {
            ip: incoming.remote_addr().ip(),
            visitors: *visitors,
            is_encrypted: is_encrypted.clone(),
            may_be_silent: may_be_silent.clone(),
        }
    }
}

impl Listener for LimitedListener {
    type Io = LimitedStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (LimitedStream, SocketAddr) {
        loop {
            let (stream, address) = Listener::accept(&mut self.listener).await;
            let ip = address.ip().to_canonical();
            let visitors = self.visitors.as_ref().map(|visitors| *visitors.borrow());
            // A tunnel that names its visitors is a proxy, whose sockets are many people's.
            let is_spared = ip.is_loopback() && visitors != Some(Visitors::Unnamed);
            let is_stranger = !is_spared && !self.proxies.iter().any(|range| range.contains(ip));
            let Some(_permit) = self.per_address.acquire(is_stranger.then(|| ip.into())) else {
                continue;
            };
            // It fails only on a socket that is gone already.
            _ = stream.set_nodelay(true);
            let deadline = Some(Box::pin(sleep(IDLE_TIMEOUT)));
            let stream = LimitedStream {
                stream: match self.tls.clone() {
                    Some(tls) => maybe_done(Box::pin(tls.accept(stream)) as _),
                    None => MaybeDone::Done(Ok(Transport::Left(stream))),
                },
                is_encrypted: Arc::default(),
                deadline,
                unanswered_bytes: 0,
                may_be_silent: Arc::default(),
                visitors,
                _permit,
            };
            return (stream, address);
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}

impl LimitedStream {
    /// Drops the limits, since a WebSocket has its own.
    pub(super) fn into_inner(mut self) -> Option<Transport> {
        Pin::new(&mut self.stream).take_output()?.ok()
    }

    /// The socket, once it is open and unless its time is over.
    fn poll_open(&mut self, context: &mut Context<'_>) -> Poll<io::Result<Pin<&mut Transport>>> {
        self.deadline.take_if(|_| self.may_be_silent.load(Ordering::Relaxed));
        if self.deadline.as_mut().is_some_and(|deadline| deadline.as_mut().poll(context).is_ready()) {
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        }
        ready!(Pin::new(&mut self.stream).poll(context));
        let MaybeDone::Done(Ok(stream)) = &mut self.stream else {
            return Poll::Ready(Err(io::ErrorKind::ConnectionAborted.into()));
        };
        self.is_encrypted.store(matches!(stream, Transport::Right(_)), Ordering::Relaxed);
        Poll::Ready(Ok(Pin::new(stream)))
    }
}

impl AsyncRead for LimitedStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.deadline.is_some() && self.unanswered_bytes > limits::REQUEST_HEAD_BYTES {
            return Poll::Ready(Err(io::ErrorKind::InvalidData.into()));
        }
        let before = buffer.filled().len();
        let read = ready!(self.poll_open(context))?.poll_read(context, buffer);
        self.unanswered_bytes += buffer.filled().len() - before;
        read
    }
}

impl AsyncWrite for LimitedStream {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    /// Without this the HTTP library copies what it sends into a buffer for each socket.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = ready!(match ready!(self.poll_open(context))?.get_mut() {
            Transport::Left(plain) => Pin::new(plain).poll_write_vectored(context, slices),
            Transport::Right(encrypted) => Pin::new(encrypted).poll_write_vectored(context, slices),
        });
        self.unanswered_bytes = 0;
        if let Some(deadline) = &mut self.deadline {
            deadline.as_mut().reset(Instant::now() + IDLE_TIMEOUT);
        }
        Poll::Ready(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.poll_open(context))?.poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.poll_open(context))?.poll_shutdown(context)
    }
}
