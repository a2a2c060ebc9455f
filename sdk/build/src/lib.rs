//! Builds a game's crate into a Parlor module, from a program or from a build script.

mod compiler;
mod embed;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use serde::Deserialize;

pub use self::embed::{build_libraries, embed, embed_with_feature};

const TARGET: &str = "wasm32-unknown-unknown";

/// It is given on the command line, so that any game has it. Optimising less would save little more time, and gives
/// more code for the sandbox to compile and more fuel to run.
const QUICK_PROFILE: [&str; 4] = ["inherits = 'release'", "incremental = true", "lto = 'off'", "opt-level = 2"];

/// An outer cargo sets these for the machine that it builds for, and they would spoil the inner build.
const OUTER_VARIABLES: [&str; 7] = [
    "RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTC_WRAPPER",
    "RUSTC_WORKSPACE_WRAPPER",
    "CARGO_BUILD_TARGET",
    "CLIPPY_ARGS",
    "CLIPPY_CONF_DIR",
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "no Rust compiler here has the {TARGET} target. Run `rustup target add {TARGET}`, or `./x setup` in a \
         checkout of Parlor"
    )]
    NoCompiler,
    #[error("cannot run cargo: {0}")]
    Cargo(io::Error),
    #[error("cargo could not build {0}; its messages are above")]
    Compile(PathBuf),
    #[error("{0} built no WASM library. Put `crate-type = [\"cdylib\", \"rlib\"]` under `[lib]` in it")]
    NoLibrary(PathBuf),
    #[error("cannot make a component of {path}: {cause}")]
    Encode { path: PathBuf, cause: String },
    #[error("cannot use {path}: {source}")]
    File { path: PathBuf, source: io::Error },
}

/// One run of cargo for the WASM target.
#[derive(Debug, Default)]
pub struct Build {
    /// The `Cargo.toml` of a game or of a workspace.
    pub manifest: PathBuf,
    /// The packages to build; with none, the manifest's own.
    pub packages: Vec<String>,
    pub features: Vec<String>,
    /// A build script needs one of its own, since the outer cargo has locked the usual one.
    pub target_dir: Option<PathBuf>,
}

#[derive(Deserialize)]
struct CargoMessage {
    #[serde(default)]
    filenames: Vec<PathBuf>,
}

impl Build {
    /// Returns the path of each component. Its name is that of the crate, with `.component.wasm` after it.
    pub fn run(&self) -> Result<Vec<PathBuf>, Error> {
        self.libraries("release")?.iter().map(|library| encode(library)).collect()
    }

    /// The same with a profile that compiles only what an edit has changed. Its modules are larger, and use more fuel.
    pub fn run_quick(&self) -> Result<Vec<PathBuf>, Error> {
        self.libraries("quick")?.iter().map(|library| encode(library)).collect()
    }

    /// Returns the path of each core module.
    fn libraries(&self, profile: &str) -> Result<Vec<PathBuf>, Error> {
        let output =
            self.command()?.args(["--profile", profile]).stderr(Stdio::inherit()).output().map_err(Error::Cargo)?;
        if !output.status.success() {
            return Err(Error::Compile(self.manifest.clone()));
        }
        let libraries: Vec<PathBuf> = String::from_utf8_lossy(&output.stdout)
            .lines()
            .filter_map(|line| serde_json::from_str::<CargoMessage>(line).ok())
            .flat_map(|message| message.filenames)
            .filter(|file| file.extension().is_some_and(|extension| extension == "wasm"))
            .collect();
        if libraries.is_empty() { Err(Error::NoLibrary(self.manifest.clone())) } else { Ok(libraries) }
    }

    fn command(&self) -> Result<Command, Error> {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.args(["build", "--lib", "--target", TARGET, "--message-format=json-render-diagnostics"]);
        cargo.arg("--manifest-path").arg(&self.manifest).env("RUSTC", compiler::find().ok_or(Error::NoCompiler)?);
        cargo.args(self.packages.iter().flat_map(|package| ["--package", package]));
        cargo.args(self.features.iter().flat_map(|feature| ["--features", feature]));
        cargo.arg("--config").arg(neutral_paths());
        cargo.args(QUICK_PROFILE.iter().map(|setting| format!("--config=profile.quick.{setting}")));
        if let Some(folder) = &self.target_dir {
            cargo.arg("--target-dir").arg(folder);
        }
        for variable in OUTER_VARIABLES {
            cargo.env_remove(variable);
        }
        Ok(cargo)
    }
}

/// Panic messages name source files, and a module that is handed to every player should not name its author's folders.
fn neutral_paths() -> String {
    let home = directories::BaseDirs::new().map(|folders| folders.home_dir().to_owned());
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(home.as_ref()?.join(".cargo")));
    // The last one that fits is used.
    let flags: Vec<String> = [(home, "~"), (cargo_home, "cargo")]
        .into_iter()
        .filter_map(|(folder, name)| Some(format!("--remap-path-prefix={}={name}", folder?.display())))
        .collect();
    // Under a key of its own it adds to the author's flags for the target. JSON's arrays of strings are TOML's too.
    format!("target.'cfg(all(target_family = \"wasm\"))'.rustflags = {}", serde_json::json!(flags))
}

fn encode(library: &Path) -> Result<PathBuf, Error> {
    let module = fs::read(library).map_err(|source| Error::File { path: library.into(), source })?;
    let component = wit_component::ComponentEncoder::default()
        .validate(true)
        .module(&module)
        .and_then(|encoder| encoder.encode())
        .map_err(|error| Error::Encode { path: library.into(), cause: format!("{error:#}") })?;
    let path = library.with_extension("component.wasm");
    // An untouched file keeps whatever embeds it from being built again.
    if fs::read(&path).ok().as_ref() != Some(&component) {
        fs::write(&path, component).map_err(|source| Error::File { path: path.clone(), source })?;
    }
    Ok(path)
}
