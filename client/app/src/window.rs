//! The real window.

use egui::{Context, ViewportBuilder};

use crate::appearance::SMALLEST;
use crate::{App, Launch, StartError, widgets};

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
