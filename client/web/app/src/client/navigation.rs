//! Keeps the address bar and the player's room in step: each follows the other.

use parlor_client_core::{Devices, MatchControl, Onward, Pause};
use parlor_protocol::{ClientMessage, RoomInfo};
use sycamore::web::window;
use wasm_bindgen::JsValue;

use super::{Client, Connection, Dialog, ReplayViewer};
use crate::route::{Role, Route};

impl Client {
    /// Goes to a page, as a link does.
    pub(crate) fn go(&mut self, route: Route) {
        if route != self.route {
            _ = window().history().and_then(|it| it.push_state_with_url(&JsValue::TRUE, "", Some(&route.to_string())));
            self.arrive(route);
        }
    }

    /// The same, but Back passes over the page that was shown.
    pub(super) fn go_instead(&mut self, route: Route) {
        replace_address(&route);
        self.arrive(route);
    }

    pub(crate) fn onward(&self) -> Option<Onward> {
        self.host()?.onward(&self.connection.as_ref()?.session)
    }

    /// Goes to the next match that waits, or else to the list. Back leads to the list from any of them.
    pub(crate) fn go_onward(&mut self) {
        let first = self.host().and_then(|host| host.my_matches.waiting().next());
        match (&self.route, self.onward(), first) {
            _ if self.dialog.is_some() => {}
            (Route::Matches, _, Some(code)) => self.go(Route::Room(code, Role::Player)),
            (Route::Room(..), Some(onward), _) => {
                self.go_instead(onward.next.map_or(Route::Matches, |code| Route::Room(code, Role::Player)));
            }
            _ => {}
        }
    }

    /// Goes back, or to the lobby if the player came straight to this page.
    pub(crate) fn go_back(&mut self) {
        match window().history().ok().filter(|history| history.state().is_ok_and(|state| state.is_truthy())) {
            Some(history) => _ = history.back(),
            None => self.go(Route::Lobby),
        }
    }

    /// Where the player's room is shown.
    pub(crate) fn room_route(&self) -> Option<Route> {
        let RoomInfo { code, seat, .. } = self.room()?;
        let role = if seat.is_some() { Role::Player } else { Role::Spectator };
        Some(Route::Room(*code, if self.route.is_shared_screen() { Role::SharedScreen } else { role }))
    }

    /// The address bar shows this route now.
    pub(super) fn arrive(&mut self, route: Route) {
        let was_in_room = matches!(self.route, Route::Room(..));
        // A code that has failed brings the player back to their room, under its complaint.
        self.dialog.take_if(|dialog| *dialog != Dialog::SignIn);
        self.ask(|host, _| host.devices.iter_mut().for_each(Devices::put_away));
        self.is_chat_open = false;
        self.is_route_new = true;
        self.wants_session = route.needs_session();
        let source = self.host().map(|host| host.address.clone());
        self.replay = if let Route::Replay { id, key } = &route {
            Some(ReplayViewer::new(*id, key.clone(), source))
        } else {
            None
        };
        self.route = route;
        self.take_device_link();
        self.take_invitation_key();
        if was_in_room && !matches!(self.route, Route::Room(..)) {
            self.pause_if_alone();
        }
        if self.host().is_some_and(|host| host.keeps_seat()) {
            // Settings and a replay are opened from the room, and lead back to it.
            if !matches!(self.route, Route::Room(..) | Route::Settings | Route::Replay { .. }) {
                self.send(ClientMessage::StepOut);
            }
        } else if self.route == Route::Lobby
            && self.dialog.is_none()
            && self.host().is_some_and(|host| host.room.is_some() && !host.is_playing())
        {
            // A seat in a running match is given up only by a button that asks first.
            self.send(ClientMessage::LeaveRoom);
        }
    }

    /// Nobody waits for a player who is alone with bots, so their match need not run on unseen.
    pub(super) fn pause_if_alone(&mut self) {
        let is_real_time = self.manifest().is_some_and(|manifest| manifest.real_time);
        let current = self.current().filter(|it| is_real_time && it.alone && it.outcome.is_none());
        if current.is_some_and(|current| Pause::of(current, self.time()) != Some(Pause::ByPlayer)) {
            self.send(MatchControl::Pause.request());
        }
    }

    /// `was_asked_for` is false if the welcome has put the player back where they were.
    pub(super) fn show_entered_room(&mut self, was_asked_for: bool) {
        let is_shown = match self.route {
            Route::Room(..) => false,
            Route::Lobby => true,
            _ => was_asked_for,
        };
        if let Some(route) = self.room_route().filter(|_| is_shown) {
            self.go(route);
        }
    }

    /// Asks for the room of a new address. Once the host has answered, the address says where the player really is.
    pub(super) fn follow_route(&mut self) {
        let Route::Room(code, role) = self.route else { return };
        let Some(Connection { session, host, .. }) = self.connection.as_mut().filter(|it| it.host.is_inside()) else {
            return;
        };
        if host.awaited_room.is_some() {
            return;
        }
        let is_there = |room: &RoomInfo| room.code == code && (room.seat.is_some() || role != Role::Player);
        if std::mem::take(&mut self.is_route_new) && (session.is_leaving() || !host.room.as_ref().is_some_and(is_there))
        {
            match role {
                Role::Player => host.join(session, code),
                Role::Spectator | Role::SharedScreen => session.send(ClientMessage::WatchRoom { code }),
            }
        }
        if session.is_entering() || role == Role::SharedScreen {
            return;
        }
        let route = self.room_route().unwrap_or(Route::Lobby);
        if route != self.route {
            replace_address(&route);
            if route == Route::Lobby {
                self.dialog = None;
                self.is_chat_open = false;
            }
            self.route = route;
        }
    }
}

pub(super) fn replace_address(route: &Route) {
    _ = window().history().and_then(|it| it.replace_state_with_url(&it.state()?, "", Some(&route.to_string())));
}
