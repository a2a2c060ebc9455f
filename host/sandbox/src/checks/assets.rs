//! Assets are judged by their headers, since decoding is what a hostile one would make expensive.

use parlor_model::Fault;

use super::{first_repeat, invalid, text};
use crate::log::excerpt;
use crate::{Asset, AssetKind, Limit, Usage};

/// The signature, and the length and type of the chunk that must come first.
const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";

pub(crate) fn assets(assets: &[Asset], usage: &Usage) -> Result<(), Fault> {
    usage.check(Limit::Assets, assets.len())?;
    usage.check(Limit::AssetBytes, assets.iter().map(|asset| asset.name.len() + asset.bytes.len()).sum())?;
    // A client looks an image up by its name for each cell that shows it.
    assets.iter().try_for_each(|asset| text::name("an asset's name", &asset.name)).map_err(invalid)?;
    if let Some(name) = first_repeat(assets.iter().map(|asset| &asset.name)) {
        return Err(invalid(format!("two assets are named {name:?}")));
    }
    let mut pixels = 0;
    for Asset { name, kind, bytes } in assets {
        let checked = match kind {
            AssetKind::Image => image_pixels(bytes, usage).map(|more| pixels += more),
            AssetKind::Sound => sound(bytes, usage),
        };
        checked.map_err(|fault| Fault::new(fault.kind, format!("asset \"{}\": {}", excerpt(name), fault.cause)))?;
    }
    usage.check(Limit::ImagePixels, pixels)
}

fn image_pixels(png: &[u8], usage: &Usage) -> Result<usize, Fault> {
    let Some(&[width, height, ..]) = png.strip_prefix(PNG_START).map(|header| header.as_chunks().0) else {
        return Err(invalid("an image must be a PNG file"));
    };
    let [width, height] = [width, height].map(|side| u32::from_be_bytes(side) as usize);
    usage.check(Limit::ImageSide, width.max(height))?;
    if width.min(height) == 0 { Err(invalid("the image has no pixels")) } else { Ok(width * height) }
}

fn sound(wav: &[u8], usage: &Usage) -> Result<(), Fault> {
    let reader = hound::WavReader::new(wav).map_err(|error| invalid(format!("a sound must be a WAV file: {error}")))?;
    let spec = reader.spec();
    if !(1..=2).contains(&spec.channels) || !(4000..=192_000).contains(&spec.sample_rate) {
        return Err(invalid("a sound must be mono or stereo, with 4,000 to 192,000 samples a second"));
    }
    usage.check(Limit::SoundMillis, (u64::from(reader.duration()) * 1000 / u64::from(spec.sample_rate)) as usize)?;
    if u64::from(reader.len()) * u64::from(spec.bits_per_sample / 8) > wav.len() as u64 {
        return Err(invalid("the sound is truncated"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn beep(sample_rate: u32) -> Asset {
        let spec =
            hound::WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
        let mut bytes = Vec::new();
        let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), spec).expect("a header");
        (0..1000_i16).try_for_each(|sample| writer.write_sample(sample)).expect("samples");
        writer.finalize().expect("a file");
        Asset { name: "beep".into(), kind: AssetKind::Sound, bytes }
    }

    #[test]
    fn each_flaw_is_named() {
        let check = |all: &[Asset]| assets(all, &Usage::default()).map_err(|fault| fault.cause);
        let image =
            |sides: &[u8]| Asset { name: "dot".into(), kind: AssetKind::Image, bytes: [PNG_START, sides].concat() };
        let cut = |length| Asset { bytes: beep(8000).bytes[..length].into(), ..beep(8000) };
        let named = |name: &str| Asset { name: name.into(), ..beep(8000) };
        assert_eq!(check(&[beep(8000), image(&[0, 0, 0, 1, 0, 0, 0, 1])]), Ok(()));
        for (all, cause) in [
            (vec![beep(8000), beep(8000)], "two assets are named \"beep\""),
            (vec![named(" ")], "an asset's name is blank"),
            (vec![named(&"x".repeat(81))], "longer than 80"),
            (vec![named("be\nep")], "control character"),
            (vec![beep(100)], "samples a second"),
            (vec![cut(500)], "truncated"),
            (vec![cut(10)], "must be a WAV file"),
            (vec![image(&[0; 8])], "no pixels"),
            (vec![image(&[0; 7])], "must be a PNG file"),
        ] {
            let error = check(&all).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
