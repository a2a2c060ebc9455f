//! Input that has piled up, all of which reaches the window in one frame.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use parlor_model::views::{Gesture, Gestures, StagingGesture, Widget};

use crate::build::{block, button, nest};
use crate::window::{Window, by};

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn taps(keys: &[Key]) -> Vec<Event> {
    keys.iter().flat_map(|&it| [key(it, true), key(it, false)]).collect()
}

fn drag(from: Pos2, to: Pos2) -> [Event; 4] {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
}

fn tiles() -> Window {
    Window::new(nest(Widget::Row, ["a", "b", "c", "d", "e", "f"].map(button)))
}

fn hears(window: &mut Window, events: impl IntoIterator<Item = Event>) -> Vec<(String, Gesture)> {
    window.0.input_mut().events.extend(events);
    window.heard()
}

#[test]
fn each_arrow_moves_the_focus_and_enter_takes_what_it_has_reached() {
    use Key::{ArrowLeft as Left, ArrowRight as Right, Enter, Tab};
    let heard = hears(&mut tiles(), taps(&[Tab, Right, Right, Right, Enter, Right, Enter, Enter, Left, Left, Enter]));
    assert_eq!(heard, ["d", "e", "e", "c"].map(|id| by(id, Gesture::Clicked)));
}

#[test]
fn the_repeats_of_a_held_key_do_not_pile_up() {
    let held = std::iter::repeat_n(key(Key::ArrowRight, true), 4).chain([key(Key::ArrowRight, false)]);
    let events = taps(&[Key::Tab]).into_iter().chain(held).chain(taps(&[Key::Enter]));
    assert_eq!(hears(&mut tiles(), events), [by("b", Gesture::Clicked)]);
}

#[test]
fn each_click_lands_where_it_was_made() {
    let mut window = tiles();
    let order = ["c", "a", "a", "f"];
    let clicks = order.map(|id| window.rect(id).center()).into_iter().flat_map(|at| drag(at, at));
    let events: Vec<Event> = clicks.chain([Event::PointerMoved(Pos2::ZERO)]).collect();
    assert_eq!(hears(&mut window, events), order.map(|id| by(id, Gesture::Clicked)));
}

#[test]
fn a_click_counts_however_long_its_frames_take() {
    let mut window = tiles();
    let at = window.rect("b").center();
    window.0.input_mut().events.extend(drag(at, at));
    for seconds in [10.0, 20.0, 30.0] {
        window.0.input_mut().time = Some(seconds);
        window.0.step();
    }
    window.0.input_mut().time = None;
    assert_eq!(window.heard(), [by("b", Gesture::Clicked)]);
}

#[test]
fn a_whole_drag_is_dropped() {
    let parts = [("tile", Gestures::DRAG), ("pond", Gestures::DROP)];
    let mut window = Window::new(nest(Widget::Row, parts.map(|(id, takes)| block(id, 80.0, 80.0).control(id, takes))));
    let events = drag(window.rect("tile").center(), window.rect("pond").center());
    assert_eq!(
        hears(&mut window, events),
        [by("tile", Gesture::Staging(StagingGesture::PickedUp(None))), by("tile", Gesture::DroppedOn("pond".into()))]
    );
}
