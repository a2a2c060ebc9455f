//! Reads WAV files. The `hound` crate refuses padded chunks, files written to a pipe and several common headers.

/// A program that writes to a pipe cannot go back to fill in a length, and leaves one near 2 or 4 GiB.
const UNKNOWN_LENGTH: usize = 0x7000_0000;

const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
/// The real tag is further on in the chunk.
const EXTENSIBLE: u16 = 0xfffe;

/// A decoded sound.
#[derive(Debug, PartialEq)]
pub struct Clip {
    /// 1 or 2.
    pub channels: u16,
    pub sample_rate: u32,
    /// The samples run from -1 to 1, with the channels interleaved.
    pub samples: Vec<f32>,
}

/// Why a file cannot be read. The text follows the asset's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("must be a WAV file")]
    Format,
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("{0}")]
    Unsupported(String),
}

/// A file that is whole, and whose format is one that [`Wav::decode`] knows.
pub(crate) struct Wav<'a> {
    format: Format,
    data: &'a [u8],
}

struct Format {
    channels: u16,
    sample_rate: u32,
    sample_bytes: usize,
    is_float: bool,
    /// The high bytes of each integer that hold nothing.
    unused_bytes: usize,
}

impl<'a> Wav<'a> {
    pub(crate) fn read(file: &'a [u8]) -> Result<Self, Unreadable> {
        let Some(([b'R', b'I', b'F', b'F', .., b'W', b'A', b'V', b'E'], mut rest)) = file.split_first_chunk::<12>()
        else {
            return Err(Unreadable::Format);
        };
        // Other programs leave zeros, or the lengths of an empty file.
        let is_unfinished = (u32_at(file, 4) as usize) < file.len() - 8;
        let mut format = None;
        let mut data = None;
        while format.is_none() || data.is_none() {
            let missing = if format.is_none() { "fmt" } else { "data" };
            let no_chunk = || Unreadable::Damaged(format!("it ends with no `{missing}` chunk"));
            let (header, body) = rest.split_first_chunk::<8>().ok_or_else(no_chunk)?;
            let mut length = u32_at(header, 4) as usize;
            if header.starts_with(b"data") && (length >= UNKNOWN_LENGTH || (length == 0 && is_unfinished)) {
                length = body.len();
            }
            let truncated =
                || Unreadable::Damaged(format!("it is truncated, with {} of a chunk's {length} bytes", body.len()));
            let (chunk, after) = body.split_at_checked(length).ok_or_else(truncated)?;
            match &header[..4] {
                b"fmt " => format = Some(Format::read(chunk)?),
                b"data" => data = Some(chunk),
                _ => {}
            }
            // A byte of padding should follow an odd length, but some programs go straight on to the next name.
            let is_padded = length % 2 == 1 && after.first().is_some_and(|byte| !byte.is_ascii_graphic());
            rest = &after[usize::from(is_padded)..];
        }
        let (format, data) = format.zip(data).expect("the loop ends when it has both");
        Ok(Self { data: &data[..data.len() - data.len() % format.frame_bytes()], format })
    }

    /// Its length, rounded down.
    pub(crate) fn millis(&self) -> usize {
        ((self.data.len() / self.format.frame_bytes()) as u64 * 1000 / u64::from(self.format.sample_rate)) as usize
    }

    pub(crate) fn decode(&self) -> Clip {
        let samples = self.data.chunks_exact(self.format.sample_bytes).map(|bytes| self.format.sample(bytes));
        Clip { channels: self.format.channels, sample_rate: self.format.sample_rate, samples: samples.collect() }
    }
}

