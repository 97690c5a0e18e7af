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
mod guard;
mod header;
mod reader;
mod record;
mod relation;
mod row;
mod sample;
mod score_sheet;
mod survey;
#[cfg(test)]
mod tests;

pub use cell::{cell_as_pgn, holds_moves, starts_with_tag};
pub use choice::{ChoiceError, ColumnChoice, Delimiter};
pub use columns::Columns;
pub use error::{RowError, TableError};
pub use guard::{GUARD, needs_guard};
pub use reader::TableReader;
pub use row::Row;

use crate::notation::{Prefix, is_result};
use crate::pgn::Dialect;
use cell::CellKind;
use choice::Part;
use header::{Top, is_one_of, is_square_name, named_header, names_squares};
use record::{Format, Record};
use sample::{Sample, SampledRow, column_kind, most};

/// Where no header names the columns, more lines than this above a FEN make it a note in some
/// other text.
const TITLE_ROWS: usize = 6;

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

    /// Whether it is meant as a table of games, be it one whose columns need a choice, rather than
    /// as PGN or other text with a FEN or the word "moves" in it. One FEN is a table too.
    pub fn is_evident(&self) -> bool {
        let above = &self.sample.rows[..self.top.rows_above];
        if above.iter().any(|row| opens_pgn(row.cell(0))) {
            return false;
        } else if let Some(index) = named_header(&self.sample.rows, &[]) {
            let header = &self.sample.rows[index];
            let called = |part: Part| {
                (0..header.width()).filter(move |&it| is_one_of(header.cell(it), part.names()))
            };
            let has_moves = |column| {
                self.rows()
                    .iter()
                    .any(|row| row.kind(column) == CellKind::Moves)
            };
            if self.rows().iter().any(SampledRow::has_position)
                || called(Part::Moves).any(has_moves)
                || names_squares(header)
                || index == 0 && (self.rows().is_empty() || called(Part::Fen).count() > 0)
            {
                return true;
            }
        }
        let titles = above.iter().filter(|row| !row.cell(0).starts_with('#'));
        titles.count() <= TITLE_ROWS
            && (most(self.rows(), SampledRow::has_position)
                || self.is_score_sheet()
                || self.has_column_of_games())
    }

    /// Whether it is CSV of any kind, of games or not.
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

    /// Whether games stand beside numbers, such as a class's marks, that could pass for most ranks
    /// of a board.
    pub fn has_marks(&self) -> bool {
        let is_marked = |row: &&SampledRow| {
            let numbers = row.count(CellKind::Number);
            row.has_game() && numbers > 0 && numbers + row.count(CellKind::Blank) >= 8
        };
        let has_games = most(self.rows(), SampledRow::has_position)
            || self.has_header() && !self.has_running_score();
        has_games && self.rows().iter().filter(is_marked).count() > 4
    }

    fn rows(&self) -> &[SampledRow] {
        &self.sample.rows[self.top.rows_above..]
    }

    /// Whether the moves in a column without a known name are a game a row.
    fn has_column_of_games(&self) -> bool {
        let has_moves = match &self.columns {
            Ok(columns) => columns.has_moves(),
            Err(error) => matches!(error, TableError::SeveralUnnamed { .. }) && self.has_header(),
        };
        let Some(top) = self
            .sample
            .rows
            .get(self.top.header.unwrap_or(self.top.rows_above))
        else {
            return false;
        };
        let is_even = most(self.rows(), |row| {
            row.has_game() && row.width() == top.width()
        });
        has_moves && is_even && !self.has_running_score() && !self.may_be_pgn(top)
    }

    /// Lines of moves are PGN, unless a header or other cells make them a column.
    fn may_be_pgn(&self, top: &SampledRow) -> bool {
        let first = top.cell(0);
        if top.width() == 1 {
            let is_name = first.chars().all(|c| c.is_alphanumeric() || c == '_');
            let has_tag =
                |row: &SampledRow| starts_with_tag(row.cell(0)) && !row.record.has_line_break();
            return !self.has_header() || !is_name || self.rows().iter().any(has_tag);
        }
        // In PGN a semicolon opens a comment, and a comma may stand in one or before a result.
        let is_label = |column| {
            column_kind(self.rows(), column) == CellKind::Text && !is_result(top.cell(column))
        };
        let is_labelled = self.sample.format != Format::Csv(b';')
            && !first.contains(['{', '[', '(', ';'])
            && (1..top.width()).any(is_label)
            && self.sample.is_even();
        first.starts_with('%')
            || (top.kind(0) == CellKind::Moves || opens_pgn(first)) && !is_labelled
    }

    /// Whether the moves go on from row to row, as those of one game do.
    fn has_running_score(&self) -> bool {
        let goes_on = |row: &SampledRow, column| match Prefix::split(row.cell(column)) {
            Some((prefix, _)) if prefix.number <= Some(1) => false,
            Some((_, "")) => row.kind(column + 1) == CellKind::Moves,
            numbered => numbered.is_some() && row.kind(column) == CellKind::Moves,
        };
        most(self.rows().iter().skip(1), |row| {
            (0..row.width()).any(|column| goes_on(row, column))
        })
    }
}

impl TableOptions<'_> {
    fn chosen_names(&self) -> Vec<&str> {
        let chosen = self.columns.into_iter().flat_map(|it| it.columns.values());
        let names = chosen.filter(|name| name.parse::<usize>().is_err());
        names.map(String::as_str).collect()
    }
}

/// Whether a line begins with a tag, a comment or a move.
fn opens_pgn(text: &str) -> bool {
    starts_with_tag(text) || text.starts_with('{') || holds_moves(text) && !is_square_name(text)
}
