//! The steps of an erasure that touch the logs.

use std::cell::RefCell;

use super::fixture::{Fixture, finished, match_id};

#[test]
fn an_expired_journal_goes_over_several_commits_and_commits_go_on_while_all_logs_are_rewritten() {
    let store = Fixture::new();
    let mut rooms = Vec::from_iter((1..=150).map(|number| store.found(number)));
    store.play(&mut rooms[0], finished(1, &[]));
    store.try_all(&Vec::from_iter(rooms.iter_mut().map(|room| room.append(3))));
    let end = store.expire_journal(0).unwrap().end;
    let mut commits = 0;
    while store.expire_journal(end).unwrap().start < end {
        store.try_all(&[]);
        commits += 1;
        assert!(commits < 150);
    }
    assert!(commits > 10, "{commits}");

    let busy = RefCell::new(store.found(999));
    let rewrite = |entry: &[u8]| {
        entry.ends_with(b"1").then(|| {
            store.keep(busy.borrow_mut().append(1));
            b"gone".to_vec()
        })
    };
    store.rewrite_logs(&rewrite).unwrap();
    let store = store.restart();
    let rewritten = |mut entries: Vec<Vec<u8>>| {
        entries[1] = b"gone".into();
        entries
    };
    assert_eq!(store.finished_match(match_id(1)).unwrap().unwrap().entries, rewritten(rooms[0].entries(0..10)));
    for room in &mut rooms[1..] {
        assert_eq!(store.take(room).tail, rewritten(room.entries(0..3)));
    }
}
