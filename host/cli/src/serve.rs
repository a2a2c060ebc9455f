use std::io::{self, Write};

use anyhow::Context;
use parlor_server::{Config, Host};

use crate::arguments::Serve;
use crate::{config, logging};

/// An instance of a module takes this many memory maps.
const MAPS_PER_ROOM: u64 = 4;

pub(crate) fn run(flags: Serve) -> anyhow::Result<()> {
    let config = config::gather(flags)?;
    let _sentry = logging::start(&config)?;
    check_system_limits(&config);
    let runtime = tokio::runtime::Runtime::new().context("cannot start threads")?;
    let result = runtime.block_on(async {
        let mut stop = std::pin::pin!(stop_signal().context("cannot listen for signals")?);
        let data = config.data.clone();
        let host = tokio::select! {
            host = Host::start(config, parlor_games::ALL) => host?,
            () = &mut stop => return Ok(()),
        };
        tracing::info!(address = %host.address(), data = %data.display(), "serving");
        // For scripts, which need the port that they did not choose. Nobody may be reading.
        _ = writeln!(io::stdout(), "listening on {}", host.address());
        stop.await;
        tracing::info!("stopping");
        host.shut_down().await;
        Ok(())
    });
    // A compilation or a stalled write must not hold the exit up.
    runtime.shutdown_background();
    result
}

fn check_system_limits(config: &Config) {
    let rooms = u64::from(config.max_awake_rooms);
    match rlimit::increase_nofile_limit(u64::MAX) {
        Ok(files) if files < 2 * rooms => {
            tracing::warn!(files, "the limit on open files caps the connections; raise it (LimitNOFILE, ulimit -Hn)");
        }
        Ok(_) => {}
        Err(error) => tracing::warn!(%error, "cannot raise the limit on open files"),
    }
    let maps =
        std::fs::read_to_string("/proc/sys/vm/max_map_count").ok().and_then(|text| text.trim().parse::<u64>().ok());
    if let Some(maps) = maps.filter(|&maps| maps < MAPS_PER_ROOM * rooms * 5 / 4) {
        let rooms = maps / MAPS_PER_ROOM;
        tracing::warn!(
            maps,
            rooms,
            "vm.max_map_count allows fewer awake rooms and bots than max_awake_rooms; raise it"
        );
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
