//! Completion scripts. clap_complete expects the command first, and here FILE stands before it.

use anyhow::Result;
use clap::{Command, CommandFactory, Subcommand};
use clap_complete::Shell;

use super::grammar::{Arguments, Job};

const NAME: &str = "boardedit";

pub fn script(shell: Shell) -> Result<String> {
    let mut grammar = grammar();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, NAME, &mut script);
    let script = String::from_utf8(script)?;
    Ok(match shell {
        Shell::Bash => bash(&script),
        Shell::Fish => script + &fish_after_file(&grammar),
        _ => script,
    })
}

/// The grammar less the moves, which zsh would take the command's place for.
fn grammar() -> Command {
    let whole = Arguments::command();
    let arguments = whole.get_arguments().filter(|it| it.get_id() != "moves");
    let arguments = arguments.map(|it| it.clone().required(it.is_positional()));
    Job::augment_subcommands(Command::new(NAME).args(arguments)).version(env!("CARGO_PKG_VERSION"))
}

/// Leaves the first word to bash, which then offers files.
fn bash(script: &str) -> String {
    const OPENING: &str = "    COMPREPLY=()\n";
    const FILE_FIRST: &str = "    [[ $COMP_CWORD -eq 1 && $2 != -* ]] && return 0\n";
    script.replacen(OPENING, &format!("{OPENING}{FILE_FIRST}"), 1)
}

/// In place of the function that takes the first word that is no flag for the command.
fn fish_after_file(grammar: &Command) -> String {
    let commands = grammar.get_subcommands();
    let names: Vec<&str> = commands
        .flat_map(Command::get_name_and_visible_aliases)
        .collect();
    format!(
        "
function __fish_{NAME}_needs_command
    set -l words (commandline -opc)
    for word in $words[2..]
        if contains -- $word {}
            echo $word
            return 1
        end
    end
    set -q words[2]
end
",
        names.join(" ")
    )
}
