//! Keyed nodes, frame by frame. A motion takes 12 frames, and after 6 it has gone seven eighths of its way.

use std::f32::consts::FRAC_PI_2;

use parlor_model::views::*;

use crate::build::*;
use crate::film::Film;
use crate::window::by;

fn card(x: f32, y: f32) -> Tree {
    patch(RED, 40.0, 20.0).at(x, y).key("card")
}

fn two_sided(side: Side) -> Tree {
    let sides = [patch(RED, 80.0, 20.0), patch(BLUE, 80.0, 20.0)];
    nest(Widget::Overlay, sides).size(80.0, 20.0).key("card").noted(|note| note.side = Some(side))
}

#[test]
fn a_node_glides_and_scales_on_the_clients_time_and_then_asks_for_no_frame() {
    let mut film = Film::new(table([card(0.0, 0.0)]));
    assert_eq!(film.bounds(RED), Some([0, 0, 40, 20]));
    film.wait(3);
    film.show(table([card(160.0, 80.0).size(120.0, 100.0)]));
    assert_eq!(film.bounds(RED), Some([0, 0, 40, 20]));
    film.wait(6);
    assert_eq!((film.bounds(RED), film.goes_on), (Some([140, 70, 110, 90]), true));
    film.wait(9);
    assert_eq!((film.bounds(RED), film.goes_on), (Some([160, 80, 120, 100]), false));
}

#[test]
fn a_node_turns_and_fades() {
    let mut film = Film::new(table([card(100.0, 100.0)]));
    film.show(table([card(100.0, 100.0).noted(|note| note.angle = FRAC_PI_2)]));
    film.wait(3);
    assert!(film.bounds(RED).is_some_and(|[.., width, height]| width > 35 && height > 35));
    film.wait(10);
    assert_eq!(film.bounds(RED), Some([110, 90, 20, 40]));

    film.show(table([card(100.0, 100.0).styled(|style| style.opacity = 0.0)]));
    film.wait(6);
    assert_eq!(film.picture[(120, 110)].0, [32, 0, 0, 255]);
}

#[test]
fn a_flip_narrows_one_side_and_widens_the_other() {
    let mut film = Film::new(table([two_sided(Side::Front)]));
    film.show(table([two_sided(Side::Back)]));
    let mut widths = Vec::new();
    for frames in [0, 2, 1, 10] {
        film.wait(frames);
        widths.push([RED, BLUE].map(|side| film.bounds(side).map_or(0, |[_, _, width, _]| width)));
    }
    assert_eq!(widths, [[80, 0], [20, 0], [0, 20], [0, 80]]);
}

#[test]
fn a_new_key_waits_where_it_comes_from_or_else_fades_in() {
    let deck = || patch(Color::Rgba(0), 20.0, 10.0).at(300.0, 200.0).key("deck");
    let dealt = || card(0.0, 0.0).moving(|motion| (motion.delay, motion.from) = (100, Some("deck".into())));
    for (before, after) in [(vec![deck()], vec![dealt()]), (Vec::new(), vec![dealt(), deck()])] {
        let mut film = Film::new(table(before));
        film.show(table(after));
        film.wait(5);
        assert_eq!(film.bounds(RED), Some([300, 200, 20, 10]));
        film.wait(14);
        assert_eq!(film.bounds(RED), Some([0, 0, 40, 20]));
    }
    let mut film = Film::new(table([]));
    film.show(table([dealt()]));
    film.wait(12);
    assert_eq!(film.picture[(20, 10)].0, [223, 0, 0, 255]);
}

#[test]
fn an_interrupted_motion_goes_on_from_where_it_is_and_the_same_view_again_does_not_disturb_it() {
    let mut film = Film::new(table([card(0.0, 0.0)]));
    film.show(table([card(160.0, 0.0)]));
    (0..5).for_each(|_| film.show(table([card(160.0, 0.0)])));
    film.show(table([card(0.0, 200.0)]));
    assert_eq!(film.bounds(RED), Some([140, 0, 40, 20]));
    film.wait(13);
    assert_eq!(film.bounds(RED), Some([0, 200, 40, 20]));
}

#[test]
fn a_node_that_must_wait_first_finishes_the_way_that_it_is_on() {
    let mut film = Film::new(table([card(0.0, 0.0)]));
    film.show(table([card(160.0, 0.0)]));
    film.show(table([card(0.0, 200.0).moving(|motion| motion.delay = 500)]));
    film.wait(15);
    assert_eq!(film.bounds(RED), Some([160, 0, 40, 20]));
}

