//! A finished match, from its file to a screen at any time in it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;
use parlor_client_core::Settings;
use parlor_client_core::replay::{Moment, Playback, Reached, Replay, ReplayLink, first_viewer};
use parlor_connection::{Address, Loading, Origin, fetch_linked_replay, token_for_closed_host};
use parlor_model::{MatchId, MatchTime, ModuleHash, Rules, Seat, Table};
use parlor_protocol::Token;
use parlor_view::Stage;
use parlor_words::say;

use crate::client::{Client, Place};
use crate::modules::Game;
use crate::task::{Task, finished};

/// A long seek is spread over frames.
const WORK_PER_FRAME: Duration = Duration::from_millis(25);

pub(crate) enum Source {
    Host {
        address: Address,
        id: MatchId,
        token: Option<Token>,
    },
    /// It may be any host's, so it gets a token only if that host is closed, and gave it at this address.
    Link(ReplayLink),
    File(PathBuf),
}

/// Fetches a replay and its modules, and runs the match again for the chosen viewer, all off the window's thread.
pub(crate) struct ReplayLoader {
    pub(crate) replay: Option<Arc<Replay>>,
    /// Its game's. It is in the player's language once the game is loaded.
    pub(crate) title: String,
    /// What the replay was read from.
    pub(crate) file: Vec<u8>,
    /// Where it was fetched.
    link: Option<ReplayLink>,
    /// It goes with the link.
    token: Option<Token>,
    pub(crate) viewer: Option<Seat>,
    reading: Option<Task<Opened>>,
    running: Option<Task<Rerun>>,
    loaded: Option<Result<LoadedReplay, String>>,
}

/// A replay that is ready to be shown from one seat.
pub(crate) struct LoadedReplay {
    /// Empty in a real-time game.
    pub(crate) moves: Vec<MatchTime>,
    playback: Playback<Stage>,
    viewer: Option<Seat>,
    games: BTreeMap<ModuleHash, Game>,
}

/// A match that has been run again for one viewer.
struct Rerun {
    replay: Arc<Replay>,
    timeline: Vec<Moment>,
    viewer: Option<Seat>,
    games: BTreeMap<ModuleHash, Game>,
}

struct Opened {
    replay: Replay,
    file: Vec<u8>,
    link: Option<ReplayLink>,
    token: Option<Token>,
}

