//! A bot plays on for whoever has left, where the referee asks for that.

use std::sync::Arc;

use parlor_model::{Manifest, Outcome, PlayerId, Presence, Seat, limits};
use parlor_room::replay::Happening;
use parlor_room::{Entrance, SwapResult};
use serde_json::{Value, json};

use crate::bench::{Bench, Ear, LOG_BYTES};
use crate::game::{Echo, Leaving};

fn game(leaving: Leaving, adjust: impl FnOnce(&mut Manifest)) -> Echo {
    let mut game = Echo { leaving, ..Echo::new(adjust) };
    game.manifest.version += &format!("{leaving:?}");
    game
}

/// A rated match of two in which each has made a move, with nothing unread.
fn begun(game: Echo) -> (Bench, [Arc<Ear>; 2]) {
    let (mut bench, players) = Bench::playing(game.shared());
    players.iter().for_each(|ear| bench.act(ear, 1, "go"));
    players.iter().for_each(|ear| drop(ear.take()));
    (bench, players)
}

fn last_bot(bench: &Bench) -> Arc<Ear> {
    bench.world().bots.last().cloned().expect("a bot")
}

/// The seat that a bot was told of, and the action that its catch-up accounts for.
fn opening(bot: &Ear) -> Value {
    let heard = bot.take();
    let find = |kind: &str| heard.iter().rfind(|message| message["type"] == kind).expect(kind);
    json!([find("room")["match"]["seat"], find("reset")["seq"]])
}

fn outcome(bench: &Bench) -> Value {
    json!(bench.last_match().record.outcome)
}

#[test]
fn however_a_player_goes_a_bot_plays_on_and_the_loss_is_theirs() {
    for way in ["resign", "leave_room", "expelled", "lapsed", "strikes", "log"] {
        let (mut bench, [quits, stays]) = begun(game(Leaving::BotThenEnd, |_| {}));
        let mut seq = 1;
        match way {
            "expelled" => bench.with(|room, now| room.expel(now, PlayerId(1), "banned")),
            "lapsed" => {
                bench.disconnect(&quits);
                bench.pass(60_000);
            }
            "strikes" | "log" => {
                let action = json!({"type": if way == "log" { "go" } else { "trap" }, "padding": "x".repeat(4000)});
                while bench.world().bots.is_empty() {
                    seq += 1;
                    assert!(seq < LOG_BYTES / 4000);
                    bench.send(&quits, json!({"type": "act", "seq": seq, "action": action}));
                }
            }
            request => bench.say(&quits, request),
        }
        let room = stays.last_room();
        let shown = json!({
            "nick": "P1", "bot": true, "stand_in": true, "presence": "here", "bot_level": 0, "held_until": null,
        });
        assert_eq!(json!([room["match"]["players"][0], room["spectator_count"]]), json!([shown, 0]), "{way}");
        let bot = last_bot(&bench);
        assert_eq!(opening(&bot), json!([0, seq]), "{way}");

        // It begins with a clean slate.
        bench.act(&bot, seq + 1, "trap");
        bench.act(&bot, seq + 2, "go");
        bench.act(&bot, seq + 3, "win");
        let finished = bench.world().finished[0].clone();
        assert_eq!(outcome(&bench), json!({"ranking": [[1], [0]]}), "{way}");
        assert!(finished.record.rated && finished.excused.is_empty() && !finished.record.players[0].bot);
        assert_eq!(finished.players, [Some(PlayerId(1)), Some(PlayerId(2))]);
        assert_eq!(bot.take().pop(), Some(json!({"type": "dismissed"})));
        assert!(stays.last_room()["seats"].as_array().unwrap().iter().all(|seat| seat["bot"] == false));
    }
}

