//! The list of a player's correspondence matches, and making such a room.

use parlor_client_core::{GameForm, HostState, MatchGroup, Milestone, Purpose, Settings, Update, words};
use parlor_model::{HostTime, Manifest};
use parlor_protocol::GameInfo;
use serde_json::{Value, json};

use crate::correspondence::{DAY, OTHER, days_room, reset};
use crate::wire::{CODE, HASH, Wire, error};

fn line(code: &str, state: &str, your_move: bool, deadline: Option<u64>) -> Value {
    json!({
        "code": code, "game": "any", "hash": HASH, "state": state, "players": ["Ann", "Bo"], "free_seats": 0,
        "private": false, "standard": true, "days_per_move": 3, "your_move": your_move, "deadline": deadline,
    })
}

fn arrive(revision: u32) -> (Wire, HostState) {
    let mut wire = Wire::dialling("example.org", 1);
    let mut host = HostState::new(&mut wire.session);
    wire.revision = revision;
    wire.welcome(None);
    host.advance(&mut wire.session);
    (wire, host)
}

fn lists_asked_for(wire: &mut Wire) -> usize {
    wire.said().iter().filter(|request| *request == "my_matches").count()
}

#[test]
fn the_list_is_asked_for_after_each_welcome_and_at_most_once_a_second_but_never_of_an_old_host() {
    assert_eq!(lists_asked_for(&mut arrive(0).0), 0);
    let (mut wire, mut host) = arrive(1);
    assert_eq!(lists_asked_for(&mut wire), 1);
    for _ in 0..250 {
        wire.hear(json!({"type": "my_matches_changed"}));
        host.advance(&mut wire.session);
        wire.wait(10);
    }
    wire.wait(2000);
    assert_eq!(lists_asked_for(&mut wire), 3);

    wire.hear(error("rate_limited", None));
    assert_eq!(lists_asked_for(&mut wire), 1);
    wire.wait(1000);
    wire.cut();
    wire.welcome(None);
    host.advance(&mut wire.session);
    assert_eq!(lists_asked_for(&mut wire), 1);
}

#[test]
fn a_player_with_seats_arrives_at_the_list_which_has_a_part_for_each_kind() {
    let (mut wire, mut host) = arrive(1);
    let mut invitation = line("DDD234", "waiting", false, Some(7 * DAY));
    invitation["players"] = json!(["Ann"]);
    invitation["free_seats"] = json!(1);
    let mut live = line("LLL234", "playing", false, None);
    live["days_per_move"] = Value::Null;
    let list = json!({"type": "my_matches", "live": live, "matches": [
        line(CODE, "playing", true, Some(DAY / 24 + 120_000)), line("AAA234", "waiting", true, Some(DAY)),
        line("BBB234", "playing", false, Some(2 * DAY + DAY / 2)), invitation, line("CCC234", "waiting", false, None),
    ]});
    assert_eq!(host.none_waits(), "Loading…");
    wire.hear(list.clone());
    assert_eq!(host.advance(&mut wire.session), [Update::Milestone(Milestone::HoldsSeats)]);
    assert_eq!(host.none_waits(), "No match is waiting for you.");
    let lines = MatchGroup::ALL.into_iter().flat_map(|group| {
        let lines = host.match_lines(group, HostTime(0)).into_iter();
        lines.map(move |it| [group.title(), &it.text.title, &it.text.detail, &it.badge.text].join(" | "))
    });
    assert_eq!(
        Vec::from_iter(lines),
        [
            "Your move | any with Bo | 3 days a move | 1 h 2 min left",
            "Your move | any with Bo | 3 days a move · a new match is offered | 1 day left",
            "On another device | any with Bo | Live | Take over",
            "Finished | any with Bo | 3 days a move | See the result",
            "Waiting for others | any with Bo | 3 days a move | 2 days 12 h left",
            "Open invitations | any | 3 days a move · 1 free seat | Expires in 7 days",
        ]
    );
    assert_eq!(host.window_title(false), "(2) Parlor – Ann");

    wire.hear(list);
    assert_eq!(host.advance(&mut wire.session), [], "a later list leaves the player on their page");
}

