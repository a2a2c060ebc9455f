//! What waits to be sent to one client or bot.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use parking_lot::Mutex;
use parlor_model::{RoomCode, limits};
use parlor_protocol::{Error, ErrorCode, HostMessage, Message, encode_frame};
use parlor_room::{Link, Outgoing};
use tokio::sync::Notify;

#[derive(Default)]
struct Queue {
    texts: Vec<Arc<str>>,
    bytes: usize,
    /// It comes after all of `texts`.
    ack: Option<u64>,
    closed: bool,
}

impl Queue {
    fn write_ack(&mut self) {
        self.texts.extend(self.ack.take().map(|seq| HostMessage::Ack { seq }.encode().into()));
    }

    fn end_with(&mut self, last: HostMessage) {
        self.write_ack();
        self.texts.push(last.encode().into());
        self.closed = true;
    }
}

#[derive(Default)]
pub(crate) struct Outbound {
    queue: Mutex<Queue>,
    changed: Notify,
}

pub(crate) struct Taken {
    pub(crate) frame: Option<String>,
    /// An ack is waiting for something to ride with.
    pub(crate) holds_ack: bool,
    /// Nothing follows.
    pub(crate) closed: bool,
}

impl Outbound {
    pub(crate) fn push(&self, outgoing: Outgoing) {
        let mut queue = self.queue.lock();
        match outgoing {
            _ if queue.closed => return,
            Outgoing::Text(text) if queue.bytes + text.len() > limits::SEND_QUEUE_BYTES => {
                *queue = Queue::default();
                let text = "you read too slowly; connect again and resume";
                queue.end_with(HostMessage::Error(ErrorCode::TooSlow.because(text)));
            }
            Outgoing::Text(text) => {
                queue.write_ack();
                queue.bytes += text.len();
                queue.texts.push(text);
            }
            Outgoing::Ack(seq) => {
                if queue.ack.replace(seq).is_some() || !queue.texts.is_empty() {
                    return;
                }
            }
            Outgoing::Dismissed => {}
            Outgoing::Lost => {
                let text = "the host could not save your room, which is paused; connect again and resume";
                queue.end_with(HostMessage::Error(ErrorCode::Unavailable.because(text)));
            }
        }
        drop(queue);
        self.changed.notify_one();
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

    pub(crate) async fn changed(&self) {
        self.changed.notified().await;
    }

    /// Everything that waits, as one frame. An ack alone is left unless it is `overdue`.
    pub(crate) fn take(&self, overdue: bool) -> Taken {
        let mut queue = self.queue.lock();
        if overdue || !queue.texts.is_empty() {
            queue.write_ack();
        }
        queue.bytes = 0;
        let frame = (!queue.texts.is_empty()).then(|| encode_frame(queue.texts.drain(..)));
        Taken { frame, holds_ack: queue.ack.is_some(), closed: queue.closed }
    }
}

/// One stay of a connection or a bot in a room.
pub(crate) struct Visit {
    pub(crate) room: RoomCode,
    pub(crate) outbound: Arc<Outbound>,
    /// The size of its requests in the room's mailbox.
    pub(crate) queued: AtomicUsize,
    over: AtomicBool,
}

impl Visit {
    pub(crate) fn new(room: RoomCode, outbound: Arc<Outbound>) -> Arc<Self> {
        Arc::new(Self { room, outbound, queued: AtomicUsize::new(0), over: AtomicBool::new(false) })
    }

    pub(crate) fn is_over(&self) -> bool {
        self.over.load(Ordering::Acquire)
    }

    pub(crate) fn end(&self) {
        self.over.store(true, Ordering::Release);
    }
}

impl Link for Visit {
    fn deliver(&self, outgoing: Outgoing) {
        if matches!(outgoing, Outgoing::Dismissed | Outgoing::Lost) {
            self.end();
        }
        self.outbound.push(outgoing);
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
        assert!(matches!(outbound.take(false), Taken { frame: None, holds_ack: true, .. }));
        outbound.push(text("{}"));
        outbound.push(Outgoing::Ack(3));
        let frame = r#"[{"type":"ack","seq":2},{},{"type":"ack","seq":3}]"#;
        assert_eq!(outbound.take(false).frame.as_deref(), Some(frame));
        outbound.push(Outgoing::Ack(4));
        assert_eq!(outbound.take(true).frame.as_deref(), Some(r#"[{"type":"ack","seq":4}]"#));
    }

    #[test]
    fn an_overflow_leaves_no_gap_that_the_reader_could_miss() {
        let outbound = Outbound::default();
        let half = " ".repeat(limits::SEND_QUEUE_BYTES / 2);
        [text(&half), Outgoing::Ack(1), text(&half), text("{}"), Outgoing::Ack(2)]
            .into_iter()
            .for_each(|o| outbound.push(o));
        let Taken { frame, closed, .. } = outbound.take(true);
        assert!(closed);
        assert!(
            frame.is_some_and(
                |frame| frame.starts_with(r#"[{"type":"error","code":"too_slow""#) && !frame.contains("ack")
            )
        );
    }
}
