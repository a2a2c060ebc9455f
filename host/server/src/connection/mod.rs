//! One WebSocket, from its opening to its end.

mod records;
mod requests;
mod socket;

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use parlor_model::limits;
use parlor_protocol::{ClientMessage, Error, ErrorCode, HostMessage, decode_frame};
use prometheus_client::metrics::gauge::Gauge;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{self, Message as Frame};

pub(crate) use self::requests::Requests;
use self::socket::WebSocket;
use crate::addresses::{Address, AddressLimit};
use crate::bucket::Bucket;
use crate::client::Client;
use crate::outbound::{Outbound, Remaining, too_slow};
use crate::rates::Rates;
use crate::tasks::Tasks;
use crate::transport::{self, Transport};

const SILENCE_TIMEOUT: Duration = Duration::from_millis(limits::SILENCE_MILLIS);
/// A client that has been quiet for this long is sent a WebSocket ping.
const PING_AFTER: Duration = Duration::from_millis(2500);
const FREEZE: Duration = Duration::from_millis(limits::FREEZE_MILLIS);
const ACK_DELAY: Duration = Duration::from_millis(200);
/// So long the peer has to read the last messages before the socket is reset.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

pub(crate) struct Connections {
    pub(crate) requests: Requests,
    pub(crate) rates: Arc<Rates>,
    pub(crate) per_address: AddressLimit,
    pub(crate) open: Gauge,
    pub(crate) tasks: Tasks,
}

struct Connection<'a> {
    client: Client,
    requests: &'a Requests,
    /// Frames over the rate are refused, and too many of those end the connection.
    refusals: Bucket,
}

impl Connections {
    /// `unread` came with the request for the upgrade.
    pub(crate) async fn serve(self: Arc<Self>, stream: Transport, unread: Vec<u8>, address: Option<Address>) {
        let local = transport::socket(&stream).local_addr().ok();
        let (mut socket, outbound) = socket::open(stream, unread, self.rates.oversized_readers.clone()).await;
        let mut connection = Connection {
            client: Client::new(outbound.clone(), address, local, self.rates.clone()),
            requests: &self.requests,
            refusals: Bucket::new(limits::MESSAGES_PER_SECOND.into(), 5 * u64::from(limits::MESSAGE_BURST)),
        };
        let permit = self.per_address.acquire(address);
        if permit.is_none() {
            let most = self.per_address.most(address);
            let text = format!("your address has all the connections that this host allows it ({most})");
            outbound.close(ErrorCode::TooManyConnections.because(text));
        }
        self.open.inc();
        let exchange = AssertUnwindSafe(connection.exchange(&mut socket, &self.tasks));
        let is_ours_to_close = exchange.catch_unwind().await.unwrap_or(true);
        self.open.dec();
        outbound.seal();
        self.requests.handshake.end_session(connection.client).await;
        // A host that stops does not wait for the goodbye.
        drop((self, permit));
        _ = timeout(CLOSE_TIMEOUT, say_goodbye(&mut socket, &outbound, is_ours_to_close)).await;
    }
}

async fn say_goodbye(socket: &mut WebSocket, outbound: &Outbound, is_ours_to_close: bool) {
    if is_ours_to_close {
        _ = socket.send(Frame::Close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() }))).await;
        outbound.send_all(false).await;
    }
    // Reading sends the answer to the peer's close. Unread data would reset the socket, with the last messages in it.
    while let Some(Ok(frame)) = socket.next().await {
        if matches!(frame, Frame::Close(_)) {
            return;
        }
    }
    if is_ours_to_close {
        std::future::pending().await
    }
}

