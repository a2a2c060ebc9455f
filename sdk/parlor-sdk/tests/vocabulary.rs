//! The turn layer's words for board games. In `Harvest`, seats gather in turn, and then all stake at once.

use parlor_sdk::manifest::Field;
use parlor_sdk::serde_json::{self, Value, json};
use parlor_sdk::testing::{Match, MatchBuilder, Viewer};
use parlor_sdk::turns::*;
use parlor_sdk::view::{Input, View, column, text};
use parlor_sdk::{Manifest, MatchTime, Outcome, Refusal, Seat};
use serde::{Deserialize, Serialize};

const ME: Seat = Seat(0);
const NEXT: Seat = Seat(1);
const LAST: Seat = Seat(2);
const GOAL: u32 = 12;

#[derive(Clone, Serialize, Deserialize)]
struct Harvest {
    phase: Phase<Stage>,
    grain: u32,
    cheers: u32,
    deck: Pile<u32>,
    hands: Vec<Pile<u32>>,
    stakes: Sealed<u32>,
    deadline: Option<MatchTime>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Gathering,
    Staking,
    Over,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Move {
    Gather,
    Take,
    Peek,
    /// Sets a deadline of the game's own.
    Hurry,
    Roll,
    Pass,
    Cheer,
    Stake {
        grain: u32,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    seconds: u64,
}

impl TurnBased for Harvest {
    type Move = Move;
    type Options = Options;
    /// The input that has come, in words.
    type Draft = Vec<String>;

    const STATE_VERSION: u32 = 2;
    const REQUESTS: &[Request] = &[Request::Undo, Request::Takeback, Request::Draw, Request::Resign];
    const SENDS_CHANGES: bool = true;

    fn manifest() -> Manifest {
        Manifest::new("harvest", "2", "Harvest")
            .seats(3, 3)
            .option(Field::integer("seconds", "Seconds", 0..=60, Some(30)))
            .bot_levels(&["Farmer"])
            .translation(
                "pt",
                &[
                    ("Your move", "Sua vez"),
                    ("Waiting for {}", "À espera de {}"),
                    ("takes {}", "tira {}"),
                    ("takes a card", "tira uma carta"),
                ],
            )
            .translation("pt-PT", &[("Your move", "É a tua vez")])
    }

    fn check_options(options: &Options) -> Result<(), Refusal> {
        if options.seconds < 5 { Err("Nobody is that quick.".into()) } else { Ok(()) }
    }

    fn start(seats: usize, options: Options, turn: &mut Turn) -> Self {
        turn.start_clocks(TimeControl::per_move(options.seconds * 1_000));
        let mut deck = Pile::deck(70_001..70_020, turn.random());
        let hands = deck.deal(seats, 1).expect("enough cards");
        let phase = Phase::in_turn(Stage::Gathering, Seat::all(seats));
        Self { phase, grain: 0, cheers: 0, deck, hands, deadline: None, stakes: Sealed::new(Seat::all(seats)) }
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.phase.awaits(seat)
    }

    fn allows_out_of_turn(&self, _: Seat, chosen: &Move) -> bool {
        *chosen == Move::Cheer
    }

    fn moves(&self, _: Seat) -> Vec<Move> {
        match self.phase.name {
            Stage::Gathering if self.grain < 3 => vec![Move::Gather, Move::Pass],
            Stage::Gathering => vec![Move::Pass],
            _ => [0, 3].map(|grain| Move::Stake { grain }).into(),
        }
    }

    fn play(&mut self, seat: Seat, chosen: Move, turn: &mut Turn) -> Result<(), Refusal> {
        match chosen {
            Move::Gather => self.grain += 1,
            Move::Cheer => self.cheers += 1,
            Move::Roll => self.grain += u32::from(turn.roll(6)),
            Move::Take => {
                let card = self.deck.draw()?;
                turn.log_secret(seat, format_args!("takes {card}"), "takes a card");
                self.hands[seat.index()].add(card);
            }
            Move::Peek => turn.log_secret(seat, format_args!("sees {:?}", self.deck.cards().ok()), "peeks"),
            Move::Hurry => self.deadline = Some(turn.now() + 5_000),
            Move::Pass => {
                turn.log(seat, "passes");
                if self.phase.moved(seat) {
                    self.phase = Phase::at_once(Stage::Staking, Seat::all(3));
                }
            }
            Move::Stake { grain } => {
                self.phase.moved(seat);
                if let Some(stakes) = self.stakes.choose(seat, grain)? {
                    self.grain += stakes.iter().map(|(_, stake)| stake).sum::<u32>();
                    self.phase = Phase::in_turn(Stage::Over, []);
                }
            }
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase.name == Stage::Over).then(|| Outcome::shared(self.grain >= GOAL, 3).because("Winter came"))
    }

    fn out_of_time(&self, _: Seat) -> Timeout<Move> {
        if self.phase.name == Stage::Gathering { Timeout::Play(Move::Pass) } else { Timeout::Forfeit }
    }

    fn deadline(&self) -> Option<MatchTime> {
        self.deadline
    }

    fn forfeited(&self, _: &[Seat]) -> Option<Outcome> {
        (self.phase.name == Stage::Gathering).then(|| Outcome::shared(false, 3))
    }

    fn left(&mut self, _: Seat, _: &mut Turn) -> Departure {
        Departure::Bot
    }

    fn search(&self, seat: Seat, _level: usize) -> Option<Box<dyn Search<Move>>> {
        Some(TreeSearch::new(self, seat, 3, 1_000).guessing(|game, _| game.stakes.guess(|_| 3)))
    }

    fn view(&self, draft: &Vec<String>, scene: &Scene<Self>) -> View {
        let settled = if scene.after(500) { "settled" } else { "moving" };
        let lines =
            [scene.status(), format!("{} grain, {} cheers, {settled}", self.grain, self.cheers), draft.join(" ")];
        let choices =
            [("Gather", Move::Gather), ("Pass", Move::Pass)].map(|(label, it)| scene.choice(text(label), label, &it));
        let page = column(lines.map(|line| text(line).node())).children(choices);
        View::new(400.0, 300.0, page.children([scene.requests(), scene.log(text(""))]))
    }

    fn input(&self, input: Input, draft: &mut Vec<String>, _: &Scene<Self>) -> Option<Move> {
        draft.push(format!("{input:?}"));
        (input == Input::Clicked("cheer")).then_some(Move::Cheer)
    }

    fn migrate(_version: u32, mut state: Value) -> Result<Value, Refusal> {
        state["grain"] = json!(state["grain"].as_u64().map(|grain| grain * 10));
        Ok(state)
    }
}

fn builder() -> MatchBuilder<Harvest> {
    Match::builder().restore_at_every_event()
}

fn after(moves: impl IntoIterator<Item = (Seat, Move)>) -> Match<Harvest> {
    let mut game = builder().start().expect("a match");
    moves.into_iter().for_each(|(seat, chosen)| game.send(seat, chosen));
    game.advance(20);
    game
}

fn staking() -> Match<Harvest> {
    after(Seat::all(3).map(|seat| (seat, Move::Pass)))
}

/// Sends an action by its type and the offer that it answers, and gives the refusal if there is one.
fn ask(game: &mut Match<Harvest>, seat: Seat, kind: &str) -> Option<String> {
    let before = game.transcript(seat).refusals.len();
    let (kind, offer) = kind.split_once(' ').map_or((kind, None), |(kind, offer)| (kind, Some(offer)));
    game.send_json(seat, None, &json!({ "type": kind, "offer": offer }).to_string());
    game.advance(20);
    game.transcript(seat).refusals.get(before).cloned()
}

fn grain(game: &Match<Harvest>) -> u32 {
    game.referee().state().grain
}

fn heard(game: &Match<Harvest>, viewer: impl Into<Viewer>) -> String {
    game.transcript(viewer).json.concat()
}

#[test]
fn options_are_checked_and_the_days_of_a_move_are_not_among_them() {
    assert_eq!(builder().options(r#"{"seconds":1}"#).start().err().unwrap(), "Nobody is that quick.");
    let game = builder().days_per_move(2).start().unwrap();
    assert_eq!(game.referee().time_left(ME, game.now()), None);
}

#[test]
fn a_move_out_of_turn_shows_at_once_and_leaves_the_turn_where_it_was() {
    let mut game = builder().lag(300, 0).start().unwrap();
    game.advance(200);
    game.input(LAST, [Input::Clicked("cheer")]);
    assert!(game.view(LAST).shows("1 cheers"));
    game.send(LAST, Move::Gather);
    game.advance(400);
    assert!(game.view(ME).shows("0 grain, 1 cheers"));
    assert_eq!((game.awaiting(), &*game.transcript(LAST).refusals[0]), (Some(vec![ME]), "It is not your move."));
}

#[test]
fn a_choice_is_enabled_while_it_is_legal_and_needs_no_input() {
    let mut game = after([]);
    assert!(!game.view(NEXT).find("Gather").unwrap().is_enabled());
    (0..3).for_each(|_| game.choose(ME, "Gather"));
    assert!(!game.view(ME).find("Gather").unwrap().is_enabled() && game.view(ME).find("Pass").unwrap().is_enabled());
    assert_eq!(grain(&game), 3);
}

#[test]
fn a_player_undoes_the_moves_of_their_own_turn_and_no_others() {
    let mut game = after([(ME, Move::Gather), (ME, Move::Pass), (NEXT, Move::Gather), (NEXT, Move::Gather)]);
    assert_eq!(ask(&mut game, ME, "undo").unwrap(), "There is no move to undo.");
    for left in [2, 1] {
        game.choose(NEXT, "Undo");
        game.advance(20);
        assert_eq!(grain(&game), left);
    }
    assert!(!game.view(NEXT).find("Undo").unwrap().is_enabled());
}

#[test]
fn no_move_is_taken_back_that_used_chance_or_showed_a_secret() {
    for telling in [Move::Roll, Move::Take, Move::Peek] {
        let mut game = after([(ME, Move::Gather), (ME, telling)]);
        assert_eq!(ask(&mut game, ME, "undo").unwrap(), "There is no move to undo.");
        assert_eq!(ask(&mut game, ME, "takeback").unwrap(), "There is no move to take back.");
    }
}

#[test]
fn undoing_wins_no_time_and_a_clock_that_runs_out_makes_its_move() {
    let mut game = after([]);
    game.advance(20_000);
    game.send(ME, Move::Gather);
    assert_eq!(ask(&mut game, ME, "undo"), None);
    game.run_until(|game| game.awaiting() == Some(vec![NEXT]));
    assert_eq!(game.now().0, 30_400);
    assert_eq!([ME, NEXT].map(|seat| game.referee().time_left(seat, game.now())), [Some(30_000); 2]);
}

#[test]
fn an_offer_needs_everyone_and_cannot_be_repeated_until_its_maker_moves() {
    let mut game = after([]);
    assert_eq!(ask(&mut game, ME, "draw"), None);
    assert_eq!(ask(&mut game, NEXT, "draw").unwrap(), "An offer is still open.");
    assert_eq!(ask(&mut game, ME, "accept draw").unwrap(), "There is no such offer to answer.");
    game.choose(NEXT, "Accept");
    game.choose(LAST, "Decline");
    assert_eq!(ask(&mut game, ME, "draw").unwrap(), "Move before you make another offer.");
    game.send(ME, Move::Pass);
    for (seat, kind) in [(ME, "draw"), (LAST, "accept draw"), (NEXT, "accept draw")] {
        assert_eq!((game.outcome().is_none(), ask(&mut game, seat, kind)), (true, None));
    }
    assert_eq!(game.outcome(), Some(&Outcome::tie(3).because("Agreement")));
}

#[test]
fn a_takeback_survives_a_migration() {
    let mut game = after([(ME, Move::Gather), (ME, Move::Pass), (NEXT, Move::Gather)]);
    let mut snapshot: Value = serde_json::from_slice(&game.snapshot()).unwrap();
    snapshot["version"] = json!(1);
    game.restore(snapshot.to_string().as_bytes()).unwrap();
    Seat::all(3).for_each(|seat| game.reopen(seat));
    for (seat, kind) in [(ME, "takeback"), (NEXT, "accept takeback"), (LAST, "accept takeback")] {
        assert_eq!(ask(&mut game, seat, kind), None);
    }
    assert_eq!((grain(&game), game.awaiting()), (10, Some(vec![ME])));
}

#[test]
fn piles_and_the_log_tell_a_card_only_to_its_holder() {
    let mut game = after([]);
    let early = game.watch();
    game.send(ME, Move::Take);
    let late = game.watch();
    game.reopen(NEXT);
    game.advance(20);
    let card = game.referee().state().hands[0].cards().unwrap()[1];
    assert!(game.view(ME).shows(&format!("Player 1 takes {card}")));
    for viewer in [early, late, NEXT.into()] {
        assert_eq!(game.view(viewer).texts().iter().filter(|line| **line == "Player 1 takes a card").count(), 1);
        assert!(!heard(&game, viewer).contains(&card.to_string()));
    }
    assert!(!heard(&game, early).contains("700") && !heard(&game, late).contains("700"));
    assert_eq!(game.transcript(early).messages.last().unwrap().state.hands[0].len(), 2);
}

#[test]
fn stakes_are_sealed_until_all_are_in_and_everyone_wins_or_loses_together() {
    for (last, won, verdict) in [(0, false, "Winter came. Defeat"), (2, true, "Winter came. Victory")] {
        let mut game = staking();
        game.send(LAST, Move::Stake { grain: 7 });
        game.send(ME, Move::Stake { grain: 3 });
        let known = |seat: Seat| {
            Seat::all(3)
                .map(|of| game.transcript(seat).messages.last().unwrap().state.stakes.choice(of).copied())
                .collect::<Vec<_>>()
        };
        assert_eq!([known(ME), known(NEXT)], [[Some(3), None, None], [None; 3]]);
        assert_eq!(game.awaiting(), Some(vec![NEXT]));
        game.send(NEXT, Move::Stake { grain: last });
        assert_eq!(game.run_to_end(), Outcome::shared(won, 3).because("Winter came"));
        assert!(game.view(ME).shows(verdict));
    }
}

#[test]
fn a_simultaneous_move_stops_only_its_own_clock() {
    let mut game = staking();
    game.send(ME, Move::Stake { grain: 1 });
    game.send(LAST, Move::Stake { grain: 1 });
    assert_eq!(game.run_to_end(), Outcome::Ranking(vec![vec![ME, LAST], vec![NEXT]]).because("Out of time"));
}

#[test]
fn generated_bots_work_together_and_whoever_left_their_seat_to_one_is_last() {
    let mut game = builder().bot(NEXT, 0).bot(LAST, 0).start().unwrap();
    game.leave(ME);
    let outcome = game.run_to_end();
    assert_eq!(outcome.places(), [vec![NEXT, LAST], vec![ME]]);
    assert_eq!((outcome.results().unwrap().shared_win, grain(&game)), (Some(true), GOAL));
}

#[test]
fn a_change_is_shown_in_steps_from_when_it_first_shows() {
    let mut game = builder().lag(300, 0).start().unwrap();
    game.advance(1_000);
    game.choose(ME, "Gather");
    assert_eq!(game.frame(ME).redraw_at(), Some(game.now() + 500));
    game.advance(450);
    assert!(game.view(ME).shows("moving"));
    game.advance(100);
    assert!(game.view(ME).shows("settled") && game.view(NEXT).shows("moving"));
    game.reopen(NEXT);
    assert!(game.view(NEXT).shows("moving"), "a screen that opens early shows the start in motion");
    game.advance(10_000);
    game.reopen(NEXT);
    assert!(game.view(NEXT).shows("settled"));
}

#[test]
fn a_screen_speaks_the_nearest_language_that_the_game_has() {
    for (language, own, other) in [
        ("pt-BR", "Sua vez", "À espera de Player 1"),
        ("PT-pt", "É a tua vez", "Waiting for Player 1"),
        ("ptx", "Your move", "Waiting for Player 1"),
    ] {
        let game = builder().language(language).start().unwrap();
        assert!(game.view(ME).shows(own) && game.view(NEXT).shows(other), "{language}");
    }
}

#[test]
fn a_line_of_the_log_is_translated_around_its_value() {
    let mut game = builder().language("pt").start().unwrap();
    game.send(ME, Move::Take);
    game.advance(20);
    assert!(game.view(ME).shows("Player 1 tira 700") && game.view(NEXT).shows("Player 1 tira uma carta"));
}

#[test]
fn input_of_the_core_and_of_its_extension_arrives_in_the_order_made() {
    let mut game = builder().lag(100, 0).start().unwrap();
    game.advance(60);
    game.stall(NEXT, 1_000);
    game.send(ME, Move::Gather);
    game.advance(200);
    let inputs = [
        Input::Hovered("a", Some((1, 2))),
        Input::Clicked("b"),
        Input::PickedUp("c", None),
        Input::Clicked("d"),
        Input::DragCancelled("c"),
    ];
    game.input(NEXT, inputs);
    assert!(game.view(NEXT).shows(&inputs.map(|input| format!("{input:?}")).join(" ")));
}

#[test]
fn clocks_that_run_out_together_lose_together() {
    let mut game = staking();
    game.send(LAST, Move::Stake { grain: 1 });
    assert_eq!(game.run_to_end().places(), [vec![LAST], vec![ME, NEXT]]);
}

#[test]
fn nobody_wins_a_co_operative_game_by_anothers_giving_up() {
    let mut game = after([]);
    assert_eq!(ask(&mut game, NEXT, "resign"), None);
    assert_eq!(game.outcome(), Some(&Outcome::shared(false, 3).because("Resignation")));
}

#[test]
fn an_answer_counts_only_for_the_offer_that_it_was_given_to() {
    let mut game = after([(ME, Move::Gather)]);
    assert_eq!(ask(&mut game, ME, "takeback"), None);
    game.send(ME, Move::Gather);
    assert_eq!(ask(&mut game, ME, "draw"), None);
    assert_eq!(ask(&mut game, NEXT, "accept takeback").unwrap(), "There is no such offer to answer.");
}

#[test]
fn no_state_comes_back_whose_deadline_has_passed() {
    let mut game = after([(ME, Move::Hurry)]);
    game.advance(4_000);
    game.send(ME, Move::Hurry);
    game.advance(2_000);
    assert_eq!(ask(&mut game, ME, "undo").unwrap(), "It is too late to take that move back.");
}
