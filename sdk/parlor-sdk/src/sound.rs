//! A small synthesiser, so that a game can have sounds without shipping recordings.
//!
//! ```
//! use parlor_sdk::Asset;
//! use parlor_sdk::sound::{Tone, Wave, wav};
//!
//! let coin = wav([Tone::new(Wave::Square, 988.0, 80), Tone::new(Wave::Square, 1319.0, 300).after(80)]);
//! let asset = Asset::sound("coin", coin);
//! ```

use std::f32::consts::TAU;

const SAMPLE_RATE: u32 = 22_050;
/// A tone that starts at full volume clicks.
const ATTACK_SAMPLES: f32 = 64.0;

/// The character of a tone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure.
    Sine,
    /// Soft.
    Triangle,
    /// Hollow, as in an arcade.
    Square,
    /// Bright.
    Saw,
    /// A hiss, which is duller at a lower pitch.
    Noise,
}

/// One note that fades out over its length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Tone {
    wave: Wave,
    from_hertz: f32,
    to_hertz: f32,
    start: u32,
    millis: u32,
    volume: f32,
}

impl Tone {
    /// A tone at the start of the sound, at a moderate volume.
    pub fn new(wave: Wave, hertz: f32, millis: u32) -> Self {
        Self { wave, from_hertz: hertz, to_hertz: hertz, start: 0, millis, volume: 0.3 }
    }

    /// Starts this many milliseconds into the sound.
    pub fn after(self, millis: u32) -> Self {
        Self { start: millis, ..self }
    }

    /// Slides to another pitch over its length.
    pub fn glide_to(self, hertz: f32) -> Self {
        Self { to_hertz: hertz, ..self }
    }

    /// From 0 to 1.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    fn mix_into(&self, samples: &mut Vec<f32>) {
        let (start, length) = (sample_count(self.start), sample_count(self.millis));
        samples.resize(samples.len().max(start + length), 0.0);
        let mut phase = 0.0f32;
        let mut noise = 0x9E37_79B9u32;
        for (index, sample) in samples[start..start + length].iter_mut().enumerate() {
            let progress = index as f32 / length as f32;
            phase += (self.from_hertz + (self.to_hertz - self.from_hertz) * progress) / SAMPLE_RATE as f32;
            if phase >= 1.0 {
                phase = phase.fract();
                noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            }
            let level = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Square => 0.6f32.copysign(0.5 - phase),
                Wave::Saw => 2.0 * phase - 1.0,
                Wave::Noise => noise as i32 as f32 / i32::MAX as f32,
            };
            let envelope = (index as f32 / ATTACK_SAMPLES).min(1.0) * (1.0 - progress).powi(2);
            *sample += level * envelope * self.volume;
        }
    }
}

fn sample_count(millis: u32) -> usize {
    (u64::from(millis) * u64::from(SAMPLE_RATE) / 1_000) as usize
}

/// Mixes the tones into a mono, 16-bit WAV file for [`Asset::sound`](crate::Asset::sound).
pub fn wav(tones: impl IntoIterator<Item = Tone>) -> Vec<u8> {
    let mut samples = Vec::new();
    for tone in tones {
        tone.mix_into(&mut samples);
    }
    let data_bytes = samples.len() as u32 * 2;
    let mut file = [
        b"RIFF".as_slice(),
        &(36 + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        &[16, 0, 0, 0, 1, 0, 1, 0], // a 16-byte description: PCM, one channel
        &SAMPLE_RATE.to_le_bytes(),
        &(SAMPLE_RATE * 2).to_le_bytes(),
        &[2, 0, 16, 0], // two bytes a frame, 16 bits a sample
        b"data",
        &data_bytes.to_le_bytes(),
    ]
    .concat();
    file.extend(samples.iter().flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes()));
    file
}
