use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, ColorImage, Context, TextureFilter, TextureHandle, TextureId, TextureOptions};

use crate::Assets;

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

/// The image at half its width and height, rounded up.
pub(crate) fn halve(image: &ColorImage) -> ColorImage {
    let [width, height] = image.resolution();
    let half = [width.div_ceil(2), height.div_ceil(2)];
    let pixels = (0..half[1]).flat_map(|y| (0..half[0]).map(move |x| (x, y))).map(|(x, y)| {
        let square = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(right, down)| image[((2 * x + right).min(width - 1), (2 * y + down).min(height - 1))]);
        let [red, green, blue, alpha] =
            [0, 1, 2, 3].map(|channel| (square.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() / 4) as u8);
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    });
    ColorImage::new(half, pixels.collect())
}
