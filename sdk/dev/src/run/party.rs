//! Brings the workbench's viewers and bots into a match.

use std::collections::BTreeMap;
use std::io;

use egui::Context;
use parlor_connection::words::{Verdict, joined};
use parlor_model::{Manifest, ModuleHash, Nick, Options, Outcome, Presence, RoomCode, Seat, StartRule};
use parlor_protocol::{ClientMessage, SeatInfo};

use super::line::Network;
use super::log_panel::LogPanel;
use super::rebuild::Version;
use super::viewer::Viewer;

pub(super) struct Seating {
    pub people: u8,
    pub bots: u8,
    pub options: Option<Options>,
}

/// The viewers, and the steps that bring them into a match. The host seats people in the order in which they join, so
/// each step waits for the one before.
pub(super) struct Party {
    /// The seats in order, and then the spectator.
    pub viewers: Vec<Viewer>,
    seating: Seating,
    /// Every build so far, since the host may keep a match on any of them.
    versions: BTreeMap<ModuleHash, Version>,
    latest: Version,
    step: Step,
    guest: Option<Guest>,
}

/// Someone in a browser, for whom the match keeps a seat.
enum Guest {
    AtTheDoor,
    FromTheLastMatch(Nick),
}

#[derive(Clone, PartialEq, Eq)]
enum Step {
    Creating {
        before: Option<RoomCode>,
    },
    Entering {
        code: RoomCode,
        viewer: usize,
    },
    /// Every viewer is in the room. If the only pane has to give up its seat, it has asked to.
    Vacating(RoomCode),
    AwaitingGuest(RoomCode),
    Done,
    Refused(String),
}

impl Party {
    pub(super) fn new(
        seating: Seating,
        version: Version,
        network: &Network,
        context: &Context,
        log: LogPanel,
    ) -> io::Result<Self> {
        let seats = Seat::all(seating.people.into()).map(Some).chain([None]);
        let viewers = seats.map(|seat| Viewer::new(seat, network, context, log.clone())).collect::<Result<_, _>>()?;
        let versions = [(version.game.module.hash(), version.clone())].into();
        let mut party = Self { viewers, seating, versions, latest: version, step: Step::Done, guest: None };
        party.new_match();
        Ok(party)
    }

    pub(super) fn manifest(&self) -> &Manifest {
        self.latest.game.module.manifest()
    }

    pub(super) fn add_version(&mut self, version: Version) {
        self.versions.insert(version.game.module.hash(), version.clone());
        self.latest = version;
    }

    /// Leaves any match for a new one of the latest version. A guest who is still there is asked to it.
    pub(super) fn new_match(&mut self) {
        let guest = self.seated_guest().filter(|seat| seat.player.presence == Presence::Here);
        self.gather(guest.map(|seat| Guest::FromTheLastMatch(seat.player.nick.clone())));
    }

    /// Leaves any match for one with a free seat.
    pub(super) fn make_room_for_a_guest(&mut self) {
        if !matches!(self.step, Step::AwaitingGuest(_)) {
            self.gather(Some(Guest::AtTheDoor));
        }
    }

    /// None until it is ready.
    pub(super) fn room_for_a_guest(&self) -> Option<Result<RoomCode, String>> {
        match &self.step {
            Step::AwaitingGuest(code) => Some(Ok(*code)),
            Step::Refused(reason) => Some(Err(reason.clone())),
            Step::Done => Some(Err("someone else has taken the seat; open the link again".into())),
            Step::Creating { .. } | Step::Entering { .. } | Step::Vacating(_) => None,
        }
    }

    /// How many panes and bots play. A guest replaces the last pane, or a bot if only one pane has a seat.
    fn lineup(&self) -> (u8, u8) {
        match (self.guest.is_some(), self.seating.people, self.seating.bots) {
            (false, panes, bots) => (panes, bots),
            (true, 1, bots @ 1..) => (1, bots - 1),
            (true, panes, bots) => (panes - 1, bots),
        }
    }

    fn seated_guest(&self) -> Option<&SeatInfo> {
        let is_pane = |seat: &SeatInfo| self.viewers.iter().any(|viewer| viewer.nick == seat.player.nick.as_str());
        self.viewers[0].room.as_ref()?.seats.iter().find(|seat| !seat.player.bot && !is_pane(seat))
    }

