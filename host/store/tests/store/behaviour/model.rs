//! Random histories of a few rooms, against what the rooms themselves remember.

use std::collections::BTreeMap;

use parlor_store::{Append, Changes, FinishedMatch, Retention, Snapshot};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fixture::{Fixture, Room, finished, match_id, snapshot};

#[derive(Clone, Debug)]
enum Step {
    Append,
    Snapshot { behind: u64 },
    Finish,
    Reopen,
    Commit,
    Claim,
    Prune,
    Restart,
}

struct Remembered {
    room: Room,
    snapshot: Snapshot,
    match_start: u64,
}

#[derive(Default)]
struct Model {
    rooms: BTreeMap<u32, Remembered>,
    batch: Vec<Append>,
    matches: BTreeMap<u64, Vec<Vec<u8>>>,
    match_count: u64,
}

impl Model {
    fn append(&mut self, step: &Step, number: u32, count: u64) {
        let remembered = self.rooms.entry(number).or_insert_with(|| {
            let (room, founding) = Room::found(number);
            self.batch.push(founding);
            Remembered { room, snapshot: snapshot(0), match_start: 0 }
        });
        let end = remembered.room.length + count;
        let mut changes = Changes { close: matches!(step, Step::Reopen), ..Changes::default() };
        if let Step::Snapshot { behind } = step {
            let index = end.saturating_sub(*behind).max(remembered.snapshot.index);
            remembered.snapshot = Snapshot { keep_from: remembered.match_start.min(index), ..snapshot(index) };
            changes.snapshot = Some(remembered.snapshot.clone());
        } else if let Step::Finish = step {
            let log = std::mem::replace(&mut remembered.match_start, end)..end;
            self.match_count += 1;
            self.matches.insert(self.match_count, remembered.room.entries(log.clone()));
            changes.finished.push(FinishedMatch { log, ..finished(self.match_count, &[]) });
        }
        self.batch.push(remembered.room.change(count, changes));
        if let Step::Reopen = step {
            self.rooms.remove(&number);
        }
    }

    fn commit(&mut self, store: &Fixture) {
        assert!(!store.try_all(&std::mem::take(&mut self.batch)).contains(&false));
    }

    fn check(&mut self, store: &Fixture) {
        assert_eq!(store.rooms().expect("the rooms").len(), self.rooms.len());
        for Remembered { room, snapshot, .. } in self.rooms.values_mut() {
            let tail = room.entries(snapshot.index..room.length);
            let stored = store.take(room);
            assert_eq!((&stored.snapshot, stored.tail), (&*snapshot, tail));
        }
        for number in 1..=self.match_count {
            let stored = store.finished_match(match_id(number)).expect("a look-up");
            assert_eq!(stored.map(|stored| stored.entries).as_ref(), self.matches.get(&number));
        }
    }
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        8 => Just(Step::Append),
        4 => (0..4_u64).prop_map(|behind| Step::Snapshot { behind }),
        3 => Just(Step::Finish),
        1 => Just(Step::Reopen),
        4 => Just(Step::Commit),
        1 => Just(Step::Claim),
        1 => Just(Step::Prune),
        1 => Just(Step::Restart),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_history_reads_back_as_it_was_written(steps in prop::collection::vec((step(), 0..3_u32, 0..4_u64), 0..120)) {
        let mut store = Fixture::new();
        let mut model = Model::default();
        for (step, room, count) in steps.into_iter().chain([(Step::Restart, 0, 0)]) {
            if matches!(step, Step::Append | Step::Snapshot { .. } | Step::Finish | Step::Reopen) {
                model.append(&step, room, count);
                continue;
            }
            model.commit(&store);
            match step {
                Step::Commit => continue,
                Step::Restart => store = store.restart(),
                Step::Prune => {
                    let not_before = model.match_count.saturating_sub(count);
                    store.prune(&Retention { not_before, max_bytes: u64::MAX }).expect("pruning");
                    model.matches.retain(|&number, _| number >= not_before);
                }
                _ => {}
            }
            model.check(&store);
        }
    }
}
