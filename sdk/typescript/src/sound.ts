// A small synthesiser, so that a game can have sounds without shipping recordings.

const SAMPLE_RATE = 22_050;
/** A tone that starts at full volume clicks. */
const ATTACK_SAMPLES = 64;

const WAVES = {
  sine: (phase: number) => Math.sin(phase * 2 * Math.PI),
  triangle: (phase: number) => 4 * Math.abs(phase - 0.5) - 1,
  square: (phase: number) => (phase < 0.5 ? 0.6 : -0.6),
  saw: (phase: number) => 2 * phase - 1,
  noise: (_: number, noise: number) => noise / 2 ** 31,
};

/** One note that fades out over its length. */
export interface Tone {
  /** The default is `sine`. */
  wave?: keyof typeof WAVES;
  hertz: number;
  millis: number;
  /** Starts this many milliseconds into the sound. */
  after?: number;
  /** Slides to this pitch over its length. */
  glideTo?: number;
  /** From 0 to 1. The default is 0.3. */
  volume?: number;
}

const sampleCount = (millis: number) => Math.floor((millis * SAMPLE_RATE) / 1000);

/** Mixes tones into a WAV file. Called outside any function, it runs while the module is built and costs no fuel. */
export function synthesize(...tones: Tone[]): Uint8Array {
  const count = Math.max(0, ...tones.map((tone) => sampleCount(tone.after ?? 0) + sampleCount(tone.millis)));
  const file = new Uint8Array(44 + count * 2);
  // The description says: PCM, one channel, two bytes a frame, 16 bits a sample.
  const header = [0, 36 + count * 2, 0, 0, 16, 0x1_0001, SAMPLE_RATE, SAMPLE_RATE * 2, 0x10_0002, 0, count * 2];
  new Uint32Array(file.buffer, 0, 11).set(header);
  for (const [offset, name] of Object.entries({ 0: "RIFF", 8: "WAVEfmt ", 36: "data" })) {
    file.set(
      Array.from(name, (letter) => letter.charCodeAt(0)),
      Number(offset),
    );
  }
  for (const tone of tones) mixInto(new Int16Array(file.buffer, 44), tone);
  return file;
}

function mixInto(samples: Int16Array, tone: Tone): void {
  const { wave = "sine", hertz, millis, after = 0, glideTo = hertz, volume = 0.3 } = tone;
  const [start, length, level] = [sampleCount(after), sampleCount(millis), WAVES[wave]];
  let [phase, noise] = [0, 0x9e37_79b9 | 0];
  for (let index = 0; index < length; index++) {
    const progress = index / length;
    phase += (hertz + (glideTo - hertz) * progress) / SAMPLE_RATE;
    if (phase >= 1) {
      phase %= 1;
      noise = (Math.imul(noise, 1_664_525) + 1_013_904_223) | 0;
    }
    const envelope = Math.min(index / ATTACK_SAMPLES, 1) * (1 - progress) ** 2;
    const sample = (samples[start + index] as number) + level(phase, noise) * envelope * volume * 32_767;
    samples[start + index] = Math.max(-32_767, Math.min(32_767, sample));
  }
}
