//! What people do in a simulated match.

use parlor_model::{Body, BodyError, Event, limits};

use super::hosting::player;
use super::{Match, Viewer};
use crate::contract::bindings::exports::parlor::game1_0_0::screen::{self, Presence};
use crate::contract::to_json;
use crate::glue::RunningReferee;
use crate::testing::channel::Lag;
use crate::testing::client::{Part, Sent};
use crate::testing::input::{Given, to_wit};
use crate::view::{Input, Node};
use crate::{Game, MatchTime, Seat};

/// What people do.
impl<G: Game> Match<G> {
    /// Gives a screen a frame now, with the messages that have arrived and then these inputs. The player was looking
    /// at the frame before, which is the one that [`view`](Self::view) gave.
    ///
    /// # Panics
    /// If a key is not a control of the manifest, or the seat is a bot's.
    #[track_caller]
    pub fn input<'a>(&mut self, viewer: impl Into<Viewer>, inputs: impl IntoIterator<Item = Input<'a>>) {
        let viewer = viewer.into();
        let now = self.now;
        self.running_screen(viewer);
        for input in inputs {
            if let Input::Pressed(id) | Input::Released(id) = input {
                let known = self.setup.manifest.controls.iter().any(|control| control.id == id);
                assert!(known, "the manifest has no control `{id}`");
            }
            let client = self.client_mut(viewer);
            match (to_wit(input, client.local.len()), &mut client.part) {
                (Given::Staged(input), Part::Screen(screen)) => screen.staged_input.push(input),
                (Given::Staged(_), Part::Bot(_)) => {}
                (Given::Core(input), _) => client.local.push(screen::Event::Input(input)),
            }
        }
        self.client_mut(viewer).update(now, Vec::new());
        self.run_host();
    }

    /// Presses and releases a control's key within one frame.
    #[track_caller]
    pub fn tap(&mut self, viewer: impl Into<Viewer>, control: &str) {
        self.input(viewer, [Input::Pressed(control), Input::Released(control)]);
    }

    /// Clicks a node of the view on display.
    ///
    /// # Panics
    /// If the view has no such node, or it is disabled.
    #[track_caller]
    pub fn click(&mut self, viewer: impl Into<Viewer>, id: &str) {
        self.operate(viewer.into(), &[id], Input::Clicked(id));
    }

    /// Clicks the control with this label, such as a [`choice`](crate::turns::Scene::choice) or a request's button.
    ///
    /// # Panics
    /// If the view has no such control, or it is disabled.
    #[track_caller]
    pub fn choose(&mut self, viewer: impl Into<Viewer>, label: &str) {
        let viewer = viewer.into();
        let view = self.view(viewer);
        let controls = view.controls();
        // The last is in front, as a dialog's is.
        let control = controls.iter().rfind(|control| control.accessible_label() == Some(label));
        let Some(id) = control.and_then(|control| control.id()) else {
            let labels: Vec<_> = controls.iter().filter_map(|control| control.accessible_label()).collect();
            panic!("the view has no control labelled `{label}`, only {labels:?}");
        };
        self.click(viewer, id);
    }

    /// Drags one node of the view on display onto another.
    ///
    /// # Panics
    /// If the view lacks either node, or either is disabled.
    #[track_caller]
    pub fn drag(&mut self, viewer: impl Into<Viewer>, id: &str, target: &str) {
        self.operate(viewer.into(), &[id, target], Input::Dropped(id, target));
    }

    #[track_caller]
    fn operate(&mut self, viewer: Viewer, ids: &[&str], input: Input<'_>) {
        let view = self.view(viewer);
        let enabled: Vec<&str> =
            view.controls().into_iter().filter(|it| it.is_enabled()).filter_map(Node::id).collect();
        for id in ids {
            assert!(enabled.contains(id), "the view has no enabled control `{id}`, only {enabled:?}");
        }
        self.input(viewer, [input]);
    }

    /// Makes a frame late: the screen or bot does not run for this long, or until its next [`input`](Self::input).
    pub fn stall(&mut self, viewer: impl Into<Viewer>, millis: u64) {
        self.client_mut(viewer.into()).stalled_until = self.now + millis;
    }

    /// Sends an action stamped with the present, around the seat's screen. Without lag it is handled at once.
    pub fn send(&mut self, seat: Seat, action: G::Action) {
        self.send_at(seat, self.now, action);
    }

    /// Like [`send`](Self::send) with any stamp, as a lying client would. The host waits for it or clamps it.
    pub fn send_at(&mut self, seat: Seat, at: MatchTime, action: G::Action) {
        self.send_json(seat, Some(at), &to_json(&action));
    }

    /// Like [`send_at`](Self::send_at) with any text. Without a stamp it counts from its arrival.
    pub fn send_json(&mut self, seat: Seat, at: Option<MatchTime>, json: &str) {
        let client = &mut self.seats[seat.index()];
        let refusal = match Body::new(json) {
            Ok(body) if body.as_str().len() <= limits::ACTION_BYTES => {
                client.up.send(self.now, Sent { seq: None, at, body });
                return self.run_host();
            }
            Ok(_) => format!("An action can have at most {} bytes.", limits::ACTION_BYTES),
            Err(BodyError::TooDeep) => format!("An action can nest at most {} levels deep.", limits::JSON_DEPTH),
            Err(_) => "An action must be a JSON object with a string `type`.".into(),
        };
        client.transcript.refusals.push(refusal);
    }

    /// Changes one viewer's [`lag`](crate::testing::MatchBuilder::lag) from now on.
    pub fn set_lag(&mut self, viewer: impl Into<Viewer>, round_trip: u64, jitter: u64) {
        let client = self.client_mut(viewer.into());
        let lag = Lag { round_trip, jitter };
        (client.up.lag, client.down.lag) = (lag, lag);
    }

    /// Drops a player's connection. Their screen runs on, and what is sent either way waits for [`back`](Self::back).
    pub fn away(&mut self, seat: Seat) {
        let client = &mut self.seats[seat.index()];
        client.up.disconnect();
        client.down.disconnect();
        self.set_presence(seat, Presence::Away, Event::Away);
    }

    /// Reconnects a player who is [`away`](Self::away).
    ///
    /// # Panics
    /// If they are not.
    #[track_caller]
    pub fn back(&mut self, seat: Seat) {
        assert!(self.players[seat.index()].presence == Presence::Away, "{seat:?} is not away");
        let client = &mut self.seats[seat.index()];
        client.up.reconnect(self.now);
        client.down.reconnect(self.now);
        self.set_presence(seat, Presence::Here, Event::Back);
    }

    /// The player goes for good.
    pub fn leave(&mut self, seat: Seat) {
        let client = &mut self.seats[seat.index()];
        client.up.disconnect();
        client.down.disconnect();
        client.waiting.clear();
        self.set_presence(seat, Presence::Left, Event::Left);
    }

    /// Seats one more player, who starts from the catch-up. It is a bot if the builder named this seat as one.
    ///
    /// # Panics
    /// If the manifest does not allow it.
    #[track_caller]
    pub fn join(&mut self) -> Seat {
        let seat = Seat(self.players.len() as u8);
        let manifest = &self.setup.manifest;
        let taken = self.players.iter().filter(|player| player.presence != Presence::Left).count();
        assert!(manifest.late_join && taken < manifest.max_seats.into(), "the game has no seat for a late joiner");
        self.players.push(player(seat, &self.setup));
        self.set_presence(seat, Presence::Here, Event::Joined);
        let client = self.connect(Some(seat));
        self.seats.push(client);
        self.catch_up(seat.into());
        seat
    }

    /// Adds a spectator, who starts from the catch-up.
    pub fn watch(&mut self) -> Viewer {
        let viewer = Viewer::Spectator(self.spectators.len());
        let client = self.connect(None);
        self.spectators.push(client);
        self.catch_up(viewer);
        viewer
    }

    /// Throws a screen or bot away, and opens another that has the catch-up at once. Its actions stay on their way.
    pub fn reopen(&mut self, viewer: impl Into<Viewer>) {
        let viewer = viewer.into();
        let client = self.client(viewer);
        let part = self.open(client.seat, client.handled, client.pending());
        let client = self.client_mut(viewer);
        client.part = part;
        client.down.clear();
        self.catch_up(viewer);
    }

    /// Replaces the referee with one restored from a [`snapshot`](Self::snapshot), perhaps by an earlier version.
    /// Screens and bots are not told: [`reopen`](Self::reopen) them, as the host does after a swap of modules.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), String> {
        let running = RunningReferee::restore(snapshot)?;
        self.engine.progress.wake_at = running.wake_at().map(parlor_model::MatchTime);
        self.engine.referee.running = running;
        Ok(())
    }
}
