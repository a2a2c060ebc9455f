use std::net::IpAddr;

use parlor_lan::Reach;

#[test]
fn an_address_is_marked_with_who_can_use_it() {
    let reach = |ip: &str| Reach::of(ip.parse::<IpAddr>().unwrap());
    assert_eq!(["127.0.0.1", "::1"].map(reach), [Reach::ThisComputer; 2]);
    assert_eq!(["192.168.1.2", "10.1.1.1", "172.17.0.1", "100.100.1.1", "fd00::1"].map(reach), [Reach::ThisNetwork; 5]);
    assert_eq!(["203.0.113.7", "100.128.0.1", "2001:db8::1"].map(reach), [Reach::Internet; 3]);
}

/// Multicast must not reach a real network, so the test runs itself again in a network namespace of its own.
#[cfg(target_os = "linux")]
#[test]
fn a_host_is_found_while_it_is_announced() {
    use std::process::Command;
    use std::sync::mpsc;
    use std::time::Duration;

    use parlor_lan::{Announcement, Nearby, NearbyHost};

    const INSIDE: &str = "PARLOR_TEST_IN_NAMESPACE";
    const NETWORK: &str = "ip link set lo up && ip link add name near type veth peer name far \
        && ip address add 192.168.77.1/24 dev near && ip link set near up && ip link set far up \
        && until ip link show near | grep -q 'state UP'; do sleep 0.05; done && exec \"$@\"";

    if std::env::var_os(INSIDE).is_none() {
        let status = Command::new("unshare")
            .args(["--map-root-user", "--net", "sh", "-c", NETWORK, "sh"])
            .arg(std::env::current_exe().unwrap())
            .args(["--exact", "discovery::a_host_is_found_while_it_is_announced"])
            .env(INSIDE, "1")
            .status();
        return assert!(status.unwrap().success(), "this needs `ip`, and the right to make a network namespace");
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
