//! A finished match, from its link to a screen at any time in it. The host runs the referee.

use std::rc::Rc;
use std::sync::Arc;

use parlor_client_core::replay::{Playback, Reached, Replay, ReplayLink, Transport, ViewerChoice};
use parlor_client_core::words::{Message, sentence};
use parlor_client_core::{Address, DownloadError, Fetch, Loading, Origin};
use parlor_model::{MatchId, MatchRecord, ModuleHash, Seat, Table};
use parlor_web_view::Stage;
use parlor_words::say;
use sycamore::web::document;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, HtmlElement, Url};
use web_time::{Duration, Instant};

use super::cell::{self, change};
use super::{Client, Profile, page};

/// A long seek is spread over frames.
const WORK_PER_FRAME: Duration = Duration::from_millis(12);

pub(crate) struct ReplayViewer {
    pub(crate) link: ReplayLink,
    /// The host that is asked for it, which is the page's unless the session has moved on.
    source: Address,
    /// Whose view is to be fetched next.
    wanted: Option<ViewerChoice>,
    /// Whose view was last asked for. An answer for another is out of date.
    asked: ViewerChoice,
    failure: Option<String>,
    /// The host is closed, so the player has to come in first.
    pub(crate) is_shut_out: bool,
    pub(crate) loaded: Option<Loaded>,
}

pub(crate) struct Loaded {
    replay: Arc<Replay>,
    pub(crate) viewer: Option<Seat>,
    pub(crate) transport: Transport,
    playback: Playback<Stage>,
    has_moves: bool,
    is_absent: bool,
    has_picture: bool,
    /// When the last frame was, unless the player has sought since.
    last_frame: Option<Instant>,
}

impl ReplayViewer {
    pub(super) fn new(id: MatchId, key: Option<String>, source: Option<Address>) -> Self {
        let source = source.unwrap_or_else(page::address);
        let link = ReplayLink { address: page::address(), id, key };
        Self {
            link,
            source,
            wanted: Some(ViewerChoice::Own),
            asked: ViewerChoice::Own,
            failure: None,
            is_shut_out: false,
            loaded: None,
        }
    }

    pub(crate) fn look_from(&mut self, viewer: Option<Seat>) {
        self.wanted = Some(viewer.into());
    }

    pub(super) fn come_in(&mut self) {
        if std::mem::take(&mut self.is_shut_out) {
            (self.wanted, self.failure) = (Some(self.asked), None);
        }
    }

    fn origin(&self, profile: &Profile) -> Origin {
        let tokens = profile.hosts.tokens_for(&self.link.address.to_string());
        Origin { address: self.source.clone(), token: tokens.into_iter().find(|it| it.host_id() == page::host_id()) }
    }

    pub(super) fn modules(&self) -> &[ModuleHash] {
        self.loaded.as_ref().map_or(&[], |loaded| &loaded.replay.modules)
    }

    fn take(&mut self, replay: Replay, key: Option<String>) -> Result<(), String> {
        let (viewer, timeline) = replay.clone().into_timeline().ok_or(say!("replay-no-timeline"))?;
        let transport = self.loaded.take().map_or_else(|| Transport::new(replay.record.duration), |it| it.transport);
        let replay = Arc::new(replay);
        let playback = Playback::new(replay.clone(), timeline);
        self.loaded = Some(Loaded {
            replay,
            viewer,
            transport,
            playback,
            has_moves: false,
            is_absent: false,
            has_picture: false,
            last_frame: None,
        });
        self.link.key = key;
        Ok(())
    }
}

impl Loaded {
    pub(crate) fn record(&self) -> &MatchRecord {
        &self.replay.record
    }

    /// For a control of the player's. What is skipped makes no sound.
    pub(crate) fn steer(&mut self) -> &mut Transport {
        self.last_frame = None;
        &mut self.transport
    }
}

impl Client {
    /// That of the replay's game. It is in the player's language once the game is loaded.
    pub(crate) fn replay_title(&self) -> Option<&str> {
        let replay = &self.replay.as_ref()?.loaded.as_ref()?.replay;
        let game = replay.modules.last().and_then(|&hash| self.modules.game(hash));
        Some(game.map_or(&replay.record.title, |game| &game.manifest().title))
    }

    /// What stands in for the replay's picture, if anything does, with the module that it waits for.
    pub(crate) fn replay_message(&self) -> Option<(Message, Option<Loading<()>>)> {
        let viewer = self.replay.as_ref()?;
        if let Some(cause) = &viewer.failure {
            return Some((Message::new(say!("replay-failed"), sentence(cause)), None));
        }
        let mut modules = viewer.modules().iter().map(|&hash| self.modules.progress(hash));
        let loading =
            modules.find(|loading| *loading != Loading::Ready(())).map(|it| (Message::loading(&it), Some(it)));
        let title = match &viewer.loaded {
            Some(loaded) if loaded.is_absent => say!("replay-not-joined"),
            Some(loaded) if loaded.has_picture => return loading,
            _ => say!("replay-opening"),
        };
        loading.or_else(|| Some((Message::new(title, ""), None)))
    }

