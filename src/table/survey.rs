//! Working out from a sample what a table's columns are.
//!
//! A column is what the user says, or else what its name says, or else what most of its cells are.

use std::collections::HashSet;

use super::TableOptions;
use super::cell::CellKind;
use super::choice::{ColumnChoice, Part, SquareOrder};
use super::columns::{Check, Columns, UnreadMoves};
use super::epd;
use super::error::TableError;
use super::header::{Top, is_one_of, is_square_name};
use super::record::Format;
use super::relation::Relation;
use super::sample::{Sample, SampledRow, column_kind, most};
use super::score_sheet::ScoreSheet;
use crate::board::Square;
use crate::notation::Letters;
use crate::sheet::read_square;

/// EPD's names for the moves to make and to avoid, which are never a line of play.
const VERDICTS: [&str; 2] = ["bm", "am"];

struct Survey<'a> {
    /// The rows under the header.
    rows: &'a [SampledRow],
    letters: Letters,
    columns: Columns,
    /// The first part that several columns could be, and those columns. The first of them is taken.
    doubt: Option<(Part, Vec<usize>)>,
}

pub fn survey(sample: &Sample, top: &Top, options: &TableOptions) -> Result<Columns, TableError> {
    let rows = &sample.rows[top.rows_above..];
    let choice = options.columns.cloned().unwrap_or_default();
    let mut survey = Survey {
        rows,
        letters: options.dialect.letters,
        columns: named_columns(sample, top, &choice),
        doubt: None,
    };
    if choice.names_games() {
        survey.take_squares(choice.squares)?;
    } else {
        survey.find_games()?;
    }
    let columns = &mut survey.columns;
    columns.set(
        Part::Result,
        columns.called(Part::Result.names()).first().copied(),
    );
    for (&part, wanted) in &choice.columns {
        let column = columns
            .index_of(wanted)
            .ok_or_else(|| TableError::NoSuchColumn {
                wanted: wanted.clone(),
                columns: columns.labels(),
            })?;
        columns.set(part, Some(column));
        survey.doubt.take_if(|(doubtful, _)| *doubtful == part);
    }
    let has_named_moves = survey
        .named(Part::Moves)
        .into_iter()
        .any(|it| survey.columns.of(Part::Moves) == Some(it));
    let has_other_games = choice.names_games()
        || survey.columns.has_positions()
        || survey.columns.check.is_some()
        || has_named_moves;
    match ScoreSheet::find(&survey.columns, rows).filter(|_| !has_other_games) {
        Some(sheet) => Ok(sheet.into_columns(&survey.columns)),
        None => survey.finish(),
    }
}

/// The names, with no column read yet.
fn named_columns(sample: &Sample, top: &Top, choice: &ColumnChoice) -> Columns {
    let rows = &sample.rows[top.rows_above..];
    let header = top.header.map(|row| &sample.rows[row]);
    let mut names: Vec<String> = match header {
        Some(header) => header.record.cells().map(String::from).collect(),
        None if sample.format == Format::Epd => epd_names(rows),
        None => Vec::new(),
    };
    if lacks_first_name(&names, rows, choice) {
        names.insert(0, String::new());
    }
    let header_width = header.map(|_| names.len());
    let width = rows.iter().map(SampledRow::width).max().unwrap_or(0);
    for column in names.len()..width {
        names.push(header.map_or_else(|| (column + 1).to_string(), |_| String::new()));
    }
    let mut columns = Columns::named(sample.format, names);
    columns.header_width = header_width;
    columns.rows_above = top.rows_above;
    columns
}

fn epd_names(lines: &[SampledRow]) -> Vec<String> {
    let operations = lines.iter().flat_map(|line| epd::operations(line.cell(0)));
    let names = std::iter::once("fen".into()).chain(operations.map(|it| it.opcode));
    let mut seen = HashSet::new();
    names
        .filter(|name: &String| seen.insert(name.clone()))
        .collect()
}

/// R gives the column of row names no cell in the header. That is taken to be so only if the named
/// columns then hold what their names say, and otherwise do not.
fn lacks_first_name(names: &[String], rows: &[SampledRow], choice: &ColumnChoice) -> bool {
    let is_called = |name: &str, part: Part| match choice.columns.get(&part) {
        Some(chosen) => is_one_of(name, &[chosen]),
        None => is_one_of(name, part.names()),
    };
    let fits = |shift: usize| {
        names.iter().enumerate().all(|(column, name)| {
            let kind = || column_kind(rows, column + shift);
            if is_called(name, Part::Fen) {
                kind() == CellKind::Fen
            } else if is_called(name, Part::Moves) {
                matches!(kind(), CellKind::Moves | CellKind::Blank)
            } else {
                !is_square_name(name)
                    || column_kind(rows, names.len() + shift) == CellKind::Blank
                        && holds_squares(rows, column + shift)
            }
        })
    };
    most(rows, |row| row.width() == names.len() + 1) && !fits(0) && fits(1)
}

fn holds_squares(rows: &[SampledRow], column: usize) -> bool {
    most(rows, |row| {
        column < row.width() && read_square(row.cell(column)).is_some()
    })
}

