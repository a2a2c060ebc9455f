use parlor_words::{Language, fill};

use crate::catalogue::Catalogue;

const ENGLISH: &str = "away = { $nick } is away for { $time }\nplay = Play\n";

fn table(english: &str, german: &str) -> anyhow::Result<String> {
    let [mut original, mut translation] = ["en", "de"].map(Catalogue::new);
    original.add(english)?;
    translation.add(german)?;
    translation.table(&original.ids()?)
}

#[test]
fn a_faulty_translation_is_refused_with_its_cause() {
    let away = |text: &str| format!("play = Spielen\naway = {text}\n");
    let choice = |key: &str| format!("{{ $time ->\n [{key}] kurz\n *[other] lang\n}}");
    for (german, cause) in [
        ("play = Spielen\n".into(), "de lacks the message away"),
        (away("{ $nick } { $time }\nextra = Mehr"), "de has the message extra, which English has not"),
        (away("{ $nick } { $time }\nplay = Los"), "play is there twice"),
        (away("{ $nick } ist weg"), "away in de lacks the placeholder $time"),
        (away("{ $nick } { $time } { $zeit }"), "away in de has the placeholder $zeit, which the English has not"),
        (away("{ $nick"), "line 3 is not Fluent"),
        (away("{ $nick } { NUMBER($time) }"), "does not support functions"),
        (away("{ $nick } { $time }\n .title = Weg"), "away has attributes"),
        (away("{ $nick } { $time }\n-name = Parlor"), "-name is a term"),
        (away("{ $nick } { $time } { away }"), "it refers to away, which is not a message of plain text"),
        (away("{ $nick }\t{ $time }"), "it has a tab"),
        (away(&choice("few")), "[few] is not one of the language's plural categories"),
        (away(&choice("one").repeat(2)), "a message can make one choice"),
    ] {
        let refusal = format!("{:#}", table(ENGLISH, &german).unwrap_err());
        assert!(refusal.contains(cause), "{german}: {refusal}");
    }
    let refusal = Catalogue::new("tlh").table(&Vec::new()).unwrap_err().to_string();
    assert!(refusal.contains("has no rule for the language tlh"), "{refusal}");
}

#[test]
fn a_translation_orders_its_placeholders_and_chooses_its_forms_as_fluent_does() {
    let german = r#"
play = Spielen
away = Vor { play }: { $time ->
        [0] kein Tag
       *[other] { $time } Tage
        [one] ein Tag
    }{ " " }ohne { $nick }
"#;
    Language::new("de", table(ENGLISH, german).unwrap().leak()).speak();
    // The first message is the table's third line. A value is never read as a placeholder.
    let said = ["0", "1", "2", "101", "1001", "viele"].map(|time| fill(2, &[&"\u{2}\t", &time]));
    let forms = ["kein Tag", "ein Tag", "2 Tage", "101 Tage", "1001 Tage", "viele Tage"];
    assert_eq!(said, forms.map(|form| format!("Vor Spielen: {form} ohne \u{2}\t")));
}
