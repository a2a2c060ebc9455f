//! The catalogue: what its build refuses, what it says, and that the clients say nothing else.

mod building;
#[path = "../../build/catalogue.rs"]
mod catalogue;
#[path = "../../build/plurals.rs"]
mod plurals;
mod saying;
mod sources;
