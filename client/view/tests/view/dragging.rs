use egui::{Event, Key, pos2, vec2};
use egui_kittest::kittest::Queryable;
use parlor_model::views::{Gesture, Gestures, StagingGesture};

use crate::build::*;
use crate::window::{Window, by};

fn part(label: &str, gestures: Gestures) -> Tree {
    block(label, 60.0, 40.0).control(label, gestures)
}

fn table(card: Gestures) -> Tree {
    column([part("Card", card), button("Pass"), part("Pile", Gestures::DROP), part("Bin", Gestures::DROP)])
}

fn dropped(target: &str) -> (String, Gesture) {
    by("Card", Gesture::DroppedOn(target.into()))
}

fn picked_up() -> (String, Gesture) {
    by("Card", Gesture::Staging(StagingGesture::PickedUp(None)))
}

fn cancelled() -> (String, Gesture) {
    by("Card", Gesture::Staging(StagingGesture::DragCancelled))
}

fn lift(window: &mut Window) {
    let card = window.rect("Card").center();
    window.0.hover_at(card);
    window.0.drag_at(card);
    window.0.hover_at(card + vec2(30.0, 0.0));
    window.0.run();
}

fn drop_on(window: &mut Window, label: &str) {
    let target = window.rect(label).center();
    window.0.hover_at(target);
    window.0.drop_at(target);
}

#[test]
fn a_drag_survives_a_new_view() {
    let mut window = Window::new(table(Gestures::DRAG));
    lift(&mut window);
    window.change(column([part("Bin", Gestures::DROP), column([part("Card", Gestures::DRAG)])]));
    drop_on(&mut window, "Bin");
    assert_eq!(window.heard(), [picked_up(), dropped("Bin")]);
}

#[test]
fn a_drag_is_cancelled_off_a_target_by_escape_by_losing_the_focus_or_when_its_node_goes() {
    let mut window = Window::new(table(Gestures::DRAG | Gestures::CLICK));
    lift(&mut window);
    window.0.drop_at(pos2(700.0, 500.0));
    lift(&mut window);
    window.press(&[Key::Escape]);
    drop_on(&mut window, "Bin");
    lift(&mut window);
    window.0.event(Event::WindowFocused(false));
    window.0.event(Event::WindowFocused(true));
    drop_on(&mut window, "Bin");
    lift(&mut window);
    window.change(column([part("Bin", Gestures::DROP)]));
    drop_on(&mut window, "Bin");
    assert_eq!(window.heard(), vec![[picked_up(), cancelled()]; 4].concat());
}

#[test]
fn the_keyboard_picks_up_goes_from_target_to_target_and_drops() {
    let mut window = Window::new(table(Gestures::DRAG));
    window.press(&[Key::Tab, Key::Enter]);
    assert!(window.is_focused("Pile"));
    window.change(table(Gestures::DRAG));
    window.press(&[Key::Tab, Key::Enter]);
    assert_eq!(window.heard(), [picked_up(), dropped("Bin")]);
    assert!(window.is_focused("Card"));
}

#[test]
fn enter_clicks_and_space_picks_up_a_node_that_takes_both() {
    let mut window = Window::new(table(Gestures::DRAG | Gestures::CLICK));
    window.press(&[Key::Tab, Key::Space, Key::Escape, Key::Enter, Key::Space, Key::Space]);
    assert_eq!(window.heard(), [picked_up(), cancelled(), by("Card", Gesture::Clicked), picked_up(), dropped("Pile")]);
}

#[test]
fn two_clicks_stand_in_for_a_drag() {
    let mut window = Window::new(table(Gestures::DRAG));
    window.0.get_by_label("Card").click();
    window.0.run();
    window.0.get_by_label("Bin").click();
    assert_eq!(window.heard(), [picked_up(), dropped("Bin")]);
}
