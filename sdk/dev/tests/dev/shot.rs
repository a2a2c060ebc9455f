//! `parlor-dev shot`.

use image::RgbaImage;
use parlor_test_modules::HOSTILE;
use parlor_view::Palette;

use crate::{file_of, parlor_dev, said};

/// The picture, or what was said in place of one.
fn shot(flags: &[&str]) -> Result<RgbaImage, String> {
    let folder = tempfile::tempdir().expect("a folder");
    let picture = folder.path().join("picture.png").display().to_string();
    let output = parlor_dev(&[&["shot", &file_of(HOSTILE), "--out", &picture], flags].concat());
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
