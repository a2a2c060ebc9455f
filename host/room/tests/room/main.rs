//! A room on simulated time, with a native game and a store in memory.

mod agreement;
mod attendance;
mod bench;
mod controls;
mod correspondence;
mod days;
mod game;
mod harness;
mod large;
mod people;
mod recovery;
mod results;
mod rollbacks;
mod shares;
mod stand_ins;
mod streams;
mod swaps;
mod time;
mod turns;
