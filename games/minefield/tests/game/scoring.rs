//! Waits and values, against the reference hands and on edge cases.

use minefield::rules::{Conditions, Limit, Moment, Tile, Tiles, Value, Yaku, waiting_on};
use serde::Deserialize;

use crate::position::{tile, tiles};

#[derive(Deserialize)]
struct Case {
    hand: Tiles,
    waits: Vec<Tile>,
    tile: Tile,
    seat_wind: Tile,
    moment: Moment,
    dora_ind: Tile,
    uradora_ind: Tile,
    without_uradora: serde_json::Value,
    with_uradora: serde_json::Value,
}

#[test]
fn all_reference_hands_agree() {
    let lines: Vec<&str> = include_str!("../cases/hands.jsonl").lines().collect();
    assert_eq!(lines.len(), 994);
    for line in lines {
        let case: Case = serde_json::from_str(line).unwrap();
        assert_eq!(waiting_on(case.hand).iter().collect::<Vec<_>>(), case.waits, "{line}");
        for (uradora_indicator, expected) in [(None, case.without_uradora), (Some(case.uradora_ind), case.with_uradora)]
        {
            let conditions = Conditions::new(case.seat_wind, case.dora_ind).at(case.moment);
            let value = Value::of(case.hand, case.tile, Conditions { uradora_indicator, ..conditions });
            assert_eq!(serde_json::to_value(value).unwrap(), expected, "{line}");
        }
    }
}

fn hand(text: &str) -> Tiles {
    tiles(text).into_iter().collect()
}

/// For West, on an ordinary discard.
fn value(text: &str, winning: &str, indicator: &str) -> Value {
    Value::of(hand(text), tile(winning), Conditions::new(Tile::WEST, tile(indicator))).expect("the hand is complete")
}

#[test]
fn a_tile_of_which_the_hand_holds_all_four_is_no_wait() {
    assert!(waiting_on(hand("M1111 P234 P567 S789")).is_empty());
    assert_eq!(waiting_on(hand("M111123 P234 S99 S78")).iter().collect::<Vec<_>>(), tiles("S69"));
    assert_eq!(waiting_on(hand("M3455556677 S567")).iter().collect::<Vec<_>>(), tiles("M2678"));
}

#[test]
fn four_of_a_kind_are_not_two_of_seven_pairs() {
    assert!(waiting_on(hand("M1111 P2255 S88 X112")).is_empty());
}

#[test]
fn only_four_fan_thirty_and_three_fan_sixty_round_up() {
    let size = |value: Value| (value.han, value.fu, value.limit);
    assert_eq!(size(value("M234 P234 P678 S23 S88", "S1", "S7")), (Some(4), Some(30), Some(Limit::Mangan)));
    assert_eq!(size(value("M67788 P3355 S2255", "M6", "X7")), (Some(4), Some(25), None));
    assert_eq!(size(value("M111 P999 S999 S45 X22", "S6", "X4")), (Some(3), Some(60), Some(Limit::Mangan)));
    assert_eq!(size(value("M111 P999 S888 S45 X22", "S6", "X4")), (Some(3), Some(50), None));
}

#[test]
fn there_is_no_round_wind() {
    assert_eq!(value("M234 P567 S23 S88 X111", "S4", "X5").yaku, [Yaku::Riichi]);
    assert_eq!(value("M234 P567 S23 S678 X11", "S4", "X5").yaku, [Yaku::Pinfu, Yaku::Riichi]);
    assert_eq!(value("M234 P567 S23 S678 X33", "S4", "X5").yaku, [Yaku::Riichi]);
}

#[test]
fn a_triplet_that_the_discard_completes_is_not_concealed() {
    assert_eq!(value("M222 P333 S444 S77 X11", "S7", "X5").yaku, [Yaku::Riichi, Yaku::Sanankou, Yaku::Toitoi]);
    assert_eq!(value("M222 P333 S444 S777 X1", "X1", "X5").yaku, [Yaku::Suuankou]);
}

#[test]
fn no_single_yakuman_counts_double() {
    for (text, winning) in [("M19 P19 S19 X1234567", "X1"), ("M1112345678999", "M5"), ("X11122233344 M55", "X4")] {
        assert_eq!(value(text, winning, "P2").points, 32_000, "{text}");
    }
}

#[test]
fn three_yakuman_pay_the_same_as_two() {
    let value = value("X1112223334445", "X5", "P2");
    assert_eq!((value.yaku.len(), value.points), (3, 64_000));
}

#[test]
fn a_true_yakuman_goes_before_thirteen_counted_fan() {
    assert_eq!(value("M2223334445557", "M7", "M1").yaku, [Yaku::Suuankou]);
}

#[test]
fn four_alike_runs_are_ryanpeikou() {
    assert!(value("M222233334444 P5", "P5", "X1").yaku.contains(&Yaku::Ryanpeikou));
}

#[test]
fn tiles_are_read_as_people_write_them() {
    for text in ["X3", "x3", "3z"] {
        assert_eq!(text.parse(), Ok(Tile::WEST));
    }
    for text in ["", "M0", "X8", "M10", "Q1", "東", "11"] {
        assert!(text.parse::<Tile>().is_err(), "{text}");
    }
}
