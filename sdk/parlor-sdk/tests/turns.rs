//! What the turn-based layer derives. In `Dice`, anyone awaited adds to a total, and a prize lies face down.

use parlor_sdk::manifest::Field;
use parlor_sdk::serde_json::{Value, json};
use parlor_sdk::testing::Match;
use parlor_sdk::turns::{Scene, Secret, Turn, TurnBased};
use parlor_sdk::view::{Input, View, column, text};
use parlor_sdk::{Manifest, MatchTime, Nothing, Outcome, Random, Refusal, Seat};
use serde::{Deserialize, Serialize};

const ME: Seat = Seat(0);
const PRIZE: u64 = 777;

#[derive(Clone, Serialize, Deserialize)]
struct Dice {
    total: u64,
    prize: Secret<u64>,
    mover: Seat,
    deadline: MatchTime,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Move {
    Add,
    Roll,
    Open,
    Pass,
    /// Changes the state and uses chance before it is refused.
    Fumble,
}

impl TurnBased for Dice {
    type Move = Move;
    type Options = Nothing;
    type Draft = ();

    const STATE_VERSION: u32 = 3;

    fn manifest() -> Manifest {
        Manifest::new("dice", "3", "Dice").seats(2, 3).bot_levels(&["Roller"]).setting(Field::toggle(
            "hex",
            "Hexadecimal",
            false,
        ))
    }

    fn start(_: usize, _: Nothing, _: &mut Turn) -> Self {
        Self { total: 0, prize: Secret::new(PRIZE), mover: ME, deadline: MatchTime(10_000) }
    }

    fn awaits(&self, seat: Seat) -> bool {
        seat == self.mover
    }

    fn play(&mut self, seat: Seat, chosen: Move, turn: &mut Turn) -> Result<(), Refusal> {
        match chosen {
            Move::Add => self.total += 1,
            Move::Roll => self.total += turn.random().range(100..200),
            Move::Open => self.total += self.prize.get()?,
            Move::Pass => self.mover = seat.other(),
            Move::Fumble => {
                self.total += turn.random().range(1..7);
                return Err("Butterfingers.".into());
            }
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.total >= 1_000).then(|| Outcome::winner(self.mover, 2))
    }

    fn conceal(&mut self, _: Option<Seat>) {
        self.prize.hide();
    }

    fn deadline(&self) -> Option<MatchTime> {
        Some(self.deadline)
    }

    fn timed_out(&mut self, turn: &mut Turn) {
        (self.mover, self.deadline) = (self.mover.other(), turn.now() + 10_000);
    }

    fn view(&self, _: &(), scene: &Scene<Self>) -> View {
        let total = self.total;
        let total = if scene.settings().get("hex") == Some(true) { format!("{total:#x}") } else { total.to_string() };
        View::new(400.0, 300.0, column([text(total).node(), text(scene.status()).node()]))
    }

    fn input(&self, input: Input, _: &mut (), _: &Scene<Self>) -> Option<Move> {
        let Input::Clicked(name) = input else { return None };
        parlor_sdk::serde_json::from_value(json!({ "type": name })).ok()
    }

    fn bot(&self, _: Seat, _: usize, _: &mut Random) -> Option<Move> {
        assert_eq!(self.prize, Secret::Hidden, "a bot knows only what its seat does");
        Some(Move::Roll)
    }

    fn sound(&self, before: &Self) -> Option<&str> {
        (self.total != before.total).then_some("clack")
    }

