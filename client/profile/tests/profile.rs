use std::fs;
use std::path::PathBuf;

use parlor_profile::{GameSettings, Profile, Settings, Theme};
use parlor_protocol::Token;
use tempfile::TempDir;

/// A data folder whose first player has a token and this settings file.
fn data_with(settings: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let data = TempDir::new().expect("a folder");
    let (mut profile, _) = Profile::open(data.path()).expect("a profile");
    profile.hosts.keep_token("example.org:7420", Token::new("host", "secret"));
    profile.sync().expect("a writable folder");
    let path = profile.folder().join("settings.toml");
    fs::write(&path, settings).expect("a writable folder");
    (data, path)
}

#[test]
fn settings_are_kept_between_runs() {
    let (data, _) = data_with("");
    let (mut profile, _) = Profile::open(data.path()).unwrap();
    profile.settings.nick = Some("アカギ \"A\"".parse().unwrap());
    profile.settings.note_recent_host("example.org:7420".into());
    profile.settings.set_muted(&"Troll".parse().unwrap(), true);
    let game = profile.settings.games.entry("any".into()).or_default();
    game.keys.insert("jump".into(), vec!["KeyZ".into()]);
    game.settings.insert("delay".into(), 120.into());
    profile.sync().unwrap();
    let settings = profile.settings.clone();
    drop(profile);

    let (profile, notices) = Profile::open(data.path()).unwrap();
    assert_eq!((&profile.settings, notices), (&settings, vec![]));
    assert!(profile.settings.is_muted(&"TROLL".parse().unwrap()));
}

#[test]
fn a_damaged_file_is_set_aside_with_a_notice_and_the_tokens_stay() {
    let (data, path) = data_with("");
    let junk = "a = = b\n".repeat(21);
    for (number, damaged, cause) in [(1, junk.as_bytes(), "not TOML"), (2, &b"\xff=\xff\n".repeat(21), "not TOML")] {
        fs::write(&path, damaged).unwrap();
        let (profile, notices) = Profile::open(data.path()).unwrap();
        let aside = format!("settings.damaged-{number}.toml");
        assert!(notices[0].contains(cause) && notices[0].contains(&aside), "{notices:?}");
        assert_eq!(fs::read(path.with_file_name(aside)).unwrap(), damaged);
        assert_eq!(profile.settings, Settings::default());
        assert_eq!(profile.hosts.tokens_for("example.org:7420"), [Token::new("host", "secret")]);
    }
}

#[test]
fn a_line_in_another_encoding_costs_that_line_alone_however_lines_end() {
    let (data, path) = data_with("");
    for saved in [&b"muted = ['Zo\xeb']\r\nnick = 'Ann'\r\n"[..], b"muted = ['Zo\xeb']\rnick = 'Ann'\r"] {
        fs::write(&path, saved).unwrap();
        let (profile, notices) = Profile::open(data.path()).unwrap();
        assert!(notices.concat().contains("UTF-8") && notices.concat().contains("line 1"), "{notices:?}");
        assert_eq!(profile.settings.nick, Some("Ann".parse().unwrap()));
        assert!(!profile.settings.is_muted(&"Zo".parse().unwrap()));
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
    profile.settings.note_recent_host("example.org:7420".into());
    profile.save_at_exit().unwrap();
    assert!(path.is_dir());
}

#[test]
fn a_failed_write_is_reported_once_and_tried_again_at_the_exit() {
    let (data, path) = data_with("");
    let (mut profile, _) = Profile::open(data.path()).unwrap();
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    profile.settings.note_recent_host("example.org:7420".into());
    assert!(profile.sync().is_err() && profile.sync().is_ok());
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
    profile.settings.volume = 0.5;
    assert_eq!(profile.sync().unwrap(), [""; 0]);
    assert_eq!(fs::read_to_string(path).unwrap(), "nick = 'Ann'\nvolume = 0.5\nscale = nan\nthem = 'dark'\n");
}

#[test]
fn a_value_of_the_wrong_type_is_found_by_its_line() {
    for text in ["format = 1\nscale = 'big'", "nick = 'Ann'\nformat = 'one'", "[games.any]\nbot_level = 'hard'"] {
        let notices = Profile::open(data_with(text).0.path()).unwrap().1;
        assert!(notices[0].contains("(line 2: "), "{notices:?}");
    }
}

#[test]
fn one_bad_value_costs_that_value_alone() {
    let around = |line: &str| format!("nick = 'Ann'\n{line}\nvolume = 0.5\n[games.any]\nbot_level = 1\n");
    let expected = Profile::open(data_with(around("")).0.path()).unwrap().0.settings;
    for bad in [
        "theme = 'sepia'",
        "theme = dark",
        "theme = “dark”",
        "theme = \"dark",
        "scale = 1,25",
        "scale = '125%'",
        "scale =",
        "hosting = True",
        "hosting = 'yes'",
        "port = 70000",
        "port = 0",
        "nick = 'Twice'",
        "muted = 'Troll'",
        "muted = ['Troll'",
        "muted = [\n  'Troll'\n  'Imp',\n]",
        "recent_hosts = [7420]",
        "last_host.name = 'a'",
        "format = 'one'",
        "\0\0\0",
    ] {
        let (data, path) = data_with(around(bad));
        let (mut profile, notices) = Profile::open(data.path()).unwrap();
        assert_eq!(profile.settings, expected, "{bad}");
        assert!(
            matches!(&notices[..], [only] if only.contains("(line 2: ") || bad == "port = 0"),
            "{bad}: {notices:?}"
        );
        profile.settings.discovery = false;
        profile.sync().unwrap();
        let saved = fs::read_to_string(path).unwrap();
        assert!(bad.lines().all(|line| saved.contains(line.trim_matches('\0'))), "{saved}");
        assert_eq!(profile.settings, Settings { discovery: false, ..expected.clone() }, "{bad}");
    }
}

#[test]
fn a_bad_item_a_bad_key_of_a_game_and_a_bad_header_cost_nothing_beside_them() {
    let text = "muted = ['Troll', 5]\n[games.one]\nbot_level = 1\nkeys = { left = 'KeyJ', right = ['KeyL'] }\n\
        settings = { delay = nan, speed = 2 }\n[games.two\nbot_level = 2\n[games.three]\nbot_level = 3";
    let (profile, notices) = Profile::open(data_with(text).0.path()).unwrap();
    let Settings { muted, games, .. } = &profile.settings;
    assert_eq!((muted.len(), notices.len()), (1, 4), "{notices:?}");
    assert_eq!(Vec::from_iter(games.values().map(|game| game.bot_level)), [Some(1), Some(3)]);
    let one = &games["one"];
    assert!(one.keys.keys().eq(["right"]) && one.settings.keys().eq(["speed"]), "{one:?}");
}

#[test]
fn edits_made_while_it_runs_are_taken_in_and_kept_with_their_comments() {
    let (data, path) = data_with("nick = 'Ann'\nvolume = 0.2\n");
    let (mut profile, _) = Profile::open(data.path()).unwrap();
    let edited = "# Mine\nnick = 'Anne'\nvolume = 0.2 # quiet\ngames = { any = { bot_level = 1 } }\n";
    fs::write(&path, edited).unwrap();
    profile.settings.volume = 0.3;
    profile.settings.games.entry("any".into()).or_default().keys.insert("jump".into(), vec!["KeyZ".into()]);
    profile.sync().unwrap();
    let any = &profile.settings.games["any"];
    assert_eq!((profile.settings.nick.as_ref().unwrap().as_str(), any.bot_level, any.keys.len()), ("Anne", Some(1), 1));
    assert!(fs::read_to_string(&path).unwrap().starts_with("# Mine\nnick = 'Anne'\nvolume = 0.3 # quiet\n"));

    // An editor empties the file before it fills it.
    fs::write(&path, "").unwrap();
    profile.sync().unwrap();
    assert_eq!(profile.settings.volume, 0.3);
    let edited = "nick = 'Anne'\ntheme = 'dark'\nscale = big\n";
    fs::write(&path, edited).unwrap();
    assert!(profile.sync().unwrap()[0].contains("line 3"));
    assert_eq!(profile.settings.theme, Theme::Dark);
    profile.save_at_exit().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), edited);
}

