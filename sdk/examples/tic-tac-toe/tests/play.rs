use parlor_sdk::testing::Match;
use parlor_sdk::turns::{Turn, TurnBased};
use parlor_sdk::{MatchTime, Outcome, Random, Seat};
use tic_tac_toe::{Move, TicTacToe};

/// Clicks the cells in turn, over a slow connection.
fn played(cells: &[usize]) -> Match<TicTacToe> {
    let mut game = Match::builder()
        .lag(200, 50)
        .start()
        .expect("the match starts");
    for (cell, seat) in cells.iter().zip(Seat::all(2).cycle()) {
        game.advance(400);
        game.click(seat, &cell.to_string());
    }
    game
}

#[test]
fn three_in_a_line_win() {
    let mut game = played(&[0, 3, 4, 5, 8]);
    assert_eq!(game.run_to_end(), Outcome::winner(Seat(0), 2));
    assert!(game.view(Seat(0)).shows("You win") && game.view(Seat(1)).shows("Player 1 wins"));
}

#[test]
fn a_full_board_without_a_line_is_a_tie() {
    assert_eq!(
        played(&[0, 1, 2, 4, 3, 5, 7, 6, 8]).run_to_end(),
        Outcome::tie(2)
    );
}

#[test]
fn a_mark_shows_before_the_referee_has_heard_of_it() {
    let game = played(&[4]);
    assert!(game.view(Seat(0)).find("Row 2, column 2 X").is_some());
    assert_eq!(game.transcript(Seat(0)).messages.len(), 1);
}

#[test]
fn a_taken_cell_a_cell_off_the_board_and_a_move_out_of_turn_are_refused() {
    let mut game = played(&[4]);
    game.advance(400);
    game.send(Seat(1), Move::Mark { cell: 4 });
    game.send(Seat(1), Move::Mark { cell: 9 });
    game.send(Seat(0), Move::Mark { cell: 0 });
    game.advance(400);
    assert_eq!(
        game.transcript(Seat(1)).refusals,
        ["Choose a free cell, from 0 to 8."; 2]
    );
    assert_eq!(game.transcript(Seat(0)).refusals, ["It is not your move."]);
}

#[test]
fn the_bot_blocks_a_line() {
    for seed in 0..20 {
        let mut game = Match::<TicTacToe>::builder()
            .seed(seed)
            .bot(Seat(1), 0)
            .start()
            .unwrap();
        game.send(Seat(0), Move::Mark { cell: 4 });
        game.advance(2_000);
        let is_free = |game: &Match<_>, cell: usize| {
            game.view(Seat(0))
                .find(&cell.to_string())
                .unwrap()
                .is_enabled()
        };
        let threat = (0..4)
            .find(|&cell| is_free(&game, cell) && is_free(&game, 8 - cell))
            .unwrap();
        game.click(Seat(0), &threat.to_string());
        game.advance(2_000);
        assert!(!is_free(&game, 8 - threat) && game.outcome().is_none());
    }
}

/// Tries every line of play against the strongest bot, and returns how many there were.
fn never_loses(state: &TicTacToe, bot: Seat, random: &mut Random) -> usize {
    if let Some(outcome) = state.outcome() {
        assert_ne!(outcome, Outcome::winner(bot.other(), 2));
        return 1;
    }
    let mover = if state.awaits(bot) { bot } else { bot.other() };
    let mut moves = state.moves(mover);
    if mover == bot {
        let mut search = state.search(bot, 0).expect("a search");
        while search.step(random).is_some() {}
        moves = vec![search.best().expect("a move")];
    }
    let lines = moves.into_iter().map(|chosen| {
        let mut next = state.clone();
        let mut turn = Turn::new(MatchTime::ZERO, random.fork());
        next.play(mover, chosen, &mut turn).expect("a legal move");
        never_loses(&next, bot, random)
    });
    lines.sum()
}

#[test]
fn the_generated_bot_never_loses() {
    for (seed, bot) in (0..).zip(Seat::all(2)) {
        let mut random = Random::from_number(seed);
        assert!(never_loses(&TicTacToe::default(), bot, &mut random) > 50);
    }
}

#[test]
fn the_whole_game_fits_in_100_lines() {
    assert!(include_str!("../src/lib.rs").lines().count() <= 100);
}