impl Connection<'_> {
    /// Returns whether the host ended it, and not the peer or the network.
    async fn exchange(&mut self, socket: &mut WebSocket, tasks: &Tasks) -> bool {
        let outbound = self.client.outbound.clone();
        let mut opened = self.client.opened;
        let mut heard = opened;
        let mut is_ack_timer_set = false;
        let mut ping_timer = pin!(sleep(PING_AFTER));
        let mut ack_timer = pin!(sleep(Duration::ZERO));
        let mut stopped = pin!(tasks.stopped());
        loop {
            let mut is_ack_overdue = false;
            tokio::select! {
                biased;
                () = outbound.changed() => {}
                () = &mut ack_timer, if is_ack_timer_set => {
                    is_ack_overdue = true;
                    is_ack_timer_set = false;
                }
                frame = socket.next() => {
                    match frame {
                        Some(Ok(Frame::Close(_))) | None => return false,
                        Some(Ok(frame)) => {
                            socket.get_mut().note_whole(&frame);
                            self.receive(frame).await;
                        }
                        Some(Err(error)) => match explain(&error) {
                            Some(error) => outbound.close(error),
                            None => return false,
                        },
                    }
                    heard = Instant::now();
                    self.check_hello(heard - opened);
                    // A socket that always has more must not keep its thread from the others.
                    tokio::task::coop::consume_budget().await;
                    continue;
                }
                () = &mut ping_timer => {
                    // The host's own freeze is not the peer's silence.
                    if ping_timer.deadline().elapsed() > FREEZE {
                        opened += ping_timer.deadline().elapsed();
                        heard = Instant::now() - PING_AFTER;
                    }
                    let now = Instant::now();
                    let quiet = now - heard;
                    self.check_hello(now - opened);
                    let ping = Frame::Ping(Default::default());
                    if quiet >= SILENCE_TIMEOUT || (quiet >= PING_AFTER && socket.send(ping).await.is_err()) {
                        return false;
                    }
                    let next_ping = if quiet < PING_AFTER { heard } else { now } + PING_AFTER;
                    ping_timer.as_mut().reset(next_ping.min(heard + SILENCE_TIMEOUT));
                }
                () = &mut stopped => outbound.close(ErrorCode::Unavailable.because("the host is stopping")),
            }
            let Some(Remaining { holds_ack, closed }) = outbound.send_all(is_ack_overdue).await else { return false };
            if closed {
                return true;
            }
            if holds_ack && !is_ack_timer_set {
                ack_timer.set(sleep_until(Instant::now() + ACK_DELAY));
            }
            is_ack_timer_set = holds_ack;
        }
    }

    fn check_hello(&self, age: Duration) {
        if self.client.account.is_none() && age.as_millis() >= limits::HELLO_MILLIS.into() {
            self.client.outbound.close(ErrorCode::HelloFirst.because("no hello came in time"));
        }
    }

    async fn receive(&mut self, frame: Frame) {
        let now = Instant::now();
        let text = match &frame {
            Frame::Text(text) => text.as_str(),
            Frame::Binary(_) => return self.refuse_frame(now, ErrorCode::BadMessage.because("frames must be text")),
            _ if self.client.quotas.messages.take(now, 1) => return,
            _ => return self.refuse_frame(now, too_fast()),
        };
        if text.len() > limits::FRAME_BYTES {
            _ = self.refusals.spend(now, text.len() as u64 / 1024);
            return self.refuse_frame(now, too_large());
        }
        if !self.client.quotas.admits_frame(now, text.len()) {
            return self.refuse_frame(now, too_fast());
        }
        for (index, message) in decode_frame::<ClientMessage>(text).into_iter().enumerate() {
            if self.client.outbound.is_closed() {
                return;
            }
            if index > 0 && !self.client.quotas.messages.take(now, 1) {
                return self.refuse_frame(now, too_fast());
            }
            let result = match message {
                Ok(message) => self.requests.handle(&mut self.client, now, message).await,
                Err(error) => Err(error),
            };
            if let Err(error) = result {
                self.client.outbound.send(HostMessage::Error(error));
            }
            // One small frame can ask for many large answers, which must not pile up for a peer that does not read.
            if self.client.outbound.waiting_bytes() > limits::FRAME_BYTES
                && self.client.outbound.send_all(false).await.is_none()
            {
                return self.client.outbound.close(too_slow());
            }
        }
    }

    fn refuse_frame(&mut self, now: Instant, error: Error) {
        if self.refusals.take(now, 1) {
            self.client.outbound.send(HostMessage::Error(error))
        } else {
            self.client.outbound.close(error)
        }
    }
}

/// What to tell a peer whose frame broke the stream.
fn explain(error: &tungstenite::Error) -> Option<Error> {
    match error {
        tungstenite::Error::Capacity(_) => Some(too_large()),
        tungstenite::Error::Io(error) if error.kind() == socket::OVERSIZED => Some(too_large()),
        tungstenite::Error::Utf8(_) => Some(ErrorCode::BadMessage.because("the frame is not UTF-8")),
        _ => None,
    }
}

fn too_large() -> Error {
    ErrorCode::TooLarge.because(format!("a frame can have at most {} bytes", limits::FRAME_BYTES))
}

fn too_fast() -> Error {
    ErrorCode::RateLimited.because("you send too fast, and this was dropped; wait a moment and send it again")
}
