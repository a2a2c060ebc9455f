//! The list of a player's devices, and the codes that add one.

use parlor_client_core::{Address, DeviceLink, Devices, HostState, words};
use serde_json::{Value, json};

use crate::matches::in_lobby;
use crate::wire::Wire;

fn devices(host: &mut HostState) -> &mut Devices {
    host.devices.as_mut().expect("a host that has devices")
}

fn hear(wire: &mut Wire, host: &mut HostState, frame: Value) {
    wire.hear(frame);
    host.advance(&mut wire.session);
}

fn list(count: u64) -> Value {
    let device = |id| json!({"id": id, "name": format!("No. {id}"), "seen_at": 0, "current": id == 0, "push": false});
    json!({"type": "devices", "devices": (0..count).map(device).collect::<Value>(), "has_recovery_code": false})
}

#[test]
fn a_code_is_offered_until_it_runs_out_or_a_device_has_joined() {
    let (mut wire, mut host) = in_lobby();
    let address: Address = "https://example.org/parlor".parse().unwrap();
    (0..2).for_each(|_| devices(&mut host).want(&mut wire.session));
    hear(&mut wire, &mut host, list(1));
    assert!(devices(&mut host).lines(0)[0].removal.is_none());
    let asked = wire.now();
    devices(&mut host).link(&mut wire.session, asked);
    assert_eq!(wire.said(), ["devices", "link_device"]);
    hear(&mut wire, &mut host, json!({"type": "device_code", "code": "ABCDE-23456", "seconds": 300}));

    let [soon, late] = [61, 300].map(|seconds| asked + std::time::Duration::from_secs(seconds));
    let link = devices(&mut host).offer(&address, soon).unwrap();
    assert_eq!(link.to_string(), "https://example.org/parlor/#device=ABCDE-23456");
    assert!(DeviceLink::parse(&format!(" <{link}>.\n")) == Some(link));
    assert!(devices(&mut host).progress(soon).contains("3:59"));
    assert!(devices(&mut host).offer(&address, late).is_none());
    assert_eq!(devices(&mut host).progress(late), "The code has run out unused.");

    hear(&mut wire, &mut host, list(2));
    assert!(devices(&mut host).offer(&address, soon).is_none());
    assert_eq!(devices(&mut host).progress(soon), "No. 1 has joined, and plays as you.");
    let lines = devices(&mut host).lines(7200);
    assert_eq!([&lines[0].text.detail, &lines[1].text.detail], ["This device", "Last seen 2 hours ago"]);
    assert_eq!(json!(lines[1].removal.as_ref().unwrap().1), json!({"type": "remove_device", "id": 1}));
}

#[test]
fn a_recovery_code_is_shown_once_and_replaced_only_on_a_yes() {
    let (mut wire, mut host) = in_lobby();
    hear(&mut wire, &mut host, list(1));
    assert_eq!(devices(&mut host).recovery_question(), None);
    hear(&mut wire, &mut host, json!({"type": "recovery_code", "code": "ABCDE-23456"}));
    let address = host.entrance.clone();
    let (_, file) = devices(&mut host).recovery_file(&address).unwrap();
    assert!(file.contains("http://example.org:7420/") && file.ends_with("\nABCDE-23456\n"));
    devices(&mut host).put_away();
    assert!(devices(&mut host).recovery_code.is_none() && devices(&mut host).recovery_question().is_some());
}

#[test]
fn a_host_of_the_first_release_has_no_devices_to_ask_for() {
    let mut wire = Wire::online();
    let mut host = HostState::new(&mut wire.session);
    host.advance(&mut wire.session);
    assert!(host.is_inside() && host.devices.is_none());
}

#[test]
fn a_browser_is_named_by_its_kind_and_its_system_alone() {
    for (agent, name) in [
        ("Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0", "Firefox on Android"),
        ("Mozilla/5.0 (Linux; Android 14; Pixel 8) Chrome/126.0 Mobile Safari/537.36", "Chrome on Android"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1", "Safari on iPhone"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/126.0 Safari/537.36 Edg/126.0", "Edge on Windows"),
        ("Ann's own", "A browser"),
    ] {
        assert_eq!(words::browser_name(agent), name);
    }
}
