//! Opening what a command reads: a script, a PGN file, another board, queries.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::console::Console;
use super::error::{CliError, Result, name_of};
use super::grammar::SourceOptions;
use crate::board::Board;
use crate::error::ErrorKind;
use crate::game::Notice;
use crate::notation::looks_like_fen;
use crate::pgn::{Conventions, GameText, Replay, begins_with_move};
use crate::rules::Position;
use crate::source::{AnyReader, FoundPosition, Input, ReadOptions, Selection};
use crate::table::Columns;
use crate::table::cell_as_pgn;
use crate::table::holds_moves;
use crate::warning::Warning;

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

/// Says which columns of a table are read, and warns of moves in a column that the command has not
/// `named`.
pub fn tell_columns(columns: &Columns, named: &[&str], console: &Console) {
    console.note(columns);
    let is_named = |column| {
        named
            .iter()
            .any(|name| columns.index_of(name) == Some(column))
    };
    let unread = columns.unread_moves();
    if !unread.iter().any(|it| is_named(it.column)) {
        for moves in unread {
            let warning = Warning::UnreadMoves {
                column: columns.label(moves.column),
                choice: moves.choice.to_string(),
            };
            console.announce(&Notice::Warning(warning));
        }
    }
}

/// The games of `collection` that the options ask for.
pub fn selection(
    choice: &SourceOptions,
    collection: &Path,
    console: &Console,
) -> Result<Selection> {
    let conventions = console.flags().conventions();
    let is_moves = |text: &str| {
        holds_moves(text) || begins_with_move(&cell_as_pgn(text), &conventions.letters)
    };
    let reached = |target: &Path| match target.to_str() {
        _ if is_standard(target) && is_standard(collection) => Err(CliError::usage(
            "only one of the games and the board can come from standard input",
        )),
        Some(text) if is_moves(text) && !target.exists() => board_after(text, conventions, console),
        _ => read_board(target, console),
    };
    Ok(Selection {
        numbers: choice.game.clone(),
        tags: choice.with.clone(),
        reaching: choice.reaching.as_deref().map(reached).transpose()?,
    })
}

/// Where the pieces stand after the moves of `--reaching`, which are read as a table's cell is.
fn board_after(moves: &str, conventions: Conventions, console: &Console) -> Result<Board> {
    let pgn = cell_as_pgn(moves);
    let replay = Replay::of(&GameText::new(pgn.as_bytes()), conventions, |_| {});
    let replay = replay.map_err(|error| {
        CliError::new(
            error.kind(),
            format_args!("--reaching: {}", error.problem()),
        )
    })?;
    for warning in replay.warnings {
        console.warn(format_args!("--reaching: {warning}"));
    }
    Ok(replay.end.board().clone())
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
