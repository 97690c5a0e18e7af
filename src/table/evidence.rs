//! Whether text that can be cut into rows and cells is meant as a table of games.

use super::cell::{CellKind, holds_moves, starts_with_tag};
use super::choice::Part;
use super::header::{is_one_of, is_square_name, named_header, names_squares};
use super::record::Format;
use super::sample::{SampledRow, column_kind, most};
use super::{Table, TableError};
use crate::notation::{Prefix, is_result};

/// Where no header names the columns, more lines than this above a FEN make it a note in some
/// other text.
const TITLE_ROWS: usize = 6;

impl Table {
    /// Whether the text is meant as a table of games, be it one whose columns need a choice, rather than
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

    /// Whether the moves in a column without a known name are a game a row.
    fn has_column_of_games(&self) -> bool {
        let has_moves = match &self.columns {
            Ok(columns) => columns.has_moves(),
            // Between tabs, a number and two moves are a line of PGN.
            Err(error) => {
                matches!(error, TableError::SeveralUnnamed { .. })
                    && (self.has_header() || self.sample.format != Format::Csv(b'\t'))
            }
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
        if self.rows().iter().all(|row| row.record.begins_with_quote) {
            return false;
        } else if top.width() == 1 {
            let is_name = first.chars().all(|c| c.is_alphanumeric() || c == '_');
            // Under a title, PGN has tags, further titles, or lines that end in a move's number.
            let is_whole_game = |row: &SampledRow| {
                let has_tags = starts_with_tag(row.cell(0)) && !row.record.begins_with_quote;
                row.has_game() && !has_tags && !row.cell(0).ends_with('.')
            };
            return !(self.has_header() && is_name && self.rows().iter().all(is_whole_game));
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

/// Whether a line begins with a tag, a comment or a move.
fn opens_pgn(text: &str) -> bool {
    starts_with_tag(text) || text.starts_with('{') || holds_moves(text) && !is_square_name(text)
}
