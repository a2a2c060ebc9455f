//! The store alone, on a disk that fails at any write or sync.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, ensure};
use parlor_model::{HostTime, ModuleHash, RoomCode, RoomListing, RoomState};
use parlor_store::{Append, Changes, Error, Lease, RoomSummary, SignIn, Snapshot, SqliteStore, Store, TokenHash};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::Random;
use crate::disk::{Disk, Trouble};

/// A log as its length and a running hash, which is also what its snapshots hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Digest {
    length: u64,
    hash: u64,
}

impl Digest {
    fn with(self, entry: &Vec<u8>) -> Self {
        let mut hasher = DefaultHasher::new();
        (self.hash, entry).hash(&mut hasher);
        Self { length: self.length + 1, hash: hasher.finish() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Contents {
    clock: HostTime,
    logs: BTreeMap<RoomCode, Digest>,
}

/// Writes to a store as rooms do, and remembers what it was promised.
struct Rooms {
    store: SqliteStore,
    random: Random,
    leases: BTreeMap<RoomCode, Lease>,
    known: Contents,
    /// What the commits that failed since the last good one would have made. Any one may turn out to be kept.
    possible: Vec<Contents>,
}

impl Rooms {
    fn new(disk: &Disk, seed: u64) -> Result<Self> {
        let (leases, known, possible) = Default::default();
        Ok(Self { store: disk.open()?, random: Random::seed_from_u64(seed), leases, known, possible })
    }

    fn append(&mut self, code: RoomCode, next: &mut Contents) -> Append {
        let is_new = !next.logs.contains_key(&code);
        let log = next.logs.entry(code).or_default();
        let index = log.length;
        let entries: Vec<_> = (0..self.random.random_range(1..4))
            .map(|_| {
                // The large ones fill the WAL, so that faults meet checkpoints too.
                let words = if self.random.random_ratio(1, 30) { 40_000 } else { 10 };
                self.random.random::<[u8; 8]>().repeat(words)
            })
            .collect();
        *log = entries.iter().fold(*log, Digest::with);
        let snapshot = (is_new || self.random.random_ratio(1, 5)).then(|| Snapshot {
            index: log.length,
            state: log.hash.to_le_bytes().into(),
            keep_from: log.length,
        });
        let lease = if is_new { Lease::FOUNDER } else { self.leases[&code] };
        self.leases.insert(code, lease);
        let changes = Changes { snapshot, summary: is_new.then(|| summary(code)), ..Changes::default() };
        Append { room: code, lease, index, entries, changes }
    }

    fn commit(&mut self) -> Result<(), Error> {
        let mut next = Contents { clock: self.known.clock + 1, ..self.known.clone() };
        let appends: Vec<_> = (0..self.random.random_range(1..4))
            .map(|_| {
                let code = RoomCode::from_random([self.random.random_range(0..5); 6]);
                self.append(code, &mut next)
            })
            .collect();
        match self.store.commit(next.clock, &appends) {
            Ok(results) => {
                assert!(results.iter().all(Result::is_ok), "{results:?}");
                (self.known, self.possible) = (next, Vec::new());
                Ok(())
            }
            Err(error) => {
                self.possible.push(next);
                Err(error)
            }
        }
    }

    /// Claims every room, and checks that the store holds all that it promised, and whole commits only.
    fn reload(&mut self) -> Result<()> {
        let mut found = Contents { clock: self.store.clock()?, ..Contents::default() };
        for code in self.store.rooms()?.into_iter().map(|room| room.listing.code) {
            let room = self.store.claim(code)?.context("a listed room cannot be claimed")?;
            let hash = u64::from_le_bytes(room.snapshot.state[..].try_into()?);
            found.logs.insert(code, room.tail.iter().fold(Digest { length: room.snapshot.index, hash }, Digest::with));
            self.leases.insert(code, room.lease);
        }
        ensure!(found == self.known || self.possible.contains(&found), "lost: {:?} became {found:?}", self.known);
        self.known = found;
        Ok(())
    }

    /// What a store shows after a start, players get to see, so from then on it is promised too.
    fn restart(&mut self, disk: &Disk) -> Result<()> {
        self.store = disk.open()?;
        self.reload()?;
        self.possible.clear();
        Ok(())
    }
}

fn summary(code: RoomCode) -> RoomSummary {
    let game = "cards".into();
    let hash = ModuleHash([0; 32]);
    let state = RoomState::Playing;
    let listing = RoomListing {
        code,
        game,
        hash,
        state,
        players: vec![],
        free_seats: 0,
        private: true,
        standard: true,
        casual: false,
        idle: false,
        terms: 0,
        days_per_move: None,
    };
    RoomSummary { listing, wake_at: None }
}

#[test]
fn nothing_committed_is_lost_whenever_the_disk_fails_and_whatever_follows() -> Result<()> {
    for seed in 0..12 {
        let mut disk = Disk::new();
        let mut rooms = Rooms::new(&disk, seed)?;
        for round in 0..25 {
            let random = &mut rooms.random;
            let trouble = *[Trouble::Full, Trouble::FailingSyncs, Trouble::Dead].choose(random).unwrap();
            let longest = *[10, 100, 3000].choose(random).unwrap();
            disk.fail_after(random.random_range(0..longest), trouble);
            while rooms.commit().is_ok() {
                // In the other runs, the commits make the checkpoints themselves.
                if seed % 2 == 0 {
                    rooms.store.tidy();
                }
            }

            let context = || format!("seed {seed}, round {round}, {trouble:?}");
            let (mended, killed, cut) = rooms.random.random();
            if mended || !(killed || cut) {
                disk.mend();
                rooms.reload().with_context(context)?;
            }
            if killed {
                disk = disk.after_kill();
                rooms.restart(&disk).with_context(context)?;
            }
            if cut {
                let luck = *[0.0, 0.5, 0.95].choose(&mut rooms.random).unwrap();
                disk = disk.after_power_cut_keeping(|| rooms.random.random_bool(luck));
                rooms.restart(&disk).with_context(context)?;
            }
        }
    }
    Ok(())
}

#[test]
fn with_syncing_off_the_same_check_finds_commits_lost() -> Result<()> {
    let disk = Disk::new();
    let mut rooms = Rooms::new(&disk, 0)?;
    rooms.commit()?;
    disk.fail_after(0, Trouble::SyncingOff);
    (0..20).try_for_each(|_| rooms.commit())?;
    rooms.restart(&disk.after_kill()).context("a kill alone shows nothing")?;
    let loss = rooms.restart(&disk.after_power_cut()).unwrap_err();
    assert!(loss.to_string().starts_with("lost: "), "{loss}");
    Ok(())
}

#[test]
fn a_full_disk_is_named_and_can_still_be_read() -> Result<()> {
    let disk = Disk::new();
    let mut rooms = Rooms::new(&disk, 0)?;
    rooms.commit()?;
    disk.fail_after(0, Trouble::Full);
    assert!(matches!(rooms.commit(), Err(Error::DiskFull { .. })));
    assert!(matches!(rooms.store.put_document("name", &document()), Err(Error::DiskFull { .. })));
    rooms.reload()?;
    disk.mend();
    Ok(rooms.commit()?)
}

#[test]
fn a_first_start_on_a_full_disk_leaves_nothing_in_the_way_of_the_next() {
    for spared in [0, 1, 10] {
        let disk = Disk::new();
        disk.fail_after(spared, Trouble::Full);
        assert!(matches!(disk.open(), Err(Error::DiskFull { .. })));
        disk.mend();
        assert_eq!(disk.open().unwrap().rooms().unwrap(), []);
    }
}

#[test]
fn players_modules_and_documents_survive_a_power_cut_right_after_a_return() -> Result<()> {
    let token = TokenHash([1; 32]);
    let hash = ModuleHash::of(b"module");
    let returning = SignIn {
        token: Some(token),
        fresh_token: token,
        nick: Some("Ann".parse()?),
        device_name: None,
        now: 0,
        held_until: 9,
        is_provisional: false,
    };
    let mut disk = Disk::new();
    let mut cut_after = |write: &dyn Fn(&SqliteStore) -> Result<(), Error>| {
        let store = disk.open()?;
        // A return is the one write that is not synced, and must not leave syncing off.
        store.sign_in(&returning)?.expect("a free nick");
        write(&store)?;
        disk = disk.after_power_cut();
        disk.open()
    };
    assert!(cut_after(&|_| Ok(()))?.player(&token)?.is_some());
    assert!(cut_after(&|store| store.put_module(hash, b"module"))?.module(hash)?.is_some());
    assert!(cut_after(&|store| store.put_document("name", &document()).map(drop))?.document("name")?.is_some());
    assert_eq!(cut_after(&|store| store.commit(HostTime(7), &[]).map(drop))?.clock()?, HostTime(7));
    Ok(())
}

fn document() -> parlor_store::Document {
    parlor_store::Document { json: "{}".into(), revision: 1 }
}
