//! All that the client knows and does, apart from what is on screen.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::{io, mem};

use egui::Context;
use parlor_client_core::{Identity, Milestone, Severity, words};
use parlor_connection::{Address, DEFAULT_PORT, Ending, Invitation, Status};
use parlor_model::{Nick, RoomCode};
use parlor_profile::{Profile, WriteError};
use parlor_protocol::ClientMessage;
use parlor_sandbox::SetupError;
use parlor_view::Speaker;
use parlor_words::say;
use tokio::runtime::Runtime;

use crate::Launch;
use crate::current_host::CurrentHost;
use crate::language::ChosenLanguage;
use crate::modules::Modules;
use crate::network_guard::NetworkGuard;
use crate::notices::Notices;
use crate::own_host::{OwnHost, Sharing};

/// The embedded host's port changes, so its token is kept under this name.
const OWN_HOST: &str = "this computer";

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("this user has no home folder to keep settings in. Name a folder with --data")]
    NoHome,
    #[error("{0}. Name another folder with --data")]
    Profile(#[from] WriteError),
    #[error(transparent)]
    Sandbox(#[from] SetupError),
    #[error("cannot start a thread: {0}")]
    Threads(#[from] io::Error),
    #[error("there is no display to open a window on ({0}). Run it from a desktop, or use parlor-host for a server")]
    Display(String),
    #[error("no graphics adapter can draw the window ({0}). Parlor needs a driver with OpenGL 2.1 or OpenGL ES 2.0")]
    Graphics(String),
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Place {
    OwnHost,
    Remote(Address),
}

impl Place {
    /// Its name in the profile.
    pub(crate) fn known_as(&self) -> String {
        match self {
            Self::OwnHost => OWN_HOST.into(),
            Self::Remote(address) => address.to_string(),
        }
    }
}

pub(crate) struct Client {
    pub(crate) context: Context,
    pub(crate) launch: Launch,
    pub(crate) data: PathBuf,
    pub(crate) profile: Profile,
    pub(crate) language: ChosenLanguage,
    pub(crate) modules: Modules,
    pub(crate) notices: Notices,
    pub(crate) speaker: Speaker,
    /// Where the player is, or is on the way to.
    pub(crate) place: Place,
    /// None until there is a nick, and while the embedded host starts.
    pub(crate) host: Option<CurrentHost>,
    pub(crate) own_host: OwnHost,
    pub(crate) network_guard: NetworkGuard,
    invited_to: Option<RoomCode>,
    pub(crate) identity: Identity,
    /// Where the player was before a sign-in, and goes back to if it fails.
    place_before: Option<Place>,
    /// The place is only where the player was last time, so if it is gone the embedded host will do.
    is_returning: bool,
    /// Last, so that it outlives the connection and the host.
    runtime: Runtime,
}

/// The data folder, with the player's profile in it.
pub(crate) struct Storage {
    data: PathBuf,
    pub(crate) profile: Profile,
    /// What is wrong in the profile's files.
    complaints: Vec<String>,
}

impl Storage {
    pub(crate) fn open(launch: &Launch) -> Result<Self, StartError> {
        let usual = || directories::ProjectDirs::from("", "", "parlor").map(|dirs| dirs.data_local_dir().into());
        let data: PathBuf = launch.data.clone().or_else(usual).ok_or(StartError::NoHome)?;
        let (profile, complaints) = Profile::open(&data)?;
        Ok(Self { data, profile, complaints })
    }
}

impl Client {
    pub(crate) fn new(context: &Context, launch: Launch, storage: Storage) -> Result<Self, StartError> {
        let Storage { data, mut profile, complaints } = storage;
        if let Some(nick) = launch.nick.clone() {
            profile.settings.rename(nick);
        }
        let language = ChosenLanguage::new(&profile.settings, &launch);
        language.speak();
        let mut notices = Notices::default();
        complaints.into_iter().for_each(|complaint| notices.insist(complaint));
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let code_cache = launch.code_cache.clone().unwrap_or_else(|| data.join("compiled"));
        let last_host = profile.settings.last_host.as_ref().and_then(|address| address.parse().ok());
        Ok(Self {
            context: context.clone(),
            modules: Modules::new(context, &data, &code_cache)?,
            speaker: Speaker::new(!launch.no_sound),
            own_host: OwnHost::new(context, runtime.handle(), profile.folder().join("host"), code_cache),
            is_returning: last_host.is_some(),
            place: last_host.map_or(Place::OwnHost, Place::Remote),
            host: None,
            network_guard: NetworkGuard::default(),
            invited_to: None,
            identity: Identity::new(words::desktop_name()),
            place_before: None,
            launch,
            data,
            profile,
            language,
            notices,
            runtime,
        })
    }

    /// Goes to a host, and perhaps a room there. A seat in a running match or a correspondence room stays held.
    pub(crate) fn go(&mut self, place: Place, room: Option<RoomCode>) {
        let place = self.real_place(place);
        self.place_before = None;
        if let Some(host) = self.host.take_if(|host| place != self.place || !host.is_inside())
            && host.room.is_some()
            && !host.is_playing()
            && !host.keeps_seat()
        {
            host.send(ClientMessage::LeaveRoom);
        }
        (self.place, self.invited_to, self.is_returning) = (place, room, false);
        self.own_host.forget_failure();
    }

    /// Friends' way to this host would make its owner a second player, whose nick is taken.
    pub(crate) fn real_place(&self, place: Place) -> Place {
        if matches!(&place, Place::Remote(address) if self.own_host.is_at(address)) { Place::OwnHost } else { place }
    }

    /// Has the sign-in form read, for this host. It goes ahead unless that leaves a fault or a question.
    pub(crate) fn submit_code(&mut self, address: Address) {
        let place = self.real_place(Place::Remote(address.clone()));
        let has_token = !self.profile.hosts.tokens_for(&place.known_as()).is_empty();
        let host = self.host.as_deref().filter(|_| place == self.place);
        if self.identity.form.as_mut().is_some_and(|form| form.read(&address, host, has_token)) {
            self.sign_in(address);
        }
    }

    /// It gives up no seat, since the code may be wrong.
    pub(crate) fn sign_in(&mut self, address: Address) {
        let place = self.real_place(Place::Remote(address));
        self.identity.sign_in(&place.known_as());
        self.invited_to.take_if(|_| place != self.place);
        self.place_before = Some(mem::replace(&mut self.place, place));
        self.reconnect();
    }

    pub(crate) fn accept(&mut self, Invitation { address, room, key }: Invitation) {
        self.go(Place::Remote(address), room);
        key.into_iter().for_each(|key| self.identity.use_password(&self.place.known_as(), key));
    }

    pub(crate) fn submit_password(&mut self, typed: &str) {
        if self.identity.submit_password(&self.place.known_as(), typed) {
            self.reconnect();
        }
    }

    /// Connects again, as after a refusal or with a new nick.
    pub(crate) fn reconnect(&mut self) {
        self.host = None;
        self.own_host.forget_failure();
    }

    pub(crate) fn rename(&mut self, nick: Nick) {
        self.identity.rename(&mut self.profile.settings, nick, self.host.as_deref());
        self.reconnect();
    }

    /// Shows the host the token that it could not prove to be its own, on the player's word.
    pub(crate) fn trust_host(&mut self) {
        if let (Place::Remote(address), Some(token)) =
            (&self.place, self.host.as_ref().and_then(CurrentHost::withheld_token))
        {
            self.profile.hosts.keep_token(&address.to_string(), token);
        }
        self.reconnect();
    }

    pub(crate) fn start_hosting(&mut self, port: Option<u16>) {
        self.profile.settings.hosting = true;
        self.profile.settings.port = port;
        if !self.listen().ip().is_loopback() {
            self.network_guard.allow_here(&self.context, &mut self.profile.settings);
        }
        self.own_host.try_sharing_again();
    }

    fn listen(&self) -> SocketAddr {
        self.launch.listen.unwrap_or(([0, 0, 0, 0], self.profile.settings.port.unwrap_or(DEFAULT_PORT)).into())
    }

    /// Whether other people can be where the player is.
    pub(crate) fn is_in_company(&self) -> bool {
        self.place != Place::OwnHost || self.own_host.is_shared()
    }

    pub(crate) fn discovers(&self) -> bool {
        self.profile.settings.discovery && !self.launch.no_discovery
    }

    /// What gets a friend into this room, if anything does.
    pub(crate) fn invitation(&self, room: RoomCode) -> Option<Invitation> {
        Some(Invitation { address: self.address_for_friends()?, room: Some(room), key: None })
    }

    /// How others reach the host where the player is, if they can.
    pub(crate) fn address_for_friends(&self) -> Option<Address> {
        match &self.place {
            Place::Remote(_) => Some(self.host.as_ref()?.entrance.clone()),
            Place::OwnHost => self.own_host.ways_in().into_iter().next().map(|way| way.address),
        }
    }

    /// Those whose game would stop with the embedded host.
    pub(crate) fn guests(&self) -> Vec<Nick> {
        let own = self.host.as_ref().filter(|_| self.place == Place::OwnHost).and_then(|host| host.nick.as_ref());
        let playing = self.own_host.playing().into_iter().filter(|_| self.own_host.is_shared());
        playing.filter(|nick| Some(nick) != own).collect()
    }

    /// Whether closing Parlor would leave a rated match to run on. One on the embedded host stops with it.
    pub(crate) fn risks_rating(&self) -> bool {
        let host = self
            .host
            .as_ref()
            .filter(|host| self.place != Place::OwnHost && host.is_inside() && host.is_playing_live());
        host.and_then(|host| host.room.as_ref()?.current.as_ref()).is_some_and(|current| current.rated)
    }

    /// Takes up a new choice of language. Games' texts are translated as they arrive, so the host must send them again.
    fn follow_language(&mut self) {
        if !self.language.is_that_of(&self.profile.settings) {
            self.language = ChosenLanguage::new(&self.profile.settings, &self.launch);
            self.reconnect();
            self.context.request_repaint();
        }
        self.language.speak();
    }

    pub(crate) fn advance(&mut self) -> Vec<Milestone> {
        self.follow_language();
        // Before there is a nick too, so that the games compile while it is typed.
        self.run_own_host();
        let address = match &self.place {
            Place::Remote(address) => Some(address.clone()),
            Place::OwnHost => self.own_host.local_address(),
        };
        let Some(address) = address else {
            self.host = None;
            return Vec::new();
        };
        let key = self.place.known_as();
        let Profile { hosts, settings, .. } = &mut self.profile;
        if self.host.is_none() {
            if let Some(password) = self.own_host.password().filter(|_| self.place == Place::OwnHost) {
                self.identity.use_password(&key, password);
            }
            let hello = self.identity.hello(hosts, settings, &key, &address);
            self.host = hello.map(|hello| CurrentHost::new(&self.context, self.runtime.handle(), address, hello));
        }
        let Some(host) = &mut self.host else { return Vec::new() };
        let milestones = host.advance(&self.modules, &mut self.notices);
        let is_welcomed = milestones.contains(&Milestone::Welcomed);
        if self.identity.follow(hosts, settings, &key, (host, is_welcomed), &mut self.notices) {
            self.place_before.take().into_iter().for_each(|place| self.place = place);
            self.reconnect();
            self.context.request_repaint();
            return Vec::new();
        }
        if let Some(code) = self.invited_to.take_if(|_| host.is_inside()) {
            host.join(code);
            host.greeting().into_iter().for_each(|greeting| self.notices.add(Severity::UntilMatch, &greeting));
        }
        if let Some(hosts) = host.new_hosts.take() {
            self.profile.hosts.keep_deployment(&key, hosts);
        }
        if is_welcomed {
            (self.is_returning, self.place_before) = (false, None);
            match self.place {
                Place::OwnHost => self.profile.settings.last_host = None,
                Place::Remote(_) => self.profile.settings.note_recent_host(key.clone()),
            }
        }
        host.note_session(&mut self.profile.settings, &key);
        if let Status::Ended(ending @ Ending::Unreachable { .. }) = &host.status
            && mem::take(&mut self.is_returning)
        {
            self.notices.warn(say!("arrival-own-host-instead", cause = ending));
            self.go(Place::OwnHost, None);
            self.context.request_repaint();
        }
        milestones
    }

    pub(crate) fn sync_profile(&mut self) {
        let before = self.profile.settings.clone();
        let complaints = self.profile.sync().unwrap_or_else(|error| vec![error.to_string()]);
        complaints.into_iter().for_each(|complaint| self.notices.insist(complaint));
        if self.profile.settings.nick != before.nick {
            self.reconnect();
        }
        if self.profile.settings != before {
            self.context.request_repaint();
        }
    }

    fn run_own_host(&mut self) {
        // A restart now would lose the welcome, and with it the token that holds the nick.
        if self.place == Place::OwnHost && self.host.as_ref().is_some_and(|host| host.status == Status::Connecting) {
            return self.context.request_repaint_after_secs(0.1);
        }
        let listen = self.listen();
        let is_open = self.profile.settings.hosting && !listen.ip().is_loopback();
        self.network_guard.update(&self.context, is_open, &mut self.profile.settings, &mut self.notices);
        let settings = &self.profile.settings;
        let sharing = (settings.hosting && !self.network_guard.is_paused())
            .then_some(Sharing { listen, announce: self.discovers() });
        let name = settings.nick.as_ref().map_or("Parlor".into(), |nick| say!("hosting-name", nick));
        self.own_host.set_password(settings.host_password.as_ref());
        self.own_host.advance(self.place == Place::OwnHost, sharing, &name, &mut self.notices);
        self.own_host.set_forwarding(sharing.is_some() && settings.upnp && !self.launch.no_upnp);
        let public = self.own_host.open_port().and_then(|port| settings.public_address(port)?.ok());
        self.own_host.keep_ways_in(public, &mut self.notices);
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Err(error) = self.profile.save_at_exit() {
            tracing::error!("{error}");
        }
    }
}
