//! One WebSocket, from its opening to its end.

mod entering;
mod entry;
mod hello;
mod outbound;
mod proof;
mod quick_match;
mod quotas;
mod requests;
mod socket;

use std::net::SocketAddr;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use parlor_model::limits;
use parlor_protocol::{ClientMessage, Error, ErrorCode, HostMessage, decode_frame};
use parlor_room::Person;
use parlor_store::TokenHash;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{self, Message as Frame};

use self::outbound::Left;
pub(crate) use self::outbound::{Outbound, RoomLink};
use self::quotas::Quotas;
use self::socket::WebSocket;
use crate::bucket::Bucket;
use crate::rooms::Mailbox;
use crate::sessions::Address;
use crate::shared::Shared;

const SILENCE: Duration = Duration::from_millis(limits::SILENCE_MILLIS);
/// A client that has been quiet for this long is sent a WebSocket ping.
const PING_AFTER: Duration = Duration::from_millis(2500);
const FREEZE: Duration = Duration::from_millis(limits::FREEZE_MILLIS);
const ACK_WAIT: Duration = Duration::from_millis(200);
/// For the peer to read the last words before the socket is reset.
const LINGER: Duration = Duration::from_millis(500);

struct Connection {
    shared: Arc<Shared>,
    address: Option<Address>,
    /// This host's end of the socket.
    local: Option<SocketAddr>,
    opened: Instant,
    outbound: Arc<Outbound>,
    /// From the hello on.
    person: Option<Person>,
    token: Option<TokenHash>,
    /// Whether the client has shown that it keeps its token, so that its nick is worth holding.
    keeps_token: bool,
    room: Option<CurrentRoom>,
    quotas: Quotas,
    /// Frames over the rate are refused, and too many of those end the connection.
    refusals: Bucket,
}

struct CurrentRoom {
    link: Arc<RoomLink>,
    mailbox: Mailbox,
}

/// `unread` came with the handshake.
pub(crate) async fn run(shared: Arc<Shared>, stream: TcpStream, unread: Vec<u8>, address: Option<Address>) {
    let opened = Instant::now();
    let local = stream.local_addr().ok();
    let (mut socket, outbound) = socket::open(stream, unread, shared.rates.oversized_readers.clone()).await;
    let mut connection = Connection {
        address,
        local,
        opened,
        outbound: outbound.clone(),
        person: None,
        token: None,
        keeps_token: false,
        room: None,
        quotas: Quotas::new(&shared.rates),
        refusals: Bucket::new(limits::MESSAGES_PER_SECOND.into(), 5 * u64::from(limits::MESSAGE_BURST)),
        shared,
    };
    let most = connection.shared.config.connections_per_address;
    let counted = connection.shared.sessions.per_address.count(address, most);
    if counted.is_none() {
        let text = format!("your address has all the connections that this host allows it ({most})");
        connection.outbound.close(ErrorCode::TooManyConnections.because(text));
    }
    connection.shared.metrics.connections.inc();
    let is_ours_to_close = AssertUnwindSafe(connection.exchange(&mut socket)).catch_unwind().await.unwrap_or(true);
    connection.shared.metrics.connections.dec();
    outbound.seal();
    connection.end().await;
    drop((connection, counted));
    _ = timeout(LINGER, say_goodbye(&mut socket, &outbound, is_ours_to_close)).await;
}

async fn say_goodbye(socket: &mut WebSocket, outbound: &Outbound, is_ours_to_close: bool) {
    if is_ours_to_close {
        _ = socket.send(Frame::Close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() }))).await;
        outbound.send_all(false).await;
    }
    // Reading sends the answer to the peer's close. Unread data would reset the socket, with the last words in it.
    while let Some(Ok(frame)) = socket.next().await {
        if matches!(frame, Frame::Close(_)) {
            return;
        }
    }
    if is_ours_to_close {
        std::future::pending().await
    }
}