#[test]
fn whoever_quit_only_watches_and_plays_the_next_match_without_the_bot() {
    let (mut bench, [quits, stays]) = begun(game(Leaving::BotThenEnd, |_| {}));
    bench.say(&quits, "resign");
    let heard = quits.take();
    assert_eq!(json!([heard[0]["type"], heard[0]["match"]["seat"]]), json!(["room", null]));
    assert!(heard.iter().all(|message| message["message"]["type"] != "event"), "the step was for the bot");
    let bot = last_bot(&bench);
    bench.act(&bot, 2, "whisper");
    bench.act(&quits, 3, "go");
    assert_eq!(quits.pick("/type"), json!(["error"]));
    bench.send(&quits, json!({"type": "kick", "nick": "P1"}));
    assert_eq!(quits.pick("/code"), json!(["in_match"]));

    let again = bench.enter(1, Entrance::Return);
    bench.say(&again, "resume");
    assert_eq!(opening(&again), json!([null, 0]));
    bench.act(&bot, 3, "whisper");
    assert_eq!(json!([again.take(), bot.pick("/message/event/action/seat")]), json!([[], [0, 0]]));

    bench.act(&stays, 2, "end");
    bench.say(&again, "start");
    let next = again.last_room()["match"].take();
    assert_eq!(json!([next["seat"], next["players"][0]["bot"], bench.world().bots.len()]), json!([0, false, 1]));
}

#[test]
fn a_stand_in_outlives_a_crash_a_hibernation_and_a_swap() {
    let (mut bench, [quits, _]) = begun(game(Leaving::BotThenEnd, |_| {}));
    bench.say(&quits, "leave_room");
    let next = game(Leaving::BotThenEnd, |manifest| manifest.version = "2".into()).shared();
    for (seq, upset) in (2..).zip(["crash", "hibernation", "swap"]) {
        bench.act(&last_bot(&bench), seq, "go");
        match upset {
            "swap" => assert_eq!(bench.install(next.clone()), Some(SwapResult::Moved)),
            "crash" => _ = bench.restore(),
            _ => {
                bench.hibernate();
                bench.restore();
            }
        }
        assert_eq!(opening(&last_bot(&bench)), json!([0, seq]), "{upset}");
    }
    for unfit in [Echo::new(|_| {}), game(Leaving::BotThenEnd, |manifest| manifest.bot_levels.clear())] {
        let result = bench.install(unfit.shared());
        assert!(matches!(&result, Some(SwapResult::Stayed(why)) if why.contains("play on in seat 0")), "{result:?}");
    }
    bench.act(&last_bot(&bench), 5, "win");
    assert_eq!(outcome(&bench), json!({"ranking": [[1], [0]]}));
}

#[test]
fn a_version_that_wants_a_bot_in_a_seat_that_was_left_gets_one() {
    let (mut bench, [quits, _]) = begun(Echo::new(|_| {}));
    bench.say(&quits, "leave_room");
    assert!(bench.world().bots.is_empty());
    bench.install(game(Leaving::BotThenEnd, |_| {}).shared());
    assert_eq!(opening(&last_bot(&bench)), json!([0, 1]));
}

#[test]
fn without_a_bot_that_works_the_referee_hears_that_the_seat_is_left_again() {
    let lost = json!({"ranking": [[1], [0]]});
    let void = json!({"void": "no bot could play on for a player who had left"});
    for trouble in ["none", "gives up", "strikes"] {
        for (leaving, ending) in [(Leaving::BotThenEnd, &lost), (Leaving::BotThenEmpty, &lost), (Leaving::Bot, &void)] {
            let (mut bench, [quits, stays]) =
                begun(game(leaving, |manifest| manifest.bot_levels.retain(|_| trouble != "none")));
            bench.say(&quits, "leave_room");
            match trouble {
                "gives up" => bench.say(&last_bot(&bench), "leave_room"),
                "strikes" => (0..limits::STRIKES).for_each(|n| bench.act(&last_bot(&bench), 2 + u64::from(n), "trap")),
                _ => assert!(bench.world().bots.is_empty()),
            }
            if leaving == Leaving::BotThenEmpty {
                assert_eq!(stays.last_room()["match"]["players"][0]["presence"], "left");
                bench.act(&stays, 2, "lose");
            }
            assert_eq!(&outcome(&bench), ending, "{trouble} {leaving:?}");
            assert!(bench.replay(None).timeline(None, &bench.modules()).is_ok(), "the replay agrees");
        }
    }
}

