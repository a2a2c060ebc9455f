//! A WebSocket that its connection's task reads, and that any thread writes to without waking that task.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use parlor_model::limits;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message as Frame;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::outbound::Outbound;
use crate::transport::{self, ReadHalf, Transport};

/// Every attempt to read clears this much memory, and most frames are a tenth of it.
const READ_BUFFER_BYTES: usize = 1024;
/// Frames up to this size are read, to be refused with the connection kept.
const READABLE_FRAME_BYTES: usize = 32 * limits::FRAME_BYTES;
/// Only a few connections at once may read on past this.
const USUAL_FRAME_BYTES: usize = 2 * limits::FRAME_BYTES;
/// The other connections fail with this.
pub(super) const OVERSIZED: io::ErrorKind = io::ErrorKind::QuotaExceeded;
/// The header of a short frame from a client, mask included.
const HEADER_BYTES: usize = 6;

/// Only control frames are sent through it. Messages go through the [`Outbound`].
pub(super) type WebSocket = WebSocketStream<Duplex>;

/// `unread` came with the handshake.
pub(super) async fn open(
    stream: Transport,
    unread: Vec<u8>,
    oversized_readers: Arc<Semaphore>,
) -> (WebSocket, Arc<Outbound>) {
    let (reader, socket) = transport::split(stream);
    let outbound = Arc::new(Outbound::to(socket));
    let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0);
    let config = config.max_frame_size(Some(READABLE_FRAME_BYTES)).max_message_size(Some(READABLE_FRAME_BYTES));
    let duplex = Duplex { reader, outbound: outbound.clone(), unfinished_bytes: 0, oversized_readers, permit: None };
    (WebSocket::from_partially_read(duplex, unread, Role::Server, Some(config)).await, outbound)
}

/// The socket as the WebSocket library sees it. Dropping it closes the socket.
pub(super) struct Duplex {
    reader: ReadHalf,
    outbound: Arc<Outbound>,
    /// About how much the library holds of a message that has not all come.
    unfinished_bytes: usize,
    oversized_readers: Arc<Semaphore>,
    permit: Option<OwnedSemaphorePermit>,
}

impl Duplex {
    pub(super) fn note_whole(&mut self, frame: &Frame) {
        // A ping can come between the parts of a message.
        let is_control = frame.is_ping() || frame.is_pong();
        self.unfinished_bytes =
            if is_control { self.unfinished_bytes.saturating_sub(HEADER_BYTES + frame.len()) } else { 0 };
    }
}

impl Drop for Duplex {
    fn drop(&mut self) {
        self.outbound.drop_socket();
    }
}

impl AsyncRead for Duplex {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.unfinished_bytes > USUAL_FRAME_BYTES && self.permit.is_none() {
            self.permit = Some(self.oversized_readers.clone().try_acquire_owned().map_err(|_| OVERSIZED)?);
        }
        let before = buffer.filled().len();
        let read = Pin::new(&mut self.reader).poll_read(context, buffer);
        self.unfinished_bytes += buffer.filled().len() - before;
        read
    }
}

impl AsyncWrite for Duplex {
    /// All is taken at once, so that no message can get into the middle of a frame.
    fn poll_write(self: Pin<&mut Self>, _: &mut Context<'_>, frames: &[u8]) -> Poll<io::Result<usize>> {
        self.outbound.write_control(frames);
        Poll::Ready(Ok(frames.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use futures_util::{SinkExt, StreamExt};
    use parlor_room::Outgoing;
    use tokio::net::{TcpListener, TcpStream};

    use super::*;

    async fn both_ends() -> (TcpStream, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let peer = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        (listener.accept().await.unwrap().0, peer)
    }

    #[tokio::test]
    async fn frames_stay_whole_and_in_order_when_the_socket_is_full() {
        let (own, peer) = both_ends().await;
        fill_and_drain(Transport::Left(own), peer).await;
    }

    #[tokio::test]
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake or NASM")]
    async fn they_do_under_tls_too() {
        let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
        let (chain, key) = (vec![made.cert.der().clone()], made.key_pair.serialize_der().try_into().unwrap());
        let mut roots = rustls::RootCertStore::empty();
        roots.add_parsable_certificates(chain.clone());
        let server = rustls::ServerConfig::builder().with_no_client_auth().with_single_cert(chain, key).unwrap();
        let client = rustls::ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
        let (own, peer) = both_ends().await;
        let (own, peer) = tokio::join!(
            tokio_rustls::TlsAcceptor::from(Arc::new(server)).accept(own),
            tokio_rustls::TlsConnector::from(Arc::new(client)).connect("localhost".try_into().unwrap(), peer)
        );
        fill_and_drain(Transport::Right(own.unwrap().into()), peer.unwrap()).await;
    }

    async fn fill_and_drain(own: Transport, peer: impl AsyncRead + AsyncWrite + Unpin) {
        let (mut socket, outbound) = open(own, Vec::new(), Arc::new(Semaphore::new(0))).await;
        let mut expected = Vec::new();
        while outbound.try_send(false).is_some() {
            let text = format!("{}{}", expected.len(), " ".repeat(100_001));
            outbound.hold(Outgoing::Text(text.as_str().into()));
            outbound.flush();
            expected.push(Frame::text(format!("[{text}]")));
        }
        socket.send(Frame::Ping("ping".into())).await.unwrap();
        outbound.push(Outgoing::Ack(7));
        expected.extend([Frame::Ping("ping".into()), Frame::text(r#"[{"type":"ack","seq":7}]"#)]);

        let peer = WebSocketStream::from_raw_socket(peer, Role::Client, None).await;
        let reading = peer.take(expected.len()).map(Result::unwrap).collect::<Vec<_>>();
        let (heard, left) = tokio::join!(reading, outbound.send_all(true));
        assert!(left.is_some() && heard == expected);
    }
}
