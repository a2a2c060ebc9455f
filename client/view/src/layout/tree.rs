//! Runs taffy's flexbox over a view, within the limit on steps.

use std::{iter, slice};

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use parlor_client_core::views::padding;
use parlor_model::limits;
use parlor_model::views::{Align, Justify, Node, Widget};
use taffy::{
    AvailableSpace, Cache, CacheTree, LayoutFlexboxContainer, LayoutInput, LayoutOutput, LayoutPartialTree, Line,
    NodeId, RequestedAxis, RunMode, Size, SizingMode, Style, TraversePartialTree, compute_cached_layout,
    compute_flexbox_layout, compute_leaf_layout,
};

use super::measure::Ruler;

/// A view's nodes as taffy wants them.
pub(super) struct Tree<'a> {
    nodes: &'a [Node],
    styles: &'a [Style],
    ruler: Ruler<'a>,
    caches: Vec<Cache>,
    boxes: Vec<Rect>,
    visits: usize,
}

impl<'a> Tree<'a> {
    pub(super) fn new(nodes: &'a [Node], styles: &'a [Style], ruler: Ruler<'a>) -> Self {
        let caches = nodes.iter().map(|_| Cache::new()).collect();
        Self { nodes, styles, ruler, caches, boxes: vec![Rect::ZERO; nodes.len()], visits: 0 }
    }

    /// Also tells whether every node has got its room.
    pub(super) fn lay_out(mut self, size: Vec2) -> (Vec<Rect>, bool) {
        self.place(0, Rect::from_min_size(Pos2::ZERO, size));
        let is_whole = !self.is_spent();
        (self.boxes, is_whole)
    }

    /// Flexbox can take exponential time on a deep tree, so past the limit the remaining nodes get no room.
    fn is_spent(&self) -> bool {
        self.visits + self.ruler.bytes > limits::VIEW_LAYOUT_STEPS
    }

    fn place(&mut self, index: usize, rect: Rect) {
        let size = Size { width: rect.width(), height: rect.height() };
        self.ask(index, RunMode::PerformLayout, size.map(Some), size.map(AvailableSpace::Definite));
        self.boxes[index] = rect;
    }

    fn ask(&mut self, index: usize, run_mode: RunMode, known: Size<Option<f32>>, room: Size<AvailableSpace>) -> Vec2 {
        let input = LayoutInput {
            run_mode,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Both,
            known_dimensions: known,
            known_dimensions_are_definite: Size { width: true, height: true },
            parent_size: Size::NONE,
            available_space: room,
            vertical_margins_are_collapsible: Line::FALSE,
        };
        let Size { width, height } = self.compute_child_layout(index.into(), input).size;
        vec2(width, height)
    }

    /// An overlay is as large as its largest child needs, unless its size is given.
    fn overlay(&mut self, index: usize, input: LayoutInput) -> LayoutOutput {
        let node = &self.nodes[index];
        let style = &self.styles[index];
        let children = node.children.iter().map(|&child| child as usize);
        let output = compute_leaf_layout(input, style, no_calc, |_, room| {
            let sizes = children.clone().map(|child| self.ask(child, RunMode::ComputeSize, Size::NONE, room));
            let largest = sizes.fold(Vec2::ZERO, Vec2::max);
            Size { width: largest.x, height: largest.y }
        });
        if input.run_mode == RunMode::PerformLayout {
            let padding = padding(node, self.ruler.scale);
            let size = (vec2(output.size.width, output.size.height) - 2.0 * padding).max(Vec2::ZERO);
            for child in children {
                self.place_in_overlay(node, child, Rect::from_min_size(padding.to_pos2(), size));
            }
        }
        output
    }

