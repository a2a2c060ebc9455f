//! The games of the TypeScript turn layer under `check`. Their own tests are run from `scripts.rs`.

use crate::{parlor_dev, repository, said};

#[test]
fn the_turn_games_in_typescript_pass_check() {
    for game in ["sdk/examples/tic-tac-toe-ts", "tests/modules/bids"] {
        let checked =
            parlor_dev(&["check", &repository().join(game).to_string_lossy(), "--seed", "1", "--matches", "3"]);
        assert!(checked.status.success() && !said(&checked).contains("arning"), "{}", said(&checked));
    }
}
