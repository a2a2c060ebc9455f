//! A game's images and sounds, ready for the renderer and the speaker.

use std::rc::Rc;

use emath::{Vec2, vec2};
use parlor_client_core::views::missing_asset;
use parlor_model::{Fault, FaultKind};
use parlor_web_sandbox::{Asset, AssetKind};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlImageElement, Url};

use crate::dom;
use crate::speaker::Clip;

/// A module's images and sounds, each sorted by name. All its stages share them.
#[derive(Default)]
pub(crate) struct Assets {
    images: Vec<Picture>,
    sounds: Vec<Rc<Clip>>,
}

pub(crate) struct Picture {
    pub name: String,
    /// It keeps the image loaded, so that another element with its address shows it at once.
    pub element: HtmlImageElement,
    pub address: String,
    /// In pixels.
    pub size: Vec2,
}

impl Assets {
    /// Loads assets that have passed the sandbox's limits. A sound is decoded only when it is played.
    pub(crate) async fn load(assets: Vec<Asset>) -> Result<Self, Fault> {
        let mut loaded = Self::default();
        for asset in assets {
            if asset.kind == AssetKind::Image {
                let place = loaded.images.partition_point(|other| other.name < asset.name);
                let picture = Picture::new(&asset).map_err(|_| unreadable(&asset.name))?;
                loaded.images.insert(place, picture);
            } else {
                let place = loaded.sounds.partition_point(|other| other.name() < asset.name.as_str());
                loaded.sounds.insert(place, Rc::new(Clip::new(asset)));
            }
        }
        for Picture { name, element, size, .. } in &mut loaded.images {
            if !element.complete() {
                let settled = js_sys::Promise::new(&mut |settle, _| {
                    element.set_onload(Some(&settle));
                    element.set_onerror(Some(&settle));
                });
                JsFuture::from(settled).await.ok();
            }
            *size = vec2(element.natural_width() as f32, element.natural_height() as f32);
            if size.min_elem() == 0.0 {
                return Err(unreadable(name));
            }
        }
        Ok(loaded)
    }

    pub(crate) fn image(&self, name: &str) -> Result<&Picture, Fault> {
        let place = self.images.binary_search_by(|picture| picture.name.as_str().cmp(name));
        place.map(|place| &self.images[place]).map_err(|_| missing_asset("image", name))
    }

    pub(crate) fn clip(&self, name: &str) -> Result<&Rc<Clip>, Fault> {
        let place = self.sounds.binary_search_by(|clip| clip.name().cmp(name));
        place.map(|place| &self.sounds[place]).map_err(|_| missing_asset("sound", name))
    }
}

impl Picture {
    fn new(asset: &Asset) -> Result<Self, JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type("image/png");
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(&asset.bytes[..]));
        let address =
            Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence_and_options(&parts, &options)?)?;
        let element: HtmlImageElement = dom::create("img", "").unchecked_into();
        element.set_src(&address);
        Ok(Self { name: asset.name.clone(), element, address, size: Vec2::ZERO })
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        Url::revoke_object_url(&self.address).ok();
    }
}

fn unreadable(name: &str) -> Fault {
    Fault::new(FaultKind::Invalid, format!("this browser cannot read the game's image \"{name:.80}\""))
}
