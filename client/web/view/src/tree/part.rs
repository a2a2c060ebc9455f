//! The elements of one node.

use std::mem::{self, Discriminant};

use parlor_client_core::views::{Target, TargetKind};
use parlor_model::views::{Gestures, Node, Widget};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

use super::cells::Cells;
use super::content::content;
use super::describe::{self, Attributes};
use super::style::{self, Setting};
use crate::assets::Assets;
use crate::dom;
use crate::look::{Css, Look};
use crate::paint::Surface;

/// A scroll that is this many points from its end is at its end.
const END_SLACK: i32 = 4;

/// Nodes of one kind have the same elements.
#[derive(PartialEq)]
pub(super) struct Kind(Discriminant<Widget>, bool);

pub(crate) struct Part {
    /// The node's box.
    pub element: HtmlElement,
    /// What a node without children shows inside its padding.
    face: Option<HtmlElement>,
    /// Of a slider or a text input.
    pub field: Option<HtmlInputElement>,
    pub(super) surface: Option<Surface>,
    /// Whether the browser has refused it a canvas.
    pub lacks_surface: bool,
    pub cells: Option<Cells>,
    /// What it is in a drag, as `view.css` names that.
    pub drag_mark: Option<&'static str>,
    /// How far a scroll that follows its end could be scrolled when it was last measured.
    pub scroll_end: i32,
    pub(super) setting: Option<Setting>,
    shown: Shown,
}

/// What the elements have been given, so that only a difference reaches the browser.
#[derive(Default, PartialEq)]
struct Shown {
    class: String,
    css: String,
    face_css: String,
    /// The face's text, or the address of its image.
    content: String,
    control: Option<String>,
    tooltip: Option<String>,
    attributes: Attributes,
}

impl Kind {
    pub(super) fn of(node: &Node) -> Self {
        let variant = match &node.widget {
            Widget::Button => node.children.is_empty(),
            Widget::Image(image) => image.tint.is_some(),
            _ => false,
        };
        Self(mem::discriminant(&node.widget), variant)
    }
}

impl Part {
    pub(super) fn new(node: &Node) -> Self {
        let is_button = matches!(node.widget, Widget::Button | Widget::Toggle(_));
        let element = dom::create(if is_button { "button" } else { "div" }, "");
        let add = |tag, class| Some(dom::append(&element, tag, class));
        let face = match &node.widget {
            Widget::Text(_) | Widget::Toggle(_) => add("span", ""),
            Widget::Button if node.children.is_empty() => add("span", ""),
            Widget::Slider(_) | Widget::TextInput(_) | Widget::Meter(_) => add("span", "v-face"),
            Widget::Image(image) if image.tint.is_none() => add("img", "v-face").inspect(|it| dom::set(it, "alt", "")),
            _ => None,
        };
        if matches!(node.widget, Widget::Text(_)) {
            // It takes no room, and keeps the words of neighbours apart for whatever reads them as one text.
            element.append_with_str_1(" ").ok();
        }
        let field = face.as_ref().filter(|_| matches!(node.widget, Widget::Slider(_) | Widget::TextInput(_)));
        let field = field.map(|face| {
            let field = dom::append(face, "input", "");
            let is_slider = matches!(node.widget, Widget::Slider(_));
            let attributes: &[_] = if is_slider {
                &[("type", "range"), ("step", "any")]
            } else {
                // Without the hint, a phone's Enter key may move the focus to the next field.
                &[("type", "text"), ("autocomplete", "off"), ("enterkeyhint", "send")]
            };
            attributes.iter().for_each(|(name, value)| dom::set(&field, name, value));
            field.unchecked_into()
        });
        let is_painted =
            matches!(node.widget, Widget::Grid(_) | Widget::Canvas(_) | Widget::Countdown(_) | Widget::Image(_));
        let surface = (is_painted && face.is_none()).then(|| Surface::new(&element));
        let (lacks_surface, surface) = (matches!(surface, Some(None)), surface.flatten());
        Self {
            element,
            face,
            field,
            surface,
            lacks_surface,
            cells: None,
            drag_mark: None,
            scroll_end: 0,
            setting: None,
            shown: Shown::default(),
        }
    }

