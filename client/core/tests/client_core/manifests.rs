//! What a client makes of a manifest's translations and folded options.

use parlor_client_core::{GameForm, HostState, Purpose};
use parlor_model::{Manifest, Outcome};
use parlor_words::{Language, language_tag};
use serde_json::{Value, json};

use crate::wire::{HASH, MATCH, Wire};

/// Every text that is shown is `text`, and every key, id and value is "word".
fn manifest(text: &str) -> Value {
    let field = json!({
        "key": "word", "label": text, "help": text, "kind": "choice", "choices": [{"value": "word", "label": text}],
        "secret": false, "unrates": false,
    });
    json!({
        "hash": HASH, "size": 1,
        "id": "word", "title": text, "summary": text, "how_to_play": text, "options": [field], "settings": [field],
        "controls": [{"id": "word", "label": text, "keys": ["word"]}], "bot_levels": [text, "Untranslated"],
        "folded_options": ["word"], "translations": [{"language": "de", "texts": [["word", "Wort"]]}],
    })
}

#[test]
fn a_games_texts_arrive_in_the_systems_language_and_its_keys_as_they_are() {
    for (locale, text) in [("de_DE.UTF-8", "Wort"), ("de@euro", "Wort"), ("fr-CA", "word"), ("C.UTF-8", "word")] {
        let mut wire = Wire::online();
        let mut host = HostState::new(&mut wire.session);
        Language::preferred([locale]).speak();
        wire.hear(json!({"type": "games", "games": [manifest("word")]}));
        host.advance(&mut wire.session);
        assert_eq!(host.games[0].manifest, serde_json::from_value(manifest(text)).unwrap(), "{locale}");

        host.records.want_matches(&mut wire.session, None, false);
        let record = |game| {
            json!({
                "id": MATCH, "game": game, "title": "word", "players": [], "outcome": Outcome::Void(String::new()),
                "ended_at": 0, "duration": 0, "rated": false, "private": false, "reveals": false,
            })
        };
        wire.hear(json!({"type": "history", "matches": [record("word"), record("removed")], "more": false}));
        host.advance(&mut wire.session);
        assert_eq!(Vec::from_iter(host.records.matches.iter().map(|it| &it.title)), [text, "word"]);
    }
}

#[test]
fn a_system_that_names_no_language_is_english() {
    assert_eq!(["", "C", "C.UTF-8", "POSIX", "pt_BR"].map(language_tag), ["en", "en", "en", "en", "pt-BR"]);
}

#[test]
fn a_form_folds_the_options_that_the_game_names_or_else_those_that_unrate() {
    let option = |key, unrates| {
        json!({
            "key": key, "label": "", "help": "", "kind": "toggle", "default": false, "secret": false,
            "unrates": unrates,
        })
    };
    let options = [option("plain", false), option("rare", false), option("practice", true)];
    for (named, shown, folded) in [(&["rare"][..], ["plain", "practice"], "rare"), (&[], ["plain", "rare"], "practice")]
    {
        let manifest: Manifest = serde_json::from_value(json!({"options": options, "folded_options": named})).unwrap();
        let keys =
            |folded| Vec::from_iter(GameForm::options_of(&manifest, false, folded).map(|it| it.field.key.as_str()));
        assert_eq!((keys(false), keys(true)), (shown.to_vec(), vec![folded]));

        let mut form = GameForm::new(Purpose::NewRoom, "any");
        form.options.extend([(shown[1].into(), true.into()), (folded.into(), false.into())]);
        assert!(!form.sets_folded_option(&manifest, false));
        form.options.insert(folded.into(), true.into());
        assert!(form.sets_folded_option(&manifest, false));
    }
}
