//! `parlor-dev new`.

use std::fs;

use crate::{parlor_dev, said};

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
