//! Hands a host and the test modules to the suites in `tests/browser`, which Node runs. An argument picks files by name.

#[path = "browser/cases.rs"]
mod cases;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use parlor_build::Build;
use parlor_test_modules::{ECHO, GALLERY, HOSTILE, PODIUM, RELAY, RELAY_SECOND, ROTA};
use parlor_test_support::certificates::{Pebble, free_address};
use parlor_test_support::database::Server;

fn main() -> anyhow::Result<ExitCode> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let suites = suites(&tests.join("browser"))?;
    if suites.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    let modules = Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser-modules");
    fs::create_dir_all(&modules)?;
    let frozen = zstd::decode_all(fs::File::open(tests.join("frozen/v1/lanterns.wasm.zst"))?)?;
    for (name, file) in [
        ("echo", ECHO),
        ("gallery", GALLERY),
        ("hostile", HOSTILE),
        ("podium", PODIUM),
        ("relay", RELAY),
        ("relay-second", RELAY_SECOND),
        ("rota", ROTA),
        ("lanterns", &frozen),
    ] {
        fs::write(modules.join(format!("{name}.wasm")), file)?;
    }
    if suites.iter().any(|suite| suite.ends_with("conformance.test.js")) {
        cases::write(&modules)?;
    }
    if suites.iter().any(|suite| suite.ends_with("examples.test.js")) {
        build_examples(&tests.join("../sdk/examples"), &modules)?;
    }
    let [has_deployment, has_club] =
        ["deployment.test.js", "club.test.js"].map(|name| suites.iter().any(|suite| suite.ends_with(name)));
    let mut node = Command::new("node");
    node.args(["--test", "--test-reporter=spec"]).args(suites).current_dir(tests.join("browser"));
    node.env("PARLOR_HOST", env!("CARGO_BIN_EXE_e2e-host")).env("PARLOR_MODULES", modules);
    // A test of the whole workspace has built it, and so has `./x test`.
    node.env("PARLOR_CLIENT", Path::new(env!("CARGO_BIN_EXE_e2e-host")).with_file_name("parlor"));
    node.env("PARLOR_NGINX", parlor_test_support::tool("nginx"));
    let _database = (has_deployment || has_club).then(Server::start).inspect(|it| {
        node.env("PARLOR_DATABASE", it.database()).env("PARLOR_CLUB_DATABASE", it.database());
    });
    let port = free_address().port();
    let _authority = has_club.then(|| Pebble::start(port, 86_400)).inspect(|it| {
        node.env("PARLOR_ACME_DIRECTORY", &it.directory).env("PARLOR_ACME_ROOTS", it.roots());
        node.env("PARLOR_ACME_PORT", port.to_string());
    });
    let status = node.env("PARLOR_CODE_CACHE", parlor_test_support::code_cache()).status();
    let status = status.map_err(|error| anyhow::anyhow!("cannot run node, which `./x test` installs: {error}"))?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// They are built here and not by a build script, so that the other suites need not wait for them.
fn build_examples(examples: &Path, modules: &Path) -> anyhow::Result<()> {
    for name in ["bazaar", "fireflies", "pig", "tic-tac-toe"] {
        let manifest = examples.join(name).join("Cargo.toml");
        let target_dir = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("modules"));
        let built = Build { manifest, target_dir, ..Build::default() }.run()?;
        fs::copy(&built[0], modules.join(format!("{name}.wasm")))?;
    }
    let mut node = Command::new("node");
    node.arg(examples.join("../typescript/tools/build.js")).arg(examples.join("../../tests/modules/scripted"));
    anyhow::ensure!(node.arg(modules.join("scripted.wasm")).status()?.success(), "cannot build the game in TypeScript");
    Ok(())
}

fn suites(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let filters: Vec<String> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let mut suites = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".test.js") && (filters.is_empty() || filters.iter().any(|filter| name.contains(filter))) {
            suites.push(folder.join(name));
        }
    }
    Ok(suites)
}
