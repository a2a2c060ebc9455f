//! `./x bench`. This process makes the load, and each server under test is a child. `docs/performance.md` has the method.

mod arguments;
mod chart;
mod load;
mod play;
mod report;
mod scenario;
mod scenarios;
mod servers;

use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;

use self::arguments::Arguments;

fn main() -> ExitCode {
    parlor_sandbox::compile_if_asked();
    let result = match std::env::args().nth(1).as_deref() {
        Some(servers::HOST_COMMAND) => return parlor_host::main(),
        Some(servers::RELAY_COMMAND) => servers::relay::main(),
        Some(servers::FLOOR_COMMAND) => servers::floor::main(),
        _ => measure(Arguments::parse()),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn measure(arguments: Arguments) -> anyhow::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the limit on open files")?;
    // One thread, which leaves the other cores to the server.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let report = tokio::task::LocalSet::new().block_on(&runtime, scenarios::run(&arguments))?;
    print!("{report}");
    if let Some(path) = &arguments.chart {
        std::fs::write(path, chart::draw(&report)).with_context(|| format!("cannot write {}", path.display()))?;
    }
    anyhow::ensure!(report.is_complete(), "a scenario has no run that counts; the lines above say why");
    Ok(())
}
