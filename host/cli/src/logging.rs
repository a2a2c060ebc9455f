use std::io::{self, IsTerminal};

use anyhow::Context;
use parlor_server::{Config, LogFormat};
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

use crate::sentry_reports;

/// The compiler's crates have much to say that no admin can use.
const QUIET: &str = "cranelift_codegen=warn,wasmtime=warn";

/// Logs go to stderr. The guard sends the last reports to Sentry when it is dropped.
pub(crate) fn start(config: &Config) -> anyhow::Result<Option<sentry::ClientInitGuard>> {
    let wanted =
        std::env::var("RUST_LOG").ok().filter(|filter| !filter.is_empty()).unwrap_or_else(|| config.log.clone());
    let filter = EnvFilter::try_new(format!("{QUIET},{wanted}")).with_context(|| format!("cannot log {wanted:?}"))?;
    let lines = match config.log_format {
        LogFormat::Text => fmt::layer().with_writer(io::stderr).with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => {
            fmt::layer().with_writer(io::stderr).json().flatten_event(true).with_span_list(false).boxed()
        }
    };
    let (reports, guard) = config.sentry_dsn.as_deref().map(sentry_reports::start).transpose()?.unzip();
    let errors = tracing_subscriber::filter::LevelFilter::ERROR;
    tracing_subscriber::registry().with(lines.with_filter(filter)).with(reports.with_filter(errors)).init();
    Ok(guard)
}
