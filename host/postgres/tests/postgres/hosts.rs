//! Several stores on one database.

use std::time::Duration;

use parlor_model::HostTime;
use parlor_postgres::Postgres;
use parlor_store::{Changes, Cluster, Error, HostId, Share, SignIn, Store};
use parlor_test_support::database::{Server, psql};

use crate::behaviour::fixture::{Fixture, GAME, Room, finished, sign_in, snapshot, token};
use crate::{Backend, LONG, cluster, together};

fn ids(store: &dyn Store) -> Vec<HostId> {
    cluster(store).renew("").expect("a renewal").members.iter().map(|member| member.id).collect()
}

#[test]
fn a_retired_host_can_do_nothing_and_its_heir_has_all_that_it_committed() {
    let old = Fixture::new();
    let mut room = old.found(1);
    old.keep(room.append(3));
    let heir = old.backend.join("heir", LONG);
    assert_eq!(heir.claim(room.code).unwrap(), None);
    cluster(&*heir).retire(ids(&*heir)[0]).unwrap();

    let with_snapshot = Changes { snapshot: Some(snapshot(4)), ..Changes::default() };
    for append in [room.clone().append(1), room.clone().change(1, with_snapshot), Room::found(2).1] {
        assert!(matches!(old.commit(HostTime(2), &[append]), Err(Error::LeaseLost)));
    }
    assert!(matches!(old.claim(room.code), Err(Error::LeaseLost)));
    assert!(matches!(cluster(&*old).renew(""), Err(Error::LeaseLost)));
    assert!(matches!(cluster(&*old).adopt(HostTime(2), Share::ALL), Err(Error::LeaseLost)));

    assert_eq!(cluster(&*heir).locate(&[room.code]).unwrap()[0].host, None);
    assert!(!cluster(&*heir).adopt(HostTime(1000), Share::ALL).unwrap()[0].was_handed_over);
    let stored = heir.claim(room.code).unwrap().unwrap();
    assert_eq!((stored.tail, stored.clock_offset), (room.entries(0..3), 1 - 1000));
}

#[test]
fn a_hosts_row_cannot_be_deleted_by_hand_while_it_has_rooms() {
    let old = Fixture::new();
    let mut room = old.found(1);
    old.keep(room.append(3));
    let mut psql = parlor_test_support::database::client("psql", &old.backend.url);
    let refusal = psql.args(["-Xc", "DELETE FROM parlor.hosts"]).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("still has rooms"));
    assert_eq!(old.backend.open().claim(room.code).unwrap().unwrap().tail, room.entries(0..3));
}

#[test]
fn a_lease_that_runs_keeps_its_rooms_its_url_and_its_codes() {
    let backend = Backend::new();
    let (first, second) = (backend.join("first", LONG), backend.join("second", LONG));
    assert_eq!(first.commit(HostTime(1), &[Room::found(1).1]).unwrap(), [Ok(())]);
    cluster(&*second).retire(ids(&*second)[0]).unwrap();
    assert_eq!((ids(&*first).len(), first.rooms().unwrap().len(), second.rooms().unwrap().len()), (2, 1, 0));
    assert!(second.commit(HostTime(1), &[Room::found(1).1]).unwrap()[0].is_err());

    let twin = backend.join("twin", Duration::from_secs(3));
    let refusal = std::thread::scope(|scope| {
        let joining = scope.spawn(|| Postgres::open(&backend.url).unwrap().join("twin", LONG));
        while !joining.is_finished() {
            cluster(&*twin).renew("").unwrap();
        }
        joining.join().unwrap().unwrap_err()
    });
    assert!(refusal.to_string().contains("a running host has this public URL"), "{refusal}");
}

#[test]
fn each_room_of_a_host_that_leaves_goes_to_one_heir() {
    let old = Fixture::new();
    (0..30).for_each(|number| _ = old.found(number));
    let heirs = ["a", "b", "c"].map(|name| old.backend.join(name, LONG));
    cluster(&*old).leave().unwrap();
    let share = cluster(&*heirs[0]).adopt(HostTime(1), Share { part: 0, of: 3 }).unwrap();
    assert!(share.len() == 10 && share.iter().all(|room| room.was_handed_over));
    let rest = together(3, |index| cluster(&*heirs[index]).adopt(HostTime(1), Share::ALL).unwrap().len());
    assert_eq!(rest.iter().sum::<usize>(), 20);
    assert_eq!(heirs.iter().map(|heir| heir.rooms().unwrap().len()).sum::<usize>(), 30);
    assert!(!cluster(&*heirs[0]).renew("").unwrap().has_orphans);
}

