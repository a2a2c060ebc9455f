//! A finished match as one file. `docs/protocol.md` describes the format.

mod narrator;
mod viewer_choice;

pub use parlor_engine::Modules;
use parlor_engine::{Engine, Transition};
use parlor_model::{
    Body, Event, Fault, FaultKind, MatchRecord, MatchTime, ModuleHash, Options, Presence, RunMode, Seat, Setup, limits,
    saved_text,
};
use parlor_protocol::GameMessage;
use serde::{Deserialize, Deserializer, Serialize};

use self::narrator::Narrator;
pub use self::viewer_choice::ViewerChoice;

pub const FORMAT: u32 = 1;

/// All that a host knows of a finished match.
pub struct Recording {
    pub record: MatchRecord,
    pub first_module: ModuleHash,
    pub public_options: Options,
    pub rewind: u32,
    pub setup: Setup,
    pub transitions: Vec<(MatchTime, Transition)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    parlor_replay: u32,
    #[serde(rename = "match", deserialize_with = "read_record")]
    pub record: MatchRecord,
    /// Every version that the match ran on, in order.
    pub modules: Vec<ModuleHash>,
    /// As screens get them: without the secret ones.
    pub options: Options,
    pub rewind: u32,
    content: Content,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    // A browser runs no referee, and its host sends it one viewer's.
    #[cfg_attr(target_family = "wasm", serde(skip_deserializing))]
    Everything {
        setup: Setup,
        #[serde(rename = "turns")]
        transitions: Vec<(MatchTime, Transition)>,
    },
    /// For a game that keeps secrets for good, and for a client that runs no referee.
    OneViewer { seat: Option<Seat>, timeline: Vec<Moment> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub at: MatchTime,
    pub happening: Happening,
    /// It answers an action of the viewer's of which nobody else heard, such as a draft. That is no move.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aside: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    /// Opens a new screen. A timeline begins with one.
    Reset {
        hash: ModuleHash,
        seq: u64,
        catch_up: Vec<Body>,
        /// The viewer's next action and its stamp, for the screen's table.
        pending: Option<(MatchTime, Body)>,
    },
    Message(GameMessage),
    Refused {
        seq: u64,
        reason: String,
    },
    Acknowledged(u64),
    /// A late joiner appears as here.
    Presence(Seat, Presence),
    /// A bot plays this seat from now on, in place of whoever left it.
    StandIn(Seat),
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not a Parlor replay: {0}")]
    NotAReplay(String),
    #[error("this replay has format {0}, and this Parlor reads up to {FORMAT}. Upgrade Parlor to open it")]
    TooNew(u32),
    #[error("this replay does not hold what that viewer saw")]
    NoSuchViewer,
    #[error("the match cannot be run again: {0}")]
    Fault(#[from] Fault),
    #[error("running the match again gives another outcome than the replay records")]
    Diverged,
    #[error("this view of the match is larger than the {} MiB that a host prepares", .0 >> 20)]
    TooLarge(usize),
    #[error("running the match again takes longer than a host spends on it")]
    TooSlow,
}

/// What making a timeline may cost. Both are checked after each transition.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub bytes: usize,
    pub is_out_of_time: &'a dyn Fn() -> bool,
}

const UNLIMITED: Allowance<'static> = Allowance { bytes: usize::MAX, is_out_of_time: &|| false };

/// A message's record is read in this way, and a second way would add to a browser's download.
fn read_record<'de, D: Deserializer<'de>>(deserializer: D) -> Result<MatchRecord, D::Error> {
    #[derive(Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        record: MatchRecord,
    }
    Ok(Flattened::deserialize(deserializer)?.record)
}

impl Replay {
    /// What `viewer` may have of a finished match: everything if its game reveals, and else their own messages.
    pub fn new(recording: Recording, viewer: Option<Seat>, modules: Modules) -> Result<Self, ReplayError> {
        let mut replay = Self::of_everything(recording);
        if !replay.record.reveals {
            let timeline = replay.run(viewer, false, modules, UNLIMITED)?;
            replay.content = Content::OneViewer { seat: viewer, timeline };
        }
        Ok(replay)
    }

    /// It holds the seed and every event, even if the game does not reveal.
    pub fn of_everything(recording: Recording) -> Self {
        let Recording { record, first_module, public_options, rewind, setup, transitions } = recording;
        let swaps = transitions.iter().filter_map(|(_, transition)| {
            if let Transition::Swapped { hash, .. } = transition { Some(*hash) } else { None }
        });
        Self {
            parlor_replay: FORMAT,
            record,
            modules: [first_module].into_iter().chain(swaps).collect(),
            options: public_options,
            rewind,
            content: Content::Everything { setup, transitions },
        }
    }

    /// Keeps only one viewer's [`timeline`](Self::timeline), which plays without a referee.
    pub fn narrowed_to(
        self,
        viewer: Option<Seat>,
        modules: Modules,
        allowance: Allowance,
    ) -> Result<Self, ReplayError> {
        let timeline = self.run(viewer, true, modules, allowance)?;
        Ok(Self { content: Content::OneViewer { seat: viewer, timeline }, ..self })
    }

