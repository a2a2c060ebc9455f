use egui::{Event, Key, Modifiers, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use parlor_model::views::*;

use crate::build::*;
use crate::window::{Window, by};

fn board() -> Tree {
    column([node(Widget::Grid(grid(3, 3, 40.0, 2.0))).control("Board", Gestures::CLICK), button("Below")])
}

fn cell(column: u32, row: u32) -> (String, Gesture) {
    by("Board", Gesture::CellClicked(Cell { column, row }))
}

fn slider(value: f64) -> Tree {
    let slider = Slider { value, min: 10.0, max: 20.0, step: 2.0 };
    column([node(Widget::Slider(slider)).control("Bid", Gestures::empty()), button("Below")])
}

fn field(value: &str) -> Tree {
    let input = TextInput { value: value.into(), placeholder: "Type".into(), max_chars: 5 };
    node(Widget::TextInput(input)).control("Name", Gestures::empty())
}

fn pointer(x: f32, y: f32, change: PointerChange) -> (String, Gesture) {
    by("Field", Gesture::Pointer(Pointer { at: Point { x, y }, change }))
}

fn canvas() -> Tree {
    column([
        block("Above", 50.0, 50.0),
        node(Widget::Canvas(Vec::new())).size(66.0, 66.0).control("Field", Gestures::POINTER),
    ])
}

#[test]
fn a_button_is_clicked_by_pointer_keyboard_and_assistive_technology() {
    let mut window = Window::new(column([button("Hit"), button("Fold").disabled(), button("Stand")]));
    window.0.get_by_label("Hit").click();
    window.0.get_by_label("Fold").click();
    window.0.get_by_label("Fold").click_accesskit();
    window.0.get_by_label("Stand").click_accesskit();
    window.press(&[Key::Tab, Key::Enter, Key::ArrowDown, Key::Space]);
    assert_eq!(window.heard(), ["Hit", "Stand", "Hit", "Stand"].map(|id| by(id, Gesture::Clicked)));
    assert!(window.0.get_by_label("Fold").accesskit_node().is_disabled());
}

#[test]
fn holding_enter_clicks_once() {
    let mut window = Window::new(column([button("Discard")]));
    window.press(&[Key::Tab]);
    (0..3).for_each(|_| window.0.key_down(Key::Enter));
    assert_eq!(window.heard(), [by("Discard", Gesture::Clicked)]);
}

#[test]
fn only_the_control_in_front_is_clicked() {
    let mut window = Window::new(nest(Widget::Overlay, [canvas(), button("Front")]));
    window.click_at(window.rect("Field").center());
    assert_eq!(window.heard(), [by("Front", Gesture::Clicked)]);
}

#[test]
fn the_focus_stays_with_its_id_when_a_view_moves_or_disables_it() {
    let mut window = Window::new(column([button("A"), button("B")]));
    window.press(&[Key::Tab, Key::Tab]);
    window.change(column([button("B").disabled(), text("Wait"), button("A")]));
    window.press(&[Key::Enter]);
    window.change(nest(Widget::Row, [column([button("A")]), button("B")]));
    window.press(&[Key::Enter]);
    assert_eq!(window.heard(), [by("B", Gesture::Clicked)]);
}

#[test]
fn an_arrow_brings_the_focus_back_to_where_a_control_vanished() {
    let mut window = Window::new(column(["A", "B", "C", "D"].map(button)));
    window.press(&[Key::ArrowDown, Key::ArrowDown, Key::ArrowDown]);
    assert!(window.is_focused("C"));
    window.change(column(["A", "B", "D"].map(button)));
    window.press(&[Key::Enter, Key::ArrowUp]);
    assert!(window.is_focused("D"));
    assert_eq!(window.heard(), []);
}

#[test]
fn a_toggle_reports_the_other_state() {
    let mut window = Window::new(column([node(Widget::Toggle(true)).control("Hints", Gestures::empty())]));
    window.0.get_by_label("Hints").click();
    assert_eq!(window.heard(), [by("Hints", Gesture::Toggled(false))]);
}

#[test]
fn a_cell_is_chosen_by_pointer_or_by_name() {
    let mut window = Window::new(board());
    window.click_at(pos2(239.0, 81.0));
    window.0.get_by_label("Board, column 1, row 3").click();
    window.0.get_by_label("Board, column 2, row 1").click_accesskit();
    assert_eq!(window.heard(), [cell(2, 1), cell(0, 2), cell(1, 0)]);
}

#[test]
fn arrows_move_through_a_grid_and_out_at_its_edge() {
    let mut window = Window::new(board());
    window.press(&[Key::Tab, Key::Enter, Key::ArrowLeft, Key::ArrowDown]);
    window.change(board());
    window.press(&[Key::Enter, Key::ArrowDown, Key::Enter]);
    assert_eq!(window.heard(), [cell(1, 1), cell(0, 2), by("Below", Gesture::Clicked)]);
}

#[test]
fn a_dragged_slider_reports_each_step_once_and_stays_in_its_range() {
    let mut window = Window::new(slider(10.0));
    let rect = window.rect("Bid");
    window.0.hover_at(rect.left_center());
    window.0.drag_at(rect.left_center() + vec2(2.0, 0.0));
    for right in [130.0, 135.0, 700.0] {
        window.0.hover_at(rect.left_center() + vec2(right, 0.0));
    }
    window.0.drop_at(pos2(700.0, 20.0));
    assert_eq!(window.heard(), [14.0, 20.0].map(|value| by("Bid", Gesture::Slid(value))));
}

#[test]
fn a_slider_follows_keys_and_assistive_technology() {
    let mut window = Window::new(slider(14.0));
    window.press(&[Key::Tab, Key::ArrowRight, Key::ArrowLeft, Key::End]);
    window.0.get_by_label("Bid").set_value_accesskit(17.9);
    assert_eq!(window.heard(), [16.0, 12.0, 20.0, 18.0].map(|value| by("Bid", Gesture::Slid(value))));
    assert!(window.is_focused("Bid"));
}

#[test]
fn typed_text_survives_a_new_view_until_it_declares_another_value() {
    let mut window = Window::new(column([field("")]));
    window.press(&[Key::Tab]);
    window.0.get_by_label("Name").type_text("Ak");
    window.0.run();
    window.change(column([text("News"), field("")]));
    window.0.get_by_label("Name").type_text("agi Shigeru");
    window.press(&[Key::Enter]);
    let typed = [Gesture::Edited("Ak".into()), Gesture::Edited("Akagi".into()), Gesture::Submitted("Akagi".into())];
    assert_eq!(window.heard(), typed.map(|gesture| by("Name", gesture)));

    window.change(column([field("Ten")]));
    assert_eq!(window.0.get_by_label("Name").value().as_deref(), Some("Ten"));
}

#[test]
fn a_disabled_text_field_takes_nothing() {
    let mut window = Window::new(column([field("")]));
    window.press(&[Key::Tab]);
    window.change(column([field("").disabled()]));
    window.0.get_by_label("Name").type_text("x");
    window.press(&[Key::Enter]);
    assert_eq!(window.heard(), []);
}

#[test]
fn a_pressed_node_follows_the_pointer_outside_until_it_lets_go() {
    let mut window = Window::new(canvas());
    window.0.hover_at(pos2(20.0, 20.0));
    window.0.drag_at(pos2(20.0, 120.0));
    window.0.hover_at(pos2(400.0, 80.0));
    window.0.drop_at(pos2(400.0, 80.0));
    window.0.hover_at(pos2(410.0, 80.0));
    let expected = [
        pointer(10.0, 10.0, PointerChange::Press(PointerButton::Primary)),
        pointer(200.0, -10.0, PointerChange::Move),
        pointer(200.0, -10.0, PointerChange::Release(PointerButton::Primary)),
    ];
    assert_eq!(window.heard(), expected);
}

#[test]
fn the_wheel_is_reported_in_the_views_units_and_lost_focus_lets_go() {
    let mut window = Window::new(canvas());
    window.0.drag_at(pos2(20.0, 120.0));
    window.0.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, -6.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    });
    window.0.event(Event::WindowFocused(false));
    let changes = [PointerChange::Wheel(Point { x: 0.0, y: -3.0 }), PointerChange::Release(PointerButton::Primary)];
    assert_eq!(window.heard()[1..], changes.map(|change| pointer(10.0, 10.0, change)));
}

#[test]
fn the_keyboard_can_point() {
    let mut window = Window::new(canvas());
    window.press(&[Key::Tab, Key::ArrowRight, Key::Enter]);
    let primary = PointerButton::Primary;
    let changes = [PointerChange::Move, PointerChange::Press(primary), PointerChange::Release(primary)];
    assert_eq!(window.heard(), changes.map(|change| pointer(35.0, 33.0, change)));
}

#[test]
fn a_tooltip_shows_on_a_disabled_control() {
    let mut locked = button("Declare").disabled();
    locked.0.tooltip = Some("Choose 13 first".into());
    let mut window = Window::new(column([locked]));
    window.0.get_by_label("Declare").hover();
    window.0.run_steps(60);
    window.0.get_by_label("Choose 13 first");
}
