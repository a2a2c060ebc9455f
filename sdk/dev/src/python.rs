//! Makes a game in Python, and builds one for a world with the extensions that it names.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use toml::{Table, Value};

use crate::kit;
use crate::starter::{self, Names};

const NAMES_IN_SOURCE: &str = "\"pig\",\n    \"0.1.0\",\n    \"Pig\"";
const EXTENSIONS: [&str; 4] = ["extras", "standing", "staging", "pacing"];

/// Writes the dice game, and the package beside it. It writes over nothing.
pub(crate) fn create(folder: &Path, Names { id, title, .. }: &Names) -> Result<()> {
    let files = Vec::from_iter(
        kit::files("sdk/examples/pig-python").filter(|(path, _)| *path != ".gitignore" || !folder.join(path).exists()),
    );
    starter::ensure_free(folder, files.iter().map(|(path, _)| *path))?;
    kit::unpack("sdk/python/parlor", &folder.join("parlor"))?;
    let names = format!("{},\n    \"0.1.0\",\n    {}", json!(id), json!(title));
    files.into_iter().try_for_each(|(path, contents)| {
        kit::write(&folder.join(path), str::from_utf8(contents)?.replace(NAMES_IN_SOURCE, &names))
    })
}

/// Returns the path of the module.
pub(crate) fn build(folder: &Path) -> Result<PathBuf> {
    let project = folder.join("pyproject.toml");
    let extensions = if project.exists() { extensions(&project) } else { Ok(Vec::new()) };
    let extensions = extensions.with_context(|| format!("cannot use {}", project.display()))?;
    let target = folder.join("target");
    kit::unpack("wit", &target.join("parlor/wit"))?;
    kit::unpack("sdk/python/parlor_entry", &target.join("parlor/entry/parlor_entry"))?;
    let mut world = vec!["--wit-path", "target/parlor/wit", "--world"];
    if extensions.is_empty() {
        world.push("game");
    } else {
        // The extensions come first, since that is where Parlor 1.0.0 learns that it is too old.
        let exports = String::from_iter(extensions.iter().map(|name| format!("export parlor:game/{name}@1.1.0; ")));
        let wit = format!("package local:game;\nworld chosen {{ {exports}include parlor:game/game@1.0.0; }}\n");
        kit::write(&target.join("parlor/chosen.wit"), wit)?;
        world.push("local:game/chosen");
        world.extend(["--wit-path", "target/parlor/wit/extensions", "--wit-path", "target/parlor/chosen.wit"]);
    }
    let componentize = |arguments: &[&str], output: &Path| {
        let mut command = Command::new("componentize-py");
        command.arg("--quiet").args(&world).args(arguments).arg(output);
        let status = command.current_dir(folder).stdout(io::stderr()).status();
        let status = status.context("cannot run componentize-py. Install it with `pip install componentize-py`")?;
        ensure!(status.success(), "componentize-py could not build {}; its messages are above", folder.display());
        Ok(())
    };
    // These are for editors and type checkers. componentize-py will not write over old ones.
    let bindings = target.join("bindings");
    if bindings.exists() {
        fs::remove_dir_all(&bindings).with_context(|| format!("cannot remove {}", bindings.display()))?;
    }
    componentize(&["bindings"], &bindings)?;
    let module = target.join(format!("{}.component.wasm", folder.file_name().unwrap_or_default().display()));
    let paths = ["--python-path", ".", "--python-path", "target/parlor/entry"];
    componentize(&[&["componentize", "--stub-wasi", "parlor_entry"][..], &paths, &["--output"]].concat(), &module)?;
    Ok(module)
}

/// Those that `tool.parlor.extensions` names.
fn extensions(project: &Path) -> Result<Vec<&'static str>> {
    let project: Table = fs::read_to_string(project)?.parse()?;
    let Some(named) = project.get("tool").and_then(|tool| tool.get("parlor")?.get("extensions")) else {
        return Ok(Vec::new());
    };
    let is_known = |name: &Value| name.as_str().is_some_and(|name| EXTENSIONS.contains(&name));
    let list = named.as_array().filter(|list| list.iter().all(is_known));
    let list =
        list.with_context(|| format!("`extensions` is {named}, and must be a list of some of {EXTENSIONS:?}"))?;
    Ok(EXTENSIONS.into_iter().filter(|&known| list.iter().any(|name| name.as_str() == Some(known))).collect())
}
