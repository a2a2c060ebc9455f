//! Snapshots and catch-ups change nothing.

use parlor_sdk::Random;

use crate::player::{HARD, ME, RIVAL, start};

#[test]
fn a_referee_restored_at_every_event_says_the_same() {
    for seed in 0..8 {
        let [steady, restored] = [false, true].map(|restores| {
            let mut game = start(|game| {
                let game = game.seed(seed).bot(ME, 1).bot(RIVAL, HARD);
                if restores { game.restore_at_every_event() } else { game }
            });
            (game.run_to_end(), game.transcript(ME).json.clone())
        });
        assert!(steady.1.len() > 20);
        assert_eq!(steady, restored);
    }
}

#[test]
fn a_catch_up_gives_a_spectator_the_same_view_as_having_watched() {
    for seed in 0..4 {
        let mut game = start(|game| game.seed(seed).bot(ME, 0).bot(RIVAL, 1));
        let (watcher, newcomer) = (game.watch(), game.watch());
        while game.outcome().is_none() {
            game.advance(310);
            game.input(watcher, []);
            game.reopen(newcomer);
            assert!(game.frame(watcher) == game.frame(newcomer), "the views differ at {:?}", game.now());
        }
    }
}

#[test]
fn a_catch_up_gives_a_player_the_same_view_and_no_sounds() {
    let (mut game, mut random) = (start(|game| game.bot(RIVAL, HARD)), Random::from_number(0));
    while game.outcome().is_none() {
        game.advance(random.range(100..900));
        game.tap(ME, if random.chance(0.8) { "overlap" } else { "stack" });
        game.input(ME, []);
        let before = game.frame(ME);
        let sounds = game.transcript(ME).sounds.len();
        game.reopen(ME);
        assert!(game.frame(ME) == before, "the views differ at {:?}", game.now());
        assert_eq!(game.transcript(ME).sounds.len(), sounds);
    }
}
