//! Making and building a game in TypeScript, and the tests that Node runs.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{PROGRAM, parlor_dev, repository, said};

fn refusal(game: &Path) -> String {
    let built = parlor_dev(&["build", &game.to_string_lossy()]);
    assert_eq!(built.status.code(), Some(2), "{}", said(&built));
    said(&built)
}

#[cfg(unix)]
#[test]
fn a_new_game_says_what_keeps_it_from_being_built() {
    let parent = tempfile::tempdir().unwrap();
    let game = parent.path().join("Dice \"Duel\"");
    let made = parlor_dev(&["new", game.to_str().unwrap(), "--language", "typescript"]);
    assert!(made.status.success() && said(&made).contains("npm install"), "{}", said(&made));
    let source = game.join("src/game.tsx");
    let starter = fs::read_to_string(&source).unwrap();
    assert!(starter.contains(r#"id: "dice-duel""#) && starter.contains(r#"title: "Dice \"Duel\"""#));
    assert!(!game.join("parlor/sdk/parlor-sdk").exists() && !game.join("parlor/sdk/typescript/node_modules").exists());

    let without_node = Command::new(PROGRAM).arg("build").arg(&game).env("PATH", "").output().unwrap();
    assert!(said(&without_node).contains("needs Node 20"), "{}", said(&without_node));
    assert!(refusal(&game).contains("Run `npm install` in"));
    std::os::unix::fs::symlink(repository().join("sdk/typescript/node_modules"), game.join("parlor/node_modules"))
        .unwrap();

    fs::write(&source, format!("import 'node:fs';\n{starter}")).unwrap();
    let told = refusal(&game);
    assert!(told.contains(r#""node:fs" is part of Node"#) && told.contains("src/game.tsx:1:"), "{told}");

    fs::write(&source, format!("const seats: number = 'two';\n{starter}")).unwrap();
    assert!(refusal(&game).contains("src/game.tsx(1,7): error TS2322"));

    let package = game.join("node_modules/dice");
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("package.json"), "{}").unwrap();
    fs::write(package.join("index.js"), "exports.roll = function roll() {\n  return Math.random();\n};").unwrap();
    fs::write(package.join("index.d.ts"), "export function roll(): number;").unwrap();
    fs::write(&source, format!("import {{ roll }} from 'dice';\nconsole.log(roll());\n{starter}")).unwrap();
    let told = refusal(&game);
    for part in ["There is no randomness here", "(node_modules/dice/index.js:2)", "at src/game.tsx:2"] {
        assert!(told.contains(part), "{told}");
    }
}

#[test]
fn the_tests_of_the_sdk_and_of_each_game_pass() {
    let games =
        ["sdk/examples", "tests/modules"].into_iter().flat_map(|it| fs::read_dir(repository().join(it)).unwrap());
    let games = games.map(|entry| entry.unwrap().path()).filter(|it| it.join("test/tsconfig.json").exists());
    let sdk = repository().join("sdk/typescript");
    for folder in games.chain([sdk.clone()]) {
        let mut node = Command::new("node");
        node.arg(sdk.join("tools/test.js")).arg(&folder).env("PARLOR_DEV", PROGRAM);
        // The SDK is no game, so there is nothing to build.
        let tested =
            node.envs((folder == sdk).then_some(("PARLOR_GAME", ""))).output().expect("`./x test` installs Node");
        assert!(tested.status.success(), "{}\n{}", folder.display(), said(&tested));
    }
}
