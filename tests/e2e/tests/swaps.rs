//! Tetris, Stacker and Minefield are each swapped for their build in `next-versions`, and back, while a real client plays.

use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Instant;

use parlor_build::Build;
use parlor_connection::{Connection, Event, Hello, Status};
use parlor_model::{Body, MatchId, News, Options, Presence, Rules, Seat, Seed, complete_fields};
use parlor_protocol::{ClientMessage, HostMessage, RoomInfo};
use parlor_room::replay::Replay;
use parlor_sandbox::{Bot, Module, Player, Sandbox, Screen, ScreenEvent, Surroundings};
use parlor_test_support::{HostProcess, RUNTIME, Ran, code_cache, request, wait_until};
use serde_json::{Value, json};

/// The real connection and the game's screen, with the game's bot at the keys.
struct Client {
    connection: Connection,
    versions: [Arc<Module>; 2],
    playing: Option<(MatchId, Screen, Bot)>,
    /// What the bot has not heard yet.
    unheard: Vec<News>,
    /// A turn-based match is played only this far, so that it never comes to its end.
    actions_wanted: usize,
    shows_change: bool,
    sent: Vec<Body>,
    acknowledged: u64,
    connections: u32,
}

impl Client {
    fn open(host: &HostProcess, versions: [Arc<Module>; 2]) -> Self {
        let hello = Hello { nick: Some("Ann".into()), loads: true, ..Hello::default() };
        Self {
            connection: Connection::open(RUNTIME.handle(), host.address.into(), hello, || {}),
            versions,
            playing: None,
            unheard: Vec::new(),
            actions_wanted: 0,
            shows_change: false,
            sent: Vec::new(),
            acknowledged: 0,
            connections: 0,
        }
    }

    fn room(&self) -> Option<RoomInfo> {
        self.connection.with(|session| session.room().cloned())
    }

    fn play_until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) {
        wait_until(what, || {
            self.play();
            holds(self)
        });
    }

    /// Plays on until the view is that version's and an action sent since is acknowledged.
    fn play_on(&mut self, is_second: bool) {
        self.play_until("the view shows the version", |it| it.playing.is_some() && it.shows_change == is_second);
        self.actions_wanted = self.sent.len() + 1;
        self.play_until("play goes on", |client| client.acknowledged >= client.actions_wanted as u64);
    }

    /// A real-time game does not wait while the command ends.
    fn play_through(&mut self, command: JoinHandle<Ran>) -> Ran {
        self.play_until("the command ends", |_| command.is_finished());
        command.join().expect("a command that starts")
    }

    fn play(&mut self) {
        while let Some(event) = self.connection.with(|session| session.next_event()) {
            match event {
                Event::Status(Status::Online) => self.connections += 1,
                Event::Status(Status::Ended(why)) => panic!("{why}"),
                Event::Message(over @ HostMessage::MatchOver { .. }) => panic!("the match ended early: {over:?}"),
                _ => {}
            }
        }
        let manifest = self.versions[0].manifest();
        if let Some(opening) = self.connection.with(|session| session.open_screen()) {
            let module = self.versions.iter().find(|module| module.hash() == opening.hash).expect("a known version");
            let player = Player { nick: "Someone".into(), bot: false, presence: Presence::Here };
            let players = vec![player; manifest.min_seats.into()];
            let settings = complete_fields(manifest.settings.iter(), &Options::new()).expect("defaults");
            let surroundings = Surroundings { players, settings, ..Surroundings::default() };
            let screen = module.screen(opening.viewer, &opening.table, &surroundings).expect("a screen");
            let level = manifest.bot_levels.len() as u8 - 1;
            let bot = module.bot(Seat(0), level, Seed([1; 32]), &opening.table).expect("a bot");
            self.playing = Some((opening.match_id, screen, bot));
            self.unheard.clear();
        }
        let feed = self.connection.with(|session| session.feed(Instant::now()));
        let (Some(feed), Some((id, screen, bot))) = (feed, &mut self.playing) else { return };
        for news in &feed.news {
            if let News::Acknowledged(seq) | News::Message { seq, .. } = news {
                self.acknowledged = self.acknowledged.max(*seq);
            }
        }
        self.unheard.extend_from_slice(&feed.news);
        if manifest.real_time || self.sent.len() < self.actions_wanted {
            for action in bot.update(feed.now, &std::mem::take(&mut self.unheard)).expect("a working bot").actions {
                self.sent.push(action.body.clone());
                self.connection.with(|session| session.act(*id, action));
            }
        }
        let events: Vec<_> = feed.news.into_iter().map(ScreenEvent::News).collect();
        screen.update(feed.now, feed.now, &events).expect("a working screen");
        self.shows_change = format!("{:?}", screen.draw(1.5).expect("a view").view).contains("Second version");
    }
}

