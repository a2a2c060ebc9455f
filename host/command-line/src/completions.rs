//! The `completions` command of the three programs.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;

/// Prints the script that completes a program's command line.
pub fn print_completions<Arguments: CommandFactory>(shell: Shell) -> io::Result<()> {
    io::stdout().write_all(script(Arguments::command(), shell).as_bytes())
}

fn script(mut command: Command, shell: Shell) -> String {
    let name = command.get_name().to_owned();
    // clap_complete's script for bash completes nothing after a subcommand if the program's name has a hyphen.
    let stand_in = if shell == Shell::Bash { name.replace('-', "_") } else { name.clone() };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, &stand_in, &mut script);
    String::from_utf8_lossy(&script).replace(&format!(" {stand_in}\n"), &format!(" {name}\n"))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn bash_completes_after_a_subcommand_of_a_program_with_a_hyphen() {
        let install = Command::new("install").arg(clap::Arg::new("dry-run").long("dry-run"));
        let command = Command::new("my-host").subcommand(Command::new("module").subcommand(install));
        let press_tab = r#"
            [[ $(complete -p my-host) =~ -F\ ([^ ]+) ]]
            COMP_WORDS=(my-host module install --d) COMP_CWORD=3
            "${BASH_REMATCH[1]}" my-host --d install
            echo "${COMPREPLY[@]}""#;
        let output =
            std::process::Command::new("bash").arg("-c").arg(script(command, Shell::Bash) + press_tab).output();
        assert_eq!(String::from_utf8_lossy(&output.unwrap().stdout), "--dry-run\n");
    }
}
