use parlor_words::{Language, find, language, say};

#[test]
fn games_are_told_the_first_language_and_the_words_are_in_the_first_that_the_client_has() {
    for (locales, tag, play) in [
        (&[][..], "en", "Play"),
        (&["de_AT.UTF-8"], "de-AT", "Spielen"),
        (&["ES-mx", "de"], "ES-mx", "Jugar"),
        (&["fr", "es", "en"], "fr", "Jugar"),
        (&["C.UTF-8", "de"], "en", "Play"),
        (&["den"], "den", "Play"),
    ] {
        Language::preferred(locales.iter().copied()).speak();
        assert_eq!((language(), say!("page-play")), (tag, play));
    }
}

#[test]
fn a_thread_without_a_language_of_its_own_has_that_of_the_process() {
    let of_worker = || std::thread::spawn(|| say!("room-free-seats", count = 1)).join().unwrap();
    Language::preferred(["de"]).speak();
    assert_eq!(of_worker(), "1 free seat");
    Language::preferred(["es"]).speak_everywhere();
    assert_eq!([of_worker(), say!("room-free-seats", count = 2)], ["1 plaza libre", "2 freie Plätze"]);
}

/// `say!` makes a constant of this, so each of these is an error of the compiler's.
#[test]
fn a_wrong_id_or_placeholder_finds_no_message() {
    assert!(find("room-out", &["code", "reason"]).is_some());
    for (id, names) in
        [("room-ou", &["code", "reason"][..]), ("room-out", &["code"]), ("room-out", &["reason", "code"])]
    {
        assert_eq!(find(id, names), None, "{id} {names:?}");
    }
}