#[test]
fn a_change_is_saved_however_the_file_writes_its_tables() {
    for text in [
        "",
        "games.any.bot_level = 1",
        "[games]\nany = { bot_level = 1, keys = { left = ['KeyJ'] } }",
        "muted = [\n'Troll',\n]\r\n[games.any.keys] # mine\r\nleft = ['KeyJ']\r\n[games.'an other']\r\nbot_level = 2",
        "games = 5",
    ] {
        let (data, path) = data_with(text);
        let (mut profile, _) = Profile::open(data.path()).unwrap();
        let keys = [("right".into(), vec!["KeyL".into()])].into();
        let game = GameSettings { bot_level: Some(0), keys, ..GameSettings::default() };
        for games in [vec![("any".into(), game.clone()), ("an other".into(), game)], vec![]] {
            profile.settings.games = games.into_iter().collect();
            profile.settings.muted.clear();
            profile.settings.note_recent_host(format!("{}:7420", profile.settings.games.len()));
            let wanted = profile.settings.clone();
            profile.sync().unwrap();
            drop(profile);
            profile = Profile::open(data.path()).unwrap().0;
            assert_eq!(profile.settings, wanted, "{}", fs::read_to_string(&path).unwrap());
        }
        assert_eq!(fs::read_to_string(path).unwrap().contains("# mine"), text.contains("# mine"));
    }
}

#[test]
fn tokens_outlast_the_loss_of_their_file_while_it_runs() {
    let (data, settings) = data_with("");
    let (mut profile, _) = Profile::open(data.path()).unwrap();
    fs::remove_file(settings.with_file_name("tokens.toml")).unwrap();
    profile.sync().unwrap();
    profile.save_at_exit().unwrap();
    drop(profile);
    assert_eq!(Profile::open(data.path()).unwrap().0.hosts.tokens_for("example.org:7420").len(), 1);
}

#[test]
fn keys_that_a_later_release_added_outlast_a_save() {
    let (data, path) = data_with("format = 1\n[voice]\non = true\n[games.any]\nbot_level = 1\nfavourite = true");
    let (mut profile, notices) = Profile::open(data.path()).unwrap();
    assert!(notices[1].contains("\"games.any.favourite\". Mend its name, or upgrade Parlor"), "{notices:?}");
    profile.settings.volume = 0.5;
    profile.sync().unwrap();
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
    profile.hosts.keep_token("example.org:7420", Token::new("host", "secret"));
    profile.sync().unwrap();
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
    assert_eq!(
        (first.hosts.tokens_by_address().count(), second.hosts.tokens_by_address().count(), &second.settings.nick),
        (1, 0, &None)
    );
    drop(first);
    assert_eq!(Profile::open(data.path()).unwrap().0.hosts.tokens_by_address().count(), 1);
}
