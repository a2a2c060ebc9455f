//! Takes out of the browser client's files what no browser needs. None of it changes what they do.

use std::path::Path;

use anyhow::ensure;
use walrus::{FunctionInfo, Module, ModuleConfig};

/// Reads a module that is to be written without names, and with its functions in the order of their paths. The copies
/// of a generic function then lie side by side, where they compress to little.
pub(crate) fn read_module(file: &Path) -> anyhow::Result<Module> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false).function_order(|module, functions| {
        let path = |function: &FunctionInfo| {
            let name = module.funcs.get(function.id()).name.as_deref().unwrap_or_default();
            name.rsplit_once("::").map_or(name, |(path, _hash)| path)
        };
        functions.sort_by_key(|function| (path(function), function.size()));
    });
    config.parse_file(file)
}

/// Numbers the module's imports, there and in the script that gives them. Their names end in hashes, which do not
/// compress.
pub(crate) fn number_imports(module: &mut Module, mut script: String) -> anyhow::Result<String> {
    for (number, import) in module.imports.iter_mut().enumerate() {
        let key = format!(" {}: ", import.name);
        ensure!(script.matches(&key).count() == 1, "wasm-bindgen's script does not define {} just once", import.name);
        script = script.replace(&key, &format!(" {number}: "));
        import.name = number.to_string();
    }
    Ok(script)
}

/// A script or a style sheet without its indentation, and without the comments that begin a line. No string in it may
/// span lines.
pub(crate) fn lean(source: &str) -> String {
    let mut lean = String::new();
    let mut rest = source.trim_start();
    while !rest.is_empty() {
        let end = if rest.starts_with("/*") { "*/" } else { "\n" };
        let (part, after) = rest.split_once(end).unwrap_or((rest, ""));
        if !part.starts_with("/*") && !part.starts_with("//") {
            lean.extend([part, "\n"]);
        }
        rest = after.trim_start();
    }
    lean
}
