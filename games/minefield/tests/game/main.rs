//! The game played natively, on simulated time. `tests/minefield` at the top of the repository drives the component.

mod bot;
mod compact;
mod position;
mod referee;
mod scoring;
mod screen;
