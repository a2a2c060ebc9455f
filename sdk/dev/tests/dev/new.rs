//! `parlor-dev new`.

use std::fs;
use std::process::Command;

use crate::{PROGRAM, first_export, parlor_dev, said, with_shared_builds};

#[test]
fn a_new_game_is_named_after_its_folder_and_leaves_other_files_alone() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("Dice Duel");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join(".gitignore"), "mine").unwrap();
    assert!(parlor_dev(&["new", folder.to_str().unwrap()]).status.success());
    let source = fs::read_to_string(folder.join("src/lib.rs")).unwrap();
    assert!(source.contains(r#"Manifest::new("dice-duel", "0.1.0", "Dice Duel")"#));
    assert_eq!(fs::read_to_string(folder.join(".gitignore")).unwrap(), "mine");
}

#[test]
fn a_new_game_builds_outside_the_checkout_and_exports_an_extension_first() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("newborn");
    assert!(parlor_dev(&["new", folder.to_str().unwrap()]).status.success());
    let mut build = Command::new(PROGRAM);
    build.args(["build", "--quick"]).current_dir(&folder).env("CARGO_NET_OFFLINE", "true");
    let built = with_shared_builds(&mut build).output().unwrap();
    assert!(built.status.success() && !said(&built).contains("warning"), "{}", said(&built));
    let quick = fs::read(String::from_utf8(built.stdout).unwrap().trim()).unwrap();
    for module in parlor_games::ALL.iter().copied().chain([&quick[..]]) {
        assert!(first_export(module).unwrap().ends_with("@1.1.0"), "{:?}", first_export(module));
    }
}

#[test]
fn a_folder_with_a_crate_in_it_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Cargo.toml"), "mine").unwrap();
    let output = parlor_dev(&["new", folder.path().to_str().unwrap()]);
    assert!(!output.status.success() && said(&output).contains("Cargo.toml exists already"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("Cargo.toml")).unwrap(), "mine");
}

#[test]
fn building_a_folder_without_a_game_says_how_to_make_one() {
    let folder = tempfile::tempdir().unwrap();
    let output = parlor_dev(&["build", folder.path().to_str().unwrap()]);
    assert!(!output.status.success() && said(&output).contains("parlor-dev new DIR"));
}
