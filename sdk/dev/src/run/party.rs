//! Brings the workbench's viewers and bots into a match.

use std::collections::BTreeMap;
use std::io;

use egui::Context;
use parlor_model::{Manifest, ModuleHash, Nick, Presence, RoomCode, Seat, StartRule};
use parlor_protocol::{ClientMessage, SeatInfo};

use super::line::Network;
use super::log_panel::LogPanel;
use super::rebuild::Version;
use super::status;
use super::viewer::Viewer;
use crate::playout::Choices;

/// What the command line asks for.
pub(super) struct Wishes {
    pub choices: Choices,
    pub bots: u8,
}

#[derive(Clone, Copy, Default)]
struct Seating {
    people: u8,
    bots: u8,
}

impl Wishes {
    /// The nearest to them that a version allows.
    fn seating(&self, manifest: &Manifest) -> Seating {
        let seats = self.choices.seats.unwrap_or(2).clamp(manifest.min_seats, manifest.max_seats);
        let bots = if manifest.bot_levels.is_empty() { 0 } else { self.bots.min(seats - 1) };
        Seating { people: seats - bots, bots }
    }
}

/// The viewers, and the steps that bring them into a match. The host seats people in the order in which they join, so
/// each step waits for the one before.
pub(super) struct Party {
    /// The seats in order, and then the spectator.
    pub viewers: Vec<Viewer>,
    /// Those of the seats that the game no longer has, with the lowest last. Nobody else could have their nicks.
    spare: Vec<Viewer>,
    connect: Box<dyn Fn(Option<Seat>) -> io::Result<Viewer>>,
    wishes: Wishes,
    seating: Seating,
    /// Whether the latest version needs another match than the present one.
    is_outgrown: bool,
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
        wishes: Wishes,
        version: Version,
        network: &Network,
        context: &Context,
        log: LogPanel,
    ) -> io::Result<Self> {
        let (network, context) = (network.clone(), context.clone());
        let connect = move |seat| Viewer::new(seat, &network, &context, log.clone());
        let mut party = Self {
            viewers: vec![connect(Some(Seat(0)))?, connect(None)?],
            spare: Vec::new(),
            connect: Box::new(connect),
            wishes,
            seating: Seating::default(),
            is_outgrown: false,
            versions: [(version.game.module.hash(), version.clone())].into(),
            latest: version,
            step: Step::Done,
            guest: None,
        };
        party.new_match();
        Ok(party)
    }

    pub(super) fn manifest(&self) -> &Manifest {
        self.latest.game.module.manifest()
    }

    pub(super) fn add_version(&mut self, version: Version) {
        self.versions.insert(version.game.module.hash(), version);
    }

    /// The host has made this version the latest. Returns whether a new match begins, since the present one has seats
    /// that the version does not allow, or could not start.
    pub(super) fn follow(&mut self, hash: ModuleHash) -> bool {
        let Some(version) = self.versions.get(&hash) else { return false };
        let (manifest, Seating { people, bots }) = (version.game.module.manifest(), self.seating);
        self.is_outgrown = !(manifest.min_seats..=manifest.max_seats).contains(&(people + bots))
            || bots > 0 && manifest.bot_levels.is_empty()
            || matches!(self.step, Step::Refused(_));
        self.latest = version.clone();
        self.is_outgrown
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
        (self.seating, self.is_outgrown) = (self.wishes.seating(self.manifest()), false);
        if let Err(error) = self.fit_panes() {
            return self.step = Step::Refused(format!("cannot connect one more seat: {error}"));
        }
        let game = self.manifest().id.clone();
        let options = self.wishes.choices.options.clone();
        self.viewers[0].connection.send(ClientMessage::CreateRoom {
            game,
            options,
            private: false,
            casual: false,
            days_per_move: None,
        });
        self.step = Step::Creating { before: self.code_of(0) };
    }

    /// Gives each person of the seating a viewer.
    fn fit_panes(&mut self) -> io::Result<()> {
        let (people, spectator) = (usize::from(self.seating.people), self.viewers.len() - 1);
        self.spare.extend(self.viewers.drain(people.min(spectator)..spectator).rev());
        for seat in Seat::all(people).skip(spectator) {
            let viewer = self.spare.pop().map_or_else(|| (self.connect)(Some(seat)), Ok)?;
            self.viewers.insert(seat.index(), viewer);
        }
        Ok(())
    }

    pub(super) fn is_gathering(&self) -> bool {
        matches!(self.step, Step::Creating { .. } | Step::Entering { .. } | Step::Vacating(_))
    }

    pub(super) fn receive(&mut self) {
        for viewer in self.viewers.iter_mut().chain(&mut self.spare) {
            viewer.receive(&self.versions);
        }
        if self.is_outgrown && !self.is_gathering() {
            self.new_match();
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
        let has_match = room.is_some_and(|room| room.current.is_some());
        match (&self.step, &self.viewers[0].refusal) {
            (Step::Refused(reason), _) => format!("No match: {reason}"),
            (Step::Creating { .. }, _) => "Waiting for the host to make a room".into(),
            (&Step::Entering { viewer, .. }, _) => format!("Waiting for {} to enter", self.viewers[viewer].nick),
            (Step::Vacating(_), _) => format!("Waiting for {} to give up the seat", self.viewers[0].nick),
            (Step::AwaitingGuest(_), _) => "Waiting for the browser to take its seat".into(),
            (Step::Done, Some(reason)) if !has_match => format!("No match: {reason}"),
            (Step::Done, _) => room.map_or("Nobody is in the room. Press New match".into(), status::of_room),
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
