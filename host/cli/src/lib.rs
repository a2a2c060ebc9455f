//! The `parlor-host` program. It is a library too, so that test crates can build it as a program of their own.

mod admin;
mod api;
mod arguments;
mod config;
mod logging;
mod modules;
mod sentry_reports;
mod serve;
mod table;
mod watch;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command};

pub fn main() -> ExitCode {
    let out = &mut io::stdout();
    let result = match Arguments::parse().command {
        Command::Serve(serve) => serve::run(serve),
        Command::Module { connection, command } => modules::run(&connection, command, out),
        Command::Watch { room, server, json } => watch::run(&room, server, json, out),
        Command::Admin(command) => admin::run(command, out),
        Command::Completions { shell } => parlor_completions::print::<Arguments>(shell).map_err(Into::into),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader of a pipe has seen enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
                && error.chain().count() == 1 =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
