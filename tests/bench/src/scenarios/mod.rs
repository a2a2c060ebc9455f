//! How each scenario is measured, and the order of the runs.

mod correspondence;
mod cost;
mod disturbances;
mod hibernation;
mod scale;
mod several_hosts;

use anyhow::Context;
use clap::ValueEnum;
use parlor_sandbox::Sandbox;

use crate::arguments::Arguments;
use crate::load::{Load, Target};
use crate::play::Workload;
use crate::report::{Figures, Report, Runs};
use crate::scenario::Scenario;
use crate::servers::Parlor;

struct Bench<'a> {
    arguments: &'a Arguments,
    sandbox: Sandbox,
}

pub(crate) async fn run(arguments: &Arguments) -> anyhow::Result<Report> {
    let data = &arguments.data;
    std::fs::create_dir_all(data).with_context(|| format!("cannot make {}", data.display()))?;
    let bench = Bench { arguments, sandbox: Sandbox::new(Some(&data.join("bench-code-cache")))? };
    let empty = |scenario| Runs { scenario, kept: Vec::new(), discarded: 0 };
    let mut report = Report(chosen(arguments)?.into_iter().map(empty).collect());
    // The scenarios take turns, so that a change in the machine's mood falls on them all.
    for repeat in 1..=arguments.repeats {
        for runs in &mut report.0 {
            for _ in 0..=arguments.retries {
                eprintln!("{}, run {repeat} of {}", runs.scenario, arguments.repeats);
                match bench.run(runs.scenario).await {
                    Ok(figures) if figures.lag <= arguments.max_lag.into() => {
                        eprintln!("{figures}");
                        runs.kept.push(figures);
                        break;
                    }
                    Ok(figures) => eprintln!("{figures}\n  Discarded: the generator lagged. Try fewer --rooms."),
                    Err(error) => eprintln!("  Failed: {error:#}"),
                }
                runs.discarded += 1;
            }
        }
    }
    Ok(report)
}

fn chosen(arguments: &Arguments) -> anyhow::Result<Vec<Scenario>> {
    let named: &[Scenario] = match (arguments.scenarios.as_slice(), &arguments.server) {
        ([], None) => &[
            Scenario::Relay,
            Scenario::Floor,
            Scenario::Trivial,
            Scenario::Tetris,
            Scenario::Stacker,
            Scenario::Minefield,
        ],
        ([], Some(_)) => &[Scenario::Tetris],
        (named, _) => named,
    };
    let is_chosen = |it: &Scenario| named.contains(it) || (*it == Scenario::Colyseus && arguments.colyseus);
    let chosen: Vec<_> = Scenario::value_variants().iter().copied().filter(is_chosen).collect();
    let is_game = |scenario: &Scenario| matches!(scenario, Scenario::Tetris | Scenario::Stacker | Scenario::Minefield);
    anyhow::ensure!(
        arguments.server.is_none() || chosen.iter().all(is_game),
        "with --server, choose among tetris, stacker and minefield; the other scenarios need a server of their own"
    );
    Ok(chosen)
}

impl Bench<'_> {
    async fn run(&self, scenario: Scenario) -> anyhow::Result<Figures> {
        let Arguments { rooms, seconds, .. } = *self.arguments;
        match scenario {
            Scenario::Relay => self.relay().await,
            Scenario::Floor => self.floor().await,
            Scenario::Colyseus => self.colyseus().await,
            Scenario::Trivial => self.game(self.trivial(), rooms).await,
            Scenario::Tetris => {
                // The first room also plays while the others open.
                let seconds = u64::from(seconds + rooms / 25 + 10);
                self.game(Workload::tetris(&self.sandbox, self.arguments.gap(), seconds)?, rooms).await
            }
            Scenario::Stacker => self.game(Workload::stacker(&self.sandbox)?, rooms).await,
            Scenario::Minefield => self.game(Workload::minefield(&self.sandbox)?, rooms).await,
            Scenario::Boardgame => self.boardgame().await,
            Scenario::Turns => self.turns(parlor_protocol::REVISION).await,
            Scenario::PlainTurns => self.turns(0).await,
            Scenario::Languages => self.languages().await,
            Scenario::Backup => self.backup().await,
            Scenario::Swap => self.swap().await,
            Scenario::Spectators => self.spectators().await,
            Scenario::Greedy => self.greedy().await,
            Scenario::Kill => self.kill().await,
            Scenario::ManyRooms => self.many_rooms().await,
            Scenario::LongMatch => self.long_match().await,
            Scenario::Hibernation => self.hibernation().await,
            Scenario::Correspondence => self.correspondence().await,
            Scenario::Overload => self.overload().await,
            Scenario::Postgres => self.postgres().await,
            Scenario::Takeover => self.lose_a_host("KILL").await,
            Scenario::Handover => self.lose_a_host("TERM").await,
        }
    }

    fn trivial(&self) -> Workload {
        Workload::trivial(self.arguments.gap(), self.arguments.rooms)
    }

    /// Starts a host with the trivial module beside the bundled games.
    async fn host(&self) -> anyhow::Result<Parlor> {
        let host = Parlor::start(&self.arguments.data, "").await?;
        host.install(parlor_test_modules::RELAY).await?;
        Ok(host)
    }

    async fn loaded_host(&self) -> anyhow::Result<(Parlor, Load)> {
        let host = self.host().await?;
        let load = Load::start(target(&host), self.trivial(), self.arguments.rooms).await?;
        Ok((host, load))
    }
}

fn target(host: &Parlor) -> Target {
    Target::Parlor { urls: vec![host.url()], private: false }
}
