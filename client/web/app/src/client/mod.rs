//! All that the client knows and does, apart from what is on screen.

mod alarm;
#[path = "../../../shared/cell.rs"]
mod cell;
mod connection;
mod events;
#[path = "../../../shared/focus.rs"]
mod focus;
mod language;
mod match_screen;
mod modules;
mod navigation;
mod page;
mod profile;
mod push;
mod replay;
mod session;
mod sign_in;

use parlor_client_core::replay::ReplayLink;
use parlor_client_core::words::{Confirmation, browser_name};
use parlor_client_core::{GameForm, HostState, Identity, NextMatch, Notices, Session};
use parlor_model::{HostTime, Manifest, Nick, Presence, RoomState};
use parlor_protocol::{ClientMessage, MatchInfo, RoomInfo};
use parlor_web_view::Speaker;
use sycamore::web::{document, window};
use web_sys::Element;
use web_time::{Duration, Instant};

use self::alarm::Alarm;
pub(crate) use self::cell::{change, peek, read};
use self::connection::Connection;
pub(crate) use self::language::speak;
use self::match_screen::MatchScreen;
use self::modules::Modules;
pub(crate) use self::page::{date, invitation};
use self::profile::Profile;
pub(crate) use self::push::update_push;
pub(crate) use self::replay::Loaded;
use self::replay::ReplayViewer;
use crate::route::Route;

/// How often the page looks at the clock while it shows a time that runs.
const TICK: Duration = Duration::from_millis(250);
/// The same for a time that is given in minutes.
const SLOW_TICK: Duration = Duration::from_secs(15);

pub(crate) struct Client {
    pub(crate) route: Route,
    pub(crate) profile: Profile,
    pub(crate) notices: Notices,
    pub(crate) modules: Modules,
    pub(crate) speaker: Speaker,
    /// None until there is a nick, and a page that needs the host.
    pub(crate) connection: Option<Connection>,
    pub(crate) replay: Option<ReplayViewer>,
    pub(crate) dialog: Option<Dialog>,
    /// What [`Dialog::Game`] edits.
    pub(crate) form: Option<GameForm>,
    /// What [`Dialog::Profile`] has chosen for a challenge.
    pub(crate) challenge_days: Option<u32>,
    pub(crate) filter: Filter,
    /// On a wide page the chat is always there.
    pub(crate) is_chat_open: bool,
    /// A page shows a screen by taking in its slot, which outlives the page.
    pub(crate) match_slot: Element,
    pub(crate) replay_slot: Element,
    screen: Option<MatchScreen>,
    alarm: Alarm,
    pub(crate) identity: Identity,
    /// Only what the player does in this tab sets it, so a tab in the background never takes the seat.
    wants_session: bool,
    /// It tells this tab from the player's others.
    tab: u64,
    /// Whether the host has yet to be asked for the route's room.
    is_route_new: bool,
    /// From a call until the player looks at the match.
    is_calling: bool,
    /// As of the last step.
    is_sending_move: bool,
    tick_at: Option<Instant>,
    has_changed: bool,
}

/// For the history and the leaderboard.
#[derive(Clone, Default)]
pub(crate) struct Filter {
    pub(crate) game: Option<String>,
    pub(crate) only_mine: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Dialog {
    Game,
    Profile(Nick),
    Invitation,
    ReplayLink(ReplayLink),
    MatchMenu,
    /// Its state is the host's form.
    Moderation,
    /// Its state is the identity's form.
    SignIn,
    /// The request is sent on a yes.
    Confirm(Confirmation, ClientMessage),
    /// It waits for a key for a game's control.
    Key {
        game: String,
        control: String,
    },
}

pub(crate) fn start() {
    let route = page::route();
    let mut notices = Notices::default();
    let slot = || document().create_element("div").inspect(|slot| slot.set_class_name("slot")).expect("an element");
    let mut client = Client {
        route: Route::Lobby,
        profile: Profile::open(route.is_shared_screen(), &mut notices),
        notices,
        modules: Modules::default(),
        speaker: Speaker::default(),
        connection: None,
        replay: None,
        dialog: None,
        form: None,
        challenge_days: None,
        filter: Filter::default(),
        is_chat_open: false,
        match_slot: slot(),
        replay_slot: slot(),
        screen: None,
        alarm: Alarm::new(),
        identity: Identity::new(browser_name(&window().navigator().user_agent().unwrap_or_default())),
        wants_session: false,
        tab: page::random(),
        is_route_new: true,
        is_calling: false,
        is_sending_move: false,
        tick_at: None,
        has_changed: true,
    };
    client.arrive(route);
    cell::install(client);
    events::listen();
}

impl Client {
    /// None until the welcome, and after the session has ended.
    pub(crate) fn host(&self) -> Option<&HostState> {
        self.connection.as_ref().map(|connection| &connection.host).filter(|host| host.is_inside())
    }

    pub(crate) fn host_mut(&mut self) -> Option<&mut HostState> {
        Some(&mut self.connection.as_mut()?.host)
    }

