//! Copying a data folder into PostgreSQL, and back.

use std::fs;

use parlor_model::{BestScore, HostTime, ModuleHash};
use parlor_postgres::{Postgres, import};
use parlor_store::sql::{Access, Database, TABLES};
use parlor_store::{
    Actor, Changes, Deed, Document, Error, HistoryQuery, Membership, RoomSummary, Sqlite, SqliteStore, Store,
};

use crate::behaviour::fixture::{Fixture, GAME, Room, add_device, finished, match_id, scored, sign_in, summary, token};
use crate::{Backend, LONG, cluster};

#[test]
fn a_data_folder_is_copied_whole_and_only_into_an_empty_database() {
    let folder = tempfile::tempdir().unwrap();
    let hash = ModuleHash::of(b"module");
    let source = SqliteStore::open(folder.path()).unwrap();
    let [ann, bob] = ["Ann", "赤木"].map(|nick| source.sign_in(&sign_in(nick)).unwrap().unwrap().id);
    add_device(&source, ann, "Phone");
    let ((mut open, founding), (mut closed, other)) = (Room::found(1), Room::found(2));
    let mut ended = scored(1, ("Points", BestScore::MostPoints), &[(ann, 12), (bob, 7)]);
    (ended.record.rated, ended.log) = (true, 0..4);
    let ending = closed.change(4, Changes { finished: vec![ended], close: true, ..Changes::default() });
    let seating = open.change(3, Changes { memberships: vec![(ann, Membership::Seated)], ..Changes::default() });
    source.commit(HostTime(77), &[founding, other, ending, seating]).unwrap();
    source.put_module(hash, &vec![7; 600_000]).unwrap();
    source.put_document("name", &Document { json: "[]".into(), revision: 1 }).unwrap();
    source.record(5, &Deed::new(Actor::Admin, "announce").with("Soon")).unwrap();
    let everything = |store: &dyn Store| {
        let query = HistoryQuery { viewer: ann, only_own: true, game: None, before: None, limit: 9 };
        let played = (store.history(&query), store.finished_match(match_id(1)), store.leaderboard(GAME, 9, bob));
        let held = (store.rooms(), store.player(&token("Ann")), store.module(hash), store.document("name"));
        let devices = (store.devices(ann), store.player(&token("Phone")), store.audit(9, 9), store.players("", "", 9));
        format!("{played:?} {held:?} {devices:?} {:?}", store.high_scores(GAME, 9, bob))
    };
    let before = everything(&source);
    let backend = Backend::new();
    let target = Postgres::open(&backend.url).unwrap();
    assert!(import(folder.path(), &target).unwrap_err().to_string().contains("in use"));
    drop(source);

    import(folder.path(), &target).unwrap();
    assert!(import(folder.path(), &target).unwrap_err().to_string().contains("nothing was copied"));
    assert!(import(&folder.path().join("typo"), &target).unwrap_err().to_string().contains("has no parlor.db"));
    assert_eq!(everything(&SqliteStore::open(folder.path()).unwrap()), before);
    let copy = Fixture::on(backend);
    assert_eq!(everything(&*copy), before);
    let stored = copy.take(&mut open);
    assert_eq!((stored.tail, copy.clock().unwrap().shifted(stored.clock_offset)), (open.entries(0..3), HostTime(77)));
    let back = tempfile::tempdir().unwrap();
    copy.back_up(&back.path().join(SqliteStore::FILE_NAME)).unwrap();
    assert_eq!(everything(&SqliteStore::open(back.path()).unwrap()), before);
    copy.record(6, &Deed::new(Actor::Host, "rollback")).unwrap();
    assert_eq!(copy.audit(9, 9).unwrap()[0].id, 2);
    // The closed room's number is still its match's.
    let mut new = copy.found(2);
    copy.play(&mut new, finished(2, &[copy.new_player("Cy")]));
    assert_eq!(copy.finished_match(match_id(1)).unwrap().unwrap().entries, closed.entries(0..4));
}

#[test]
fn a_backup_has_the_rooms_of_each_host_and_of_none_with_their_clocks() {
    let backend = Backend::new();
    let hosts = ["first", "second", "gone"].map(|name| backend.join(name, LONG));
    let clocks = hosts.each_ref().map(|host| host.clock().unwrap());
    let mut rooms = Vec::new();
    for (number, (host, clock)) in (1..).zip(hosts.iter().zip(clocks)) {
        let ((mut room, founding), now) = (Room::found(number), clock + 1000 * u64::from(number));
        let summary = Some(RoomSummary { wake_at: Some(now + 500), ..summary(room.code) });
        host.commit(now, &[founding, room.change(3, Changes { summary, ..Changes::default() })]).unwrap();
        rooms.push((room, now));
    }
    cluster(&*hosts[2]).leave().unwrap();
    let ann = hosts[0].sign_in(&sign_in("Ann")).unwrap().unwrap().id;
    hosts[0].forget_players(u64::MAX / 2, &Default::default()).unwrap();

    let folder = tempfile::tempdir().unwrap();
    hosts[0].back_up(&folder.path().join(SqliteStore::FILE_NAME)).unwrap();
    let copy = SqliteStore::open(folder.path()).unwrap();
    let clock = copy.clock().unwrap();
    assert_eq!(Vec::from_iter(copy.rooms().unwrap().iter().map(|room| room.wake_at)), [Some(clock + 500); 3]);
    for (room, now) in rooms {
        let stored = copy.claim(room.code).unwrap().unwrap();
        assert_eq!((stored.tail, clock.shifted(stored.clock_offset)), (room.entries(0..3), now));
    }
    assert!(copy.sign_in(&sign_in("Bob")).unwrap().unwrap().id > ann, "a forgotten player's number is not used again");
}

#[test]
fn damage_in_the_data_folder_is_not_laid_to_postgres() {
    let folder = tempfile::tempdir().unwrap();
    let backend = Backend::new();
    SqliteStore::open(folder.path()).unwrap().put_module(ModuleHash::of(b"module"), &vec![7; 600_000]).unwrap();
    let path = folder.path().join(SqliteStore::FILE_NAME);
    let whole = fs::read(&path).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() / 2..][..100_000].fill(0xff);
    fs::write(&path, damaged).unwrap();
    // So large that opening it does not check every page.
    fs::File::options().write(true).open(&path).unwrap().set_len(1 << 28).unwrap();

    let target = Postgres::open(&backend.url).unwrap();
    let error = import(folder.path(), &target).unwrap_err();
    assert!(matches!(&error, Error::Damaged { path: named, .. } if *named == path), "{error}");
    fs::write(&path, whole).unwrap();
    import(folder.path(), &target).unwrap();
}

#[test]
fn no_table_is_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('journal', 'sqlite_sequence')";
    let source = Sqlite::open(folder.path()).unwrap();
    let tables = source.transact(Access::Read, |from| from.all(sql, &[], |row| row.text(0).map(String::from)));
    assert_eq!(tables.unwrap(), TABLES);
}
