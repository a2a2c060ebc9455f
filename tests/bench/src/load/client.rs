//! One player's connection. It acts on schedule whether or not it has been answered.

use std::collections::VecDeque;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Context;
use futures_util::SinkExt;
use parlor_model::{MatchTime, Seat};
use parlor_protocol::{ClientMessage, Error, ErrorCode, HostMessage, decode_frame};
use tokio::time::{Instant, sleep};
use tokio_tungstenite::tungstenite::Message as Frame;

use super::entry::{Return, Seated, come_back};
use super::wire::{Dialect, last_number};
use super::{Crowd, Phase, Target};
use crate::play::Player;

const STARTED: &str = r#"{"type":"match_started""#;
/// A frame with none of these needs no parsing.
const NOTABLE: [&str; 4] = [r#"{"type":"moved""#, r#"{"type":"match_"#, r#"{"type":"error""#, r#"{"type":"reset""#];
const RECONNECT_GAP: Duration = Duration::from_millis(250);

struct Unanswered {
    sent: Instant,
    frame: Frame,
    /// The window that it was sent in.
    window: u32,
}

pub(super) struct Client {
    crowd: Rc<Crowd>,
    room: u32,
    seat: Seat,
    seated: Seated,
    /// The player of the running match, and the time of its start.
    playing: Option<(Box<dyn Player>, Instant)>,
    has_played: bool,
    answered: u64,
    unanswered: VecDeque<Unanswered>,
    /// The number of the last game message.
    heard: u64,
    /// The first action that was not yet due at the last reconnection.
    resumed_at: Option<u64>,
    /// Where a host has said that the room is now.
    moved_to: Option<String>,
}

impl Client {
    pub(super) fn new(crowd: Rc<Crowd>, room: u32, seat: Seat, seated: Seated) -> Self {
        let (playing, has_played, answered, unanswered, heard, resumed_at, moved_to) = Default::default();
        Self { crowd, room, seat, seated, playing, has_played, answered, unanswered, heard, resumed_at, moved_to }
    }

    pub(super) async fn run(mut self) -> anyhow::Result<()> {
        let dialect = self.crowd.target.dialect();
        if dialect != Dialect::Parlor {
            self.begin()?;
        }
        let mut timer = pin!(sleep(Duration::ZERO));
        while self.crowd.phase.get() != Phase::Leaving {
            let playing = self.playing.as_ref().filter(|_| self.crowd.phase.get() != Phase::Resting);
            let due = playing.and_then(|(player, start)| Some(*start + Duration::from_millis(player.due()?.0)));
            if let Some(due) = due.filter(|&due| due != timer.deadline() || timer.is_elapsed()) {
                timer.as_mut().reset(due);
            }
            let result = tokio::select! {
                biased;
                frame = self.seated.socket.receive() => match frame {
                    Ok(frame) => self.hear(dialect.text(&frame).unwrap_or_default()).await,
                    Err(error) => Err(error),
                },
                () = &mut timer, if due.is_some() => self.act(dialect).await,
            };
            match result {
                Err(error) if self.crowd.phase.get() == Phase::Outage && !error.is::<Error>() => {
                    Box::pin(self.reconnect()).await?;
                }
                result => result?,
            }
        }
        self.seated.socket.send(ClientMessage::LeaveRoom).await?;
        // The host closes after it has read the request.
        self.seated.socket.0.close(None).await?;
        while self.seated.socket.receive().await.is_ok() {}
        Ok(())
    }

    fn begin(&mut self) -> anyhow::Result<()> {
        self.playing = Some((self.crowd.workload.player(self.room, self.seat)?, Instant::now()));
        (self.answered, self.heard) = (0, 0);
        self.crowd.tally.borrow_mut().playing += u32::from(!self.has_played);
        self.has_played = true;
        Ok(())
    }

    async fn act(&mut self, dialect: Dialect) -> anyhow::Result<()> {
        let Some((player, start)) = &mut self.playing else { return Ok(()) };
        let sent = Instant::now();
        let first = self.unanswered.len();
        for action in player.act(MatchTime((sent - *start).as_millis() as u64))? {
            if self.unanswered.len() >= self.crowd.workload.most_unanswered {
                break;
            }
            let frame = dialect.act(self.room, self.seat, self.answered + self.unanswered.len() as u64 + 1, &action);
            let window = self.crowd.tally.borrow_mut().note_sent(sent - (*start + Duration::from_millis(action.at.0)));
            self.unanswered.push_back(Unanswered { sent, frame, window });
        }
        self.send_from(first).await
    }

    async fn send_from(&mut self, first: usize) -> anyhow::Result<()> {
        for action in self.unanswered.range(first..) {
            self.seated.socket.0.send(action.frame.clone()).await?;
        }
        Ok(())
    }

    async fn hear(&mut self, frame: &str) -> anyhow::Result<()> {
        if let Some(pong) = self.crowd.target.dialect().pong(frame) {
            return Ok(self.seated.socket.0.send(pong).await?);
        }
        let mut text = frame;
        if self.seated.token.is_some() {
            if self.seated.starts || NOTABLE.iter().any(|notable| frame.contains(notable)) {
                // The counters start again there.
                if let Some(start) = frame.find(STARTED) {
                    self.settle(&frame[..start]);
                    text = &frame[start..];
                }
                Box::pin(self.heed(frame)).await?;
            }
            self.heard = last_number(text, r#""n":"#).unwrap_or(self.heard);
        }
        self.settle(text);
        if let Some((player, _)) = self.playing.as_mut().filter(|_| !frame.is_empty()) {
            player.hear(frame);
        }
        Ok(())
    }

    fn settle(&mut self, text: &str) {
        let last = self.crowd.target.dialect().answered(text, self.seat).unwrap_or_default();
        while self.answered < last
            && let Some(action) = self.unanswered.pop_front()
        {
            self.answered += 1;
            let mut tally = self.crowd.tally.borrow_mut();
            tally.note_answer(action.window, self.room, action.sent.elapsed());
            tally.resumed += u32::from(self.resumed_at.take_if(|seq| *seq <= self.answered).is_some());
        }
    }

    async fn heed(&mut self, frame: &str) -> anyhow::Result<()> {
        for message in decode_frame(frame) {
            match message? {
                HostMessage::Room(room) if self.seated.starts && room.seats.len() == 2 => {
                    self.seated.starts = false;
                    self.seated.socket.send(ClientMessage::Start).await?;
                }
                HostMessage::MatchStarted { .. } => self.begin()?,
                HostMessage::MatchOver { .. } => {
                    self.playing = None;
                    self.crowd.tally.borrow_mut().matches += u32::from(self.seat == Seat(0));
                    self.seated.socket.send(ClientMessage::Rematch).await?;
                }
                HostMessage::Reset { seq, .. } => {
                    anyhow::ensure!(seq >= self.answered, ErrorCode::OutOfOrder.because("an answered action is lost"));
                }
                HostMessage::Error(Error { code: ErrorCode::Refused | ErrorCode::NoMatch, .. }) => {
                    self.crowd.tally.borrow_mut().refused += 1;
                }
                HostMessage::Moved { url } => self.moved_to = Some(url),
                HostMessage::Error(error) => return Err(error.into()),
                _ => {}
            }
        }
        Ok(())
    }

    /// If the host has lost an action that it had answered, the next one is out of order, and the run fails.
    async fn reconnect(&mut self) -> anyhow::Result<()> {
        let Target::Parlor { urls, .. } = &self.crowd.target else { anyhow::bail!("only Parlor can be resumed") };
        let mut hosts = urls.iter().cycle().skip(self.room as usize / urls.len());
        self.seated.socket = loop {
            if self.moved_to.is_none() {
                sleep(RECONNECT_GAP).await;
            }
            let url = self.moved_to.take().or_else(|| hosts.next().cloned()).context("there is no host")?;
            match come_back(&url, self.seated.token.clone()).await {
                Ok(Return::Seated(socket)) => break *socket,
                Ok(Return::Moved(url)) => self.moved_to = Some(url),
                Ok(Return::RoomIsGone) => anyhow::bail!("a player's room is gone"),
                Err(_) => {}
            }
        };
        self.seated.socket.send(ClientMessage::Resume { after: Some(self.heard), match_id: None, hash: None }).await?;
        self.send_from(0).await?;
        self.act(Dialect::Parlor).await?;
        self.resumed_at = Some(self.answered + self.unanswered.len() as u64 + 1);
        Ok(())
    }
}
