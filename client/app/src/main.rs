//! The player's program: its command line, and the start of its window.

#![windows_subsystem = "windows"]

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use parlor::Launch;
use tracing_subscriber::EnvFilter;

#[derive(Parser)]
#[command(name = "parlor", args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Arguments {
    #[command(flatten)]
    launch: Launch,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print a shell's script for completing these flags
    Completions { shell: parlor_command_line::Shell },
}

/// Parlor reaches hosts directly, and a proxy could not reach the router. Only this tells the library for UPnP so.
#[expect(unsafe_code, reason = "Rust has no safe way to set a variable")]
fn bypass_proxies() {
    // SAFETY: `main` calls this first, when no other thread can be reading the environment.
    unsafe { std::env::set_var("no_proxy", "*") };
}

fn main() -> ExitCode {
    bypass_proxies();
    parlor_sandbox::compile_if_asked();
    let Arguments { launch, command } = parlor_command_line::parse().unwrap_or_else(|error| {
        parlor_command_line::use_terminal();
        error.exit()
    });
    if let Some(Command::Completions { shell }) = command {
        parlor_command_line::use_terminal();
        let printed = parlor_command_line::print_completions::<Arguments>(shell)
            .inspect_err(|error| eprintln!("parlor: {error}"));
        return printed.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let wanted = std::env::var("PARLOR_LOG").ok().filter(|wanted| !wanted.trim().is_empty());
    if wanted.is_some() {
        parlor_command_line::use_terminal();
    }
    parlor_command_line::suit_windows();
    let filter =
        EnvFilter::new(wanted.as_deref().unwrap_or("error,eframe=off,sctk_adwaita=off,parlor=warn,module=info"));
    // The host inside must not wait for the reader of the log, or be killed by a limit on file size.
    let _log = parlor_command_line::QueuedStderr::start();
    parlor_command_line::survive_file_size_limit();
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(|| parlor_command_line::QueuedStderr).init();
    match parlor::run(launch) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("parlor: {error}");
            // Started from a file manager on these systems, it has no terminal that outlasts it.
            if cfg!(any(windows, target_os = "macos")) {
                rfd::MessageDialog::new().set_title("Parlor cannot start").set_description(error.to_string()).show();
            }
            ExitCode::FAILURE
        }
    }
}
