//! Stacker under plain `cargo test`, on simulated time.

mod latency;
mod matches;
mod player;
mod recovery;
mod rules;
