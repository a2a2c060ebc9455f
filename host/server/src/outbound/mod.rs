//! What waits to be sent to one client or bot.

mod writer;

use std::future::poll_fn;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::task::Poll;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::{RoomCode, limits};
use parlor_protocol::{Error, ErrorCode, HostMessage, Message, encode_frame};
use parlor_room::{Outgoing, Recipient};
use tokio::sync::Notify;
use tokio::time::timeout;

use self::writer::Writer;
use crate::transport::WriteHalf;

const WRITE_TIMEOUT: Duration = Duration::from_millis(limits::SILENCE_MILLIS);

pub(crate) fn too_slow() -> Error {
    ErrorCode::TooSlow.because("you read too slowly; connect again and resume")
}

#[derive(Default)]
struct Queue {
    texts: Vec<Arc<str>>,
    bytes: usize,
    /// It comes after all of `texts`.
    ack: Option<u64>,
    closed: bool,
    /// A call of `flush` is on its way.
    is_held: bool,
    /// The socket is being closed, so no message may follow.
    is_sealed: bool,
    /// A bot has none.
    writer: Option<Writer>,
}

impl Queue {
    fn add(&mut self, outgoing: Outgoing) {
        match outgoing {
            _ if self.closed => {}
            Outgoing::Text(text) if self.bytes + text.len() > limits::SEND_QUEUE_BYTES => {
                self.texts = Vec::new();
                self.ack = None;
                self.end_with(HostMessage::Error(too_slow()));
            }
            Outgoing::Text(text) => {
                self.write_ack();
                self.bytes += text.len();
                self.texts.push(text);
            }
            Outgoing::Ack(seq) => self.ack = Some(seq),
            Outgoing::Dismissed => {}
            Outgoing::Lost => {
                let text = "the host could not save your room, which is paused; connect again and resume";
                self.end_with(HostMessage::Error(ErrorCode::Unavailable.because(text)));
            }
        }
    }

    fn write_ack(&mut self) {
        self.texts.extend(self.ack.take().map(|seq| HostMessage::Ack { seq }.encode().into()));
    }

    fn end_with(&mut self, last: HostMessage) {
        self.write_ack();
        self.texts.push(last.encode().into());
        self.closed = true;
    }

    /// Everything that waits, as one frame. An ack alone is remaining unless it is `overdue`.
    fn take_frame(&mut self, overdue: bool) -> Option<String> {
        if overdue || !self.texts.is_empty() {
            self.write_ack();
        }
        self.bytes = 0;
        (!self.texts.is_empty()).then(|| encode_frame(self.texts.drain(..)))
    }

    fn remaining(&self) -> Remaining {
        Remaining { holds_ack: self.ack.is_some(), closed: self.closed }
    }

    /// Returns none if there is no socket, or it is full.
    fn try_send(&mut self, overdue: bool) -> Option<Remaining> {
        if !self.writer.as_ref()?.is_backed_up()
            && !self.is_sealed
            && let Some(frame) = self.take_frame(overdue)
        {
            self.writer.as_mut()?.write_text(&frame);
        }
        (!self.writer.as_ref()?.is_backed_up()).then(|| self.remaining())
    }
}

#[derive(Default)]
pub(crate) struct Outbound {
    queue: Mutex<Queue>,
    changed: Notify,
}

/// What remains when the messages have gone.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Remaining {
    /// An ack is waiting for something to ride with.
    pub(crate) holds_ack: bool,
    /// Nothing follows.
    pub(crate) closed: bool,
}

impl Outbound {
    pub(crate) fn to(socket: WriteHalf) -> Self {
        let writer = Some(Writer::new(socket));
        Self { queue: Mutex::new(Queue { writer, ..Queue::default() }), changed: Notify::new() }
    }

    /// The reader's own task sends it.
    pub(crate) fn push(&self, outgoing: Outgoing) {
        self.queue.lock().add(outgoing);
        self.changed.notify_one();
    }

    /// See [`Recipient::hold`].
    pub(crate) fn hold(&self, outgoing: Outgoing) -> bool {
        let mut queue = self.queue.lock();
        queue.add(outgoing);
        !mem::replace(&mut queue.is_held, true)
    }

    /// Sends from this thread, and wakes the reader's task only if that leaves something to do.
    pub(crate) fn flush(&self) {
        let mut queue = self.queue.lock();
        queue.is_held = false;
        if queue.try_send(false) != Some(Remaining::default()) {
            self.changed.notify_one();
        }
    }

    pub(crate) fn send(&self, message: HostMessage) {
        self.push(message.into());
    }

    pub(crate) fn close(&self, error: Error) {
        self.close_with(HostMessage::Error(error));
    }

