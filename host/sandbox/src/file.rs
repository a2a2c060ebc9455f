//! Reads a file's imports and exports, so that a wrong file is refused before any time goes into compiling it.

use parlor_model::limits;
use wasmparser::{Chunk, ComponentTypeRef, Parser, Payload};

use crate::LoadError;
use crate::contract::{PACKAGE, VERSIONS, Version};
use crate::log::excerpt;

const MAGIC: &[u8] = b"\0asm";

/// The version of the WIT that the file is a whole game of.
pub(crate) fn identify(bytes: &[u8]) -> Result<&'static Version, LoadError> {
    if bytes.len() > limits::MODULE_BYTES {
        return Err(LoadError::TooLarge(bytes.len()));
    }
    if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(LoadError::NotWasm);
    }
    if Parser::is_core_wasm(bytes) {
        return Err(LoadError::CoreModule);
    }
    let names = Names::read(bytes)?;
    let version = names.version()?;
    let named = |interface: &&str| format!("{PACKAGE}/{interface}@{}", version.number);

    let allowed: Vec<String> = version.imports.iter().map(named).collect();
    let foreign: Vec<&str> = names.imports.into_iter().filter(|name| allowed.iter().all(|a| a != name)).collect();
    if foreign.iter().any(|name| name.starts_with("wasi:")) {
        return Err(LoadError::NeedsWasi(list(&foreign)));
    }
    if !foreign.is_empty() {
        return Err(LoadError::NeedsImport(list(&foreign)));
    }
    let missing: Vec<String> = version.exports.iter().map(named).filter(|e| !names.exports.contains(&&**e)).collect();
    if missing.is_empty() { Ok(version) } else { Err(LoadError::MissingExports(list(&missing))) }
}

/// Of the outermost component.
#[derive(Default)]
struct Names<'a> {
    imports: Vec<&'a str>,
    exports: Vec<&'a str>,
}

impl<'a> Names<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let invalid = |error: wasmparser::Error| LoadError::Invalid(excerpt(&error.to_string()));
        let (mut names, mut parser, mut rest) = (Self::default(), Parser::new(0), bytes);
        loop {
            let Chunk::Parsed { mut consumed, payload } = parser.parse(rest, false).map_err(invalid)? else {
                return Err(LoadError::Truncated(bytes.len()));
            };
            match payload {
                Payload::ComponentImportSection(imports) => {
                    for import in imports {
                        let import = import.map_err(invalid)?;
                        if !matches!(import.ty, ComponentTypeRef::Type(_)) {
                            names.imports.push(import.name.name);
                        }
                    }
                }
                Payload::ComponentExportSection(exports) => {
                    for export in exports {
                        names.exports.push(export.map_err(invalid)?.name.name);
                    }
                }
                Payload::ModuleSection { unchecked_range: nested, .. }
                | Payload::ComponentSection { unchecked_range: nested, .. } => {
                    consumed = consumed.saturating_add((nested.end - nested.start) as usize);
                }
                _ => {}
            }
            rest = rest.get(consumed..).ok_or(LoadError::Truncated(bytes.len()))?;
            if rest.is_empty() {
                return Ok(names);
            }
        }
    }

    /// A file that names no version is held to the latest.
    fn version(&self) -> Result<&'static Version, LoadError> {
        let mut ours = self.exports.iter().chain(&self.imports).filter_map(|name| name.strip_prefix(PACKAGE));
        let named = ours.find_map(|name| Some(name.strip_prefix('/')?.split_once('@')?.1));
        let known = VERSIONS.iter().rfind(|version| named.is_none_or(|number| number == version.number));
        known.ok_or_else(|| LoadError::UnknownVersion(excerpt(named.unwrap_or_default())))
    }
}

fn list(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 5;
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| format!("`{}`", excerpt(name.as_ref()))).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
