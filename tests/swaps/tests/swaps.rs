//! Each bundled game is swapped for the build that `build.rs` has edited, and back, while a real client plays it.

use std::sync::Arc;
use std::time::Instant;

use parlor_connection::{Connection, Event, Hello, Status};
use parlor_e2e::{HostProcess, RUNTIME, Ran, code_cache, eventually, request};
use parlor_model::{Body, MatchId, News, Options, Presence, Rules, Seat, Seed, complete_fields};
use parlor_protocol::{ClientMessage, HostMessage, RoomInfo};
use parlor_room::replay::Replay;
use parlor_sandbox::{Bot, Module, Player, Sandbox, Screen, ScreenEvent, Surroundings};

macro_rules! next_version {
    ($game:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/next_", $game, ".component.wasm"))
    };
}

/// Bots play for real, so now and then one wins before the swaps are through.
struct EndedEarly;

/// The real connection and the game's screen, with the game's bot at the keys.
struct Client {
    connection: Connection,
    versions: [Arc<Module>; 2],
    playing: Option<(MatchId, Screen, Bot)>,
    shows_change: bool,
    sent: Vec<Body>,
    acknowledged: u64,
    connections: u32,
    is_over: bool,
}

impl Client {
    fn room(&self) -> Option<RoomInfo> {
        self.connection.with(|session| session.room().cloned())
    }

    /// Plays on until the condition holds.
    fn play_until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) -> Result<(), EndedEarly> {
        eventually(what, || {
            self.play();
            if holds(self) { Some(Ok(())) } else { self.is_over.then_some(Err(EndedEarly)) }
        })
    }

    /// Plays on until the view is that version's and an action sent since is acknowledged.
    fn play_on(&mut self, is_second: bool) -> Result<(), EndedEarly> {
        self.play_until("the view shows the version", |client| {
            client.playing.is_some() && client.shows_change == is_second
        })?;
        let sent = self.sent.len() as u64;
        self.play_until("play goes on", |client| client.acknowledged > sent)
    }

    fn play(&mut self) {
        while let Some(event) = self.connection.with(|session| session.next_event()) {
            match event {
                Event::Status(Status::Online) => self.connections += 1,
                Event::Status(Status::Ended(why)) => panic!("{why}"),
                Event::Message(HostMessage::MatchOver { .. }) => self.is_over = true,
                _ => {}
            }
        }
        if let Some(opening) = self.connection.with(|session| session.open_screen()) {
            let module = self.versions.iter().find(|module| module.hash() == opening.hash).expect("a known version");
            let player = Player { nick: "Someone".into(), bot: false, presence: Presence::Here };
            let settings = complete_fields(module.manifest().settings.iter(), &Options::new()).expect("defaults");
            let surroundings = Surroundings { players: vec![player; 2], settings, bindings: Vec::new() };
            let screen = module.screen(opening.viewer, &opening.table, &surroundings).expect("a screen");
            let level = module.manifest().bot_levels.len() as u8 - 1;
            let bot = module.bot(Seat(0), level, Seed([1; 32]), &opening.table).expect("a bot");
            self.playing = Some((opening.match_id, screen, bot));
        }
        let feed = self.connection.with(|session| session.feed(Instant::now()));
        let (Some(feed), Some((id, screen, bot))) = (feed, &mut self.playing) else { return };
        for news in &feed.news {
            if let News::Acknowledged(seq) | News::Message { seq, .. } = news {
                self.acknowledged = self.acknowledged.max(*seq);
            }
        }
        for action in bot.update(feed.now, &feed.news).expect("a working bot").actions {
            self.sent.push(action.body.clone());
            self.connection.with(|session| session.act(*id, action));
        }
        let events: Vec<_> = feed.news.into_iter().map(ScreenEvent::News).collect();
        screen.update(feed.now, feed.now, &events).expect("a working screen");
        self.shows_change = format!("{:?}", screen.draw(1.5).expect("a view").view).contains("Second version");
    }
}

fn swap_and_back(first: &[u8], second: &[u8]) -> Result<(), EndedEarly> {
    let sandbox = Sandbox::new(Some(&code_cache())).expect("a sandbox");
    let versions = [first, second].map(|file| sandbox.load(file).expect("a module"));
    let ([old, new], game) = (versions.each_ref().map(|module| module.hash()), versions[0].manifest().id.clone());
    let mut host = HostProcess::start(env!("CARGO_BIN_EXE_swapping-host"), "");
    std::fs::write(host.path("next.wasm"), second).expect("a file");
    let (server, hello) =
        (host.address.to_string(), Hello { nick: Some("Ann".into()), loads: true, ..Hello::default() });
    let in_the_background = |host: &HostProcess, arguments: &[&str]| {
        let mut command = host.command(arguments);
        command.args(["--server", &server, "--data", "data"]);
        std::thread::spawn(move || Ran::of(&mut command))
    };
    let connection = Connection::open(RUNTIME.handle(), server.parse().expect("an address"), hello, || {});
    connection.with(|session| session.module_ready(old));
    connection.send(ClientMessage::CreateRoom { game: game.clone(), options: None, private: false });
    connection.send(ClientMessage::AddBot { level: None });
    connection.send(ClientMessage::Start);
    let (playing, shows_change, sent, acknowledged, connections, is_over) = Default::default();
    let mut client = Client { connection, versions, playing, shows_change, sent, acknowledged, connections, is_over };
    client.play_on(false)?;

    // The swap waits for this client to load the module, and there the kill finds it.
    let install = in_the_background(&host, &["module", "install", "next.wasm"]);
    client.play_until("the swap begins", |client| client.room().is_some_and(|room| room.next_hash == Some(new)))?;
    assert_eq!(client.connections, 1);
    host.restart();
    assert!(!install.join().expect("a command that ends").succeeded);
    client.connection.with(|session| session.module_ready(new));
    client.play_on(true)?;

    let rollback = in_the_background(&host, &["module", "rollback", &game]);
    client.play_on(false)?;
    assert!(rollback.join().expect("a command that ends").success().contains("1 match moved"));
    let install = in_the_background(&host, &["module", "install", "next.wasm"]);
    client.play_on(true)?;
    assert!(install.join().expect("a command that ends").success().contains("1 match moved"));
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
    Ok(())
}

fn survives_swaps(first: &[u8], second: &[u8]) {
    assert!((0..5).any(|_| swap_and_back(first, second).is_ok()), "five matches in a row ended early");
}

#[test]
fn tetris_survives_swaps_and_a_kill() {
    survives_swaps(parlor_games::TETRIS, next_version!("tetris"));
}

#[test]
fn stacker_survives_swaps_over_a_migrated_snapshot_and_a_kill() {
    survives_swaps(parlor_games::STACKER, next_version!("stacker"));
}

#[test]
fn minefield_survives_swaps_and_a_kill() {
    survives_swaps(parlor_games::MINEFIELD, next_version!("minefield"));
}
