//! Opening the session, and acting on what the host says.

use parlor_client_core::{Ending, Milestone, Purpose, Severity, Status, Update};
use parlor_model::{ModuleHash, Nick};
use parlor_protocol::{ClientMessage, ErrorCode};
use parlor_words::say;
use sycamore::web::document;
use wasm_bindgen_futures::spawn_local;

use super::{Client, Connection, Dialog, Filter, Profile, ReplayViewer, page, update_push};
use crate::route::{Role, Route};

impl Client {
    /// Connects again, as after a refusal, or to take the seat back from another tab.
    pub(crate) fn reconnect(&mut self) {
        self.connection = None;
        self.screen = None;
        self.is_route_new = true;
        self.wants_session = true;
    }

    pub(crate) fn rename(&mut self, nick: Nick) {
        self.identity.rename(&mut self.profile.settings, nick, self.connection.as_ref().map(|it| &it.host));
        self.reconnect();
    }

    /// Why the session is over, if it is.
    pub(crate) fn ending(&self) -> Option<&Ending> {
        if let Status::Ended(ending) = &self.connection.as_ref()?.host.status { Some(ending) } else { None }
    }

    pub(super) fn run_session(&mut self) {
        if std::mem::take(&mut self.wants_session) && self.connection.is_none() {
            self.connect();
        }
        // Before the screen runs, so that a page that has slept learns first that its socket is dead.
        self.poll();
        self.hear();
        if self.has_changed {
            self.follow_route();
            self.serve_page();
            self.load_modules();
        }
    }

    pub(super) fn poll(&mut self) {
        let Some(connection) = &mut self.connection else { return };
        // A tab that slept has not heard that it was replaced, and must not push its successor out.
        connection.poll(|session| {
            let is_replaced = self.profile.is_claimed_by_another(&page::address().to_string(), self.tab);
            if is_replaced {
                session.end(Ending::Refused(ErrorCode::Replaced.because(say!("connection-another-tab"))));
            }
            !is_replaced
        });
    }

    /// Stores a correspondence move until the host has it, so that it outlasts the page.
    pub(super) fn keep_unsent_moves(&mut self) {
        let Some(Connection { session, .. }) = &self.connection else { return };
        let is_sending = session.is_sending_move();
        if std::mem::replace(&mut self.is_sending_move, is_sending) != is_sending {
            self.profile.settings.note_session(&page::address().to_string(), session);
            self.has_changed = true;
        }
    }

    fn connect(&mut self) {
        let settings = &mut self.profile.settings;
        if self.route.is_shared_screen() && settings.nick.is_none() {
            settings.nick = say!("screen-nick", number = 10_000 + page::random() % 90_000).parse().ok();
        }
        let address = page::address();
        let known_as = address.to_string();
        let Some(hello) = self.identity.hello(&self.profile.hosts, settings, &known_as, &address) else { return };
        self.profile.claim_seat(&known_as, self.tab);
        self.connection = Some(Connection::open(hello));
    }

