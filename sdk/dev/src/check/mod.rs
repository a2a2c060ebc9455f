//! `parlor-dev check`: plays seeded matches, and reports whatever would go wrong on a real host.

mod catch_up;
mod deadlock;
mod difference;
mod junk;
mod overflow;
mod painting;
mod report;
mod rerun;
mod rollback;
mod secrets;
mod trial;
mod warning;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use parlor_model::MatchTime;
use parlor_sandbox::{Defect, Subject};
use parlor_view::{Assets, PaintCheck};
use rayon::prelude::*;

use self::report::Report;
use self::trial::Trial;
use crate::build::Profile;
use crate::failure::{Failure, Kind};
use crate::game::Game;
use crate::playout::{Choices, Plan};
use crate::shell::quoted;

const DEFAULT_SECONDS: u64 = 300;

#[derive(clap::Args)]
pub(crate) struct Check {
    /// A module, or a game's folder to build first.
    #[arg(default_value = ".")]
    file: PathBuf,
    /// An earlier version, whose running matches are swapped to this one.
    #[arg(long, value_name = "OLD")]
    from: Option<PathBuf>,
    /// How many matches to play.
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
    /// The seed of the first match. Each next match has the next seed.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The match time after which a match is cut short.
    #[arg(long, default_value_t = DEFAULT_SECONDS)]
    seconds: u64,
    #[command(flatten)]
    choices: Choices,
    /// Prints the report as JSON.
    #[arg(long)]
    json: bool,
    /// Prints every event, every step and the module's log to standard error.
    #[arg(long)]
    verbose: bool,
}

impl Check {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        if self.verbose {
            let log = tracing_subscriber::fmt().with_writer(std::io::stderr).without_time().with_level(false);
            log.with_ansi(false).with_env_filter("match=debug,module=debug").init();
        }
        let mut report = Report::default();
        if let Err(error) = self.examine(&mut report) {
            report.add_failure(error.downcast()?, None, self.command(None));
        }
        if self.json {
            println!("{:#}", report.to_json());
        } else {
            print!("{report}");
        }
        Ok(if report.passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn examine(&self, report: &mut Report) -> anyhow::Result<()> {
        let game = Game::open(&self.file, Profile::Release)?;
        report.game = Some(Arc::clone(&game));
        inspect(&game)?;
        let assets = &paint_cover(&game, report)?;
        // That is no failure of the game that is checked.
        let unusable = |error| anyhow::anyhow!("cannot use the module given with --from: {error:#}");
        let old = self.from.as_deref().map(|old| Game::open(old, Profile::Release)).transpose().map_err(unusable)?;
        let id = |game: &Game| game.module.manifest().id.clone();
        if let Some(old) = old.as_ref().filter(|old| id(old) != id(&game)) {
            let cause =
                format!("the id has changed from {:?} to {:?}, which makes it another game", id(old), id(&game));
            return Err(Failure::new(Kind::Swap, cause, "comparing the manifests").into());
        }

        let mut trials = Vec::new();
        for seed in (0..self.matches).map(|index| self.seed.wrapping_add(index.into())) {
            let until = MatchTime(self.seconds.saturating_mul(1000));
            trials.push(Trial {
                game: &game,
                assets,
                from: None,
                plan: Plan::varied(&game, seed, &self.choices)?,
                until,
            });
            if let Some(old) = &old {
                trials.push(Trial {
                    game: &game,
                    assets,
                    from: Some(old),
                    plan: Plan::varied(old, seed, &self.choices)?,
                    until,
                });
            }
        }
        // Matches in parallel would shuffle their lines together.
        let in_a_row = if self.verbose { trials.len() } else { 1 };
        let verdicts: Vec<_> = trials.par_iter().with_min_len(in_a_row).map(Trial::run).collect();
        for (trial, verdict) in trials.iter().zip(verdicts) {
            let seed = trial.plan.seed;
            match verdict {
                Ok(summary) => report.add_match(seed, summary),
                Err(failure) => report.add_failure(failure, Some(seed), self.command(Some(seed))),
            }
        }
        Ok(())
    }

    /// The command that plays just the match with this seed again.
    fn command(&self, seed: Option<u64>) -> String {
        let options = self.choices.options.clone().map(|options| serde_json::Value::Object(options).to_string());
        let flags = [
            ("--from", self.from.as_ref().map(|old| old.display().to_string())),
            ("--seats", self.choices.seats.map(|seats| seats.to_string())),
            ("--options", options),
            ("--seconds", (self.seconds != DEFAULT_SECONDS).then(|| self.seconds.to_string())),
            ("--seed", seed.map(|seed| seed.to_string())),
            ("--matches", seed.map(|_| "1".into())),
        ];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some(format!(" {flag} {}", quoted(&value?))));
        format!("parlor-dev check {}{}", quoted(&self.file.display().to_string()), String::from_iter(flags))
    }
}

/// The checks that a host makes before it installs a module.
fn inspect(game: &Game) -> Result<(), Failure> {
    game.module.inspect().map_err(|Defect { subject, fault }| {
        let kind = match subject {
            Subject::Assets => Kind::Asset,
            Subject::Cover => Kind::View,
            Subject::Controls => Kind::Control,
        };
        Failure::of(fault, kind, subject.activity())
    })
}

/// Checks that a client would draw all of the cover. Returns the decoded assets.
fn paint_cover(game: &Game, report: &mut Report) -> Result<Arc<Assets>, Failure> {
    let failure = |fault| Failure::of(fault, Kind::View, Subject::Cover.activity());
    let assets = Arc::new(Assets::decode(&game.assets).map_err(failure)?);
    if let Some(cover) = game.module.cover().map_err(failure)? {
        report.add_warnings(painting::glyph_warnings(&cover), None);
        PaintCheck::new(Arc::clone(&assets)).cover(cover).map_err(failure)?;
    }
    Ok(assets)
}
