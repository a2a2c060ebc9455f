//! A running match of each game that the first release bundled moves from that release's module to today's.

use parlor_model::ModuleHash;
use parlor_test_support::{Client, Served};
use serde_json::{Value, json};
use wasmparser::{Parser, Payload};

use crate::v1;

/// The two ways in which a host gets a new module.
#[derive(Clone, Copy)]
enum Upgrade {
    /// An admin installs it while the host runs.
    Install,
    /// A new program, which bundles it, starts on the same data.
    Restart,
}

struct Match {
    host: Served,
    players: [Client; 2],
    todays: &'static [u8],
}

impl Match {
    fn on_v1(game: &str, todays: &'static [u8], options: &Value) -> Self {
        let old = v1(&format!("bundled/{game}.wasm.zst"));
        let host = Served::start(&[&old]);
        // The host compiles it now, while no clock runs.
        host.admin("POST /admin/modules?dry_run=true", todays).json();
        let [mut ann, mut bob] = ["Ann", "Bob"].map(|nick| host.hello(nick));
        let offered = &ann.welcome["games"][0];
        assert_eq!([&offered["version"], &offered["hash"]], [&json!("1.0.0"), &json!(ModuleHash::of(&old))]);
        let needs_start = offered["start"] == "by_owner";
        let code = ann.create(game, options.clone());
        bob.enter("join_room", &code);
        if needs_start {
            ann.send(json!({"type": "start"}));
        }
        let mut players = [ann, bob];
        players.iter_mut().for_each(|player| _ = player.expect("match_started"));
        Self { host, players, todays }
    }

    /// What the players read next is their catch-up from today's module.
    fn upgrade(&mut self, how: Upgrade) {
        let hash = json!(ModuleHash::of(self.todays));
        match how {
            Upgrade::Install => {
                assert_eq!(self.host.admin("POST /admin/modules", self.todays).json()["moved"], 1);
                self.players.iter_mut().for_each(|player| assert_eq!(player.expect("module_changed")["hash"], hash));
            }
            Upgrade::Restart => {
                self.host.restart(&[self.todays]);
                for player in &mut self.players {
                    *player = player.again(self.host.address);
                    assert_eq!(player.expect("room")["match"]["hash"], hash);
                    player.send(json!({"type": "resume"}));
                }
            }
        }
        self.players.iter_mut().for_each(|player| _ = player.expect("reset"));
    }

    fn act(&mut self, seat: usize, action: Value) {
        self.players[seat].act(action);
        self.players[seat].settle();
    }

    /// The next game message to seat 0 that fits.
    fn told(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        self.players[0].until(|message| fits(&message["message"]))["message"].take()
    }

    /// Reads to the end. It returns the game's last message, each seat's score, and `match_over`.
    fn end(&mut self) -> (Value, [Value; 2], Value) {
        let over = self.players[0].expect("match_over");
        let last = self.players[0].heard.iter().rfind(|message| message["type"] == "game").expect("a message");
        let results = over["results"].as_array().expect("results");
        let scores = [0, 1].map(|seat| results.iter().find(|it| it["seat"] == seat).expect("a seat")["score"].clone());
        (last["message"].clone(), scores, over)
    }
}

const BOTH_WAYS: [Upgrade; 2] = [Upgrade::Install, Upgrade::Restart];

#[test]
fn tetris_keeps_its_boards_and_ends_with_scores() {
    let please = |step| json!({"type": "PLZ", "do": step});
    // Seed 1 deals an L first.
    let has_the_piece = |board: &Value| board["board"][19].as_str().is_some_and(|row| row.starts_with("LLL"));
    let is_own_board = |message: &Value| message["type"] == "I HAS" && message["cat"] == 0;
    for how in BOTH_WAYS {
        let mut game = Match::on_v1("tetris", parlor_games::TETRIS, &json!({"seed": 1}));
        game.told(|message| message["type"] == "GO GO GO");
        ["zoom_left", "drop"].into_iter().for_each(|step| _ = game.players[0].act(please(step)));
        let before = game.told(is_own_board);
        game.upgrade(how);
        let after = game.told(is_own_board);
        assert!(has_the_piece(&before) && has_the_piece(&after), "{before} became {after}");
        assert_eq!(after["score"], before["score"]);

        // Twenty pieces in one place reach the top, and are not too many for one burst.
        (0..20).for_each(|_| _ = game.players[1].act(please("drop")));
        let (last, scores, over) = game.end();
        assert_eq!(over["outcome"]["ranking"], json!([[0], [1]]));
        assert_eq!(scores, [before["score"].clone(), last["cats"][1]["score"].clone()]);
    }
}

