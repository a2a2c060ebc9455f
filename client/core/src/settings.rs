//! What a player has chosen. A face keeps it between runs, wherever it can store things.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use parlor_model::{Manifest, MatchRecord, Nick, Options, Player, RoomCode, Surroundings, limits};
use parlor_words::say;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Address, AddressError, Bindings, DEFAULT_PORT, Invitation, ScreenLoop, Session, Status};

pub const SCALES: RangeInclusive<f64> = 0.75..=2.0;
const FORMER_NICKS: usize = 8;
const RECENT_HOSTS: usize = 6;
/// What BCP 47 asks a program to have room for.
const TAG_BYTES: usize = 35;

/// Values of any kind that the face's storage can hold.
#[cfg(not(target_arch = "wasm32"))]
type Unknown = toml::Table;
#[cfg(target_arch = "wasm32")]
type Unknown = Options;

/// `docs/players.md` describes the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub nick: Option<Nick>,
    /// Newest first. They tell which seat was the player's in a saved replay.
    pub former_nicks: Vec<Nick>,
    pub theme: Theme,
    /// A BCP 47 tag, where the player wants another than the system's.
    pub language: Option<String>,
    pub scale: f64,
    /// The width and height that the player last gave the window, in the system's points.
    pub window_size: Option<[u16; 2]>,
    pub maximized: bool,
    /// From 0 to 1.
    pub volume: f64,
    /// Whether the desktop shows them. A browser has its own permission.
    pub notifications: bool,
    /// Whether to look for hosts on the local network, and to announce one's own.
    pub discovery: bool,
    /// Whether the embedded host is open to other computers.
    pub hosting: bool,
    /// The networks on which that was asked for. On any other, hosting pauses.
    pub hosting_networks: Vec<String>,
    /// Where it listens then, if not on the default port.
    pub port: Option<u16>,
    /// Whether to ask the router to forward that port.
    pub upnp: bool,
    /// What leads to that port from outside, as it was typed.
    pub public_address: Option<String>,
    /// What the embedded host asks of newcomers.
    #[cfg(not(target_arch = "wasm32"))]
    pub host_password: Option<parlor_protocol::Password>,
    /// The host to go back to at the next start, if not the embedded one.
    pub last_host: Option<String>,
    /// Whether the player had a seat there when last connected, in a running match or a correspondence room.
    pub holds_seat: bool,
    /// By address, the rooms that the player has left while their hosts were down.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub leaving: BTreeMap<String, RoomCode>,
    /// By address, the moves of a correspondence match that its host has yet to acknowledge: the room, the match, the
    /// number of the action before them, and each action.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unsent_moves: BTreeMap<String, Vec<String>>,
    /// Newest first.
    pub recent_hosts: Vec<String>,
    pub muted: Vec<Nick>,
    /// By the game's id.
    pub games: BTreeMap<String, GameSettings>,
    /// Misspelt, or from a later release. Either way they are not ours to delete.
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", try_from = "String")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

impl TryFrom<String> for Theme {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        match typed.trim().to_lowercase().as_str() {
            "system" | "" => Ok(Self::System),
            "light" => Ok(Self::Light),
            "dark" => Ok(Self::Dark),
            _ => Err(say!("file-setting-theme", typed = format_args!("{typed:?}"))),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSettings {
    pub bot_level: Option<u8>,
    /// How many bots the player last chose to play against.
    pub bots: Option<u8>,
    /// The options of that match, where they differ from the game's defaults.
    #[serde(skip_serializing_if = "Options::is_empty")]
    pub bot_options: Options,
    /// What the player last chose for a new room. None is a live one.
    pub days_per_move: Option<u32>,
    /// `KeyboardEvent.code` names by control, where they differ from the game's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub keys: BTreeMap<String, Vec<String>>,
    /// Values for the manifest's `settings`, where they differ from its defaults.
    #[serde(skip_serializing_if = "Options::is_empty")]
    pub settings: Options,
    /// As in [`Settings::unknown`].
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            nick: None,
            former_nicks: Vec::new(),
            theme: Theme::System,
            language: None,
            scale: 1.0,
            window_size: None,
            maximized: false,
            volume: 0.7,
            notifications: true,
            discovery: true,
            hosting: false,
            hosting_networks: Vec::new(),
            port: None,
            upnp: false,
            public_address: None,
            #[cfg(not(target_arch = "wasm32"))]
            host_password: None,
            last_host: None,
            holds_seat: false,
            leaving: BTreeMap::new(),
            unsent_moves: BTreeMap::new(),
            recent_hosts: Vec::new(),
            muted: Vec::new(),
            games: BTreeMap::new(),
            unknown: Unknown::new(),
        }
    }
}