/// It is built here and not by a build script, so that the other suites need not wait for it.
fn next_version(game: &str) -> Vec<u8> {
    let build = Build {
        manifest: Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("next-versions/{game}/Cargo.toml")),
        target_dir: Some(Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("modules")),
        ..Build::default()
    };
    std::fs::read(&build.run().expect("a game that builds")[0]).expect("its component")
}

fn in_the_background(host: &HostProcess, arguments: &[&str]) -> JoinHandle<Ran> {
    let mut command = host.command(arguments);
    command.args(["--server", &host.address.to_string(), "--data", "data"]);
    std::thread::spawn(move || Ran::of(&mut command))
}

/// The options must make a match that outlasts the swaps.
fn swap_and_back(game: &str, first: &[u8], options: Value) {
    let second = next_version(game);
    let sandbox = Sandbox::new(Some(&code_cache())).expect("a sandbox");
    let versions = [first, &second].map(|file| sandbox.load(file).expect("a module"));
    let [old, new] = versions.each_ref().map(|module| module.hash());
    let mut host = HostProcess::start(env!("CARGO_BIN_EXE_e2e-host"), "");
    std::fs::write(host.path("next.wasm"), second).expect("a file");
    // The host compiles it now, while no match is waiting.
    host.admin(&["module", "install", "--dry-run", "next.wasm"]).success();

    let mut client = Client::open(&host, versions);
    client.connection.with(|session| session.module_ready(old));
    let create = json!({"type": "create_room", "game": game, "options": options});
    client.connection.send(serde_json::from_str(&create.to_string()).expect("a request"));
    match client.versions[0].manifest().min_seats {
        1 => client.connection.send(ClientMessage::Start),
        _ => client.connection.send(ClientMessage::AddBot { level: None }),
    }
    client.play_on(false);

    // The swap waits for this client to load the module, and there the kill finds it.
    let install = in_the_background(&host, &["module", "install", "next.wasm"]);
    client.play_until("the swap begins", |client| client.room().is_some_and(|room| room.next_hash == Some(new)));
    assert_eq!(client.connections, 1);
    host.restart();
    assert!(!client.play_through(install).succeeded);
    client.connection.with(|session| session.module_ready(new));
    client.play_on(true);

    for (arguments, is_second) in [(["module", "rollback", game], false), (["module", "install", "next.wasm"], true)] {
        let swap = in_the_background(&host, &arguments);
        client.play_on(is_second);
        assert!(client.play_through(swap).success().contains("1 match moved"));
    }
    assert_eq!(client.connections, 2, "only the kill disconnects");

    let id = client.playing.as_ref().expect("a match").0;
    host.admin(&["room", "close", client.room().expect("a room").code.as_str()]).success();
    let replay =
        Replay::parse(&request(host.address, &format!("GET /replays/{id}.json"), None, &[]).body).expect("a replay");
    assert_eq!(replay.modules, [old, new, old, new]);
    let logged: Vec<Body> =
        replay.actions().filter(|(seat, ..)| *seat == Seat(0)).map(|(.., body)| body.clone()).collect();
    assert!(client.sent.starts_with(&logged) && logged.len() as u64 >= client.acknowledged);
    let modules = |hash| Ok(client.versions[usize::from(hash == new)].clone() as Arc<dyn Rules>);
    replay.timeline(Some(Seat(0)), &modules).expect("a replay that plays over the swaps");
}

#[test]
fn tetris_survives_swaps_and_a_kill() {
    swap_and_back("tetris", parlor_games::TETRIS, json!({"seed": 1, "steady": true}));
}

#[test]
fn stacker_survives_swaps_over_a_migrated_snapshot_and_a_kill() {
    swap_and_back("stacker", parlor_games::STACKER, json!({}));
}

#[test]
fn minefield_survives_swaps_and_a_kill() {
    // Each seat has a suit of its own, so neither can deal in.
    let tiles = |suit| (0..34).map(move |index| format!("{suit}{}", index / 4 + 1));
    let deal: Vec<_> = tiles('M').chain(tiles('P')).chain(["S1".into(), "S2".into()]).collect();
    let options = json!({"deal": deal, "hand_seconds": 3600, "turn_seconds": 600});
    swap_and_back("minefield", parlor_games::MINEFIELD, options);
}
