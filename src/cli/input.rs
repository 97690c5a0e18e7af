//! Opening what a command reads: a script, a PGN file, another board, queries.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::console::Console;
use crate::board::Board;
use crate::rules::Position;
use crate::source;

/// The input that a failure is about.
#[derive(Debug)]
pub struct About(PathBuf);

impl About {
    pub fn of(path: &Path) -> About {
        About(path.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl fmt::Display for About {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if is_standard(&self.0) {
            f.write_str("standard input")
        } else {
            self.0.display().fmt(f)
        }
    }
}

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// A path as it would be typed in a shell.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string().replace(char::is_control, "?");
    shlex::try_quote(&text).map_or(text.clone(), String::from)
}

/// The file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_standard(path) {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).context("cannot read");
    Ok(Box::new(file.with_context(|| About::of(path))?))
}

/// As `open`, but a FEN may stand in place of the path.
pub fn open_source(path: &Path) -> Result<Box<dyn Read>> {
    match path.to_str() {
        Some(fen) if Position::from_fen(fen).is_ok() => {
            Ok(Box::new(io::Cursor::new(fen.to_owned())))
        }
        _ => open(path),
    }
}

/// As `open`, without a byte-order mark and turned into UTF-8 if that says UTF-16.
pub fn open_text(path: &Path) -> Result<impl BufRead + use<>> {
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(open(path)?);
    Ok(BufReader::with_capacity(64 << 10, decoded))
}

/// The pieces in a board file, a workbook, a diagram or a FEN.
pub fn read_board(path: &Path, console: &Console) -> Result<Board> {
    let diagram = source::read_diagram(open_source(path)?).with_context(|| About::of(path))?;
    for warning in diagram.warnings {
        console.warn(format_args!("{}: {warning}", About::of(path)));
    }
    Ok(diagram.position.board().clone())
}
