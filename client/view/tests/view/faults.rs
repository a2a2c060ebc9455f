use egui::Theme;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use parlor_model::{Fault, FaultKind, MatchTime, Table};
use parlor_sandbox::{Asset, AssetKind};
use parlor_test_modules::{Flaw, HOSTILE, hostile_with};
use parlor_view::{Assets, Camera, Cover, Palette};
use serde_json::json;

use crate::stage::{App, SANDBOX, echo, message, open};

/// Checks that the stage has stopped with a message, has said so once, and leaves the app working.
fn only_fault(mut app: Harness<App>) -> Fault {
    app.run();
    app.get_by_label("This game's screen has stopped");
    app.get_by_label("Leave").click();
    app.run();
    let App { mut stage, outputs, has_left, .. } = app.into_state();
    stage.tell(message(json!({ "type": "more" })));
    assert!(has_left && stage.next_frame().is_none());
    let outputs = outputs.into_iter().chain([stage.tick(MatchTime(9))]);
    let [fault] = outputs.filter_map(|output| output.fault).collect::<Vec<_>>().try_into().expect("there is one");
    fault
}

#[test]
fn a_screen_that_misbehaves_stops_with_a_message() {
    let module = SANDBOX.load(HOSTILE).unwrap();
    for (part, how, kind, cause) in [
        ("screen_open", "panic", FaultKind::Trap, "planted panic"),
        ("screen_update", "loop", FaultKind::Fuel, ""),
        ("screen_update", "invalid", FaultKind::Invalid, ""),
        ("draw", "memory", FaultKind::Memory, ""),
        ("draw", "cycle", FaultKind::Invalid, "cycle"),
        ("draw", "huge", FaultKind::TooLarge, ""),
        ("draw", "no_image", FaultKind::Invalid, r#"no image named "absent""#),
    ] {
        let options = json!({ "part": part, "how": how }).as_object().unwrap().clone();
        let fault = only_fault(open(&module, &Table { options, ..Table::default() }));
        assert!(fault.kind == kind && fault.cause.contains(cause), "{part} {how}: {fault}");
    }
}

#[test]
fn a_view_that_is_not_drawn_whole_names_the_limit_and_goes_on() {
    let options = json!({ "part": "draw", "how": "overdraw" }).as_object().unwrap().clone();
    let mut app = open(&SANDBOX.load(HOSTILE).unwrap(), &Table { options, ..Table::default() });
    app.run();
    app.get_by_label("Not all is drawn: the view paints its area more than 200 times over (VIEW_OVERDRAW).");
    app.get_by_label("Say");
    assert!(app.state().outputs.iter().all(|output| output.fault.is_none()));
}

#[test]
fn a_bad_image_or_sound_stops_the_screen_with_its_name() {
    for (flaw, name) in [(Flaw::BadImage, "poster"), (Flaw::HugeSound, "drone")] {
        let fault = only_fault(open(&SANDBOX.load(&hostile_with(flaw)).unwrap(), &Table::default()));
        assert!(fault.cause.contains(name), "{fault}");
    }
    let mut app = echo();
    app.state_mut().stage.tell(message(json!({ "type": "turn", "sound": "absent" })));
    assert_eq!(only_fault(app).cause, r#"the game has no sound named "absent""#);
}

#[test]
fn an_image_that_is_damaged_past_its_header_is_a_fault() {
    let mut bytes = crate::pictures::png(8, [255; 4]);
    bytes.truncate(45);
    let fault = Assets::decode(&[Asset { name: "torn".into(), kind: AssetKind::Image, bytes }]).err().unwrap();
    assert!(fault.cause.starts_with(r#"asset "torn" is damaged"#), "{fault}");
}

#[test]
fn a_faulty_cover_gives_way_to_a_plain_one() {
    let mut cover = Cover::new(&SANDBOX.load(&hostile_with(Flaw::CyclicCover)).unwrap(), &Assets::default());
    let picture = Camera::new([320, 180], 1.0, Theme::Dark).shoot(Vec::new(), |ui| cover.show(ui, ui.max_rect()));
    for color in [Palette::DARK.raised, Palette::DARK.muted] {
        assert!(picture.pixels().any(|pixel| pixel.0 == color.to_array()));
    }
}
