//! A view, with all that is worked out once for it.

use std::collections::BTreeMap;

use egui::Id;
use parlor_client_core::views::{Reaches, Scale};
use parlor_model::views::{View, Widget};

use crate::Assets;
use crate::gestures::Controls;
use crate::layout::Layout;
use crate::typesetter::Typesetter;

pub(crate) struct Scene {
    pub view: View,
    pub reaches: Reaches,
    /// By node. A scrolling area without an id is known from view to view by its number.
    pub scrolls: BTreeMap<usize, Id>,
    /// None until it has been shown.
    pub layout: Option<Layout>,
}

impl Scene {
    pub(crate) fn new(view: View, controls: &Controls) -> Self {
        let scrolls = view.nodes.iter().enumerate().filter(|(_, node)| matches!(node.widget, Widget::Scroll));
        let scrolls = scrolls.enumerate().map(|(number, (index, node))| match &node.control {
            Some(control) => (index, controls.id_of(&control.id).with("scroll")),
            None => (index, controls.id.with(("scroll", number))),
        });
        Self { reaches: Reaches::of(&view), scrolls: scrolls.collect(), view, layout: None }
    }

    pub(crate) fn lay_out(&mut self, scale: Scale, typesetter: &mut Typesetter, assets: &Assets) {
        if self.layout.as_ref().is_none_or(|layout| layout.scale != scale) {
            self.layout = Some(Layout::new(&self.view, scale, typesetter, assets));
        }
    }

    pub(crate) fn has_keys(&self) -> bool {
        self.view.nodes.iter().any(|node| node.note().motion.is_some())
    }
}
