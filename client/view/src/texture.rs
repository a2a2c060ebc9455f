//! Uploads a module's images.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Context, TextureFilter, TextureHandle, TextureId, TextureOptions};

use crate::Assets;
use crate::mipmap::halve;

/// A module's images as egui textures, each uploaded when it is first drawn.
pub(crate) struct Textures {
    pub assets: Arc<Assets>,
    uploaded: HashMap<String, TextureHandle>,
}

impl Textures {
    pub(crate) fn new(assets: Arc<Assets>) -> Self {
        Self { assets, uploaded: HashMap::new() }
    }

    pub(crate) fn get(&mut self, context: &Context, name: &str) -> Option<TextureId> {
        if let Some(texture) = self.uploaded.get(name) {
            return Some(texture.id());
        }
        let mut image = self.assets.image(name).ok()?.clone();
        while image.width().max(image.height()) > context.input(|input| input.max_texture_side) {
            image = Arc::new(halve(&image));
        }
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        let texture = context.load_texture(name, image, options);
        Some(self.uploaded.entry(name.to_owned()).or_insert(texture).id())
    }
}
