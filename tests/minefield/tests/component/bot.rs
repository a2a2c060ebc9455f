//! The built bot's strength and cost.

use minefield::rules::Tiles;
use minefield_tests::trial::{Discarder, Fate, Trial};
use minefield_tests::{Duel, SEATS, SeatedBot};
use parlor_model::limits;
use serde_json::json;

#[test]
fn on_200_deals_the_bot_finds_the_wins_in_small_slices_and_deals_in_less_than_chance() {
    let (mut bot, mut random) = (0, 0);
    for seed in 0..200 {
        let trial = Trial::new(seed);
        assert_eq!(trial.bot_found_a_win(), trial.exhaustive_search_finds_a_win(), "deal {seed}");
        for builder in &trial.builders {
            assert!(builder.most_fuel_in_a_call < limits::CALL_FUEL / 5, "deal {seed}");
            assert!(builder.fuel() < limits::FUEL_PER_SECOND, "deal {seed}");
        }
        bot += usize::from(trial.play(Discarder::Bot) == Fate::DealtIn);
        random += usize::from(trial.play(Discarder::Random) == Fate::DealtIn);
    }
    assert!(bot * 4 < random * 3, "the bot dealt in {bot} times, and random discards {random} times");
}

#[test]
fn a_practice_deal_of_one_suit_is_searched_in_small_slices_too() {
    let mut duel = Duel::start(&json!({ "deal": Tiles::full_set().iter().take(70).collect::<Vec<_>>() })).unwrap();
    let mut bot = SeatedBot::join(&mut duel, SEATS[0]);
    bot.play(&mut duel);
    assert!(bot.most_fuel_in_a_call < limits::CALL_FUEL / 5, "{}", bot.most_fuel_in_a_call);
}
