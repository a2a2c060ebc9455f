//! Whether a push goes out, by where its player has been looking.

use std::collections::BTreeMap;

use parlor_model::{PlayerId, RoomCode};

/// The rounds in a row after which a player has seen a match. A hidden tab that connects looks for a moment too.
const ROUNDS_TO_SEE: u32 = 2;
/// The same for having gone away. It outlasts a reload, a change of hosts, and the way back after a restart.
const ROUNDS_TO_LEAVE: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gaze {
    OnTheMatch,
    /// At another page or match of Parlor.
    Elsewhere,
    Away,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Seen,
    Wait,
    Send,
}

/// It remembers only those for whom a push was due in the last round.
#[derive(Default)]
pub(super) struct Attention {
    last: BTreeMap<(PlayerId, RoomCode), (Gaze, u32)>,
    current: BTreeMap<(PlayerId, RoomCode), (Gaze, u32)>,
}

impl Attention {
    pub(super) fn begin_round(&mut self) {
        self.last = std::mem::take(&mut self.current);
    }

    pub(super) fn judge(&mut self, player: PlayerId, room: RoomCode, gaze: Gaze) -> Verdict {
        let before = self.last.get(&(player, room)).filter(|(last, _)| *last == gaze);
        let rounds = before.map_or(1, |(_, rounds)| rounds.saturating_add(1));
        self.current.insert((player, room), (gaze, rounds));
        match gaze {
            Gaze::OnTheMatch if rounds >= ROUNDS_TO_SEE => Verdict::Seen,
            Gaze::Away if rounds >= ROUNDS_TO_LEAVE => Verdict::Send,
            _ => Verdict::Wait,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Gaze::*;
    use super::*;
    use crate::fixtures::code;

    #[test]
    fn a_glimpse_is_not_seeing_and_a_reload_is_not_leaving() {
        for (gazes, verdict) in [
            (&[OnTheMatch, OnTheMatch][..], Verdict::Seen),
            (&[OnTheMatch, Away, Away, Away, Away, Away, Away], Verdict::Send),
            (&[Elsewhere, Away, Away, Away, Away, Away, Elsewhere, Away], Verdict::Wait),
        ] {
            let mut attention = Attention::default();
            let mut verdicts = Vec::new();
            for &gaze in gazes {
                attention.begin_round();
                // The player has two devices.
                let [one, other] = [(); 2].map(|()| attention.judge(PlayerId(1), code(1), gaze));
                assert_eq!(one, other);
                verdicts.push(one);
            }
            assert_eq!(verdicts.pop(), Some(verdict));
            assert!(verdicts.iter().all(|&early| early == Verdict::Wait), "{gazes:?}");
        }
    }
}
