//! A score sheet: one game, with a move to a cell in the columns White and Black.

use std::fmt::Write;

use super::cell::{CellKind, holds_fen, holds_one_move, is_missing};
use super::choice::Part;
use super::columns::Columns;
use super::error::{RecordError, TableError};
use super::record::{ROW_LIMIT, Record};
use super::sample::{SampledRow, column_kind, most};
use crate::pgn::FROM_THE_POSITION;

const NOTE_NAMES: [&str; 4] = ["note", "notes", "comment", "comments"];

#[derive(Clone, Debug)]
pub struct ScoreSheet {
    /// A printed sheet has several side by side, and the game goes on from each to the next.
    blocks: Vec<Block>,
    notes: Option<usize>,
    result: Option<usize>,
}

/// The columns of one run of moves.
#[derive(Clone, Copy, Debug)]
struct Block {
    number: Option<usize>,
    white: usize,
    black: usize,
}

impl ScoreSheet {
    pub fn find(columns: &Columns, rows: &[SampledRow]) -> Option<ScoreSheet> {
        // A column of numbers from 0 is an index, and not the moves' numbers.
        let is_numbering = |&column: &usize| {
            column_kind(rows, column) == CellKind::Number
                && rows.iter().all(|row| row.cell(column) != "0")
        };
        let pairs = columns
            .called(&["white"])
            .into_iter()
            .zip(columns.called(&["black"]));
        let blocks: Vec<Block> = pairs
            .map(|(white, black)| Block {
                number: white.checked_sub(1).filter(is_numbering),
                white,
                black,
            })
            .collect();
        let &Block { white, black, .. } = blocks.first()?;
        let cells = rows
            .iter()
            .flat_map(|row| [row.cell(white), row.cell(black)]);
        most(cells.filter(|cell| !is_gap(cell)), holds_one_move).then(|| ScoreSheet {
            blocks,
            notes: columns.called(&NOTE_NAMES).first().copied(),
            result: columns.of(Part::Result),
        })
    }

    /// The columns of the one row that `gather` makes.
    pub fn into_columns(self, sheet: &Columns) -> Columns {
        let mut columns = Columns::named(sheet.format, vec!["moves".into(), "result".into()]);
        columns.rows_above = sheet.rows_above;
        columns.set(Part::Moves, Some(0));
        columns.set(Part::Result, Some(1));
        columns.score_sheet = Some(self);
        columns
    }

    /// All the rows as one, of movetext and a result.
    pub fn gather(
        &self,
        records: impl Iterator<Item = Result<Record, TableError>>,
    ) -> Result<Record, TableError> {
        let (mut rows, mut size) = (Vec::new(), 0);
        for row in records {
            let row = row?;
            size += row.size();
            match row.error {
                Some(error) => return Ok(error.into()),
                None if size > ROW_LIMIT => return Ok(RecordError::TooLong.into()),
                None => rows.push(row),
            }
        }
        let mut results = rows.iter().filter_map(|row| Some(row.cell(self.result?)));
        let result = results.find(|cell| !cell.is_empty()).unwrap_or_default();
        Ok(match self.pgn(&rows) {
            Ok(pgn) => Record::of_cells(&[pgn, result.into()]).unwrap_or_default(),
            Err(error) => error.into(),
        })
    }

    /// Each move gets its number, so that a move which is missing does not go unnoticed.
    fn pgn(&self, rows: &[Record]) -> Result<String, RecordError> {
        let note = |row: &Record| {
            self.notes
                .map_or("", |it| row.cell(it))
                .replace(['{', '}'], "")
        };
        let set_up = rows.first().and_then(|row| set_up_tags(&note(row)));
        let rows = &rows[usize::from(set_up.is_some())..];
        let mut must_be_first_move = set_up.is_none();
        let mut pgn = set_up.unwrap_or_default();
        let mut number = 0;
        for (index, block) in self.blocks.iter().enumerate() {
            for row in rows {
                let (white, black) = (row.cell(block.white), row.cell(block.black));
                let written = block
                    .number
                    .and_then(|it| row.cell(it).trim_end_matches('.').parse().ok());
                number = written.unwrap_or(u32::saturating_add(number, u32::from(!is_gap(white))));
                for (cell, dots) in [(white, "."), (black, "...")] {
                    if is_gap(cell) {
                        continue;
                    } else if must_be_first_move && (number > 1 || is_gap(white)) {
                        return Err(RecordError::LateStart);
                    }
                    must_be_first_move = false;
                    let _ = write!(pgn, "{number}{dots} {cell} ");
                }
                let note = note(row);
                if index == 0 && !note.is_empty() {
                    let _ = write!(pgn, "{{{note}}} ");
                }
            }
        }
        Ok(pgn)
    }
}

fn set_up_tags(note: &str) -> Option<String> {
    let position = note
        .strip_prefix(FROM_THE_POSITION)?
        .replace(['"', '\\'], "");
    let (fen, variant) = position.split_once(" in ").unwrap_or((&position, "?"));
    holds_fen(fen).then(|| format!("[FEN \"{fen}\"]\n[Variant \"{variant}\"]\n\n"))
}

/// Where a pair is split over two rows, the other move's cell is empty or has dots in it.
fn is_gap(cell: &str) -> bool {
    is_missing(cell.trim_matches(['.', '…']))
}
