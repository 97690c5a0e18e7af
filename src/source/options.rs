//! What an input does not say about itself.

use crate::notation::Letters;
use crate::pgn::{Conventions, Dialect, Encoding};
use crate::rules::Mode;
use crate::table::{ColumnChoice, Delimiter, TableOptions};

/// How a [`Collection`](super::Collection) is read. The default works it out from the input.
///
/// ```
/// use boardedit::{Collection, ReadOptions};
///
/// let options = ReadOptions::default().columns("moves=Partie".parse()?).letters("KDTLS".parse()?);
/// let mut games = Collection::with_options("Nr;Partie\n1;Sf3 d5\n".as_bytes(), &options)?;
/// assert_eq!(games.next().unwrap()?.game()?.main_line_san(), "1. Nf3 d5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct ReadOptions {
    pub(crate) dialect: Dialect,
    pub(crate) mode: Mode,
    pub(crate) sheet: Option<String>,
    pub(crate) columns: Option<ColumnChoice>,
    pub(crate) delimiter: Option<Delimiter>,
}

impl ReadOptions {
    /// Reads the input as a table, by these columns.
    pub fn columns(mut self, columns: ColumnChoice) -> ReadOptions {
        self.columns = Some(columns);
        self
    }

    /// Cuts a table's rows at this sign.
    pub fn delimiter(mut self, delimiter: Delimiter) -> ReadOptions {
        self.delimiter = Some(delimiter);
        self
    }

    /// Reads this sheet of a workbook, by its name or its number from 1.
    pub fn sheet(mut self, sheet: impl Into<String>) -> ReadOptions {
        self.sheet = Some(sheet.into());
        self
    }

    /// Reads text in this encoding, unless a byte-order mark names another.
    pub fn encoding(mut self, encoding: Encoding) -> ReadOptions {
        self.dialect.encoding = encoding;
        self
    }

    /// Reads moves with these letters for the pieces.
    pub fn letters(mut self, letters: Letters) -> ReadOptions {
        self.dialect.letters = letters;
        self
    }

    /// Lets kings be missing.
    pub fn free(mut self) -> ReadOptions {
        self.mode = Mode::Free;
        self
    }

    pub(crate) fn conventions(&self) -> Conventions {
        Conventions {
            mode: self.mode,
            letters: self.dialect.letters,
        }
    }

    pub(super) fn for_table(&self) -> TableOptions<'_> {
        TableOptions {
            dialect: self.dialect,
            delimiter: self.delimiter,
            columns: self.columns.as_ref(),
        }
    }
}
