//! Opening what a command reads: a script, a PGN file, another board, queries.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::console::Console;
use super::error::{CliError, Result, name_of};
use crate::board::Board;
use crate::error::ErrorKind;
use crate::notation::looks_like_fen;
use crate::rules::Position;
use crate::source::{AnyReader, FoundPosition, Input, ReadOptions};

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// The file, or standard input for `-`.
pub fn open(path: &Path) -> Result<AnyReader> {
    if is_standard(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(unreadable(path))?))
}

/// For `map_err`: the error of trying to read `path`.
pub fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> CliError {
    move |error| CliError::new(ErrorKind::Io, format_args!("cannot read: {error}")).about(path)
}

/// As `open`, and unpacked if it is an archive.
pub fn open_unpacked(path: &Path) -> Result<Input<AnyReader>> {
    let input = if is_standard(path) {
        Input::new(open(path)?)
    } else {
        Input::open(path)
    };
    input.map_err(|error| CliError::in_source(error, path))
}

/// As `open_unpacked`, but a FEN, sound or not, may stand in place of the path.
pub fn open_source(path: &Path) -> Result<Input<AnyReader>> {
    let is_fen =
        |text: &&str| Position::from_fen(text).is_ok() || looks_like_fen(text) && !path.exists();
    let Some(fen) = path.to_str().filter(is_fen) else {
        return open_unpacked(path);
    };
    let text: AnyReader = Box::new(io::Cursor::new(fen.to_owned()));
    Input::new(text).map_err(|error| CliError::in_source(error, path))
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
    let loaded = FoundPosition::of_input(open_source(path)?, &ReadOptions::default());
    let loaded = loaded.map_err(|error| CliError::in_source(error, path))?;
    for warning in loaded.warnings {
        console.warn(format_args!("{}: {warning}", name_of(path)));
    }
    Ok(loaded.position.board().clone())
}

/// Whether `output` is the very file that `input` names, or that standard input comes from.
pub fn is_same_file(input: &Path, output: &Path) -> bool {
    let input = if is_standard(input) {
        Path::new("/dev/stdin")
    } else {
        input
    };
    let identity = |path: &Path| {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        #[cfg(unix)]
        return Some((MetadataExt::dev(&file), MetadataExt::ino(&file)));
        #[cfg(not(unix))]
        return Some((file.len(), fs::canonicalize(path).ok()?));
    };
    identity(input).is_some_and(|input| Some(input) == identity(output))
}