    /// Reads a file that a person may have saved again, in another encoding.
    pub fn parse(file: &[u8]) -> Result<Self, ReplayError> {
        let text = saved_text(file).ok_or_else(|| ReplayError::NotAReplay("it is not text".into()))?;
        Self::from_json(&text)
    }

    /// Reads what a host has sent. Unlike [`Self::parse`] it links no tables of encodings, which suits a browser.
    pub fn from_json(json: &str) -> Result<Self, ReplayError> {
        #[derive(Deserialize)]
        struct Header {
            parlor_replay: u32,
        }
        let foreign = |error: serde_json::Error| ReplayError::NotAReplay(error.to_string());
        match serde_json::from_str::<Header>(json).map_err(foreign)?.parlor_replay {
            ..=FORMAT => serde_json::from_str(json).map_err(foreign),
            later => Err(ReplayError::TooNew(later)),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a replay has only string keys")
    }

    /// Whose view the replay can show. None is a spectator.
    pub fn viewers(&self) -> Vec<Option<Seat>> {
        match self.content {
            Content::Everything { .. } => Seat::all(self.record.players.len()).map(Some).chain([None]).collect(),
            Content::OneViewer { seat, .. } => vec![seat],
        }
    }

    /// The viewer and the timeline of a replay that holds one. It runs no referee, so it links no engine.
    pub fn into_timeline(self) -> Option<(Option<Seat>, Vec<Moment>)> {
        match self.content {
            Content::Everything { .. } => None,
            Content::OneViewer { seat, timeline } => Some((seat, timeline)),
        }
    }

    /// Every action that the referee handled, in order, with its seat and stamp. A one-viewer replay has none.
    pub fn actions(&self) -> impl Iterator<Item = (Seat, MatchTime, &Body)> {
        let transitions =
            if let Content::Everything { transitions, .. } = &self.content { &transitions[..] } else { &[] };
        transitions.iter().filter_map(|(_, transition)| match transition {
            Transition::Event(Event::Action { seat, at, body }) => Some((*seat, *at, body)),
            _ => None,
        })
    }

    /// The numbered messages of one viewer's stream.
    pub fn messages(&self, viewer: Option<Seat>, modules: Modules) -> Result<Vec<GameMessage>, ReplayError> {
        let moments = self.run(viewer, false, modules, UNLIMITED)?.into_iter();
        Ok(moments
            .filter_map(|moment| if let Happening::Message(m) = moment.happening { Some(m) } else { None })
            .collect())
    }

    /// What to give a screen, and when. A screen may never be told of the actions that it predicted, so there is a
    /// reset before each of the viewer's own, with the action pending.
    pub fn timeline(&self, viewer: Option<Seat>, modules: Modules) -> Result<Vec<Moment>, ReplayError> {
        self.run(viewer, true, modules, UNLIMITED)
    }

    fn run(
        &self,
        viewer: Option<Seat>,
        with_actions: bool,
        modules: Modules,
        allowance: Allowance,
    ) -> Result<Vec<Moment>, ReplayError> {
        let (setup, transitions) = match &self.content {
            Content::OneViewer { seat, timeline } if *seat == viewer => return Ok(timeline.clone()),
            Content::Everything { setup, transitions } if self.viewers().contains(&viewer) => (setup, transitions),
            _ => return Err(ReplayError::NoSuchViewer),
        };
        let joins = transitions
            .iter()
            .filter(|(_, transition)| matches!(transition, Transition::Event(Event::Joined(_))))
            .count();
        let (Some(&hash), true) = (self.modules.first(), usize::from(setup.seats) + joins <= limits::SEATS) else {
            return Err(ReplayError::NotAReplay("it names no module, or too many seats".into()));
        };
        let module = |hash| modules(hash).map_err(|cause| Fault::new(FaultKind::Invalid, cause));
        let (engine, _) = Engine::start(module(hash)?, setup, RunMode::Rerun)?;
        let mut narrator = Narrator::new(engine, viewer, self.record.reveals);
        if narrator.is_present() {
            narrator.note(Happening::Reset { hash, seq: 0, catch_up: Vec::new(), pending: None });
        }
        narrator.note_output();
        for (now, transition) in transitions {
            if let Transition::Event(Event::Action { seat, at, body }) = transition
                && with_actions
                && Some(*seat) == viewer
            {
                narrator.reset(*now, Some((*at, body.clone())))?;
            }
            narrator.engine.apply(*now, transition, module)?;
            narrator.narrate(*now, transition)?;
            if narrator.bytes > allowance.bytes {
                return Err(ReplayError::TooLarge(allowance.bytes));
            }
            if (allowance.is_out_of_time)() {
                return Err(ReplayError::TooSlow);
            }
        }
        let (progress, results) = (&narrator.engine.progress, &self.record.scorecard.results);
        // A replay of Parlor 1.0.0 has no results.
        let agrees = progress.outcome.as_ref() == Some(&self.record.outcome)
            && (results.is_empty() || *results == progress.scorecard().results);
        if agrees { Ok(narrator.timeline) } else { Err(ReplayError::Diverged) }
    }
}