    /// A link to the file would carry no token.
    pub(crate) fn save_replay(&mut self) {
        let Some(viewer) = &self.replay else { return };
        let Origin { address, token } = viewer.origin(&self.profile);
        let link = ReplayLink { address, ..viewer.link.clone() };
        spawn_local(async move {
            match parlor_web_sandbox::download(&Fetch::replay(&link, token.as_ref()), |_, _| ()).await {
                Ok(file) => _ = save(&file.bytes, &format!("{}.json", link.id)),
                Err(error) => change(move |client| client.notices.warn(error)),
            }
        });
    }

    pub(super) fn run_replay(&mut self) -> Option<()> {
        let viewer = self.replay.as_mut()?;
        let origin = viewer.origin(&self.profile);
        if let Some(choice) = viewer.wanted.take() {
            viewer.asked = choice;
            let link = ReplayLink { address: viewer.source.clone(), ..viewer.link.clone() };
            spawn_local(fetch(Fetch::replay_for(&link, origin.token.as_ref(), choice), link.id, choice));
        }
        let loaded = viewer.loaded.as_mut()?;
        let modules = &loaded.replay.modules;
        let missing = modules.iter().filter(|&&hash| self.modules.want(hash, &origin).is_none()).count();
        if missing > 0 || document().hidden() {
            return None;
        }
        let is_real_time = self.modules.game(*modules.first()?)?.manifest().real_time;
        if !is_real_time && !std::mem::replace(&mut loaded.has_moves, true) {
            loaded.transport.set_moves(&loaded.playback.moves());
            self.has_changed = true;
        }

        let now = Instant::now();
        let transport = &mut loaded.transport;
        let reading = |transport: &Transport| (transport.position().0 / 250, transport.is_playing());
        let before = reading(transport);
        transport.advance(loaded.last_frame.map_or(Duration::ZERO, |last| now - last));
        self.has_changed |= reading(transport) != before;

        let settings = &self.profile.settings;
        let open = |hash, table: &Table, players, former: Option<Stage>| {
            let game = self.modules.game(hash)?;
            let surroundings = settings.surroundings(game.manifest(), players);
            let bindings = settings.bindings(game.manifest());
            let mut stage = Stage::open(game, loaded.viewer, table, surroundings, bindings, Rc::new(cell::wake));
            former.into_iter().for_each(|former| stage.take_over(former));
            stage.set_takes_input(false);
            if !stage.element().is_connected() {
                self.replay_slot.replace_children_with_node_1(stage.element());
            }
            Some(stage)
        };
        let reached = loaded.playback.go_to(transport.position(), open, || now.elapsed() > WORK_PER_FRAME);
        let is_absent = matches!(reached, Reached::Absent);
        self.has_changed |= std::mem::replace(&mut loaded.is_absent, is_absent) != is_absent;
        match reached {
            Reached::There(stage, sounds) => {
                let sounds = stage.clips(sounds).into_iter().chain(stage.show(transport.position()).sounds);
                if loaded.last_frame.is_some() && transport.speed <= 1.0 {
                    self.speaker.play(sounds, settings.volume);
                }
                loaded.last_frame = Some(now);
                if !loaded.has_picture && stage.has_picture() {
                    (loaded.has_picture, self.has_changed) = (true, true);
                }
            }
            Reached::NotYet => self.alarm.ring_for_frame(),
            Reached::Absent => loaded.last_frame = Some(now),
        }
        if transport.is_playing() {
            self.alarm.ring_for_frame();
        }
        Some(())
    }
}

fn save(file: &[u8], name: &str) -> Result<(), JsValue> {
    let file = Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(file)))?;
    let (link, address) = (document().create_element("a")?, Url::create_object_url_with_blob(&file)?);
    link.set_attribute("href", &address)?;
    link.set_attribute("download", name)?;
    link.unchecked_ref::<HtmlElement>().click();
    Url::revoke_object_url(&address)
}

async fn fetch(request: Fetch, id: MatchId, choice: ViewerChoice) {
    let download = parlor_web_sandbox::download(&request, |_, _| ()).await;
    change(move |client| {
        let Some(viewer) = client.replay.as_mut().filter(|it| it.link.id == id && it.asked == choice) else { return };
        let is_inside = client.connection.as_ref().is_some_and(|it| it.host.is_inside());
        viewer.is_shut_out = !is_inside && matches!(download, Err(DownloadError::Refused { status: 401, .. }));
        client.wants_session |= viewer.is_shut_out;
        let taken = download.map_err(|error| error.to_string()).and_then(|download| {
            let replay = Replay::from_json(&String::from_utf8_lossy(&download.bytes))
                .map_err(parlor_client_core::words::replay_fault)?;
            viewer.take(replay, download.headers.get(ReplayLink::KEY_HEADER).ok().flatten())
        });
        viewer.failure = taken.err();
    });
}
