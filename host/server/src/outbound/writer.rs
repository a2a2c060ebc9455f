//! The sending half of a client's socket.

use std::collections::VecDeque;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::AsyncWrite;
use tokio::net::tcp::OwnedWriteHalf;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

/// It never waits, and keeps what the socket does not take.
pub(super) struct Writer {
    socket: OwnedWriteHalf,
    unsent: VecDeque<u8>,
}

impl Writer {
    pub(super) fn new(socket: OwnedWriteHalf) -> Self {
        Self { socket, unsent: VecDeque::new() }
    }

    pub(super) fn is_backed_up(&self) -> bool {
        !self.unsent.is_empty()
    }

    pub(super) fn write_text(&mut self, text: &str) {
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..Default::default() };
        let length = text.len();
        let mut frame = Vec::with_capacity(header.len(length as u64) + length);
        header.format(length as u64, &mut frame).expect("a vector takes any bytes");
        frame.extend(text.as_bytes());
        self.write(&frame);
    }

    /// Takes whole frames. An error comes again when the rest is drained.
    pub(super) fn write(&mut self, frames: &[u8]) {
        let sent = if self.is_backed_up() { 0 } else { self.socket.try_write(frames).unwrap_or(0) };
        self.unsent.extend(&frames[sent..]);
    }

    pub(super) fn poll_drain(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        while self.is_backed_up() {
            match ready!(Pin::new(&mut self.socket).poll_write(context, self.unsent.as_slices().0))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                sent => drop(self.unsent.drain(..sent)),
            }
        }
        self.unsent = VecDeque::new();
        Poll::Ready(Ok(()))
    }
}
