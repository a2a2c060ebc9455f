//! Assets are judged by their headers, since decoding is what a hostile one would make expensive.

use std::fmt::Display;

use parlor_model::Fault;
use serde::{Deserialize, Serialize};

use crate::text::{self, first_repeat};
use crate::wav::Wav;
use crate::{Clip, Limit, Usage, excerpt, invalid};

/// How every PNG file begins: the signature, and the length and the name of the header.
const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";

/// An image or a sound. One from a sandbox has a valid header, and is within the limits once decoded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asset {
    pub name: String,
    pub kind: AssetKind,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AssetKind {
    /// A PNG file.
    Image,
    /// A WAV file.
    Sound,
    /// An SVG file, with the pixels that it is drawn at.
    Drawing { width: u32, height: u32 },
    /// A part of another image. It has no bytes of its own.
    Sprite(Sprite),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sprite {
    pub sheet: String,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Asset {
    /// Whether a view can name it.
    pub fn is_image(&self) -> bool {
        self.kind != AssetKind::Sound
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.kind, AssetKind::Drawing { .. })
    }

    /// The width and the height of an image, without decoding it.
    pub fn image_size(&self) -> Result<[usize; 2], Fault> {
        let size = match self.kind {
            AssetKind::Drawing { width, height } | AssetKind::Sprite(Sprite { width, height, .. }) => [width, height],
            AssetKind::Image | AssetKind::Sound => {
                let header = self.bytes.strip_prefix(PNG_START).and_then(|header| header.as_chunks().0.first_chunk());
                header.ok_or_else(|| self.fault("must be a PNG file"))?.map(u32::from_be_bytes)
            }
        };
        if size.contains(&0) { Err(self.fault("is damaged: it has no pixels")) } else { Ok(size.map(|it| it as usize)) }
    }

    /// Decodes a sound.
    pub fn clip(&self) -> Result<Clip, Fault> {
        Ok(self.wav()?.decode())
    }

    /// `flaw` follows the asset's name.
    pub fn fault(&self, flaw: impl Display) -> Fault {
        invalid(format!("asset \"{}\" {flaw}", self.name))
    }

    fn wav(&self) -> Result<Wav<'_>, Fault> {
        Wav::read(&self.bytes).map_err(|error| self.fault(error))
    }
}

pub fn assets(assets: &[Asset], usage: &Usage) -> Result<(), Fault> {
    usage.check(Limit::Assets, assets.len())?;
    usage.check(Limit::AssetBytes, assets.iter().map(|asset| asset.name.len() + asset.bytes.len()).sum())?;
    // A client looks an image up by its name for each cell that shows it.
    assets.iter().try_for_each(|asset| text::name("an asset's name", &asset.name)).map_err(invalid)?;
    if let Some(name) = first_repeat(assets.iter().map(|asset| &asset.name)) {
        return Err(invalid(format!("two assets are named {name:?}")));
    }
    let mut pixels = 0;
    for asset in assets {
        if let AssetKind::Sprite(sprite) = &asset.kind {
            within_sheet(sprite, assets).map_err(|flaw| asset.fault(flaw))?;
        }
        let within_limits = match asset.kind {
            AssetKind::Image | AssetKind::Drawing { .. } | AssetKind::Sprite(_) => {
                let [width, height] = asset.image_size()?;
                pixels = width.saturating_mul(height).saturating_add(pixels);
                usage.check(Limit::ImageSide, width.max(height))
            }
            AssetKind::Sound => usage.check(Limit::SoundMillis, asset.wav()?.millis()),
        };
        let named =
            |fault: Fault| Fault::new(fault.kind, format!("asset \"{}\": {}", excerpt(&asset.name), fault.cause));
        within_limits.map_err(named)?;
    }
    usage.check(Limit::ImagePixels, pixels)
}

fn within_sheet(sprite: &Sprite, assets: &[Asset]) -> Result<(), String> {
    let is_whole = |asset: &&Asset| matches!(asset.kind, AssetKind::Image | AssetKind::Drawing { .. });
    let name = excerpt(&sprite.sheet);
    let sheet = assets.iter().filter(is_whole).find(|asset| asset.name == sprite.sheet);
    let sheet = sheet.ok_or_else(|| format!("is a part of \"{name}\", which is no PNG or SVG image of this game"))?;
    let [width, height] = sheet.image_size().map_err(|fault| format!("has a bad sheet: {}", fault.cause))?;
    let fits = |start: u32, length: u32, side: usize| u64::from(start) + u64::from(length) <= side as u64;
    if fits(sprite.x, sprite.width, width) && fits(sprite.y, sprite.height, height) {
        Ok(())
    } else {
        Err(format!("runs off \"{name}\", which is {width} by {height} pixels"))
    }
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
        let dot = [PNG_START, &[0, 0, 0, 1, 0, 0, 0, 1]].concat();
        let image = |bytes: &[u8]| Asset { name: "dot".into(), kind: AssetKind::Image, bytes: bytes.into() };
        let no_pixels = [PNG_START, &[0; 8]].concat();
        let cut = |length| Asset { bytes: beep(8000).bytes[..length].into(), ..beep(8000) };
        let named = |name: &str| Asset { name: name.into(), ..beep(8000) };
        let sprite = |sheet: &str, x| {
            let kind = AssetKind::Sprite(Sprite { sheet: sheet.into(), x, y: 0, width: 1, height: 1 });
            Asset { name: "part".into(), kind, bytes: Vec::new() }
        };
        let drawing = |width| Asset { kind: AssetKind::Drawing { width, height: 1 }, ..image(b"<svg/>") };
        assert_eq!(check(&[beep(8000), image(&dot), sprite("dot", 0)]), Ok(()));
        for (all, cause) in [
            (vec![drawing(2), sprite("dot", 2)], "runs off \"dot\", which is 2 by 1"),
            (vec![sprite("part", 0)], "no PNG or SVG image"),
            (vec![drawing(u32::MAX)], "IMAGE_SIDE"),
            (vec![beep(8000), beep(8000)], "two assets are named \"beep\""),
            (vec![named(" ")], "an asset's name is blank"),
            (vec![named(&"x".repeat(81))], "longer than 80"),
            (vec![named("be\nep")], "control character"),
            (vec![beep(100)], "samples a second"),
            (vec![cut(500)], "truncated"),
            (vec![cut(10)], "must be a WAV file"),
            (vec![image(&no_pixels)], "no pixels"),
            (vec![image(&dot[..23])], "must be a PNG file"),
        ] {
            let error = check(&all).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
