//! What assistive technology, and so a test, is told about a node.

use parlor_client_core::views::Target;
use parlor_model::views::{Gestures, Node, Widget};
use parlor_words::say;

use super::style::Setting;

pub(super) type Attributes = Vec<(&'static str, String)>;

/// The attributes of the element that stands for the node.
pub(super) fn attributes(node: &Node, target: Option<&Target>, setting: Setting) -> Attributes {
    let mut attributes = Attributes::new();
    let mut add = |name, value: &str| attributes.push((name, value.to_owned()));
    let truth = |is: bool| if is { "true" } else { "false" };
    let gestures = target.map_or(Gestures::empty(), |target| target.control.gestures);
    let traits = node.note().traits;
    let label = node.label.as_deref().or(match node.widget {
        Widget::Countdown(_) => Some(say!("view-time-left")),
        Widget::Scroll => Some(say!("view-scrolling")),
        _ => traits.modal.then_some(say!("view-dialog")),
    });
    if setting.is_hidden || setting.repeats_label && label.is_none() {
        add("aria-hidden", "true");
    }
    let Some(label) = label else { return attributes };

    let role = match &node.widget {
        Widget::Button | Widget::Slider(_) | Widget::TextInput(_) => None,
        Widget::Toggle(_) => Some("switch"),
        Widget::Grid(_) if gestures.intersects(Gestures::CLICK | Gestures::POINTER) || traits.cells => Some("grid"),
        Widget::Meter(_) => Some("meter"),
        Widget::Countdown(_) => Some("timer"),
        _ if traits.modal && gestures.is_empty() => Some("dialog"),
        // A screen reader reads nothing inside a button.
        _ if setting.holds_control || gestures == Gestures::DROP && !node.children.is_empty() => Some("group"),
        _ if gestures.intersects(Gestures::CLICK | Gestures::DRAG | Gestures::DROP) => Some("button"),
        // A screen reader passes the arrows on to this role.
        _ if gestures.contains(Gestures::POINTER) => Some("application"),
        Widget::Grid(_) | Widget::Image(_) | Widget::Text(_) => Some("img"),
        _ => Some("group"),
    };
    role.into_iter().for_each(|role| add("role", role));
    add("aria-label", label);
    if let Some(description) =
        node.tooltip.as_deref().or(gestures.contains(Gestures::DRAG).then_some(say!("view-drag-hint")))
    {
        add("aria-description", description);
    }
    match &node.widget {
        Widget::Toggle(is_on) => add("aria-checked", truth(*is_on)),
        Widget::Meter(meter) => {
            add("aria-valuenow", &((meter.fraction.clamp(0.0, 1.0) * 100.0).round() as u32).to_string())
        }
        Widget::Slider(slider) => {
            add("min", &slider.min.to_string());
            add("max", &slider.max.to_string());
        }
        Widget::TextInput(input) => add("placeholder", &input.placeholder),
        _ => {}
    }

    // A control that is disabled for a while, as between turns, keeps the focus. So it is never `disabled` in HTML.
    let is_built_in = role.is_none_or(|role| role == "switch");
    let is_enabled = target.map_or(!is_built_in, |target| target.control.enabled);
    if !is_enabled {
        add("aria-disabled", "true");
        if matches!(node.widget, Widget::TextInput(_)) {
            add("readonly", "");
        }
    }
    if target.is_some() || is_built_in {
        add("tabindex", if target.is_some_and(Target::is_active) { "0" } else { "-1" });
    }
    if target.is_some_and(|target| target.control.selected) {
        let is_button = role == Some("button") || matches!(node.widget, Widget::Button);
        add(if is_button { "aria-pressed" } else { "aria-current" }, "true");
    }
    attributes
}
