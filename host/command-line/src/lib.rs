//! What the command lines of the three programs share.

mod completions;

use std::env;

use clap::{Command, Parser};
pub use clap_complete::Shell;

pub use self::completions::print_completions;

/// As [`Parser::try_parse`], but a variable that is set and empty counts as unset.
pub fn parse<Arguments: Parser>() -> Result<Arguments, clap::Error> {
    Arguments::from_arg_matches(&without_blank_variables(Arguments::command()).try_get_matches()?)
}

fn without_blank_variables(command: Command) -> Command {
    command.mut_subcommands(without_blank_variables).mut_args(|argument| {
        let is_blank = argument.get_env().and_then(env::var_os).is_some_and(|value| value.is_empty());
        if is_blank { argument.env(None) } else { argument }
    })
}
