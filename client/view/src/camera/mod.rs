//! Pictures of egui's output, made without a display or a graphics card.

mod raster;

use std::collections::BTreeMap;

use egui::epaint::{ImageDelta, Primitive};
use egui::{ColorImage, Context, Event, ImageData, Pos2, RawInput, Rect, TextureId, Theme, Ui, vec2};
use image::RgbaImage;

use self::raster::Framebuffer;
use crate::Palette;
use crate::mipmap::halve;

/// A window that exists only in memory.
pub struct Camera {
    context: Context,
    size: [u32; 2],
    pixels_per_point: f32,
    theme: Theme,
    /// Each with its mipmaps, from the largest.
    textures: BTreeMap<TextureId, Vec<ColorImage>>,
}

impl Camera {
    /// `size` is in pixels.
    pub fn new(size: [u32; 2], pixels_per_point: f32, theme: Theme) -> Self {
        let context = Context::default();
        crate::install(&context);
        context.set_theme(theme);
        Self { context, size, pixels_per_point, theme, textures: BTreeMap::new() }
    }

    /// Runs one frame with this input, and returns what the window would show.
    pub fn shoot(&mut self, events: Vec<Event>, show: impl FnMut(&mut Ui)) -> RgbaImage {
        let size = vec2(self.size[0] as f32, self.size[1] as f32) / self.pixels_per_point;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
        let mut input = RawInput { screen_rect, events, max_texture_side: Some(4096), ..RawInput::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(self.pixels_per_point);
        let mut output = self.context.run_ui(input, show);

        let changes: BTreeMap<_, _> = output.textures_delta.set.drain().collect();
        for (id, deltas) in changes {
            deltas.into_iter().for_each(|delta| self.upload(id, delta));
        }
        let mut framebuffer =
            Framebuffer::new(self.size, self.pixels_per_point, Palette::of_theme(self.theme).background);
        for clipped in self.context.tessellate(output.shapes, self.pixels_per_point) {
            if let Primitive::Mesh(mesh) = &clipped.primitive
                && let Some(mipmaps) = self.textures.get(&mesh.texture_id)
            {
                framebuffer.draw(mesh, mipmaps, clipped.clip_rect);
            }
        }
        self.textures.retain(|id, _| !output.textures_delta.free.contains(id));
        output.textures_delta.clear();
        framebuffer.into_image()
    }

    fn upload(&mut self, id: TextureId, delta: ImageDelta) {
        let (ImageData::Color(image), mipmaps) = (delta.image, self.textures.entry(id).or_default());
        match (delta.pos, mipmaps.first_mut()) {
            (Some([left, top]), Some(whole)) => {
                for (y, row) in image.pixels().chunks(image.width()).enumerate() {
                    let start = (top + y) * whole.width() + left;
                    whole.pixels_mut()[start..start + row.len()].copy_from_slice(row);
                }
            }
            _ => *mipmaps = vec![ColorImage::clone(&image)],
        }
        mipmaps.truncate(1);
        while let Some(last) = mipmaps.last().filter(|it| delta.options.mipmap_mode.is_some() && it.pixels().len() > 1)
        {
            mipmaps.push(halve(last));
        }
    }
}