    fn gather(&mut self, guest: Option<Guest>) {
        self.guest = guest;
        for viewer in &mut self.viewers {
            viewer.line.set_cut(false);
            viewer.refusal = None;
            if viewer.room.is_some() {
                viewer.connection.send(ClientMessage::LeaveRoom);
            }
        }
        let game = self.manifest().id.clone();
        let options = self.seating.options.clone();
        self.viewers[0].connection.send(ClientMessage::CreateRoom { game, options, private: false, casual: false });
        self.step = Step::Creating { before: self.code_of(0) };
    }

    pub(super) fn is_gathering(&self) -> bool {
        matches!(self.step, Step::Creating { .. } | Step::Entering { .. } | Step::Vacating(_))
    }

    pub(super) fn receive(&mut self) {
        for viewer in &mut self.viewers {
            viewer.receive(&self.versions);
        }
        let spectator = self.viewers.len() - 1;
        match self.step {
            Step::Creating { before } => {
                if let Some(code) = self.code_of(0).filter(|&code| Some(code) != before) {
                    self.enter(code, 1);
                }
            }
            Step::Entering { code, viewer } if self.code_of(viewer) == Some(code) => {
                if viewer < spectator {
                    self.enter(code, viewer + 1);
                } else if self.guest.is_none() {
                    self.start();
                } else if self.lineup().0 > 0 {
                    self.await_guest(code);
                } else {
                    self.viewers[0].connection.send(ClientMessage::WatchRoom { code });
                    self.step = Step::Vacating(code);
                }
            }
            Step::Vacating(code) if self.viewers[0].room.as_ref().is_some_and(|room| room.seat.is_none()) => {
                self.await_guest(code);
            }
            Step::AwaitingGuest(_) if self.seated_guest().is_some() => self.start(),
            _ => {}
        }
        if self.is_gathering()
            && let Some(refusal) = self.viewers.iter_mut().find_map(|viewer| viewer.refusal.take())
        {
            self.step = Step::Refused(refusal);
        }
    }

    /// How the match stands, in words.
    pub(super) fn state(&self) -> String {
        let room = self.viewers.iter().rev().find_map(|viewer| viewer.room.as_ref());
        match (&self.step, room.and_then(|room| room.current.as_ref())) {
            (Step::Refused(reason), _) => format!("No match: {reason}"),
            (Step::AwaitingGuest(_), _) => "Waiting for the browser to take its seat".into(),
            (Step::Done, Some(current)) => match &current.outcome {
                None if current.paused_at.is_some() => "Paused".into(),
                None => "Playing".into(),
                Some(Outcome::Void(reason)) => format!("Void: {reason}"),
                Some(outcome @ Outcome::Ranking(places)) => {
                    let nick = |seat: &Seat| current.players.get(seat.index()).map(|player| player.nick.to_string());
                    let place = |seats: &Vec<Seat>| Vec::from_iter(seats.iter().filter_map(nick)).join(" = ");
                    let verdict = Verdict::new(outcome, &current.scorecard, &current.players);
                    let ranking = Vec::from_iter(places.iter().map(place)).join(", then ");
                    let ranking = if current.scorecard.is_shared() { verdict.headline() } else { ranking };
                    format!("Over: {}", joined(&[&ranking, &verdict.details()]))
                }
            },
            _ => self.viewers[0].refusal.as_ref().map_or("Starting".into(), |reason| format!("No match: {reason}")),
        }
    }

    fn code_of(&self, viewer: usize) -> Option<RoomCode> {
        self.viewers[viewer].room.as_ref().map(|room| room.code)
    }

    fn enter(&mut self, code: RoomCode, viewer: usize) {
        let is_seated = viewer < self.lineup().0.into();
        let request = if is_seated { ClientMessage::JoinRoom { code } } else { ClientMessage::WatchRoom { code } };
        self.viewers[viewer].connection.send(request);
        self.step = Step::Entering { code, viewer };
    }

    fn await_guest(&mut self, code: RoomCode) {
        if let Some(Guest::FromTheLastMatch(nick)) = &self.guest {
            self.viewers[0].connection.send(ClientMessage::Invite { nick: nick.to_string() });
        }
        self.step = Step::AwaitingGuest(code);
    }

    fn start(&mut self) {
        let owner = &self.viewers[0].connection;
        let (panes, bots) = self.lineup();
        (0..bots).for_each(|_| owner.send(ClientMessage::AddBot { level: None }));
        let is_full = self.seating.people + self.seating.bots == self.manifest().max_seats;
        // A guest who plays alone owns the room, and starts it.
        if panes > 0 && (self.manifest().start == StartRule::ByOwner || !is_full) {
            owner.send(ClientMessage::Start);
        }
        self.step = Step::Done;
    }
}
