//! The command line: its grammar, one interpreter, and all that is printed.

mod batch;
mod commands;
mod console;
mod failure;
mod grammar;
mod human;
mod input;
mod interpret;
mod manual;
mod parse;
mod play;
mod script;
mod session;
mod tables;
mod values;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;

use console::Console;
use failure::{Complaint, Exit};
use grammar::{Arguments, EngineOptions, Flags, Job, Script};
use parse::Instruction;
use session::{Session, Source};

/// Runs the `boardedit` program on this process's arguments.
pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    let done = match parse::arguments(&words) {
        Ok(arguments) => dispatch(arguments),
        Err(error) => parse::explain_arguments(&error, &words),
    };
    let exit = done.map_err(Complaint::of).unwrap_or_else(|complaint| {
        // Found without the grammar, which may be what failed.
        let json = words.iter().any(|word| word == "--json");
        Console { json, quiet: false }.fail(&complaint, None);
        complaint.exit
    });
    ExitCode::from(exit as u8)
}

fn dispatch(
    Arguments {
        file,
        moves,
        job,
        flags,
    }: Arguments,
) -> Result<Exit> {
    let board = || parse::require_file(file.as_deref());
    let once = |moves, command| {
        let mut session = Session::new(board()?, flags, Source::Arguments);
        session.execute(Instruction {
            action: parse::action(moves, command)?,
            flags: Flags::default(),
        })
    };
    match job {
        None if !moves.is_empty() => {
            parse::require_no_slip(board()?)?;
            once(moves, None)?
        }
        Some(Job::Command(command)) => once(moves, Some(command))?,
        _ if flags.offer_draw => return Err(Complaint::offer_without_move().into()),
        _ if !moves.is_empty() => parse::require_no_moves(&moves)?,
        None if io::stdin().is_terminal() => {
            return play::play(board()?, flags, None, &EngineOptions::default());
        }
        None => return script::run(board()?, flags, &Script::default()),
        Some(Job::Run(script)) => return script::run(board()?, flags, &script),
        Some(Job::Play { computer, engine }) => {
            return play::play(board()?, flags, computer, &engine);
        }
        Some(Job::Games(wanted)) => table(tables::Table::Games, board()?, wanted, flags)?,
        Some(Job::Positions(wanted)) => table(tables::Table::Positions, board()?, wanted, flags)?,
        Some(_) if file.is_some() => {
            return Err(Complaint::usage(
                "`query`, `completions` and `man` take no FILE before them",
            )
            .into());
        }
        Some(Job::Query { input, output }) => batch::query(&input, &output, flags)?,
        Some(Job::Completions { shell }) => manual::completions(shell)?,
        Some(Job::Man) => manual::man()?,
    }
    Ok(Exit::Done)
}

fn table(
    table: tables::Table,
    path: &std::path::Path,
    wanted: grammar::TableFlags,
    flags: Flags,
) -> Result<()> {
    let reaching = wanted.reaching.map(crate::BoardFile::open).transpose()?;
    let options = tables::TableOptions {
        dialect: wanted.dialect.dialect(),
        tags: wanted.tags,
        reaching: reaching.map(|file| file.game().position().board().clone()),
        format: if flags.json {
            tables::Format::Json
        } else {
            tables::Format::Csv
        },
        shows_progress: !flags.quiet,
    };
    let size = path
        .metadata()
        .ok()
        .filter(|it| it.is_file())
        .map(|it| it.len());
    let warn = |warning| Console::of(flags).warn(warning);
    let out: Box<dyn io::Write> = if flags.quiet {
        Box::new(io::sink())
    } else {
        Box::new(io::stdout().lock())
    };
    match tables::print(table, input::open_bytes(path)?, size, &options, out, warn) {
        Ok(None) => Ok(()),
        Ok(Some(fault)) => {
            let complaint = Complaint::of(anyhow::Error::from(fault).context(input::name(path)));
            Console {
                json: false,
                quiet: false,
            }
            .fail(&complaint, None);
            std::process::exit(complaint.exit as i32)
        }
        Err(tables::TableError::Read(fault)) => {
            Err(anyhow::Error::from(fault).context(input::name(path)))
        }
        Err(error) => Err(error.into()),
    }
}