#[test]
fn when_everyone_has_left_the_room_closes_and_the_first_to_quit_has_lost() {
    let (mut bench, [first, second]) = begun(game(Leaving::BotThenEnd, |_| {}));
    bench.say(&second, "leave_room");
    bench.say(&first, "leave_room");
    assert!(bench.room().is_closed());
    let record = bench.last_match().record;
    assert_eq!((record.outcome, record.rated), (Outcome::Ranking(vec![vec![Seat(0)], vec![Seat(1)]]), true));
}

#[test]
fn a_stand_ins_moves_do_not_rate_someone_who_never_took_part() {
    let (mut bench, [absent, stays]) = Bench::playing(game(Leaving::BotThenEnd, |_| {}).shared());
    bench.disconnect(&absent);
    bench.pass(60_000);
    bench.act(&last_bot(&bench), 1, "go");
    bench.act(&stays, 1, "lose");
    assert_eq!((outcome(&bench), bench.last_match().record.rated), (json!({"ranking": [[1], [0]]}), false));
}

#[test]
fn a_stand_ins_seat_is_not_free_for_a_late_joiner() {
    let (mut bench, [quits, _]) = begun(game(Leaving::Bot, |it| (it.late_join, it.max_seats) = (true, 2)));
    bench.say(&quits, "leave_room");
    assert!(bench.enter_on(&Arc::default(), 3, Entrance::Join, false).is_err());
}

#[test]
fn a_replay_shows_the_stand_in_and_keeps_its_secrets_from_whoever_quit() {
    for reveals in [true, false] {
        let (mut bench, [quits, _]) = begun(game(Leaving::BotThenEmpty, |manifest| manifest.reveals = reveals));
        bench.say(&quits, "leave_room");
        let bot = last_bot(&bench);
        bench.act(&bot, 2, "whisper");
        bench.say(&bot, "leave_room");
        bench.with(|room, now| room.close(now, "enough"));
        let own = Some(Seat(0));
        let timeline = bench.replay(own).timeline(own, &bench.modules()).unwrap();
        assert_eq!(json!(timeline).to_string().contains("whisper"), reveals);
        let happenings = timeline.into_iter().map(|moment| moment.happening);
        let comings: Vec<_> =
            happenings.filter(|it| matches!(it, Happening::Presence(..) | Happening::StandIn(_))).collect();
        let left = Happening::Presence(Seat(0), Presence::Left);
        assert_eq!(comings[..3], [left.clone(), Happening::StandIn(Seat(0)), left]);
    }
}

#[test]
fn a_match_stays_off_a_version_that_wants_a_bot_where_none_can_play() {
    for has_lost_one in [true, false] {
        let (mut bench, [quits, stays]) =
            begun(game(if has_lost_one { Leaving::BotThenEmpty } else { Leaving::Empty }, |_| {}));
        bench.say(&quits, "leave_room");
        if has_lost_one {
            bench.say(&last_bot(&bench), "leave_room");
        }
        let next = game(Leaving::AlwaysBot, |manifest| manifest.bot_levels.retain(|_| has_lost_one));
        let result = bench.install(next.shared());
        assert!(matches!(&result, Some(SwapResult::Stayed(why)) if why.contains("play on in seat 0")), "{result:?}");
        bench.act(&stays, 2, "win");
        assert_eq!(outcome(&bench), json!({"ranking": [[1], [0]]}));
    }
}

#[test]
fn the_last_to_resign_has_no_win_either() {
    let (mut bench, [first, second]) = begun(game(Leaving::BotThenEnd, |_| {}));
    bench.say(&first, "resign");
    bench.say(&second, "resign");
    bench.act(&last_bot(&bench), 2, "win");
    let room = second.last_room();
    assert_eq!(json!([room["series"], room["seats"][0]["wins"], room["seats"][1]["wins"]]), json!([1, 0, 0]));
    assert_eq!(bench.world().finished[0].quitters, [Seat(0), Seat(1)]);
}

#[test]
fn whoever_resigned_keeps_their_seat_in_the_room_but_not_the_one_that_is_awaited() {
    let (mut bench, [quits, _]) = begun(Echo { takes_turns: true, ..game(Leaving::BotThenEnd, |_| {}) });
    bench.say(&quits, "resign");
    let room = quits.last_room();
    assert_eq!(json!([room["seat"], room["match"]["seat"], room["match"]["awaiting"]]), json!([0, null, [0]]));
}
