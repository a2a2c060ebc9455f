//! What a host logs, and where that goes.

use std::io::{self, IsTerminal};

use anyhow::{Context, bail};
use parlor_command_line::QueuedStderr;
use parlor_server::{Config, LogFormat};
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, Registry, fmt, reload};

use crate::sentry_reports;

/// Errors show unless the filter gives a level. The compiler's crates have much to say that no admin can use.
const BASE: &str = "error,cranelift_codegen=warn,wasmtime=warn";

/// Dropping it sends the last reports to Sentry.
pub(crate) struct Logging {
    filter: reload::Handle<EnvFilter, Registry>,
    _sentry: Option<sentry::ClientInitGuard>,
}

impl Logging {
    pub(crate) fn set_filter(&self, filter: EnvFilter) -> anyhow::Result<()> {
        Ok(self.filter.reload(filter)?)
    }
}

/// Logs go to stderr.
pub(crate) fn start(config: &Config) -> anyhow::Result<Logging> {
    let (filter, handle) = reload::Layer::new(chosen_filter(config)?);
    let lines = match config.log_format {
        LogFormat::Text => fmt::layer().with_writer(|| QueuedStderr).with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => {
            fmt::layer().with_writer(|| QueuedStderr).json().flatten_event(true).with_span_list(false).boxed()
        }
    };
    let (reports, guard) = config.sentry_dsn.as_deref().map(sentry_reports::start).transpose()?.unzip();
    tracing_subscriber::registry().with(lines.with_filter(filter)).with(reports.with_filter(LevelFilter::ERROR)).init();
    Ok(Logging { filter: handle, _sentry: guard })
}

pub(crate) fn chosen_filter(config: &Config) -> anyhow::Result<EnvFilter> {
    match std::env::var("RUST_LOG") {
        Ok(wanted) if !wanted.trim().is_empty() => filter(&wanted),
        _ => configured_filter(&config.log),
    }
}

fn directives(wanted: &str) -> impl Iterator<Item = &str> {
    wanted.split(',').map(str::trim).map(|directive| {
        let is_warning = directive.rsplit('=').next().is_some_and(|level| level.eq_ignore_ascii_case("warning"));
        if is_warning { &directive[..directive.len() - "ing".len()] } else { directive }
    })
}

fn filter(wanted: &str) -> anyhow::Result<EnvFilter> {
    let all: Vec<&str> = [BASE].into_iter().chain(directives(wanted)).collect();
    EnvFilter::try_new(all.join(",")).with_context(|| format!("cannot log {wanted:?}"))
}

/// To `tracing` any other word names a crate, so a misspelt level would silence the log.
fn configured_filter(wanted: &str) -> anyhow::Result<EnvFilter> {
    if let Some(word) = directives(wanted).find(|word| !word.contains('=') && word.parse::<LevelFilter>().is_err()) {
        bail!(
            "cannot log {word:?}: the levels are off, error, warn, info, debug and trace, and a crate takes one as crate=level"
        );
    }
    if wanted.trim().is_empty() { filter(&Config::default().log) } else { filter(wanted) }
}

#[cfg(test)]
mod tests {
    use tracing::Level;

    use super::*;

    /// Whether an error, a warning and a piece of information would be logged.
    fn shown(filter: anyhow::Result<EnvFilter>) -> [bool; 3] {
        tracing::subscriber::with_default(tracing_subscriber::registry().with(filter.unwrap()), || {
            [tracing::enabled!(Level::ERROR), tracing::enabled!(Level::WARN), tracing::enabled!(Level::INFO)]
        })
    }

    #[test]
    fn a_level_is_read_as_people_type_it_and_errors_show_without_one() {
        assert_eq!(shown(configured_filter("Warning")), [true, true, false]);
        assert_eq!(shown(configured_filter(" module=warning, INFO ")), [true, true, true]);
        assert_eq!(shown(configured_filter("")), [true, true, true]);
        assert_eq!(shown(configured_filter("off")), [false, false, false]);
        assert_eq!(shown(configured_filter("module=debug")), [true, false, false]);
        assert_eq!(shown(filter("another_program")), [true, false, false]);
    }

    #[test]
    fn a_misspelt_level_is_refused() {
        assert!(configured_filter("verbose").unwrap_err().to_string().contains("\"verbose\": the levels are"));
    }
}
