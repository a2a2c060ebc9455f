//! Turns the catalogue into the list of messages and a table for each language. Any fault in it fails the build.

mod catalogue;
mod plurals;

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use anyhow::Context;

use self::catalogue::{Catalogue, SEPARATOR};

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-changed=catalogue");
    let mut tags = sorted_names(Path::new("catalogue"))?;
    tags.sort_by_key(|tag| tag != "en");
    let english = read("en")?;
    let ids = english.ids()?;
    let (mut names, mut tables) = (String::new(), String::new());
    for tag in tags {
        let catalogue = read(&tag)?;
        write!(names, "({tag:?}, {:?}),", catalogue.compile("language-name", &[])?)?;
        write!(tables, "{:?},", catalogue.table(&ids)?)?;
    }
    let ids = String::from_iter(ids.iter().map(|(id, values)| format!("({id:?}, &{values:?}),")));
    let source = format!(
        "/// Each language's tag and its own name for itself. English is the first.
        pub const LANGUAGES: &[(&str, &str)] = &[{names}];
        /// Their tables, in the same order.
        pub const TABLES: &[&str] = &[{tables}];
        /// Each message's id and the names of its placeholders, in the order of the ids.
        pub const MESSAGES: &[(&str, &[&str])] = &[{ids}];
        /// What stands between a table's lines.
        pub const SEPARATOR: char = {SEPARATOR:?};"
    );
    let out_dir = env::var_os("OUT_DIR").context("cargo sets OUT_DIR for a build script")?;
    Ok(fs::write(Path::new(&out_dir).join("tables.rs"), source)?)
}

fn read(tag: &str) -> anyhow::Result<Catalogue> {
    let folder = Path::new("catalogue").join(tag);
    let mut catalogue = Catalogue::new(tag);
    for file in sorted_names(&folder)?.into_iter().filter(|name| name.ends_with(".ftl")).map(|it| folder.join(it)) {
        catalogue.add(&fs::read_to_string(&file)?).with_context(|| format!("in {}", file.display()))?;
    }
    Ok(catalogue)
}

/// Without the hidden files that editors and file managers leave.
fn sorted_names(folder: &Path) -> anyhow::Result<Vec<String>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut names = entries.map(|it| Ok(it?.file_name().display().to_string())).collect::<anyhow::Result<Vec<_>>>()?;
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}
