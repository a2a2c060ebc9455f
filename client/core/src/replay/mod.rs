//! Watching a finished match. A [`Transport`] says what time it is in the match, and a [`Playback`] takes a screen there.

mod playback;
mod transport;

use parlor_model::{Nick, Seat};
pub use parlor_replay::{Moment, Replay};

pub use self::playback::{Playback, Reached};
pub use self::transport::Transport;

/// The player's own seat if they played, and else a spectator's place.
pub fn first_viewer(replay: &Replay, nick: Option<&Nick>) -> Option<Seat> {
    let viewers = replay.viewers();
    let is_own = |seat: &Seat| replay.record.players.get(seat.index()).map(|player| &player.nick) == nick;
    viewers.iter().flatten().copied().find(is_own).or(*viewers.last()?)
}
