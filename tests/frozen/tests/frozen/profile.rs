use std::fs;

use parlor_profile::{Profile, Theme};
use serde_json::json;
use tempfile::TempDir;

fn data_of_v1() -> TempDir {
    let data = TempDir::new().expect("a folder");
    let player = data.path().join("players/1");
    fs::create_dir_all(&player).expect("a writable folder");
    fs::write(player.join("settings.toml"), include_str!("../../v1/profile/settings.toml")).expect("a file");
    fs::write(player.join("tokens.toml"), include_str!("../../v1/profile/tokens.toml")).expect("a file");
    data
}

#[test]
fn the_settings_of_v1_load_whole() {
    let data = data_of_v1();
    let (profile, notices) = Profile::open(data.path()).unwrap();
    let settings = &profile.settings;
    assert_eq!(notices, [""; 0]);
    assert_eq!(settings.nick.as_ref().unwrap().as_str(), "Zoë");
    assert_eq!((settings.theme, settings.scale, settings.volume), (Theme::Light, 1.25, 0.35));
    assert_eq!((settings.discovery, settings.hosting, settings.port, settings.upnp), (false, true, Some(7431), true));
    assert_eq!(settings.last_host.as_deref(), Some("https://example.org/parlor"));
    assert_eq!(settings.recent_hosts, ["https://example.org/parlor", "192.168.1.20:7420"]);
    assert!(["Troll", "アカギ"].iter().all(|nick| settings.is_muted(&nick.parse().unwrap())));

    let tetris = &settings.games["tetris"];
    let minefield = &settings.games["minefield"];
    assert_eq!(tetris.bot_level, Some(2));
    assert_eq!(json!(tetris.keys), json!({ "hold": [], "left": ["KeyJ", "ArrowLeft"] }));
    assert_eq!(json!([tetris.settings, minefield.settings]), json!([{ "shift_delay": 120 }, { "tile_labels": false }]));
}

#[test]
fn the_tokens_of_v1_are_found_by_their_hosts() {
    let data = data_of_v1();
    let (profile, _) = Profile::open(data.path()).unwrap();
    let tokens = |address| Vec::from_iter(profile.hosts.tokens_for(address).into_iter().map(|token| token.0));
    assert_eq!(
        tokens("192.168.1.20:7420"),
        ["5f0c2a9e41d7b836.made-up-secret-of-a-friends-host", "c47e19b05a6d3f28.made-up-secret-of-its-successor"]
    );
    assert_eq!(tokens("this computer"), ["8b31d6f4e2907ac5.made-up-secret-of-the-own-host"]);
}
