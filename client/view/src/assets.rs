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
use parlor_sandbox::{Asset, AssetKind, Decoded, Module, Picture, Sprite, decode, decode_all};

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
    /// Kept if `ready` is left for later, as a sprite's always is.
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
        for (asset, decoded) in assets.iter().zip(decode_all(assets)) {
            let size = asset.is_image().then(|| asset.image_size()).transpose()?;
            let entry = match Ready::of(decoded?).filter(|ready| ready.bytes() <= room) {
                Some(ready) => {
                    room -= ready.bytes();
                    Entry { size, ready: ready.into(), file: None }
                }
                None => Entry { size, ready: OnceLock::new(), file: Some(asset.clone()) },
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
            thread::spawn(move || assets.entries.values().for_each(|entry| _ = assets.ready(entry)));
        }
    }

    /// Only the images that a cover names, shrunk if they are large.
    pub(crate) fn for_cover(&self, cover: &View) -> Self {
        let names: BTreeSet<&String> = cover.images().map(|image| &image.asset).collect();
        let named = || self.entries.iter().filter(|(name, _)| names.contains(name));
        let pixels: usize = named().filter_map(|(_, entry)| entry.size).map(|[width, height]| width * height).sum();
        let halvings = (0..).take_while(|halvings| pixels >> (2 * halvings) > COVER_PIXELS).count();
        let mut sheets = BTreeMap::new();
        let shrunk = named().filter_map(|(name, entry)| {
            let ready = match entry.sprite() {
                Some(part) => sheets.entry(&part.sheet).or_insert_with(|| self.entries[&part.sheet].peek()).cut(part),
                None => entry.peek(),
            };
            let Ready::Image(image) = ready else { return None };
            let image = (0..halvings).fold(image, |image, _| Arc::new(halve(&image)));
            Some((name.clone(), Entry { size: entry.size, ready: Ready::Image(image).into(), file: None }))
        });
        Self { entries: shrunk.collect(), fault: None }
    }

    pub(crate) fn image_size(&self, name: &str) -> Result<[usize; 2], Fault> {
        self.entries.get(name).and_then(|entry| entry.size).ok_or_else(|| missing_asset("image", name))
    }

    pub(crate) fn image(&self, name: &str) -> Result<&Arc<ColorImage>, Fault> {
        match self.entries.get(name).map(|entry| self.ready(entry)) {
            Some(Ready::Image(image)) => Ok(image),
            _ => Err(missing_asset("image", name)),
        }
    }

    pub(crate) fn clip(&self, name: &str) -> Result<&Arc<Clip>, Fault> {
        match self.entries.get(name).map(|entry| self.ready(entry)) {
            Some(Ready::Sound(clip)) => Ok(clip),
            _ => Err(missing_asset("sound", name)),
        }
    }

    fn ready<'a>(&self, entry: &'a Entry) -> &'a Ready {
        entry.ready.get_or_init(|| match entry.sprite() {
            Some(sprite) => self.ready(&self.entries[&sprite.sheet]).cut(sprite),
            None => entry.peek(),
        })
    }
}

impl Entry {
    fn sprite(&self) -> Option<&Sprite> {
        if let AssetKind::Sprite(sprite) = &self.file.as_ref()?.kind { Some(sprite) } else { None }
    }

    /// A whole file decoded, without keeping it.
    fn peek(&self) -> Ready {
        let decoded = || Ready::of(decode(self.file.as_ref()?).ok()?);
        self.ready.get().cloned().or_else(decoded).expect("it was decoded once before")
    }
}

impl Ready {
    fn of(decoded: Decoded) -> Option<Self> {
        match decoded {
            Decoded::Image(Picture { size, rgba }) => {
                Some(Self::Image(Arc::new(ColorImage::from_rgba_unmultiplied(size, &rgba))))
            }
            Decoded::Sprite(_) => None,
            Decoded::Sound(clip) => Some(Self::Sound(Arc::new(clip))),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Image(image) => size_of_val(image.pixels()),
            Self::Sound(clip) => size_of_val(&*clip.samples),
        }
    }

    /// A sprite gets a texture of its own, so that its neighbours on the sheet do not bleed into it when it is small.
    fn cut(&self, &Sprite { x, y, width, height, .. }: &Sprite) -> Self {
        let Self::Image(sheet) = self else { unreachable!("the sandbox has checked that a sheet is an image") };
        Self::Image(Arc::new(sheet.region_by_pixels([x as usize, y as usize], [width as usize, height as usize])))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use parlor_model::views::{Image, Node, Widget};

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
