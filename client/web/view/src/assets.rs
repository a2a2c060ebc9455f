//! A game's images and sounds, ready for the renderer and the speaker.

use std::rc::Rc;

use emath::{Rect, Vec2, pos2, vec2};
use parlor_client_core::views::missing_asset;
use parlor_model::{Fault, FaultKind};
use parlor_web_sandbox::{Asset, AssetKind, Sprite};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlImageElement, Url};

use crate::canvas::png_of;
use crate::dom;
use crate::speaker::Clip;

/// A module's images and sounds, each sorted by name. All its stages share them.
#[derive(Default)]
pub(crate) struct Assets {
    images: Vec<Picture>,
    sounds: Vec<Rc<Clip>>,
}

/// A PNG image. Drawings and sprites are made into one as they load, so that all are as cheap to move and to tint.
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
        let mut sprites = Vec::new();
        for asset in assets {
            let png = match asset.kind {
                AssetKind::Image => Some(asset.bytes),
                AssetKind::Drawing { width, height } => draw(&asset.bytes, vec2(width as f32, height as f32)).await,
                AssetKind::Sprite(sprite) => {
                    sprites.push((asset.name, sprite));
                    continue;
                }
                AssetKind::Sound => {
                    let place = loaded.sounds.partition_point(|other| other.name() < asset.name.as_str());
                    loaded.sounds.insert(place, Rc::new(Clip::new(asset)));
                    continue;
                }
            };
            loaded.add(asset.name, png)?;
        }
        loaded.settle().await?;
        for (name, Sprite { sheet, x, y, width, height }) in sprites {
            let sheet = loaded.image(&sheet)?;
            let place = Rect::from_min_size(pos2(-(x as f32), -(y as f32)), sheet.size);
            loaded.add(name, png_of(&sheet.element, place, vec2(width as f32, height as f32)))?;
        }
        loaded.settle().await?;
        Ok(loaded)
    }

    fn add(&mut self, name: String, png: Option<Vec<u8>>) -> Result<(), Fault> {
        let address = png.and_then(|png| address_of(&png).ok()).ok_or_else(|| unreadable(&name))?;
        let place = self.images.partition_point(|other| other.name < name);
        self.images.insert(place, Picture { name, element: element_for(&address), address, size: Vec2::ZERO });
        Ok(())
    }

    /// Waits for the images, which load side by side.
    async fn settle(&mut self) -> Result<(), Fault> {
        for Picture { name, element, size, .. } in &mut self.images {
            wait_for(element).await;
            *size = natural_size(element);
            if size.min_elem() == 0.0 {
                return Err(unreadable(name));
            }
        }
        Ok(())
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

/// Makes a PNG file of an SVG file. In an image element nothing in it runs or loads. It never gets a blob's address,
/// which has the page's origin and could be opened in a tab of its own.
async fn draw(svg: &[u8], size: Vec2) -> Option<Vec<u8>> {
    let text = String::from(js_sys::encode_uri_component(str::from_utf8(svg).ok()?));
    let element = element_for(&format!("data:image/svg+xml,{text}"));
    wait_for(&element).await;
    // It is fitted into the middle. The browser rounds its shape to pixels, so one that nearly fits is taken to fit.
    let own = natural_size(&element);
    let scale = (size / own).min_elem();
    let fitted = if (size / scale - own).max_elem() > 1.0 { own * scale } else { size };
    png_of(&element, Rect::from_center_size((size / 2.0).to_pos2(), fitted), size)
}

fn address_of(png: &[u8]) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type("image/png");
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(png));
    Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence_and_options(&parts, &options)?)
}

fn element_for(address: &str) -> HtmlImageElement {
    let element: HtmlImageElement = dom::create("img", "").unchecked_into();
    element.set_src(address);
    element
}

fn natural_size(element: &HtmlImageElement) -> Vec2 {
    vec2(element.natural_width() as f32, element.natural_height() as f32)
}

async fn wait_for(element: &HtmlImageElement) {
    if !element.complete() {
        let settled = js_sys::Promise::new(&mut |settle, _| {
            element.set_onload(Some(&settle));
            element.set_onerror(Some(&settle));
        });
        JsFuture::from(settled).await.ok();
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
