//! Where each node of a view goes: flexbox by taffy, and overlays.

mod measure;
mod style;
mod tree;

use egui::{Rect, Vec2};
use parlor_client_core::views::Scale;
use parlor_model::views::View;

use crate::Assets;
use crate::typesetter::Typesetter;

pub(crate) struct Layout {
    pub scale: Scale,
    /// By node, in points from its parent's top left corner.
    pub boxes: Vec<Rect>,
    /// False if it took too many steps, and some nodes have no room.
    pub is_whole: bool,
}

impl Layout {
    pub(crate) fn new(view: &View, scale: Scale, typesetter: &mut Typesetter, assets: &Assets) -> Self {
        let size = Vec2::new(scale.length(view.width), scale.length(view.height));
        let styles = style::of_nodes(&view.nodes, scale);
        let ruler = measure::Ruler::new(&view.nodes, scale, typesetter, assets);
        let (boxes, is_whole) = tree::Tree::new(&view.nodes, &styles, ruler).lay_out(size);
        Self { scale, boxes, is_whole }
    }
}
