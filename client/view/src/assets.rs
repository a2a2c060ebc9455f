use std::collections::HashMap;
use std::sync::Arc;

use egui::ColorImage;
use parlor_model::{Fault, FaultKind};
use parlor_sandbox::{Asset, AssetKind, Module};

/// A module's images and sounds, decoded. All its stages and its cover share them.
#[derive(Default)]
pub struct Assets {
    images: HashMap<String, Arc<ColorImage>>,
    clips: HashMap<String, Arc<Clip>>,
    fault: Option<Fault>,
}

/// A decoded sound.
#[derive(Debug, PartialEq)]
pub struct Clip {
    /// 1 or 2.
    pub channels: u16,
    pub sample_rate: u32,
    /// From -1 to 1, with the channels interleaved.
    pub samples: Vec<f32>,
}

impl Assets {
    /// This can take a while, so call it where the module is compiled. A stage reports any [`fault`](Self::fault).
    pub fn load(module: &Module) -> Self {
        let assets = module.assets().and_then(|assets| Self::decode(&assets));
        assets.unwrap_or_else(|fault| Self { fault: Some(fault), ..Self::default() })
    }

    /// Decodes assets that have passed the sandbox's limits.
    pub fn decode(assets: &[Asset]) -> Result<Self, Fault> {
        let mut decoded = Self::default();
        for Asset { name, kind, bytes } in assets {
            let damaged = |error: String| Fault::new(FaultKind::Invalid, format!("asset {name:?} is damaged: {error}"));
            match kind {
                AssetKind::Image => {
                    let image = decode_png(bytes).map_err(|error| damaged(error.to_string()))?;
                    decoded.images.insert(name.clone(), Arc::new(image));
                }
                AssetKind::Sound => {
                    let clip = decode_wav(bytes).map_err(|error| damaged(error.to_string()))?;
                    decoded.clips.insert(name.clone(), Arc::new(clip));
                }
            }
        }
        Ok(decoded)
    }

    /// Why the module's assets could not be loaded.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub(crate) fn image(&self, name: &str) -> Result<&Arc<ColorImage>, Fault> {
        self.images.get(name).ok_or_else(|| missing("image", name))
    }

    pub(crate) fn clip(&self, name: &str) -> Result<&Arc<Clip>, Fault> {
        self.clips.get(name).ok_or_else(|| missing("sound", name))
    }
}

fn missing(kind: &str, name: &str) -> Fault {
    Fault::new(FaultKind::Invalid, format!("the game has no {kind} named {:?}", format!("{name:.80}")))
}

fn decode_png(png: &[u8]) -> image::ImageResult<ColorImage> {
    let image = image::load_from_memory_with_format(png, image::ImageFormat::Png)?.into_rgba8();
    Ok(ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image))
}

fn decode_wav(wav: &[u8]) -> hound::Result<Clip> {
    let reader = hound::WavReader::new(wav)?;
    let hound::WavSpec { channels, sample_rate, bits_per_sample, sample_format } = reader.spec();
    let samples: hound::Result<_> = match sample_format {
        hound::SampleFormat::Float => {
            let bounded = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
            reader.into_samples().map(|sample| sample.map(bounded)).collect()
        }
        hound::SampleFormat::Int => {
            let full_scale = 2_f32.powi(i32::from(bits_per_sample) - 1);
            reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 / full_scale)).collect()
        }
    };
    Ok(Clip { channels, sample_rate, samples: samples? })
}
