//! The harness behaves as the platform does. `Probe` is a game that reports whatever happens to it.

use parlor_sdk::manifest::Field;
use parlor_sdk::testing::{Match, MatchBuilder};
use parlor_sdk::view::{Input, View, button, column, text};
use parlor_sdk::*;
use serde::{Deserialize, Serialize};

const ME: Seat = Seat(0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Order {
    Note,
    Refuse,
    Whisper,
    Sleep { until: u64 },
    Flood,
    EndWithoutRankingEveryone,
    EndWithAnEmptyPlace,
}

/// What happened, its stamp, and when the referee heard of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type")]
struct Report {
    what: String,
    at: u64,
    now: u64,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Options {
    laps: u8,
    deck: Option<Vec<String>>,
}

#[derive(Default, Serialize, Deserialize)]
struct Probe {
    options: Options,
    alarm: Option<MatchTime>,
    /// The state that a careless referee leaves out of its snapshot.
    #[serde(skip)]
    notes: usize,
}

#[derive(Default)]
struct ProbeScreen {
    heard: usize,
    twin_buttons: bool,
}

impl Game for Probe {
    type Action = Order;
    type Message = Report;
    type Options = Options;
    type Settings = Nothing;
    type Referee = Self;
    type Screen = ProbeScreen;
    type Bot = NoBot;

    fn manifest() -> Manifest {
        let manifest = Manifest::new("probe", "1", "Probe").seats(2, 3).late_join().control("note", "Note", &["KeyN"]);
        manifest.option(Field::integer("laps", "Laps", 1..=9, Some(3))).option(Field::words("deck", "Deck").secret())
    }
}

fn report(what: &str, at: MatchTime, step: &Step<Probe>) -> Report {
    Report { what: what.into(), at: at.0, now: step.now().0 }
}

impl Referee<Self> for Probe {
    fn start(setup: Setup<Self>, _: &mut Step<Self>) -> Self {
        Self { options: setup.options, ..Self::default() }
    }

    fn act(&mut self, seat: Seat, order: Order, at: MatchTime, step: &mut Step<Self>) -> Result<(), Refusal> {
        match order {
            Order::Note => {
                self.notes += 1;
                step.broadcast(&report("note", at, step));
            }
            Order::Refuse => return Err("No.".into()),
            Order::Whisper => step.send(seat, &report("whisper", at, step)),
            Order::Sleep { until } => self.alarm = Some(MatchTime(until)),
            Order::Flood => (0..257).for_each(|_| step.broadcast(&report("flood", at, step))),
            Order::EndWithoutRankingEveryone => step.finish(Outcome::Ranking(vec![vec![seat]])),
            Order::EndWithAnEmptyPlace => step.finish(Outcome::Ranking(vec![Seat::all(2).collect(), vec![]])),
        }
        Ok(())
    }

    fn wake_at(&self) -> Option<MatchTime> {
        self.alarm
    }

    fn wake(&mut self, step: &mut Step<Self>) {
        step.broadcast(&report("wake", self.alarm.take().expect("it asked to be woken"), step));
    }

    fn away(&mut self, _: Seat, step: &mut Step<Self>) {
        step.broadcast(&report("away", step.now(), step));
    }

    fn left(&mut self, _: Seat, _: &mut Step<Self>) {}

    fn catch_up(&self, _: Option<Seat>, now: MatchTime) -> Vec<Report> {
        vec![Report { what: "catch-up".into(), at: now.0, now: now.0 }]
    }
}

impl Screen<Probe> for ProbeScreen {
    fn open(_: &ScreenContext<Probe>) -> Self {
        Self::default()
    }

    fn message(&mut self, _: Report, context: &mut ScreenContext<Probe>) {
        self.heard += 1;
        context.play("ping");
    }

    fn input(&mut self, input: Input, context: &mut ScreenContext<Probe>) {
        match input {
            Input::Pressed("note") => context.act_at(context.shown_at(), Order::Note),
            Input::Clicked("refuse") => context.act(Order::Refuse),
            Input::Toggled(_, on) => self.twin_buttons = on,
            _ => {}
        }
    }

    fn view(&self, context: &ScreenContext<Probe>) -> Frame {
        let line = format!("{} heard, {} pending, {:?}", self.heard, context.pending().len(), context.options());
        let second = button(if self.twin_buttons { "refuse" } else { "off" }, "Off").enabled(false);
        View::new(1.0, 1.0, column([text(line).node(), button("refuse", "Refuse"), second])).into()
    }
}

fn start(builder: impl FnOnce(MatchBuilder<Probe>) -> MatchBuilder<Probe>) -> Match<Probe> {
    builder(Match::builder()).start().expect("the match starts")
}

fn reports(game: &Match<Probe>) -> Vec<(&str, u64, u64)> {
    game.transcript(ME).messages.iter().map(|report| (report.what.as_str(), report.at, report.now)).collect()
}

#[test]
fn each_way_takes_half_the_round_trip() {
    let mut game = start(|game| game.lag(100, 0).frame_interval(1));
    game.tap(ME, "note");
    game.advance(99);
    assert_eq!(reports(&game), [("note", 0, 50)]);
    assert!(game.view(ME).shows("0 heard, 1 pending"));
    game.advance(1);
    assert!(game.view(ME).shows("1 heard, 0 pending"));
}

#[test]
fn jitter_varies_with_the_seed_and_keeps_the_order() {
    let run = |seed| {
        let mut game = start(|game| game.seed(seed).lag(100, 80));
        for _ in 0..50 {
            game.send(ME, Order::Note);
            game.advance(20);
        }
        game.advance(200);
        reports(&game).into_iter().map(|(_, at, now)| (at, now - at)).collect::<Vec<_>>()
    };
    assert!(run(1).iter().map(|&(at, _)| at).eq((0..1_000).step_by(20)));
    assert!(run(1).iter().all(|(_, delay)| (50..=130).contains(delay)));
    assert!(run(1) == run(1) && run(1) != run(2));
}

#[test]
fn stamps_are_clamped_or_wait_for_their_time() {
    let mut game = start(|game| game);
    game.advance(1_000);
    for stamp in [100, 800, 700, 5_000, 1_200, 1_000] {
        game.send_at(ME, MatchTime(stamp), Order::Note);
    }
    game.advance(300);
    let judged: Vec<_> = reports(&game).into_iter().map(|(_, at, now)| (at, now)).collect();
    assert_eq!(judged, [(600, 1_000), (800, 1_000), (800, 1_000), (1_000, 1_000), (1_200, 1_200), (1_200, 1_200)]);
}

#[test]
fn a_press_carries_the_time_of_the_frame_on_display() {
    let mut game = start(|game| game);
    game.advance(32);
    game.stall(ME, 200);
    game.advance(100);
    game.tap(ME, "note");
    assert_eq!(reports(&game), [("note", 32, 132)]);
}

#[test]
fn a_wake_comes_before_an_action_of_the_same_moment_and_not_too_often() {
    let mut game = start(|game| game);
    game.send(ME, Order::Sleep { until: 100 });
    game.send_at(ME, MatchTime(100), Order::Note);
    game.send(ME, Order::Sleep { until: 101 });
    game.advance(200);
    assert_eq!(reports(&game), [("wake", 100, 100), ("note", 100, 100), ("wake", 101, 110)]);
}

#[test]
fn a_refused_action_is_no_longer_pending() {
    let mut game = start(|game| game.lag(100, 0));
    game.click(ME, "refuse");
    game.advance(120);
    assert_eq!(game.transcript(ME).refusals, ["No."]);
    assert!(game.view(ME).shows("0 pending"));
}

#[test]
fn junk_is_refused_with_its_cause() {
    let mut game = start(|game| game);
    game.send_json(ME, None, "[1]");
    game.send_json(ME, None, r#"{"type":"dance"}"#);
    let refusals = &game.transcript(ME).refusals;
    assert!(refusals[0].contains("JSON object") && refusals[1].contains("unknown variant `dance`"));
}

#[test]
fn a_message_reaches_only_its_audience() {
    let mut game = start(|game| game);
    let spectator = game.watch();
    game.send(Seat(1), Order::Whisper);
    assert_eq!([ME.into(), Seat(1).into(), spectator].map(|it| game.transcript(it).messages.len()), [0, 1, 1]);
    assert_eq!(game.transcript(spectator).messages[0].what, "catch-up");
}

#[test]
fn what_is_sent_while_away_arrives_once_after_coming_back() {
    let mut game = start(|game| game.lag(100, 0));
    game.away(ME);
    game.tap(ME, "note");
    game.advance(1_000);
    assert!(game.view(ME).shows("0 heard, 1 pending"));
    game.back(ME);
    game.advance(200);
    assert_eq!(reports(&game), [("away", 0, 0), ("note", 650, 1_050)]);
    assert!(game.view(ME).shows("2 heard, 0 pending"));
}

#[test]
fn a_reopened_screen_keeps_its_pending_actions_and_is_silent_while_catching_up() {
    let mut game = start(|game| game.lag(100, 0));
    game.tap(ME, "note");
    game.reopen(ME);
    assert!(game.view(ME).shows("1 heard, 1 pending") && game.transcript(ME).sounds.is_empty());
    game.advance(120);
    assert!(game.view(ME).shows("2 heard, 0 pending"));
    assert_eq!(game.transcript(ME).sounds, ["ping"]);
}

#[test]
fn a_late_joiner_starts_from_the_catch_up() {
    let mut game = start(|game| game);
    assert_eq!(game.join(), Seat(2));
    assert!(game.view(Seat(2)).shows("1 heard"));
}

#[test]
fn options_get_their_defaults_and_only_the_referee_gets_secret_ones() {
    for deck in [r#"["a","b"]"#, r#""a, b""#] {
        let game = start(|game| game.options(format!(r#"{{"deck":{deck}}}"#)));
        assert_eq!(game.referee().options, Options { laps: 3, deck: Some(vec!["a".into(), "b".into()]) });
        assert!(game.view(ME).shows("laps: 3, deck: None"));
    }
}

#[test]
fn a_match_that_the_manifest_forbids_does_not_start() {
    let problem = |builder: MatchBuilder<Probe>| builder.start().err().expect("it does not start");
    assert_eq!(problem(Match::builder().seats(4)), "the game has 2 to 3 seats, not 4");
    assert_eq!(problem(Match::builder().bot(ME, 0)), "the game has no bot of level 0");
    assert_eq!(problem(Match::builder().options(r#"{"laps":0}"#)), "the manifest does not allow 0 for `laps`");
    assert_eq!(problem(Match::builder().options(r#"{"lapz":1}"#)), "the manifest has no field `lapz`");
}

#[test]
fn restoring_at_every_event_exposes_state_that_the_snapshot_lacks() {
    let notes = |mut game: Match<Probe>| {
        (0..3).for_each(|_| game.send(ME, Order::Note));
        game.referee().notes
    };
    assert_eq!((notes(start(|game| game)), notes(start(MatchBuilder::restore_at_every_event))), (3, 1));
}

#[test]
#[should_panic(expected = "one event caused 257 messages")]
fn too_many_messages_are_reported() {
    start(|game| game).send(ME, Order::Flood);
}

#[test]
#[should_panic(expected = "must name each of 2 seats once")]
fn an_incomplete_ranking_is_reported() {
    start(|game| game).send(ME, Order::EndWithoutRankingEveryone);
}

#[test]
#[should_panic(expected = "no empty place")]
fn a_ranking_with_an_empty_place_is_reported() {
    start(|game| game).send(ME, Order::EndWithAnEmptyPlace);
}

#[test]
#[should_panic(expected = "SNAPSHOT_BYTES")]
fn a_state_that_a_host_could_not_save_is_reported() {
    let options = format!(r#"{{"deck":"{}"}}"#, "a".repeat(4 << 20));
    start(|game| game.options(options)).snapshot();
}

#[test]
fn actions_that_are_due_together_keep_the_order_of_their_arrival() {
    let mut game = start(|game| game);
    game.send_at(Seat(1), MatchTime(100), Order::Note);
    game.send_at(ME, MatchTime(100), Order::Whisper);
    game.advance(100);
    assert_eq!(reports(&game), [("note", 100, 100), ("whisper", 100, 100)]);
}

#[test]
#[should_panic(expected = "two nodes of the view have the id `refuse`")]
fn a_repeated_id_is_reported() {
    let mut game = start(|game| game);
    game.input(ME, [Input::Toggled("twins", true)]);
    let _ = game.view(ME);
}

#[test]
#[should_panic(expected = "no enabled control `off`")]
fn a_disabled_button_cannot_be_clicked() {
    start(|game| game).click(ME, "off");
}

#[test]
fn a_float_comes_back_from_json_to_the_last_bit() {
    let mut random = Random::from_number(1);
    for float in (0..1_000).map(|_| random.fraction() * 1_000.0) {
        assert_eq!(serde_json::from_str::<f64>(&serde_json::to_string(&float).unwrap()).unwrap(), float);
    }
}
