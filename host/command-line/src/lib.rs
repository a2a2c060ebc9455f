//! What the command lines of the three programs share.

mod completions;
mod stderr;
#[cfg(windows)]
mod windows;

use std::env;

use clap::{Command, Parser};
pub use clap_complete::Shell;

pub use self::completions::print_completions;
pub use self::stderr::{FlushGuard, QueuedStderr};

/// Makes a write past the limit on file size fail, as one to a full disk does. By default it kills the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).expect("it can be caught");
}

/// On Windows, asks for precise timers and for colours in the console. Other systems have both.
pub fn suit_windows() {
    #[cfg(windows)]
    {
        windows::sharpen_timers();
        windows::allow_colors();
    }
}

/// Lets a program that has no console of its own on Windows print to the terminal that started it, if one did. It then
/// ends with that terminal, and at any Ctrl-C there.
pub fn use_terminal() {
    #[cfg(windows)]
    windows::attach_console();
}

/// Parses as [`Parser::try_parse`] does, but a variable that is set and empty counts as unset.
pub fn parse<Arguments: Parser>() -> Result<Arguments, clap::Error> {
    Arguments::from_arg_matches(&without_blank_variables(Arguments::command()).try_get_matches()?)
}

fn without_blank_variables(command: Command) -> Command {
    command.mut_subcommands(without_blank_variables).mut_args(|argument| {
        let is_blank = argument.get_env().and_then(env::var_os).is_some_and(|value| value.is_empty());
        if is_blank { argument.env(None) } else { argument }
    })
}
