//! `query IN OUT`: where the answers go.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;

use super::console::Console;
use super::failure::Complaint;
use super::grammar::Flags;
use super::input;
use crate::query::{QueryError, answer_all};
use crate::store::Replacement;

pub fn query(source: &Path, target: &Path, flags: Flags) -> Result<()> {
    let lines = input::open(source)?;
    let answer_into = |output: &mut dyn Write| match answer_all(
        lines,
        BufWriter::with_capacity(64 << 10, output),
    ) {
        Err(QueryError::Write(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(0),
        Err(error @ QueryError::Write(_)) => {
            Err(error).with_context(|| target.display().to_string())
        }
        answered => answered.with_context(|| input::name(source)),
    };
    let answered = if input::is_standard(target) {
        return answer_into(&mut io::stdout().lock()).map(drop);
    } else if flags.dry_run {
        answer_into(&mut io::sink())?
    } else if fs::metadata(target).is_ok_and(|metadata| !metadata.is_file()) {
        // A device or a pipe is written to, never replaced.
        let device = File::options().write(true).open(target);
        answer_into(&mut device.with_context(|| format!("{}: cannot write", target.display()))?)?
    } else if fs::canonicalize(source)
        .is_ok_and(|source| fs::canonicalize(target).is_ok_and(|target| source == target))
    {
        return Err(Complaint::usage(
            "IN and OUT are one file, and the answers would replace the queries; name another OUT",
        )
        .into());
    } else {
        let replacement = Replacement::of(target)?;
        let answered = answer_into(&mut replacement.file())?;
        replacement.finish()?;
        answered
    };
    Console::of(flags).answer(|| json!({ "answers": answered }), String::new)
}
