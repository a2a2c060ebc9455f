//! Makes a game in TypeScript, and has its own copy of the SDK build it.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::starter::{self, Names};

const SOURCE: &str = include_str!("../../examples/pig-ts/src/game.tsx");
const TESTS: &str = include_str!("../../examples/pig-ts/test/game.test.ts");
const KIT: [&str; 2] = ["sdk/typescript", "wit"];

const PACKAGE: &str = r#"{
  "name": NAME,
  "private": true,
  "type": "module",
  "scripts": { "test": "node parlor/sdk/typescript/tools/test.js" },
  "dependencies": { "parlor": "file:parlor/sdk/typescript" }
}
"#;
const TYPES: &str = r#"{ "extends": "./parlor/sdk/typescript/tsconfig.game.json", "include": ["src"] }
"#;
const TEST_TYPES: &str = include_str!("../../examples/pig-ts/test/tsconfig.json");

pub(crate) fn create(folder: &Path, Names { id, title, package }: &Names) -> Result<()> {
    let package = PACKAGE.replace("NAME", &json!(package).to_string());
    let source = SOURCE.replace(r#"id: "pig-ts""#, &format!("id: {}", json!(id)));
    let source = source.replace(r#"title: "Pig""#, &format!("title: {}", json!(title)));
    let files = [
        ("package.json", &package[..]),
        ("tsconfig.json", TYPES),
        ("src/game.tsx", &source),
        ("test/tsconfig.json", TEST_TYPES),
        ("test/game.test.ts", TESTS),
    ];
    starter::write(folder, &files, &KIT, "/target\nnode_modules\n")
}

/// Returns the path of the module.
pub(crate) fn build(folder: &Path) -> Result<PathBuf> {
    let name = folder.canonicalize()?.file_name().unwrap_or_default().display().to_string();
    let module = path::absolute(folder.join(format!("target/{name}.wasm")))?;
    let mut node = Command::new("node");
    let status = node.arg(builder(folder)?).arg(folder).arg(&module).stdout(io::stderr()).status();
    let status = status.context("cannot run node. A game in TypeScript needs Node 20 or later, from nodejs.org")?;
    ensure!(status.success(), "{} could not be built; the messages are above", folder.display());
    Ok(module)
}

/// The builder of the SDK that the game's package.json names.
fn builder(folder: &Path) -> Result<PathBuf> {
    let file = folder.join("package.json");
    let read = || anyhow::Ok(serde_json::from_slice::<Value>(&fs::read(&file)?)?);
    let package = read().with_context(|| format!("cannot read {}", file.display()))?;
    let sdk = package["dependencies"]["parlor"].as_str().and_then(|source| source.strip_prefix("file:"));
    sdk.map(|sdk| folder.join(sdk).join("tools/build.js")).filter(|builder| builder.is_file()).with_context(|| {
        format!(
            "{} must have the SDK's folder as its dependency `parlor`, as in \"file:parlor/sdk/typescript\". \
             `parlor-dev new DIR --language typescript` makes both",
            file.display()
        )
    })
}