    /// The element that takes the focus and has the label.
    pub(crate) fn handle(&self) -> &HtmlElement {
        self.field.as_deref().unwrap_or(&self.element)
    }

    /// By which it is turned in the window.
    pub(crate) fn angle(&self) -> f32 {
        self.setting.map_or(0.0, |setting| setting.angle)
    }

    /// Scrolls to the new end, if it was at the old one.
    pub(super) fn follow_end(&mut self, end: i32) {
        let before = mem::replace(&mut self.scroll_end, end);
        if end > before && self.element.scroll_top() + END_SLACK >= before {
            self.element.set_scroll_top(end);
        }
    }

    pub(super) fn text(&self) -> Option<&HtmlElement> {
        self.face.as_ref()
    }

    /// Returns whether any element has changed.
    pub(super) fn update(
        &mut self,
        node: &Node,
        before: Option<&Node>,
        setting: Setting,
        look: Look,
        assets: &Assets,
    ) -> bool {
        let target = setting.target(node);
        let (mut css, mut face_css) = (Css::default(), Css::default());
        style::place(&mut css, node, setting, look);
        let has_edge = style::decorate(&mut css, node, look);
        let (class, content) = content(node, look, assets, &mut css, &mut face_css);
        let shown = Shown {
            class: classes(class, has_edge, target.as_ref()),
            css: css.0,
            face_css: face_css.0,
            content,
            control: node.control.as_ref().map(|control| control.id.clone()),
            tooltip: node.tooltip.clone(),
            attributes: describe::attributes(node, target.as_ref(), setting),
        };
        let has_changed = shown != self.shown;
        self.apply(shown, matches!(node.widget, Widget::Image(_)));
        self.setting = Some(setting);

        match (&self.field, &node.widget, before.map(|before| &before.widget)) {
            (Some(field), Widget::Slider(slider), _) => field.set_value_as_number(slider.value),
            // What is typed stays until a view declares a different value than the view before.
            (_, Widget::TextInput(input), Some(Widget::TextInput(before))) if input.value == before.value => {}
            (Some(field), Widget::TextInput(input), _) if field.value() != input.value => field.set_value(&input.value),
            _ => {}
        }
        has_changed
    }

    fn apply(&mut self, new: Shown, is_image: bool) {
        let old = mem::replace(&mut self.shown, new);
        let new = &self.shown;
        if new.class != old.class {
            self.element.set_class_name(&new.class);
        }
        if new.css != old.css {
            dom::set_style(&self.element, &new.css);
        }
        if new.control != old.control {
            dom::set_or_remove(&self.element, "data-control", new.control.as_deref());
        }
        if new.tooltip != old.tooltip {
            dom::set_or_remove(&self.element, "data-tip", new.tooltip.as_deref());
        }
        if let Some(face) = &self.face {
            if new.face_css != old.face_css {
                dom::set_style(face, &new.face_css);
            }
            match (new.content != old.content, is_image) {
                (true, true) => dom::set(face, "src", &new.content),
                (true, false) => face.set_text_content(Some(&new.content)),
                (false, _) => {}
            }
        }
        for (name, _) in old.attributes.iter().filter(|(name, _)| new.attributes.iter().all(|(kept, _)| kept != name)) {
            dom::set_or_remove(self.handle(), name, None);
        }
        for (name, value) in new.attributes.iter().filter(|attribute| !old.attributes.contains(attribute)) {
            dom::set(self.handle(), name, value);
        }
    }
}

fn classes(own: &str, has_edge: bool, target: Option<&Target>) -> String {
    let takes = |gestures| target.is_some_and(|target| target.takes(gestures));
    let is_field = target.is_some_and(|target| target.kind == TargetKind::TextInput);
    let classes = [
        (" v-edged", has_edge),
        (" v-active", target.is_some_and(Target::is_active)),
        (" v-click", target.is_some_and(Target::is_clickable) && !is_field),
        (" v-drag", takes(Gestures::DRAG)),
        (" v-drop", takes(Gestures::DROP)),
        (" v-solid", target.is_some_and(|target| target.hovers() || target.is_shield)),
        (" v-pointer", takes(Gestures::POINTER)),
    ];
    ["v ", own].into_iter().chain(classes.into_iter().filter(|&(_, has)| has).map(|(class, _)| class)).collect()
}
