//! `parlor-dev shot`: one viewer's screen at one point of a match, as a PNG file.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use egui::Theme;
use parlor_model::views::View;
use parlor_model::{MatchTime, Options, Seat, complete_fields};
use parlor_view::{Assets, Camera, Renderer};

use crate::game::Game;
use crate::playout::{Choices, Plan, Playout, parse_options};

const LARGEST_SIDE: u32 = 8192;

#[derive(clap::Args)]
pub(crate) struct Shot {
    /// A module, or a game's folder to build first.
    #[arg(default_value = ".")]
    file: PathBuf,
    /// The picture to write.
    #[arg(long, short, default_value = "shot.png")]
    out: PathBuf,
    /// Whose view to draw, counting from 0.
    #[arg(long, default_value_t = 0)]
    seat: u8,
    /// Draws a spectator's view.
    #[arg(long, conflicts_with = "seat")]
    spectator: bool,
    /// Draws the game's cover.
    #[arg(long, conflicts_with_all = ["seat", "spectator", "at"])]
    cover: bool,
    /// The point of the match. One that is over by then shows its end.
    #[arg(long, default_value = "10", value_name = "SECONDS", value_parser = seconds)]
    at: MatchTime,
    /// The seed of the match.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    choices: Choices,
    /// The player's settings, as a JSON object.
    #[arg(long, value_name = "JSON", value_parser = parse_options)]
    settings: Option<Options>,
    /// The picture's size in pixels.
    #[arg(long, default_value = "1280x720", value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: [u32; 2],
    /// Uses the light theme.
    #[arg(long)]
    light: bool,
}

impl Shot {
    pub(crate) fn run(self) -> Result<()> {
        let game = Game::open(&self.file)?;
        let (view, now) = if self.cover {
            (game.module.cover()?.context("the game has no cover")?, MatchTime(0))
        } else {
            (self.view(&game)?, self.at)
        };
        let mut renderer = Renderer::new(Arc::new(Assets::decode(&game.assets)?));
        renderer.set_view(view)?;
        let mut camera = Camera::new(self.size, 1.0, if self.light { Theme::Light } else { Theme::Dark });
        let picture = camera.shoot(Vec::new(), |ui| _ = renderer.show(ui, ui.max_rect(), now));
        let saved = picture.save_with_format(&self.out, image::ImageFormat::Png);
        saved.with_context(|| format!("cannot write {}", self.out.display()))?;
        println!("{}", self.out.display());
        renderer.overrun().map_or(Ok(()), |overrun| bail!("not all is drawn: {overrun}"))
    }

    fn view(&self, game: &Arc<Game>) -> Result<View> {
        let mut plan = Plan::plain(game, self.seed, &self.choices)?;
        let manifest = game.module.manifest();
        let last = plan.seats - 1;
        ensure!(self.seat <= last, "there is no seat {}: they count from 0 to {last}. See --seats", self.seat);
        if let Some(settings) = &self.settings {
            plan.settings = complete_fields(manifest.settings.iter(), settings).context("--settings")?;
        }
        let mut playout = Playout::start(Arc::clone(game), plan)?;
        playout.run_until(self.at)?;
        let viewer = (!self.spectator).then_some(Seat(self.seat));
        Ok(playout.view(viewer, self.size[0] as f32 / self.size[1] as f32)?)
    }
}

fn seconds(text: &str) -> Result<MatchTime> {
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(seconds @ 0.0..=86_400.0) => Ok(MatchTime((seconds * 1000.0).round() as u64)),
        _ => bail!("give a number of seconds up to a day, such as 12.5"),
    }
}

fn size(text: &str) -> Result<[u32; 2]> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.with_context(|| format!("give a width and a height from 1 to {LARGEST_SIDE}, such as 1280x720"))
}
