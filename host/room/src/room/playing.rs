//! What a player may do to a running match besides playing it.

use parlor_protocol::{Error, ErrorCode};

use super::Room;
use crate::roster::Who;

impl Room {
    pub(super) fn abort(&mut self, who: Who) -> Result<(), Error> {
        if self.description().is_alone(who) {
            self.with_match(|current, context, _| current.void(context, "the match was ended early".into()));
            return Ok(());
        }
        self.with_running(|running, context, _| running.abort(context, who)).ok_or_else(no_match)??;
        self.watch_the_rest(who);
        Ok(())
    }

    /// They keep their place in the room, and watch if the match goes on without them.
    pub(super) fn resign(&mut self, who: Who) -> Result<(), Error> {
        let seat = self.running().ok_or_else(no_match)?.seat_of(who);
        seat.ok_or_else(|| ErrorCode::NotSeated.because("you have no seat in this match"))?;
        self.leave_match(who);
        Ok(())
    }

    pub(super) fn leave_match(&mut self, who: Who) {
        self.with_match(|current, context, _| current.leave(context, who));
        self.watch_the_rest(who);
    }

    fn watch_the_rest(&mut self, who: Who) {
        if self.running().is_some() {
            self.context.viewers.set_seat(who, None);
            self.announce();
        }
        // A seat that has left gets no more messages, so without this its screen would never show the match's end.
        self.with_match(|current, context, _| {
            if current.seat_of(who).is_none() {
                current.reset(context, who);
            }
        });
    }

    /// As spectators they would be shown the winner's celebration in place of their own result.
    pub(super) fn show_the_end_to_those_who_resigned(&mut self) {
        let Some(current) = &self.current else { return };
        let watching = self.context.viewers.iter().filter(|viewer| viewer.has_screen() && viewer.seat().is_none());
        let seats = watching.filter_map(|viewer| Some((viewer.who, current.last_seat_of(viewer.who)?)));
        let seats: Vec<_> = seats.filter(|&(_, seat)| !current.is_taken_over(seat)).collect();
        for (who, seat) in seats {
            self.context.viewers.set_seat(who, Some(seat));
            self.describe_to(who);
            self.with_match(|current, context, _| current.reset(context, who));
        }
    }

    pub(super) fn set_paused(&mut self, who: Who, is_paused: bool) -> Result<(), Error> {
        self.require_alone(who, "pause")?;
        if self.is_correspondence() {
            return Err(ErrorCode::NotAllowed.because("a match over days has no pause, but you can step out"));
        }
        self.with_match(|current, context, _| current.set_paused_by_player(context, is_paused));
        Ok(())
    }

    pub(super) fn restart(&mut self, who: Who) -> Result<(), Error> {
        self.require_alone(who, "restart")?;
        self.with_match(|current, context, _| current.void(context, "the match was restarted".into()));
        self.ask_to_start(who)
    }

    fn require_alone(&self, who: Who, deed: &str) -> Result<(), Error> {
        self.running().ok_or_else(no_match)?;
        let refusal =
            || ErrorCode::NotAllowed.because(format!("you can {deed} a match only when you play alone or with bots"));
        self.description().is_alone(who).then_some(()).ok_or_else(refusal)
    }

    /// Someone who has resigned is free to go.
    pub(super) fn require_out_of_match(&self, who: Who, deed: &str) -> Result<(), Error> {
        let is_playing = self.running().is_some_and(|running| running.seat_of(who).is_some());
        if is_playing { self.between_matches(deed) } else { Ok(()) }
    }
}

fn no_match() -> Error {
    ErrorCode::NoMatch.because("no match is running")
}
