use std::mem;
use std::sync::{Arc, LazyLock};

use egui::{Key, Ui};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use parlor_model::{Body, MatchTime, News, PhysicalKey, Presence, Seat, Table};
use parlor_sandbox::{Module, Player, Sandbox, Surroundings};
use parlor_view::{Assets, Bindings, Output, SavedBindings, Stage};
use serde_json::{Value, json};

pub(crate) static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::new(None).expect("an engine"));
static ECHO: LazyLock<Arc<Module>> = LazyLock::new(|| SANDBOX.load(parlor_test_modules::ECHO).expect("it loads"));

/// An app with a button before the stage, and a chat field.
pub(crate) struct App {
    pub stage: Stage,
    pub now: MatchTime,
    pub outputs: Vec<Output>,
    pub has_left: bool,
    pub shows_stage: bool,
    pub shows_modal: bool,
    pub chat: String,
}

fn frame(ui: &mut Ui, app: &mut App) {
    app.has_left |= ui.button("Leave").clicked();
    ui.text_edit_singleline(&mut app.chat).accessible_name("Chat");
    if app.shows_stage {
        app.outputs.push(app.stage.show(ui, app.now));
    }
    if app.shows_modal {
        egui::Modal::new(ui.scope_id().with("modal")).show(ui.ctx(), |ui| ui.label("Really?"));
    }
}

fn surroundings(nick: &str) -> Surroundings {
    let players = vec![Player { nick: nick.into(), bot: false, presence: Presence::Here }];
    Surroundings { players, ..Surroundings::default() }
}

fn bindings(module: &Module) -> Bindings {
    Bindings::new(&module.manifest().controls, &SavedBindings::new())
}

pub(crate) fn with_drop_on(code: &str) -> Bindings {
    let mut keys = bindings(&ECHO);
    keys.bind("drop", PhysicalKey::from_code(code).expect("a known code"));
    keys
}

pub(crate) fn open(module: &Module, table: &Table) -> Harness<'static, App> {
    let assets = Arc::new(Assets::load(module));
    let stage = Stage::open(module, assets, Some(Seat(0)), table, surroundings("Ann"), bindings(module));
    let now = MatchTime(0);
    let outputs = Vec::new();
    let chat = String::new();
    let app = App { stage, now, outputs, has_left: false, shows_stage: true, shows_modal: false, chat };
    Harness::builder().with_context_setup(parlor_view::install).build_ui_state(frame, app)
}

pub(crate) fn echo() -> Harness<'static, App> {
    open(&ECHO, &Table::default())
}

pub(crate) fn message(json: Value) -> [News; 1] {
    [News::Message { body: Body::new(json.to_string()).expect("it has a type"), seq: 0, catch_up: false }]
}

fn bodies(outputs: Vec<Output>) -> Vec<Value> {
    let actions = outputs.into_iter().flat_map(|output| output.actions);
    actions.map(|action| serde_json::from_str(action.body.as_str()).expect("it is JSON")).collect()
}

pub(crate) fn kinds(outputs: Vec<Output>) -> Vec<String> {
    bodies(outputs).iter().map(|body| body["type"].as_str().expect("it has a type").to_owned()).collect()
}

/// What the screen has heard since the last call.
pub(crate) fn heard(app: &mut Harness<App>) -> Vec<String> {
    app.run();
    kinds(mem::take(&mut app.state_mut().outputs))
}

#[test]
fn an_action_shows_in_the_frame_of_its_input() {
    let mut app = echo();
    app.key_down(Key::Space);
    app.step();
    app.get_by_label("1 heard");

    let button = app.get_by_label("One").rect().center();
    app.drag_at(button);
    let pos = button;
    let button = egui::PointerButton::Primary;
    let modifiers = egui::Modifiers::NONE;
    app.event(egui::Event::PointerButton { pos, button, pressed: false, modifiers });
    app.step();
    app.get_by_label("2 heard");

    app.get_by_label("Note").focus();
    app.run();
    app.get_by_label("Note").type_text("x");
    app.step();
    app.get_by_label("4 heard");
    assert_eq!(heard(&mut app), ["Pressed(drop)", "Clicked(one)", "Released(drop)", "Edited(note, x)"]);
}

#[test]
fn shown_at_is_the_time_of_the_view_on_display() {
    let mut app = echo();
    app.state_mut().now = MatchTime(1000);
    app.step();
    app.state_mut().stage.tell(message(json!({ "type": "unseen" })));
    assert!(app.state_mut().stage.tick(MatchTime(1010)).actions.is_empty());
    app.state_mut().now = MatchTime(1016);
    app.key_down(Key::Space);
    app.step();
    let outputs = mem::take(&mut app.state_mut().outputs);
    assert_eq!(outputs.last().unwrap().actions[0].at, MatchTime(1016));
    assert_eq!(bodies(outputs)[0]["shown_at"], 1000);
}

#[test]
fn a_still_view_asks_for_nothing() {
    let mut app = echo();
    app.get_by_label("One").hover();
    app.run();
    assert_eq!((app.state().stage.next_frame(), app.state().stage.next_wake()), (None, None));
    assert_eq!(app.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay, std::time::Duration::MAX);
}

#[test]
fn a_hidden_screen_gets_its_news_and_wake_ups() {
    let mut app = echo();
    let stage = &mut app.state_mut().stage;
    stage.tell(message(json!({ "type": "turn", "wake_at": 500, "sound": "beep" })));
    assert_eq!(stage.next_wake(), Some(MatchTime(0)));
    let output = stage.tick(MatchTime(100));
    assert!(output.attention && output.sounds[0].clip.samples.iter().any(|sample| (0.05..=1.0).contains(sample)));
    assert_eq!((stage.next_wake(), stage.next_frame()), (Some(MatchTime(500)), Some(MatchTime(100))));
    assert!(stage.tick(MatchTime(499)).actions.is_empty());
    assert_eq!(kinds(vec![stage.tick(MatchTime(500))]), ["Woke"]);
    app.run();
    app.get_by_label("1 heard");
}

#[test]
fn the_screen_learns_of_new_nicks_and_keys() {
    let mut app = echo();
    app.get_by_label("Ann drops with Space");
    app.state_mut().stage.set_bindings(&with_drop_on("ShiftRight"));
    app.state_mut().stage.set_surroundings(surroundings("Bo"));
    app.key_down(Key::ShiftRight);
    assert_eq!(heard(&mut app), ["Pressed(drop)"]);
    app.get_by_label("Bo drops with Space or Right Shift");
    app.state_mut().stage.set_surroundings(surroundings("Bo"));
    assert_eq!(app.state().stage.next_wake(), None);
}

#[test]
fn the_stage_knows_the_language_its_size_and_whether_a_finger_is_used() {
    let mut app = echo();
    let conditions = app.state().stage.conditions.clone();
    assert_eq!((conditions.language.as_str(), conditions.touch), (parlor_words::language(), false));
    app.set_size(app.ctx.content_rect().size() - egui::vec2(100.0, 0.0));
    let (device_id, id, pos) = (egui::TouchDeviceId(0), egui::TouchId(0), egui::Pos2::ZERO);
    app.event(egui::Event::Touch { device_id, id, phase: egui::TouchPhase::Cancel, pos, force: None });
    app.run();
    assert_eq!(
        (app.state().stage.conditions.width, app.state().stage.conditions.touch),
        (conditions.width - 100.0, true)
    );
    app.event(egui::Event::MouseMoved(egui::Vec2::X));
    app.run();
    assert!(!app.state().stage.conditions.touch);
}
