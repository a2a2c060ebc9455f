//! The first three files test a lone board. The others play whole matches on simulated time.

mod locking;
mod pieces;
mod scoring;

mod bots;
mod handling;
mod lag;
mod liars;
mod races;
mod ring;
mod views;
mod wire;

mod stage;
