//! Games that are ready to run.

use std::path::Path;
use std::sync::Arc;
use std::thread;

use egui::{Context, Layout, Rect, Ui, UiBuilder};
use parking_lot::Mutex;
use parlor_connection::{Loading, ModuleCache, Origin};
use parlor_model::{Seat, Table};
use parlor_profile::Settings;
use parlor_protocol::GameInfo;
use parlor_sandbox::{Module, Player, Sandbox, SetupError};
use parlor_view::{Assets, Cover, Palette, Stage};

use crate::{downloads, widgets};

/// A larger game is not fetched just for the picture on its card.
const COVER_BYTES: u64 = 8 << 20;

#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) module: Arc<Module>,
    assets: Arc<Assets>,
    cover: Arc<Mutex<Cover>>,
}

pub(crate) struct Modules {
    pub(crate) cache: ModuleCache<Game>,
}

impl Modules {
    pub(crate) fn new(context: &Context, data: &Path, code_cache: &Path) -> Result<Self, SetupError> {
        let sandbox = Sandbox::new(Some(code_cache))?;
        let compile = move |file: &[u8]| {
            let module = sandbox.load(file).map_err(|error| error.to_string())?;
            let assets = Arc::new(Assets::load(&module));
            // Here, since the module's code must not hold up the window.
            let cover = Arc::new(Mutex::new(Cover::new(&module, &assets)));
            Ok(Game { module, assets, cover })
        };
        let context = context.clone();
        let cache = ModuleCache::new(downloads::folder(data), compile, move || context.request_repaint());
        let data = data.to_owned();
        thread::spawn(move || downloads::prune(&data));
        Ok(Self { cache })
    }

    /// Draws a game's cover, a blank until its module is here, or why it cannot be loaded.
    pub(crate) fn show_cover(&self, ui: &mut Ui, rect: Rect, info: &GameInfo, host: &Origin) {
        let is_wanted = info.size <= COVER_BYTES && ui.is_rect_visible(rect);
        // In a Ui of its own, or the controls after it would get new ids, and lose the focus, when it arrives.
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
        let loading = is_wanted.then(|| self.cache.get_in_turn(info.hash, host)).flatten();
        if let Some(Loading::Ready(game)) = loading {
            return game.cover.lock().show(ui, rect);
        }
        ui.painter().rect_filled(rect, 0, Palette::of(ui).raised);
        if let Some(Loading::Failed(error)) = loading {
            let inside = UiBuilder::new().max_rect(rect.shrink(8.0)).layout(Layout::top_down(egui::Align::Min));
            let ui = &mut ui.new_child(inside);
            ui.shrink_clip_rect(rect);
            widgets::fault(ui, &error).on_hover_text(crate::words::sentence(&error));
        }
    }
}

impl Game {
    pub(crate) fn open(
        &self,
        viewer: Option<Seat>,
        table: &Table,
        players: Vec<Player>,
        settings: &Settings,
        is_rated: bool,
    ) -> Stage {
        let manifest = self.module.manifest();
        let mut surroundings = settings.surroundings(manifest, players);
        surroundings.conditions.rated = is_rated;
        Stage::open(&self.module, self.assets.clone(), viewer, table, surroundings, settings.bindings(manifest))
    }
}
