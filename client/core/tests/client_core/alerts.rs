use parlor_client_core::{Alerts, HostState};
use parlor_model::HostTime;
use serde_json::{Value, json};

use crate::wire::{CODE, HASH, Wire};

const HOUR: u64 = 3_600_000;

/// The deadline is in hours.
fn list(state: &str, days: u32, your_move: bool, deadline: u64) -> Value {
    json!({"type": "my_matches", "matches": [{
        "code": CODE, "game": "any", "hash": HASH, "state": state, "players": ["Ann", "Bo"], "free_seats": 0,
        "private": true, "standard": true, "days_per_move": days, "your_move": your_move, "deadline": deadline * HOUR,
    }]})
}

#[test]
fn each_start_turn_and_last_day_is_one_alert() {
    let mut wire = Wire::online();
    let (mut host, mut alerts) = (HostState::new(&mut wire.session), Alerts::default());
    for (hour, answer, title) in [
        // What waits at the start is on the first page.
        (0, list("playing", 3, true, 72), ""),
        (47, list("playing", 3, true, 72), ""),
        (48, list("playing", 3, true, 72), "A day is left for your move in any"),
        (49, list("playing", 3, true, 72), ""),
        // The player has moved on another device, and the answer has come at once.
        (50, list("playing", 3, true, 122), "Your move in any"),
        // Another host has taken the room over, with a clock that is 1,000 hours ahead.
        (1060, list("playing", 3, true, 1122), ""),
        (1098, list("playing", 3, true, 1122), "A day is left for your move in any"),
        (1099, list("playing", 3, false, 1171), ""),
        (1100, list("waiting", 1, true, 1268), "Another match of any?"),
        (1250, list("waiting", 1, true, 1268), ""),
        (1251, list("playing", 1, true, 1275), "any has started, and it is your move"),
        (1274, list("playing", 1, true, 1275), ""),
        (1275, list("waiting", 1, false, 1443), ""),
        (1276, list("playing", 1, false, 1300), "any has started"),
        (1277, list("playing", 1, true, 1301), "Your move in any"),
    ] {
        wire.hear(answer);
        host.advance(&mut wire.session);
        let shown = alerts.follow(Some(&host), HostTime(hour * HOUR));
        assert_eq!(String::from_iter(shown.iter().map(|alert| alert.title.as_str())), title, "at hour {hour}");
        assert!(shown.iter().all(|alert| alert.body == "With Bo" && alert.room.as_str() == CODE));
        assert_eq!(alerts.follow(Some(&host), HostTime(hour * HOUR)), []);
        assert!(hour != 47 || alerts.next_reminder() == Some(HostTime(48 * HOUR)));
    }
}

#[test]
fn a_host_that_knows_of_looking_hears_of_each_change_and_again_after_a_welcome() {
    for (revision, expected) in [(0, &[][..]), (1, &[false, true, false, false])] {
        let mut wire = Wire::dialling("example.org", 1);
        let (mut host, mut said) = (HostState::new(&mut wire.session), Vec::new());
        for changes in [&[true, false, false, true, false][..], &[false]] {
            wire.session.socket_opened(wire.now());
            wire.hear(json!({
                "type": "welcome", "token": "secret", "nick": "Ann", "games": [], "room": null, "name": "Test",
                "clock": {"time": 0, "epoch": 1, "running": true}, "revision": revision,
            }));
            host.advance(&mut wire.session);
            changes.iter().for_each(|&is_looking| host.set_looking(&mut wire.session, is_looking));
            said.extend(wire.sent().iter().filter_map(|message| message["looking"].as_bool()));
            wire.cut();
        }
        assert_eq!(said, expected);
    }
}
