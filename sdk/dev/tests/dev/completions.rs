//! `parlor-dev completions`.

use crate::{parlor_dev, said};

#[test]
fn completions_know_the_flags_and_an_unknown_shell_gets_the_choices() {
    assert!(said(&parlor_dev(&["completions", "bash"])).contains("--spectator"));
    let refused = parlor_dev(&["completions", "csh"]);
    assert!(!refused.status.success() && said(&refused).contains("zsh"));
}
