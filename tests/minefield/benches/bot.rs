//! The bot's figures in `docs/games/minefield.md`: `cargo bench -p minefield-tests [-- DEALS]`.

use std::time::Instant;

use minefield_tests::trial::{Discarder, Fate, Trial};
use minefield_tests::{discards, reference_games};
use parlor_test_support::Served;
use serde_json::json;

const DISCARDERS: [Discarder; 3] = [Discarder::Bot, Discarder::Careful, Discarder::Random];

fn main() {
    let deals = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(200).max(1);
    let mut found = 0;
    let mut possible = 0;
    let mut fates = Vec::new();
    let (mut times, mut calls, mut fuel, mut call_fuel) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for trial in (0..deals).map(Trial::new) {
        found += usize::from(trial.bot_found_a_win());
        possible += usize::from(trial.exhaustive_search_finds_a_win());
        fates.push(DISCARDERS.map(|discarder| trial.play(discarder)));
        let bot = &trial.builders[0];
        times.push(bot.time.as_secs_f64() * 1e3);
        calls.push(bot.longest_call.as_secs_f64() * 1e3);
        fuel.push(bot.fuel() as f64 / 1e6);
        call_fuel.push(bot.most_fuel_in_a_call as f64 / 1e6);
    }

    println!("Of {deals} deals, {possible} have a hand that can win at mangan. The bot found one in {found}.\n");
    println!("| A deal's search | Median | Most |\n|---|---|---|");
    let costs =
        [("Time, ms", times), ("Longest call, ms", calls), ("Fuel, M", fuel), ("Fuel in one call, M", call_fuel)];
    costs.into_iter().for_each(print_row);
    println!("\n| A discard's round trip in another room | Median | Most |\n|---|---|---|");
    print_row(("With no bot, ms", round_trips(false)));
    print_row(("While a bot searches, ms", round_trips(true)));
    println!("\n| Discards | Dealt in | Drew | Won |\n|---|---|---|---|");
    for (index, discarder) in DISCARDERS.into_iter().enumerate() {
        let count = |fate| fates.iter().filter(|fates| fates[index] == fate).count();
        let [lost, drew, won] =
            [Fate::DealtIn, Fate::Drew, Fate::Won].map(|fate| count(fate) as f64 * 100.0 / deals as f64);
        println!("| {discarder:?} | {lost:.1}% | {drew:.1}% | {won:.1}% |");
    }
}

fn print_row((name, mut figures): (&str, Vec<f64>)) {
    figures.sort_by(f64::total_cmp);
    println!("| {name} | {:.1} | {:.1} |", figures[figures.len() / 2], figures[figures.len() - 1]);
}

/// Times each discard of two reference games on a real host. Just before each, a bot can be given a new deal.
fn round_trips(with_bots: bool) -> Vec<f64> {
    let host = Served::start(&[parlor_games::MINEFIELD]);
    let (mut times, mut bystanders) = (Vec::new(), Vec::new());
    for (number, game) in reference_games()[..2].iter().enumerate() {
        let mut players = ["A", "B"].map(|nick| host.hello(&format!("{nick}{number}")));
        let code = players[0].create("minefield", json!({ "deal": game["deal"], "east": game["east"] }));
        players[1].enter("join_room", &code);
        for (seat, player) in players.iter_mut().enumerate() {
            player.expect_game("phase_one");
            player.act(json!({ "type": "hand", "hand": game["hands"][seat] }));
        }
        for (seat, action) in discards(game) {
            let player = &mut players[seat.index()];
            player.expect_game("your_move");
            if with_bots {
                let mut bystander = host.hello(&format!("C{}", bystanders.len()));
                bystander.create("minefield", json!({}));
                bystander.send(json!({ "type": "add_bot" }));
                bystander.expect_game("phase_one");
                bystanders.push(bystander);
            }
            let started = Instant::now();
            player.act(action);
            player.expect_game("discarded");
            times.push(started.elapsed().as_secs_f64() * 1e3);
        }
    }
    times
}
