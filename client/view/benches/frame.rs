//! The CPU time of one frame of a game, from input to shapes and then to triangles.
//!
//! `cargo bench -p parlor-view --bench frame` times the bundled games, and `-- /path/to/FILE` any other.
//!
//! Seat 0 is a stage whose player taps the game's controls in turn; the other seats are the game's bots. The match runs
//! in simulated time at 60 frames a second, and starts again when it ends or seat 0 is out. Only that seat's frames
//! are timed, and each is made to update and draw the screen.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, mem};

use anyhow::{Context as _, Result};
use clap::Parser;
use cpu_time::ThreadTime;
use egui::{Context, Key, Modifiers, Pos2, RawInput, Rect, vec2};
use parlor_engine::{Driver, Engine};
use parlor_model::{MatchTime, News, Options, Presence, RunMode, Seat, Seed, Setup, Table, complete_fields};
use parlor_sandbox::{Bot, Module, Player, Sandbox, Surroundings};
use parlor_view::{Assets, Bindings, SavedBindings, Stage, egui_key};

const WARM_UP_FRAMES: usize = 120;
const FRAMES_PER_TAP: u64 = 12;
/// A player who has acted, and then does not for this many frames, is out of the match.
const SILENT_FRAMES: u64 = 120;

#[derive(Parser)]
struct Arguments {
    /// The modules, in place of the bundled ones.
    files: Vec<PathBuf>,
    /// Or the nearest number that the game allows.
    #[arg(long, default_value_t = 3)]
    seats: u8,
    #[arg(long, default_value_t = 6000)]
    frames: usize,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Match {
    engine: Engine<Driver>,
    /// What each seat has yet to hear.
    inboxes: Vec<Vec<News>>,
    /// From seat 1.
    bots: Vec<Bot>,
    stage: Stage,
}

impl Match {
    fn start(module: &Arc<Module>, assets: &Arc<Assets>, seats: u8, bindings: &Bindings) -> Result<Self> {
        let manifest = module.manifest();
        let seed = Seed([7; 32]);
        let options = manifest.complete_options(&Options::new())?;
        let rewind = manifest.rewind;
        let table = Table { options: options.clone(), rewind, ..Table::default() };
        let (mut engine, _) = Engine::start(module.clone(), &Setup { seats, options, seed, rewind }, RunMode::Live)?;
        // The catch-ups say all that the start did.
        engine.output.clear();
        let mut inboxes = Vec::new();
        for seat in Seat::all(seats.into()) {
            let catch_up = engine.referee.catch_up(Some(seat), MatchTime(0))?.into_iter();
            inboxes.push(catch_up.map(|body| News::Message { body, seq: 0, catch_up: true }).collect());
        }
        let bot_seats = (1..seats).filter(|_| !manifest.bot_levels.is_empty());
        let bots = bot_seats.map(|seat| module.bot(Seat(seat), 0, seed, &table)).collect::<Result<_, _>>()?;
        let player = |seat| Player { nick: format!("Player {seat}"), bot: seat > 0, presence: Presence::Here };
        let settings = complete_fields(manifest.settings.iter(), &Options::new())?;
        let around = Surroundings { players: (0..seats).map(player).collect(), settings, ..Surroundings::default() };
        let stage = Stage::open(module, assets.clone(), Some(Seat(0)), &table, around, bindings.clone());
        Ok(Self { engine, inboxes, bots, stage })
    }