    fn migrate(version: u32, mut state: Value) -> Result<Value, Refusal> {
        match version {
            1 => state["total"] = state["sum"].take(),
            2 => state["prize"] = json!({ "known": state["prize"] }),
            _ => return Err("That is too old.".into()),
        }
        Ok(state)
    }
}

fn start() -> Match<Dice> {
    let mut game = Match::builder().lag(200, 0).start().expect("the match starts");
    game.advance(200);
    game
}

fn choose(game: &mut Match<Dice>, name: &str) {
    game.input(ME, [Input::Clicked(name)]);
}

#[test]
fn moves_show_at_once_and_sound_once() {
    let mut game = start();
    for name in ["add", "add", "pass"] {
        choose(&mut game, name);
    }
    for _ in 0..30 {
        assert_eq!(game.view(ME).texts(), ["2", "Waiting for Player 2"]);
        game.advance(10);
    }
    assert_eq!(game.view(Seat(1)).texts(), ["2", "Your move"]);
    assert_eq!(game.transcript(ME).sounds, ["clack"; 2]);
    assert_eq!([ME, Seat(1)].map(|seat| game.transcript(seat).attention), [1, 1]);
}

#[test]
fn a_move_that_needs_chance_or_a_secret_waits_for_the_referee() {
    for name in ["roll", "open"] {
        let mut game = start();
        choose(&mut game, name);
        assert_eq!(game.view(ME).texts(), ["0", "Waiting"]);
        game.advance(300);
        assert_eq!(game.view(ME).texts(), [&game.referee().state().total.to_string(), "Your move"]);
        assert!(game.referee().state().total >= 100);
    }
}

#[test]
fn a_refused_move_changes_nothing_and_its_reason_shows_for_a_while() {
    let mut game = start();
    let before = game.snapshot();
    choose(&mut game, "fumble");
    game.advance(300);
    assert_eq!(game.snapshot(), before);
    assert_eq!(game.view(ME).texts(), ["0", "Your move", "Butterfingers."]);
    game.advance_to(game.frame(ME).redraw_at().unwrap() + 16);
    assert_eq!(game.view(ME).texts(), ["0", "Your move"]);
}

#[test]
fn nothing_secret_and_nothing_of_the_generator_is_sent() {
    let mut game = start();
    let spectator = game.watch();
    let sent = r#"{"type":"state","state":{"total":0,"prize":"hidden","mover":0,"deadline":10000},"outcome":null}"#;
    assert_eq!(game.transcript(ME).json, [sent]);
    assert_eq!(game.transcript(spectator).json, [sent]);
}

#[test]
fn a_move_made_before_the_deadline_counts_and_one_made_after_it_does_not() {
    let mut game = start();
    game.advance_to(MatchTime(9_999));
    choose(&mut game, "add");
    game.advance(1);
    choose(&mut game, "add");
    game.advance(600);
    assert_eq!(game.view(Seat(1)).texts(), ["1", "Your move"]);
    assert_eq!(game.transcript(ME).refusals, ["The time for that move was up."]);
}

#[test]
fn whoever_leaves_is_last() {
    let mut game = Match::<Dice>::builder().seats(3).start().unwrap();
    game.leave(Seat(1));
    assert_eq!(game.run_to_end(), Outcome::Ranking(vec![vec![ME, Seat(2)], vec![Seat(1)]]));
    let spectator = game.watch();
    assert!(game.view(spectator).shows("Player 1 and Player 3 win"));
}

#[test]
fn bots_play_the_same_match_when_the_referee_is_restored_at_every_event() {
    let table = || Match::<Dice>::builder().bot(ME, 0).bot(Seat(1), 0);
    let [steady, restored] = [table(), table().restore_at_every_event()].map(|table| {
        let mut game = table.start().unwrap();
        (game.run_to_end(), game.transcript(ME).json.clone())
    });
    assert!(steady.1.len() > 5);
    assert_eq!(steady, restored);
}

#[test]
fn each_player_sees_the_game_by_their_own_settings() {
    let mut game = Match::<Dice>::builder().settings(ME, r#"{"hex":true}"#).start().unwrap();
    game.advance(100);
    assert!(game.view(ME).shows("0x0"));
    assert!(game.view(ME.other()).shows("0") && !game.view(ME.other()).shows("0x0"));
}

/// A snapshot as a module with this state version wrote it. Its frame must stay readable for good.
fn snapshot(version: u32) -> Vec<u8> {
    let game = json!({ "sum": 40, "prize": 2, "mover": 0, "deadline": 5_000 });
    let random = json!({ "seed": vec![0; 32], "word": 0 });
    let state = json!({ "game": game, "random": random, "seats": 2, "gone": [], "rewind": 400, "outcome": null });
    json!({ "version": version, "state": state }).to_string().into_bytes()
}

#[test]
fn an_old_snapshot_is_migrated_one_version_at_a_time_and_played_on() {
    let mut game = start();
    game.restore(&snapshot(1)).unwrap();
    game.reopen(ME);
    choose(&mut game, "open");
    game.advance(300);
    assert!(game.view(ME).shows("42"));
}

#[test]
fn a_snapshot_that_cannot_be_restored_says_why_and_the_match_goes_on() {
    let mut game = start();
    let before = game.snapshot();
    assert_eq!(game.restore(&snapshot(0)).unwrap_err(), "That is too old.");
    assert_eq!(
        game.restore(&snapshot(4)).unwrap_err(),
        "the snapshot has state version 4, and this module reads up to 3"
    );
    assert!(game.restore(&snapshot(2)).unwrap_err().contains("missing field `total`"));
    assert!(game.restore(b"junk").unwrap_err().starts_with("cannot read the snapshot"));
    assert_eq!(game.snapshot(), before);
}

/// A game whose author has wrapped the cards in `Secret`s, and has yet to write a `conceal`.
#[derive(Clone, Serialize, Deserialize)]
struct Careless {
    deck: Secret<Vec<u64>>,
    hands: Vec<Option<Secret<u64>>>,
}

impl TurnBased for Careless {
    type Move = Move;
    type Options = Nothing;
    type Draft = ();

    fn manifest() -> Manifest {
        Manifest::new("careless", "1", "Careless")
    }

    fn start(seats: usize, _: Nothing, _: &mut Turn) -> Self {
        Self { deck: Secret::new(vec![PRIZE]), hands: vec![None; seats] }
    }

    fn awaits(&self, _: Seat) -> bool {
        true
    }

    fn play(&mut self, seat: Seat, _: Move, _: &mut Turn) -> Result<(), Refusal> {
        self.hands[seat.index()] = self.deck.get_mut()?.pop().map(Secret::new);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn view(&self, _: &(), _: &Scene<Self>) -> View {
        View::new(1.0, 1.0, column([]))
    }

    fn input(&self, _: Input, _: &mut (), _: &Scene<Self>) -> Option<Move> {
        None
    }
}

#[test]
fn without_a_conceal_no_secret_is_sent_and_all_are_kept() {
    let mut game = Match::<Careless>::builder().restore_at_every_event().start().unwrap();
    game.send(ME, Move::Open);
    let spectator = game.watch();
    let sent = |hand| format!(r#"{{"type":"state","state":{{"deck":"hidden","hands":[{hand},null]}},"outcome":null}}"#);
    for seat in Seat::all(2) {
        assert_eq!(game.transcript(seat).json, [sent("null"), sent(r#""hidden""#)]);
    }
    assert_eq!(game.transcript(spectator).json, [sent(r#""hidden""#)]);
    assert_eq!(game.referee().state().hands[0], Some(Secret::Known(PRIZE)));
}