impl Format {
    fn read(chunk: &[u8]) -> Result<Self, Unreadable> {
        let is_extensible = chunk.starts_with(&EXTENSIBLE.to_le_bytes());
        if chunk.len() < if is_extensible { 40 } else { 16 } {
            return Err(Unreadable::Damaged("its `fmt` chunk is too short".into()));
        }
        let channels = u16_at(chunk, 2);
        let sample_rate = u32_at(chunk, 4);
        if !(1..=2).contains(&channels) || !(4000..=192_000).contains(&sample_rate) {
            return Err(Unreadable::Unsupported(format!(
                "has {channels} channels at {sample_rate} Hz, but a sound must be mono or stereo, with 4,000 to \
                 192,000 samples a second"
            )));
        }
        let tag = u16_at(chunk, if is_extensible { 24 } else { 0 });
        let sample_bytes = usize::from(u16_at(chunk, 12) / channels);
        let bits = usize::from(u16_at(chunk, 14));
        if !matches!((tag, sample_bytes), (INTEGERS, 1..=4) | (FLOATS, 4 | 8)) {
            return Err(Unreadable::Unsupported(format!(
                "has the encoding {tag} with {bits} bits, but a sound must be uncompressed PCM: integers of up to \
                 32 bits, or floats"
            )));
        }
        if !(1..=8 * sample_bytes).contains(&bits) {
            return Err(Unreadable::Damaged(format!("its samples have {bits} bits in {sample_bytes} bytes")));
        }
        let unused_bytes = sample_bytes - bits.div_ceil(8);
        Ok(Self { channels, sample_rate, sample_bytes, is_float: tag == FLOATS, unused_bytes })
    }

    fn frame_bytes(&self) -> usize {
        self.sample_bytes * usize::from(self.channels)
    }

    fn sample(&self, bytes: &[u8]) -> f32 {
        let level = match *bytes {
            [unsigned] => (f32::from(unsigned) - 128.0) / 128.0,
            [a, b, c, d] if self.is_float => f32::from_le_bytes([a, b, c, d]),
            [a, b, c, d, e, f, g, h] => f64::from_le_bytes([a, b, c, d, e, f, g, h]) as f32,
            _ => {
                let used = &bytes[..bytes.len() - self.unused_bytes];
                let mut wide = [0; 4];
                wide[4 - used.len()..].copy_from_slice(used);
                i32::from_le_bytes(wide) as f32 / -(i32::MIN as f32)
            }
        };
        if level.is_nan() { 0.0 } else { level.clamp(-1.0, 1.0) }
    }
}

