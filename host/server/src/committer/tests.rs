//! Tests of the committer.

use parlor_model::HostTime;
use parlor_store::{Changes, Lease, RoomSummary, Snapshot, SqliteStore};

use super::*;
use crate::fixtures::{self, code, listing};
use crate::metrics::Metrics;
use crate::outbound::RoomLink;

/// An output whose append makes a room, or else names one that the store does not have.
fn output(link: &Arc<RoomLink>, makes_room: bool, ack: u64) -> Output {
    let summary = Some(RoomSummary {
        listing: parlor_model::RoomListing { code: link.room, ..listing(1, 1) },
        wake_at: Some(HostTime(0)),
    });
    let snapshot = Some(Snapshot { index: 0, state: Vec::new(), keep_from: 0 });
    let changes = if makes_room { Changes { summary, snapshot, ..Changes::default() } } else { Changes::default() };
    let append = Append { room: link.room, lease: Lease::FOUNDER, index: 0, entries: vec![vec![7]], changes };
    Output { append: Some(append), deliveries: vec![(link.clone(), Outgoing::Ack(ack))] }
}

#[tokio::test]
async fn a_failed_append_loses_its_rooms_output_and_all_that_follows_but_no_other_rooms() {
    let folder = tempfile::tempdir().unwrap();
    let store = Arc::new(SqliteStore::open(folder.path()).unwrap());
    let committer = Committer::spawn(store.clone(), fixtures::clock(), Metrics::new().commit_times).unwrap();
    let [(kept, kept_link), (lost, lost_link)] =
        [1, 2].map(|room| (Arc::new(RoomCommits::default()), RoomLink::new(code(room), Arc::default())));
    committer.submit(&kept, output(&kept_link, true, 1), false);
    committer.submit(&lost, output(&lost_link, false, 1), false);
    lost.fails().await;
    committer.submit(&lost, output(&lost_link, true, 2), false);
    committer.close().await;

    assert_eq!(store.room_codes().unwrap(), [code(1)]);
    assert_eq!(kept_link.outbound.take(true).0.unwrap(), r#"[{"type":"ack","seq":1}]"#);
    let frame = lost_link.outbound.take(true).0.unwrap();
    assert!(frame.contains("unavailable") && !frame.contains("ack") && lost_link.is_over(), "{frame}");
    assert!(!kept.has_failed() && !committer.is_failing());
}
