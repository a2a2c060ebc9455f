//! Emoji that need no font on the system and look the same for everyone: Twemoji, by Twitter and others (CC BY 4.0).

use egui::{
    ColorImage, FontPriority, GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph,
    has_emoji_presentation, vec2,
};
use image::imageops::{FilterType, resize};
use twemoji_assets::png::PngTwemojiAsset;

/// A picture's side, as a share of the font's size.
const SIDE: f32 = 1.15;
/// These are shares of the side.
const ABOVE_BASELINE: f32 = 0.83;
const MARGIN: f32 = 0.06;

/// It comes before the fonts, since a system's text font may have a few emoji, in outline and without their sequences.
pub(crate) fn rasterizer() -> GlyphRasterizer {
    GlyphRasterizer::new("twemoji", rasterize).with_priority(FontPriority::Highest)
}

/// Whether a character is drawn as a picture, or as a part of one, between these texts.
pub(crate) fn is_picture(before: &str, character: char, after: &str) -> bool {
    let alone = character.to_string();
    let is_asked_for = before.ends_with('\u{200d}') || after.starts_with('\u{fe0f}') || has_emoji_presentation(&alone);
    is_asked_for && PngTwemojiAsset::from_emoji(&alone).is_some()
}

fn rasterize(request: &GlyphRasterizerRequest<'_>) -> Option<RasterizedGlyph> {
    let cluster = Some(request.cluster).filter(|cluster| has_emoji_presentation(cluster))?;
    // Twemoji names most of its pictures without the selector that asks for one.
    let asset = PngTwemojiAsset::from_emoji(cluster)
        .or_else(|| PngTwemojiAsset::from_emoji(&cluster.replace('\u{fe0f}', "")))?;
    let mut picture = image::load_from_memory(asset).ok()?.into_rgba8();
    // Or the colour of clear pixels would seep into the edges.
    for pixel in picture.pixels_mut() {
        let [red, green, blue, alpha] = pixel.0;
        pixel.0 = egui::Color32::from_rgba_unmultiplied(red, green, blue, alpha).to_array();
    }
    let side = (request.font_size_px * SIDE).round().clamp(1.0, egui::MAX_GLYPH_SIZE as f32);
    let scaled = resize(&picture, side as u32, side as u32, FilterType::Triangle);
    let margin = (side * MARGIN).round();
    let bitmap = GlyphBitmap {
        image: ColorImage::from_rgba_premultiplied([side as usize; 2], &scaled),
        offset_px: vec2(margin, -(side * ABOVE_BASELINE).round()),
        is_color: true,
    };
    Some(RasterizedGlyph { bitmap, advance_px: side + 2.0 * margin })
}
