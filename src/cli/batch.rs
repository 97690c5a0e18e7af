//! `query IN OUT`: where the answers go.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Context;

use super::answers::Answered;
use super::console::Console;
use super::error::{CliError, Exit, Result};
use super::grammar::Flags;
use super::input;
use crate::error::ErrorKind;
use crate::query::{QueryError, answer_all};
use crate::source::{FileKind, Input};
use crate::store::Replacement;

pub fn query(source: &Path, target: &Path, flags: Flags, console: &Console) -> Result<Exit> {
    let lines = input::open_text(source)?;
    if !input::is_standard(target) {
        require_replaceable(source, target)?;
    }
    let answer_into = |output: &mut dyn Write| match answer_all(
        lines,
        BufWriter::with_capacity(64 << 10, output),
    ) {
        Err(QueryError::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(0),
        Err(error @ QueryError::Write(_)) => Err(CliError::new(
            ErrorKind::Io,
            format_args!("{}: {error}", target.display()),
        )),
        Err(QueryError::Read(error)) => Err(input::unreadable(source)(error)),
        Err(error) => Err(CliError::new(ErrorKind::BadQuery, error).about(source)),
        Ok(answers) => Ok(answers),
    };
    let answers = if input::is_standard(target) {
        return answer_into(&mut io::stdout().lock()).map(|_| Exit::DONE);
    } else if flags.dry_run {
        answer_into(&mut io::sink())?
    } else if let Some(mut stream) = open_stream(target)? {
        answer_into(&mut stream)?
    } else {
        let replacement = Replacement::of(target)?;
        let answers = answer_into(&mut replacement.file())?;
        replacement.finish()?;
        answers
    };
    console.answer(&Answered { answers })
}

/// OUT is replaced without asking, so it must not be the queries, a board or a history.
fn require_replaceable(source: &Path, target: &Path) -> Result<()> {
    let objection = if input::is_same_file(source, target) {
        "IN and OUT are one file, and the answers would replace the queries".into()
    } else if target.is_file()
        && let Ok(kind @ (FileKind::Board | FileKind::History)) =
            Input::open(target).and_then(Input::kind)
    {
        format!(
            "{} is {kind}, and the answers would replace it",
            target.display()
        )
    } else {
        return Ok(());
    };
    Err(CliError::usage(format!("{objection}; name another OUT")))
}

/// A device, a pipe, or a file that the shell has opened for us is written to, never replaced.
fn open_stream(target: &Path) -> Result<Option<Box<dyn Write>>> {
    let named = fs::read_link(target).unwrap_or_default();
    let descriptors = ["/dev/fd", "/proc/self/fd"].map(Path::new);
    let descriptor = [target, &named].into_iter().find_map(|path| {
        let is_descriptor = descriptors.contains(&path.parent()?);
        is_descriptor.then(|| path.file_name()?.to_str())?
    });
    Ok(match descriptor {
        Some("1") => Some(Box::new(io::stdout())),
        Some("2") => Some(Box::new(io::stderr())),
        None if fs::metadata(target).ok().is_none_or(|it| it.is_file()) => None,
        _ => {
            let stream = File::options().append(true).open(target);
            let unwritable = || format!("{}: cannot write", target.display());
            Some(Box::new(stream.with_context(unwritable)?))
        }
    })
}
