//! Builds the browser client and the console, and compresses each of their files for the library to embed.

mod shrink;
mod traps;
mod words;

use std::fmt::Write;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::Context;
use brotli::BrotliCompress;
use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::read::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const STATIC_FOLDERS: [&str; 3] = ["../app/static", "../sandbox/static", "../view/static"];
const CONSOLE_FILES: [&str; 3] = ["console.css", "console.html", "console.js"];
const SOURCES: [&str; 15] = [
    "Cargo.lock",
    "Cargo.toml",
    "client/core/src",
    "client/web/app",
    "client/web/console",
    "client/web/sandbox",
    "client/web/shared",
    "client/web/view",
    "client/words",
    "host/admin",
    "sdk/checks",
    "sdk/engine/src",
    "sdk/model/src",
    "sdk/protocol/src",
    "sdk/replay/src",
];

fn main() -> anyhow::Result<()> {
    let root = Path::new("../../..");
    for source in SOURCES.map(|source| root.join(source)) {
        println!("cargo::rerun-if-changed={}", source.display());
    }
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").context("cargo sets OUT_DIR for a build script")?);
    let generated = out_dir.join("generated");
    if generated.exists() {
        fs::remove_dir_all(&generated)?;
    }
    // One run of cargo builds what they share once, and links them side by side.
    let libraries = parlor_build::build_libraries(root, &["parlor-web", "parlor-console"], "web");
    for name in ["parlor_web", "parlor_console"] {
        bind(name, &libraries, &generated)?;
    }

    let words = words::Words::new(root)?;
    words.write_tables(&generated)?;

    let mut files = Vec::new();
    for folder in STATIC_FOLDERS.map(Path::new).into_iter().chain([&*generated]) {
        files.extend(fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?);
    }
    files.sort();
    // One request in place of many. The cascade follows the order of their names.
    let sheets = files.extract_if(.., |file| file.extension().is_some_and(|extension| extension == "css"));
    fs::write(generated.join("parlor.css"), sheets.map(fs::read_to_string).collect::<io::Result<String>>()?)?;
    files.push(generated.join("parlor.css"));
    files.extend(CONSOLE_FILES.map(|name| Path::new("../console/static").join(name)));

    let mut list = String::new();
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let mut contents = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        if let Ok(text) = str::from_utf8(&contents) {
            contents = words.fill_in(text).into();
        }
        if file.extension().is_some_and(|extension| extension == "js" || extension == "css") {
            contents = shrink::lean(str::from_utf8(&contents)?).into();
        }
        let [gzip, brotli] = ["gz", "br"].map(|extension| out_dir.join(format!("{name}.{extension}")));
        io::copy(&mut GzEncoder::new(&contents[..], Compression::best()), &mut File::create(&gzip)?)?;
        // The best quality takes seconds, which only a player's files are worth.
        let quality = if name.contains("console") { 5 } else { 11 };
        let effort = BrotliEncoderParams { quality, ..BrotliEncoderParams::default() };
        BrotliCompress(&mut &contents[..], &mut File::create(&brotli)?, &effort)?;
        writeln!(list, "({name:?}, include_bytes!({gzip:?}), include_bytes!({brotli:?})),")?;
    }
    Ok(fs::write(out_dir.join("files.rs"), format!("&[{list}]"))?)
}

/// Writes a library as a browser loads it: a module, and the script that gives it its imports.
fn bind(name: &str, libraries: &Path, generated: &Path) -> anyhow::Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_module(name, shrink::read_module(&libraries.join(format!("{name}.wasm")))?);
    let mut bound = bindgen.web(true)?.typescript(false).omit_default_module_path(false).generate_output()?;
    bound.emit(generated)?;
    println!("cargo::rerun-if-env-changed=PARLOR_WEB_PANICS");
    if name == "parlor_web" && env::var_os("PARLOR_WEB_PANICS").is_none_or(|it| it.is_empty()) {
        traps::in_place_of_panics(bound.wasm_mut());
    }
    let [script, module] = [".js", "_bg.wasm"].map(|end| generated.join(format!("{name}{end}")));
    fs::write(&script, shrink::number_imports(bound.wasm_mut(), fs::read_to_string(&script)?)?)?;
    bound.wasm_mut().emit_wasm_file(module)
}
