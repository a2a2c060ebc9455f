use parlor_client_core::{Bindings, DEAD_KEY, SavedBindings, key_name, note_key};
use parlor_model::{Control, PhysicalKey};

fn key(code: &str) -> PhysicalKey {
    PhysicalKey::from_code(code).expect("a known code")
}

fn name(code: &str) -> &'static str {
    key_name(key(code))
}

#[test]
fn a_screen_and_a_question_name_a_key_as_the_layout_does_and_it_is_saved_by_its_place() {
    let control = |id: &str, code: &str| Control { id: id.into(), label: id.into(), keys: vec![code.into()] };
    let mut bindings = Bindings::new(&[control("turn", "KeyZ"), control("drop", "Space")], &SavedBindings::new());
    assert_eq!(bindings.names()[0].keys, ["Z"]);
    assert!(note_key("KeyZ", "w".into(), true));
    assert!(!note_key("KeyZ", "W".into(), true));
    assert_eq!(bindings.names()[0].keys, ["W"]);
    assert!(bindings.question(&bindings.all()[1], key("KeyZ")).unwrap().text.contains("W is the only key"));
    bindings.bind("drop", key("KeyZ"));
    assert_eq!(bindings.saved()["drop"], ["Space", "KeyZ"]);

    assert!(note_key("KeyZ", "z".into(), true) && note_key("Quote", "ù".into(), true));
    assert_eq!([name("KeyZ"), name("Quote")], ["Z", "ù"]);
}

#[test]
fn what_is_not_printed_on_a_key_does_not_name_it() {
    let presses = [
        ("KeyQ", "@", false),
        ("Digit1", "&", true),
        ("NumpadDivide", "÷", true),
        ("KeyZ", "я", true),
        ("KeyA", "Process", true),
        ("KeyB", "\u{a0}", true),
        ("Space", "^", true),
        ("BracketLeft", DEAD_KEY, false),
        ("ShiftLeft", "Shift", false),
        ("KeyE", "ë", true),
    ];
    for (code, typed, is_plain) in presses {
        assert!(!note_key(code, typed.into(), is_plain), "{code}");
        assert_eq!(name(code), key(code).name());
    }
    assert!(!note_key("", "a".into(), true));
    assert!(note_key("KeyE", "f".into(), true));
}
