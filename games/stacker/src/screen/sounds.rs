//! The sounds, and when each is due.

use parlor_sdk::sound::{Tone, Wave, wav};
use parlor_sdk::{Asset, MatchTime, Seat};

use super::Context;
use super::cabinet::seconds_to_start;
use crate::protocol::Standings;
use crate::rules::Row;

/// The volume of a tower that is not the viewer's.
const DISTANT: f32 = 0.25;

pub(crate) fn sounds() -> Vec<Asset> {
    let thud = Tone::new(Wave::Triangle, 220.0, 110).glide_to(90.0).volume(0.6);
    let tumble = |millis| Tone::new(Wave::Saw, 420.0, millis).glide_to(70.0).volume(0.2);
    vec![
        Asset::sound("count", tune(&[440.0], 120)),
        Asset::sound("go", tune(&[880.0], 250)),
        Asset::sound("perfect", wav([thud, Tone::new(Wave::Square, 784.0, 160).volume(0.2)])),
        Asset::sound("trim", wav([thud, tumble(260)])),
        Asset::sound("miss", wav([tumble(700), Tone::new(Wave::Noise, 900.0, 350).after(300)])),
        Asset::sound("grow", tune(&[784.0, 988.0, 1175.0], 60)),
        Asset::sound("success", tune(&[1047.0, 1568.0], 70)),
        Asset::sound("fail", tune(&[147.0, 139.0], 90)),
        Asset::sound("win", tune(&[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0], 120)),
        Asset::sound("tie", tune(&[523.0, 523.0], 190)),
        Asset::sound("lose", tune(&[392.0, 330.0, 262.0, 196.0], 190)),
    ]
}

/// Notes that start `millis` apart and ring into each other.
fn tune(pitches: &[f32], millis: u32) -> Vec<u8> {
    let note = |(&hertz, index)| Tone::new(Wave::Square, hertz, 2 * millis).after(index * millis).volume(0.22);
    wav(pitches.iter().zip(0..).map(note))
}

/// How far a match has got. Sounds mark steps forward in it, so one's own stack sounds when it is predicted, and not
/// again when it is confirmed.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    countdown: Option<u64>,
    rows: [usize; 2],
    tried_rows: [Option<u8>; 2],
    over: bool,
}

impl Progress {
    pub(super) fn of(standings: &Standings, now: MatchTime) -> Self {
        Self {
            countdown: seconds_to_start(now),
            rows: standings.towers.each_ref().map(|tower| tower.rows.len()),
            tried_rows: standings.towers.each_ref().map(|tower| tower.attempt.map(|attempt| attempt.row)),
            over: standings.ending.is_some(),
        }
    }

    pub(super) fn play_since(self, before: Self, standings: &Standings, context: &mut Context) {
        if self.countdown != before.countdown {
            context.play(if self.countdown.is_some() { "count" } else { "go" });
        }
        for seat in Seat::all(2) {
            let tower = standings.tower(seat);
            let index = seat.index();
            let volume = if context.viewer() == Some(seat) { 1.0 } else { DISTANT };
            if let Some(row) = tower.rows.last().filter(|_| self.rows[index] > before.rows[index]) {
                context.play_at_volume(landing(row), volume);
            }
            if let Some(attempt) = tower.attempt.filter(|_| self.tried_rows[index] > before.tried_rows[index]) {
                context.play_at_volume(if attempt.success { "success" } else { "fail" }, volume);
            }
        }
        if let Some(ending) = standings.ending.filter(|_| !before.over) {
            context.play(match ending.winner {
                None => "tie",
                Some(winner) if context.viewer() == Some(winner.other()) => "lose",
                Some(_) => "win",
            });
        }
    }
}

fn landing(row: &Row) -> &'static str {
    match row.blocks {
        None => "miss",
        Some(_) if row.grew() => "grow",
        Some(_) if row.is_perfect() => "perfect",
        Some(_) => "trim",
    }
}
