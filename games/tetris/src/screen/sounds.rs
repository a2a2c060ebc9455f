//! Every sound is synthesised here.

use parlor_sdk::Asset;
use parlor_sdk::sound::Wave::{Noise, Saw, Sine, Square, Triangle};
use parlor_sdk::sound::{Tone, Wave, wav};

use super::Context;

/// A clear's pitch climbs the pentatonic scale with the combo, in semitones.
const COMBO_STEPS: [u8; 8] = [0, 2, 4, 7, 9, 12, 14, 16];

#[derive(Clone, Copy, Debug)]
pub(super) enum Sound {
    Tick,
    Go,
    Shift,
    Turn,
    Hold,
    Lock,
    Drop,
    /// An index into `COMBO_STEPS`.
    Nom(usize),
    Feast,
    Pounce,
    Hiss,
    Thud,
    RivalOut,
    Defeat,
    Victory,
}

pub(crate) fn sounds() -> Vec<Asset> {
    use Sound::*;
    let fixed = [Tick, Go, Shift, Turn, Hold, Lock, Drop, Feast, Pounce, Hiss, Thud, RivalOut, Defeat, Victory];
    let all = fixed.into_iter().chain((0..COMBO_STEPS.len()).map(Nom));
    all.map(|sound| Asset::sound(sound.name(), wav(sound.tones()))).collect()
}

impl Sound {
    pub(super) fn for_combo(combo: u32) -> Self {
        Self::Nom((combo as usize).clamp(1, COMBO_STEPS.len()) - 1)
    }

    pub(super) fn play(self, context: &mut Context) {
        context.play(&self.name());
    }

    fn name(self) -> String {
        match self {
            Self::Nom(step) => format!("nom-{step}"),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    fn tones(self) -> Vec<Tone> {
        let tone = |wave, hertz, millis, volume| Tone::new(wave, hertz, millis).volume(volume);
        match self {
            Self::Tick => vec![tone(Triangle, 523.0, 140, 0.3)],
            Self::Go => meow(620.0, 320, 1.15),
            Self::Shift => vec![tone(Triangle, 880.0, 22, 0.08)],
            Self::Turn => vec![tone(Triangle, 560.0, 45, 0.12).glide_to(840.0)],
            Self::Hold => vec![tone(Sine, 700.0, 90, 0.2).glide_to(350.0), tone(Sine, 520.0, 70, 0.15).after(60)],
            Self::Lock => vec![tone(Triangle, 190.0, 70, 0.25).glide_to(130.0)],
            Self::Drop => vec![tone(Sine, 170.0, 120, 0.45).glide_to(55.0), tone(Noise, 4_000.0, 45, 0.12)],
            Self::Nom(step) => arpeggio(Triangle, pitch(440.0, COMBO_STEPS[step]), &[0, 7], 55),
            Self::Feast => arpeggio(Square, 523.0, &[0, 4, 7, 12, 16], 50),
            Self::Pounce => vec![tone(Saw, 300.0, 200, 0.1).glide_to(1_500.0)],
            Self::Hiss => vec![tone(Noise, 9_000.0, 380, 0.16).glide_to(5_000.0)],
            Self::Thud => vec![tone(Square, 90.0, 220, 0.35).glide_to(45.0), tone(Noise, 700.0, 160, 0.25)],
            Self::RivalOut => meow(760.0, 300, 0.7),
            Self::Defeat => meow(480.0, 950, 0.45),
            Self::Victory => {
                let cheer = meow(780.0, 480, 1.2).into_iter().zip([620, 620, 740, 740]);
                let fanfare = arpeggio(Square, 392.0, &[0, 4, 7, 12, 7, 12], 95);
                fanfare.into_iter().chain(cheer.map(|(tone, start)| tone.after(start))).collect()
            }
        }
    }
}

fn pitch(root: f32, semitones: u8) -> f32 {
    root * (f32::from(semitones) / 12.0).exp2()
}

fn arpeggio(wave: Wave, root: f32, semitones: &[u8], spacing: u32) -> Vec<Tone> {
    let note = |(&step, index)| Tone::new(wave, pitch(root, step), 200).volume(0.2).after(index * spacing);
    semitones.iter().zip(0..).map(note).collect()
}

/// A rising "mi" and a long "aow", which ends at `ending` times the pitch.
fn meow(hertz: f32, millis: u32, ending: f32) -> Vec<Tone> {
    let peak = hertz * 1.4;
    let rise = millis / 4;
    let mi = |wave, volume| Tone::new(wave, hertz, rise * 2).glide_to(2.0 * peak - hertz).volume(volume);
    let aow = |wave, volume| Tone::new(wave, peak, millis).glide_to(hertz * ending).after(rise).volume(volume);
    vec![mi(Triangle, 0.2), mi(Saw, 0.06), aow(Triangle, 0.28), aow(Saw, 0.08)]
}
