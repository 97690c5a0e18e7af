//! A whole PGN file as a table, a row a game or a row a position.

mod cells;
mod games;
mod output;
mod positions;
mod progress;

use std::io::{self, ErrorKind, Read, Write};

use crate::board::Board;
use crate::pgn::{Dialect, Header, PgnError, Reader, Replay};
use crate::rules::Position;

use cells::Cells;
pub use cells::Format;
use output::Output;

#[derive(Clone, Copy, PartialEq)]
pub enum Table {
    Games,
    Positions,
}

pub struct TableOptions {
    pub dialect: Dialect,
    /// Each gets a column at the end.
    pub tags: Vec<String>,
    /// Only the games in which the pieces come to stand so.
    pub reaching: Option<Board>,
    pub format: Format,
    /// If standard error is a terminal and the work is long.
    pub shows_progress: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// A fault of the file rather than of one game.
    #[error(transparent)]
    Read(PgnError),
    #[error("cannot print: {0}")]
    Write(io::Error),
}

/// A game of the file, good or bad.
struct Entry<'a> {
    number: usize,
    header: &'a Header,
    /// The names of the tags that have a column.
    tags: &'a [String],
}

/// Prints the table of an input of `size` bytes, and returns the fault of its first bad game.
pub fn print(
    table: Table,
    input: impl Read,
    size: Option<u64>,
    options: &TableOptions,
    out: impl Write,
    warn: impl FnMut(String),
) -> Result<Option<PgnError>, TableError> {
    let (input, bar) = progress::watch(input, size, options);
    let mut reader = Reader::new(input, options.dialect.encoding);
    let mut output = Output::new(options.format, out, warn, bar);
    let printed = print_rows(table, &mut reader, options, &mut output);
    match printed.and_then(|verdict| output.flush().map(|()| verdict)) {
        Ok(Some(fault)) if fault.game().is_none() => Err(TableError::Read(fault)),
        Ok(verdict) => Ok(verdict),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(None),
        Err(error) => Err(TableError::Write(error)),
    }
}

/// Returns the fault that ended the input, or else that of the first bad game.
fn print_rows<R: Read>(
    table: Table,
    reader: &mut Reader<R>,
    options: &TableOptions,
    output: &mut Output<impl Write, impl FnMut(String)>,
) -> io::Result<Option<PgnError>> {
    let mut first_fault = None;
    let mut positions = positions::Rows::new(options.format);
    loop {
        let mut is_wanted = options.reaching.is_none();
        let mut watch = |position: &Position| {
            is_wanted = is_wanted || options.reaching.as_ref() == Some(position.board());
        };
        let replay = |reader: &mut _| Replay::of(reader, options.dialect.letters, &mut watch);
        let replayed = match reader.next_game(replay) {
            None => return Ok(first_fault),
            Some(Err(fault)) if fault.game().is_none() => return Ok(Some(fault)),
            Some(replayed) => replayed,
        };
        let entry = Entry {
            number: reader.number(),
            header: reader.header(),
            tags: &options.tags,
        };
        if entry.number == 1 {
            output.cells.header(table.columns(), entry.tags);
        }
        match (table, &replayed) {
            (Table::Games, _) if is_wanted => games::row(&entry, &replayed, &mut output.cells),
            (Table::Positions, Ok(replay)) if is_wanted => {
                positions.print(&entry, replay, output)?;
            }
            (_, Err(fault)) => output.warn(format!("{fault}; the game is left out"))?,
            (_, Ok(_)) => continue,
        }
        for warning in replayed.iter().flat_map(|replay| &replay.warnings) {
            output.warn(format!("game {}: {warning}", entry.number))?;
        }
        first_fault = first_fault.or(replayed.err());
        output.flush_if_full()?;
    }
}

impl Table {
    fn columns(self) -> Vec<String> {
        match self {
            Table::Games => games::columns(),
            Table::Positions => positions::columns(),
        }
    }
}

impl Entry<'_> {
    fn add_tags(&self, cells: &mut Cells) {
        for name in self.tags {
            cells.text(name, self.header.get(name).as_deref());
        }
    }
}
