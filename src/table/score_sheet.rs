//! A score sheet: one game, with a move to a cell in the columns White and Black.

use std::fmt::Write;

use super::cell::{CellKind, holds_one_move, is_missing};
use super::choice::Part;
use super::columns::Columns;
use super::error::{RecordError, TableError};
use super::record::{ROW_LIMIT, Record};
use super::sample::{SampledRow, column_kind, most};

const NOTE_NAMES: [&str; 4] = ["note", "notes", "comment", "comments"];

#[derive(Clone, Copy, Debug)]
pub struct ScoreSheet {
    number: Option<usize>,
    white: usize,
    black: usize,
    notes: Option<usize>,
}

impl ScoreSheet {
    pub fn find(columns: &Columns, rows: &[SampledRow]) -> Option<ScoreSheet> {
        let called = |names: &[&str]| columns.called(names).first().copied();
        let (white, black) = (called(&["white"])?, called(&["black"])?);
        let cells = rows
            .iter()
            .flat_map(|row| [row.cell(white), row.cell(black)]);
        let has_moves = most(cells.filter(|cell| !is_gap(cell)), holds_one_move);
        // A column of numbers from 0 is an index, and not the moves' numbers.
        let is_numbering = |&column: &usize| {
            column_kind(rows, column) == CellKind::Number
                && rows.iter().all(|row| row.cell(column) != "0")
        };
        has_moves.then(|| ScoreSheet {
            number: white.checked_sub(1).filter(is_numbering),
            white,
            black,
            notes: called(&NOTE_NAMES),
        })
    }

    /// The columns of the one row that `gather` makes.
    pub fn into_columns(self, sheet: &Columns) -> Columns {
        let mut columns = Columns::named(sheet.format, vec!["moves".into()]);
        columns.rows_above = sheet.rows_above;
        columns.set(Part::Moves, Some(0));
        columns.score_sheet = Some(self);
        columns
    }

    /// All the rows as one cell of movetext. Each move gets its number, so that a move which is
    /// missing does not go unnoticed.
    pub fn gather(
        self,
        rows: impl Iterator<Item = Result<Record, TableError>>,
    ) -> Result<Record, TableError> {
        let mut movetext = String::new();
        let mut number = 0;
        for row in rows {
            let row = row?;
            let (white, black) = (row.cell(self.white), row.cell(self.black));
            let written = self
                .number
                .and_then(|it| row.cell(it).trim_end_matches('.').parse().ok());
            let is_first = number == 0 && !(is_gap(white) && is_gap(black));
            number = written.unwrap_or(number + u64::from(!is_gap(white)));
            if let Some(error) = row.error {
                return Ok(error.into());
            } else if is_first && (number > 1 || is_gap(white)) {
                return Ok(RecordError::LateStart.into());
            }
            for (cell, dots) in [(white, "."), (black, "...")] {
                if !is_gap(cell) {
                    let _ = write!(movetext, "{number}{dots} {cell} ");
                }
            }
            if let Some(note) = self
                .notes
                .map(|it| row.cell(it))
                .filter(|it| !it.is_empty())
            {
                let _ = write!(movetext, "{{{}}} ", note.replace(['{', '}'], ""));
            }
            if movetext.len() > ROW_LIMIT {
                return Ok(RecordError::TooLong.into());
            }
        }
        Ok(Record::of_cells(&[movetext]).unwrap_or_default())
    }
}

/// Where a pair is split over two rows, the other move's cell is empty or has dots in it.
fn is_gap(cell: &str) -> bool {
    is_missing(cell.trim_matches(['.', '…']))
}
