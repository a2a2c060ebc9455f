//! Watching a finished match. A [`Transport`] says what time it is in the match, and a [`Playback`] takes a screen there.

mod link;
mod playback;
mod transport;

use parlor_model::{MatchRecord, Nick, Seat};
pub use parlor_replay::{Moment, Replay, ViewerChoice};

pub use self::link::ReplayLink;
pub use self::playback::{Playback, Reached};
pub use self::transport::Transport;

/// The player's last seat in a match. It goes by `nick` only where the host has not said, as in a saved replay.
pub fn own_seat(record: &MatchRecord, nick: Option<&Nick>) -> Option<Seat> {
    match &record.own_seats {
        Some(seats) => seats.last().copied(),
        None => Seat::all(record.players.len()).filter(|seat| Some(&record.players[seat.index()].nick) == nick).last(),
    }
}

/// The player's own seat if they played, and else a spectator's place.
pub fn first_viewer(replay: &Replay, nick: Option<&Nick>) -> Option<Seat> {
    let viewers = replay.viewers();
    own_seat(&replay.record, nick).filter(|&seat| viewers.contains(&Some(seat))).or(*viewers.last()?)
}
