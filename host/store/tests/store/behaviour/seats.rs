//! Players' lists of correspondence rooms.

use parlor_model::{HostTime, PlayerId};
use parlor_store::sql::{Access, Database, SqlStore};
use parlor_store::{Changes, HeldSeat, Store, params};

use super::cost::NUMBERS;
use super::fixture::{Fixture, finished, match_id, summary};

pub(crate) fn awaited(player: PlayerId, deadline: u64) -> HeldSeat {
    HeldSeat { player, started: Some(1), turn: Some(2), deadline: Some(HostTime(deadline)) }
}

pub(crate) fn holding(seats: &[HeldSeat]) -> Changes {
    Changes { seats: Some(seats.into()), ..Changes::default() }
}

#[test]
fn a_list_has_what_each_room_last_stored_until_it_closes() {
    let store = Fixture::new();
    let [ann, bo] = ["Ann", "Bo"].map(|nick| store.new_player(nick));
    let [mut first, mut second] = [1, 2].map(|number| store.found(number));
    store.keep(first.change(1, holding(&[awaited(ann, 10), awaited(bo, 10)])));
    store.keep(second.change(1, holding(&[awaited(ann, 20)])));
    store.keep(first.change(1, holding(&[awaited(ann, 30)])));
    let list = |player| {
        let held = store.held_rooms(player, HostTime(5)).unwrap().into_iter();
        held.map(|held| (held.listing, held.seat)).collect::<Vec<_>>()
    };
    let lines = [(summary(first.code).listing, awaited(ann, 30)), (summary(second.code).listing, awaited(ann, 20))];
    assert_eq!((list(ann), list(bo)), (lines.to_vec(), Vec::new()));
    store.keep(first.close());
    assert_eq!(list(ann), lines[1..]);
}

#[test]
fn a_result_that_nobody_came_for_is_a_missed_one_once_its_room_has_closed() {
    let store = Fixture::new();
    let [ann, bo] = ["Ann", "Bo"].map(|nick| store.new_player(nick));
    let mut room = store.found(1);
    store.play(&mut room, finished(1, &[ann, bo]));
    let unseen = holding(&[HeldSeat { player: bo, started: None, turn: None, deadline: None }]);
    store.keep(room.change(0, unseen.clone()));
    assert_eq!(store.take_missed_match(bo).unwrap(), None);
    store.keep(room.change(0, Changes { close: true, ..unseen }));
    assert_eq!([ann, bo].map(|player| store.take_missed_match(player).unwrap()), [None, Some(match_id(1))]);
}

#[test]
fn a_list_costs_the_same_among_a_hundred_thousand_matches_as_among_a_thousand() {
    let store = Fixture::new();
    let ann = store.new_player("Ann");
    for number in 1..=30 {
        store.keep(store.found(number).change(1, holding(&[awaited(ann, 10)])));
    }
    let backend = store.close();
    let run = |statements: &[String], values: &[parlor_store::sql::Value]| {
        let database = backend.metered().0;
        database.transact(Access::Write, |sql| statements.iter().try_for_each(|it| sql.run(it, values))).unwrap();
    };
    let add_others = [
        format!("{NUMBERS} INSERT INTO rooms (id, code, host) SELECT n, 'room ' || n, 0 FROM numbers"),
        format!("{NUMBERS} INSERT INTO seats (player, room) SELECT n, n FROM numbers"),
    ];
    let cost = || {
        let (database, meter) = backend.metered();
        let store = SqlStore::new(database);
        // PostgreSQL may plan a statement anew after its fifth run.
        let costs = (0..7).map(|_| {
            assert_eq!(store.held_rooms(ann, HostTime(1)).unwrap().len(), 30);
            meter()
        });
        costs.max().unwrap()
    };
    run(&add_others, params![31_i64, 1000_i64]);
    let few = cost();
    run(&add_others, params![1001_i64, 100_000_i64]);
    let many = cost();
    run(&["ANALYZE".into()], &[]);
    let costs = [few, many, cost()];
    assert!(costs.iter().all(|&cost| 0 < cost && cost <= few + few / 10), "{costs:?}");
}
