//! Smaller copies of an image.

use egui::{Color32, ColorImage};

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
