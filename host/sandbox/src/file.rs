//! Reads a file's imports and exports, so that a wrong file is refused before any time goes into compiling it.

use std::ops::Range;

use parlor_checks::excerpt;
use parlor_model::limits;
use wasmparser::{Chunk, ComponentTypeRef, Parser, Payload};

use crate::LoadError;

const PACKAGE: &str = "parlor:game";
/// The interfaces that a module may import.
const IMPORTS: [&str; 3] = ["log", "types", "views"];
/// The interfaces that a module must export.
const EXPORTS: [&str; 4] = ["about", "referee", "screen", "bot"];
/// The interfaces that a module may export.
const EXTENSIONS: [&str; 4] = ["extras", "standing", "staging", "pacing"];

/// No more imports or exports than this are read here, outside the limits on compiling. A game has a handful.
const MOST_NAMES: usize = 100_000;

const MAGIC: &[u8] = b"\0asm";

/// Succeeds if the file has the imports and exports of a whole game.
pub(crate) fn identify(bytes: &[u8]) -> Result<(), LoadError> {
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
    let named = |interface: &&str| format!("{PACKAGE}/{interface}@1.0.0");

    let extensions = EXTENSIONS.iter().map(|interface| format!("{PACKAGE}/{interface}@1.1.0"));
    let known: Vec<String> = EXPORTS.iter().map(named).chain(extensions).collect();
    let is_unknown = |name: &&&str| name.starts_with("parlor:") && known.iter().all(|it| it != **name);
    let unknown: Vec<_> = names.exports.iter().filter(is_unknown).collect();
    if !unknown.is_empty() {
        return Err(LoadError::UnknownExports(list(&unknown)));
    }

    let allowed: Vec<String> = IMPORTS.iter().map(named).collect();
    let foreign: Vec<&str> = names.imports.into_iter().filter(|name| allowed.iter().all(|a| a != name)).collect();
    if foreign.iter().any(|name| name.starts_with("wasi:")) {
        return Err(LoadError::NeedsWasi(list(&foreign)));
    }
    if !foreign.is_empty() {
        return Err(LoadError::NeedsImport(list(&foreign)));
    }
    let missing: Vec<String> = EXPORTS.iter().map(named).filter(|e| !names.exports.contains(&&**e)).collect();
    if missing.is_empty() { Ok(()) } else { Err(LoadError::MissingExports(list(&missing))) }
}

/// The sections of a component or a core module, each with its contents. It does not enter nested ones, or code.
pub(crate) fn sections(bytes: &[u8]) -> impl Iterator<Item = Result<(Payload<'_>, &[u8]), LoadError>> {
    let mut parser = Parser::new(0);
    let mut position = Some(0);
    std::iter::from_fn(move || {
        let start = position.take()?;
        let section = read_section(&mut parser, bytes, start).map(|(payload, contents)| {
            position = Some(contents.end).filter(|&end| end < bytes.len());
            (payload, &bytes[contents])
        });
        Some(section)
    })
}

/// The file's header counts as a section.
fn read_section<'a>(
    parser: &mut Parser,
    bytes: &'a [u8],
    start: usize,
) -> Result<(Payload<'a>, Range<usize>), LoadError> {
    let truncated = LoadError::Truncated(bytes.len());
    let Chunk::Parsed { consumed, payload } = parser.parse(&bytes[start..], false)? else { return Err(truncated) };
    if matches!(payload, Payload::CodeSectionStart { .. }) {
        parser.skip_section();
    }
    let contents = payload.as_section().map_or(start..start + consumed, |(_, at)| at.start as usize..at.end as usize);
    if contents.end <= bytes.len() { Ok((payload, contents)) } else { Err(truncated) }
}

/// The names that the outermost component imports and exports.
#[derive(Default)]
struct Names<'a> {
    imports: Vec<&'a str>,
    exports: Vec<&'a str>,
}

impl<'a> Names<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let mut names = Self::default();
        for section in sections(bytes) {
            match section?.0 {
                Payload::ComponentImportSection(imports) => {
                    for import in imports.into_iter().take(MOST_NAMES - names.imports.len()) {
                        let import = import?;
                        if !matches!(import.ty, ComponentTypeRef::Type(_)) {
                            names.imports.push(import.name.name);
                        }
                    }
                }
                Payload::ComponentExportSection(exports) => {
                    for export in exports.into_iter().take(MOST_NAMES - names.exports.len()) {
                        names.exports.push(export?.name.name);
                    }
                }
                _ => {}
            }
        }
        Ok(names)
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
