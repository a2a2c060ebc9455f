//! Draws an SVG file.
//!
//! resvg cannot be stopped once it has begun, and a few bytes can keep it busy for days. So the work is counted first:
//! that of reading from the markup, and that of painting from the shapes. A count is the same on every machine, so
//! what a host has installed, every client draws.

use parlor_model::limits;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::{Picture, markup, painting};

/// What is left of the work that a game's drawings may take together. A step is about a nanosecond.
pub(super) struct Steps(f64);

impl Default for Steps {
    fn default() -> Self {
        Self(limits::DRAWING_STEPS as f64)
    }
}

impl Steps {
    /// `cause` completes "because of".
    pub(super) fn spend(&mut self, steps: f64, cause: &str) -> Result<(), String> {
        self.0 -= steps;
        if self.0 >= 0.0 {
            return Ok(());
        }
        Err(format!("takes the game's drawings past the work that DRAWING_STEPS allows, because of {cause}"))
    }
}

/// The file is fitted into the middle of the pixels. An error follows the asset's name.
pub(super) fn draw(file: &[u8], width: u32, height: u32, steps: &mut Steps) -> Result<Picture, String> {
    let document = markup::read(file, steps)?;
    let tree = Tree::from_xmltree(&document, &Options::default(), &Resolvers::default())
        .map_err(|error| format!("is damaged: {error}"))?;
    let (room, own) = ((width as f32, height as f32), tree.size());
    let scale = (room.0 / own.width()).min(room.1 / own.height());
    let (left, top) = ((room.0 - own.width() * scale) / 2.0, (room.1 - own.height() * scale) / 2.0);
    let transform = Transform::from_row(scale, 0.0, 0.0, scale, left, top);
    painting::count(tree.root(), transform, room, steps)?;

    let mut pixmap = Pixmap::new(width, height).ok_or("has no pixels")?;
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    Ok(Picture { size: [width as usize, height as usize], rgba: pixmap.take_demultiplied() })
}