    /// The connection ends after what is queued, and this.
    pub(crate) fn close_with(&self, last: HostMessage) {
        let mut queue = self.queue.lock();
        if !queue.closed {
            queue.end_with(last);
            self.changed.notify_one();
        }
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.queue.lock().closed
    }

    pub(crate) fn waiting_bytes(&self) -> usize {
        self.queue.lock().bytes
    }

    pub(crate) async fn changed(&self) {
        self.changed.notified().await;
    }

    /// Hands the next frame to a bot, which has no socket.
    pub(crate) fn take(&self, overdue: bool) -> (Option<String>, Remaining) {
        let mut queue = self.queue.lock();
        (queue.take_frame(overdue), queue.remaining())
    }

    pub(crate) fn try_send(&self, overdue: bool) -> Option<Remaining> {
        self.queue.lock().try_send(overdue)
    }

    /// Returns none if the peer has gone, or has stalled.
    pub(crate) async fn send_all(&self, overdue: bool) -> Option<Remaining> {
        loop {
            if let Some(remaining) = self.try_send(overdue) {
                return Some(remaining);
            }
            let drained = poll_fn(|context| match &mut self.queue.lock().writer {
                Some(writer) => writer.poll_drain(context).map(Result::ok),
                None => Poll::Ready(None),
            });
            timeout(WRITE_TIMEOUT, drained).await.ok()??;
        }
    }

    pub(crate) fn write_control(&self, frames: &[u8]) {
        if let Some(writer) = &mut self.queue.lock().writer {
            writer.write(frames);
            if writer.is_backed_up() {
                self.changed.notify_one();
            }
        }
    }

    pub(crate) fn seal(&self) {
        self.queue.lock().is_sealed = true;
    }

    pub(crate) fn drop_socket(&self) {
        self.queue.lock().writer = None;
    }
}

/// What ties a connection or a bot to a room, from its entry until it leaves.
pub(crate) struct RoomLink {
    pub(crate) room: RoomCode,
    pub(crate) outbound: Arc<Outbound>,
    /// The size of its requests in the room's mailbox.
    pub(crate) queued: AtomicUsize,
    over: AtomicBool,
}

impl RoomLink {
    pub(crate) fn new(room: RoomCode, outbound: Arc<Outbound>) -> Arc<Self> {
        Arc::new(Self { room, outbound, queued: AtomicUsize::new(0), over: AtomicBool::new(false) })
    }

    pub(crate) fn is_over(&self) -> bool {
        self.over.load(Ordering::Acquire)
    }

    pub(crate) fn end(&self) {
        self.over.store(true, Ordering::Release);
    }

    fn end_if_last(&self, outgoing: &Outgoing) {
        if matches!(outgoing, Outgoing::Dismissed | Outgoing::Lost) {
            self.end();
        }
    }
}

impl Recipient for RoomLink {
    fn deliver(&self, outgoing: Outgoing) {
        self.end_if_last(&outgoing);
        self.outbound.push(outgoing);
    }

    fn hold(&self, outgoing: Outgoing) -> bool {
        self.end_if_last(&outgoing);
        self.outbound.hold(outgoing)
    }

    fn flush(&self) {
        self.outbound.flush();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(json: &str) -> Outgoing {
        Outgoing::Text(json.into())
    }

    #[test]
    fn acks_merge_and_wait_but_keep_their_place() {
        let outbound = Outbound::default();
        outbound.push(Outgoing::Ack(1));
        outbound.push(Outgoing::Ack(2));
        assert!(matches!(outbound.take(false), (None, Remaining { holds_ack: true, .. })));
        outbound.push(text("{}"));
        outbound.push(Outgoing::Ack(3));
        let frame = r#"[{"type":"ack","seq":2},{},{"type":"ack","seq":3}]"#;
        assert_eq!(outbound.take(false).0.as_deref(), Some(frame));
        outbound.push(Outgoing::Ack(4));
        assert_eq!(outbound.take(true).0.as_deref(), Some(r#"[{"type":"ack","seq":4}]"#));
    }

    #[test]
    fn an_overflow_leaves_no_gap_that_the_reader_could_miss() {
        let outbound = Outbound::default();
        let half = " ".repeat(limits::SEND_QUEUE_BYTES / 2);
        [text(&half), Outgoing::Ack(1), text(&half), text("{}"), Outgoing::Ack(2)]
            .into_iter()
            .for_each(|o| outbound.push(o));
        let (frame, Remaining { closed, .. }) = outbound.take(true);
        assert!(closed);
        assert!(
            frame.is_some_and(
                |frame| frame.starts_with(r#"[{"type":"error","code":"too_slow""#) && !frame.contains("ack")
            )
        );
    }
}
