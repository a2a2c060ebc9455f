use egui::{Key, Rect, pos2, vec2};
use egui_kittest::kittest::Queryable;
use parlor_model::MatchTime;
use parlor_model::views::{Align, Countdown, Gesture, Justify, PlacedText, Point, Shape, Widget};

use crate::build::*;
use crate::window::{Window, by};

/// From the view's units.
fn at(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_min_size(pos2(x, y), vec2(width, height)) * 2.0
}

#[test]
fn a_row_shares_its_spare_room_inside_its_padding() {
    let grown = |label, share| node(Widget::Row).label(label).styled(|style| style.grow = share);
    let row = nest(Widget::Row, [block("A", 60.0, 20.0), grown("B", 1.0), grown("C", 2.0)]);
    let window = Window::new(row.styled(|style| (style.gap, style.padding_x, style.padding_y) = (10.0, 10.0, 5.0)));
    let expected = [at(10.0, 5.0, 60.0, 20.0), at(80.0, 5.0, 100.0, 290.0), at(190.0, 5.0, 200.0, 290.0)];
    assert_eq!(["A", "B", "C"].map(|label| window.rect(label)), expected);
}

#[test]
fn a_fixed_size_does_not_shrink_and_an_offset_moves_nothing_else() {
    let moved = block("A", 300.0, 20.0).styled(|style| style.offset = Point { x: 3.0, y: 7.0 });
    let window = Window::new(nest(Widget::Row, [moved, block("B", 300.0, 20.0)]));
    assert_eq!([window.rect("A"), window.rect("B")], [at(3.0, 7.0, 300.0, 20.0), at(300.0, 0.0, 300.0, 20.0)]);
}

#[test]
fn a_wrap_continues_on_the_next_line() {
    let window = Window::new(nest(Widget::Wrap, ["A", "B", "C"].map(|label| block(label, 150.0, 20.0))));
    assert_eq!(window.rect("C"), at(0.0, 20.0, 150.0, 20.0));
}

#[test]
fn an_overlay_places_or_stretches_each_child_on_its_own() {
    let children = || [node(Widget::Row).label("Unsized"), block("Sized", 100.0, 50.0)];
    let mut window = Window::new(nest(Widget::Overlay, children()));
    assert_eq!(window.rect("Unsized"), at(0.0, 0.0, 400.0, 300.0));
    let placed = |style: &mut parlor_model::views::Style| (style.align, style.justify) = (Align::End, Justify::Center);
    window.change(nest(Widget::Overlay, children()).styled(placed));
    assert_eq!(window.rect("Sized"), at(150.0, 250.0, 100.0, 50.0));
    window.change(column([nest(Widget::Overlay, children())]));
    assert_eq!(window.rect("Unsized"), at(0.0, 0.0, 100.0, 50.0));
}

#[test]
fn text_wraps_to_the_room_beside_its_neighbour() {
    let long = "Words that go on for far longer than one line of this view could ever hold.";
    let row = nest(Widget::Row, [block("Picture", 200.0, 10.0), text(long)]);
    let window = Window::new(nest(Widget::Column, [row, text("Short")]));
    let (long, short) = (window.rect(long), window.rect("Short"));
    assert!(long.left() == 400.0 && long.right() <= 800.0, "{long:?}");
    assert!(long.height() > 2.5 * short.height() && short.top() == long.bottom(), "{long:?} {short:?}");
}

fn list(children: impl IntoIterator<Item = Tree>) -> Tree {
    let panel = nest(Widget::Column, [nest(Widget::Scroll, children)]);
    nest(Widget::Column, [panel, block("Footer", 400.0, 50.0)])
}

#[test]
fn a_long_list_scrolls_to_the_focus_and_leaves_its_neighbours_in_view() {
    let mut window = Window::new(list((1..=12).map(|number| button(&format!("Item {number}")))));
    assert_eq!(window.rect("Footer"), at(0.0, 250.0, 400.0, 50.0));
    assert!(window.rect("Item 12").top() > 500.0);
    window.press(&[Key::Tab; 13]);
    assert!(window.rect("Item 12").bottom() <= 501.0, "{:?}", window.rect("Item 12"));
    window.0.get_by_label("Item 12").click();
    assert_eq!(window.heard(), [by("Item 12", Gesture::Clicked)]);
}

#[test]
fn what_is_scrolled_out_of_view_cannot_be_clicked() {
    let mut window = Window::new(list((1..=12).map(|number| button(&format!("Item {number}")))));
    window.click_at(window.rect("Footer").center());
    assert_eq!(window.heard(), []);
}

#[test]
fn a_list_of_mere_text_scrolls_by_keyboard() {
    let mut window = Window::new(list((1..=40).map(|number| text(&format!("Line {number}")))));
    window.press(&[Key::Tab, Key::ArrowDown, Key::PageDown]);
    assert_eq!(window.rect("Line 1").top(), -580.0);
}

#[test]
fn text_on_a_canvas_is_announced() {
    let score = PlacedText { at: Point { x: 20.0, y: 30.0 }, text: words("3 : 1", 16.0), angle: 0.0 };
    let window = Window::new(node(Widget::Canvas(vec![Shape::Text(score)])).label("Field"));
    assert!(window.rect("Field").contains_rect(window.rect("3 : 1")));
}

#[test]
fn a_countdown_asks_for_frames_until_it_ends() {
    let mut window = Window::new(column([node(Widget::Countdown(Countdown { from: 0, until: 90_000, color: RED }))]));
    let mut numbers = Vec::new();
    window.0.state_mut().now = MatchTime(28_500);
    for _ in 0..400 {
        window.0.step();
        numbers.push(window.0.get_by_label("Time left").value().unwrap());
        let Some(next) = window.0.state().changes_at else { break };
        window.0.state_mut().now = next;
    }
    numbers.dedup();
    assert_eq!(numbers[..4], ["1:02", "1:01", "1:00", "59"]);
    assert_eq!((numbers.len(), window.0.state().now, window.0.state().changes_at), (63, MatchTime(90_000), None));
}

#[test]
fn children_that_just_fill_a_scrolling_area_do_not_make_it_scroll() {
    for tenths in 0..10 {
        let fraction = tenths as f32 / 10.0;
        let filler = block("filler", 50.0, 10.0).styled(|style| style.grow = 1.0);
        let list = nest(Widget::Scroll, [filler]).size(100.0, 100.3);
        let window = Window::new(column([block("above", 10.0, 10.0 + fraction), list]));
        assert!(window.0.query_by_label("Scrolling area").is_none(), "{fraction} lower");
    }
}
