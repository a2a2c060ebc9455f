//! `parlor-dev shot`: one viewer's screen at one point of a match, as a PNG file.
//!
//! `play` below is a stand-in for the checker's way to play a seeded match up to a point: replace it with that.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use egui::Theme;
use parlor_model::{
    Event, MatchTime, News, Options, Presence, Referee, Rules, Seat, Seed, Setup, StampedAction, Table, complete_fields,
};
use parlor_sandbox::{Module, Player, Sandbox, Surroundings};
use parlor_view::{Assets, Bindings, Camera, Cover, SavedBindings, Stage};

const LARGEST_SIDE: u32 = 8192;

#[derive(clap::Args)]
pub(crate) struct Shot {
    /// The module.
    file: PathBuf,
    /// The picture to write.
    #[arg(long, short, default_value = "shot.png")]
    out: PathBuf,
    /// Whose view to draw, counting from 0.
    #[arg(long, default_value_t = 0)]
    seat: u8,
    /// Draw a spectator's view.
    #[arg(long, conflicts_with = "seat")]
    spectator: bool,
    /// Draw the game's cover.
    #[arg(long, conflicts_with_all = ["seat", "spectator", "at"])]
    cover: bool,
    /// The point of the match, in seconds. A match that is over by then shows its end.
    #[arg(long, default_value = "10", value_name = "SECONDS", value_parser = seconds)]
    at: MatchTime,
    /// How many seats play [default: two, or the nearest that the game allows].
    #[arg(long)]
    seats: Option<u8>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The room's options, as a JSON object.
    #[arg(long, default_value = "{}", value_name = "JSON", value_parser = object)]
    options: Options,
    /// The player's settings, as a JSON object.
    #[arg(long, default_value = "{}", value_name = "JSON", value_parser = object)]
    settings: Options,
    /// The picture's size in pixels.
    #[arg(long, default_value = "1280x720", value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: [u32; 2],
    /// Use the light theme.
    #[arg(long)]
    light: bool,
}

impl Shot {
    pub(crate) fn run(self) -> Result<()> {
        let bytes = fs::read(&self.file).with_context(|| format!("cannot read {}", self.file.display()))?;
        let module = Sandbox::new(None)?.load(&bytes)?;
        let assets = Arc::new(Assets::load(&module));
        let mut camera = Camera::new(self.size, 1.0, if self.light { Theme::Light } else { Theme::Dark });
        let picture = if self.cover {
            let mut cover = Cover::new(&module, assets);
            camera.shoot(Vec::new(), |ui| cover.show(ui, ui.max_rect()))
        } else {
            let (mut stage, now) = self.stage(&module, assets)?;
            let mut fault = None;
            let picture = camera.shoot(Vec::new(), |ui| fault = fault.take().or(stage.show(ui, now).fault));
            fault.map_or(Ok(picture), Err).context("the screen failed")?
        };
        let saved = picture.save_with_format(&self.out, image::ImageFormat::Png);
        saved.with_context(|| format!("cannot write {}", self.out.display()))?;
        println!("{}", self.out.display());
        Ok(())
    }

    fn stage(&self, module: &Module, assets: Arc<Assets>) -> Result<(Stage, MatchTime)> {
        let manifest = module.manifest();
        let (least, most) = (manifest.min_seats, manifest.max_seats);
        let seats = self.seats.unwrap_or(self.seat.saturating_add(1).max(2).clamp(least, most));
        ensure!((least..=most).contains(&seats), "{} is for {least} to {most} seats", manifest.title);
        ensure!(self.seat < seats, "there is no seat {}: they count from 0 to {}", self.seat, seats - 1);
        let options = manifest.complete_options(&self.options).context("--options")?;
        let settings = complete_fields(manifest.settings.iter(), &self.settings).context("--settings")?;
        let mut public = options.clone();
        public.retain(|key, _| !manifest.secret_keys(&options).contains(key));
        let table = Table { options: public, rewind: manifest.rewind, ..Table::default() };
        let setup = Setup { seats, options, seed: seed(self.seed, u8::MAX), rewind: manifest.rewind };
        let (mut referee, now) = play(module, &setup, &table, self.seed, self.at)?;

        let viewer = (!self.spectator).then_some(Seat(self.seat));
        let players =
            (1..=seats).map(|number| Player { nick: format!("Player {number}"), bot: false, presence: Presence::Here });
        let surroundings = Surroundings { players: players.collect(), settings, bindings: Vec::new() };
        let bindings = Bindings::new(&manifest.controls, &SavedBindings::new());
        let mut stage = Stage::open(module, assets, viewer, &table, surroundings, bindings);
        stage.tell(referee.catch_up(viewer, now)?.into_iter().map(|body| News::Message {
            body,
            seq: 0,
            catch_up: true,
        }));
        Ok((stage, now))
    }
}

