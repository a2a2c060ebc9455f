use std::fs;
use std::path::PathBuf;

use parlor_profile::{Profile, Settings, Theme};
use parlor_protocol::Token;
use tempfile::TempDir;

/// A data folder whose first player has a token and this settings file.
fn data_with(settings: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let data = TempDir::new().expect("a folder");
    let (mut profile, _) = Profile::open(data.path()).expect("a profile");
    profile.tokens.insert("example.org:7420".into(), Token("secret".into()));
    profile.save().expect("a writable folder");
    let path = profile.folder().join("settings.toml");
    fs::write(&path, settings).expect("a writable folder");
    (data, path)
}

#[test]
fn settings_are_kept_between_runs() {
    let (data, _) = data_with("");
    let (mut profile, _) = Profile::open(data.path()).unwrap();
    profile.settings.nick = Some("アカギ \"A\"".parse().unwrap());
    profile.settings.note_visit("example.org:7420".into());
    profile.settings.set_muted(&"Troll".parse().unwrap(), true);
    let game = profile.settings.games.entry("any".into()).or_default();
    game.keys.insert("jump".into(), vec!["KeyZ".into()]);
    game.settings.insert("delay".into(), 120.into());
    profile.save().unwrap();
    let settings = profile.settings.clone();
    drop(profile);

    let (profile, notices) = Profile::open(data.path()).unwrap();
    assert_eq!((&profile.settings, notices), (&settings, vec![]));
    assert!(profile.settings.is_muted(&"TROLL".parse().unwrap()));
}

#[test]
fn a_damaged_file_is_set_aside_with_a_notice_and_the_tokens_stay() {
    let (data, path) = data_with("");
    for (number, damaged) in [(1, "nick = \"Ann\"\nscale = big"), (2, "nick = \"Ann\"\n\0\0\0")] {
        fs::write(&path, damaged).unwrap();
        let (profile, notices) = Profile::open(data.path()).unwrap();
        let aside = format!("settings.damaged-{number}.toml");
        assert!(notices[0].contains("line 2") && notices[0].contains(&aside), "{notices:?}");
        assert_eq!(fs::read_to_string(path.with_file_name(aside)).unwrap(), damaged);
        assert_eq!(profile.settings, Settings::default());
        assert_eq!(profile.tokens["example.org:7420"].0, "secret");
    }
}

#[test]
fn a_file_that_the_system_withholds_stays_where_it_is() {
    let (data, path) = data_with("");
    // Reading a folder fails for any user.
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    let (mut profile, notices) = Profile::open(data.path()).unwrap();
    assert!(notices[0].contains("left as it is"), "{notices:?}");
    profile.settings.note_visit("example.org:7420".into());
    profile.save_at_exit().unwrap();
    assert!(path.is_dir());
}

#[test]
fn a_failed_write_is_reported_once_and_tried_again_at_the_exit() {
    let (data, path) = data_with("");
    let (mut profile, _) = Profile::open(data.path()).unwrap();
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    profile.settings.note_visit("example.org:7420".into());
    assert!(profile.save().is_err() && profile.save().is_ok());
    fs::remove_dir(&path).unwrap();
    profile.save_at_exit().unwrap();
    assert!(fs::read_to_string(path).unwrap().contains("example.org"));
}

#[test]
fn a_file_saved_on_windows_is_read() {
    let text = "\u{feff}nick = ' Zoë '\r\ntheme = \"DARK\"\r\nscale = 2\r\n";
    let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), little, big] {
        let (profile, notices) = Profile::open(data_with(bytes).0.path()).unwrap();
        let Settings { nick, theme, scale, .. } = profile.settings;
        assert_eq!((nick.unwrap().as_str(), theme, scale, notices), ("Zoë", Theme::Dark, 2.0, vec![]));
    }
}

#[test]
fn a_wrong_value_or_name_is_named_and_costs_nothing_else() {
    let (data, path) = data_with("nick = 'Ann'\nvolume = 70\nscale = nan\nthem = 'dark'");
    let (mut profile, notices) = Profile::open(data.path()).unwrap();
    assert_eq!(
        notices,
        [
            "In settings.toml, there is no setting \"them\". Mend its name, or upgrade Parlor.",
            "In settings.toml, scale must be from 0.75 to 2, not NaN.",
            "In settings.toml, volume must be from 0 to 1, not 70.",
        ]
    );
    profile.save().unwrap();
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.contains("nick = \"Ann\"") && saved.contains("them = \"dark\""), "{saved}");
}

#[test]
fn a_value_of_the_wrong_type_is_found_by_its_line() {
    for text in ["format = 1\nscale = 'big'", "nick = 'Ann'\nformat = 'one'", "[games.any]\nbot_level = 'hard'"] {
        let notices = Profile::open(data_with(text).0.path()).unwrap().1;
        assert!(notices[0].contains("(line 2: "), "{notices:?}");
    }
}

#[test]
fn keys_that_a_later_release_added_outlast_a_save() {
    let (data, path) = data_with("format = 1\n[voice]\non = true\n[games.any]\nbot_level = 1\nfavourite = true");
    let (mut profile, notices) = Profile::open(data.path()).unwrap();
    assert!(notices[1].contains("\"games.any.favourite\". Mend its name, or upgrade Parlor"), "{notices:?}");
    profile.settings.volume = 0.5;
    profile.save().unwrap();
    let saved: toml::Table = fs::read_to_string(path).unwrap().parse().unwrap();
    assert_eq!((&saved["format"], &saved["volume"]), (&1.into(), &0.5.into()));
    assert_eq!([&saved["voice"]["on"], &saved["games"]["any"]["favourite"]], [&true.into(); 2]);
}

#[test]
fn files_of_a_later_format_say_what_to_upgrade_and_are_left_as_they_are() {
    let later = "format = 2\ntheme = { name = 'sepia' }";
    let (data, settings) = data_with(later);
    let tokens = settings.with_file_name("tokens.toml");
    fs::write(&tokens, later).unwrap();
    let (mut profile, notices) = Profile::open(data.path()).unwrap();
    profile.settings.volume = 0.5;
    profile.keep_token("example.org:7420", Token::new("host", "secret"));
    profile.save().unwrap();
    assert_eq!(notices.len(), 2);
    for (notice, path) in notices.iter().zip([settings, tokens]) {
        assert!(notice.contains("(format 2, and this one reads 1). Upgrade Parlor"), "{notice}");
        assert_eq!(fs::read_to_string(path).unwrap(), later);
    }
}

#[test]
fn a_second_window_is_a_second_player() {
    let (data, _) = data_with("nick = 'Ann'");
    let (first, _) = Profile::open(data.path()).unwrap();
    let (second, _) = Profile::open(data.path()).unwrap();
    assert_eq!((first.tokens.len(), second.tokens.len(), &second.settings.nick), (1, 0, &None));
    drop(first);
    assert_eq!(Profile::open(data.path()).unwrap().0.tokens.len(), 1);
}
