//! The catalogue as a browser gets it: a table for each language, and the words of the page and its scripts.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use parlor_words::{LANGUAGES, Language, MESSAGES, SEPARATOR, TABLES, say};
use serde_json::{Map, json};

/// Where the page's module comes from.
const MODULE_SOURCES: [&str; 5] =
    ["client/core/src", "client/web/app/src", "client/web/sandbox/src", "client/web/shared", "client/web/view/src"];
const SCRIPTS: &str = "client/web/app/static";

pub(crate) struct Words {
    /// What stands between quotes in their source, and so the id of each message that they use.
    of_module: BTreeSet<String>,
    of_scripts: BTreeSet<String>,
}

impl Words {
    pub(crate) fn new(root: &Path) -> anyhow::Result<Self> {
        let module = MODULE_SOURCES.iter().map(|it| read_all(&root.join(it))).collect::<anyhow::Result<_>>()?;
        let quoted = |source: String| source.split('"').map(String::from).collect();
        Ok(Self { of_module: quoted(module), of_scripts: quoted(read_all(&root.join(SCRIPTS))?) })
    }

    /// The lines that only the desktop needs are left empty.
    pub(crate) fn write_tables(&self, folder: &Path) -> anyhow::Result<()> {
        for (&(tag, _), table) in LANGUAGES.iter().zip(TABLES) {
            let mut lines = Vec::from_iter(table.split(SEPARATOR));
            for (line, (id, _)) in lines.iter_mut().rev().zip(MESSAGES.iter().rev()) {
                if !self.of_module.contains(*id) {
                    *line = "";
                }
            }
            Language::new(tag, table).speak();
            let file = json!({"broken": say!("page-broken"), "table": lines.join(&SEPARATOR.to_string())});
            fs::write(folder.join(format!("words-{tag}.json")), file.to_string())?;
        }
        Ok(())
    }

    /// Fills in the placeholders of one of the client's files. Until a script has run, the page knows no language.
    pub(crate) fn fill_in(&self, text: &str) -> String {
        if !text.contains("{{") {
            return text.into();
        }
        let html = |text: &str| text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
        let (mut noscript, mut scripts) = (String::new(), Map::new());
        for (&(tag, _), table) in LANGUAGES.iter().zip(TABLES) {
            Language::new(tag, table).speak();
            noscript += &format!("<div lang={tag}>{}</div>", html(say!("page-needs-javascript")));
            let lines = table.rsplit(SEPARATOR).zip(MESSAGES.iter().rev());
            let used = lines.filter(|(_, (id, _))| self.of_scripts.contains(*id));
            scripts.insert(tag.into(), used.map(|(line, &(id, names))| (id, json!([names, line]))).collect());
        }
        Language::with_english_words("en").speak();
        text.replace("{{languages}}", &Vec::from_iter(LANGUAGES.iter().map(|(tag, _)| *tag)).join(" "))
            .replace("{{description}}", &html(say!("page-description")))
            .replace("{{broken}}", &html(say!("page-broken")))
            .replace("{{noscript}}", &noscript)
            .replace("\"{{script-words}}\"", &json!(json!(scripts).to_string()).to_string())
    }
}

fn read_all(path: &Path) -> anyhow::Result<String> {
    match path.is_dir() {
        true => fs::read_dir(path)?.map(|entry| read_all(&entry?.path())).collect(),
        false => Ok(String::from_utf8_lossy(&fs::read(path)?).into()),
    }
}
