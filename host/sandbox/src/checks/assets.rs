//! Assets are judged by their headers, since decoding is what a hostile one would make expensive.

use parlor_model::Fault;

use super::{first_repeat, invalid, text};
use crate::excerpt::excerpt;
use crate::media::png;
use crate::media::wav::Wav;
use crate::{Asset, AssetKind, Limit, Usage};

pub(crate) fn assets(assets: &[Asset], usage: &Usage) -> Result<(), Fault> {
    usage.check(Limit::Assets, assets.len())?;
    usage.check(Limit::AssetBytes, assets.iter().map(|asset| asset.name.len() + asset.bytes.len()).sum())?;
    // A client looks an image up by its name for each cell that shows it.
    assets.iter().try_for_each(|asset| text::name("an asset's name", &asset.name)).map_err(invalid)?;
    if let Some(name) = first_repeat(assets.iter().map(|asset| &asset.name)) {
        return Err(invalid(format!("two assets are named {name:?}")));
    }
    let mut pixels = 0;
    for asset in assets {
        let within_limits = match asset.kind {
            AssetKind::Image => {
                let [width, height] = png::size(&asset.bytes).map_err(|error| asset.fault(&error))?;
                usage.check(Limit::ImageSide, width.max(height)).map(|()| pixels += width * height)
            }
            AssetKind::Sound => {
                let wav = Wav::read(&asset.bytes).map_err(|error| asset.fault(&error))?;
                usage.check(Limit::SoundMillis, wav.millis())
            }
        };
        let named =
            |fault: Fault| Fault::new(fault.kind, format!("asset \"{}\": {}", excerpt(&asset.name), fault.cause));
        within_limits.map_err(named)?;
    }
    usage.check(Limit::ImagePixels, pixels)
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
        let dot = png::tests::one_pixel(::png::ColorType::Grayscale, ::png::BitDepth::Eight, &[0]);
        let image = |bytes: &[u8]| Asset { name: "dot".into(), kind: AssetKind::Image, bytes: bytes.into() };
        let checksum = 0x1ee0_23ce_u32.to_be_bytes();
        let no_pixels = [&dot[..16], &[0; 8], &dot[24..29], &checksum, &dot[33..]].concat();
        let cut = |length| Asset { bytes: beep(8000).bytes[..length].into(), ..beep(8000) };
        let named = |name: &str| Asset { name: name.into(), ..beep(8000) };
        assert_eq!(check(&[beep(8000), image(&dot)]), Ok(()));
        for (all, cause) in [
            (vec![beep(8000), beep(8000)], "two assets are named \"beep\""),
            (vec![named(" ")], "an asset's name is blank"),
            (vec![named(&"x".repeat(81))], "longer than 80"),
            (vec![named("be\nep")], "control character"),
            (vec![beep(100)], "samples a second"),
            (vec![cut(500)], "truncated"),
            (vec![cut(10)], "must be a WAV file"),
            (vec![image(&no_pixels)], "Invalid image dimensions"),
            (vec![image(&dot[..23])], "must be a PNG file"),
        ] {
            let error = check(&all).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
