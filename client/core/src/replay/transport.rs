//! Where in a replay the player is, and how that moves.

use std::time::Duration;

use parlor_model::MatchTime;

/// After the outcome, for the screen's last animation.
const CODA_MILLIS: u64 = 3000;
const SKIP_MILLIS: f64 = 5000.0;
/// A longer gap between frames means that the window was hidden, and nobody was watching.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Play, pause, speed and seeking.
pub struct Transport {
    pub speed: f64,
    /// In milliseconds of match time, like the end.
    position: f64,
    end: f64,
    is_playing: bool,
}

impl Transport {
    pub const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

    /// It plays from the start of a match that lasted this many milliseconds.
    pub fn new(duration: u64) -> Self {
        Self { speed: 1.0, position: 0.0, end: duration.saturating_add(CODA_MILLIS) as f64, is_playing: true }
    }

    pub fn position(&self) -> MatchTime {
        MatchTime(self.position as u64)
    }

    pub fn end(&self) -> MatchTime {
        MatchTime(self.end as u64)
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Pauses or plays. From the end, it plays from the start.
    pub fn toggle(&mut self) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.position >= self.end {
            self.position = 0.0;
        }
    }

    pub fn seek(&mut self, to: MatchTime) {
        self.position = self.end.min(to.0 as f64);
    }

    /// Goes forward by this many steps, or back.
    pub fn step(&mut self, steps: isize) {
        self.position = (self.position + steps as f64 * SKIP_MILLIS).clamp(0.0, self.end);
    }

    /// Takes the time since the last frame.
    pub fn advance(&mut self, passed: Duration) {
        if self.is_playing {
            let millis = passed.min(LONGEST_FRAME).as_secs_f64() * 1000.0;
            self.position = self.end.min(self.position + millis * self.speed);
            self.is_playing = self.position < self.end;
        }
    }
}
