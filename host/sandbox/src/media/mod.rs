//! Decodes a game's images and sounds, for the client and for the inspection before an install.

mod drawing;
mod markup;
mod painting;

use std::io::Cursor;

use parlor_model::Fault;
use png::{ColorType, Decoder, DecodingError, Transformations};

use self::drawing::{Steps, draw};
use crate::{Asset, AssetKind, Clip, Sprite};

pub enum Decoded {
    Image(Picture),
    /// Whoever keeps the sheet cuts it out, so that is decoded once.
    Sprite(Sprite),
    Sound(Clip),
}

/// A decoded image.
pub struct Picture {
    /// The width and the height.
    pub size: [usize; 2],
    /// Four bytes for each pixel, not premultiplied, row by row from the top.
    pub rgba: Vec<u8>,
}

/// Decodes a game's assets one by one. Its drawings share one limit of work.
pub fn decode_all(assets: &[Asset]) -> impl Iterator<Item = Result<Decoded, Fault>> {
    let mut steps = Steps::default();
    assets.iter().map(move |asset| decode_within(asset, &mut steps))
}

pub fn decode(asset: &Asset) -> Result<Decoded, Fault> {
    decode_within(asset, &mut Steps::default())
}

fn decode_within(asset: &Asset, steps: &mut Steps) -> Result<Decoded, Fault> {
    let picture = match &asset.kind {
        AssetKind::Image => read_pixels(&asset.bytes).map_err(|error| format!("is damaged: {error}")),
        &AssetKind::Drawing { width, height } => draw(&asset.bytes, width, height, steps),
        AssetKind::Sprite(sprite) => return Ok(Decoded::Sprite(sprite.clone())),
        AssetKind::Sound => return asset.clip().map(Decoded::Sound),
    };
    picture.map(Decoded::Image).map_err(|flaw| asset.fault(flaw))
}

fn read_pixels(file: &[u8]) -> Result<Picture, DecodingError> {
    let mut reader = decoder(file).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or(DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut pixels)?;
    pixels.truncate(frame.buffer_size());
    if frame.color_type == ColorType::GrayscaleAlpha {
        pixels = pixels.as_chunks().0.iter().flat_map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect();
    }
    Ok(Picture { size: [frame.width as usize, frame.height as usize], rgba: pixels })
}

fn decoder(file: &[u8]) -> Decoder<Cursor<&[u8]>> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    // Nothing uses these, and they can be compressed a thousandfold.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, Encoder};

    use super::*;

    fn one_pixel(color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, 1, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[1, 2, 3][..]);
        }
        encoder.write_header().and_then(|mut writer| writer.write_image_data(data)).expect("a file");
        file
    }

    #[test]
    fn every_kind_of_pixel_becomes_rgba() {
        for (color, depth, data, rgba) in [
            (ColorType::Grayscale, BitDepth::One, &[0x80][..], [255, 255, 255, 255]),
            (ColorType::Grayscale, BitDepth::Eight, &[9], [9, 9, 9, 255]),
            (ColorType::Grayscale, BitDepth::Sixteen, &[9, 9], [9, 9, 9, 255]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, &[9, 4], [9, 9, 9, 4]),
            (ColorType::Indexed, BitDepth::Two, &[0], [1, 2, 3, 255]),
            (ColorType::Rgb, BitDepth::Eight, &[1, 2, 3], [1, 2, 3, 255]),
            (ColorType::Rgb, BitDepth::Sixteen, &[1, 1, 2, 2, 3, 3], [1, 2, 3, 255]),
            (ColorType::Rgba, BitDepth::Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4], [1, 2, 3, 4]),
        ] {
            let picture = read_pixels(&one_pixel(color, depth, data)).unwrap();
            assert_eq!((picture.size, picture.rgba), ([1, 1], rgba.to_vec()), "{color:?} {depth:?}");
        }
    }
}
