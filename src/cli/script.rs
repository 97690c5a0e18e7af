//! `run`: commands from a script or a pipe, one a line.

use std::path::Path;

use anyhow::{Context, Result};

use super::console::Console;
use super::failure::{Complaint, Exit};
use super::grammar::{Flags, Script};
use super::input;
use super::parse::LineParser;
use super::session::{Session, Source};
use crate::lines::Lines;
use crate::text::{counted, quote_bytes};

/// What a line amounts to before it is parsed.
pub enum Said<'a> {
    Nothing,
    Quit,
    Words(&'a str),
}

impl Said<'_> {
    /// A comment may be in any encoding; a command has to be text.
    pub fn of(line: &[u8]) -> Result<Said<'_>, Complaint> {
        let line = line.trim_ascii();
        if line.starts_with(b"#") {
            return Ok(Said::Nothing);
        }
        let text = str::from_utf8(line)
            .ok()
            .filter(|text| !text.contains('\0'));
        match text
            .ok_or_else(|| Complaint::usage(format!("{} is not UTF-8 text", quote_bytes(line))))?
        {
            "" => Ok(Said::Nothing),
            words
                if matches!(
                    words.split(" #").next().map(str::trim),
                    Some("quit" | "exit")
                ) =>
            {
                Ok(Said::Quit)
            }
            words => Ok(Said::Words(words)),
        }
    }
}

pub fn run(file: &Path, flags: Flags, script: &Script) -> Result<Exit> {
    let path = script.source.as_deref().unwrap_or(Path::new("-"));
    let mut lines = Lines::new(input::open(path)?);
    let mut session = Session::new(
        file,
        flags,
        if input::is_standard(path) {
            Source::Pipe
        } else {
            Source::ScriptFile
        },
    );
    if script.all_or_nothing {
        session.defer();
    }
    let (mut parser, mut first_failure, mut failures) = (LineParser::default(), None, 0);
    while let Some(line) = lines
        .next()
        .with_context(|| format!("{}: cannot read", input::name(path)))?
    {
        let mut console = Console::of(flags);
        let done = match line.map_err(Complaint::of).and_then(Said::of) {
            Ok(Said::Nothing) => continue,
            Ok(Said::Quit) => break,
            Ok(Said::Words(words)) => parser
                .parse(words)
                .and_then(|instruction| session.execute(instruction))
                .map_err(|error| {
                    console.json |= words.split_whitespace().any(|word| word == "--json");
                    Complaint::of(error)
                }),
            Err(complaint) => Err(complaint),
        };
        let Err(mut complaint) = done else { continue };
        if !script.keep_going {
            let saved = if script.all_or_nothing || flags.dry_run {
                0
            } else {
                session.changes
            };
            complaint.message += &format!(
                "\nthe script stopped here; {}",
                saved_so_far(saved, "the lines before it")
            );
        }
        console.fail(&complaint, Some(lines.number()));
        if !script.keep_going {
            return Ok(complaint.exit);
        }
        first_failure.get_or_insert(complaint.exit);
        failures += 1;
    }
    if script.all_or_nothing {
        session.save_all()?;
    }
    if failures > 0 {
        let saved = if flags.dry_run { 0 } else { session.changes };
        session.console().note(format_args!(
            "{} failed; {}",
            counted(failures, "line"),
            saved_so_far(saved, "the others")
        ));
    }
    Ok(first_failure.unwrap_or(Exit::Done))
}

fn saved_so_far(changes: usize, lines: &str) -> String {
    if changes == 0 {
        "nothing was saved".into()
    } else {
        format!("{lines} are saved ({})", counted(changes, "change"))
    }
}
