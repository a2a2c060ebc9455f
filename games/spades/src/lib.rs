//! Spades.
