//! A game's images and sounds, ready for the renderer and the speaker.

use std::collections::HashMap;
use std::sync::Arc;

use egui::ColorImage;
use parlor_model::{Fault, FaultKind};
pub use parlor_sandbox::Clip;
use parlor_sandbox::{Asset, Decoded, Module, Picture};

/// A module's images and sounds, decoded. All its stages and its cover share them.
#[derive(Default)]
pub struct Assets {
    images: HashMap<String, Arc<ColorImage>>,
    clips: HashMap<String, Arc<Clip>>,
    fault: Option<Fault>,
}

impl Assets {
    /// This can take a while, so call it where the module is compiled. A stage reports any [`fault`](Self::fault).
    pub fn load(module: &Module) -> Self {
        // The module keeps its cover, so a slow one will not hold the window. `Cover` reports its fault.
        _ = module.cover();
        let assets = module.assets().and_then(|assets| Self::decode(&assets));
        assets.unwrap_or_else(|fault| Self { fault: Some(fault), ..Self::default() })
    }

    /// Decodes assets that have passed the sandbox's limits.
    pub fn decode(assets: &[Asset]) -> Result<Self, Fault> {
        let mut decoded = Self::default();
        for asset in assets {
            match asset.decode()? {
                Decoded::Image(Picture { size, rgba }) => {
                    decoded
                        .images
                        .insert(asset.name.clone(), Arc::new(ColorImage::from_rgba_unmultiplied(size, &rgba)));
                }
                Decoded::Sound(clip) => _ = decoded.clips.insert(asset.name.clone(), Arc::new(clip)),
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