#[test]
fn a_keyed_node_is_carried_by_the_one_around_it_and_leaves_it_without_a_jump() {
    let tray = |x, cards| table(cards).size(100.0, 100.0).at(x, 0.0).key("tray");
    let slow = || card(10.0, 10.0).moving(|motion| motion.millis = 5000);
    let mut film = Film::new(table([tray(0.0, vec![slow()])]));
    film.show(table([tray(160.0, vec![slow()])]));
    film.wait(5);
    film.show(table([tray(160.0, Vec::new()), card(0.0, 200.0)]));
    assert_eq!(film.bounds(RED), Some([150, 10, 40, 20]));

    film.wait(13);
    let turned = tray(160.0, vec![card(10.0, 10.0)]).noted(|note| note.angle = FRAC_PI_2).moving(|it| it.millis = 0);
    film.show(table([turned]));
    assert_eq!(film.bounds(RED), Some([0, 200, 40, 20]));
    film.wait(13);
    assert_eq!(film.bounds(RED), Some([230, 10, 20, 40]));
}

#[test]
fn scrolling_and_resizing_are_no_motion_and_a_node_leaves_a_scroll_from_where_it_is_seen() {
    let list = |cards| nest(Widget::Scroll, [table(cards).size(100.0, 900.0)]).size(100.0, 300.0);
    let view = || table([list(vec![card(0.0, 200.0)])]);
    let mut film = Film::new(view());
    film.scroll(60.0, 50.0, -100.0);
    film.show(view());
    assert_eq!(film.bounds(RED), Some([0, 100, 40, 20]));
    film.show(table([list(Vec::new()), card(200.0, 0.0)]));
    assert_eq!(film.bounds(RED), Some([0, 100, 40, 20]));

    let mut film = Film::new(table([card(200.0, 100.0)]));
    film.room = film.room * 0.5;
    film.show(table([card(200.0, 100.0)]));
    assert_eq!(film.bounds(RED), Some([100, 50, 20, 10]));
    film.set(View { width: 200.0, height: 150.0, ..table([card(0.0, 0.0)]).view() });
    film.wait(1);
    assert_eq!(film.bounds(RED), Some([0, 0, 40, 20]));
}

#[test]
fn a_dragged_node_is_in_front_leaves_no_copy_and_goes_on_from_where_it_is_let_go() {
    let view = |x| {
        let pile = patch(BLUE, 200.0, 100.0).at(100.0, 100.0).control("Pile", Gestures::DROP);
        table([card(x, 0.0).control("Card", Gestures::DRAG), pile])
    };
    for (home, has_new_view) in [(0, false), (320, true)] {
        let mut film = Film::new(view(0.0));
        film.button(10.0, 10.0, true);
        film.point(170.0, 170.0);
        film.wait(1);
        assert_eq!((film.bounds(RED), film.picture[(10, 10)].0), (Some([160, 160, 40, 20]), [0, 0, 0, 255]));
        if has_new_view {
            film.set(view(home as f32).view());
        }
        film.button(170.0, 170.0, false);
        film.wait(6);
        assert_eq!(film.bounds(RED), Some([(160 + 7 * home) / 8, 20, 40, 20]));
    }
}

#[test]
fn a_click_goes_by_the_final_place_and_follows_the_angle() {
    let clickable = |tree: Tree, id| tree.control(id, Gestures::CLICK);
    let mut film = Film::new(table([clickable(card(0.0, 0.0), "Card")]));
    film.show(table([clickable(card(200.0, 0.0), "Card").moving(|motion| motion.delay = 5000)]));
    film.click(20.0, 10.0);
    assert_eq!(film.heard, []);
    film.click(220.0, 10.0);
    assert_eq!(film.heard, [by("Card", Gesture::Clicked)]);

    let rod = clickable(patch(RED, 200.0, 20.0).at(100.0, 140.0), "Rod").noted(|note| note.angle = FRAC_PI_2 / 2.0);
    let mut film = Film::new(table([clickable(patch(BLUE, 200.0, 300.0), "Left"), rod]));
    for (x, y) in [(150.0, 100.0), (150.0, 200.0), (250.0, 100.0), (250.0, 200.0)] {
        film.click(x, y);
    }
    assert_eq!(film.heard, ["Rod", "Left", "Rod"].map(|id| by(id, Gesture::Clicked)));
}
