//! A finished match, from its file to a screen at any time in it.

mod playback;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;
use parlor_connection::{Address, Loading, fetch_replay};
use parlor_model::{MatchId, ModuleHash, Nick, Rules, Seat};
use parlor_protocol::Token;
use parlor_room::replay::Replay;

pub(crate) use self::playback::{Playback, Reached};
use crate::client::Client;
use crate::library::Game;
use crate::task::{Task, finished};

pub(crate) enum Source {
    Host { address: Address, id: MatchId, token: Option<Token> },
    File(PathBuf),
}

/// Fetches a replay and its modules, and runs the match again for the chosen viewer, all off the window's thread.
pub(crate) struct ReplayLoader {
    pub(crate) replay: Option<Arc<Replay>>,
    /// What the replay was read from.
    pub(crate) file: Vec<u8>,
    pub(crate) viewer: Option<Seat>,
    reading: Option<Task<Opened>>,
    running: Option<Task<Playback>>,
    playback: Option<Result<Playback, String>>,
}

struct Opened {
    replay: Replay,
    file: Vec<u8>,
}

pub(crate) enum ReplayState<'a> {
    Preparing,
    Module(Loading<Game>),
    Ready(&'a Replay, &'a mut Playback),
    Failed(&'a str),
}

impl ReplayLoader {
    pub(crate) fn new(client: &Client, source: Source) -> Self {
        let modules = client.library.modules.clone();
        let read = move || {
            let file = match source {
                Source::Host { address, id, token } => {
                    fetch_replay(&address, id, token.as_ref()).map_err(|error| error.to_string())?
                }
                Source::File(path) => {
                    std::fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?
                }
            };
            let replay = Replay::parse(&file).map_err(|error| error.to_string())?;
            // A friend's replay of a bundled game must open even if no host has ever served that game here.
            for bundled in parlor_games::ALL.iter().filter(|file| replay.modules.contains(&ModuleHash::of(file))) {
                modules.keep(bundled).map_err(|error| format!("cannot unpack the game: {error}"))?;
            }
            modules.forget_failures();
            Ok(Opened { replay, file })
        };
        Self {
            replay: None,
            file: Vec::new(),
            viewer: None,
            reading: Some(Task::spawn(&client.context, read)),
            running: None,
            playback: None,
        }
    }

    pub(crate) fn look_from(&mut self, viewer: Option<Seat>) {
        (self.viewer, self.running, self.playback) = (viewer, None, None);
    }

    pub(crate) fn state(&mut self, client: &Client) -> ReplayState<'_> {
        match finished(&mut self.reading) {
            Some(Ok(Opened { replay, file })) => {
                self.viewer = first_viewer(&replay, client.profile.settings.nick.as_ref());
                (self.replay, self.file) = (Some(Arc::new(replay)), file);
            }
            Some(Err(error)) => self.playback = Some(Err(error)),
            None => {}
        }
        self.playback = finished(&mut self.running).or(self.playback.take());
        if let (Some(replay), None, None) = (&self.replay, &self.running, &self.playback) {
            let host = client.host.as_ref().filter(|host| host.is_inside()).map(|host| &host.address);
            let mut games = BTreeMap::new();
            for &hash in &replay.modules {
                match client.library.modules.get(hash, host) {
                    Loading::Ready(game) => games.insert(hash, game),
                    loading => return ReplayState::Module(loading),
                };
            }
            self.running = Some(run(&client.context, Arc::clone(replay), self.viewer, games));
        }
        match (&self.replay, &mut self.playback) {
            (_, Some(Err(error))) => ReplayState::Failed(error),
            (Some(replay), Some(Ok(playback))) => ReplayState::Ready(replay, playback),
            _ => ReplayState::Preparing,
        }
    }
}

/// The player's own seat if they played, and else a spectator's place.
fn first_viewer(replay: &Replay, nick: Option<&Nick>) -> Option<Seat> {
    let viewers = replay.viewers();
    let is_own = |seat: &Seat| replay.record.players.get(seat.index()).map(|player| &player.nick) == nick;
    viewers.iter().flatten().copied().find(is_own).or(*viewers.last()?)
}

fn run(
    context: &Context,
    replay: Arc<Replay>,
    viewer: Option<Seat>,
    games: BTreeMap<ModuleHash, Game>,
) -> Task<Playback> {
    Task::spawn(context, move || {
        let rules = |hash| match games.get(&hash) {
            Some(game) => Ok(Arc::clone(&game.module) as Arc<dyn Rules>),
            None => Err(format!("the replay does not list the module {hash}")),
        };
        let timeline = replay.timeline(viewer, &rules).map_err(|error| error.to_string())?;
        Ok(Playback::new(viewer, timeline, games))
    })
}
