//! What every store must do, tested through `dyn Store` alone.
//!
//! Another store's tests include this module by path. Their root has a `Backend`, whose `new()` is an empty place for
//! data and whose `open(&self)` is a `Box<dyn Store>` on it. For the tests of cost it also has `metered` and `BYTES`.

mod cost;
mod devices;
mod erasure;
pub(crate) mod fixture;
mod matches;
mod model;
mod players;
mod pushes;
mod ratings;
mod rooms;
mod scores;
pub(crate) mod seats;
pub(crate) mod upgrade;
