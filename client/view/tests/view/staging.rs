//! What a note makes a node do, other than move.

use egui::{Key, OutputCommand, pos2};
use egui_kittest::kittest::Queryable;
use parlor_model::views::*;

use crate::build::*;
use crate::film::Film;
use crate::window::{Window, by};

fn cell(column: u32, row: u32) -> Option<Cell> {
    Some(Cell { column, row })
}

fn staging(id: &str, gesture: StagingGesture) -> (String, Gesture) {
    by(id, Gesture::Staging(gesture))
}

fn dropped(id: &str, from: Option<Cell>, to: Option<Cell>) -> (String, Gesture) {
    staging(id, StagingGesture::CellDropped { from, target: "Board".into(), to })
}

/// Four by four cells of 50 units. The middle one, in column 1 and row 1, has a white square for its text.
fn board(gestures: Gestures) -> Tree {
    let mut cells = grid(4, 4, 50.0, 0.0);
    cells.looks.push(CellLook { text: Some(words("■", 30.0)), ..look(RED) });
    cells.cells[5] = 1;
    node(Widget::Grid(cells)).size(200.0, 200.0).control("Board", gestures).noted(|note| note.traits.cells = true)
}

fn drag(film: &mut Film, from: (f32, f32), to: (f32, f32)) {
    film.button(from.0, from.1, true);
    film.point(390.0, 290.0);
    film.point(to.0, to.1);
    film.button(to.0, to.1, false);
}

#[test]
fn a_cell_with_something_in_it_is_dragged_by_the_pointer() {
    let mut film = Film::new(table([board(Gestures::DRAG | Gestures::DROP)]));
    drag(&mut film, (25.0, 25.0), (125.0, 125.0));
    assert_eq!(film.heard, []);
    let [left, top, width, height] = film.bounds(WHITE).unwrap();
    film.button(75.0, 75.0, true);
    film.point(275.0, 175.0);
    assert_eq!(film.bounds(WHITE), Some([left + 200, top + 100, width, height]));
    film.button(275.0, 175.0, false);
    drag(&mut film, (75.0, 75.0), (175.0, 25.0));
    let picked_up = || staging("Board", StagingGesture::PickedUp(cell(1, 1)));
    let cancelled = staging("Board", StagingGesture::DragCancelled);
    assert_eq!(film.heard, [picked_up(), cancelled, picked_up(), dropped("Board", cell(1, 1), cell(3, 0))]);
}

#[test]
fn a_cell_is_dragged_by_the_keyboard() {
    let mut window = Window::new(table([board(Gestures::CLICK | Gestures::DRAG | Gestures::DROP)]));
    window.press(&[Key::Tab, Key::Space, Key::ArrowRight, Key::ArrowDown, Key::Enter, Key::Space]);
    let picked_up = staging("Board", StagingGesture::PickedUp(cell(1, 1)));
    let empty = by("Board", Gesture::CellClicked(Cell { column: 2, row: 2 }));
    assert_eq!(window.heard(), [picked_up, dropped("Board", cell(1, 1), cell(2, 2)), empty]);
}

fn pieces_on_a_board() -> Tree {
    let own = patch(BLUE, 50.0, 50.0).at(0.0, 150.0).key("own").control("Rook", Gestures::CLICK | Gestures::DRAG);
    let other = patch(BLUE, 50.0, 50.0).at(150.0, 0.0).key("other").label("Pawn");
    table([board(Gestures::CLICK | Gestures::DROP), own, other])
}

#[test]
fn a_piece_is_dropped_on_the_cell_under_the_pointer_through_other_pieces() {
    let mut film = Film::new(pieces_on_a_board());
    film.click(175.0, 25.0);
    drag(&mut film, (2.0, 152.0), (198.0, 48.0));
    drag(&mut film, (25.0, 175.0), (30.0, 180.0));
    let picked_up = || staging("Rook", StagingGesture::PickedUp(None));
    let clicked = by("Board", Gesture::CellClicked(Cell { column: 3, row: 0 }));
    let (far, own) = (dropped("Rook", None, cell(3, 0)), dropped("Rook", None, cell(0, 3)));
    assert_eq!(film.heard, [clicked, picked_up(), far, picked_up(), own]);

    let mut window = Window::new(pieces_on_a_board());
    window.press(&[Key::Tab, Key::Tab, Key::Space, Key::ArrowUp, Key::Enter]);
    assert_eq!(window.heard(), [picked_up(), dropped("Rook", None, cell(0, 2))]);
}

#[test]
fn a_drag_marks_only_the_cell_that_it_is_over() {
    let mut film = Film::new(pieces_on_a_board());
    film.button(2.0, 152.0, true);
    film.point(145.0, 145.0);
    let is_marked = |(x, y)| film.picture[(x, y)].0 != [255, 0, 0, 255];
    assert_eq!([(101, 101), (110, 110), (0, 0), (25, 25), (95, 110)].map(is_marked), [true, true, false, false, false]);
}

