//! The real window, and what belongs to it alone: its size and scale.

use egui::{Context, Key, Modifiers, ThemePreference, Vec2, ViewportBuilder, vec2};
use parlor_profile::{SCALES, Settings, Theme};

use crate::{App, Launch, StartError, widgets};

/// Every page fits in this many points, so the scale stops where the window would have fewer.
const SMALLEST: Vec2 = vec2(640.0, 460.0);
/// A window with more points than this is scaled up, as on a 4K display that the system does not scale.
const ROOMY: Vec2 = vec2(1500.0, 850.0);
pub(crate) const SCALE_STEP: f64 = 0.25;

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> Result<(), StartError> {
    let viewport = ViewportBuilder::default()
        .with_app_id("parlor")
        .with_icon(widgets::window_icon())
        .with_inner_size(launch.size)
        .with_min_inner_size(SMALLEST);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let opened = eframe::run_native("Parlor", options, Box::new(|it| Ok(Box::new(App::new(&it.egui_ctx, launch)?))));
    opened.map_err(|error| match error {
        eframe::Error::AppCreation(error) => {
            error.downcast().map_or_else(|other| StartError::Graphics(other.to_string()), |ours| *ours)
        }
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            // winit starts its text with the place in its own source.
            StartError::Display(error.to_string().rsplit(": ").next().unwrap_or_default().trim_end_matches('.').into())
        }
        // Its own text is a page of what it asked the driver for.
        eframe::Error::NoGlutinConfigs(_, cause) => StartError::Graphics(cause.to_string()),
        other => StartError::Graphics(other.to_string()),
    })
}

impl eframe::App for App {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.advance();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}

/// Applies the theme and the scale, which the usual zoom keys change.
pub(crate) fn apply_appearance(context: &Context, settings: &mut Settings) {
    context.set_theme(match settings.theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    });
    let pressed = |key| context.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
    let steps = f64::from(pressed(Key::Plus) || pressed(Key::Equals)) - f64::from(pressed(Key::Minus));
    let scale = if pressed(Key::Num0) { 1.0 } else { settings.scale + steps * SCALE_STEP };
    settings.scale = scale.clamp(*SCALES.start(), *SCALES.end());

    let window = (context.content_rect().size() * context.zoom_factor()).round();
    let whole_steps = |factor: f32| ((f64::from(factor) / SCALE_STEP).floor() * SCALE_STEP).max(1.0);
    let wanted = settings.scale * whole_steps((window / ROOMY).min_elem());
    context.set_zoom_factor(wanted.min(whole_steps((window / SMALLEST).min_elem())) as f32);
}