impl Survey<'_> {
    fn find_games(&mut self) -> Result<(), TableError> {
        if self.columns.format == Format::Epd {
            self.columns.set(Part::Fen, Some(0));
            return Ok(());
        }
        // Under a header with other names, nothing says in which order the squares stand.
        let is_flat =
            self.columns.header_width.is_none() && most(self.rows, SampledRow::is_flat_board);
        if is_flat || self.names_squares() {
            self.take_squares(Some(SquareOrder::FromA8))?;
        }
        self.take_first(Part::Fen, self.named(Part::Fen));
        self.take_first(Part::Fen, self.holding(CellKind::Fen));
        self.take_first(Part::Turn, self.named(Part::Turn));
        // Some tables count a game's moves under that name.
        let mut named = self.named(Part::Moves);
        named.retain(|&column| column_kind(self.rows, column) != CellKind::Number);
        self.take_first(Part::Moves, named);

        let mut unnamed = self.holding(CellKind::Moves);
        unnamed.retain(|&column| !is_one_of(&self.columns.names[column], &VERDICTS));
        if !self.columns.has_positions() {
            self.take_first(Part::Moves, unnamed.clone());
        } else if self.columns.header_width.is_none() {
            let after_fen = self.columns.of(Part::Fen).map(|fen| fen + 1);
            self.columns
                .set(Part::Moves, after_fen.filter(|it| unnamed.contains(it)));
        }
        if let Some(moves) = self.columns.of(Part::Moves) {
            self.columns = self.reading_moves(moves);
        } else if !self.is_our_positions() {
            self.columns.unread_moves = unnamed
                .into_iter()
                .filter_map(|it| self.as_unread(it))
                .collect();
        }
        Ok(())
    }

    /// The columns, if that one is read as the moves, once it is known how those go with the FENs.
    fn reading_moves(&self, moves: usize) -> Columns {
        let mut columns = self.columns.clone();
        columns.set(Part::Moves, Some(moves));
        let Some(fen) = columns.of(Part::Fen) else {
            return columns;
        };
        let pairs = self.rows.iter().map(|row| (row.cell(fen), row.cell(moves)));
        match Relation::of_most(pairs, self.letters) {
            Relation::LegalMoves => {
                columns.set(Part::Moves, None);
                columns.check = Some(Check::LegalMoves(moves));
            }
            Relation::LastPosition if columns.squares.is_empty() => {
                columns.set(Part::Fen, None);
                columns.set(Part::Turn, None);
                columns.check = Some(Check::LastPosition(fen));
            }
            _ => {}
        }
        columns
    }

    fn as_unread(&self, column: usize) -> Option<UnreadMoves> {
        let columns = self.reading_moves(column);
        let choice = columns.as_choice();
        columns
            .has_moves()
            .then_some(UnreadMoves { column, choice })
    }

    /// In what `positions` prints, `san` and `uci` are the move that comes next.
    fn is_our_positions(&self) -> bool {
        let has = |name| !self.columns.called(&[name]).is_empty();
        has("ply") && (has("san") || has("uci"))
    }

    fn take_squares(&mut self, order: Option<SquareOrder>) -> Result<(), TableError> {
        let Some(order) = order else {
            return Ok(());
        };
        if self.names_squares() {
            let with_column = |square: Square| match self.columns.called(&[&square.to_string()])[..]
            {
                [column] => Ok((square, column)),
                [] => Err(TableError::NoSquare(square)),
                _ => Err(TableError::SquareTwice(square)),
            };
            let squares = SquareOrder::FromA8.squares().map(with_column);
            self.columns.squares = squares.collect::<Result<_, _>>()?;
            return Ok(());
        }
        let all: Vec<usize> = (0..self.columns.names.len()).collect();
        let is_square = |column| {
            holds_squares(self.rows, column)
                && (column < 64 || column_kind(self.rows, column) != CellKind::Blank)
        };
        let mut runs = all.split(|&column| !is_square(column));
        let run = runs.find(|run| run.len() == 64);
        let first = match run {
            _ if most(self.rows, SampledRow::is_flat_board) => 0,
            Some(run) => run[0],
            None => return Err(TableError::NoSquares),
        };
        self.columns.squares = order.squares().zip(first..).collect();
        self.columns.square_order = Some(order);
        Ok(())
    }

    fn names_squares(&self) -> bool {
        self.columns
            .names
            .iter()
            .filter(|name| is_square_name(name))
            .count()
            > 32
    }

    fn named(&self, part: Part) -> Vec<usize> {
        self.columns.called(part.names())
    }

    fn holding(&self, kind: CellKind) -> Vec<usize> {
        let columns = 0..self.columns.names.len();
        columns
            .filter(|&column| column_kind(self.rows, column) == kind)
            .collect()
    }

    /// Does nothing if the part has its column.
    fn take_first(&mut self, part: Part, candidates: Vec<usize>) {
        if self.columns.of(part).is_none() {
            self.columns.set(part, candidates.first().copied());
            if candidates.len() > 1 {
                self.doubt.get_or_insert((part, candidates));
            }
        }
    }

    fn finish(self) -> Result<Columns, TableError> {
        let is_unnamed = !self.columns.has_positions() && self.named(Part::Moves).is_empty();
        let Some((part, candidates)) = self.doubt else {
            return match self.columns.has_positions() || self.columns.has_moves() {
                true => Ok(self.columns),
                false => Err(TableError::NoColumns(
                    self.columns
                        .header_width
                        .map_or(Vec::new(), |_| self.columns.labels()),
                )),
            };
        };
        let columns = candidates
            .into_iter()
            .map(|it| self.columns.label(it))
            .collect();
        let only_unread = match &self.columns.unread_moves[..] {
            [unread] => Some(unread.choice.clone()),
            _ => None,
        };
        let way_out = only_unread
            .unwrap_or_else(|| self.columns.as_choice())
            .into();
        Err(match part {
            Part::Moves if is_unnamed => TableError::SeveralUnnamed { columns, way_out },
            _ => TableError::SeveralColumns {
                part,
                columns,
                way_out,
            },
        })
    }
}
