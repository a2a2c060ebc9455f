#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::process::ExitCode;

use clap::Parser;
use parlor::Launch;
use tracing_subscriber::EnvFilter;

fn main() -> ExitCode {
    let launch = Launch::parse();
    let filter = EnvFilter::try_from_env("PARLOR_LOG")
        .unwrap_or_else(|_| EnvFilter::new("error,eframe=off,parlor=warn,module=info"));
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).init();
    match parlor::run(launch) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("parlor: {error}");
            // Started from a file manager on these systems, it has no terminal.
            if cfg!(any(windows, target_os = "macos")) {
                rfd::MessageDialog::new().set_title("Parlor cannot start").set_description(error.to_string()).show();
            }
            ExitCode::FAILURE
        }
    }
}
