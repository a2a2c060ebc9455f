//! Turns a component into what a browser can run: core modules, and a script that links them and reads their answers.

use js_component_bindgen::{InstantiationMode, TranspileOpts};
use parlor_checks::excerpt;

use super::caps::Caps;
use crate::LoadError;

/// The script is `game.js`, and it asks for `game.core.wasm`, `game.core2.wasm` and so on.
const NAME: &str = "game";

pub(super) fn transpile(file: &[u8]) -> Result<Vec<u8>, LoadError> {
    let options = TranspileOpts {
        name: NAME.into(),
        no_typescript: true,
        instantiation_mode: Some(InstantiationMode::Sync),
        nodejs_compat_disabled: true,
        ..TranspileOpts::default()
    };
    let transpiled = js_component_bindgen::transpile(file, options)
        .map_err(|error| LoadError::Invalid(excerpt(&format!("{error:#}"))))?;
    let named = |name: String| transpiled.files.iter().find(|(it, _)| *it == name).map(|(_, bytes)| bytes.as_slice());
    let script = named(format!("{NAME}.js")).and_then(|script| classic(str::from_utf8(script).ok()?));
    let script = script.ok_or_else(|| LoadError::Invalid("the transpiler made no script of it".into()))?;

    let number = |index: usize| if index == 0 { String::new() } else { (index + 1).to_string() };
    let cores = (0..).map_while(|index| Some((named(format!("{NAME}.core{}.wasm", number(index)))?, index)));
    let cores: Vec<_> = cores.map(|(core, index)| (core, instances(&script, index))).collect();
    let caps = Caps::of(&cores)?;

    let mut parts = Vec::new();
    add_part(&mut parts, script.as_bytes());
    for (core, _) in cores {
        add_part(&mut parts, &caps.apply(core)?);
    }
    Ok(parts)
}

pub(crate) fn add_part(parts: &mut Vec<u8>, part: &[u8]) {
    parts.extend((part.len() as u32).to_le_bytes());
    parts.extend(part);
}

/// A sandboxed frame can start only a classic worker, which knows no `export`. The indentation is a third of the text.
fn classic(script: &str) -> Option<String> {
    let (_, rest) = script.split_once("export function instantiate(")?;
    let (rest, _) = rest.rsplit_once("export const _util")?;
    let lines: Vec<_> = rest.lines().map(str::trim_start).filter(|line| !line.is_empty()).collect();
    Some(format!("function instantiate({}", lines.join("\n")))
}

/// How many instances the script makes of a core module. It is written out, with one call for each.
fn instances(script: &str, core: usize) -> u64 {
    let call = format!("instantiateCore(module{core}");
    script.split(&call).skip(1).filter(|after| after.starts_with([',', ')'])).count() as u64
}