    fn hear(&mut self) {
        let Some(Connection { session, host, .. }) = self.connection.as_mut().filter(|it| it.session.has_events())
        else {
            return;
        };
        self.has_changed = true;
        let was_inside = host.is_inside();
        let was_awaiting = host.awaited_room.is_some();
        let was_playing = host.is_playing();
        let updates = host.advance(session);
        if was_playing && !host.is_playing() {
            self.dialog
                .take_if(|it| matches!(it, Dialog::Confirm(_, ClientMessage::Resign | ClientMessage::LeaveRoom)));
        }
        let known_as = page::address().to_string();
        let is_welcomed = updates.contains(&Update::Milestone(Milestone::Welcomed));
        let Profile { hosts, settings, .. } = &mut self.profile;
        if self.identity.follow(hosts, settings, &known_as, (host, is_welcomed), &mut self.notices) {
            self.reconnect();
            return self.run_session();
        }
        host.chat.stamp(page::date());
        host.new_hosts.take().into_iter().for_each(|hosts| self.profile.hosts.keep_deployment(&known_as, hosts));
        if is_welcomed {
            // A browser's settings are for one host, so they follow it.
            self.profile.settings.nick.clone_from(&host.nick);
            // A shared screen is a player of its own, who must not take the browser's subscription.
            if !self.route.is_shared_screen() {
                update_push(&host.push_key, true);
            }
            self.profile.settings.note_recent_host(known_as.clone());
            self.replay.iter_mut().for_each(ReplayViewer::come_in);
            if matches!(self.route, Route::Room(_, Role::Player | Role::Spectator))
                && let Some(greeting) = host.greeting(session)
            {
                self.notices.add(Severity::UntilMatch, &greeting);
            }
        }
        self.profile.settings.note_session(&known_as, session);
        for update in updates {
            match update {
                Update::StatusChanged => self.modules.forget_failures(),
                Update::CloseScreen => self.screen = None,
                Update::Withdraw(text) => self.notices.dismiss(&text),
                Update::Notice(severity, text) => self.notices.add(severity, &text),
                Update::Milestone(Milestone::Welcomed) if was_inside || !page::is_fresh() => {
                    spawn_local(page::reload_if_outdated());
                }
                Update::Milestone(Milestone::Welcomed) => {}
                Update::Milestone(Milestone::EnteredRoom) => self.show_entered_room(!is_welcomed && !was_awaiting),
                Update::Milestone(Milestone::HoldsSeats) if self.route == Route::Lobby && self.dialog.is_none() => {
                    self.go_instead(Route::Matches);
                }
                Update::Milestone(Milestone::SteppedOut) if matches!(self.route, Route::Room(..)) => {
                    self.go_instead(Route::Matches);
                }
                Update::Milestone(Milestone::HoldsSeats | Milestone::SteppedOut) => {}
                Update::Milestone(Milestone::Awaited) => self.call_player(),
                Update::Milestone(Milestone::OwnMatchStarted) => self.show_match(),
                Update::Milestone(Milestone::Ended) => self.show_ending(),
            }
        }
    }

    fn show_match(&mut self) {
        self.call_player();
        let is_reading = self.form.as_ref().is_some_and(|form| form.purpose == Purpose::HowToPlay);
        self.dialog.take_if(|dialog| *dialog != Dialog::Game || !is_reading);
        self.is_chat_open = false;
        self.room_route().into_iter().for_each(|route| self.go(route));
    }

    fn show_ending(&mut self) {
        self.screen = None;
        self.dialog.take_if(|dialog| *dialog != Dialog::SignIn);
        // Or a reload would make a new player with the nick of the one who has removed this device.
        if matches!(self.ending(), Some(Ending::Refused(error)) if error.code.ends_the_token()) {
            self.profile.settings.nick = None;
        }
        if matches!(self.ending(), Some(Ending::Refused(error)) if error.code == ErrorCode::UnsupportedProtocol) {
            spawn_local(page::reload_if_outdated());
        }
    }

    /// Asks the host for what the page shows.
    fn serve_page(&mut self) {
        let board = self.leaderboard_game().map(String::from);
        let Some(Connection { session, host, .. }) = self.connection.as_mut().filter(|it| it.host.is_inside()) else {
            return;
        };
        host.set_looking(session, !document().hidden());
        let Filter { game, only_mine } = self.filter.clone();
        match self.route {
            Route::Lobby => host.records.want_matches(session, None, true),
            Route::History => host.records.want_matches(session, game, only_mine),
            Route::Leaderboard => board.into_iter().for_each(|game| host.records.want_board(session, &game)),
            Route::Settings => host.devices.iter_mut().for_each(|devices| devices.want(session)),
            _ => {}
        }
        host.invitations.retain(|invitation| !self.profile.settings.is_muted(&invitation.nick));
        if !document().hidden() && (self.is_chat_open || page::media_matches(page::ROOMY)) {
            host.chat.mark_read();
        }
    }

    fn load_modules(&mut self) {
        let Some(Connection { session, host, .. }) = &mut self.connection else { return };
        let mut wanted: Vec<ModuleHash> = host.needed_modules().collect();
        for &hash in &wanted {
            if self.modules.want(hash, &host.origin()).is_some() {
                session.module_ready(hash);
            }
        }
        // Outside a room the last game stays, since the next room is likely to be for it too.
        if host.room.is_some() {
            wanted.extend(session.wanted_screen());
            wanted.extend(self.replay.iter().flat_map(|replay| replay.modules()));
            self.modules.keep_only(&wanted).into_iter().for_each(|hash| session.module_dropped(hash));
        }
    }
}
