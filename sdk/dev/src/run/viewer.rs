//! One seat's or the spectator's connection and screen.

use std::collections::BTreeMap;
use std::io;
use std::time::{Duration, Instant};

use egui::{Context, Ui};
use parlor_connection::{Connection, Event, Hello, Opening, Session, Status};
use parlor_model::{Conditions, MatchId, MatchTime, ModuleHash, News, Options, Seat};
use parlor_protocol::{ErrorCode, HostMessage, RoomInfo};
use parlor_sandbox::{Player, Surroundings};
use parlor_view::{Bindings, Output, SavedBindings, Sound, Stage};

use super::line::{Line, Network};
use super::log_panel::{LogPanel, Tone};
use super::rebuild::Version;
use crate::playout::default_settings;

/// One client of the host, as the app would be: a seat or the spectator.
pub(super) struct Viewer {
    pub nick: String,
    pub name: String,
    pub connection: Connection,
    pub line: Line,
    pub status: Status,
    pub ping: Option<Duration>,
    pub room: Option<RoomInfo>,
    /// What it has sent and received in matches.
    pub traffic: LogPanel,
    /// Yet to be played.
    pub sounds: Vec<Sound>,
    /// The host's last refusal of a request.
    pub refusal: Option<String>,
    showing: Option<Showing>,
    log: LogPanel,
}

struct Showing {
    stage: Stage,
    match_id: MatchId,
    settings: Options,
    now: MatchTime,
    is_running: bool,
}

impl Viewer {
    pub(super) fn new(seat: Option<Seat>, network: &Network, context: &Context, log: LogPanel) -> io::Result<Self> {
        let nick = seat.map_or("Spectator".into(), crate::playout::nick);
        let name = seat.map_or(nick.clone(), |seat| format!("Seat {}: {nick}", seat.0));
        let line = network.line()?;
        let context = context.clone();
        let hello = Hello { nick: Some(nick.clone()), loads: true, ..Hello::default() };
        let connection =
            Connection::open(&network.runtime, line.address.into(), hello, move || context.request_repaint());
        Ok(Self {
            nick,
            name,
            connection,
            line,
            status: Status::Connecting,
            ping: None,
            room: None,
            traffic: LogPanel::default(),
            sounds: Vec::new(),
            refusal: None,
            showing: None,
            log,
        })
    }

    /// Takes in what has arrived. The screen hears of it in the next [`show`](Self::show) or [`tick`](Self::tick).
    pub(super) fn receive(&mut self, versions: &BTreeMap<ModuleHash, Version>) {
        let (events, opening, feed) = self.connection.with(|session| {
            versions.keys().for_each(|&hash| session.module_ready(hash));
            self.room = session.room().cloned();
            let version = session.wanted_screen().and_then(|hash| versions.get(&hash));
            let opening = version.and_then(|version| Some((session.open_screen()?, version)));
            (std::iter::from_fn(|| session.next_event()).collect::<Vec<_>>(), opening, session.feed(Instant::now()))
        });
        events.into_iter().for_each(|event| self.note(event));
        if let Some((opening, version)) = opening {
            self.open(opening, version);
        }
        self.showing.take_if(|_| self.room.is_none());
        let Some(showing) = &mut self.showing else { return };
        showing.is_running = feed.as_ref().is_some_and(|feed| feed.running);
        if let Some(feed) = feed {
            for (tone, text) in feed.news.iter().filter_map(describe) {
                self.traffic.add(tone, stamped(feed.now, &text));
            }
            showing.now = feed.now;
            showing.stage.set_surroundings(surroundings(self.room.as_ref(), &showing.settings));
            showing.stage.conditions.rated = is_rated(self.room.as_ref());
            showing.stage.tell(feed.news);
        }
    }

    /// Returns false if it has no screen yet.
    pub(super) fn show(&mut self, ui: &mut Ui, has_keyboard: bool) -> bool {
        let Some(showing) = &mut self.showing else { return false };
        showing.stage.set_keyboard(has_keyboard);
        let output = showing.stage.show(ui, showing.now);
        showing.call_again(ui.ctx(), showing.stage.next_frame());
        self.carry_out(output);
        true
    }

