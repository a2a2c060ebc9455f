//! The theme, the scale and full screen.

use egui::{Context, Event, Key, Modifiers, ThemePreference, Vec2, ViewportCommand, vec2};
use parlor_profile::{SCALES, Settings, Theme};

/// Every page fits in this many points, so the scale stops where the window would have fewer.
pub(crate) const SMALLEST: Vec2 = vec2(640.0, 460.0);
/// A window with more points than this is scaled up, as on a 4K display that the system does not scale.
const ROOMY: Vec2 = vec2(1500.0, 850.0);
pub(crate) const SCALE_STEP: f64 = 0.25;

/// Applies the theme and the scale, which the usual zoom keys change. F11 fills the screen, unless a game uses it.
pub(crate) fn apply(context: &Context, settings: &mut Settings) {
    context.set_theme(match settings.theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    });
    // A held key would flip it to and fro.
    let is_f11 = |event: &Event| matches!(event, Event::Key { key: Key::F11, pressed: true, repeat: false, .. });
    if context.input(|input| input.events.iter().any(is_f11)) {
        let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
        context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
    }
    let pressed = |key| context.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
    let steps = f64::from(pressed(Key::Plus) || pressed(Key::Equals)) - f64::from(pressed(Key::Minus));
    let scale = if pressed(Key::Num0) { 1.0 } else { settings.scale + steps * SCALE_STEP };
    settings.scale = scale.clamp(*SCALES.start(), *SCALES.end());

    let window = (context.content_rect().size() * context.zoom_factor()).round();
    let whole_steps = |factor: f32| ((f64::from(factor) / SCALE_STEP).floor() * SCALE_STEP).max(1.0);
    let wanted = settings.scale * whole_steps((window / ROOMY).min_elem());
    context.set_zoom_factor(wanted.min(whole_steps((window / SMALLEST).min_elem())) as f32);
}
