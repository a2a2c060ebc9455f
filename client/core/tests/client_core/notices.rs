use std::time::Duration;

use parlor_client_core::{Notices, Severity};

use crate::wire::{Wire, room};

fn texts(notices: &Notices) -> Vec<&str> {
    notices.all().iter().map(|notice| notice.text.as_str()).collect()
}

#[test]
fn a_notice_has_its_time_from_when_it_is_first_in_view() {
    let seen = Wire::online().now() + Duration::from_secs(600);
    let mut notices = Notices::default();
    notices.tell("copied");
    notices.warn("refused");
    notices.insist("from the host");
    let first = notices.age(seen).unwrap();
    assert_eq!(texts(&notices), ["Copied.", "Refused.", "From the host."]);
    let second = notices.age(first).unwrap();
    assert_eq!(texts(&notices), ["Refused.", "From the host."]);
    assert_eq!(notices.age(second), None);
    assert_eq!(texts(&notices), ["From the host."]);
}

#[test]
fn a_flood_of_notices_does_not_push_a_lasting_one_out() {
    let mut notices = Notices::default();
    notices.insist("lasting");
    (0..10).chain([8]).for_each(|number| notices.warn(number));
    assert_eq!(texts(&notices), ["Lasting.", "7.", "9.", "8."]);
}

#[test]
fn a_missed_result_stays_until_a_match_runs_but_is_never_dropped_unseen() {
    let (start, mut notices) = (Wire::online().now(), Notices::default());
    let later = start + Duration::from_secs(600);
    notices.add(Severity::UntilMatch, &"seen");
    notices.make_way(None);
    assert_eq!([notices.age(start), notices.age(later)], [None; 2]);
    assert_eq!(texts(&notices), ["Seen."]);
    notices.add(Severity::UntilMatch, &"unseen");
    notices.make_way(Some(&serde_json::from_value(room()).unwrap()));
    let next = notices.age(later).unwrap();
    assert_eq!(texts(&notices), ["Unseen."]);
    notices.age(next);
    assert!(notices.all().is_empty());
}
