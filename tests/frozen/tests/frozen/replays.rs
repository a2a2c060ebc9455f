use std::sync::Arc;

use parlor_model::{Rules, Seat};
use parlor_room::replay::Replay;
use serde_json::json;

use crate::{LANTERNS, json, v1};

#[test]
fn the_replays_of_v1_give_what_their_first_seat_was_told() {
    let modules = |hash| (hash == LANTERNS.hash()).then(|| LANTERNS.clone() as Arc<dyn Rules>).ok_or("gone".into());
    for name in ["replays/everything", "replays/one-viewer"] {
        let replay = Replay::parse(&v1(&format!("{name}.json"))).unwrap();
        assert_eq!(replay.record.players[0].nick.as_str(), "Ann");
        assert_eq!(json!(replay.messages(Some(Seat(0)), &modules).unwrap()), json(&format!("{name}.told.json")));
        assert!(!replay.timeline(Some(Seat(0)), &modules).unwrap().is_empty());
    }
}
