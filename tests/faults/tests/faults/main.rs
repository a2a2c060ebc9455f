//! `docs/durability.md` says what these tests show.

mod disk;
mod games;
mod simulation;
mod snapshots;
mod store;

type Random = rand_chacha::ChaCha8Rng;
