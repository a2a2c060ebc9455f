//! The clients' source, held against the catalogue.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use parlor_words::MESSAGES;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Under `client/`. The admin's console is in English.
const FOLDERS: &str = "app/src connection/src core/src lan/src profile/src view/src web/app/src web/app/static \
    web/bundle web/sandbox/src web/shared web/view/src";
/// Their words are for a command line, a build or a game's author, or are another program's.
const ENGLISH_FILES: &str = "app/src/launch.rs app/src/main.rs connection/src/panics.rs core/src/views/trouble.rs \
    lan/src/tunnel/leash.rs web/bundle/ web/sandbox/";
/// What these calls and declarations hold is for the log, a bug's report, a game's author or a command line, or is
/// a selector, an id, or what another program says.
const NOT_FOR_PLAYERS: &str = "debug error expect expect_throw has info invalid matches query_selector_all \
    request_discard unreachable warn with Fault IN_ROOM_ELSEWHERE OWN_HOST RUNS StartError TAKEOVERS";
/// Names that are the same in every language: of products, of keys in `KeyboardEvent`, and in protocols.
const NAMES: &str = "Parlor Android Chrom Chrome Edg Edge Firefox Inter Linux Lucide Mac Opera Safari Samsung Windows \
    Alt Backquote Backspace Control Dead Delete End Enter Equal Escape Home Insert Meta Shift Space Tab Digit \
    Authorization Bearer Bot String";
/// No id and no list of classes has one of these, and few sentences have none.
const SMALL_WORDS: &str = "a an and are as at be by can cannot for from has have in is it no not of on or the this to \
    was will with you your";

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.expect("an entry").path())).collect(),
        Err(_) => vec![path],
    }
}

/// Each one's path under `client/`, and its text without its unit tests.
fn sources(extension: &str) -> Vec<(String, String)> {
    let client = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let all = FOLDERS.split(' ').flat_map(|folder| files(client.join(folder)));
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&client).expect("a path under it").display().to_string().replace('\\', "/");
        let text = fs::read_to_string(&path).expect("a source file").replace('\r', "");
        (name, text.split("#[cfg(test)]\nmod tests").next().unwrap_or_default().into())
    };
    all.filter(|path| path.extension().is_some_and(|it| it == extension)).map(read).collect()
}

fn is_prose(literal: &str) -> bool {
    let words = Vec::from_iter(literal.split(' ').map(|word| word.trim_end_matches(['.', ',', ':', '?', '…'])));
    let is_capitalised = |word: &str| {
        let mut letters = word.chars();
        word.len() > 1 && letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
    };
    (is_capitalised(words[0]) && !has(NAMES, words[0]))
        || (words.len() > 1 && words.iter().any(|word| has(SMALL_WORDS, word)))
}

fn prose_in(tokens: TokenStream) -> Vec<String> {
    let (mut found, mut is_exempt, mut before) = (Vec::new(), false, String::new());
    for token in tokens {
        match &token {
            // `notices.warn` and `#[error]` are for players, where `warn!` and `error!` are not.
            TokenTree::Ident(name) => {
                is_exempt |= !has("error warn", &name.to_string()) && has(NOT_FOR_PLAYERS, &name.to_string())
            }
            TokenTree::Punct(mark) if mark.as_char() == '!' => is_exempt |= has(NOT_FOR_PLAYERS, &before),
            TokenTree::Punct(mark) => is_exempt &= !matches!(mark.as_char(), ';' | ','),
            TokenTree::Group(group) if is_exempt => is_exempt = group.delimiter() == Delimiter::Bracket,
            TokenTree::Group(group)
                if group.stream().into_iter().next().is_some_and(|first| first.to_string() == "doc") => {}
            TokenTree::Group(group) => found.extend(prose_in(group.stream())),
            TokenTree::Literal(literal) => {
                let literal = literal.to_string();
                let text = literal.split_once('"').map(|(_, text)| text.trim_end_matches(['"', '#']));
                found.extend(text.filter(|text| !is_exempt && is_prose(text)).map(String::from));
            }
        }
        before = if let TokenTree::Ident(name) = token { name.to_string() } else { String::new() };
    }
    found
}

#[test]
fn every_message_is_used_and_the_scripts_use_no_other() {
    let (rust, scripts) = (sources("rs"), sources("js"));
    let quoted = BTreeSet::from_iter(rust.iter().chain(&scripts).flat_map(|(_, text)| text.split('"')));
    let unused =
        Vec::from_iter(MESSAGES.iter().map(|(id, _)| *id).filter(|&id| id != "language-name" && !quoted.contains(id)));
    assert_eq!(unused, [""; 0]);

    let calls = Vec::from_iter(scripts.iter().flat_map(|(_, text)| text.split("say(\"").skip(1)));
    assert!(calls.len() > 20);
    for (id, rest) in calls.into_iter().filter_map(|call| call.split_once('"')) {
        let (_, names) = MESSAGES.iter().find(|(known, _)| *known == id).unwrap_or_else(|| panic!("no message {id}"));
        let values = rest.strip_prefix(", {").and_then(|rest| rest.split('}').next()).unwrap_or_default();
        assert!(names.iter().all(|name| values.contains(&format!(" {name}"))), "{id} needs {names:?}");
    }
}

#[test]
fn no_words_for_players_bypass_the_catalogue() {
    let planted = r#"
        #[error("the port is taken")] struct Taken;
        fn show() { tracing::warn!("it is late"); notices.warn("it is over");
            label("Play", "row end").expect("a row"); }"#;
    assert_eq!(prose_in(planted.parse().unwrap()), ["the port is taken", "it is over", "Play"]);

    let mut found = Vec::new();
    for (path, text) in sources("rs") {
        if !ENGLISH_FILES.split(' ').any(|file| path.starts_with(file)) {
            found.extend(prose_in(text.parse().unwrap()).into_iter().map(|prose| format!("{path}: {prose}")));
        }
    }
    for (path, text) in sources("js") {
        let code = text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
        let literals = code.flat_map(|line| line.split(['"', '`']).skip(1).step_by(2));
        found.extend(literals.filter(|literal| is_prose(literal)).map(|prose| format!("{path}: {prose}")));
    }
    assert!(found.is_empty(), "{found:#?}");
}