    pub(crate) fn room(&self) -> Option<&RoomInfo> {
        self.host()?.room.as_ref()
    }

    pub(crate) fn current(&self) -> Option<&MatchInfo> {
        self.room()?.current.as_ref()
    }

    /// That of the room's game, unless the host no longer has it.
    pub(crate) fn manifest(&self) -> Option<&Manifest> {
        Some(self.host()?.next_match()?.manifest)
    }

    /// It has a stand-in for a game that the host no longer has.
    pub(crate) fn next_match<T>(&self, look: impl FnOnce(NextMatch) -> T) -> Option<T> {
        let room = self.room()?;
        Some(match self.manifest() {
            Some(manifest) => look(NextMatch { room, manifest }),
            None => look(NextMatch { room, manifest: &self.host()?.manifest_of(room) }),
        })
    }

    /// What the host's clock shows now.
    pub(crate) fn time(&self) -> HostTime {
        self.connection.as_ref().map(|it| it.session.host_time(Instant::now())).unwrap_or_default()
    }

    pub(crate) fn send(&mut self, request: ClientMessage) {
        self.ask(|_, session| session.send(request));
    }

    pub(crate) fn ask(&mut self, ask: impl FnOnce(&mut HostState, &mut Session)) {
        if let Some(Connection { host, session, .. }) = &mut self.connection {
            ask(host, session);
        }
    }

    pub(crate) fn open_form(&mut self, form: GameForm) {
        self.form = Some(form);
        self.dialog = Some(Dialog::Game);
    }

    pub(crate) fn open_profile(&mut self, nick: Nick) {
        self.ask(|host, session| host.ratings.refresh(session, &nick));
        self.challenge_days = None;
        self.dialog = Some(Dialog::Profile(nick));
    }

    pub(crate) fn open_moderation(&mut self, nick: &Nick, line: Option<u64>) {
        self.host_mut().into_iter().for_each(|host| host.open_moderation(nick, line));
        self.dialog = Some(Dialog::Moderation);
    }

    /// The form and its dialog close together.
    fn settle_moderation(&mut self) {
        let is_open = self.dialog == Some(Dialog::Moderation);
        match self.host_mut().filter(|host| host.moderation.is_some()) {
            Some(host) if !is_open => host.moderation = None,
            None if is_open => self.dialog = None,
            _ => {}
        }
    }

    pub(crate) fn leaderboard_game(&self) -> Option<&str> {
        self.filter.game.as_deref().or(self.host()?.likely_game())
    }

    /// Does all that is due. Tells whether the page has something new to show.
    fn step(&mut self) -> bool {
        self.has_changed |= self.tick_at.take_if(|at| *at <= Instant::now()).is_some();
        self.run_session();
        self.run_screen();
        self.run_replay();
        self.poll();
        self.keep_unsent_moves();
        if self.has_changed {
            self.settle();
        }
        let deadline = self.connection.as_ref().and_then(|connection| connection.session.deadline());
        deadline.into_iter().chain(self.tick_at).min().into_iter().for_each(|time| self.alarm.ring_by(time));
        std::mem::take(&mut self.has_changed)
    }

    /// What follows from any change.
    fn settle(&mut self) {
        self.settle_moderation();
        self.settle_sign_in();
        self.profile.save(&mut self.notices);
        self.notices.make_way(self.connection.as_ref().and_then(|it| it.host.room.as_ref()));
        page::set_theme(self.profile.settings.theme);
        self.is_calling &= !self.is_watched() && self.host().is_some_and(HostState::is_playing);
        let title = self.host().map_or("Parlor".into(), |host| host.window_title(self.is_calling));
        if document().title() != title {
            document().set_title(&title);
        }
        if !document().hidden() {
            let now = Instant::now();
            self.tick_at = self.notices.age(now).into_iter().chain(self.tick().map(|tick| now + tick)).min();
        }
    }

    fn tick(&self) -> Option<Duration> {
        let shows_days = self.route == Route::Matches || self.room().is_some_and(|it| it.days_per_move.is_some());
        if shows_days { Some(SLOW_TICK) } else { self.shows_a_clock().then_some(TICK) }
    }

    fn shows_a_clock(&self) -> bool {
        if self.device_link().is_some() {
            return true;
        }
        let Some(room) = self.room() else { return false };
        let running = room.current.as_ref().filter(|current| current.outcome.is_none());
        let can_abort = |it: &MatchInfo| it.abort_until.is_some_and(|until| it.time_at(self.time()) < until);
        room.state == RoomState::Starting
            || room.seats.iter().any(|seat| seat.player.presence == Presence::Away)
            || running.is_some_and(|it| it.resumes_at.is_some() || (!it.alone && can_abort(it)))
    }

    fn is_watched(&self) -> bool {
        matches!(self.route, Route::Room(..)) && document().has_focus().unwrap_or(true) && !document().hidden()
    }

    fn call_player(&mut self) {
        if !self.is_watched() {
            self.is_calling = true;
            self.has_changed = true;
            self.speaker.chime(self.profile.settings.volume);
        }
    }
}
