//! The referee's part is in `wire` and `replays`.

use parlor_model::views::{Gesture, Input};
use parlor_model::{MatchTime, News, Options, Presence, Seat, Seed, Table};
use parlor_sandbox::{Player, ScreenEvent, Surroundings};
use serde_json::json;

use crate::LANTERNS;

fn table() -> Table {
    Table { options: LANTERNS.manifest().complete_options(&Options::new()).expect("defaults"), ..Table::default() }
}

fn street(lit_by: [Option<u8>; 9]) -> News {
    let body = json!({"type": "street", "lit_by": lit_by, "ends_at": 10_000}).to_string();
    News::Message { body: parlor_model::Body::new(body).expect("a message"), seq: 0, catch_up: false }
}

#[test]
fn a_module_of_v1_shows_its_assets_and_its_cover() {
    let names: Vec<_> = LANTERNS.assets().unwrap().into_iter().map(|asset| asset.name).collect();
    assert_eq!(names, ["flare", "dot"]);
    assert_eq!(LANTERNS.cover().unwrap().unwrap().width, 320.0);
}

#[test]
fn its_screen_draws_what_it_hears_and_acts_on_a_key() {
    let player = Player { nick: "Ann".into(), bot: false, presence: Presence::Here };
    let settings = serde_json::from_value(json!({"loud": true})).unwrap();
    let around = Surroundings { players: vec![player; 2], settings, ..Surroundings::default() };
    let mut screen = LANTERNS.screen(Some(Seat(0)), &table(), &around).unwrap();
    let heard = ScreenEvent::News(street([Some(1), None, None, None, None, None, None, None, None]));
    let pressed = ScreenEvent::Input(Input { id: "middle".into(), gesture: Gesture::Pressed });
    let reaction = screen.update(MatchTime(100), MatchTime(90), &[heard, pressed]).unwrap();
    assert_eq!(reaction.actions[0].body.as_str(), r#"{"type":"light","lantern":4}"#);
    assert_eq!((reaction.actions[0].at, reaction.sounds[0].asset.as_str()), (MatchTime(90), "flare"));
    assert!(format!("{:?}", screen.draw(1.5).unwrap().view).contains("2 lit"));
}

#[test]
fn its_bot_lights_the_last_lantern() {
    let mut bot = LANTERNS.bot(Seat(1), 1, Seed([7; 32]), &table()).unwrap();
    let mut lit_by = [Some(0); 9];
    lit_by[6] = None;
    let reaction = bot.update(MatchTime(5000), &[street(lit_by)]).unwrap();
    assert_eq!(reaction.actions[0].body.as_str(), r#"{"type":"light","lantern":6}"#);
}
