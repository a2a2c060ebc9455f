use parlor_client_core::{Binding, Bindings, Gamepad, GamepadButton, PadLayout, SavedBindings};
use parlor_model::{Control, Pad};

const FALLING_BLOCKS: &str =
    "left:ArrowLeft right:ArrowRight down:ArrowDown drop:Space spin:ArrowUp,KeyX unspin:KeyZ flip:KeyA hold:KeyC";

fn bindings(controls: &str, saved: &SavedBindings) -> Bindings {
    let control = |(id, keys): (&str, &str)| Control {
        id: id.into(),
        label: id.into(),
        keys: keys.split(',').map(String::from).collect(),
    };
    Bindings::new(&Vec::from_iter(controls.split(' ').filter_map(|it| it.split_once(':')).map(control)), saved)
}

fn names<'a>(bindings: impl IntoIterator<Item = Option<&'a Binding>>) -> String {
    Vec::from_iter(bindings.into_iter().map(|binding| binding.map_or("-", |it| &it.control))).join(" ")
}

/// Up, left, down and right, and then the buttons.
fn pad(bindings: &Bindings) -> [String; 2] {
    let PadLayout { cross, buttons, .. } = PadLayout::of(bindings);
    [names(cross), names(buttons.into_iter().map(Some))]
}

#[test]
fn the_default_keys_decide_which_thumb_gets_a_control() {
    for (controls, expected) in [
        (FALLING_BLOCKS, ["- left down right", "drop spin unspin flip hold"]),
        ("n:KeyW w:KeyA s:KeyS e:KeyD fire:Space", ["n w s e", "fire"]),
        ("n:ArrowUp,KeyW s:ArrowDown,KeyS", ["n - s -", ""]),
        ("attack:KeyA shield:KeyS", ["- - - -", "attack shield"]),
        ("flap:ArrowUp", ["- - - -", "flap"]),
    ] {
        assert_eq!(pad(&bindings(controls, &SavedBindings::new())), expected, "{controls}");
    }
}

#[test]
fn a_players_own_keys_do_not_move_the_pad() {
    let saved = [("left".into(), vec!["KeyJ".into()]), ("hold".into(), vec!["ArrowLeft".into()])].into();
    assert_eq!(pad(&bindings(FALLING_BLOCKS, &saved)), pad(&bindings(FALLING_BLOCKS, &SavedBindings::new())));
}

#[test]
fn a_gamepad_has_the_directions_and_then_the_buttons_in_order() {
    let worked = |controls| {
        let bindings = bindings(controls, &SavedBindings::new());
        names(GamepadButton::ALL.map(|button| button.control(&bindings)))
    };
    assert_eq!(worked(FALLING_BLOCKS), "spin left down right drop spin unspin flip hold hold - -");
    assert_eq!(worked("go:Space"), "- - - - go go go go go go go go");
}

#[test]
fn a_gamepad_has_the_controls_of_a_laid_out_pad_before_the_others() {
    let row = |ids: &str| vec![ids.split(' ').map(String::from).collect()];
    let laid_out = |left, right| bindings(FALLING_BLOCKS, &SavedBindings::new()).with_pad(Some(Pad { left, right }));
    let bindings = laid_out(row("left  right"), row("hold spin"));
    let worked = names(GamepadButton::ALL.map(|button| button.control(&bindings)));
    assert_eq!(worked, "spin left down right spin hold drop unspin flip flip - -");
    assert!(!PadLayout::of(&bindings).is_empty());
    assert!(PadLayout::of(&laid_out(row(""), Vec::new())).is_empty());
}

#[test]
fn a_button_stands_for_a_key_only_if_the_game_uses_neither() {
    let bindings = bindings("jump:Space duck:KeyC", &SavedBindings::new());
    let key = |button: GamepadButton| button.key(&bindings).map(|key| key.code());
    assert_eq!([GamepadButton::Up, GamepadButton::South, GamepadButton::West].map(key), [Some("ArrowUp"), None, None]);
}

#[test]
fn a_trembling_stick_presses_once_and_a_flick_releases_first() {
    use GamepadButton::{Left, Right};
    let mut gamepad = Gamepad::default();
    let changes = [0.5, 0.65, 0.5, 0.65, -0.9, -0.1].map(|x| gamepad.read(&|_| false, x, 0.0));
    let expected: [&[_]; 6] = [&[], &[(Right, true)], &[], &[], &[(Right, false), (Left, true)], &[(Left, false)]];
    assert_eq!(changes, expected);
}
