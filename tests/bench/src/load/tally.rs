//! What the players have seen.

use std::time::Duration;

use super::Samples;

#[derive(Default)]
pub(super) struct Tally {
    /// Players who have begun a match.
    pub(super) playing: u32,
    /// Players who have reconnected, and have been answered for all that they missed and one action more.
    pub(super) resumed: u32,
    pub(super) matches: u32,
    pub(super) refused: u32,
    /// Odd while a window is open.
    clock: u32,
    lags: Vec<Duration>,
    answers: Vec<(u32, Duration)>,
}

/// The actions that were sent in one stretch of time, however late their answers came.
pub(crate) struct Window {
    pub(crate) length: Duration,
    pub(crate) actions: usize,
    pub(crate) matches: u32,
    pub(crate) refused: u32,
    /// How late the generator sent them.
    pub(crate) lag: Samples,
    /// Each with its room.
    answers: Vec<(u32, Duration)>,
}

impl Tally {
    pub(super) fn open_window(&mut self) {
        *self = Self { playing: self.playing, resumed: self.resumed, clock: (self.clock + 1) | 1, ..Self::default() };
    }

    pub(super) fn close_window(&mut self) {
        self.clock += 1;
    }

    /// Returns what `note_answer` needs to know the action's window.
    pub(super) fn note_sent(&mut self, lag: Duration) -> u32 {
        if self.clock % 2 == 1 {
            self.lags.push(lag);
        }
        self.clock
    }

    pub(super) fn note_answer(&mut self, window: u32, room: u32, latency: Duration) {
        if window % 2 == 1 && window + 1 >= self.clock {
            self.answers.push((room, latency));
        }
    }

    pub(super) fn unanswered(&self) -> usize {
        self.lags.len() - self.answers.len()
    }

    pub(super) fn take_window(&mut self, length: Duration) -> Window {
        let actions = self.lags.len();
        let lag = self.lags.drain(..).collect();
        let answers = std::mem::take(&mut self.answers);
        Window { length, actions, matches: self.matches, refused: self.refused, lag, answers }
    }
}

impl Window {
    /// Actions a second.
    pub(crate) fn rate(&self) -> f64 {
        self.actions as f64 / self.length.as_secs_f64()
    }

    pub(crate) fn latency(&self) -> Samples {
        self.answers.iter().map(|(_, latency)| *latency).collect()
    }

    pub(crate) fn latency_in(&self, room: u32) -> Samples {
        self.answers.iter().filter(|answer| answer.0 == room).map(|(_, latency)| *latency).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_action_counts_in_the_window_that_it_was_sent_in_however_late_its_answer() {
        let mut tally = Tally::default();
        let before = tally.note_sent(Duration::ZERO);
        tally.open_window();
        let during = tally.note_sent(Duration::ZERO);
        tally.note_answer(before, 0, Duration::from_secs(9));
        tally.close_window();
        let after = tally.note_sent(Duration::ZERO);
        tally.note_answer(after, 0, Duration::from_secs(8));
        assert_eq!(tally.unanswered(), 1);
        tally.note_answer(during, 0, Duration::from_secs(7));
        let window = tally.take_window(Duration::ZERO);
        assert_eq!((window.actions, window.latency().percentile(100)), (1, 7000.0));
    }
}