    fn place_in_overlay(&mut self, overlay: &Node, child: usize, inside: Rect) {
        let own = &self.nodes[child].style;
        let stretches = overlay.style.align == Align::Stretch;
        let room = Size { width: inside.width(), height: inside.height() }.map(AvailableSpace::Definite);
        let width = match own.width {
            Some(width) => self.ruler.scale.length(width),
            None if stretches => inside.width(),
            None => self.ask(child, RunMode::ComputeSize, Size::NONE, room).x.min(inside.width()),
        };
        let height = match own.height {
            Some(height) => self.ruler.scale.length(height),
            None if stretches => inside.height(),
            None => {
                let known = Size { width: Some(width), height: None };
                self.ask(child, RunMode::ComputeSize, known, room).y.min(inside.height())
            }
        };
        let across = match overlay.style.justify {
            Justify::Start | Justify::SpaceBetween => 0.0,
            Justify::Center => 0.5,
            Justify::End => 1.0,
        };
        let down = match overlay.style.align {
            Align::Start | Align::Stretch => 0.0,
            Align::Center => 0.5,
            Align::End => 1.0,
        };
        let size = vec2(width, height);
        self.place(child, Rect::from_min_size(inside.min + (inside.size() - size) * vec2(across, down), size));
    }
}

fn no_calc(_: taffy::CalcHandle, _: f32) -> f32 {
    0.0
}

impl TraversePartialTree for Tree<'_> {
    type ChildIter<'a>
        = iter::Map<slice::Iter<'a, u32>, fn(&u32) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, node: NodeId) -> Self::ChildIter<'_> {
        self.nodes[usize::from(node)].children.iter().map(|&child| u64::from(child).into())
    }

    fn child_count(&self, node: NodeId) -> usize {
        self.nodes[usize::from(node)].children.len()
    }

    fn get_child_id(&self, node: NodeId, position: usize) -> NodeId {
        u64::from(self.nodes[usize::from(node)].children[position]).into()
    }
}

impl LayoutPartialTree for Tree<'_> {
    type CustomIdent = String;
    type CoreContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_core_container_style(&self, node: NodeId) -> &Style {
        &self.styles[usize::from(node)]
    }

    fn set_unrounded_layout(&mut self, node: NodeId, &taffy::Layout { location, size, .. }: &taffy::Layout) {
        let rect = Rect::from_min_size(pos2(location.x, location.y), vec2(size.width, size.height));
        self.boxes[usize::from(node)] = if rect.is_finite() { rect } else { Rect::ZERO };
    }

    fn compute_child_layout(&mut self, node: NodeId, input: LayoutInput) -> LayoutOutput {
        self.visits += 1;
        if self.is_spent() {
            return LayoutOutput::DEFAULT;
        }
        compute_cached_layout(self, node, input, |tree, node, input| {
            let index = usize::from(node);
            if tree.nodes[index].children.is_empty() {
                compute_leaf_layout(input, &tree.styles[index], no_calc, |_, room| {
                    let size = tree.ruler.measure(index, room.width);
                    Size { width: size.x, height: size.y }
                })
            } else if matches!(tree.nodes[index].widget, Widget::Overlay) {
                tree.overlay(index, input)
            } else {
                compute_flexbox_layout(tree, node, input)
            }
        })
    }
}

impl CacheTree for Tree<'_> {
    fn cache_get(&self, node: NodeId, input: &LayoutInput) -> Option<LayoutOutput> {
        self.caches[usize::from(node)].get(input)
    }

    fn cache_store(&mut self, node: NodeId, input: &LayoutInput, output: LayoutOutput) {
        self.caches[usize::from(node)].store(input, output);
    }

    fn cache_clear(&mut self, node: NodeId) {
        self.caches[usize::from(node)].clear();
    }
}

impl LayoutFlexboxContainer for Tree<'_> {
    type FlexboxContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, node: NodeId) -> &Style {
        &self.styles[usize::from(node)]
    }

    fn get_flexbox_child_style(&self, child: NodeId) -> &Style {
        &self.styles[usize::from(child)]
    }
}
