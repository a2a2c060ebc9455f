//! `parlor-host serve` runs a host until it is stopped, and starts it afresh if it loses its rooms to others.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use parlor_postgres::{Postgres, PostgresStore, without_passwords};
use parlor_server::{Config, Host, InstallError, Reloaded, Secret, StartError, WebClient};
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use crate::arguments::Serve;
use crate::logging::{self, Logging};
use crate::{config, signals};

/// An instance of a module takes this many memory maps.
const MAPS_PER_ROOM: u64 = 4;
const START_RETRY_DELAY: Duration = Duration::from_secs(1);

pub(crate) fn run(flags: Serve) -> anyhow::Result<()> {
    let config = gather(&flags)?;
    let logging = logging::start(&config)?;
    check_system_limits(&config);
    let runtime = parlor_server::runtime(config.network_threads).context("cannot start threads")?;
    let result = runtime.block_on(serve(config, &flags, &logging));
    // A compilation or a stalled write must not hold the exit up.
    runtime.shutdown_background();
    result
}

fn gather(flags: &Serve) -> anyhow::Result<Config> {
    Ok(Config { web_client: WebClient(parlor_web_bundle::FILES), ..config::gather(flags.clone())? })
}

async fn serve(mut config: Config, flags: &Serve, logging: &Logging) -> anyhow::Result<()> {
    let mut stop = std::pin::pin!(signals::stop().context("cannot listen for signals")?);
    let mut hangups = signals::Hangups::new().context("cannot listen for signals")?;
    let mut has_served = false;
    loop {
        let host = tokio::select! {
            host = start(&config, has_served) => host?,
            () = &mut stop => return Ok(()),
        };
        tracing::info!(address = %host.address(), data = %config.data.display(), "serving");
        if !std::mem::replace(&mut has_served, true) {
            announce(host.address());
        }
        let reloading = async {
            loop {
                hangups.next().await;
                if let Err(error) = reload(&host, flags, logging) {
                    let error = without_passwords(&format!("{error:#}"));
                    tracing::error!(error, "cannot reload the config, so the host goes on as it was");
                }
            }
        };
        tokio::select! {
            () = reloading => {}
            () = host.ousted() => tracing::warn!("other hosts have taken this one's rooms over; it starts afresh"),
            () = &mut stop => {
                tracing::info!("stopping");
                host.shut_down().await;
                return Ok(());
            }
        }
        config = Config { earlier_port: Some(host.address().port()), ..host.config() };
        host.shut_down().await;
    }
}

fn reload(host: &Host, flags: &Serve, logging: &Logging) -> anyhow::Result<()> {
    let config = gather(flags)?;
    let filter = logging::chosen_filter(&config)?;
    let Reloaded { applied, need_restart } = host.reload(&config).map_err(anyhow::Error::msg)?;
    logging.set_filter(filter)?;
    tracing::info!(changed = applied.join(", "), "reloaded the config");
    if !need_restart.is_empty() {
        tracing::warn!(keys = need_restart.join(", "), "these changes of the config need a restart");
    }
    Ok(())
}

fn announce(address: SocketAddr) {
    // Scripts need the port that they did not choose. Nobody may be reading, and the pipe may be full.
    std::thread::spawn(move || _ = writeln!(io::stdout(), "listening on {address}"));
    #[cfg(target_os = "linux")]
    if let Err(error) = sd_notify::notify(&[sd_notify::NotifyState::Ready]) {
        tracing::warn!(%error, "cannot tell systemd that the host is ready");
    }
}

/// A host that has served waits for its database and its port. At a first start, what is wrong is the admin's to mend.
async fn start(config: &Config, has_served: bool) -> Result<Host, StartError> {
    let Some(Secret(url)) = &config.database else { return Host::start(config.clone(), parlor_games::ALL).await };
    loop {
        let url = url.clone();
        let opened = spawn_blocking(move || Postgres::open(&url)).await.expect("opening a database does not panic");
        let started = match opened {
            Ok(database) => {
                Host::start_on(config.clone(), parlor_games::ALL, Arc::new(PostgresStore::new(database))).await
            }
            Err(error) => Err(error.into()),
        };
        match started {
            Err(error) if has_served && is_temporary(&error) => tracing::warn!(%error, "cannot start yet"),
            started => return started,
        }
        sleep(START_RETRY_DELAY).await;
    }
}

fn is_temporary(error: &StartError) -> bool {
    use parlor_store::Error::{LeaseLost, Unreachable};
    match error {
        StartError::Store(error) | StartError::Bundled(InstallError::Store(error)) => {
            matches!(error, Unreachable { .. } | LeaseLost)
        }
        _ => matches!(error, StartError::PortInUse(_)),
    }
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
