//! `parlor-dev run`: a match on a host of its own, with every seat in one window, rebuilt whenever a file is saved.

mod door;
mod janitor;
mod line;
mod log_panel;
mod pane;
mod party;
mod rebuild;
mod status;
#[cfg(test)]
mod tests;
mod viewer;
mod watch;
mod window;

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use egui::{Context, ViewportBuilder};
use parlor_server::{Config, Host};
use tokio::runtime::{Handle, Runtime};

use self::door::Door;
use self::janitor::Janitor;
use self::line::{Lag, MOST_JITTER, MOST_LAG, Network};
use self::log_panel::LogPanel;
use self::party::{Party, Wishes};
use self::rebuild::{Source, Version};
use self::window::Workbench;
use crate::build::Profile;
use crate::playout::{Choices, Plan};

const TIME_TO_STOP: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(crate) struct Run {
    /// A game's folder, or a module that something else rebuilds.
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    choices: Choices,
    /// How many of the seats are the game's bots.
    #[arg(long, default_value_t = 0)]
    bots: u8,
    /// The round trip to the host at the start.
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=MOST_LAG))]
    lag: u64,
    /// The most that is added to it at random.
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=MOST_JITTER))]
    jitter: u64,
    /// Lets a phone on the same network open the link for a browser. So can anyone else there.
    #[arg(long)]
    lan: bool,
    /// Starts with the sound off.
    #[arg(long)]
    no_sound: bool,
    /// Builds the game as `build` does, and not with the quick profile.
    #[arg(long)]
    release: bool,
}

impl Run {
    pub(crate) fn run(self) -> Result<()> {
        let system = parlor_view::system_languages().into_iter().next().unwrap_or_default();
        parlor_words::Language::with_english_words(&parlor_words::language_tag(&system)).speak();
        let context = Context::default();
        let runtime = Runtime::new()?;
        // It is dropped before the runtime, which would wait for a build.
        let janitor = Janitor::start()?;
        janitor.catch_signals(runtime.handle())?;
        let profile = Profile::of(&self.dir, !self.release);
        let log = LogPanel::of_builds_with(profile);
        log.take_tracing(&context)?;
        let source = Source::at(&self.dir, profile, &janitor)?;
        let file = (source.build)(None)?;
        eprintln!("Compiling {}, and starting a host", file.display());
        let workbench = self.open(&file, source, &janitor.folder().join("host"), runtime.handle(), &context, log)?;
        println!("To take a seat in a browser, open {}", workbench.link());

        parlor_view::watch_gamepads(&context);
        let title = format!("{} - parlor-dev", workbench.title());
        let viewport = ViewportBuilder::default().with_inner_size([1280.0, 800.0]).with_min_inner_size([800.0, 600.0]);
        let options = eframe::NativeOptions { viewport, ..Default::default() };
        let start: eframe::AppCreator = Box::new(|_| {
            parlor_view::read_keyboard_layout();
            Ok(Box::new(workbench))
        });
        let shown = eframe::run_native_ext(&title, options, Some(context), start);
        runtime.shutdown_timeout(TIME_TO_STOP);
        shown.map_err(|error| {
            // The window library puts its own source file before the cause.
            let cause = error.to_string();
            let cause = cause.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
            anyhow!("cannot open a window: {cause}. `check` and `shot` need no display")
        })
    }

    /// Starts a host with the module in `file`, and a match on it.
    fn open(
        &self,
        file: &Path,
        source: Source,
        data: &Path,
        runtime: &Handle,
        context: &Context,
        log: LogPanel,
    ) -> Result<Workbench> {
        let (version, bytes) = Version::load(file)?;
        let seats = Plan::plain(&version.game, 0, &self.choices)?.seats;
        let manifest = version.game.module.manifest();
        ensure!(self.bots == 0 || !manifest.bot_levels.is_empty(), "{} has no bot", manifest.title);
        ensure!(self.bots < seats, "--bots must leave one of the {seats} seats to you. See --seats");
        let wishes = Wishes { choices: self.choices.clone(), bots: self.bots };

        let config = Config {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            local_only: true,
            data: data.into(),
            code_cache: crate::game::code_cache().filter(|folder| std::fs::create_dir_all(folder).is_ok()),
            web_client: parlor_server::WebClient(parlor_web_bundle::FILES),
            ..Config::default()
        };
        let host = runtime.block_on(Host::start(config, &[]))?;
        runtime.block_on(host.install(bytes))?;
        parlor_view::install(context);
        let network = Network::new(runtime, host.address(), Lag { round_trip: self.lag, jitter: self.jitter });
        let party = Party::new(wishes, version, &network, context, log.clone())?;
        let door = Door::open(&host, &network, context, self.lan)?;
        let reports = rebuild::start(source, host, runtime, context)?;
        Ok(Workbench::new(party, network, door, reports, log, !self.no_sound))
    }
}
