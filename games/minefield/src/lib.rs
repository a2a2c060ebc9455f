//! Minefield.