fn seed(number: u64, owner: u8) -> Seed {
    let mut bytes = [owner; 32];
    bytes[..8].copy_from_slice(&number.to_le_bytes());
    Seed(bytes)
}

/// Lets the strongest bots play until `until`. Returns the referee, and that time or a moment after the match's end.
fn play(
    module: &Module,
    setup: &Setup,
    table: &Table,
    number: u64,
    until: MatchTime,
) -> Result<(Box<dyn Referee>, MatchTime)> {
    let mut referee = module.referee()?;
    let mut step = referee.start(setup)?;
    let (mut bots, mut now) = (Vec::new(), MatchTime(0));
    if let Some(level) = module.manifest().bot_levels.len().checked_sub(1) {
        for seat in Seat::all(setup.seats.into()) {
            let news = referee.catch_up(Some(seat), now)?.into_iter().map(|body| News::Message {
                body,
                seq: 0,
                catch_up: true,
            });
            bots.push((
                module.bot(seat, level as u8, seed(number, seat.0), table)?,
                news.collect::<Vec<_>>(),
                Some(now),
                0,
            ));
        }
    }
    let mut waiting: Vec<(Seat, StampedAction)> = Vec::new();
    while step.outcome.is_none() {
        for (seat, (bot, news, wake_at, _)) in Seat::all(bots.len()).zip(&mut bots) {
            if !news.is_empty() || wake_at.is_some_and(|at| at <= now) {
                let reaction = bot.update(now, &std::mem::take(news))?;
                *wake_at = reaction.wake_at;
                waiting.extend(reaction.actions.into_iter().map(|action| (seat, action)));
            }
        }
        let (event, actor) = if step.wake_at.is_some_and(|at| at <= now) {
            now = now + 1;
            (Event::Wake, None)
        } else if let Some(index) = waiting.iter().position(|(_, action)| action.at <= now) {
            let (seat, StampedAction { at, body }) = waiting.remove(index);
            bots[seat.index()].3 += 1;
            (Event::Action { seat, at, body }, Some(seat))
        } else {
            let times = bots.iter().filter_map(|bot| bot.2).chain(step.wake_at).chain(waiting.iter().map(|it| it.1.at));
            now = times.min().unwrap_or(until).max(now + 1);
            if now >= until {
                return Ok((referee, until));
            }
            continue;
        };
        step = referee.handle(now, &event)?;
        for (seat, (_, news, _, seq)) in Seat::all(bots.len()).zip(&mut bots) {
            let (seq, is_actor) = (*seq, actor == Some(seat));
            news.extend(step.refusal.clone().filter(|_| is_actor).map(|reason| News::Refused { seq, reason }));
            let messages = step.messages.iter().filter(|(audience, _)| audience.includes(Some(seat)));
            news.extend(messages.map(|(_, body)| News::Message { body: body.clone(), seq, catch_up: false }));
            news.extend(is_actor.then_some(News::Acknowledged(seq)));
        }
    }
    Ok((referee, until.max(now)))
}

fn seconds(text: &str) -> Result<MatchTime> {
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(seconds @ 0.0..=86_400.0) => Ok(MatchTime((seconds * 1000.0).round() as u64)),
        _ => bail!("give a number of seconds up to a day, such as 12.5"),
    }
}

fn object(text: &str) -> Result<Options> {
    serde_json::from_str(text).context(r#"give a JSON object, such as {"rounds":3}"#)
}

fn size(text: &str) -> Result<[u32; 2]> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.with_context(|| format!("give a width and a height from 1 to {LARGEST_SIDE}, such as 1280x720"))
}