    fn advance(&mut self, now: MatchTime) -> Result<()> {
        for (bot, seat) in self.bots.iter_mut().zip((1..).map(Seat)) {
            let reaction = bot.update(now, &mem::take(&mut self.inboxes[seat.index()]))?;
            reaction.actions.into_iter().for_each(|it| self.engine.enqueue(now, seat, Some(it.at), it.body));
        }
        while let Some((at, event)) = self.engine.take_due(now) {
            self.engine.handle(at, &event)?;
        }
        for item in self.engine.output.drain(..) {
            if let Some(seat) = item.viewer {
                self.inboxes[seat.index()].push(item.news);
            }
        }
        // The last acknowledgement again, so that no frame is spared the screen's work.
        let again = News::Acknowledged(self.engine.progress.counters(Some(Seat(0))).1);
        self.stage.tell(self.inboxes[0].drain(..).chain([again]));
        Ok(())
    }
}

/// A window of 1920 by 1080 pixels at a scale of 1.5.
fn input(frame: u64, keys: &[Key]) -> RawInput {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
    let mut input = RawInput { screen_rect, max_texture_side: Some(8192), ..RawInput::default() };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(1.5);
    let tap = frame / FRAMES_PER_TAP;
    let phase = frame % FRAMES_PER_TAP;
    if let Some(&key) = keys.iter().cycle().nth(tap as usize).filter(|_| phase < 2) {
        let physical_key = Some(key);
        let modifiers = Modifiers::NONE;
        input.events.push(egui::Event::Key { key, physical_key, pressed: phase == 0, repeat: false, modifiers });
    }
    input
}

fn report(what: &str, times: &mut [Duration]) {
    times.sort_unstable();
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0;
    println!("  {what:<20} median {:.3} ms, 99th percentile {:.3} ms, longest {:.3} ms", at(0.5), at(0.99), at(1.0));
}

fn main() -> Result<()> {
    let Arguments { files, seats, frames, .. } = Arguments::parse();
    let read = |file: &PathBuf| fs::read(file).with_context(|| format!("cannot read {}", file.display()));
    let mut modules = files.iter().map(read).collect::<Result<Vec<_>>>()?;
    if modules.is_empty() {
        modules.extend(parlor_games::ALL.iter().map(|bytes| bytes.to_vec()));
    }
    let sandbox = Sandbox::new(None)?;
    modules.iter().try_for_each(|bytes| time(&sandbox.load(bytes)?, seats, frames))
}

fn time(module: &Arc<Module>, seats: u8, frames: usize) -> Result<()> {
    let seats = seats.clamp(module.manifest().min_seats, module.manifest().max_seats);
    let assets = Arc::new(Assets::load(module));
    let bindings = Bindings::new(&module.manifest().controls, &SavedBindings::new());
    let keys: Vec<Key> = bindings.all().iter().filter_map(|binding| egui_key(*binding.keys.first()?)).collect();
    let context = Context::default();
    parlor_view::install(&context);

    let mut to_shapes = Vec::new();
    let mut to_triangles = Vec::new();
    let mut actions = 0;
    let mut game = Match::start(module, &assets, seats, &bindings)?;
    let mut frame = 0;
    let mut acted_in = None;
    while to_shapes.len() <= WARM_UP_FRAMES + frames {
        if !game.engine.is_running() || acted_in.is_some_and(|acted_in| frame > acted_in + SILENT_FRAMES) {
            acted_in = None;
            (game, frame) = (Match::start(module, &assets, seats, &bindings)?, 0);
        }
        let now = MatchTime(frame * 1000 / 60);
        game.advance(now)?;
        let input = input(frame, &keys);
        let mut outputs = Vec::new();
        let began = ThreadTime::now();
        let mut painted = context.run_ui(input, |ui| outputs.push(game.stage.show(ui, now)));
        to_shapes.push(began.elapsed());
        std::hint::black_box(context.tessellate(painted.shapes, painted.pixels_per_point));
        to_triangles.push(began.elapsed());
        painted.textures_delta.clear();
        for output in outputs {
            output.fault.map_or(Ok(()), Err)?;
            actions += output.actions.len();
            acted_in = output.actions.first().map(|_| frame).or(acted_in);
            output.actions.into_iter().for_each(|it| game.engine.enqueue(now, Seat(0), Some(it.at), it.body));
        }
        frame += 1;
    }
    println!("{module:?}, {seats} seats, {frames} frames, {actions} actions of the player");
    report("input to shapes:", &mut to_shapes[WARM_UP_FRAMES..]);
    report("input to triangles:", &mut to_triangles[WARM_UP_FRAMES..]);
    Ok(())
}
