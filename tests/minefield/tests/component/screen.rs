//! The built screen's views, pictures and cost.

use minefield::rules::Tile;
use minefield_tests::{Duel, MODULE, SEATS, VIEWERS, discards, reference_games};
use parlor_model::views::{Gesture, Input, Shape, View, Widget};
use parlor_model::{Presence, Seat, limits};
use parlor_sandbox::{AssetKind, Player, Screen, ScreenEvent, Surroundings};
use serde_json::json;

use crate::start;

fn open(duel: &mut Duel, viewer: Option<Seat>) -> Screen {
    let player = |nick: &str| Player { nick: nick.into(), bot: false, presence: Presence::Here };
    let settings = [("tile_labels".into(), json!(true))].into_iter().collect();
    let surroundings =
        Surroundings { players: vec![player("Kaiji"), player("Muraoka")], settings, ..Surroundings::default() };
    let mut screen = MODULE.screen(viewer, &duel.table, &surroundings).expect("the screen opens");
    let news: Vec<_> = duel.catch_up(viewer).into_iter().map(ScreenEvent::News).collect();
    screen.update(duel.now, duel.now, &news).expect("the screen works");
    screen
}

fn pictures(view: &View) -> impl Iterator<Item = &str> {
    let shapes = view.nodes.iter().flat_map(|node| match &node.widget {
        Widget::Canvas(shapes) => &shapes[..],
        _ => &[],
    });
    shapes.filter_map(|shape| if let Shape::Image(placed) = shape { Some(&*placed.image.asset) } else { None })
}

#[test]
fn every_view_of_a_match_is_valid_and_has_its_pictures() {
    let assets = MODULE.assets().unwrap();
    let exists = |name: &str| assets.iter().any(|asset| asset.name == name && asset.kind == AssetKind::Image);
    assert!(Tile::all().all(|tile| exists(&tile.to_string())));

    let mut views = vec![MODULE.cover().unwrap().unwrap()];
    for game in &reference_games()[..4] {
        let mut duel = start(game);
        let mut draw_all = |duel: &mut Duel| views.extend(VIEWERS.map(|it| open(duel, it).draw(1.6).unwrap().view));
        draw_all(&mut duel);
        duel.send_hands(&game["hands"]);
        for (seat, action) in discards(game) {
            duel.play(seat, &action);
            draw_all(&mut duel);
        }
    }
    assert!(views.iter().all(|view| pictures(view).count() > 0 && pictures(view).all(exists)));
}

#[test]
fn suggesting_a_hand_takes_a_small_slice_of_each_frame() {
    let mut duel = start(&reference_games()[0]);
    let mut screen = open(&mut duel, Some(SEATS[0]));
    let press = |id: &str| ScreenEvent::Input(Input { id: id.into(), gesture: Gesture::Pressed });
    let mut events = vec![press("suggest")];
    for frame in 1.. {
        let fuel = screen.fuel_used();
        let reaction = screen.update(duel.now, duel.now, &std::mem::take(&mut events)).unwrap();
        screen.draw(1.6).unwrap();
        assert!(screen.fuel_used() - fuel < limits::CALL_FUEL / 5);
        if reaction.wake_at != Some(duel.now) {
            assert!(frame > 1);
            break;
        }
    }
    let actions = screen.update(duel.now, duel.now, &[press("confirm")]).unwrap().actions;
    duel.play(SEATS[0], &serde_json::from_str(actions[0].body.as_str()).unwrap());
}