impl Settings {
    /// A bare name means the port that the host is open on.
    pub fn public_address(&self, open_port: u16) -> Option<Result<Address, AddressError>> {
        match Invitation::read(self.public_address.as_ref()?, open_port) {
            Err(AddressError::Blank) => None,
            read => Some(read.map(|invitation| invitation.address)),
        }
    }

    /// A blank one removes it.
    pub fn set_public_address(&mut self, typed: &str) -> Result<(), AddressError> {
        self.public_address = match Invitation::read(typed, DEFAULT_PORT) {
            Ok(_) => Some(typed.trim().into()),
            Err(AddressError::Blank) => None,
            Err(error) => return Err(error),
        };
        Ok(())
    }

    pub fn note_recent_host(&mut self, address: String) {
        self.recent_hosts.retain(|recent| *recent != address);
        self.recent_hosts.insert(0, address.clone());
        self.recent_hosts.truncate(RECENT_HOSTS);
        self.last_host = Some(address);
    }

    /// Changes the nick, and remembers the one that the player has played under until now.
    pub fn rename(&mut self, nick: Nick) {
        let former = self.nick.replace(nick);
        former.into_iter().for_each(|former| self.note_other_nick(former));
    }

    /// Remembers a nick that the player has gone by, unless it is the present one.
    pub(crate) fn note_other_nick(&mut self, former: Nick) {
        if self.nick.as_ref() != Some(&former) {
            self.former_nicks.retain(|other| *other != former);
            self.former_nicks.insert(0, former);
            self.former_nicks.truncate(FORMER_NICKS);
        }
    }

    /// What the player was called in this match, if they were in it.
    pub fn nick_in(&self, record: &MatchRecord) -> Option<&Nick> {
        let played = |nick: &&Nick| record.players.iter().any(|player| player.nick == **nick && !player.bot);
        self.nick.iter().chain(&self.former_nicks).find(played)
    }

    pub fn holds_seat_at(&self, address: &str) -> bool {
        self.holds_seat && self.last_host.as_deref() == Some(address)
    }

    /// Keeps what the next start must know of the session with the host at this address.
    pub fn note_session(&mut self, address: &str, session: &Session) {
        // The code may be wrong, and then the earlier player's notes still count.
        if session.has_device_code() {
            return;
        }
        match session.unconfirmed_leave() {
            Some(code) => self.leaving.insert(address.into(), code),
            None => self.leaving.remove(address),
        };
        match session.unsent_moves() {
            Some(moves) => self.unsent_moves.insert(address.into(), moves),
            None => self.unsent_moves.remove(address),
        };
        if matches!(session.status(), Status::Online | Status::Reconnecting { .. }) {
            let current = session.room().and_then(|room| room.current.as_ref());
            let is_seated = current.is_some_and(|current| current.outcome.is_none() && current.seat.is_some());
            self.holds_seat = (is_seated || session.has_matches) && self.last_host.as_deref() == Some(address);
        }
    }

    pub fn is_muted(&self, nick: &Nick) -> bool {
        self.muted.iter().any(|muted| muted.key() == nick.key())
    }

    pub fn set_muted(&mut self, nick: &Nick, muted: bool) {
        self.muted.retain(|other| other.key() != nick.key());
        self.muted.extend(muted.then(|| nick.clone()));
    }

    /// A game's keys, with the player's changes.
    pub fn bindings(&self, manifest: &Manifest) -> Bindings {
        let saved = self.games.get(&manifest.id).map(|game| &game.keys);
        Bindings::new(&manifest.controls, saved.unwrap_or(&BTreeMap::new())).with_pad(manifest.pad.clone())
    }

