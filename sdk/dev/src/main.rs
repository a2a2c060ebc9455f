//! `parlor-dev`: the game author's program.

mod build;
mod check;
mod drive;
mod failure;
mod game;
mod kit;
mod language;
mod new;
#[cfg(test)]
mod phone_tests;
mod playout;
mod python;
mod run;
mod rust;
mod shell;
mod shot;
mod starter;
mod typescript;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use self::build::Profile;
use self::language::Language;

/// Makes, builds and checks Parlor games.
#[derive(Parser)]
#[command(name = "parlor-dev", version)]
enum Command {
    /// Makes a small, complete game to start from.
    New {
        /// The folder to make. The game is named after it.
        dir: PathBuf,
        /// What the game is written in.
        #[arg(long, default_value = "rust")]
        language: Language,
    },
    /// Builds a game into a module, and prints the module's path last.
    Build {
        /// The game's folder.
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// Uses the profile of `run` and `shot`. The module is larger and uses more fuel, so it is not for a host.
        #[arg(long)]
        quick: bool,
    },
    /// Plays a game in a window, with every seat and a spectator side by side, and rebuilds it when a file is saved.
    Run(run::Run),
    /// Plays seeded matches of a game, and reports what would go wrong on a host.
    ///
    /// The exit status is 0 if the game passes, 1 if it fails, and 2 if it could not be checked.
    Check(check::Check),
    /// Draws one viewer's screen at a point of a match to a PNG file, with no display.
    Shot(shot::Shot),
    /// Plays matches for a test harness, which sends requests as lines of JSON. Its format is the SDK's own business.
    #[command(hide = true)]
    Drive {
        /// A module, or a game's folder to build first.
        file: PathBuf,
    },
    /// Prints a shell's script for completing these commands.
    Completions { shell: parlor_command_line::Shell },
}

fn main() -> ExitCode {
    parlor_sandbox::compile_if_asked();
    parlor_command_line::suit_windows();
    run(Command::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::New { dir, language } => new::create(&dir, language)?,
        Command::Build { dir, quick } => println!("{}", build::build(&dir, Profile::of(&dir, quick))?.display()),
        Command::Run(run) => run.run()?,
        Command::Check(check) => return check.run(),
        Command::Shot(shot) => shot.run()?,
        Command::Drive { file } => drive::serve(&file)?,
        Command::Completions { shell } => parlor_command_line::print_completions::<Command>(shell)?,
    }
    Ok(ExitCode::SUCCESS)
}
