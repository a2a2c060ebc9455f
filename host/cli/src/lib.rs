//! The `parlor-host` program. It is a library too, so that test crates can build it as a program of their own.

mod admin;
mod api;
mod arguments;
mod config;
mod import;
mod invitations;
mod logging;
mod moderation;
mod modules;
mod restore;
mod sentry_reports;
mod serve;
mod signals;
mod status;
mod table;
mod watch;

use std::io;
use std::process::ExitCode;

use parlor_command_line::QueuedStderr;
use parlor_postgres::without_passwords;

use self::arguments::{Arguments, Command, Serve};

pub fn main() -> ExitCode {
    parlor_sandbox::compile_if_asked();
    let out = &mut io::stdout();
    parlor_command_line::survive_file_size_limit();
    parlor_command_line::suit_windows();
    let command = read_arguments().command;
    // A host must not wait for the reader of its log, even to say why it ends.
    let log = matches!(command, Command::Serve(_)).then(QueuedStderr::start);
    let result = match command {
        Command::Import { data, database } => import::run(&data, &database, out),
        Command::Restore { file, data, config, database } => {
            restore::run(&file, Serve { listen: None, data, config, database, public_url: None }, out)
        }
        Command::Serve(serve) => serve::run(serve),
        Command::Module { connection, command } => modules::run(&connection, command, out),
        Command::Invitation { connection, command } => invitations::run(&connection, command, out),
        Command::Watch { room, server, password, json } => watch::run(&room, server, password, json, out),
        Command::Status { json, connection } => status::run(&connection, json, out),
        Command::Admin(command) => admin::run(command, out),
        Command::Moderation(command) => moderation::run(command, out),
        Command::Completions { shell } => {
            parlor_command_line::print_completions::<Arguments>(shell).map_err(Into::into)
        }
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
            let line = format!("error: {}\n", without_passwords(&format!("{error:#}")));
            match log {
                Some(_) => QueuedStderr::print(&line),
                None => eprint!("{line}"),
            }
            ExitCode::FAILURE
        }
    }
}

/// A complaint about an argument quotes it, and it may be a database's URL.
fn read_arguments() -> Arguments {
    parlor_command_line::parse().unwrap_or_else(|error| {
        let whole = error.to_string();
        let redacted = without_passwords(&whole);
        if !error.use_stderr() || whole.trim_end() == redacted {
            error.exit();
        }
        eprintln!("{redacted}");
        std::process::exit(error.exit_code())
    })
}
