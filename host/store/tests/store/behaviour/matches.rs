//! Finished matches, their history and their pruning.

use parlor_model::PlayerId;
use parlor_store::{Changes, FinishedMatch, HistoryQuery, Retention, Snapshot, StoredMatch};

use super::fixture::{ENTRY_BYTES, Fixture, GAME, finished, match_id, snapshot};

fn everything(viewer: PlayerId) -> HistoryQuery {
    HistoryQuery { viewer, only_own: false, game: None, before: None, limit: usize::MAX }
}

fn numbers(store: &Fixture, query: HistoryQuery) -> Vec<u64> {
    store.history(&query).expect("a history").iter().map(|record| record.ended_at).collect()
}

#[test]
fn a_finished_match_has_exactly_its_part_of_the_log_and_outlives_its_room() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let ended = FinishedMatch { log: 2..9, players: vec![Some(PlayerId(7)), None], ..finished(1, &[]) };
    let midway = Snapshot { keep_from: 2, ..snapshot(5) };
    store.keep(room.change(5, Changes { snapshot: Some(midway), ..Changes::default() }));
    store.keep(room.append(2));
    assert_eq!(store.finished_match(match_id(1)).unwrap(), None);
    let changes = Changes { snapshot: Some(snapshot(11)), finished: vec![ended.clone()], ..Changes::default() };
    store.keep(room.change(4, changes));
    store.keep(room.close());
    let expected = StoredMatch { record: ended.record, players: ended.players, entries: room.entries(2..9) };
    assert_eq!(store.restart().finished_match(match_id(1)).unwrap(), Some(expected));
}

#[test]
fn history_is_newest_first_and_shows_private_matches_only_to_their_players() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let ann = store.new_player("Ann");
    let bob = store.new_player("Bob");
    for (number, player, private, game) in [
        (1, ann, false, GAME),
        (2, ann, true, "dice"),
        (3, bob, true, GAME),
        (4, bob, false, "dice"),
        (5, ann, true, GAME),
    ] {
        let mut ended = finished(number, &[player, player]);
        (ended.record.private, ended.record.game) = (private, game.into());
        store.play(&mut room, ended);
    }
    let dice = || Some("dice".to_owned());
    assert_eq!(numbers(&store, everything(ann)), [5, 4, 2, 1]);
    assert_eq!(numbers(&store, everything(bob)), [4, 3, 1]);
    assert_eq!(numbers(&store, HistoryQuery { only_own: true, ..everything(ann) }), [5, 2, 1]);
    assert_eq!(numbers(&store, HistoryQuery { game: dice(), ..everything(ann) }), [4, 2]);
    assert_eq!(numbers(&store, HistoryQuery { game: dice(), only_own: true, ..everything(ann) }), [2]);
    assert_eq!(numbers(&store, HistoryQuery { before: Some(match_id(5)), limit: 2, ..everything(ann) }), [4, 2]);
    assert!(numbers(&store, HistoryQuery { before: Some(match_id(9)), ..everything(ann) }).is_empty());
}

#[test]
fn matches_are_pruned_by_age_and_then_oldest_first_until_the_rest_fit() {
    let store = Fixture::new();
    let mut room = store.found(1);
    (1..=150).for_each(|number| store.play(&mut room, finished(number, &[])));
    let prune = |not_before, max_bytes| store.prune(&Retention { not_before, max_bytes }).unwrap();
    assert_eq!(prune(0, u64::MAX), 0);
    assert_eq!(prune(141, u64::MAX), 140);
    assert_eq!(prune(0, 30 * ENTRY_BYTES), 7);
    assert_eq!(prune(0, 30 * ENTRY_BYTES - 1), 1);
    assert_eq!(numbers(&store, everything(PlayerId(0))), [150, 149]);
    assert_eq!(store.finished_match(match_id(148)).unwrap(), None);
    assert_eq!(store.finished_match(match_id(149)).unwrap().unwrap().entries, room.entries(1480..1490));
}

#[test]
fn pruning_a_match_spares_the_entries_that_others_need() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let both = vec![FinishedMatch { log: 0..3, ..finished(1, &[]) }, FinishedMatch { log: 3..5, ..finished(2, &[]) }];
    store.keep(room.change(8, Changes { finished: both, snapshot: Some(snapshot(6)), ..Changes::default() }));
    assert_eq!(store.prune(&Retention { not_before: 0, max_bytes: 2 * ENTRY_BYTES }).unwrap(), 1);
    assert_eq!(store.finished_match(match_id(2)).unwrap().unwrap().entries, room.entries(3..5));
    assert_eq!(store.prune(&Retention { not_before: u64::MAX, max_bytes: 0 }).unwrap(), 1);
    assert_eq!(store.take(&mut room).tail, room.entries(6..8));
}

#[test]
fn a_large_match_is_pruned_before_it_pushes_the_others_out() {
    for entries in [200, 390, 5000] {
        let store = Fixture::new();
        let mut room = store.found(1);
        (1..=30).for_each(|number| store.play(&mut room, finished(number, &[])));
        let large = FinishedMatch { log: room.length..room.length + entries, ..finished(31, &[]) };
        store.keep(room.change(entries, Changes { finished: vec![large], ..Changes::default() }));
        let prune = |cap: u64| store.prune(&Retention { not_before: 0, max_bytes: cap * ENTRY_BYTES }).unwrap();
        assert_eq!((prune(300 + entries), prune(400)), (0, 1));
        assert_eq!(numbers(&store, everything(PlayerId(0))), Vec::from_iter((1..=30).rev()));
    }
}
