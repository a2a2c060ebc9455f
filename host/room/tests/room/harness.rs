//! What passes an author's test is what the host does. The same seeded match is played in a room, on the built module,
//! and in the SDK's harness, on the native game, and every viewer must be told the same.

use std::mem::take;
use std::sync::Arc;

use parlor_model::{Body, MatchTime, News, Options, Seat, Seed, Table};
use parlor_room::Entrance;
use parlor_sandbox::{Bot, Module};
use parlor_sdk::testing::{Match, Viewer};
use parlor_sdk::{Game, Random};
use serde_json::{Value, json};

use crate::bench::{Bench, Ear, load};

const TICK_MILLIS: u64 = 20;
const AWAY_AT: u64 = 4000;
const BACK_AT: u64 = 5000;
const LEAVES_AT: u64 = 30_000;

/// One viewer's connection to the room, and all that has come over it.
struct Connection {
    ear: Arc<Ear>,
    messages: Vec<Value>,
    refusals: Vec<String>,
    unread: Vec<News>,
    last_message: u64,
    last_action: u64,
}

impl Connection {
    fn new(ear: Arc<Ear>) -> Self {
        Self { ear, messages: Vec::new(), refusals: Vec::new(), unread: Vec::new(), last_message: 0, last_action: 0 }
    }

    fn receive(&mut self) {
        for heard in self.ear.take() {
            let seq = heard["seq"].as_u64().unwrap_or_default();
            if heard["type"] == "game" {
                self.last_message = heard["n"].as_u64().unwrap_or(self.last_message);
                self.messages.push(heard["message"].clone());
                let body = Body::new(heard["message"].to_string()).expect("a message");
                self.unread.push(News::Message { body, seq, catch_up: false });
            } else if heard["type"] == "ack" {
                self.unread.push(News::Acknowledged(seq));
            } else if heard["code"] == "refused" {
                let reason = heard["text"].as_str().expect("a reason").to_owned();
                self.refusals.push(reason.clone());
                self.unread.push(News::Refused { seq, reason });
            }
        }
    }
}

/// A match in both places. The game's bots choose the actions, from what the room tells them.
struct Twins<G: Game> {
    bench: Bench,
    harness: Match<G>,
    players: Vec<(Connection, Bot)>,
    spectator: (Connection, Viewer),
}

impl<G: Game> Twins<G> {
    fn start(module: &Arc<Module>, seats: u8, options: &Value, seed: u64) -> Self {
        let builder = Match::builder().seed(seed).seats(seats.into()).options(options.to_string());
        let mut harness = builder.start().expect("a match in the harness");
        // Its screens would act by themselves.
        parlor_sdk::Seat::all(seats.into()).for_each(|seat| harness.stall(seat, u64::MAX));

        let (mut bench, owner) = Bench::open(module.clone(), options.clone());
        let mut random = Random::from_number(seed);
        bench.world().next_draw = Some(std::array::from_fn(|_| random.range(0..256) as u8));
        let mut ears = vec![owner];
        ears.extend((2..=seats).map(|player| bench.enter(player.into(), Entrance::Join)));
        bench.send(&ears[0], json!({"type": "start"}));

        let manifest = module.manifest();
        let options: Options = serde_json::from_value(options.clone()).expect("an object");
        let options = manifest.complete_options(&options).expect("valid options");
        let table = Table { options, rewind: manifest.rewind, ..Table::default() };
        let strongest = manifest.bot_levels.len() as u8 - 1;
        let bot = |seat: Seat| module.bot(seat, strongest, Seed([seat.0; 32]), &table).expect("a bot");
        let players = ears.into_iter().map(Connection::new).zip(Seat::all(seats.into()).map(bot)).collect();
        let spectator = (Connection::new(bench.enter(100, Entrance::Watch)), harness.watch());
        Self { bench, harness, players, spectator }
    }