    /// Keeps the viewer going while the window is hidden.
    pub(super) fn tick(&mut self, context: &Context) {
        let Some(showing) = &mut self.showing else { return };
        let output = showing.stage.tick(showing.now);
        showing.call_again(context, showing.stage.next_wake());
        self.carry_out(output);
    }

    /// Starts the screen again from the catch-up, as a player's restart of the app would.
    pub(super) fn reload(&self) {
        self.connection.with(Session::reopen_screen);
    }

    fn note(&mut self, event: Event) {
        match event {
            Event::Status(status) => self.status = status,
            Event::Ping(ping) => self.ping = Some(ping),
            // It asked to leave, or to watch again, a room that it had lost while it was dropped.
            Event::Message(HostMessage::Error(error))
                if matches!(error.code, ErrorCode::NotInRoom | ErrorCode::NoSuchRoom) => {}
            Event::Message(HostMessage::Error(error)) => {
                self.log.add(Tone::Bad, format!("{}: {error}", self.name));
                self.refusal = Some(error.text);
            }
            Event::Message(HostMessage::LeftRoom { reason: Some(reason), .. }) => {
                self.log.add(Tone::Warning, format!("{} is out of the room: {reason}", self.name));
            }
            Event::Message(_) => {}
        }
    }

    fn open(&mut self, Opening { match_id, viewer, table, .. }: Opening, version: &Version) {
        let module = &version.game.module;
        let manifest = version.game.module.manifest();
        let settings = default_settings(manifest);
        let bindings = Bindings::new(&manifest.controls, &SavedBindings::new()).with_pad(manifest.pad.clone());
        let around = surroundings(self.room.as_ref(), &settings);
        let stage = Stage::open(module, version.assets.clone(), viewer, &table, around, bindings);
        self.traffic.add(Tone::Quiet, format!("a screen of {module:?} opens"));
        self.showing = Some(Showing { stage, match_id, settings, now: MatchTime(0), is_running: false });
    }

    fn carry_out(&mut self, output: Output) {
        let Some(showing) = &self.showing else { return };
        for action in output.actions {
            self.traffic.add(Tone::Accent, stamped(action.at, &format!("sent     {}", action.body.as_str())));
            self.connection.with(|session| session.act(showing.match_id, action));
        }
        self.sounds.extend(output.sounds);
        if let Some(fault) = output.fault {
            self.log.add(Tone::Bad, format!("the screen of {} has stopped: {fault}", self.name));
        }
    }
}

impl Showing {
    fn call_again(&self, context: &Context, at: Option<MatchTime>) {
        if let Some(at) = at.filter(|_| self.is_running) {
            context.request_repaint_after(Duration::from_millis(at.since(self.now)));
        }
    }
}

fn surroundings(room: Option<&RoomInfo>, settings: &Options) -> Surroundings {
    let players = room.iter().flat_map(|room| &room.current).flat_map(|current| &current.players);
    let players = players.map(|it| Player { nick: it.nick.to_string(), bot: it.bot, presence: it.presence });
    let conditions = Conditions { rated: is_rated(room), ..Conditions::default() };
    Surroundings { players: players.collect(), settings: settings.clone(), conditions, ..Surroundings::default() }
}

fn is_rated(room: Option<&RoomInfo>) -> bool {
    room.and_then(|room| room.current.as_ref()).is_some_and(|current| current.rated)
}

fn describe(news: &News) -> Option<(Tone, String)> {
    match news {
        News::Message { body, catch_up: false, .. } => Some((Tone::Plain, format!("got      {}", body.as_str()))),
        News::Message { body, catch_up: true, .. } => Some((Tone::Quiet, format!("catch-up {}", body.as_str()))),
        News::Refused { seq, reason } => Some((Tone::Bad, format!("refused  action {seq}: {reason}"))),
        News::Acknowledged(_) => None,
    }
}

fn stamped(at: MatchTime, text: &str) -> String {
    format!("{:02}:{:02}.{:03} {text}", at.0 / 60_000, at.0 / 1000 % 60, at.0 % 1000)
}
