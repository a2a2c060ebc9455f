//! The sending half of a client's socket.

use std::collections::VecDeque;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};

use tokio::io::AsyncWrite;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::transport::WriteHalf;

/// It never waits, and keeps what the socket does not take.
pub(super) struct Writer {
    socket: WriteHalf,
    unsent: VecDeque<u8>,
    /// Whether TLS may hold bytes that the socket has not taken.
    is_unflushed: bool,
}

impl Writer {
    pub(super) fn new(socket: WriteHalf) -> Self {
        Self { socket, unsent: VecDeque::new(), is_unflushed: false }
    }

    pub(super) fn is_backed_up(&self) -> bool {
        !self.unsent.is_empty() || self.is_unflushed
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
        match &self.socket {
            _ if self.is_backed_up() => self.unsent.extend(frames),
            WriteHalf::Left(plain) => self.unsent.extend(&frames[plain.try_write(frames).unwrap_or(0)..]),
            WriteHalf::Right(_) => {
                self.unsent.extend(frames);
                self.is_unflushed = true;
                // No task is waiting to drain, so no waker is lost.
                _ = self.poll_drain(&mut Context::from_waker(Waker::noop()));
            }
        }
    }

    pub(super) fn poll_drain(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        while !self.unsent.is_empty() {
            match ready!(Pin::new(&mut self.socket).poll_write(context, self.unsent.as_slices().0))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                sent => drop(self.unsent.drain(..sent)),
            }
        }
        ready!(Pin::new(&mut self.socket).poll_flush(context))?;
        (self.unsent, self.is_unflushed) = (VecDeque::new(), false);
        Poll::Ready(Ok(()))
    }
}