#[test]
fn the_way_on_skips_round_the_matches_that_wait_and_after_a_move_leads_to_the_most_urgent() {
    let (mut wire, mut host) = arrive(1);
    let mut onward = |news: Value| {
        wire.hear(news);
        host.advance(&mut wire.session);
        let onward = host.onward(&wire.session).expect("a seat");
        (onward.label(), onward.next.map(|code| code.to_string()))
    };
    let list = |codes: &[&str]| {
        let matches = Vec::from_iter(codes.iter().map(|code| line(code, "playing", true, Some(DAY))));
        json!({"type": "my_matches", "matches": matches})
    };
    let skipped = onward(json!([list(&["AAA234", CODE, OTHER]), days_room(0), reset(0)]));
    assert_eq!(skipped, ("Skip", Some(OTHER.into())));
    assert_eq!(onward(days_room(1)), ("Next match", Some("AAA234".into())));
    assert_eq!(onward(list(&[CODE])), ("Your matches", None));
    assert_eq!(host.my_matches.waiting().count(), 0, "the room is newer than that list");
}

#[test]
fn the_days_for_a_move_are_offered_and_remembered_where_a_game_allows_them() {
    assert_eq!(Vec::from_iter(words::paces().map(|(days, _)| days.unwrap_or(0))), Vec::from_iter(0..=14));
    for (days_option, chosen, sent) in
        [(Some("days"), 3, json!(3)), (Some("days"), 15, Value::Null), (None, 3, Value::Null)]
    {
        let (mut wire, mut host) = arrive(1);
        let manifest = Manifest { id: "any".into(), days_option: days_option.map(Into::into), ..Manifest::default() };
        let form = GameForm::new(Purpose::NewRoom, "any");
        assert_eq!(form.offers_pace(&manifest), days_option.is_some());
        host.games = vec![GameInfo { hash: HASH, size: 1, manifest }];
        let mut settings = Settings::default();
        settings.of_game("any").days_per_move = Some(chosen);
        form.submit(&mut host, &mut wire.session, &mut settings);
        assert_eq!(wire.sent().last().expect("a request")["days_per_move"], sent);
    }
}

#[test]
fn over_days_the_options_that_could_set_a_clock_are_folded_away() {
    let number = |key, default: Option<u32>| {
        json!({
            "key": key, "label": "", "help": "", "kind": "integer", "min": 1, "max": 9, "default": default,
            "secret": false, "unrates": false,
        })
    };
    let options = [number("minutes", Some(5)), number("hands", None)];
    let manifest = serde_json::from_value(json!({"id": "any", "days_option": "days", "options": options})).unwrap();
    let shown = |form: GameForm, days| {
        let mut settings = Settings::default();
        settings.of_game("any").days_per_move = days;
        let options = GameForm::options_of(&manifest, form.is_over_days(&manifest, &settings), false);
        Vec::from_iter(options.map(|option| option.field.key.as_str()))
    };
    assert_eq!(shown(GameForm::new(Purpose::NewRoom, "any"), None), ["minutes", "hands"]);
    assert_eq!(shown(GameForm::new(Purpose::NewRoom, "any"), Some(3)), ["hands"]);
    assert_eq!(shown(GameForm::new(Purpose::PlayBots, "any"), Some(3)), ["minutes", "hands"]);
    assert_eq!(shown(GameForm::change(&serde_json::from_value(days_room(0)).unwrap()), None), ["hands"]);
}

#[test]
fn asking_for_the_room_that_one_is_in_leaves_no_wait_behind() {
    let (mut wire, mut host) = arrive(1);
    wire.hear(json!([{"type": "my_matches", "matches": [line(CODE, "playing", true, Some(DAY))]}, days_room(0)]));
    host.advance(&mut wire.session);
    host.join(&mut wire.session, CODE.parse().unwrap());
    assert!(host.is_opening_match());
    wire.hear(days_room(0));
    host.advance(&mut wire.session);
    assert!(!host.is_opening_match());
}
