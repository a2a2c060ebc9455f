//! What the core says in another language than English.

use parlor_client_core::words::{self, Verdict};
use parlor_client_core::{HostState, Settings, Update, key_name};
use parlor_model::{BestScore, PhysicalKey, Seat};
use parlor_words::Language;
use serde_json::json;

use crate::results::{each, ended};
use crate::wire::Wire;

#[test]
fn verbs_agree_with_the_winners_and_numbers_have_the_languages_marks() {
    Language::preferred(["de"]).speak();
    let (duel, teams) =
        (ended(json!([[0], [1]]), json!({})), ended(json!([[0, 2], [1, 3]]), each("team", json!([0, 1, 0, 1]))));
    let said = [(&duel, 0), (&duel, 1), (&teams, 0), (&teams, 1)]
        .map(|(it, seat)| Verdict::of_record(it, Some(Seat(seat))).headline());
    assert_eq!(said, ["Du hast gewonnen", "Ann hat gewonnen", "Du und Cy habt gewonnen", "Ann und Cy haben gewonnen"]);

    let numbers = [
        words::score(-1_002_500, BestScore::MostPoints),
        words::score(61_250, BestScore::ShortestTime),
        words::speed(0.25),
    ];
    assert_eq!(numbers, ["−1.002.500", "1:01,25", "0,25×"]);
    assert_eq!([words::span(90_000_000), words::ago(0, 172_800)], ["1 Tag 1 Std.", "vor 2 Tagen"]);
    assert_eq!(key_name(PhysicalKey::from_code("Space").unwrap()), "Leertaste");
}

#[test]
fn in_english_every_key_has_the_name_that_the_sdk_gives_it() {
    PhysicalKey::all().for_each(|key| assert_eq!(key_name(key), key.name()));
}

#[test]
fn a_common_refusal_is_in_the_players_language_and_any_other_in_the_hosts() {
    for (language, code, said) in [
        ("es", "no_such_room", "esa sala no existe o se ha cerrado"),
        ("es", "bad_options", "as the host says"),
        ("fr", "no_such_room", "as the host says"),
    ] {
        Language::preferred([language]).speak();
        let mut wire = Wire::online();
        let mut host = HostState::new(&mut wire.session);
        wire.hear(json!({"type": "error", "code": code, "text": "as the host says"}));
        let updates = host.advance(&mut wire.session);
        assert!(updates.iter().any(|it| matches!(it, Update::Notice(_, text) if text == said)), "{updates:?}");
    }
}

#[test]
fn a_setting_that_is_no_tag_gives_way_to_the_system() {
    let mut settings = Settings { language: Some("pt-BR".into()), ..Settings::default() };
    assert!(settings.mend().is_empty() && settings.language.is_some());
    settings.language = Some("auf Deutsch".into());
    assert_eq!(settings.mend(), [r#"the language must be a tag such as "de" or "pt-BR", not "auf Deutsch""#]);
    assert_eq!(settings.language, None);
}
