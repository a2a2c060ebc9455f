//! A stand-in is the bot that plays a seat for whoever left it, while the referee asks for that. The seat's result stays
//! its occupant's. Nothing of a stand-in is stored: the referee's state says where one is wanted.

use parlor_model::Seat;

use super::Match;
use crate::context::{Context, Effect};
use crate::roster::Who;

impl Match {
    pub(crate) fn stand_ins(&self) -> impl Iterator<Item = Seat> {
        self.engine.progress.stand_ins()
    }

    /// Whether it has had a stand-in. The referee may have yet to hear of a late joiner's seat.
    pub(crate) fn is_taken_over(&self, seat: Seat) -> bool {
        self.engine.progress.seats.get(seat.index()).is_some_and(|progress| progress.is_taken_over)
    }

    /// Who makes this seat's actions.
    pub(super) fn actor_in(&self, seat: Seat) -> Who {
        if self.is_taken_over(seat) { Who::StandIn(seat) } else { self.metadata.occupants[seat.index()].who }
    }

    /// Clears the seats that a transition has handed to a stand-in or taken from one. It comes before that
    /// transition's messages, which are not for whoever left.
    pub(super) fn change_stand_ins(&mut self, context: &mut Context, before: &[Seat]) {
        if !self.is_running() || self.stand_ins().eq(before.iter().copied()) {
            return;
        }
        let now: Vec<_> = self.stand_ins().collect();
        for &seat in before.iter().filter(|seat| !now.contains(seat)) {
            context.viewers.dismiss(Who::StandIn(seat));
        }
        for &seat in now.iter().filter(|seat| !before.contains(seat)) {
            if let Some(who) = context.viewers.in_seat(seat).map(|viewer| viewer.who) {
                context.viewers.set_seat(who, None);
                self.reset(context, who);
            }
        }
        context.effects.push(Effect::StandInsChanged);
    }
}
