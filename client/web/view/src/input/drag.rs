//! Drag and drop. A pointer drags a node; a tap or a key takes it in hand, and another puts it on a target.

use emath::{Pos2, Rect, Vec2};
use parlor_client_core::views::Target;
use parlor_model::views::{Gesture, Gestures, Input};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement};

use super::{Controls, HitArea};
use crate::dom;
use crate::look::Css;
use crate::renderer::Renderer;

pub(super) struct Drag {
    pub control: String,
    /// None when it is in hand.
    ghost: Option<Ghost>,
}

/// The picture of a node that follows a pointer.
struct Ghost {
    pointer: i32,
    element: HtmlElement,
    /// From the pointer in the window to the picture in its parent.
    shift: Vec2,
    size: Vec2,
    /// The target beneath the pointer.
    over: Option<String>,
}

impl Drag {
    pub(super) fn in_hand(control: &str) -> Self {
        Self { control: control.to_owned(), ghost: None }
    }

    pub(super) fn drop_on(self, target: &str) -> Input {
        Input { id: self.control, gesture: Gesture::DroppedOn(target.to_owned()) }
    }

    pub(super) fn has_lost_its_control(&self, renderer: &Renderer) -> bool {
        let node = renderer.tree.as_ref().and_then(|tree| Some(&tree.view.nodes[tree.find(&self.control)?]));
        node.and_then(Target::of).is_none_or(|target| !target.takes(Gestures::DRAG))
    }

    fn follows(&self, pointer: i32) -> bool {
        self.ghost.as_ref().is_some_and(|ghost| ghost.pointer == pointer)
    }
}

impl Drop for Ghost {
    fn drop(&mut self) {
        self.element.remove();
    }
}

impl Controls {
    /// Starts a drag by the pointer that was pressed at `grip`.
    pub(super) fn lift(&mut self, area: &HitArea, pointer: i32, grip: Pos2) -> Option<()> {
        let (original, sheet) = (&self.node(area.index)?.1.element, &self.renderer.tree.as_ref()?.sheet);
        let element = dom::append(sheet, "div", "v-ghost");
        dom::set(&element, "inert", "");
        let copy: HtmlElement = element.append_child(&original.clone_node_with_deep(true).ok()?).ok()?.unchecked_into();
        // These placed it in its parent.
        for property in ["translate", "justify-self"] {
            copy.style().remove_property(property).ok();
        }
        for control in dom::find_all(&element, "[data-control]") {
            dom::set_or_remove(&control, "data-control", None);
        }
        // A copy of a canvas is blank.
        for (copy, canvas) in dom::find_all(&element, "canvas").iter().zip(dom::find_all(original, "canvas")) {
            if let Ok(Some(context)) = copy.unchecked_ref::<HtmlCanvasElement>().get_context("2d") {
                let context: CanvasRenderingContext2d = context.unchecked_into();
                context.draw_image_with_html_canvas_element(canvas.unchecked_ref(), 0.0, 0.0).ok();
            }
        }
        let shift = area.rect.min - grip - dom::rect(sheet).min.to_vec2();
        let ghost = Ghost { pointer, element, shift, size: area.rect.size(), over: None };
        self.drag = Some(Drag { control: area.target.control.id.clone(), ghost: Some(ghost) });
        self.mark_drag();
        Some(())
    }

    /// Moves what this pointer drags, if anything.
    pub(super) fn carry(&mut self, pointer: i32, at: Pos2) {
        let Some(drag) = self.drag.as_ref().filter(|drag| drag.follows(pointer)) else { return };
        let over = self.area_at(at, &|target| target.accepts(&drag.control)).map(|area| area.target.control.id);
        let Some(ghost) = self.drag.as_mut().and_then(|drag| drag.ghost.as_mut()) else { return };
        dom::set_style(&ghost.element, &Css::default().place(Rect::from_min_size(at + ghost.shift, ghost.size)).0);
        if ghost.over != over {
            ghost.over = over;
            self.mark_drag();
        }
    }

    /// Ends this pointer's drag, if it has one. It is dropped only if the pointer was lifted somewhere.
    pub(super) fn put_down(&mut self, pointer: i32, at: Option<Pos2>) {
        let Some(drag) = self.drag.take_if(|drag| drag.follows(pointer)) else { return };
        let area = at.and_then(|at| self.area_at(at, &|target| target.accepts(&drag.control)));
        self.report(area.map(|area| drag.drop_on(&area.target.control.id)));
        self.mark_drag();
    }

    /// Ends any drag without a drop. Returns whether there was one.
    pub(super) fn put_back(&mut self) -> bool {
        let Some(drag) = self.drag.take() else { return false };
        if let Some(area) = self.area_of(&drag.control).filter(|_| drag.ghost.is_none()) {
            self.give_focus(area.index);
        }
        self.mark_drag();
        true
    }

    /// Shows what is being dragged, and where it can go.
    pub(super) fn mark_drag(&mut self) {
        let Some(tree) = &mut self.renderer.tree else { return };
        for (node, part) in tree.view.nodes.iter().zip(&mut tree.parts) {
            let mark = self.drag.as_ref().and_then(|drag| {
                let target = Target::of(node)?;
                let id = &target.control.id;
                match &drag.ghost {
                    Some(_) if *id == drag.control => Some("lifted"),
                    None if *id == drag.control => Some("in-hand"),
                    Some(ghost) if ghost.over.as_ref() == Some(id) => Some("over"),
                    _ => target.accepts(&drag.control).then_some("target"),
                }
            });
            if std::mem::replace(&mut part.drag_mark, mark) != mark {
                dom::set_or_remove(&part.element, "data-drag", mark);
            }
        }
    }
}
