use std::time::Duration;

use parlor_client_core::Fetch;
use parlor_client_core::replay::{ReplayLink, Transport, ViewerChoice};
use parlor_model::{MatchTime, Seat};

/// A minute's thought, a move with a quick answer, and ten minutes until the third.
fn game_of_turns() -> Transport {
    let mut transport = Transport::new(700_000);
    transport.set_moves(&[60_000, 60_300, 660_000].map(MatchTime));
    transport
}

#[test]
fn a_game_of_turns_plays_every_move_and_none_of_the_waiting() {
    let mut transport = game_of_turns();
    let mut frames_by_move = [0; 4];
    while transport.is_playing() {
        frames_by_move[transport.moves_made()] += 1;
        transport.advance(Duration::from_millis(100));
    }
    assert_eq!(frames_by_move, [13, 3, 13, 43]);
}

#[test]
fn a_step_is_one_move_and_pauses() {
    let mut transport = game_of_turns();
    let positions = [1, 1, 1, 1, -1, -1, -1, -1].map(|steps| {
        transport.step(steps);
        transport.position().0
    });
    assert_eq!(positions, [60_299, 61_500, 703_000, 703_000, 61_500, 60_299, 1200, 1200]);
    assert!(!transport.is_playing());
}

#[test]
fn a_real_time_game_keeps_its_time_and_steps_by_five_seconds() {
    let mut transport = Transport::new(700_000);
    transport.step(1);
    (0..20).for_each(|_| transport.advance(Duration::from_millis(100)));
    assert_eq!((transport.position(), transport.is_playing()), (MatchTime(7000), true));
}

#[test]
fn the_clock_ends_at_the_length_that_the_history_gives() {
    let mut transport = Transport::new(61_900);
    assert_eq!(transport.reading(), "0:00 / 1:01");
    transport.seek(transport.end());
    assert_eq!(transport.reading(), "1:01 / 1:01");
}

#[test]
fn a_link_is_read_as_it_is_pasted() {
    for (page, file) in [
        (
            "https://example.org/replays/replay/0101010101010101?key=0a1b",
            "https://example.org/replays/replays/0101010101010101.json?key=0a1b",
        ),
        ("http://[::1]:7420/replay/0101010101010101", "http://[::1]:7420/replays/0101010101010101.json"),
    ] {
        for pasted in [page.into(), file.into(), format!(" <{page}>.\n"), format!(" <{file}>.\n")] {
            let link = ReplayLink::parse(&pasted).unwrap();
            assert_eq!((link.to_string(), Fetch::replay(&link, None).url), (page.into(), file.into()));
        }
    }
    for other in ["example.org/room/ABC234", "data/replays/0101010101010101.json", "http://example.org/replays/x.json"]
    {
        assert_eq!(ReplayLink::parse(other), None);
    }
}

#[test]
fn a_viewers_timeline_is_asked_for_beside_the_key() {
    let url = |page, viewer| Fetch::replay_for(&ReplayLink::parse(page).unwrap(), None, viewer).url;
    let (public, private) = ("http://a/replay/0101010101010101", "http://a/replay/0101010101010101?t=1&key=0a");
    assert_eq!(url(public, ViewerChoice::Own), "http://a/replays/0101010101010101.json?viewer=own");
    assert_eq!(url(private, ViewerChoice::Seat(Seat(2))), "http://a/replays/0101010101010101.json?key=0a&viewer=2");
}
