//! The command line: its grammar, one interpreter, and all that is printed.
//!
//! Words become an instruction (`grammar`, `arguments`, `parse`). A `session` carries it out
//! (`commands`) on the board that its `storage` loads and saves, and the `console` prints the value
//! that comes of it (`answers`) as text or JSON.

mod answers;
mod arguments;
mod batch;
mod chosen;
mod commands;
mod console;
mod diagnostic;
mod engines;
mod error;
mod grammar;
mod help;
mod hints;
mod human;
mod input;
mod listing;
mod parse;
mod play;
mod progress;
mod prompt_line;
mod repeats;
mod script;
mod session;
mod slips;
mod storage;
mod values;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use console::Console;
use error::{CliError, Exit, Result};
use grammar::{Arguments, Flags, Job, PlayOptions, Script};
use parse::{Action, Instruction};
use session::{Channel, Session};
use storage::Storage;

/// Runs the `boardedit` program on this process's arguments.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     boardedit::main()
/// }
/// ```
pub fn main() -> ExitCode {
    crate::workbook::hush_panics();
    let words: Vec<OsString> = std::env::args_os().collect();
    // Found without the grammar, which may be what fails.
    let json = words.iter().any(|word| word == "--json");
    let console = Console::new(Flags {
        json,
        ..Flags::default()
    });
    let done = match arguments::read(words) {
        Ok(arguments) => dispatch(arguments, &console),
        Err(error) => error.explain(&console),
    };
    let exit = done.unwrap_or_else(|error| {
        console.fail(&error);
        error.exit()
    });
    ExitCode::from(exit.0)
}

fn dispatch(arguments: Arguments, console: &Console) -> Result<Exit> {
    let Arguments {
        file,
        moves,
        job,
        flags,
    } = arguments;
    console.obey(flags);
    let board = || slips::require_file(file.as_deref()).inspect(|path| console.work_on(path));
    let session = |channel| {
        let storage = Storage::new(board()?, flags);
        Ok::<_, CliError>(Session::new(storage, flags, channel, console))
    };
    let once = |action| {
        let mut session = session(Channel::Arguments)?;
        let exit = session.execute(Instruction::plain(action))?;
        session.finish().map(|()| exit)
    };

    let job = match job {
        None if !moves.is_empty() => {
            slips::require_no_slip(board()?)?;
            return once(Action::read(moves, None, flags.letters())?);
        }
        None if io::stdin().is_terminal() => Job::Play(PlayOptions::default()),
        None => Job::Run(Script::default()),
        Some(job) => job,
    };
    if !matches!(job, Job::Command(_) | Job::Each(_)) {
        slips::require_no_offer(flags)?;
        slips::require_no_place(flags)?;
    }
    if !matches!(job, Job::Command(_)) {
        slips::require_no_moves(&moves)?;
    }
    match job {
        Job::Command(command) => once(Action::read(moves, Some(command), flags.letters())?),
        Job::Run(script) => script::run(session(Channel::Script)?, &script),
        Job::Play(options) => play::play(session(Channel::Prompt)?, &options),
        Job::Games(options) => listing::print_games(board()?, options, console),
        Job::Positions(options) => listing::print_positions(board()?, options, console),
        Job::Each(options) => listing::print_each(board()?, options, flags, console),
        _ if file.is_some() => Err(CliError::usage(
            "`query`, `completions` and `man` take no FILE before them",
        )),
        Job::Query { input, output } => batch::query(&input, &output, flags, console),
        Job::Completions { shell } => console.document(&help::completions(shell)?),
        Job::Man => console.document(&help::man_page()?),
    }
}
