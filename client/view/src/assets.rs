//! A game's images and sounds, ready for the renderer and the speaker.
//!
//! A few kilobytes can decode to hundreds of megabytes, and a lobby loads every game that a host lists. So a game that
//! is only listed keeps little of its assets decoded.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};
use std::thread;

use egui::ColorImage;
use parlor_client_core::views::missing_asset;
use parlor_model::Fault;
use parlor_model::views::View;
pub use parlor_sandbox::Clip;
use parlor_sandbox::{Asset, Decoded, Module, Picture, decode};

use crate::mipmap::halve;

/// What is kept decoded before a game is played.
const READY_BYTES: usize = 16 << 20;
/// A cover is small, so images with more pixels than this in all lose nothing by being shrunk for it.
const COVER_PIXELS: usize = 2 << 20;

/// A module's images and sounds. All its stages share them.
#[derive(Default)]
pub struct Assets {
    entries: BTreeMap<String, Entry>,
    fault: Option<Fault>,
}

struct Entry {
    /// The width and the height that an image's file gives. A sound has none.
    size: Option<[usize; 2]>,
    ready: OnceLock<Ready>,
    /// Kept if `ready` is left for later.
    file: Option<Asset>,
}

#[derive(Clone)]
enum Ready {
    Image(Arc<ColorImage>),
    Sound(Arc<Clip>),
}

impl Assets {
    /// This can take a while, so call it where the module is compiled. A stage reports any [`fault`](Self::fault).
    pub fn load(module: &Module) -> Self {
        let assets = module.assets().and_then(|assets| Self::decode(&assets));
        assets.unwrap_or_else(|fault| Self { fault: Some(fault), ..Self::default() })
    }

    /// Decodes assets that have passed the sandbox's limits.
    pub fn decode(assets: &[Asset]) -> Result<Self, Fault> {
        let mut entries = BTreeMap::new();
        let mut room = READY_BYTES;
        for asset in assets {
            let decoded = decode(asset)?;
            let (size, bytes) = match &decoded {
                Decoded::Image(picture) => (Some(picture.size), picture.rgba.len()),
                Decoded::Sound(clip) => (None, size_of_val(&*clip.samples)),
            };
            let entry = if bytes <= room {
                room -= bytes;
                Entry { size, ready: Ready::from(decoded).into(), file: None }
            } else {
                Entry { size, ready: OnceLock::new(), file: Some(asset.clone()) }
            };
            entries.insert(asset.name.clone(), entry);
        }
        Ok(Self { entries, fault: None })
    }

    /// Why the module's assets could not be loaded.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Decodes on a thread what was left for later, so that no frame need wait for it.
    pub(crate) fn prepare_for_play(self: &Arc<Self>) {
        if self.entries.values().any(|entry| entry.ready.get().is_none()) {
            let assets = Arc::clone(self);
            thread::spawn(move || assets.entries.values().for_each(|entry| _ = entry.ready()));
        }
    }

    /// Only the images that a cover names, shrunk if they are large.
    pub(crate) fn for_cover(&self, cover: &View) -> Self {
        let names: BTreeSet<&String> = cover.images().map(|image| &image.asset).collect();
        let named = || self.entries.iter().filter(|(name, _)| names.contains(name));
        let pixels: usize = named().filter_map(|(_, entry)| entry.size).map(|[width, height]| width * height).sum();
        let halvings = (0..).take_while(|halvings| pixels >> (2 * halvings) > COVER_PIXELS).count();
        let shrunk = named().filter_map(|(name, entry)| {
            let Ready::Image(image) = entry.ready.get().cloned().unwrap_or_else(|| entry.decode()) else { return None };
            let image = (0..halvings).fold(image, |image, _| Arc::new(halve(&image)));
            Some((name.clone(), Entry { size: entry.size, ready: Ready::Image(image).into(), file: None }))
        });
        Self { entries: shrunk.collect(), fault: None }
    }

    pub(crate) fn image_size(&self, name: &str) -> Result<[usize; 2], Fault> {
        self.entries.get(name).and_then(|entry| entry.size).ok_or_else(|| missing_asset("image", name))
    }

    pub(crate) fn image(&self, name: &str) -> Result<&Arc<ColorImage>, Fault> {
        match self.entries.get(name).map(Entry::ready) {
            Some(Ready::Image(image)) => Ok(image),
            _ => Err(missing_asset("image", name)),
        }
    }

    pub(crate) fn clip(&self, name: &str) -> Result<&Arc<Clip>, Fault> {
        match self.entries.get(name).map(Entry::ready) {
            Some(Ready::Sound(clip)) => Ok(clip),
            _ => Err(missing_asset("sound", name)),
        }
    }
}

impl Entry {
    fn ready(&self) -> &Ready {
        self.ready.get_or_init(|| self.decode())
    }

    fn decode(&self) -> Ready {
        self.file.as_ref().and_then(|file| decode(file).ok()).expect("it was decoded once before").into()
    }
}

impl From<Decoded> for Ready {
    fn from(decoded: Decoded) -> Self {
        match decoded {
            Decoded::Image(Picture { size, rgba }) => {
                Self::Image(Arc::new(ColorImage::from_rgba_unmultiplied(size, &rgba)))
            }
            Decoded::Sound(clip) => Self::Sound(Arc::new(clip)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use parlor_model::views::{Image, Node, Widget};
    use parlor_sandbox::AssetKind;

    use super::*;

    #[test]
    fn a_listed_game_keeps_little_decoded_and_loses_nothing() {
        let mut file = Cursor::new(Vec::new());
        image::GrayImage::new(2048, 2048).write_to(&mut file, image::ImageFormat::Png).unwrap();
        let poster = |name: &str| Asset { name: name.into(), kind: AssetKind::Image, bytes: file.get_ref().clone() };
        let assets = Assets::decode(&[poster("first"), poster("second")]).unwrap();

        let nodes = vec![Node::new(Widget::Image(Image { asset: "second".into(), tint: None }))];
        let cover = assets.for_cover(&View { width: 320.0, height: 180.0, background: None, nodes });
        assert_eq!(cover.image("second").unwrap().resolution(), [1024, 1024]);
        assert_eq!(cover.image_size("second"), Ok([2048, 2048]));
        assert!(cover.image("first").is_err());

        assert_eq!(Vec::from_iter(assets.entries.values().map(|entry| entry.ready.get().is_some())), [true, false]);
        assert_eq!(assets.image("second").unwrap().resolution(), [2048, 2048]);
    }
}
