//! Which pushes follow from the rows of seats, and what becomes of them.

use parlor_model::{DeviceId, HostTime, PlayerId};
use parlor_protocol::AlertKind::{self, DayLeft, FirstMove, Rematch, Started, YourMove};
use parlor_protocol::PushSubscription;
use parlor_store::sql::{Access, Database, SqlStore};
use parlor_store::{Changes, HeldSeat, Push, Store, params};

use super::cost::NUMBERS;
use super::fixture::{Fixture, Room};

const DAY: u64 = 86_400_000;

fn subscription(name: &str) -> PushSubscription {
    PushSubscription { endpoint: format!("https://push.example/{name}"), p256dh: "key".into(), auth: "auth".into() }
}

fn subscriber(store: &Fixture, nick: &str) -> (PlayerId, DeviceId) {
    let player = store.new_player(nick);
    let device = store.devices(player).expect("a list").devices[0].id;
    store.pushes().subscribe(player, device, &subscription(nick)).expect("a subscription");
    (player, device)
}

/// The deadline is in days.
fn seat(
    store: &Fixture,
    room: &mut Room,
    player: PlayerId,
    (started, turn): (Option<u64>, Option<u64>),
    deadline: u64,
) {
    let seats = Some(vec![HeldSeat { player, started, turn, deadline: Some(HostTime(deadline * DAY)) }]);
    store.keep(room.change(1, Changes { seats, ..Changes::default() }));
}

fn due(store: &dyn Store, now: u64, date: u64) -> Vec<Push> {
    while store.pushes().queue(HostTime(now)).expect("a queue") {}
    let (mut all, mut after) = (Vec::new(), None);
    loop {
        let page = store.pushes().due(date, after).expect("a page");
        all.extend(page.pushes);
        after = page.last;
        if after.is_none() {
            return all;
        }
    }
}

fn send_all(store: &Fixture, now: u64) -> Vec<AlertKind> {
    let send = |push: Push| store.pushes().finish(&push).map(|()| push.kind).expect("a deletion");
    due(&**store, now, 0).into_iter().map(send).collect()
}

#[test]
fn each_turn_gets_one_push_and_one_reminder_unless_it_has_only_a_day() {
    let store = Fixture::new();
    let (mut room, (ann, _)) = (store.found(1), subscriber(&store, "Ann"));
    for (indexes, deadline, now, pushes) in [
        ((None, None), 7, 0, &[][..]),
        ((Some(2), None), 3, 0, &[Started]),
        ((Some(2), Some(3)), 3, 0, &[YourMove]),
        ((Some(2), Some(3)), 3, 2 * DAY - 1, &[]),
        ((Some(2), Some(3)), 3, 2 * DAY, &[DayLeft]),
        // This turn is over before its reminder.
        ((Some(2), Some(4)), 5, 2 * DAY, &[YourMove]),
        ((Some(2), None), 6, 5 * DAY, &[]),
        ((None, Some(6)), 12, 5 * DAY, &[Rematch]),
        ((None, Some(6)), 12, 11 * DAY, &[]),
        ((Some(8), Some(8)), 12, 11 * DAY, &[FirstMove]),
        ((Some(8), Some(8)), 12, 12 * DAY - 1, &[]),
    ] {
        seat(&store, &mut room, ann, indexes, deadline);
        assert_eq!(send_all(&store, now), pushes, "{indexes:?} at {now}");
        assert_eq!(send_all(&store, now), [], "{indexes:?} at {now}, again");
    }
}

#[test]
fn no_push_outlasts_its_turn_its_room_or_its_subscription() {
    let store = Fixture::new();
    let (mut room, (ann, device)) = (store.found(1), subscriber(&store, "Ann"));
    // Someone who has moved knows that the match has started.
    seat(&store, &mut room, ann, (Some(1), Some(1)), 3);
    seat(&store, &mut room, ann, (Some(1), None), 3);
    assert_eq!(due(&*store, 0, 0), []);

    seat(&store, &mut room, ann, (Some(1), Some(2)), 3);
    let old = due(&*store, 0, 0).remove(0);
    seat(&store, &mut room, ann, (Some(1), None), 3);
    assert!(!store.pushes().begin_attempt(&old, 30).unwrap());
    assert_eq!(due(&*store, 0, 0), []);

    seat(&store, &mut room, ann, (Some(1), Some(4)), 3);
    assert_eq!(due(&*store, 0, 0).len(), 1);
    store.pushes().finish(&old).unwrap();
    store.pushes().subscribe(ann, device, &subscription("renewed")).unwrap();
    store.pushes().expire(&old).unwrap();
    assert_eq!(due(&*store, 0, 0)[0].subscription, subscription("renewed"));

    // The browser has become another player's.
    let (bo, other_device) = subscriber(&store, "Bo");
    store.pushes().subscribe(bo, other_device, &subscription("renewed")).unwrap();
    assert_eq!(due(&*store, 0, 0), []);
    assert!(!store.devices(ann).unwrap().devices[0].has_push && store.devices(bo).unwrap().devices[0].has_push);

    seat(&store, &mut room, bo, (Some(1), Some(5)), 3);
    assert_eq!(due(&*store, 0, 0).len(), 1);
    store.keep(room.close());
    assert_eq!(due(&*store, 0, 0), []);
}