#[test]
fn a_room_that_cannot_be_read_is_left_to_others_and_holds_up_no_other_room() {
    let newer = Fixture::new();
    let [mut odd, sound] = [1, 2].map(|number| newer.found(number));
    newer.keep(odd.append(3));
    let older = newer.backend.join("older", LONG);
    cluster(&*newer).leave().unwrap();
    psql(&newer.backend.url, &format!("UPDATE rooms SET listing = '[]' WHERE code = '{}'", odd.code));
    let adopted = cluster(&*older).adopt(HostTime(1), Share::ALL).unwrap();
    assert_eq!(adopted.iter().map(|room| room.summary.listing.code).collect::<Vec<_>>(), [sound.code]);
    assert!(cluster(&*older).renew("").unwrap().has_orphans);
    assert_eq!(cluster(&*older).listings().unwrap().len(), 1);
    assert_eq!(cluster(&*older).locate(&[odd.code]).unwrap()[0].listing, None);

    cluster(&*older).adopt_unreadable(HostTime(1)).unwrap();
    assert_eq!((older.rooms().unwrap().len(), older.room_codes().unwrap().len()), (1, 2));
    assert_eq!(older.claim(odd.code).unwrap().unwrap().tail, odd.entries(0..3));
}

#[test]
fn of_those_who_ask_for_a_nick_together_one_gets_it() {
    let backend = Backend::new();
    let hosts = ["a", "b", "c", "d"].map(|name| backend.join(name, LONG));
    for nick in ["Ann", "Bob", "Cy", "Di", "Ed"] {
        let ask = |index: usize| SignIn { fresh_token: token(&format!("{nick}{index}")), ..sign_in(nick) };
        let got = together(4, |index| hosts[index].sign_in(&ask(index)).unwrap().is_ok());
        assert_eq!(got.iter().filter(|&&got| got).count(), 1);
    }
}

#[test]
fn matches_that_end_together_on_two_hosts_all_count() {
    let first = Fixture::new();
    let players = [first.new_player("Ann"), first.new_player("Bob")];
    let hosts = ["a", "b"].map(|name| first.backend.join(name, LONG));
    together(2, |index| {
        let (mut room, founding) = Room::found(index as u32);
        hosts[index].commit(HostTime(1), &[founding]).unwrap();
        for round in 0..20 {
            let mut ended = finished(2 * round + index as u64, &[players[index], players[1 - index]]);
            ended.record.rated = true;
            let append = room.change(1, Changes { finished: vec![ended], ..Changes::default() });
            assert_eq!(hosts[index].commit(HostTime(1), &[append]).unwrap(), [Ok(())]);
        }
    });
    let (top, _) = first.leaderboard(GAME, 9, players[0]).unwrap();
    assert_eq!(top.iter().map(|line| (line.matches, line.wins)).collect::<Vec<_>>(), [(40, 20); 2]);
    assert_eq!(first.leaderboard("a\0b", 9, players[0]).unwrap(), (vec![], None));
}

#[test]
fn commits_wait_through_crashes_of_the_server_and_each_is_kept_once() {
    let server = Server::start_in(&std::env::temp_dir(), "synchronous_commit = off");
    let store = Fixture::on(Backend { url: server.database() });
    let mut room = store.found(0);
    let mut founded = 0;
    std::thread::scope(|scope| {
        let crashing = scope.spawn(|| (0..3).for_each(|_| _ = (server.crash(), server.resume())));
        while !crashing.is_finished() {
            store.keep(room.append(1));
            founded += 1;
            assert_eq!(store.try_all(&[Room::found(founded).1, room.append(1)]), [true, true]);
        }
    });
    let length = room.length;
    let store = store.restart();
    assert_eq!(store.take(&mut room).tail, room.entries(0..length));
    assert_eq!(store.rooms().unwrap().len(), founded as usize + 1);
}