#[test]
fn stacker_keeps_its_towers_and_ends_with_scores() {
    let is_own_tower = |message: &Value| message["type"] == "tower" && message["seat"] == 0;
    for how in BOTH_WAYS {
        let mut game = Match::on_v1("stacker", parlor_games::STACKER, &json!({}));
        game.told(|message| message["now"].as_u64() > Some(3_000));
        game.players[0].act(json!({"type": "stack"}));
        let before = game.told(is_own_tower)["tower"].take();
        game.upgrade(how);
        let after = game.told(is_own_tower)["tower"].take();
        assert!(before["rows"][0].is_object() && after["rows"][0] == before["rows"][0], "{before} became {after}");

        for seat in [1, 0] {
            let player = &mut game.players[seat];
            let is_own = |it: &Value| it["message"]["type"] == "tower" && it["message"]["seat"] == seat;
            loop {
                let seq = player.act(json!({"type": "stack"}));
                if player.until(|it| is_own(it) && it["seq"] == seq)["message"]["tower"]["bar"].is_null() {
                    break;
                }
            }
        }
        let (last, scores, _) = game.end();
        assert!(json!(scores) == last["scores"] && scores[0].as_u64() >= Some(30), "{scores:?} after {last}");
    }
}

#[test]
fn minefield_keeps_its_hands_and_discards_and_ends_with_a_reason() {
    let tiles = |text: &str| -> Vec<String> {
        text.split(' ').flat_map(|group| group[1..].chars().map(|digit| format!("{}{digit}", &group[..1]))).collect()
    };
    // East waits on S4.
    let (east, west) = ("M234 P234 P678 S23 S88", "M67788 P3355 S2255");
    let deal = format!("{east} M115599 P1199 S1679 X1223347 {west} M115599 P1199 S14477 X122334 X7 S7");
    let options = json!({"deal": tiles(&deal), "east": 0, "hand_seconds": 3600, "turn_seconds": 600});
    let discard = |tile| json!({"type": "discard", "tile": tile});
    for how in BOTH_WAYS {
        let mut game = Match::on_v1("minefield", parlor_games::MINEFIELD, &options);
        game.act(0, json!({"type": "hand", "hand": tiles(east)}));
        game.act(1, json!({"type": "hand", "hand": tiles(west)}));
        game.act(0, discard("M1"));
        game.act(1, discard("M9"));
        game.upgrade(how);
        assert_eq!(game.players[0].expect_game("your_hand")["hand"], json!(tiles(east)));
        assert_eq!([(); 2].map(|()| game.players[0].expect_game("discarded")["tile"].take()), ["M1", "M9"]);

        game.act(0, discard("M1"));
        game.act(1, discard("S4"));
        let (_, scores, over) = game.end();
        assert_eq!((scores, &over["reason"]), ([json!(12_000), json!(0)], &json!("Ron")));
    }
}

/// The first release takes a module's version from its first export of the contract, and asks to be upgraded for any
/// but its own. It would otherwise run the game without its extensions.
#[test]
fn the_first_release_asks_to_be_upgraded_for_each_of_todays_games() {
    let version_seen = |module: &[u8]| {
        let mut depth = 0;
        Parser::new(0).parse_all(module).find_map(|payload| {
            match payload.expect("a component") {
                Payload::Version { .. } => depth += 1,
                Payload::End(_) => depth -= 1,
                Payload::ComponentExportSection(exports) if depth == 1 => {
                    let mut names = exports.into_iter().map(|export| export.expect("an export").name.name);
                    return names
                        .find_map(|name| Some(name.strip_prefix("parlor:game/")?.split_once('@')?.1.to_owned()));
                }
                _ => {}
            }
            None
        })
    };
    assert_eq!(version_seen(&v1("bundled/tetris.wasm.zst")).as_deref(), Some("1.0.0"));
    for module in parlor_games::ALL {
        assert_eq!(version_seen(module).as_deref(), Some("1.1.0"));
    }
}