#[test]
fn hover_is_told_by_node_and_by_cell_and_ends_when_the_node_goes() {
    let hovering = |tree: Tree| tree.noted(|note| note.traits.hover = true);
    let chip = || hovering(patch(BLUE, 50.0, 50.0).at(300.0, 0.0).control("Chip", Gestures::empty()));
    let mut film = Film::new(table([hovering(board(Gestures::empty())), chip()]));
    for x in [10.0, 20.0, 60.0, 310.0, 320.0, 250.0, 310.0] {
        film.point(x, 10.0);
    }
    film.show(table([]));
    film.wait(1);
    let (on, off) = (|id, at| staging(id, StagingGesture::Hovered(at)), |id| staging(id, StagingGesture::Unhovered));
    let chip = [on("Chip", None), off("Chip")];
    assert_eq!(
        film.heard,
        [&[on("Board", cell(0, 0)), on("Board", cell(1, 0)), off("Board")][..], &chip, &chip].concat()
    );
}

#[test]
fn a_modal_node_takes_the_focus_and_all_input_and_gives_them_back() {
    let page = || column([button("Pass"), button("Promote")]);
    let choice = column([button("Queen"), button("Rook")]).at(200.0, 0.0).noted(|note| note.traits.modal = true);
    let mut window = Window::new(table([page()]));
    window.press(&[Key::Tab, Key::Tab]);
    window.change(table([page(), choice]));
    assert!(window.is_focused("Queen"));
    window.press(&[Key::Tab, Key::Tab, Key::Enter]);
    window.click_at(window.rect("Pass").center());
    assert_eq!(window.heard(), [by("Queen", Gesture::Clicked)]);
    window.change(table([page()]));
    assert!(window.is_focused("Promote"));
}

#[test]
fn the_focus_outlasts_a_pause_and_a_modal_node_that_came_in_one_gets_it() {
    let page = || column([button("Pass"), button("Promote")]);
    let choice = column([button("Queen")]).at(200.0, 0.0).noted(|note| note.traits.modal = true);
    let mut window = Window::new(table([page()]));
    window.press(&[Key::Tab, Key::Tab]);
    for (view, focused) in [(table([page()]), "Promote"), (table([page(), choice]), "Queen")] {
        window.0.state_mut().is_paused = true;
        window.change(view);
        window.0.state_mut().is_paused = false;
        window.0.run();
        assert!(window.is_focused(focused));
    }
}

#[test]
fn what_has_faded_or_is_face_down_takes_no_input_and_is_not_read() {
    let clear = |tree: Tree| tree.styled(|style| style.opacity = 0.0);
    let card = nest(Widget::Overlay, [button("Ace"), text("Back")]).noted(|note| note.side = Some(Side::Back));
    let gone = clear(column([button("Gone")]).key("gone"));
    let mut window = Window::new(table([clear(button("Hot spot")), gone, card]));
    let is_read = |label| window.0.query_by_label(label).is_some();
    assert_eq!(["Ace", "Gone", "Back", "Hot spot"].map(is_read), [false, false, true, true]);
    window.click_at(pos2(20.0, 20.0));
    assert_eq!(window.heard(), [by("Hot spot", Gesture::Clicked)]);
}

#[test]
fn a_scroll_follows_its_end_until_it_is_scrolled_away() {
    let log = |height| {
        let lines = column([block("Lines", 40.0, height), patch(RED, 40.0, 20.0)]);
        table([nest(Widget::Scroll, [lines]).size(100.0, 300.0).noted(|note| note.traits.follows_end = true)])
    };
    let mut film = Film::new(log(100.0));
    for height in [500.0, 700.0] {
        film.show(log(height));
        assert_eq!(film.bounds(RED), Some([0, 280, 40, 20]));
    }
    film.scroll(60.0, 50.0, 100.0);
    film.show(log(900.0));
    film.wait(2);
    assert_eq!(film.bounds(RED), None);
}

#[test]
fn a_disabled_card_keeps_a_click_from_the_one_beneath_it() {
    let card = |id, x| patch(RED, 60.0, 80.0).at(x, 0.0).key(id).control(id, Gestures::CLICK | Gestures::DRAG);
    let mut film = Film::new(table([card("Ace", 0.0), card("Two", 30.0).disabled()]));
    film.click(45.0, 40.0);
    drag(&mut film, (45.0, 40.0), (200.0, 200.0));
    film.click(15.0, 40.0);
    assert_eq!(film.heard, [by("Ace", Gesture::Clicked)]);
}

#[test]
fn a_click_copies() {
    let mut window = Window::new(column([button("Export").noted(|note| note.copies = Some("1. e4".into()))]));
    window.press(&[Key::Tab]);
    window.0.key_down(Key::Enter);
    window.0.step();
    assert_eq!(window.0.output().platform_output.commands, [OutputCommand::CopyText("1. e4".into())]);
    assert_eq!(window.heard(), [by("Export", Gesture::Clicked)]);
}

#[test]
fn escape_clicks_only_the_cancel_of_a_modal_node() {
    let modal = |other| column([button("Queen"), button(other)]).at(200.0, 0.0).noted(|note| note.traits.modal = true);
    let mut window = Window::new(table([button("cancel")]));
    window.press(&[Key::Escape]);
    window.change(table([button("cancel"), modal("Rook")]));
    window.press(&[Key::Escape]);
    assert_eq!(window.heard(), []);
    window.change(table([button("cancel"), modal("promotion:cancel")]));
    window.press(&[Key::Escape]);
    assert_eq!(window.heard(), [by("promotion:cancel", Gesture::Clicked)]);
}
