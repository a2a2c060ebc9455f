//! The host where the player is: the connection, what that host has said, and the screen of its match.

mod screen;

use std::ops::{Deref, DerefMut};

use egui::Context;
use parlor_client_core::{BotMatchChoice, GameForm, HostState, Milestone, Onward, Settings, TurnStatus, Update};
use parlor_connection::{Address, Connection, Hello, Loading, Status};
use parlor_model::{HostTime, Nick, RoomCode};
use parlor_protocol::{ClientMessage, RoomInvitation, Token};
use tokio::runtime::Handle;

pub(crate) use self::screen::{Cues, MatchScreen};
use crate::modules::Modules;
use crate::notices::Notices;

/// It dereferences to its state.
pub(crate) struct CurrentHost {
    connection: Connection,
    state: HostState,
    pub(crate) screen: MatchScreen,
}

impl Deref for CurrentHost {
    type Target = HostState;

    fn deref(&self) -> &HostState {
        &self.state
    }
}

impl DerefMut for CurrentHost {
    fn deref_mut(&mut self) -> &mut HostState {
        &mut self.state
    }
}

impl CurrentHost {
    pub(crate) fn new(context: &Context, runtime: &Handle, address: Address, hello: Hello) -> Self {
        let context = context.clone();
        let connection = Connection::open(runtime, address, hello, move || context.request_repaint());
        let state = connection.with(HostState::new);
        Self { state, connection, screen: MatchScreen::default() }
    }

    pub(crate) fn send(&self, request: ClientMessage) {
        self.connection.send(request);
    }

    pub(crate) fn join(&mut self, code: RoomCode) {
        self.connection.with(|session| self.state.join(session, code));
    }

    pub(crate) fn greeting(&self) -> Option<String> {
        self.connection.with(|session| self.state.greeting(session))
    }

    pub(crate) fn play_bots(&mut self, choice: BotMatchChoice) {
        self.connection.with(|session| self.state.play_bots(session, choice));
    }

    pub(crate) fn submit(&mut self, form: &GameForm, settings: &mut Settings) {
        self.connection.with(|session| form.submit(&mut self.state, session, settings));
    }

    pub(crate) fn challenge(&mut self, nick: Nick, game: &str, casual: bool, days_per_move: Option<u32>) {
        self.connection.with(|session| self.state.challenge(session, nick, game, casual, days_per_move));
    }

    pub(crate) fn answer_invitation(&mut self, invitation: &RoomInvitation, accepts: bool) {
        self.connection.with(|session| self.state.answer_invitation(session, invitation, accepts));
    }

    pub(crate) fn refresh_profile(&mut self, nick: &Nick) {
        self.connection.with(|session| self.state.ratings.refresh(session, nick));
    }

    pub(crate) fn set_looking(&mut self, is_looking: bool) {
        self.connection.with(|session| self.state.set_looking(session, is_looking));
    }

    /// What the host's clock shows now.
    pub(crate) fn time(&self) -> HostTime {
        self.connection.with(|session| session.host_time(std::time::Instant::now()))
    }

    pub(crate) fn has_moved(&self) -> bool {
        self.connection.with(|session| session.has_moved())
    }

    pub(crate) fn turn_status(&self) -> Option<TurnStatus> {
        let now = self.time();
        self.connection.with(|session| self.state.turn_status(session, now))
    }

    pub(crate) fn onward(&self) -> Option<Onward> {
        self.connection.with(|session| self.state.onward(session))
    }

    pub(crate) fn want_matches(&mut self, game: Option<String>, mine: bool) {
        self.connection.with(|session| self.state.records.want_matches(session, game, mine));
    }

    pub(crate) fn want_older_matches(&mut self) {
        self.connection.with(|session| self.state.records.want_older_matches(session));
    }

    pub(crate) fn want_board(&mut self, game: &str) {
        self.connection.with(|session| self.state.records.want_board(session, game));
    }

    pub(crate) fn want_devices(&mut self) {
        self.connection.with(|session| self.state.devices.iter_mut().for_each(|devices| devices.want(session)));
    }

    pub(crate) fn link_device(&mut self) {
        let now = std::time::Instant::now();
        self.connection.with(|session| self.state.devices.iter_mut().for_each(|devices| devices.link(session, now)));
    }

    pub(crate) fn note_session(&self, settings: &mut Settings, known_as: &str) {
        self.connection.with(|session| settings.note_session(known_as, session));
    }

    pub(crate) fn withheld_token(&self) -> Option<Token> {
        self.connection.with(|session| session.withheld_token().cloned())
    }

    /// Takes in what the host has said, and loads what the room needs.
    pub(crate) fn advance(&mut self, modules: &Modules, notices: &mut Notices) -> Vec<Milestone> {
        let mut milestones = Vec::new();
        for update in self.connection.with(|session| self.state.advance(session)) {
            match update {
                Update::Milestone(milestone) => milestones.push(milestone),
                Update::StatusChanged => modules.cache.forget_failed_downloads(),
                Update::CloseScreen => self.screen = MatchScreen::default(),
                Update::Withdraw(text) => notices.dismiss(&text),
                Update::Notice(severity, text) => notices.add(severity, &text),
            }
        }
        notices.make_way(self.room.as_ref());
        self.chat.stamp(std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        for hash in self.needed_modules() {
            if let Loading::Ready(_) = modules.cache.get(hash, Some(&self.origin())) {
                self.connection.with(|session| session.module_ready(hash));
            }
        }
        milestones
    }

    /// Call it after each frame. What that frame did not ask for goes, unless this host is likely to need it again.
    pub(crate) fn drop_unused_modules(&self, modules: &Modules) {
        // Until the welcome, nobody knows what the host has.
        if self.status != Status::Connecting {
            for hash in modules.cache.sweep(|hash| self.games.iter().any(|game| game.hash == hash)) {
                self.connection.with(|session| session.module_dropped(hash));
            }
        }
    }
}
