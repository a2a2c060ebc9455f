//! The bot's figures in `docs/games/minefield.md`: `cargo bench -p minefield-tests [-- DEALS]`.

use minefield_tests::trial::{Discarder, Fate, Trial};

const DISCARDERS: [Discarder; 3] = [Discarder::Bot, Discarder::Careful, Discarder::Random];

fn main() {
    let deals = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(200).max(1);
    let (mut found, mut possible, mut fates) = (0, 0, Vec::new());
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
    for (name, mut figures) in costs {
        figures.sort_by(f64::total_cmp);
        println!("| {name} | {:.1} | {:.1} |", figures[figures.len() / 2], figures[figures.len() - 1]);
    }
    println!("\n| Discards | Dealt in | Drew | Won |\n|---|---|---|---|");
    for (index, discarder) in DISCARDERS.into_iter().enumerate() {
        let count = |fate| fates.iter().filter(|fates| fates[index] == fate).count();
        let [lost, drew, won] =
            [Fate::DealtIn, Fate::Drew, Fate::Won].map(|fate| count(fate) as f64 * 100.0 / deals as f64);
        println!("| {discarder:?} | {lost:.1}% | {drew:.1}% | {won:.1}% |");
    }
}
