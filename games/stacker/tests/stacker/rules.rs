//! The bar and the tower by themselves.

use parlor_sdk::MatchTime;
use stacker::rules::{Bar, Direction, START, Span, Tower};

use crate::player::when_keeping;

/// Stacks once for each number, so that this many blocks stay.
fn built(seed: u32, kept: &[u8]) -> Tower {
    let mut tower = Tower::new(seed);
    for &blocks in kept {
        let at = when_keeping(&tower, blocks, START).expect("the bar gets there");
        tower.stack(at, None).expect("the bar is moving");
    }
    tower
}

fn widths(tower: &Tower) -> Vec<u8> {
    tower.rows.iter().map(|row| row.blocks.map_or(0, |blocks| blocks.width)).collect()
}

fn bar_at(column: u8, width: u8, direction: Direction) -> Bar {
    Bar { row: 1, width, column, direction, step_micros: 200_000, since: START }
}

#[test]
fn a_bar_moves_one_cell_a_step_and_bounces_off_both_walls() {
    let path = |bar: Bar| (0..16).map(|step| bar.span_at(START + step * 200).column).collect::<Vec<_>>();
    assert_eq!(path(bar_at(5, 3, Direction::Right)), [5, 6, 7, 6, 5, 4, 3, 2, 1, 0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(path(bar_at(0, 1, Direction::Left)), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3]);
    assert_eq!(bar_at(5, 3, Direction::Left).span_at(START + 199).column, 5);
    assert_eq!(bar_at(5, 3, Direction::Left).span_at(START + 200).column, 4);
}

#[test]
fn each_row_has_its_speed() {
    let micros = |row: usize| built(1, &vec![3; row - 1]).bar.unwrap().step_micros;
    let expected = [200_000, 149_000, 144_000, 135_000, 122_000, 105_000, 84_000, 59_000, 56_800, 54_600];
    assert_eq!((1..=10).map(micros).collect::<Vec<_>>(), expected);
    assert_eq!(micros(20), 32_600);
}

#[test]
fn bars_set_off_from_every_column_in_both_directions() {
    let bars: Vec<Bar> = (0..300).filter_map(|seed| Tower::new(seed).bar).collect();
    assert!(bars.iter().all(|bar| bar.column <= 7));
    for (column, direction) in (0..=7).flat_map(|column| [(column, Direction::Left), (column, Direction::Right)]) {
        assert!(bars.iter().any(|bar| (bar.column, bar.direction) == (column, direction)));
    }
}

#[test]
fn the_first_row_holds_anywhere() {
    for step in 0..14 {
        let mut tower = Tower::new(1);
        tower.stack(START + step * 200, None).unwrap();
        assert_eq!((widths(&tower), tower.score), (vec![3], 30));
    }
}

#[test]
fn overhanging_blocks_fall_and_the_rest_score_by_row() {
    let tower = built(2, &[3, 2, 1]);
    assert_eq!(widths(&tower), [3, 2, 1]);
    assert_eq!(tower.bar.unwrap().width, 1);
    assert_eq!(tower.score, 30 + 40 + 30);
}

#[test]
fn three_perfect_stacks_win_a_block_back_up_to_three() {
    let tower = built(3, &[3, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3]);
    assert_eq!(widths(&tower), [3, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3]);
    assert_eq!(built(3, &[3, 1, 1, 1, 1]).score, 30 + 20 + 30 + 40 + 50, "the block won back does not score");
}

#[test]
fn a_fallen_block_breaks_the_streak() {
    assert_eq!(widths(&built(4, &[3, 2, 2, 2, 1, 1, 1])), [3, 2, 2, 2, 1, 1, 1]);
}

#[test]
fn a_row_grows_toward_the_centre() {
    for (column, grown) in [(0, 0), (4, 4), (5, 4), (9, 8)] {
        let mut tower = Tower { bar: Some(bar_at(column, 1, Direction::Left)), streak: 2, ..Tower::new(0) };
        tower.stack(START, None).unwrap();
        assert_eq!(tower.top(), Span { column: grown, width: 2 });
    }
}

#[test]
fn a_miss_or_the_top_finishes_a_tower() {
    let (mut missed, topped) = (built(5, &[3, 0]), built(5, &[3; 20]));
    assert!(missed.is_finished() && topped.is_finished());
    assert_eq!((missed.height(), missed.score), (1, 30));
    assert_eq!((topped.height(), topped.score), (20, 6_300));
    assert_eq!(missed.stack(MatchTime(60_000), None), Err("Your tower is finished.".into()));
}

#[test]
fn a_bar_left_alone_stops_after_ten_seconds() {
    let mut tower = Tower::new(6);
    let bar = tower.bar.unwrap();
    tower.run_until(START + 9_999);
    assert_eq!(tower.height(), 0);
    tower.run_until(START + 10_000);
    assert_eq!(tower.top(), bar.span_at(START + 10_000));
}

#[test]
fn an_overlap_needs_one_shared_column() {
    for (rival_column, score) in [(0, 0), (1, 100), (5, 100), (6, 0)] {
        let mut tower = Tower { bar: Some(bar_at(3, 3, Direction::Right)), ..Tower::new(0) };
        tower.overlap(START, Some(bar_at(rival_column, 3, Direction::Left))).unwrap();
        assert_eq!(tower.score, score, "with the rival at column {rival_column}");
    }
}

#[test]
fn there_is_one_try_on_each_row_and_none_without_a_rival() {
    let mut tower = Tower::new(7);
    let rival = tower.bar;
    assert!(tower.overlap(START, None).is_err());
    assert_eq!(tower.overlap(START, rival), Ok(()));
    assert_eq!(tower.overlap(START + 1, rival), Err("You have had your try on this row.".into()));
    tower.stack(START + 2, None).unwrap();
    assert_eq!(tower.overlap(START + 3, rival), Ok(()));
}
