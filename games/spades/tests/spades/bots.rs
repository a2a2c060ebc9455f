//! The bots, as partners and as stand-ins.

use parlor_sdk::turns::Turn;
use parlor_sdk::{MatchTime, Random};

use crate::*;

/// Plays one hand on the rules alone. A seat of level `None` bids as a bot does, and plays any legal card.
fn hand(seed: u64, levels: [Option<usize>; 4]) -> Spades {
    let mut random = Random::from_number(seed);
    let mut game = Match::<Spades>::builder().seed(seed).start().expect("a match").referee().state().clone();
    while let Some(seat) = game.phase.mover() {
        let mut known = serde_json::to_value(&game).expect("JSON");
        for other in (0..4).filter(|&other| other != seat.index()) {
            (known["hands"][other]["cards"], known["hands"][other]["unseen"]) =
                (json!([]), json!(game.hands[other].len()));
        }
        let known: Spades = serde_json::from_value(known).expect("a state");
        let chosen = match (levels[seat.index()], known.search(seat, levels[seat.index()].unwrap_or(0))) {
            (None, _) if game.bids[seat.index()].is_some() => random.pick(&known.moves(seat)).copied(),
            (_, None) => known.bot(seat, 0, &mut random),
            (_, Some(mut search)) => {
                while search.step(&mut random).is_some() {}
                search.best()
            }
        };
        game.play(seat, chosen.expect("a move"), &mut Turn::new(MatchTime(0), random.fork())).expect("a legal move");
    }
    game
}

/// How many points a hand the first level gains on the second, over deals that each plays from both sides.
fn margin(deals: u64, better: Option<usize>, worse: Option<usize>) -> i64 {
    let lead =
        |game: Spades| game.scores[0] - game.scores[1] - 10 * (i64::from(game.bags[0]) - i64::from(game.bags[1]));
    let both =
        |seed| lead(hand(seed, [better, worse, better, worse])) - lead(hand(seed, [worse, better, worse, better]));
    (0..deals).map(both).sum::<i64>() / (2 * deals as i64)
}

#[test]
fn rules_of_thumb_beat_chance_and_the_search_beats_them() {
    let margins = [margin(100, Some(0), None), margin(30, Some(1), Some(0))];
    assert!(margins[0] > 30 && margins[1] > 10, "{margins:?}");
}

#[test]
fn bots_make_most_of_their_contracts_and_their_nils() {
    let games: Vec<Spades> = (0..300).map(|seed| hand(seed, [Some(0); 4])).collect();
    let seats = || games.iter().flat_map(|game| game.bids.into_iter().flatten().zip(game.tricks));
    let nils: Vec<bool> = seats().filter(|&(bid, _)| bid == 0).map(|(_, tricks)| tricks == 0).collect();
    let sum = |game: &Spades, side: usize| game.bids[side].unwrap() + game.bids[side + 2].unwrap();
    let made = |game: &Spades| {
        [0, 1].into_iter().filter(|&side| game.tricks[side] + game.tricks[side + 2] >= sum(game, side)).count()
    };
    let shares =
        [games.iter().map(made).sum::<usize>() * 100 / 600, nils.iter().filter(|&&it| it).count() * 100 / nils.len()];
    assert!(shares[0] >= 80 && shares[1] >= 70, "{shares:?}");
}

#[test]
fn a_bot_covers_its_partners_nil_and_leaves_their_winner_alone() {
    let choice = |bids, cards| {
        let mut game = dealt(["5H QH 3C", "3H 4C 3S", "2H KH 4S", "4H 6C 5S"]);
        bid(&mut game, bids);
        play(&mut game, cards);
        game.referee().state().bot(Seat(2), 0, &mut Random::from_number(0))
    };
    assert_eq!(choice([0, 1, 1, 1], "5H 3H"), Some(Move::Play { card: "KH".parse().unwrap() }));
    assert_eq!(choice([1, 1, 1, 1], "QH 3H"), Some(Move::Play { card: "2H".parse().unwrap() }));
}

#[test]
fn four_bots_play_to_500() {
    let mut game = Seat::all(4).fold(Match::<Spades>::builder(), |it, seat| it.bot(seat, 0)).start().unwrap();
    let outcome = game.run_to_end();
    assert!(outcome.results().unwrap().scores.iter().any(|&score| score >= Some(500)));
    assert!(Seat::all(4).all(|seat| game.transcript(seat).refusals.is_empty()));
}

#[test]
fn a_bot_plays_on_for_whoever_leaves_and_they_are_last() {
    let builder = Match::<Spades>::builder().options(r#"{"hands":1,"seconds":0}"#);
    let mut game = [0, 2, 3].into_iter().fold(builder, |it, seat| it.bot(Seat(seat), 0)).start().unwrap();
    game.advance(10_000);
    assert_eq!(game.awaiting(), Some(vec![Seat(1)]));
    game.leave(Seat(1));
    let outcome = game.run_to_end();
    assert_eq!(outcome.places().last(), Some(&vec![Seat(1)]));
    assert_eq!(game.referee().state().plays.len(), 52);
}