    /// Stamps are put off to a multiple of `grid`, so that actions wait and tie. The last seat's arrive first.
    fn let_players_act(&mut self, grid: u64) {
        let now = MatchTime(self.harness.now().0);
        for (seat, (connection, bot)) in self.players.iter_mut().enumerate().rev() {
            connection.receive();
            if seat == 0 && (AWAY_AT..BACK_AT).contains(&now.0) {
                continue;
            }
            for action in bot.update(now, &take(&mut connection.unread)).expect("a sound bot").actions {
                connection.last_action += 1;
                let at = action.at.0.next_multiple_of(grid);
                let body: Value = serde_json::from_str(action.body.as_str()).expect("JSON");
                let act = json!({"type": "act", "seq": connection.last_action, "at": at, "action": body});
                self.bench.send(&connection.ear, act);
                let at = Some(parlor_sdk::MatchTime(at));
                self.harness.send_json(parlor_sdk::Seat(seat as u8), at, &body.to_string());
            }
        }
    }

    fn play(&mut self, grid: u64) {
        let first = parlor_sdk::Seat(0);
        for now in (0..LEAVES_AT).step_by(TICK_MILLIS as usize) {
            let connection = &mut self.players[0].0;
            if now == AWAY_AT {
                self.bench.disconnect(&connection.ear);
                self.harness.away(first);
            } else if now == BACK_AT {
                self.bench.enter_on(&connection.ear, 1, Entrance::Return, false).expect("the seat is held");
                self.bench.send(&connection.ear, json!({"type": "resume", "after": connection.last_message}));
                self.harness.back(first);
            }
            self.let_players_act(grid);
            self.bench.pass(TICK_MILLIS);
            self.harness.advance(TICK_MILLIS);
        }
        self.compare();
        while self.players.len() > 1 {
            let (connection, _) = self.players.pop().expect("a player");
            self.bench.send(&connection.ear, json!({"type": "leave_room"}));
            self.harness.leave(parlor_sdk::Seat(self.players.len() as u8));
        }
        self.bench.pass(1000);
        self.harness.advance(1000);
        self.compare();
        let record = self.bench.last_match().record;
        let tested = self.harness.outcome().expect("an outcome in the harness");
        assert_eq!(json!(record.outcome), json!({"ranking": tested.places()}));
        let results = tested.results().expect("scores");
        let scores: Vec<_> = record.scorecard.results.iter().map(|placing| placing.score).collect();
        assert_eq!((&scores, &record.scorecard.reason), (&results.scores, &results.reason));
        let table = record.scorecard.table.map(|table| (table.name, table.best));
        assert_eq!(json!(table), json!(results.table));
    }

    fn compare(&mut self) {
        let seats = parlor_sdk::Seat::all(self.players.len()).map(Viewer::from);
        let players = self.players.iter_mut().map(|(connection, _)| connection).zip(seats);
        for (connection, viewer) in players.chain([(&mut self.spectator.0, self.spectator.1)]) {
            connection.receive();
            let transcript = self.harness.transcript(viewer);
            for (index, (hosted, tested)) in connection.messages.iter().zip(&transcript.json).enumerate() {
                let tested: Value = serde_json::from_str(tested).expect("JSON");
                assert_eq!(*hosted, tested, "message {index} of {viewer:?}");
            }
            assert_eq!(connection.messages.len(), transcript.json.len(), "{viewer:?}");
            assert_eq!(connection.refusals, transcript.refusals, "{viewer:?}");
            assert!(connection.messages.len() > 3, "{viewer:?} has seen no play");
        }
    }
}

fn plays_the_same<G: Game>(bytes: &[u8], seats: u8, options: Value) {
    let module = load(bytes);
    for (seed, grid) in [(1, 1), (2, 100), (3, 200)] {
        Twins::<G>::start(&module, seats, &options, seed).play(grid);
    }
}

#[test]
fn tetris_plays_the_same_in_a_room_and_in_the_harness() {
    plays_the_same::<tetris::Tetris>(parlor_games::TETRIS, 3, json!({}));
}

#[test]
fn stacker_plays_the_same_in_a_room_and_in_the_harness() {
    plays_the_same::<stacker::Stacker>(parlor_games::STACKER, 2, json!({}));
}

#[test]
fn minefield_plays_the_same_with_options_as_people_type_them() {
    plays_the_same::<minefield::Minefield>(parlor_games::MINEFIELD, 2, json!({"turn_seconds": " 3", "deal": ""}));
}