fn u16_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use hound::{SampleFormat, WavSpec, WavWriter};

    use super::*;

    /// The levels -0.5 and 0.25, in 16 bits.
    const SAMPLES: &[u8] = &[0, 0xc0, 0, 0x20];

    fn chunk(name: &[u8], length: usize, body: &[u8]) -> Vec<u8> {
        [name, &(length as u32).to_le_bytes(), body].concat()
    }

    /// A format chunk for mono at 8,000 Hz.
    fn format(tag: u8, bytes: u8, bits: u8, more: &[u8]) -> Vec<u8> {
        let bytes_a_second = (8000 * u32::from(bytes)).to_le_bytes();
        let body = [&[tag, 0, 1, 0, 0x40, 0x1f, 0, 0][..], &bytes_a_second, &[bytes, 0, bits, 0], more].concat();
        chunk(b"fmt ", body.len(), &body)
    }

    fn data(body: &[u8]) -> Vec<u8> {
        chunk(b"data", body.len(), body)
    }

    fn file(chunks: &[&[u8]]) -> Vec<u8> {
        let body = [b"WAVE".as_slice(), &chunks.concat()].concat();
        chunk(b"RIFF", body.len(), &body)
    }

    fn samples(file: &[u8]) -> Result<Vec<f32>, String> {
        Wav::read(file).map(|wav| wav.decode().samples).map_err(|error| error.to_string())
    }

    #[test]
    fn every_layout_gives_the_same_samples() {
        let plain = format(1, 2, 16, &[]);
        let sound = data(SAMPLES);
        let piped = |whole, length| chunk(b"RIFF", whole, &file(&[&plain, &chunk(b"data", length, SAMPLES)])[8..]);
        let doubles = [-0.5_f64, 0.25].map(f64::to_le_bytes).concat();
        for (what, file) in [
            ("an odd chunk", file(&[&plain, &chunk(b"LIST", 3, b"abc\0"), &sound])),
            ("an odd chunk first", file(&[&chunk(b"JUNK", 1, b"a\0"), &plain, &sound])),
            ("an odd chunk with no padding", file(&[&plain, &chunk(b"LIST", 3, b"abc"), &sound])),
            ("a long fact chunk", file(&[&plain, &chunk(b"fact", 8, &[0; 8]), &sound])),
            ("a tag after the data", file(&[&plain, &sound, &chunk(b"id3 ", 2, b"ab")])),
            ("the format last", file(&[&sound, &plain])),
            ("half a sample more", file(&[&plain, &data(&[SAMPLES, &[7]].concat())])),
            ("sox to a pipe", piped(0x7fff_f024, 0x7fff_f000)),
            ("ffmpeg to a pipe", piped(0xffff_ffff, 0xffff_ffff)),
            ("lengths left at zero", piped(0, 0)),
            ("the lengths of an empty file", piped(36, 0)),
            ("a long format", file(&[&format(1, 2, 16, &[2, 0, 0, 0]), &sound])),
            ("12 bits", file(&[&format(1, 2, 12, &[]), &sound])),
            ("24 bits in 32", file(&[&format(1, 4, 24, &[]), &data(&[0, 0, 0xc0, 0, 0, 0, 0x20, 0])])),
            ("64-bit floats", file(&[&format(3, 8, 64, &[0, 0]), &data(&doubles)])),
        ] {
            assert_eq!(samples(&file), Ok(vec![-0.5, 0.25]), "{what}");
        }
    }

    #[test]
    fn what_another_library_writes_is_read() {
        for (bits, sample_format) in
            [8, 16, 24, 32].map(|bits| (bits, SampleFormat::Int)).into_iter().chain([(32, SampleFormat::Float)])
        {
            let mut file = Vec::new();
            let spec = WavSpec { channels: 2, sample_rate: 44_100, bits_per_sample: bits, sample_format };
            let mut writer = WavWriter::new(Cursor::new(&mut file), spec).unwrap();
            for level in [-0.5_f32, 0.25] {
                match sample_format {
                    SampleFormat::Int => writer.write_sample((level * 2_f32.powi(i32::from(bits) - 1)) as i32).unwrap(),
                    SampleFormat::Float => writer.write_sample(level).unwrap(),
                }
            }
            writer.finalize().unwrap();
            let clip = Clip { channels: 2, sample_rate: 44_100, samples: vec![-0.5, 0.25] };
            assert_eq!(Wav::read(&file).unwrap().decode(), clip, "{spec:?}");
        }
    }

    #[test]
    fn each_refusal_gives_the_true_reason() {
        let plain = format(1, 2, 16, &[]);
        for (file, cause) in [
            (b"OggS and so on".to_vec(), "must be a WAV file"),
            (file(&[&plain]), "no `data` chunk"),
            (file(&[&data(SAMPLES)]), "no `fmt` chunk"),
            (file(&[&plain, &chunk(b"data", 6, SAMPLES)]), "truncated, with 4 of a chunk's 6 bytes"),
            (file(&[&chunk(b"fmt ", 2, &[1, 0])]), "too short"),
            (file(&[&format(7, 1, 8, &[]), &data(SAMPLES)]), "must be uncompressed PCM"),
            (file(&[&format(1, 2, 24, &[]), &data(SAMPLES)]), "24 bits in 2 bytes"),
        ] {
            let error = samples(&file).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn no_damage_to_a_header_panics_or_gives_a_wild_level() {
        let sound = file(&[&format(3, 4, 32, &[]), &data(&[0xff; 16])]);
        for (at, byte) in (0..sound.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
            let mut damaged = sound.clone();
            damaged[at] = byte;
            assert!(samples(&damaged).iter().flatten().all(|level| (-1.0..=1.0).contains(level)));
        }
    }
}
