//! Many games in one input: PGN, a table, a sheet of a workbook, or a list of FENs or EPD.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::entry::{Entry, RawEntry};
use super::readings::GamesReading;
use super::{AnyReader, Input, ReadOptions, SourceError, Wanted};
use crate::pgn::{Conventions, Splitter};
use crate::table::{Columns, TableReader};

/// The games of a PGN file, the rows of a table or workbook, or the lines of a list of FENs or
/// EPD, in bounded memory. The input may be packed as .gz, .zst or .zip.
///
/// A bad game is an [`Entry`] like any other, until it is asked for its game. An error here is
/// about the input, and is the last item.
///
/// ```
/// let table = "Name,FEN,Solution\nBack rank,6k1/5ppp/8/8/8/8/8/R3K3 w - -,Ra8#\n";
/// for entry in boardedit::Collection::new(table.as_bytes())? {
///     let entry = entry?;
///     assert_eq!(entry.tag("name").unwrap(), "Back rank");
///     assert!(entry.game()?.position().is_check());
/// }
/// # Ok::<(), boardedit::SourceError>(())
/// ```
pub struct Collection<R = AnyReader> {
    reader: Reader<R>,
    conventions: Conventions,
}

enum Reader<R> {
    Pgn(Box<Splitter<Input<R>>>),
    Table(TableReader<Input<R>>),
}

impl<R> std::fmt::Debug for Collection<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Collection").finish_non_exhaustive()
    }
}

impl Collection {
    /// Opens a file, whatever its name says that it is.
    pub fn open(path: impl AsRef<Path>) -> Result<Collection, SourceError> {
        Collection::open_with_options(path, &ReadOptions::default())
    }

    /// As [`Collection::open`], for a file that does not say all about itself.
    pub fn open_with_options(
        path: impl AsRef<Path>,
        options: &ReadOptions,
    ) -> Result<Collection, SourceError> {
        Collection::read(Input::open(path.as_ref())?, options)
    }
}

impl<R: Read> Collection<R> {
    /// Reads from any input, which needs no buffer of its own.
    pub fn new(input: R) -> Result<Collection<R>, SourceError> {
        Collection::with_options(input, &ReadOptions::default())
    }

    /// As [`Collection::new`], for an input that does not say all about itself.
    pub fn with_options(input: R, options: &ReadOptions) -> Result<Collection<R>, SourceError> {
        Collection::read(Input::new(input)?, options)
    }

    /// A table's columns, as its header names them or else by their numbers. `None` for PGN.
    pub fn column_names(&self) -> Option<&[String]> {
        self.columns().map(|columns| columns.names())
    }

    pub(crate) fn read(
        mut input: Input<R>,
        options: &ReadOptions,
    ) -> Result<Collection<R>, SourceError> {
        let games = input.readings(options, Wanted::Games)?.into_games()?;
        Collection::of(input, games, options)
    }

    pub(super) fn of(
        input: Input<R>,
        games: GamesReading,
        options: &ReadOptions,
    ) -> Result<Collection<R>, SourceError> {
        let encoding = options.dialect.encoding;
        let reader = match games {
            GamesReading::Pgn => Reader::Pgn(Splitter::new(input, options.dialect).into()),
            GamesReading::Table { columns, rows, .. } => Reader::Table(match rows {
                Some(rows) => TableReader::of_worksheet(rows, *columns)?,
                None => TableReader::of_text(input, encoding, *columns)?,
            }),
        };
        let conventions = options.conventions();
        Ok(Collection {
            reader,
            conventions,
        })
    }

    /// What a table's columns mean; `None` for PGN.
    pub(crate) fn columns(&self) -> Option<&Arc<Columns>> {
        match &self.reader {
            Reader::Pgn(_) => None,
            Reader::Table(table) => Some(table.columns()),
        }
    }
}

impl<R: Read> Iterator for Collection<R> {
    type Item = Result<Entry, SourceError>;

    fn next(&mut self) -> Option<Self::Item> {
        let raw = match &mut self.reader {
            Reader::Pgn(games) => games.next()?.map(RawEntry::Game).map_err(SourceError::from),
            Reader::Table(rows) => rows.next()?.map(RawEntry::Row).map_err(SourceError::from),
        };
        let conventions = self.conventions;
        Some(raw.map(|raw| Entry { raw, conventions }))
    }
}
