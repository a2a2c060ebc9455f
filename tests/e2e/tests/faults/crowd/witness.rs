//! What one viewer of one match sent and was told, read from the frames themselves and not from the client's logic.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use parlor_model::{Body, MatchId, Outcome, RoomCode, Seat};
use parlor_protocol::{ChatLine, ClientMessage, ErrorCode, GameMessage, HostMessage, decode_frame};
use parlor_room::replay::{Modules, Replay};

#[derive(Default)]
pub(super) struct Witness {
    pub(super) match_id: Option<MatchId>,
    pub(super) outcome: Option<Outcome>,
    /// The room that the viewer was shown to be in, and must stay in until the table breaks up.
    pub(super) room: Option<RoomCode>,
    pub(super) may_leave: bool,
    seat: Option<Seat>,
    /// The actions by number. A client that starts afresh uses the numbers again of those that never arrived.
    actions: BTreeMap<u64, Body>,
    /// The highest number that an ack, a reset or a message has accounted for.
    pub(super) acknowledged: u64,
    pub(super) messages: BTreeMap<u64, GameMessage>,
    /// The highest number of a message, or of one that a catch-up stood for.
    heard: u64,
    /// Whether the next message on this socket must follow `heard` directly. A resume may start earlier.
    in_step: bool,
    pub(super) chat: Vec<ChatLine>,
}

impl Witness {
    pub(super) fn sent(&mut self, frame: &str) -> Result<()> {
        for message in decode_frame(frame) {
            match message? {
                ClientMessage::Act(act) => {
                    let earlier = self.actions.insert(act.seq, act.action.clone());
                    let is_settled = act.seq <= self.acknowledged;
                    ensure!(!is_settled || earlier == Some(act.action), "lost: action {} was made again", act.seq);
                }
                ClientMessage::Resume { .. } => self.in_step = false,
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn received(&mut self, frame: &str) -> Result<()> {
        decode_frame(frame).into_iter().try_for_each(|message| self.note(message?))
    }

    fn note(&mut self, message: HostMessage) -> Result<()> {
        match message {
            HostMessage::Welcome(welcome) => {
                ensure!(self.may_leave || self.room.is_none() || self.room == welcome.room, "lost: a place in a room");
            }
            HostMessage::LeftRoom { reason, .. } => ensure!(self.may_leave, "lost: a place in a room: {reason:?}"),
            HostMessage::Room(room) => {
                self.room = Some(room.code);
                let id = room.current.as_ref().map(|info| info.id);
                ensure!(self.match_id.is_none_or(|known| Some(known) == id), "lost: the match");
                self.match_id = id;
                self.seat = self.seat.or(room.current.as_ref().and_then(|info| info.seat));
                self.note_outcome(room.current.and_then(|info| info.outcome))?;
            }
            HostMessage::MatchOver { outcome, .. } => self.note_outcome(Some(outcome))?,
            HostMessage::Reset { n, seq } => {
                ensure!(n >= self.heard, "lost: the messages from {n} to {}", self.heard);
                ensure!(seq >= self.acknowledged, "lost: the actions from {seq} to {}", self.acknowledged);
                (self.heard, self.acknowledged, self.in_step) = (n, seq, true);
            }
            HostMessage::Ack { seq } => self.acknowledged = self.acknowledged.max(seq),
            HostMessage::Game(message @ GameMessage { n: Some(n), seq, .. }) => {
                let fits = n == self.heard + 1 || (n <= self.heard && !self.in_step);
                ensure!(fits, "message {n} came after {}", self.heard);
                let first = self.messages.entry(n).or_insert_with(|| message.clone());
                ensure!(*first == message, "lost: {first:?} came again as {message:?}");
                self.in_step = n > self.heard;
                (self.heard, self.acknowledged) = (self.heard.max(n), self.acknowledged.max(seq));
            }
            HostMessage::Chat(line) => self.chat.push(line),
            HostMessage::ChatHistory { lines, .. } => {
                ensure!(self.chat.iter().all(|line| lines.contains(line)), "lost: some of {:?}", self.chat);
                self.chat = lines;
            }
            HostMessage::Error(error) if matches!(error.code, ErrorCode::ModuleFailed | ErrorCode::BadMessage) => {
                bail!("the host said: {error}")
            }
            _ => {}
        }
        Ok(())
    }

    fn note_outcome(&mut self, outcome: Option<Outcome>) -> Result<()> {
        ensure!(self.outcome.is_none() || self.outcome == outcome, "lost: the outcome {:?}", self.outcome);
        self.outcome = outcome;
        Ok(())
    }

    pub(super) fn check_against(&self, replay: &Replay, modules: Modules) -> Result<()> {
        ensure!(self.outcome.iter().all(|seen| *seen == replay.record.outcome), "the replay has another outcome");

        let replayed = replay.messages(self.seat, modules)?;
        ensure!(replayed.len() as u64 >= self.heard, "lost: the messages from {} to {}", replayed.len(), self.heard);
        for (&n, seen) in &self.messages {
            let replayed = &replayed[n as usize - 1];
            ensure!(seen == replayed, "lost: {seen:?} is {replayed:?} in the replay");
        }

        // Each action in its own place: one that was applied twice, or not at all, would shift the rest.
        let applied: Vec<_> = replay.actions().filter(|(seat, ..)| Some(*seat) == self.seat).collect();
        ensure!(applied.len() as u64 >= self.acknowledged, "lost: actions {} to {}", applied.len(), self.acknowledged);
        for (seq, (_, _, body)) in (1..).zip(applied) {
            let sent = self.actions.get(&seq).with_context(|| format!("action {seq} was never sent"))?;
            ensure!(sent == body, "action {seq} was sent as {sent:?}, and applied as {body:?}");
        }
        Ok(())
    }
}