impl Connection {
    /// Returns whether the host ended it, and not the peer or the network.
    async fn exchange(&mut self, socket: &mut WebSocket) -> bool {
        let outbound = self.outbound.clone();
        let mut opened = self.opened;
        let (mut heard, mut is_ack_timer_set) = (opened, false);
        let (mut pulse, mut ack_timer) = (pin!(sleep(PING_AFTER)), pin!(sleep(Duration::ZERO)));
        let mut stopped = pin!(self.shared.stopped());
        loop {
            let mut is_ack_overdue = false;
            tokio::select! {
                biased;
                () = outbound.changed() => {}
                () = &mut ack_timer, if is_ack_timer_set => (is_ack_overdue, is_ack_timer_set) = (true, false),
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
                () = &mut pulse => {
                    // The host's own freeze is not the peer's silence.
                    if pulse.deadline().elapsed() > FREEZE {
                        opened += pulse.deadline().elapsed();
                        heard = Instant::now() - PING_AFTER;
                    }
                    let (now, quiet) = (Instant::now(), heard.elapsed());
                    self.check_hello(now - opened);
                    if quiet >= SILENCE || (quiet >= PING_AFTER && socket.send(Frame::Ping(Default::default())).await.is_err()) {
                        return false;
                    }
                    pulse.as_mut().reset(if quiet < PING_AFTER { heard + PING_AFTER } else { (now + PING_AFTER).min(heard + SILENCE) });
                }
                () = &mut stopped => outbound.close(ErrorCode::Unavailable.because("the host is stopping")),
            }
            let Some(Left { holds_ack, closed }) = outbound.send_all(is_ack_overdue).await else { return false };
            if closed {
                return true;
            }
            if holds_ack && !is_ack_timer_set {
                ack_timer.set(sleep_until(Instant::now() + ACK_WAIT));
            }
            is_ack_timer_set = holds_ack;
        }
    }

    fn check_hello(&self, age: Duration) {
        if self.person.is_none() && age.as_millis() >= limits::HELLO_MILLIS.into() {
            self.outbound.close(ErrorCode::HelloFirst.because("no hello came in time"));
        }
    }

    async fn receive(&mut self, frame: Frame) {
        let now = Instant::now();
        let text = match &frame {
            Frame::Text(text) => text.as_str(),
            Frame::Binary(_) => return self.refuse_frame(now, ErrorCode::BadMessage.because("frames must be text")),
            _ if self.quotas.messages.take(now, 1) => return,
            _ => return self.refuse_frame(now, too_fast()),
        };
        if text.len() > limits::FRAME_BYTES {
            _ = self.refusals.spend(now, text.len() as u64 / 1024);
            return self.refuse_frame(now, too_large());
        }
        // Size counts too, or a client could have the host parse the largest frame at the full rate.
        if !self.quotas.messages.take(now, 1 + text.len() as u64 / 1024) {
            return self.refuse_frame(now, too_fast());
        }
        for (index, message) in decode_frame::<ClientMessage>(text).into_iter().enumerate() {
            if self.outbound.is_closed() {
                return;
            }
            if index > 0 && !self.quotas.messages.take(now, 1) {
                return self.refuse_frame(now, too_fast());
            }
            let result = match message {
                Ok(message) => self.handle(now, message).await,
                Err(error) => Err(error),
            };
            if let Err(error) = result {
                self.outbound.send(HostMessage::Error(error));
            }
            // One small frame can ask for many large answers, which must not pile up for a peer that does not read.
            if self.outbound.waiting_bytes() > limits::FRAME_BYTES && self.outbound.send_all(false).await.is_none() {
                return self.outbound.close(too_slow());
            }
        }
    }

    fn refuse_frame(&mut self, now: Instant, error: Error) {
        if self.refusals.take(now, 1) {
            self.outbound.send(HostMessage::Error(error))
        } else {
            self.outbound.close(error)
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

fn too_slow() -> Error {
    ErrorCode::TooSlow.because("you read too slowly; connect again and resume")
}

fn too_fast() -> Error {
    ErrorCode::RateLimited.because("you send too fast, and this was dropped; wait a moment and send it again")
}