#[test]
fn a_restart_loses_neither_news_nor_an_attempt_nor_a_wait_nor_a_reminder() {
    let store = Fixture::new();
    let (mut rooms, (ann, _)) = ([1, 2].map(|number| store.found(number)), subscriber(&store, "Ann"));
    seat(&store, &mut rooms[0], ann, (Some(1), Some(1)), 3);
    // The last commit was at 1. A host that takes rooms over from another has a clock of its own.
    let store = store.restart();
    let zero = store.clock().unwrap().0.max(1);
    let push = due(&*store, zero, 0).remove(0);
    assert_eq!((push.kind, push.nick.as_str(), push.room.code), (FirstMove, "Ann", rooms[0].code));
    assert!(store.pushes().begin_attempt(&push, 30).unwrap() && !store.pushes().begin_attempt(&push, 30).unwrap());

    let store = store.restart();
    let zero = store.clock().unwrap().0;
    assert_eq!(due(&*store, zero, 29), []);
    let again = due(&*store, zero, 30).remove(0);
    assert_eq!((again.kind, again.attempts), (FirstMove, 1));
    store.pushes().retry(&again, 500).unwrap();

    let store = store.restart();
    let zero = store.clock().unwrap().0;
    store.take(&mut rooms[1]);
    seat(&store, &mut rooms[1], ann, (Some(1), None), 3);
    assert_eq!(due(&*store, zero, 499), [], "the wait holds for a later push too");
    let both = due(&*store, zero, 500);
    assert_eq!(Vec::from_iter(both.iter().map(|push| push.kind)), [FirstMove, Started]);
    both.iter().for_each(|push| store.pushes().finish(push).unwrap());
    let deadline = both[0].deadline.unwrap().0;
    assert_eq!(deadline, zero - 1 + 3 * DAY);
    assert_eq!(due(&*store, deadline - DAY - 1, 500), []);
    assert_eq!(due(&*store, deadline - DAY, 500)[0].kind, DayLeft);
}

#[test]
fn more_pushes_than_a_page_has_all_come() {
    let store = Fixture::new();
    let (ann, _) = subscriber(&store, "Ann");
    let seats = Some(vec![HeldSeat { player: ann, started: Some(1), turn: None, deadline: None }]);
    let mut foundings = Vec::from_iter((1..=130).map(|number| Room::found(number).1));
    foundings.iter_mut().for_each(|founding| founding.changes.seats = seats.clone());
    store.try_all(&foundings);
    assert_eq!(send_all(&store, 0), [Started; 130]);
}

#[test]
fn finding_what_is_due_costs_the_same_up_to_100_000_matches() {
    let store = Fixture::new();
    let (mut room, (ann, _)) = (store.found(1), subscriber(&store, "Ann"));
    seat(&store, &mut room, ann, (Some(1), Some(1)), 3);
    let backend = store.close();
    let (database, _) = backend.metered();
    let run = |sql: &str, [first, last]: [i64; 2]| {
        let sql = format!("{NUMBERS} {sql}");
        database.transact(Access::Write, |it| it.run(&sql, params![first, last])).expect("valid SQL");
    };
    let cost = |numbers: [i64; 2], has_statistics: bool| {
        // Each has been told of its turn, and waits for its reminder. One in ten has a push that is to be tried again.
        run("INSERT INTO rooms (id, code, host) SELECT n, 'room ' || n, 0 FROM numbers", numbers);
        run("INSERT INTO seats SELECT n, n, 1, 2, n, 2, 1000000 + n FROM numbers", numbers);
        run("INSERT INTO pushes SELECT n, n, 2, 2, 1000 + n, 1 FROM numbers WHERE n % 10 = 0", numbers);
        run("UPDATE seats SET told = -1 WHERE room = 1 AND EXISTS (SELECT 1 FROM numbers)", [0, 0]);
        // The metered database has not joined as a host.
        let adopt = "UPDATE rooms SET host = 0 WHERE id = 1";
        database.transact(Access::Write, |it| it.run(adopt, &[])).expect("valid SQL");
        if has_statistics {
            database.transact(Access::Write, |it| it.run("ANALYZE", &[])).expect("statistics");
        }
        let (database, meter) = backend.metered();
        let store = SqlStore::new(database);
        // PostgreSQL may plan a statement anew after its fifth run.
        let costs = (0..7).map(|_| (assert_eq!(due(&store, 0, 0).len(), 1), meter()).1);
        costs.max().expect("seven costs")
    };
    // With statistics, PostgreSQL's planner reads a few rows of its own.
    for (young, old, has_statistics) in
        [([101, 1100], [1101, 10_100], false), ([10_101, 10_102], [10_103, 100_100], true)]
    {
        let (young, old) = (cost(young, has_statistics), cost(old, has_statistics));
        println!("{young}, and {old} among ten times as many; with statistics: {has_statistics}");
        assert!(0 < old && old <= 2 * young);
    }
}
