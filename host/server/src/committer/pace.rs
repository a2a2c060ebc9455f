//! When commits begin. A quiet host commits at once, and a busy one lets actions gather, which then share a sync.

use std::time::Duration;

use tokio::time::Instant;

/// The time between commits while a real-time match is played, or while actions come fast.
const SHORTEST_GAP: Duration = Duration::from_millis(2);
/// A move in a turn game can wait this long, which is half a frame.
const LONGEST_GAP: Duration = Duration::from_millis(8);
/// A commit of so many outputs costs little for each, so they need not wait for more.
const ENOUGH_OUTPUTS: u32 = 16;
/// With fewer, it may be one match whose next move waits for each commit.
const FEWEST_OUTPUTS: u32 = 2;
/// A quiet spell saves up this much, so a few commits in a row wait for nothing.
const SAVED_UP: Duration = Duration::from_millis(6);
/// The gap follows the load of this long a time. After each commit it would swing, since a long gap makes a large one.
const WINDOW: Duration = Duration::from_millis(200);

/// What has come since some commit began.
#[derive(Clone, Copy, Default)]
pub(super) struct Gathered {
    pub(super) outputs: u32,
    pub(super) is_real_time: bool,
}

pub(super) struct Pace {
    next: Instant,
    gap: Duration,
    window_start: Instant,
    in_window: Gathered,
    commits: u32,
}

impl Pace {
    pub(super) fn new(now: Instant) -> Self {
        Self { next: now, gap: SHORTEST_GAP, window_start: now, in_window: Gathered::default(), commits: 0 }
    }

    /// Notes a commit, and returns when the next may begin.
    pub(super) fn after(&mut self, now: Instant, gathered: Gathered) -> Instant {
        self.commits += 1;
        self.in_window.outputs += gathered.outputs;
        self.in_window.is_real_time |= gathered.is_real_time;
        let Gathered { outputs, is_real_time } = self.in_window;
        let elapsed = now - self.window_start;
        if elapsed >= WINDOW {
            let can_gather = outputs >= FEWEST_OUTPUTS * self.commits;
            let gap = if can_gather { elapsed * ENOUGH_OUTPUTS / outputs } else { SHORTEST_GAP };
            *self = Self { next: self.next, gap: gap.clamp(SHORTEST_GAP, LONGEST_GAP), ..Self::new(now) };
        }
        if is_real_time {
            self.gap = SHORTEST_GAP;
        }
        self.next = self.next.max(now.checked_sub(SAVED_UP).unwrap_or(now)) + self.gap;
        self.next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How long the last of a second's commits lets the next wait, when outputs come evenly.
    fn settled_wait(per_second: u32, is_real_time: bool) -> Duration {
        let (start, apart) = (Instant::now(), Duration::from_secs(1) / per_second);
        let (mut pace, mut now, mut committed, mut wait) = (Pace::new(start), start, 0, Duration::ZERO);
        while committed < per_second {
            now = (now + wait).max(start + apart * (committed + 1));
            let arrived = ((now - start).as_nanos() / apart.as_nanos()) as u32;
            wait = pace.after(now, Gathered { outputs: arrived - committed, is_real_time }) - now;
            committed = arrived;
        }
        wait
    }

    #[test]
    fn the_wait_follows_the_load_and_is_short_for_real_time() {
        assert_eq!([20, 200].map(|rate| settled_wait(rate, false)), [Duration::ZERO; 2]);
        assert_eq!(settled_wait(2000, false), LONGEST_GAP);
        assert_eq!(settled_wait(2000, true), SHORTEST_GAP);
        assert_eq!(settled_wait(20_000, false), SHORTEST_GAP);
    }

    #[test]
    fn a_match_that_moves_as_soon_as_it_is_answered_is_not_slowed_to_gather_nothing() {
        let mut now = Instant::now();
        let mut pace = Pace::new(now);
        for _ in 0..1000 {
            let next = pace.after(now, Gathered { outputs: 1, is_real_time: false });
            assert!(next <= now + SHORTEST_GAP);
            now = now.max(next);
        }
    }
}
