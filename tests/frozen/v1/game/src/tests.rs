use parlor_sdk::serde_json::{self, json};
use parlor_sdk::testing::{Match, MatchBuilder, Transcript, Viewer};
use parlor_sdk::turns::{Secret, Turn, TurnBased, Update};
use parlor_sdk::view::{Input, PointerButton, PointerChange};
use parlor_sdk::{Audience, Game, MatchTime, Nothing, Outcome, Random, Seat};

use crate::guess::{Call, Guess};
use crate::{Lanterns, Light};

const ME: Seat = Seat(0);
const RIVAL: Seat = Seat(1);

#[test]
fn a_player_uses_every_kind_of_control() {
    let builder: MatchBuilder<Lanterns> = Match::builder().seed(1u64).seats(2usize).rewind(200u32).frame_interval(20);
    let builder = builder.options(r#"{"motto":"Shine"}"#).settings(ME, r#"{"loud":false}"#).lag(100, 10);
    let mut game = builder.restore_at_every_event().start().unwrap();
    game.advance(200);
    game.tap(ME, "middle");
    assert!(game.view(ME).shows("1 lit") && game.view(RIVAL).texts().contains(&"0 lit"));
    game.click(ME, "first");
    game.input(ME, [Input::CellClicked("street", 2, 0), Input::Toggled("dim", true), Input::Slid("glow", 0.5)]);
    game.input(ME, [Input::Pointer("sky", 1.0, 2.0, PointerChange::Press(PointerButton::Primary))]);
    assert_eq!(game.screen(ME).note, "1, 2");
    game.drag(ME, "match", "wick");
    game.run_until(|game| game.screen(ME).note == "4: That lantern cannot be lit.");

    let Transcript { messages, json, refusals, sounds, attention, .. } = game.transcript(ME);
    assert_eq!((messages.len(), json.len(), refusals.len(), sounds.len(), *attention), (4, 4, 1, 3, 1));
    assert_eq!(game.frame(RIVAL).redraw_at(), Some(MatchTime(10_000)));
    assert_eq!(game.run_to_end(), Outcome::Ranking(vec![vec![ME], vec![RIVAL]]));

    let view = game.view(ME);
    let (first, sky) = (view.find("first").unwrap(), view.find("The sky").unwrap());
    assert_eq!(
        (first.id(), first.accessible_label(), first.is_enabled()),
        (Some("first"), Some("Light the first"), false)
    );
    assert_eq!((sky.rectangles()[0].center(), sky.ellipses()[0].center()), ((160.0, 90.0), (280.0, 30.0)));
    assert_eq!((view.controls().len(), sky.texts().len(), sky.grids().len()), (8, 2, 1));
    assert_ne!(view.grids()[1].get(0, 0), view.grids()[1].get(1, 0));
    assert_eq!(<Lanterns as Game>::assets()[0].name(), "flare");
}

#[test]
fn people_come_and_go() {
    let mut game = Match::<Lanterns>::builder().bot(Seat(2), 1u8).start().unwrap();
    game.send(ME, Light { lantern: 0 });
    game.send_at(RIVAL, game.now(), Light { lantern: 1 });
    game.send_json(RIVAL, None, r#"{"type":"light"}"#);
    assert!(game.transcript(RIVAL).refusals[0].starts_with("Eh?"));
    let last_lit = &game.referee().last_lit;
    assert_eq!(
        (last_lit.latest(), last_lit.at(game.now()), last_lit.since(game.now()).count()),
        (&Some(1), &Some(1), 1)
    );

    let (bot, spectator): (Seat, Viewer) = (game.join(), game.watch());
    game.set_lag(spectator, 50, 0);
    game.stall(spectator, 100);
    game.away(RIVAL);
    game.advance_to(MatchTime(2_000));
    game.back(RIVAL);
    game.reopen(RIVAL);
    assert!(game.view(RIVAL).shows("3 lit") && game.view(spectator).shows("3 lit") && game.bot(bot).pause == 1_302);
    game.leave(ME);
    assert_eq!(game.outcome(), Some(&Outcome::Void("Somebody left.".into())));
    assert!(Audience::SPECTATORS.with(ME).includes(Some(ME)) && !Audience::SEATS.includes(None));
    assert_eq!(Outcome::tie(2), Outcome::by_score([0, 0]));
}

#[test]
fn an_earlier_state_is_migrated() {
    let road =
        json!({ "type": "street", "lit_by": [1, null, null, null, null, null, null, null, null], "ends_at": 50 });
    let state = json!({ "road": road, "seats": 2, "rewind": 300, "last_lit": { "oldest": null, "changes": [[9, 0]] } });
    let mut game = Match::<Lanterns>::builder().start().unwrap();
    game.restore(json!({ "version": 1, "state": state }).to_string().as_bytes()).unwrap();
    assert_eq!(game.referee().last_lit.latest(), &Some(0));
    assert_eq!(game.run_to_end(), Outcome::winner(RIVAL, 2));
}

#[test]
fn a_turn_based_match_goes_on_from_its_snapshot() {
    let mut game = Match::<Guess>::builder().start().unwrap();
    game.restore(include_bytes!("guess.snapshot.json")).unwrap();
    assert_eq!(game.referee().state().die, Secret::Known(3));
    game.send(RIVAL, Call { pips: 3 });
    assert_eq!(game.run_to_end(), Outcome::winner(RIVAL, 2));
    assert!(game.view(RIVAL).shows("You win"));

    let Update { state, outcome, .. } = game.transcript(ME).messages.last().unwrap();
    assert!(state.die == Secret::Hidden && outcome.is_some());
    let wire = concat!(
        r#"{"type":"state","state":{"die":"hidden","mover":0,"deadline":5000,"winner":1},"#,
        r#""outcome":{"ranking":[[1],[0]]}}"#
    );
    assert_eq!(game.transcript(ME).json.last().unwrap(), wire);
    let snapshot: serde_json::Value = serde_json::from_slice(&game.snapshot()).unwrap();
    assert_eq!(snapshot["state"]["game"]["die"], json!({ "known": 4 }));
}

#[test]
fn a_seed_gives_the_same_numbers() {
    let (mut random, mut order) = (Random::from_number(7), [0, 1, 2, 3, 4, 5]);
    random.shuffle(&mut order);
    let numbers = (random.range(0..1 << 40), random.index(100), random.fraction(), random.chance(0.5));
    let picked = *random.pick(&[10, 20, 30, 40, 50]).unwrap();
    let die = Guess::start(2, Nothing {}, &mut Turn::new(MatchTime::ZERO, random.fork())).die;
    assert_eq!(
        format!("{order:?} {numbers:?} {picked} {die:?}"),
        "[4, 5, 3, 2, 0, 1] (919250243589, 71, 0.13213711789608606, false) 10 Known(2)"
    );
}
