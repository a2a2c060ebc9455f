//! The picture of a node or a cell that follows a pointer, in front of the whole view.

use emath::{Pos2, Vec2};
use parlor_client_core::views::Load;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement};

use super::HitArea;
use crate::dom;
use crate::look::Css;
use crate::paint::Surface;
use crate::renderer::Renderer;
use crate::tree::part_cell;

pub(super) struct Ghost {
    pub pointer: i32,
    /// From the corner of the sheet.
    pub center: Vec2,
    element: HtmlElement,
    /// From the pointer in the window to the middle of the picture on the sheet.
    shift: Vec2,
    size: Vec2,
    /// Of a cell.
    _surface: Option<Surface>,
}

impl Ghost {
    /// For the pointer that was pressed at `grip`.
    pub(super) fn new(renderer: &mut Renderer, area: &HitArea, load: &Load, pointer: i32, grip: Pos2) -> Option<Self> {
        let tree = renderer.tree.as_ref()?;
        let rect = area.cell_grid.zip(load.cell).map_or(area.rect, |(cell_grid, cell)| cell_grid.rect(cell));
        let shift = area.in_window(rect.center()) - grip - dom::rect(&tree.sheet).min.to_vec2();
        let element = dom::append(&tree.sheet, "div", "v-ghost");
        dom::set(&element, "inert", "");
        dom::set(&element, "aria-hidden", "true");
        let (picture, _surface) = match part_cell(&tree.view.nodes[area.index], load) {
            Some([_, content]) => {
                let picture = dom::append(&element, "div", "v");
                (Some(picture.clone()), renderer.paint_apart(&picture, &content, rect.size()))
            }
            None => (copy(&tree.parts[area.index].element, &element), None),
        };
        // These placed a node in its own parent.
        for (property, value) in [("translate", ""), ("justify-self", ""), ("rotate", &format!("{}rad", area.angle))] {
            picture.as_ref().map(|picture| picture.style().set_property(property, value));
        }
        Some(Self { pointer, center: grip.to_vec2() + shift, element, shift, size: rect.size(), _surface })
    }

    pub(super) fn move_to(&mut self, at: Pos2) {
        self.center = at.to_vec2() + self.shift;
        let corner = self.center - self.size / 2.0;
        dom::set_style(&self.element, &Css::default().size(self.size).lengths("translate", corner.x, corner.y).0);
    }
}

impl Drop for Ghost {
    fn drop(&mut self) {
        self.element.remove();
    }
}

fn copy(original: &HtmlElement, parent: &HtmlElement) -> Option<HtmlElement> {
    let whole = parent.append_child(&original.clone_node_with_deep(true).ok()?).ok()?;
    for control in dom::find_all(parent, "[data-control]") {
        dom::set_or_remove(&control, "data-control", None);
    }
    // A copy of a canvas is blank.
    for (copy, canvas) in dom::find_all(parent, "canvas").iter().zip(dom::find_all(original, "canvas")) {
        let context: CanvasRenderingContext2d =
            copy.unchecked_ref::<HtmlCanvasElement>().get_context("2d").ok()??.unchecked_into();
        context.draw_image_with_html_canvas_element(canvas.unchecked_ref(), 0.0, 0.0).ok();
    }
    Some(whole.unchecked_into())
}
