//! Tables in which each row is a game: CSV, the rows of a worksheet, and lists of FEN or EPD.
//!
//! A [`Table`] is what the first rows show: `sample` classes their cells, `header` finds the names,
//! and `survey` settles the [`Columns`]. After that a [`TableReader`] only cuts the input into
//! [`Row`]s. What a row means is left to whichever thread gets it.

mod cell;
mod choice;
mod columns;
mod epd;
mod error;
mod evidence;
mod guard;
mod header;
mod reader;
mod record;
mod relation;
mod row;
mod sample;
mod score_sheet;
mod survey;
mod tag_names;
#[cfg(test)]
mod tests;

pub use cell::{cell_as_pgn, holds_moves, is_missing, starts_with_tag};
pub use choice::{ChoiceError, ColumnChoice, Delimiter};
pub use columns::{Columns, LISTED_NAMES};
pub use error::{RowError, TableError};
pub use guard::{GUARD, needs_guard};
pub use reader::TableReader;
pub use row::Row;
pub use tag_names::{TagNames, tag_name};

use crate::pgn::Dialect;
use header::Top;
use record::{Format, Record};
use sample::{Sample, SampledRow};

/// What a user may say about a table.
#[derive(Clone, Copy, Default)]
pub struct TableOptions<'a> {
    pub dialect: Dialect,
    pub delimiter: Option<Delimiter>,
    pub columns: Option<&'a ColumnChoice>,
}

/// Some text or a worksheet, seen as a table, whether or not it is meant as one.
pub struct Table {
    sample: Sample,
    top: Top,
    pub columns: Result<Columns, TableError>,
}

impl Table {
    /// `head` is the text's beginning, in whole lines.
    pub fn of_text(head: &[u8], options: &TableOptions) -> Table {
        let (encoding, chosen) = (options.dialect.encoding, options.chosen_names());
        Table::of(
            Sample::of_text(head, encoding, options.delimiter, &chosen),
            options,
        )
    }

    /// The rows may lack the blank cells at their ends.
    pub fn of_worksheet(rows: &[Vec<String>], options: &TableOptions) -> Table {
        let records = rows.iter().filter_map(|cells| Record::of_cells(cells));
        Table::of(Sample::of(Format::Worksheet, records), options)
    }

    fn of(sample: Sample, options: &TableOptions) -> Table {
        let top = match sample.format {
            Format::Epd => Top {
                header: None,
                rows_above: epd::titles(sample.rows.iter().map(|row| &row.record)),
            },
            _ => Top::of(&sample.rows, &options.chosen_names()),
        };
        let columns = survey::survey(&sample, &top, options);
        Table {
            sample,
            top,
            columns,
        }
    }

    /// Whether the text is CSV of any kind, of games or not.
    pub fn is_delimited(&self) -> bool {
        self.sample.is_even() && !self.sample.rows.iter().any(|row| row.record.has_nul())
    }

    pub fn is_score_sheet(&self) -> bool {
        self.columns
            .as_ref()
            .is_ok_and(|it| it.score_sheet.is_some())
    }

    pub fn has_header(&self) -> bool {
        self.top.header.is_some()
    }

    pub fn has_one_game(&self) -> bool {
        self.rows().len() == 1 || self.is_score_sheet()
    }

    fn rows(&self) -> &[SampledRow] {
        &self.sample.rows[self.top.rows_above..]
    }
}

impl TableOptions<'_> {
    fn chosen_names(&self) -> Vec<&str> {
        let chosen = self.columns.into_iter().flat_map(|it| it.columns.values());
        let names = chosen.filter(|name| name.parse::<usize>().is_err());
        names.map(String::as_str).collect()
    }
}
