//! Follows the tutorials in `docs/authors` to the letter, in a folder outside the checkout.

use std::net::Ipv4Addr;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use parlor_server::{Config, Host};
use parlor_test_support::wait_until;

use crate::client::Client;
use crate::{PROGRAM, said, with_shared_builds};

const TUTORIAL: &str = include_str!("../../../../docs/authors/tutorial.md");
const TYPESCRIPT_TUTORIAL: &str = include_str!("../../../../docs/authors/typescript-tutorial.md");

/// Runs a line as a reader would, with `parlor-dev` installed.
pub(crate) fn shell(line: &str, folder: &Path) -> Output {
    let installed = Path::new(PROGRAM).parent().expect("a folder");
    let path = format!("{}:{}", installed.display(), env::var("PATH").unwrap_or_default());
    let mut shell = Command::new("sh");
    // The workspace's own build has fetched every crate that a new game needs.
    shell.args(["-c", line]).current_dir(folder).env("PATH", path).env("CARGO_NET_OFFLINE", "true");
    with_shared_builds(&mut shell).output().expect("a shell")
}

/// Runs each `sh` block, applies each `diff` block, and looks for each `text` block in the last output. `shell` blocks
/// open windows or serve until stopped. Returns the game's folder.
fn follow(tutorial: &str, source: &str, mut folder: PathBuf, shell: impl Fn(&str, &Path) -> Output) -> PathBuf {
    let mut last_output = String::new();
    for block in tutorial.split("```").skip(1).step_by(2) {
        let (language, lines) = block.split_once('\n').expect("a fenced block");
        match language {
            "sh" => {
                for line in lines.lines() {
                    let output = shell(line, &folder);
                    last_output = said(&output);
                    assert_eq!(output.status.success(), !line.ends_with("# fails"), "{line}\n{last_output}");
                    assert!(!last_output.contains("warning:"), "{line}\n{last_output}");
                    folder.extend(line.strip_prefix("cd "));
                }
            }
            "diff" => apply(lines, &folder.join(source)),
            "text" => assert!(last_output.contains(lines.trim_end()), "{last_output}"),
            other => assert_eq!(other, "shell"),
        }
    }
    folder
}

fn apply(diff: &str, file: &Path) {
    let side =
        |other: char| diff.lines().filter(|line| !line.starts_with(other)).map(|line| &line[1..]).collect::<Vec<_>>();
    let old = side('+').join("\n");
    let new = side('-').join("\n");
    let source = fs::read_to_string(file).expect("the source");
    assert_eq!(source.matches(&old).count(), 1, "{diff}");
    fs::write(file, source.replace(&old, &new)).expect("room for the source");
}

#[test]
fn the_tutorial_leads_to_a_match_in_clients_that_never_heard_of_the_game() {
    let home = tempfile::tempdir().unwrap();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let config =
        Config { listen: (Ipv4Addr::LOCALHOST, 0).into(), data: home.path().join("host"), ..Config::default() };
    let host = runtime.block_on(Host::start(config, &[])).unwrap();
    let mut ann = Client::start("Ann", &host.address().to_string());

    let game = follow(TUTORIAL, "src/lib.rs", home.path().into(), shell);
    assert!(fs::read(game.join("seat-0.png")).unwrap().starts_with(b"\x89PNG"));
    let install = |file| runtime.block_on(host.install(fs::read(game.join(file)).unwrap())).unwrap();

    install("first.wasm");
    for button in ["New room: Dice duel", "Make the room", "Copy invitation"] {
        wait_until(button, || ann.click(button));
    }
    let mut bao = Client::start("Bao", &ann.clipboard);
    wait_until("a second player", || bao.shows("Ann") & ann.shows("2 of 4"));
    wait_until("the ready check", || bao.click("Ready"));
    wait_until("the start", || ann.click("Start"));
    wait_until("the first roll", || ann.click("Roll") || bao.click("Roll"));

    install("second.wasm");
    wait_until("the new version", || ann.shows(", record: 0") & bao.shows(", record: 0"));
    wait_until("a winner", || {
        [&mut ann, &mut bao].into_iter().any(|player| {
            if !player.click("Bank") {
                player.click("Roll");
            }
            player.shows("You win")
        })
    });
    assert!(!ann.shows(", record: 0"));
    runtime.block_on(host.shut_down());
}

#[test]
fn the_typescript_tutorial_needs_node_and_no_rust() {
    let home = tempfile::tempdir().unwrap();
    let programs = home.path().join("bin");
    fs::create_dir(&programs).unwrap();
    symlink(PROGRAM, programs.join("parlor-dev")).unwrap();
    for name in ["node", "npm", "sh", "cp"] {
        let found = env::split_paths(&env::var_os("PATH").unwrap()).map(|it| it.join(name)).find(|it| it.is_file());
        symlink(found.expect("`./x test` installs Node"), programs.join(name)).unwrap();
    }
    let shell = |line: &str, folder: &Path| {
        let mut shell = Command::new(programs.join("sh"));
        shell.args(["-c", line]).current_dir(folder).env("PATH", &programs);
        // Installing the SDK's own tools has put every package that a new game needs in npm's cache.
        shell.envs([("npm_config_prefer_offline", "true"), ("npm_config_audit", "false")]).output().expect("a shell")
    };

    let game = follow(TYPESCRIPT_TUTORIAL, "src/game.tsx", home.path().into(), shell);
    assert!(fs::read(game.join("seat-0.png")).unwrap().starts_with(b"\x89PNG"));

    // The tests run on the module as it was built, since no source has changed. One that fails names its line.
    let built_at = || fs::metadata(game.join("target/dice-duel.wasm")).and_then(|file| file.modified()).unwrap();
    let before = built_at();
    apply(
        "-  assert.throws(() => ada.act({ type: \"bank\" }), /Roll before you bank/);\n+  ada.act({ type: \"bank\" });",
        &game.join("test/game.test.ts"),
    );
    let tested = shell("npm test", &game);
    for part in ["Roll before you bank.", "test/game.test.ts:", "pass 2", "fail 1"] {
        assert!(!tested.status.success() && said(&tested).contains(part), "{}", said(&tested));
    }
    assert_eq!(built_at(), before);
}
