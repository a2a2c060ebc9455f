//! Signing in by a code, and keeping one nick across devices.

use parlor_client_core::{Hello, HostState, Identity, KnownHosts, Milestone, Notices, Settings, SignInForm, Update};
use serde_json::{Value, json};

use crate::wire::{CODE, Wire, error};

const HOME: &str = "example.org:7420";

/// What a face holds.
struct Device {
    identity: Identity,
    hosts: KnownHosts,
    settings: Settings,
    notices: Notices,
    wire: Wire,
    host: HostState,
}

impl Device {
    /// Bo, who is connected.
    fn new() -> Self {
        let mut wire = Wire::dialling(HOME, 1);
        let mut device = Self {
            identity: Identity::new("Parlor on Linux".into()),
            hosts: KnownHosts::default(),
            settings: Settings { nick: "Bo".parse().ok(), ..Settings::default() },
            notices: Notices::default(),
            host: HostState::new(&mut wire.session),
            wire,
        };
        assert_eq!(device.connect(HOME), json!(["Bo", null, null]));
        device.welcome("h.bo", "Bo", 1);
        device
    }

    /// Returns the nick, the token and the code of the hello.
    fn connect(&mut self, address: &str) -> Value {
        let hello = self.identity.hello(&self.hosts, &self.settings, address, &address.parse().expect("an address"));
        self.wire = Wire::with_hello(address, hello.expect("a nick or a code"), 1);
        self.host = HostState::new(&mut self.wire.session);
        self.hello()
    }

    fn hello(&mut self) -> Value {
        self.wire.session.socket_opened(self.wire.now());
        let hello = self.wire.sent().remove(0);
        assert_eq!(hello["device"], "Parlor on Linux");
        json!([hello["nick"], hello["token"], hello["device_code"]])
    }

    /// Tells whether the face is to connect again.
    fn hear(&mut self, frame: Value) -> bool {
        self.wire.hear(frame);
        let is_welcomed = self.host.advance(&mut self.wire.session).contains(&Update::Milestone(Milestone::Welcomed));
        self.identity.follow(&mut self.hosts, &mut self.settings, HOME, (&self.host, is_welcomed), &mut self.notices)
    }

    fn welcome(&mut self, token: &str, nick: &str, revision: u32) {
        assert!(!self.hear(json!({
            "type": "welcome", "token": token, "nick": nick, "games": [], "room": null, "name": "Test",
            "revision": revision, "clock": {"time": 0, "epoch": 1, "running": true},
        })));
    }

    fn read(&mut self, typed: &str) -> &SignInForm {
        let form = self.identity.form.insert(SignInForm::with(typed.into()));
        assert!(!form.read(&HOME.parse().expect("an address"), Some(&self.host), true));
        form
    }

    fn sign_in(&mut self) {
        let question = self.read(" abcde – 23456\n").question.as_ref().expect("a question");
        assert!(question.text.contains("as Bo now, and gives up"));
        self.identity.sign_in(HOME);
    }

    fn rename(&mut self, nick: &str) {
        self.identity.rename(&mut self.settings, nick.parse().expect("a nick"), Some(&self.host));
    }
}

#[test]
fn a_wrong_code_loses_nothing_and_a_right_one_brings_the_players_nick() {
    let mut device = Device::new();
    for (answer, fault) in [("bad_device_code", "No."), ("bad_nick", "This host runs Parlor 1.0.0")] {
        device.sign_in();
        assert_eq!(device.connect(HOME), json!([null, null, "ABCDE23456"]));
        device.settings.leaving.insert(HOME.into(), CODE.parse().unwrap());
        device.settings.note_session(HOME, &device.wire.session);
        assert!(device.settings.leaving.remove(HOME).is_some());
        assert!(device.hear(error(answer, None)));
        assert!(device.identity.form.as_ref().unwrap().fault.starts_with(fault));
        assert_eq!(device.connect(HOME), json!([null, "h.bo", null]));
        device.welcome("h.bo", "Bo", 1);
    }
    device.sign_in();
    device.connect(HOME);
    device.welcome("h.ann", "Ann", 1);
    assert!(device.identity.form.is_none());
    device.wire.cut();
    assert_eq!([device.hello(), device.connect(HOME)], [json!([null, "h.ann", null]), json!([null, "h.ann", null])]);

    // The nick for other hosts is still Bo, and a change of it is not for this one.
    assert_eq!(device.connect("other.org:1"), json!(["Bo", null, null]));
    device.settings.rename("Robert".parse().unwrap());
    assert_eq!(device.connect(HOME), json!([null, "h.ann", null]));
}

