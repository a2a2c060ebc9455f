//! What a screen shows before the referee has answered.

use super::{Turn, TurnBased, Update};
use crate::{Random, ScreenContext, Seat};

/// The referee's last update, with as many of the viewer's pending moves as can be foreseen.
pub(super) struct Prediction<T> {
    /// Its log has the lines of those moves.
    pub(super) update: Update<T>,
    /// A move is on its way whose result only the referee knows.
    pub(super) in_doubt: bool,
}

impl<T: TurnBased> Prediction<T> {
    pub(super) fn new(confirmed: &Update<T>, context: &ScreenContext<T>) -> Self {
        let mut update = confirmed.clone();
        let Some(seat) = context.viewer().filter(|_| confirmed.outcome.is_none()) else {
            return Self { update, in_doubt: false };
        };
        for pending in context.pending() {
            let mut turn = Turn::logged(pending.at, Random::from_number(0));
            let was_awaited = update.state.awaits(seat);
            match turn.after(&update.state, seat, pending.action.clone()) {
                Ok(next) if !turn.used_chance => update.state = next,
                _ => return Self { update, in_doubt: true },
            }
            update.state.conceal(Some(seat));
            update.log.extend(turn.log.iter().flatten().map(|entry| entry.read_by(Some(seat))));
            update.requests.moved(seat);
            if let Some(clocks) = update.clocks.as_mut().filter(|_| was_awaited && !update.state.awaits(seat)) {
                clocks.press(seat, pending.at);
                clocks.run(pending.at, Seat::all(context.players().len()).map(|seat| update.state.awaits(seat)));
            }
        }
        Self { update, in_doubt: false }
    }
}
