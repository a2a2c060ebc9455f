//! A host with a password.

use egui::Key;
use parlor_protocol::Password;
use parlor_test_modules::RELAY;
use parlor_test_support::Served;
use serde_json::json;

use crate::window::{Computer, Window};

fn type_password(window: &Window, password: &str) {
    window.until("the field has the focus", |it| it.focused().as_deref() == Some("Password"));
    window.fill("Password", password);
    assert!(!format!("{:?}", window.harness().root()).contains(password));
    window.press(Key::Enter);
}

#[test]
fn the_host_page_sets_a_password_that_a_friend_is_asked_for_once() {
    let (first, second) = (Computer::new(), Computer::new());
    let ann = first.start_with("Ann", RELAY);
    ann.start_hosting();
    let invitation = ann.make_room("Relay");
    ann.click("Host");
    ann.fill("New password", "open sesame");
    ann.click("Set a password");
    ann.sees("Remove the password");

    let bo = second.start(&["--nick", "Bo", &invitation]);
    type_password(&bo, "open barley");
    bo.sees_text("That password is wrong");
    type_password(&bo, "open sesame");
    bo.sees("0 relayed");
    drop(bo);
    second.start(&[]).sees("0 relayed");
    for file in ["settings.toml", "tokens.toml"] {
        assert!(!std::fs::read_to_string(second.data.path().join("players/1").join(file)).unwrap().contains("sesame"));
    }

    drop(ann);
    std::fs::remove_file(first.data.path().join("players/1/tokens.toml")).unwrap();
    first.start(&["--nick", "Annie"]).sees_text("Online");
    assert!(std::fs::read_to_string(first.data.path().join("players/1/settings.toml")).unwrap().contains("sesame"));
}

#[test]
fn an_invitation_link_leads_to_the_welcome_and_a_members_replay_link_opens() {
    let host = Served::start_with(&[RELAY], |config| {
        (config.password, config.welcome) = (Some(Password("sesame".into())), Some("Club night is on Friday".into()));
    });
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|nick| {
        parlor_test_support::Client::connect(host.address).greet(json!({"nick": nick, "password": "sesame"}))
    });
    bo.enter("join_room", &ann.create("relay", json!({})));
    ann.expect("match_started");
    ann.act(json!({"type": "end"}));
    let replay = format!("http://{}/replay/{}", host.address, ann.expect("match_over")["match"].as_str().unwrap());
    let made = host.admin("POST /admin/invitations", br#"{"label": "Cy", "uses": 1}"#).json();
    let link = format!("http://{}/#invite={}", host.address, made["key"].as_str().unwrap());

    let computer = Computer::new();
    computer.start(&["--nick", "Cy", &link]).sees("Club night is on Friday");
    computer.start(&[&replay]).sees("Save the replay");
    let late = Computer::new();
    late.start(&["--nick", "Di", &replay]).sees_text("this host is closed");
    let window = late.start(&[&link]);
    window.sees_text("That invitation has been used up");
    type_password(&window, "sesame");
    window.sees("Club night is on Friday");
}
