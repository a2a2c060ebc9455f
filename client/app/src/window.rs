//! The real window, and its size from one run to the next.

use egui::{Context, Vec2, ViewportBuilder};
use parlor_words::Language;

use crate::appearance::SMALLEST;
use crate::client::Storage;
use crate::{App, Launch, StartError, notifications, widgets};

/// A size that has lasted this long is no longer being dragged.
const RESIZE_SECONDS: f64 = 0.5;

struct Window {
    app: App,
    /// In the system's points, at the last change.
    size: Option<Vec2>,
    /// None once that change has been noted.
    resized_at: Option<f64>,
}

/// Opens the window, and returns when it is closed.
pub fn run(mut launch: Launch) -> Result<(), StartError> {
    launch.system_languages = parlor_view::system_languages();
    // For what is wrong with the settings, which may name another.
    Language::preferred(launch.system_languages.iter().map(String::as_str)).speak();
    let storage = Storage::open(&launch)?;
    let settings = &storage.profile.settings;
    let size = launch.size.or(settings.window_size.map(|size| size.map(f32::from))).unwrap_or(Launch::DEFAULT_SIZE);
    let viewport = ViewportBuilder::default()
        .with_app_id("parlor")
        .with_icon(widgets::window_icon())
        .with_inner_size(Vec2::from(size).max(SMALLEST))
        .with_maximized(settings.maximized && launch.size.is_none())
        .with_min_inner_size(SMALLEST);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let opened = eframe::run_native(
        "Parlor",
        options,
        Box::new(|it| {
            let mut app = App::with_storage(&it.egui_ctx, launch, storage)?;
            app.notify_through(notifications::system_outlet().map_err(StartError::Threads)?);
            parlor_view::watch_gamepads(&it.egui_ctx);
            parlor_view::read_keyboard_layout();
            Ok(Box::new(Window { app, size: None, resized_at: None }))
        }),
    );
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

impl Window {
    /// Notes a size that the player has given the window, once it has come to rest. Each change is a write to the disk.
    fn remember_size(&mut self, context: &Context) {
        let size = (context.viewport_rect().size() * context.zoom_factor()).round();
        let now = context.input(|input| input.time);
        // A change of scale alone can round it the other way.
        if (size - *self.size.get_or_insert(size)).abs().max_elem() > 1.0 {
            self.size = Some(size);
            self.resized_at = Some(now);
        }
        let Some(resized_at) = self.resized_at else { return };
        let info = context.input(|input| input.viewport().clone());
        if now < resized_at + RESIZE_SECONDS && !info.close_requested() {
            return context.request_repaint_after_secs(RESIZE_SECONDS as f32);
        }
        self.resized_at = None;
        if info.fullscreen != Some(true) && info.minimized != Some(true) {
            let settings = self.app.settings();
            settings.maximized = info.maximized == Some(true);
            if !settings.maximized {
                settings.window_size = Some([size.x as u16, size.y as u16]);
            }
            context.request_repaint();
        }
    }
}

impl eframe::App for Window {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.app.advance();
        Language::current().speak_everywhere();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.show(ui);
        self.remember_size(ui);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
