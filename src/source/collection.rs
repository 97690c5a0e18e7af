//! Many games in one input: PGN, a table, a sheet of a workbook, or a list of FENs or EPD.

use std::io::Read;
use std::path::Path;

use super::content::{Content, FileKind};
use super::entry::{Entry, Item};
use super::{AnyReader, Input, SourceError, SourceErrorKind};
use crate::pgn::{Dialect, Letters, Splitter};
use crate::sheet::SheetError;
use crate::table::{self, ColumnChoice, TableError, TableReader};
use crate::workbook::{self, WorkbookError};

/// What an input does not say about itself.
#[derive(Default)]
pub struct ReadOptions {
    pub dialect: Dialect,
    /// A workbook's sheet, by its name or its number.
    pub sheet: Option<String>,
    pub columns: Option<ColumnChoice>,
}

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
    letters: Letters,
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
        Collection::read(Input::open(path.as_ref())?, &ReadOptions::default())
    }
}

impl<R: Read> Collection<R> {
    /// Reads from any input, which needs no buffer of its own.
    pub fn new(input: R) -> Result<Collection<R>, SourceError> {
        Collection::read(Input::new(input)?, &ReadOptions::default())
    }

    pub(crate) fn read(
        mut input: Input<R>,
        options: &ReadOptions,
    ) -> Result<Collection<R>, SourceError> {
        let content = input.content(options)?;
        Collection::of(input, content, options)
    }

    pub(super) fn of(
        mut input: Input<R>,
        content: Content,
        options: &ReadOptions,
    ) -> Result<Collection<R>, SourceError> {
        let (encoding, choice) = (options.dialect.encoding, options.columns.as_ref());
        let reader = match content {
            Content::Workbook => Reader::Table(worksheet(&mut input, options)?),
            Content::Archive | Content::History | Content::Json => {
                return Err(SourceErrorKind::NotACollection(content.kind()).into());
            }
            Content::Pgn | Content::BoardAndMoves(_) if choice.is_none() => {
                Reader::Pgn(Splitter::new(input, options.dialect).into())
            }
            Content::Board(_) | Content::Diagram(_) if !input.is_table(options) => {
                return Err(SourceErrorKind::NotACollection(content.kind()).into());
            }
            // Moves need neither tags nor numbers to be PGN, but a mebibyte of other lines is none.
            Content::Unknown(why) if choice.is_none() && !table::is_delimited(input.head()) => {
                if matches!(why, SheetError::TooLarge) && input.head().contains(&b'\n') {
                    return Err(SourceErrorKind::NoGames.into());
                }
                Reader::Pgn(Splitter::new(input, options.dialect).into())
            }
            _ => Reader::Table(TableReader::new(input, encoding, choice)?),
        };
        let letters = options.dialect.letters;
        Ok(Collection { reader, letters })
    }

    /// `None` for PGN.
    #[cfg(feature = "cli")]
    pub(crate) fn columns(&self) -> Option<&std::sync::Arc<table::Columns>> {
        match &self.reader {
            Reader::Pgn(_) => None,
            Reader::Table(table) => Some(table.columns()),
        }
    }
}

fn worksheet<R: Read>(
    input: &mut Input<R>,
    options: &ReadOptions,
) -> Result<TableReader<Input<R>>, SourceError> {
    let (bytes, sheet) = (input.workbook()?, options.sheet.as_deref());
    let no_table = || match workbook::read(bytes, sheet) {
        Ok(_) => SourceErrorKind::NotACollection(FileKind::Diagram("a workbook")),
        Err(_) => SourceErrorKind::Table(TableError::NoColumns),
    };
    let rows = workbook::read_rows(bytes, sheet).map_err(|error| match error {
        WorkbookError::NoTable => no_table(),
        error => SourceErrorKind::Workbook(error),
    })?;
    TableReader::from_rows(rows, options.columns.as_ref()).map_err(|error| match error {
        TableError::NoColumns => no_table().into(),
        error => error.into(),
    })
}

impl<R: Read> Iterator for Collection<R> {
    type Item = Result<Entry, SourceError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match &mut self.reader {
            Reader::Pgn(games) => games.next()?.map(Item::Game).map_err(SourceError::from),
            Reader::Table(rows) => rows.next()?.map(Item::Row).map_err(SourceError::from),
        };
        let letters = self.letters;
        Some(item.map(|item| Entry { item, letters }))
    }
}
