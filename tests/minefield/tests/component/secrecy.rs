//! Plays pairs of matches that differ only in what a viewer must not know, and compares all that the viewer gets.

use minefield::rules::{Tile, Tiles};
use minefield_tests::{SEATS, VIEWERS, discards, reference_games};
use parlor_model::{MatchTime, Seat};
use parlor_sdk::Random;
use serde_json::{Value, json};

use crate::start;

/// The same match with other tiles for the uradora and for all that the viewer's opponents never discard.
pub(crate) fn with_other_secrets(game: &Value, viewer: Option<Seat>, random: &mut Random) -> Value {
    let mut deal: Vec<Tile> = serde_json::from_value(game["deal"].clone()).expect("tiles");
    let mut wall = Vec::from(Tiles::full_set().minus(deal.iter().copied().collect()));
    random.shuffle(&mut wall);
    let mut other = game.clone();
    for seat in SEATS.into_iter().filter(|&seat| Some(seat) != viewer) {
        let shown = discards(game).filter(|&(player, _)| player == seat);
        let shown = shown.map(|(_, mut action)| serde_json::from_value(action["tile"].take()).expect("a tile"));
        let dealt = &mut deal[seat.index() * 34..][..34];
        let mut tiles: Vec<Tile> = shown.collect();
        let shown: Tiles = tiles.iter().copied().collect();
        // What is given up goes to the bottom of the wall, so it lasts for both seats.
        wall.splice(..0, dealt.iter().copied().collect::<Tiles>().minus(shown).iter());
        tiles.extend(wall.drain(wall.len() + tiles.len() - 34..));
        dealt.copy_from_slice(&tiles);
        other["hands"][seat.index()] = json!(tiles[21..]);
    }
    deal[69] = wall.into_iter().find(|&tile| tile != deal[69]).expect("the wall has another kind");
    other["deal"] = json!(deal);
    other
}

/// All that the viewer can observe up to the last discard: after each event its messages, refusal, next wake-up and a
/// catch-up. A seated viewer tries a wrong move of each sort with each tile along the way.
fn observations(game: &Value, viewer: Option<Seat>) -> Vec<String> {
    let hands = SEATS.map(|seat| (seat, json!({ "type": "hand", "hand": game["hands"][seat.index()] })));
    let mut moves: Vec<_> = hands.into_iter().chain(discards(game)).collect();
    moves.pop();
    let mut duel = start(game);
    let mut observed = Vec::new();
    let own = &game["deal"].as_array().expect("a list")[viewer.map_or(0, Seat::index) * 34..][..34];
    for (index, (mover, action)) in moves.into_iter().enumerate() {
        duel.now = MatchTime(index as u64 * 1_000);
        if let Some(seat) = viewer.filter(|_| index < 4) {
            for tile in Tile::all() {
                duel.act(seat, &json!({ "type": "hand", "hand": vec![tile; 13] }));
                if seat != mover || !own.contains(&json!(tile)) {
                    duel.act(seat, &json!({ "type": "discard", "tile": tile }));
                }
            }
        }
        duel.play(mover, &action);
        observed.push(format!("{:?}", duel.catch_up(viewer)));
    }
    observed.extend(duel.steps.iter().map(|step| {
        let messages: Vec<_> = step.messages.iter().filter(|(audience, _)| audience.includes(viewer)).collect();
        format!("{messages:?} {:?} {:?} {:?}", step.refusal, step.wake_at, step.outcome)
    }));
    observed
}

#[test]
fn nothing_before_the_end_depends_on_hidden_tiles_or_the_uradora() {
    let mut random = Random::from_number(1);
    let games = reference_games();
    assert!(games[..40].iter().any(|game| game["passed"] == json!(["below_mangan", "furiten"])));
    for game in &games[..40] {
        for viewer in VIEWERS {
            let other = with_other_secrets(game, viewer, &mut random);
            assert_ne!(other["hands"], game["hands"]);
            assert_eq!(observations(game, viewer), observations(&other, viewer), "{viewer:?} in {game}");
        }
    }
}

#[test]
fn the_comparison_notices_a_viewer_who_is_told_of_the_change() {
    let game = &reference_games()[0];
    let other = with_other_secrets(game, Some(SEATS[0]), &mut Random::from_number(1));
    assert_ne!(observations(game, Some(SEATS[1])), observations(&other, Some(SEATS[1])));
}
