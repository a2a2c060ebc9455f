//! One node's way to its place, which the browser animates without a frame of ours.

use emath::Vec2;
use js_sys::JSON;
use parlor_client_core::views::EASING_CSS;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::pose::Pose;

// web-sys has the Web Animations API only among its unstable ones.
#[wasm_bindgen]
extern "C" {
    type Animated;
    #[wasm_bindgen(method, catch)]
    fn animate(this: &Animated, keyframes: &JsValue, timing: &JsValue) -> Result<Animation, JsValue>;

    type Animation;
    #[wasm_bindgen(method)]
    fn cancel(this: &Animation);
    #[wasm_bindgen(method, getter)]
    fn effect(this: &Animation) -> Effect;

    type Effect;
    #[wasm_bindgen(method, js_name = getComputedTiming)]
    fn timing(this: &Effect) -> Timing;

    type Timing;
    #[wasm_bindgen(method, getter)]
    fn progress(this: &Timing) -> Option<f32>;
}

/// It stops when it is dropped.
pub(super) struct Flight {
    pub from: Pose,
    /// The node's own, and then those of its sides.
    animations: Vec<Animation>,
    timing: JsValue,
    /// At what share of the way its other side comes up, if it does.
    flips_at: Option<f32>,
}

impl Flight {
    /// `rest` is how the element stands by its style, and `offset` is the `translate` there.
    pub(super) fn start(element: &HtmlElement, from: Pose, rest: Pose, offset: Vec2, time: [u32; 2]) -> Option<Self> {
        let [millis, delay] = time;
        let timing = format!(r#"{{"duration":{millis},"delay":{delay},"fill":"backwards","easing":"{EASING_CSS}"}}"#);
        let left = (rest.turn - from.turn).abs();
        let flips_at = (left > 0.5).then(|| 1.0 - 0.5 / left);
        let mut flight = Self { from, animations: Vec::new(), timing: JSON::parse(&timing).ok()?, flips_at };

        let (Vec2 { x, y }, Vec2 { x: wide, y: high }) = (offset + from.center - rest.center, from.size / rest.size);
        let Pose { angle, opacity, .. } = from;
        let mut keyframes = format!(
            r#"{{"offset":0,"translate":"{x}px {y}px","rotate":"{angle}rad","scale":"{wide} {high}","opacity":{opacity}"#
        );
        // It narrows to its edge and widens again, so that neither side is ever mirrored.
        if left > 0.0 {
            keyframes += &format!(r#","transform":"rotateY({}turn)""#, left.min(1.0 - left) / 2.0);
        }
        if let Some(share) = flips_at {
            keyframes += &format!(r#"}},{{"offset":{share},"transform":"rotateY(.25turn)""#);
        }
        flight.animate(element, &format!("[{keyframes}}}]"))?;
        Some(flight)
    }

    /// Shows a child of the node only before the flip, or only after it.
    pub(super) fn flip(&mut self, child: &HtmlElement, ends_up: bool) -> Option<()> {
        let share = self.flips_at?;
        let [before, after] = if ends_up { ["hidden", "visible"] } else { ["visible", "hidden"] };
        let keyframes =
            format!(r#"{{"visibility":["{before}","{before}","{after}","{after}"],"offset":[0,{share},{share},1]}}"#);
        self.animate(child, &keyframes)
    }

    fn animate(&mut self, element: &HtmlElement, keyframes: &str) -> Option<()> {
        let animation = element.unchecked_ref::<Animated>().animate(&JSON::parse(keyframes).ok()?, &self.timing);
        self.animations.push(animation.ok()?);
        Some(())
    }

    /// How much of the way it has come, or none once it has arrived.
    pub(super) fn progress(&self) -> Option<f32> {
        self.animations.first()?.effect().timing().progress()
    }
}

impl Drop for Flight {
    fn drop(&mut self) {
        self.animations.iter().for_each(Animation::cancel);
    }
}
