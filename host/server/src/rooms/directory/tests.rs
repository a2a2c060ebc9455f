//! Tests of the directory of rooms.

use std::future::pending;

use super::*;
use crate::fixtures::{self, code, listing};

fn directory(rooms: impl IntoIterator<Item = (RoomListing, Option<HostTime>)>) -> Directory {
    let directory = Directory::new(Arc::default());
    directory
        .add_stored(rooms.into_iter().map(|(listing, wake_at)| RoomSummary { listing, wake_at }).collect(), Vec::new());
    directory
}

/// Returns what a new task would be given, if one is started.
fn wake(directory: &Directory, room: u8, first: Option<Command>) -> Option<(Origin, Inbox)> {
    let mut given = None;
    directory.lock().wake(code(room), first, |origin, _, inbox| {
        given = Some((origin, inbox));
        tokio::spawn(pending::<()>()).abort_handle()
    });
    given
}

#[tokio::test]
async fn a_quick_match_gets_the_fullest_public_room_that_someone_waits_in() {
    let private = RoomListing { private: true, ..listing(4, 1) };
    let custom = RoomListing { standard: false, ..listing(5, 1) };
    let directory = directory(
        [listing(1, 3), listing(2, 2), listing(3, 0), private, custom, listing(6, 1)].map(|room| (room, None)),
    );
    for room in 1..=6 {
        wake(&directory, room, None);
        directory.update(code(room), None, room != 6);
    }
    assert_eq!(directory.open_room("cards", |_| true), Some(code(2)));
    assert_eq!(directory.open_room("cards", |room| room != code(2)), Some(code(1)));
    assert_eq!(directory.open_room("dice", |_| true), None);
}

#[tokio::test]
async fn a_room_has_one_task_and_does_not_sleep_on_a_command() {
    let directory = directory([(listing(1, 1), Some(RoomSummary::AWAKE))]);
    let Some((Origin::Recovery, mut inbox)) = wake(&directory, 1, None) else { panic!("it was awake when stored") };
    let expel = Command::Expel {
        player: parlor_model::PlayerId(1),
        reason: String::new(),
        failure: tokio::sync::oneshot::channel().0,
    };
    assert!(wake(&directory, 1, Some(expel)).is_none());
    assert!(!directory.put_to_sleep(code(1), &inbox, true));
    assert!(inbox.take().is_some() && directory.put_to_sleep(code(1), &inbox, true));
    assert_eq!(directory.counts(), (1, 0));
    directory.stop();
    assert!(wake(&directory, 1, None).is_none());
}

#[tokio::test(start_paused = true)]
async fn alarms_ring_in_order_and_not_for_a_room_that_has_woken() {
    let directory = directory([(1, 900), (2, 300), (3, 600)].map(|(room, at)| (listing(room, 1), Some(HostTime(at)))));
    let clock = fixtures::clock();
    assert!(matches!(wake(&directory, 3, None), Some((Origin::Hibernation, _))));
    for (room, at) in [(2, 300), (1, 900)] {
        assert_eq!((directory.next_alarm(&clock).await, clock.now()), (code(room), HostTime(at)));
    }
}