#[test]
fn a_nick_is_said_again_only_when_the_player_changes_it() {
    let mut device = Device::new();
    device.wire.cut();
    assert_eq!(device.hello(), json!([null, "h.bo", null]));
    device.settings.rename("Bob".parse().unwrap());
    assert_eq!(device.connect(HOME), json!(["Bob", "h.bo", null]));
    device.welcome("h.bo", "Bob", 1);
    assert_eq!(device.connect(HOME), json!([null, "h.bo", null]));
    device.welcome("h.bo", "Renamed elsewhere", 1);
    assert_eq!(device.connect(HOME), json!([null, "h.bo", null]));
    device.welcome("h.bo", "Renamed elsewhere", 1);
    device.rename("Bob");
    assert_eq!(device.connect(HOME), json!(["Bob", "h.bo", null]));
}

#[test]
fn a_code_goes_only_to_the_chosen_host() {
    let mut device = Device::new();
    device.hosts.keep_deployment(HOME, vec!["ws://other.org:1/ws".into()]);
    device.sign_in();
    assert_eq!(device.connect("other.org:1"), json!(["Bo", null, null]));

    device.connect(HOME);
    device.welcome("h.bo", "Bo", 1);
    device.sign_in();
    device.connect(HOME);
    device.hear(json!({"type": "moved", "url": "ws://other.org:1/ws"}));
    device.wire.wait(1);
    assert_eq!(device.wire.dialled.last().unwrap().1, "other.org:1");
    device.wire.session.socket_opened(device.wire.now());
    assert_eq!(device.wire.said(), [""; 0]);
}

#[test]
fn what_cannot_be_a_code_for_this_host_is_not_sent() {
    let mut device = Device::new();
    for (typed, fault) in [
        (" - ", "Type the code"),
        ("ABC234", "too short"),
        (&"A".repeat(65), "too long"),
        ("ÄBCDE-23456", "only the letters"),
        ("http://other.org/#device=ABCDE-23456", "another address"),
    ] {
        let form = device.read(typed);
        assert!(form.fault.contains(fault) && form.question.is_none(), "{typed}: {}", form.fault);
    }
    device.connect(HOME);
    device.welcome("h.bo", "Bo", 0);
    assert!(device.read("ABCDE-23456").fault.contains("1.0.0"));
}

#[test]
fn a_newcomer_is_asked_about_a_link_but_not_about_what_they_typed() {
    for (typed, goes_ahead) in [("abcde23456", true), ("http://example.org:7420/#device=ABCDE-23456", false)] {
        let mut form = SignInForm::with(typed.into());
        assert_eq!(form.read(&HOME.parse().unwrap(), None, false), goes_ahead);
        assert_eq!(form.question.is_none(), goes_ahead);
    }
}

#[test]
fn a_removed_device_says_so_and_becomes_a_new_player_only_when_asked_to() {
    let mut device = Device::new();
    assert!(!device.hear(error("device_removed", None)));
    assert!(device.host.signed_out().unwrap().detail.starts_with("It has been removed"));
    assert!(device.hosts.tokens.is_empty() && device.wire.session.deadline().is_none());

    let mut device = Device::new();
    device.connect(HOME);
    assert!(!device.hear(error("bad_nick", None)));
    assert!(device.host.signed_out().unwrap().detail.starts_with("The host no longer knows it"));
    device.rename("Bo");
    assert_eq!(device.connect(HOME), json!(["Bo", "h.bo", null]));
}

#[test]
fn a_password_goes_only_to_its_host_and_is_dropped_at_the_welcome() {
    let mut device = Device::new();
    let said = |device: &mut Device, address: &str| {
        let hello = device.identity.hello(&device.hosts, &device.settings, address, &address.parse().unwrap());
        device.wire = Wire::with_hello(address, Hello { holds_seat: true, ..hello.unwrap() }, 1);
        device.host = HostState::new(&mut device.wire.session);
        device.wire.session.socket_opened(device.wire.now());
        device.wire.sent()[0]["password"].take()
    };
    let fault = |device: &Device| device.identity.password_prompt(&device.host).unwrap().fault;
    assert_eq!(said(&mut device, HOME), Value::Null);
    device.hear(error("password_needed", None));
    assert!(fault(&device).is_empty() && !device.identity.submit_password(HOME, " "));
    for (typed, meant, answer) in [(" a b ", "a b", "password_needed"), ("http://x/#invite=1f.", "1f", "rate_limited")]
    {
        assert!(device.identity.submit_password(HOME, typed));
        assert_eq!(said(&mut device, HOME), meant);
        device.hear(error(answer, None));
        assert_eq!(fault(&device), "No.");
    }
    assert_eq!(said(&mut device, "other.org:1"), Value::Null);

    device.identity.submit_password(HOME, "sesame");
    assert_eq!(said(&mut device, HOME), "sesame");
    device.welcome("h.bo", "Bo", 1);
    device.wire.cut();
    device.wire.session.socket_opened(device.wire.now());
    assert_eq!([device.wire.sent()[0]["password"].take(), said(&mut device, HOME)], [Value::Null, Value::Null]);
}
