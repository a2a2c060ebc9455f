//! The images and sounds inside a module.

use std::borrow::Cow;

use crate::contract::bindings::exports::parlor::game1_0_0::about;
use crate::contract::bindings::exports::parlor::game1_1_0::extras;

/// An image or a sound inside the module.
#[derive(Clone, Debug)]
pub struct Asset {
    name: String,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    File(about::AssetKind, Cow<'static, [u8]>),
    Drawing { width: u32, height: u32, svg: Cow<'static, str> },
    Sprite { sheet: String, x: u32, y: u32, width: u32, height: u32 },
}

impl Asset {
    /// A PNG file.
    pub fn image(name: impl Into<String>, png: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { name: name.into(), content: Content::File(about::AssetKind::Image, png.into()) }
    }

    /// A WAV file. [`sound`](crate::sound) can make one.
    pub fn sound(name: impl Into<String>, wav: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { name: name.into(), content: Content::File(about::AssetKind::Sound, wav.into()) }
    }

    /// An SVG image of shapes and gradients, which is drawn at this many pixels. Twice its size in a view is sharp.
    pub fn svg(name: impl Into<String>, width: u32, height: u32, svg: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), content: Content::Drawing { width, height, svg: svg.into() } }
    }

    /// A part of the PNG or SVG image named `sheet`, in its pixels.
    pub fn sprite(name: impl Into<String>, sheet: impl Into<String>, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { name: name.into(), content: Content::Sprite { sheet: sheet.into(), x, y, width, height } }
    }

    /// The equal cells of a sheet, named row by row from the top.
    ///
    /// ```
    /// # use parlor_sdk::Asset;
    /// let frames = Asset::sprites("walker", 32, 48, &[&["left 1", "left 2"], &["right 1", "right 2"]]);
    /// assert_eq!(frames[2].name(), "right 1");
    /// ```
    pub fn sprites(sheet: &str, width: u32, height: u32, names: &[&[&str]]) -> Vec<Self> {
        let cells = names.iter().zip(0..).flat_map(|(names, row)| names.iter().zip(0..).map(move |it| (it, row)));
        cells
            .map(|((&name, column), row)| Self::sprite(name, sheet, column * width, row * height, width, height))
            .collect()
    }

    /// The name by which a view or a screen refers to it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Parts them into those of the core, and those of its extension.
    pub(crate) fn into_wit(assets: Vec<Self>) -> (Vec<about::Asset>, extras::Images) {
        let mut files = Vec::new();
        let mut images = extras::Images { drawings: Vec::new(), sprites: Vec::new() };
        for Self { name, content } in assets {
            match content {
                Content::File(kind, bytes) => files.push(about::Asset { name, kind, bytes: bytes.into_owned() }),
                Content::Drawing { width, height, svg } => {
                    images.drawings.push(extras::Drawing { name, width, height, svg: svg.into_owned() });
                }
                Content::Sprite { sheet, x, y, width, height } => {
                    images.sprites.push(extras::Sprite { name, sheet, x, y, width, height });
                }
            }
        }
        (files, images)
    }
}
