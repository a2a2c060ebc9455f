//! `parlor-dev shot`.

use image::RgbaImage;
use parlor_test_modules::HOSTILE;
use parlor_view::Palette;

use crate::{FLAWED, file_of, parlor_dev, said};

/// The picture, or what was said in place of one.
fn shot(flags: &[&str]) -> Result<RgbaImage, String> {
    shot_of(&file_of(HOSTILE), flags)
}

fn shot_of(game: &str, flags: &[&str]) -> Result<RgbaImage, String> {
    let folder = tempfile::tempdir().expect("a folder");
    let picture = folder.path().join("picture.png").display().to_string();
    let output = parlor_dev(&[&["shot", game, "--out", &picture], flags].concat());
    output.status.success().then(|| image::open(&picture).expect("a PNG").into_rgba8()).ok_or_else(|| said(&output))
}

#[test]
fn a_shot_shows_the_chosen_point_of_the_match() {
    let at = |seconds| shot(&["--at", seconds, "--size", "160x120", "--light"]).unwrap();
    let (early, late) = (at("0.1"), at("3s"));
    assert_eq!((early.dimensions(), early[(0, 0)].0), ((160, 120), Palette::LIGHT.background.to_array()));
    assert!(early != late && early == at("0.2"), "the bots first speak after half a second");
}

#[test]
fn given_actions_and_clicks_are_played_first() {
    let after = |steps: &str| shot(&["--size", "160x120", "--play", steps]).unwrap();
    let twice = after("click Say\n1:click say");
    assert!(twice == after("0:{\"type\":\"say\"}\n1: {\"type\":\"say\"}"));
    assert!(twice != after("click Say"), "a bot in the other seat has had no time to speak");
}

#[test]
fn the_screen_gets_each_gesture_and_condition() {
    let met = |flaw: &str, flags: &[&str]| {
        shot_of(&FLAWED[0], &[&["--options", &format!(r#"{{"flaw":"{flaw}"}}"#)], flags].concat()).unwrap_err()
    };
    for (step, gesture) in [
        ("hover Board@1,0", r#"Hovered("board", Some((1, 0)))"#),
        ("drag board@0,1", r#"PickedUp("board", Some((0, 1)))"#),
        ("drag board@0,1 to board@1,1", r#"CellDropped("board", Some((0, 1)), "board", Some((1, 1)))"#),
        ("press wave", r#"Released("wave")"#),
    ] {
        let said = met(&format!("panics_at_{}", &gesture[..7]), &["--play", step]);
        assert!(said.contains(gesture), "{said}");
    }
    let said = met("panics_in_de", &["--phone", "--language", "de", "--rated"]);
    assert!(said.contains("de (360.0, 590.0) touch=true rated=true"), "{said}");
    assert!(met("modal", &["--play", "click Trap"]).contains(r#"It has ["Count"]"#));
}

#[test]
fn steps_wait_for_a_bot_s_move_and_motion_is_shown_at_rest() {
    let shot = |flags: &[&str]| shot_of(&FLAWED[0], &[&["--phone", "--size", "160x160"], flags].concat()).unwrap();
    let against_a_bot = shot(&["--play", "click Count", "--play", "click Count"]);
    assert_eq!(against_a_bot.dimensions(), (320, 320));
    let all_given = "click Count\n1:click Count\nclick Count";
    assert!(against_a_bot == shot(&["--play", all_given, "--options", r#"{"flaw":"moving"}"#]));
    assert!(against_a_bot != shot(&["--play", &format!("{all_given}\nhover board@0,0")]), "the draft shows");
}

#[test]
fn a_folder_is_built_quickly_and_again_for_release_if_fuel_runs_out() {
    let folder = crate::repository().join("tests/modules/hostile");
    let said = shot_of(folder.to_str().unwrap(), &["--options", r#"{"part":"draw","how":"loop"}"#]).unwrap_err();
    let (quick, release) = said.split_once("a release build is tried").expect(&said);
    assert!(quick.contains("`quick` profile") && release.contains("`release` profile"), "{said}");
    assert!(release.contains("CALL_FUEL") && !release.contains("was the cause"), "{said}");
}

#[test]
fn a_shot_that_cannot_be_taken_says_why() {
    for (flags, cause) in [
        (["--seat", "2"], "there is no seat 2"),
        (["--size", "0x9"], "such as 1280x720"),
        (["--settings", r#"{"zoom":2}"#], "zoom"),
        (["--play", "3:click Say"], "there is no seat 3"),
        (["--play", "click Sing"], r#"It has ["Say", "End"]"#),
        (["--play", "sing Say"], "is no step"),
        (["--play", "click Say@1,1"], "no such cell"),
        (["--play", "drag Say"], "nothing to pick up"),
        (["--play", r#"{"type":"sing"}"#], "refuses it: That is no action here."),
        (["--play", "click End\n{\"type\":\"say\"}"], "the match is over"),
        (["--cover", "--light"], "has no cover"),
        (["--options", r#"{"part":"draw","how":"panic"}"#], "planted panic"),
    ] {
        let said = shot(&flags).unwrap_err();
        assert!(said.contains(cause), "{flags:?}: {said}");
    }
}
