//! `parlor-dev shot`: one viewer's screen at one point of a match, as a PNG file.

mod steps;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use egui::Theme;
use parlor_client_core::views::Clocks;
use parlor_model::views::View;
use parlor_model::{Conditions, MatchTime, Options, Seat, complete_fields};
use parlor_sandbox::{Asset, AssetKind};
use parlor_view::{Assets, Camera, Renderer};

use self::steps::Steps;
use crate::build::Profile;
use crate::game::Game;
use crate::playout::{Choices, Display, Lineup, Plan, Playout, parse_options};

const LARGEST_SIDE: u32 = 8192;
const DEFAULT_TIME: MatchTime = MatchTime(10_000);
/// How long after the last step the picture is taken. The match stands still meanwhile, so that no bot answers.
const SETTLING_MILLIS: u64 = 1000;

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
    #[arg(long, conflicts_with_all = ["seat", "spectator", "at", "play"])]
    cover: bool,
    /// The point of the match: 10 s, or just after the last step. A match that is over by then shows its end.
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    at: Option<MatchTime>,
    /// A step to play first, or several on a line each. It can be given again.
    ///
    /// A step is an action as JSON, `click NODE`, `hover NODE`, `drag NODE`, `drag NODE to NODE`, `press CONTROL`,
    /// `type NODE: TEXT`, `trace NODE: X,Y X,Y` or `wait SECONDS`. `1:` before it gives it to seat 1.
    /// A NODE is an id or a label, with `@COLUMN,ROW` for a cell.
    #[arg(long, value_name = "STEP", value_parser = Steps::parse)]
    play: Vec<Steps>,
    /// The seed of the match.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    choices: Choices,
    /// The player's settings, as a JSON object.
    #[arg(long, value_name = "JSON", value_parser = parse_options)]
    settings: Option<Options>,
    /// The area that the view gets, in CSS pixels [default: 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<[u32; 2]>,
    /// The picture's pixels for each CSS pixel [default: 1]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=4))]
    density: Option<u32>,
    /// Tells the screen that the player uses a finger.
    #[arg(long)]
    touch: bool,
    /// An upright phone: `--touch`, a size of 360x590 and a density of 2.
    #[arg(long)]
    phone: bool,
    /// The player's language, as a BCP 47 tag.
    #[arg(long, default_value = "en", value_name = "TAG")]
    language: String,
    /// Tells the screen that the match changes ratings.
    #[arg(long)]
    rated: bool,
    /// Uses the light theme.
    #[arg(long)]
    light: bool,
    /// Builds the game as `build` does, and not with the quick profile.
    #[arg(long)]
    release: bool,
}

impl Shot {
    pub(crate) fn run(self) -> Result<()> {
        let profile = Profile::of(&self.file, !self.release);
        match self.take(profile) {
            Err(error) if profile.may_cause(&format!("{error:#}")) => {
                eprintln!("The quick build ran out of fuel, so a release build is tried.");
                self.take(Profile::Release)?;
                eprintln!("The quick profile was the cause. Use --release for this game.");
                Ok(())
            }
            taken => taken,
        }
    }

    fn take(&self, profile: Profile) -> Result<()> {
        let (usual, density) = if self.phone { (Display::PHONE, 2) } else { (Display::WINDOW, 1) };
        let display = Display { size: self.size.unwrap_or(usual.size), touch: self.touch || usual.touch };
        let density = self.density.unwrap_or(density);
        let pixels = display.size.map(|side| side * density);
        ensure!(pixels[0].max(pixels[1]) <= LARGEST_SIDE, "--size times --density must not pass {LARGEST_SIDE}");

        let game = Game::open(&self.file, profile)?;
        let (mut view, now) = self.view(&game, display)?;
        Clocks::set(&mut view, now);
        // Nothing moves in a renderer's first view.
        let mut renderer = Renderer::new(Arc::new(Assets::decode(&images_of(&view, &game))?));
        renderer.set_view(view)?;
        let mut camera = Camera::new(pixels, density as f32, if self.light { Theme::Light } else { Theme::Dark });
        let picture = camera.shoot(Vec::new(), |ui| _ = renderer.show(ui, ui.max_rect(), now));
        let saved = picture.save_with_format(&self.out, image::ImageFormat::Png);
        saved.with_context(|| format!("cannot write {}", self.out.display()))?;
        println!("{}", self.out.display());
        renderer.overrun().map_or(Ok(()), |overrun| bail!("not all is drawn: {overrun}"))
    }

    /// Also returns the match time that it shows.
    fn view(&self, game: &Arc<Game>, display: Display) -> Result<(View, MatchTime)> {
        if self.cover {
            return Ok((game.module.cover()?.context("the game has no cover")?, MatchTime(0)));
        }
        let mut plan = Plan::plain(game, self.seed, &self.choices)?;
        let manifest = game.module.manifest();
        let (shown, last) = (Seat(self.seat), plan.seats - 1);
        let steps = || self.play.iter().flat_map(|steps| &steps.0);
        let directed = Vec::from_iter(steps().filter_map(|step| step.seat(shown)));
        for Seat(seat) in directed.iter().copied().chain([shown]) {
            ensure!(seat <= last, "there is no seat {seat}: they count from 0 to {last}. See --seats");
        }
        let is_directed = !self.spectator && directed.contains(&shown);
        if !directed.is_empty() {
            plan.lineup = Lineup::Directed(directed);
        }
        let conditions = Conditions { language: self.language.clone(), rated: self.rated, ..Conditions::default() };
        plan.conditions = display.apply(&conditions);
        if let Some(settings) = &self.settings {
            plan.settings = complete_fields(manifest.settings.iter(), settings).context("--settings")?;
        }
        let mut playout = Playout::start(Arc::clone(game), plan)?;
        for (step, number) in steps().zip(1..) {
            step.play(&mut playout, shown).with_context(|| format!("step {number}, `{}`", step.text))?;
        }
        match self.at {
            None if !self.play.is_empty() => playout.now = playout.now + SETTLING_MILLIS,
            at => playout.run_until(at.unwrap_or(DEFAULT_TIME))?,
        }
        // Only the screen that was clicked on has what its player has chosen so far.
        let own = if is_directed { playout.touch(shown, Vec::new())? } else { None };
        let view = own.map_or_else(|| playout.view((!self.spectator).then_some(shown), display), Ok)?;
        Ok((view, playout.now))
    }
}

/// Those that the view names, and the sheets of its sprites. Decoding all others would only keep the author waiting.
fn images_of(view: &View, game: &Game) -> Vec<Asset> {
    let mut names = BTreeSet::from_iter(view.images().map(|image| &image.asset));
    for asset in &game.assets {
        if let AssetKind::Sprite(sprite) = &asset.kind
            && names.contains(&asset.name)
        {
            names.insert(&sprite.sheet);
        }
    }
    game.assets.iter().filter(|asset| names.contains(&asset.name)).cloned().collect()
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
