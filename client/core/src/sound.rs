//! What both clients' speakers play alike.

use std::f32::consts::TAU;

/// More sounds at once are only noise, and a module could ask for thousands.
pub const VOICES: usize = 16;
/// The chime's samples a second.
pub const CHIME_RATE: u32 = 44_100;

/// Two rising notes, in one channel. A browser lends its `sine`, which spares its client the download of one.
pub fn chime(sine: fn(f64) -> f64) -> Vec<f32> {
    let wave = |hertz: f32, time: f32| sine((TAU * hertz * time).into()) as f32;
    let note = |hertz: f32, time: f32| (time * 200.0).clamp(0.0, 1.0) * (-9.0 * time).exp() * wave(hertz, time);
    let times = (0..CHIME_RATE * 7 / 10).map(|index| index as f32 / CHIME_RATE as f32);
    times.map(|time| 0.35 * (note(659.3, time) + note(880.0, time - 0.12))).collect()
}

/// The amplitude for the player's volume. Loudness is heard as about its square root.
pub fn gain(volume: f64) -> f32 {
    (volume * volume) as f32
}
