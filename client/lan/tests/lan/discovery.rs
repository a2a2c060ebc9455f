use std::net::IpAddr;

use parlor_lan::Reach;

#[test]
fn an_address_is_marked_with_who_can_use_it() {
    let reach = |ip: &str| Reach::of(ip.parse::<IpAddr>().unwrap());
    assert_eq!(["127.0.0.1", "::1"].map(reach), [Reach::ThisComputer; 2]);
    assert_eq!(["192.168.1.2", "10.1.1.1", "172.17.0.1", "100.100.1.1", "fd00::1"].map(reach), [Reach::ThisNetwork; 5]);
    assert_eq!(["203.0.113.7", "100.128.0.1", "2001:db8::1"].map(reach), [Reach::Internet; 3]);
}

#[test]
fn a_network_is_known_by_its_routers_hardware_address_once_that_has_been_seen() {
    let [bare, home, cafe] =
        ["10.0.0.1", "10.0.0.1 02:00:00:00:00:01", "10.0.0.1 02:00:00:00:00:02"].map(|it| [it.into()]);
    let mut known = bare.clone();
    let verdicts = [&bare[..], &home, &cafe, &bare, &home, &[]].map(|now| parlor_lan::are_among(now, &mut known));
    assert_eq!(verdicts, [true, true, false, false, true, true]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_host_is_found_while_it_is_announced() {
    use std::sync::mpsc;
    use std::time::Duration;

    use parlor_lan::{Announcement, Nearby, NearbyHost};

    if !crate::namespace::is_inside() {
        return;
    }
    let address = "192.168.77.1:7420".parse().unwrap();
    assert_eq!(parlor_lan::addresses("0.0.0.0:7420".parse().unwrap()), [address, "127.0.0.1:7420".parse().unwrap()]);

    let (wake, woken) = mpsc::channel();
    let nearby = Nearby::watch(move || wake.send(()).unwrap_or(())).unwrap();
    let wait_for = |hosts: &[NearbyHost]| {
        while nearby.hosts() != hosts {
            woken.recv_timeout(Duration::from_secs(30)).expect("a change");
        }
    };
    let announcement = Announcement::new("Dr. アカギ's Parlor", 7420).unwrap();
    wait_for(&[NearbyHost { name: "Dr. アカギ's Parlor".into(), address }]);
    drop(announcement);
    wait_for(&[]);
}