    /// A game's settings, complete. A saved value that this version of the game does not take gives way to its default.
    pub fn values(&self, manifest: &Manifest) -> Options {
        let saved = self.games.get(&manifest.id);
        let values = manifest.settings.iter().filter_map(|field| {
            let chosen = saved.and_then(|game| field.read(game.settings.get(&field.key)?).ok());
            Some((field.key.clone(), chosen.unwrap_or_else(|| field.default_value())?))
        });
        // Collecting would sort them first, with code that the browser client otherwise does without.
        let mut complete = Options::new();
        complete.extend(values);
        complete
    }

    /// What a screen of this game is opened with. The loop fills in the keys.
    pub fn surroundings(&self, manifest: &Manifest, players: Vec<Player>) -> Surroundings {
        Surroundings { players, settings: self.values(manifest), ..Surroundings::default() }
    }

    /// Tells a screen of any change in the players or the settings.
    pub fn refresh(&self, screen: &mut ScreenLoop, manifest: &Manifest, players: Vec<Player>) {
        screen.set_bindings(&self.bindings(manifest));
        screen.set_surroundings(self.surroundings(manifest, players));
    }

    /// The level that the player last chose for a game's bots, or else the middle one.
    pub fn bot_level(&self, manifest: &Manifest) -> u8 {
        let levels = manifest.bot_levels.len();
        let chosen = self.games.get(&manifest.id).and_then(|game| game.bot_level);
        chosen.filter(|&level| usize::from(level) < levels).unwrap_or((levels / 2) as u8)
    }

    /// The days for a move in a new room of this game, or none for a live one.
    pub fn days_per_move(&self, manifest: &Manifest) -> Option<u32> {
        let chosen = self.games.get(&manifest.id)?.days_per_move;
        chosen.filter(|days| manifest.days_option.is_some() && (1..=limits::DAYS_PER_MOVE).contains(days))
    }

    pub fn of_game(&mut self, id: &str) -> &mut GameSettings {
        self.games.entry(id.into()).or_default()
    }

    /// Replaces values that cannot be used, and says which. Call it on whatever was read from storage.
    pub fn mend(&mut self) -> Vec<String> {
        let of_games =
            self.games.iter().flat_map(|(id, game)| game.unknown.keys().map(move |key| format!("games.{id}.{key}")));
        let unknown = self.unknown.keys().cloned().chain(of_games);
        let mut faults: Vec<String> =
            unknown.map(|key| say!("file-setting-unknown", key = format_args!("{key:?}"))).collect();
        let defaults = Self::default();
        for (key, value, range, default) in [
            ("scale", &mut self.scale, SCALES, defaults.scale),
            ("volume", &mut self.volume, 0.0..=1.0, defaults.volume),
        ] {
            if !range.contains(value) {
                faults.push(say!("file-setting-range", key, min = range.start(), max = range.end(), value));
                *value = default;
            }
        }
        let nick = self.nick.take().map(|nick| nick.as_str().parse::<Nick>());
        self.nick = nick.and_then(|nick| nick.inspect_err(|error| faults.push(crate::words::nick_fault(error))).ok());
        let port = self.port.take_if(|port| *port == 0);
        faults.extend(port.map(|value| say!("file-setting-range", key = "port", min = 1, max = u16::MAX, value)));
        let is_in_tags = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
        let language =
            self.language.take_if(|tag| !(2..=TAG_BYTES).contains(&tag.len()) || !tag.bytes().all(is_in_tags));
        faults.extend(language.map(|typed| say!("file-setting-language", typed = format_args!("{typed:?}"))));
        for (id, game) in &mut self.games {
            // JSON has no NaN or infinity, and what it makes of them could not be written back.
            game.settings.retain(|key, value| {
                let is_usable = fits_toml(value);
                faults.extend(
                    (!is_usable).then(|| say!("file-setting-finite", key = format_args!("games.{id}.settings.{key}"))),
                );
                is_usable
            });
        }
        self.games.retain(|_, game| *game != GameSettings::default());
        faults
    }
}

fn fits_toml(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(_) | Value::String(_) => true,
        Value::Number(number) => number.is_i64() || number.is_f64(),
        Value::Array(items) => items.iter().all(fits_toml),
        Value::Object(fields) => fields.values().all(fits_toml),
    }
}