pub(crate) enum ReplayState<'a> {
    Preparing,
    Module(Loading<Game>),
    Ready(&'a mut LoadedReplay),
    Failed(&'a str),
}

impl ReplayLoader {
    pub(crate) fn new(client: &Client, source: Source) -> Self {
        let modules = client.modules.cache.clone();
        let mut known = Vec::new();
        if let Source::Link(ReplayLink { address, .. }) = &source {
            known = client.profile.hosts.tokens_for(&client.real_place(Place::Remote(address.clone())).known_as());
            // Another host of the deployment has proved itself by now.
            known.extend(client.host.as_ref().filter(|host| host.address == *address).and_then(|it| it.token.clone()));
        }
        let read = move || {
            let fetch = |link, token: Option<Token>| {
                let (file, link) = fetch_linked_replay(link, token.as_ref()).map_err(|error| error.to_string())?;
                Ok::<_, String>((file, Some(link), token))
            };
            let (file, link, token) = match source {
                Source::Host { address, id, token } => fetch(ReplayLink { address, id, key: None }, token)?,
                Source::Link(link) => fetch(link.clone(), token_for_closed_host(&link.address, known))?,
                Source::File(path) => (
                    std::fs::read(&path)
                        .map_err(|error| say!("file-read-failed", path = path.display(), cause = error))?,
                    None,
                    None,
                ),
            };
            let replay = Replay::parse(&file).map_err(crate::words::replay_fault)?;
            // A friend's replay of a bundled game must open even if no host has ever served that game here.
            for bundled in parlor_games::ALL.iter().filter(|file| replay.modules.contains(&ModuleHash::of(file))) {
                modules.keep(bundled).map_err(|error| say!("replay-not-unpacked", cause = error))?;
            }
            modules.forget_failures();
            Ok(Opened { replay, file, link, token })
        };
        Self {
            replay: None,
            title: String::new(),
            file: Vec::new(),
            link: None,
            token: None,
            viewer: None,
            reading: Some(Task::spawn(&client.context, read)),
            running: None,
            loaded: None,
        }
    }

    /// Whether to offer a link. Unlike making one, it does not ask the system for its addresses.
    pub(crate) fn has_link(&self, client: &Client) -> bool {
        self.link.as_ref().is_some_and(|link| {
            client.is_in_company() || client.own_host.local_address().as_ref() != Some(&link.address)
        })
    }

    /// None for a file, and for a match on this computer that nobody else can reach.
    pub(crate) fn link_to_share(&self, client: &Client) -> Option<ReplayLink> {
        let link = self.link.clone()?;
        let is_here = client.host.as_ref().is_some_and(|host| host.address == link.address);
        if is_here { Some(ReplayLink { address: client.address_for_friends()?, ..link }) } else { Some(link) }
    }

    pub(crate) fn look_from(&mut self, viewer: Option<Seat>) {
        (self.viewer, self.running, self.loaded) = (viewer, None, None);
    }

    pub(crate) fn state(&mut self, client: &Client) -> ReplayState<'_> {
        match finished(&mut self.reading) {
            Some(Ok(Opened { replay, file, link, token })) => {
                (self.link, self.token) = (link, token);
                self.title.clone_from(&replay.record.title);
                self.viewer = first_viewer(&replay, client.profile.settings.nick_in(&replay.record));
                (self.replay, self.file) = (Some(Arc::new(replay)), file);
            }
            Some(Err(error)) => self.loaded = Some(Err(error)),
            None => {}
        }
        self.loaded = finished(&mut self.running).map(|rerun| rerun.map(LoadedReplay::new)).or(self.loaded.take());
        if let (Some(replay), None, None) = (&self.replay, &self.running, &self.loaded) {
            let host = client.host.as_ref().filter(|host| host.is_inside()).map(|host| host.origin());
            let host =
                self.link.clone().map(|link| Origin { address: link.address, token: self.token.clone() }).or(host);
            let mut games = BTreeMap::new();
            for &hash in &replay.modules {
                match client.modules.cache.get(hash, host.as_ref()) {
                    Loading::Ready(game) => games.insert(hash, game),
                    loading => return ReplayState::Module(loading),
                };
            }
            if let Some(game) = replay.modules.last().and_then(|hash| games.get(hash)) {
                self.title = game.module.manifest().translate(parlor_words::language(), &replay.record.title).into();
            }
            self.running = Some(run(&client.context, Arc::clone(replay), self.viewer, games));
        }
        match &mut self.loaded {
            Some(Err(error)) => ReplayState::Failed(error),
            Some(Ok(loaded)) => ReplayState::Ready(loaded),
            None => ReplayState::Preparing,
        }
    }
}

impl LoadedReplay {
    fn new(Rerun { replay, timeline, viewer, games }: Rerun) -> Self {
        let playback = Playback::new(replay, timeline);
        let is_real_time = games.values().any(|game| game.module.manifest().real_time);
        let moves = if is_real_time { Vec::new() } else { playback.moves() };
        Self { moves, playback, viewer, games }
    }

    pub(crate) fn go_to(&mut self, time: MatchTime, settings: &Settings) -> Reached<'_, Stage> {
        let started = Instant::now();
        let open = |hash, table: &Table, players, _| {
            Some(self.games.get(&hash)?.open(self.viewer, table, players, settings, false))
        };
        self.playback.go_to(time, open, || started.elapsed() > WORK_PER_FRAME)
    }
}

fn run(context: &Context, replay: Arc<Replay>, viewer: Option<Seat>, games: BTreeMap<ModuleHash, Game>) -> Task<Rerun> {
    Task::spawn(context, move || {
        let rules = |hash| match games.get(&hash) {
            Some(game) => Ok(Arc::clone(&game.module) as Arc<dyn Rules>),
            None => Err(say!("replay-no-module", hash)),
        };
        let timeline = replay.timeline(viewer, &rules).map_err(crate::words::replay_fault)?;
        Ok(Rerun { replay, timeline, viewer, games })
    })
}
