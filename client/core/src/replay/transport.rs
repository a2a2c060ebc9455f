//! Where in a replay the player is, and how that moves.

use std::time::Duration;

use parlor_model::MatchTime;
use parlor_words::say;

use crate::words::clock;

/// After the outcome, for the screen's last animation.
const CODA_MILLIS: u64 = 3000;
const SKIP_MILLIS: f64 = 5000.0;
/// How long a move is shown for before the waiting after it is skipped. Its animation should be over by then.
const MOVE_MILLIS: u64 = 1200;
/// A longer gap between frames means that the window was hidden, and nobody was watching.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Play, pause, speed and seeking. In a game of turns it goes by moves, and skips the waiting between them.
pub struct Transport {
    pub speed: f64,
    /// In milliseconds of match time, like the end.
    position: f64,
    end: f64,
    is_playing: bool,
    /// When each move was made, in a game of turns.
    moves: Vec<MatchTime>,
}

impl Transport {
    pub const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

    /// It plays from the start of a match that lasted this many milliseconds.
    pub fn new(duration: u64) -> Self {
        Self {
            speed: 1.0,
            position: 0.0,
            end: duration.saturating_add(CODA_MILLIS) as f64,
            is_playing: true,
            moves: Vec::new(),
        }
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

    /// Takes the times of the moves, in order. A real-time game has none.
    pub fn set_moves(&mut self, moves: &[MatchTime]) {
        moves.clone_into(&mut self.moves);
    }

    /// Where it is, in words. The clock stops at the match's length, as its result and the history give it.
    pub fn reading(&self) -> String {
        let length = self.end() - CODA_MILLIS;
        match self.move_count() {
            0 => format!("{} / {}", clock(self.position().min(length).0), clock(length.0)),
            moves => say!("replay-move", made = self.moves_made(), moves),
        }
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    pub fn moves_made(&self) -> usize {
        self.moves.partition_point(|&at| at <= self.position())
    }

    /// Goes to where this many moves have been made, and the last has come to rest.
    pub fn seek_move(&mut self, made: usize) {
        match self.moves.get(made) {
            Some(&next) => self.seek(self.rest_after(made).min(next - 1)),
            None => self.position = self.end,
        }
    }

    /// Goes forward or back: by moves, which pauses, or else by five seconds each.
    pub fn step(&mut self, steps: isize) {
        if self.moves.is_empty() {
            self.position = (self.position + steps as f64 * SKIP_MILLIS).clamp(0.0, self.end);
        } else if steps != 0 {
            self.seek_move(self.moves_made().saturating_add_signed(steps));
            self.is_playing = false;
        }
    }

    /// Takes the time since the last frame.
    pub fn advance(&mut self, passed: Duration) {
        if !self.is_playing {
            return;
        }
        let millis = passed.min(LONGEST_FRAME).as_secs_f64() * 1000.0;
        self.position = self.end.min(self.position + millis * self.speed);
        let made = self.moves_made();
        if !self.moves.is_empty() && self.position() > self.rest_after(made) {
            let next = self.moves.get(made).copied().unwrap_or(self.end() - CODA_MILLIS);
            self.position = self.position.max(next.0 as f64).min(self.end);
        }
        self.is_playing = self.position < self.end;
    }

    fn rest_after(&self, made: usize) -> MatchTime {
        self.moves[..made].last().copied().unwrap_or_default() + MOVE_MILLIS
    }
}
