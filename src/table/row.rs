//! One row of a table, and the game that it stands for.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::cell::{CellKind, cell_as_pgn, holds_moves, is_missing};
use super::choice::{Part, SquareOrder};
use super::columns::{Check, Columns};
use super::epd::{self, Operation};
use super::error::RowError;
use super::record::{Format, Record};
use super::relation::lists_legal_moves;
use super::tag_names::TagNames;
use crate::board::{Board, Color};
use crate::names::distinct;
use crate::notation::{Fen, Letters, read_result, split_fen, write_placement};
use crate::pgn::names_rules;
use crate::rules::{Outcome, Position, Reason, Variant};
use crate::sheet::{SheetWarning, oddity_in_numbers, read_square};
use crate::warning::Warning;

/// A row as it was cut. Nothing in it has been interpreted yet.
#[derive(Debug)]
pub struct Row {
    number: usize,
    record: Record,
    columns: Arc<Columns>,
    /// For a line of EPD, once they are asked for.
    operations: OnceLock<Vec<Operation>>,
}

#[derive(Debug)]
pub struct RowGame<'a> {
    /// The position need not be valid, and its turn may be open. Where the table has no positions, the tags
    /// in `movetext` decide, or else it is the usual start.
    pub start: Option<Position>,
    /// Movetext or a whole game in PGN; perhaps empty.
    pub movetext: Cow<'a, str>,
    pub warnings: Vec<Warning>,
}

impl Row {
    pub(super) fn new(number: usize, record: Record, columns: Arc<Columns>) -> Row {
        Row {
            number,
            record,
            columns,
            operations: OnceLock::new(),
        }
    }

    pub fn columns(&self) -> &Arc<Columns> {
        &self.columns
    }

    /// From 1, after the header. Blank rows do not count.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Without the spaces round it, and empty where the row has none.
    pub fn cell(&self, column: usize) -> &str {
        if self.columns.format != Format::Epd {
            return self.record.cell(column);
        }
        match self.columns.names().get(column) {
            Some(_) if column == 0 => split_fen(self.record.cell(0)).0,
            Some(opcode) => self.operands(opcode).unwrap_or_default(),
            None => "",
        }
    }

    /// The cell that [`Columns::index_of`] finds, or the operands of any opcode, unless empty.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let value = match self.columns.format {
            Format::Epd if !name.eq_ignore_ascii_case("fen") => self.operands(name)?,
            _ => self.cell(self.columns.index_of(name)?),
        };
        Some(value).filter(|value| !value.is_empty())
    }

    /// The filled cells of [`Row::tag_columns`], under names of which none comes twice.
    pub fn tags(&self) -> Vec<(Cow<'_, str>, &str)> {
        let (names, cells): (Vec<_>, Vec<_>) = self.tag_columns().into_iter().unzip();
        let tags = distinct(&names, &[], "").into_iter().zip(cells);
        tags.filter_map(|(name, cell)| Some((name.into(), cell?)))
            .collect()
    }

    /// Each column that is neither position nor moves, by name or else number, with its cell
    /// unless that is empty.
    pub fn tag_columns(&self) -> Vec<(Cow<'_, str>, Option<&str>)> {
        if self.columns.format == Format::Epd {
            return self
                .operations()
                .map(|(opcode, operands)| (opcode.into(), Some(operands)))
                .collect();
        }
        let name = |column: usize| match self.columns.names().get(column) {
            Some(name) if !name.is_empty() => Cow::from(name),
            _ => (column + 1).to_string().into(),
        };
        let cell = |column| Some(self.cell(column)).filter(|text| !text.is_empty());
        let width = self.columns.names().len().max(self.record.width());
        let columns = (0..width).filter(|&column| !self.columns.is_read(column));
        columns.map(|column| (name(column), cell(column))).collect()
    }

    /// The names of [`Row::tag_columns`] in PGN. Rows that have only the header's columns share
    /// them.
    pub fn tag_names(&self) -> Cow<'_, TagNames> {
        let own = || TagNames::of(self.tag_columns().iter().map(|(name, _)| &**name));
        if self.columns.format == Format::Epd || self.record.width() > self.columns.names().len() {
            return Cow::Owned(own());
        }
        Cow::Borrowed(self.columns.tag_names.get_or_init(own))
    }

    /// Whether a cell past the table's last column is filled.
    pub fn has_extra_cells(&self) -> bool {
        let mut extra = self.columns.names().len()..self.record.width();
        extra.any(|column| !self.record.cell(column).is_empty())
    }

    /// The cell with the moves, as it stands.
    pub fn moves(&self) -> &str {
        self.part(Part::Moves)
    }

    /// About how many bytes of the input it took.
    pub fn size(&self) -> usize {
        self.record.size()
    }

    /// What the column of results says, whatever the moves are.
    pub fn result(&self) -> Option<Outcome> {
        let filled = Some(self.result_cell()).filter(|cell| !cell.is_empty());
        filled.and_then(read_winner)
    }

    pub fn game(&self, letters: Letters) -> Result<RowGame<'_>, RowError> {
        self.require_sound()?;
        let mut warnings = Vec::new();
        let start = self.start(&mut warnings)?;
        if let (Some(Check::LegalMoves(column)), Some(start)) = (self.columns.check, &start) {
            let listed = cell_as_pgn(self.optional(Some(column)));
            if !listed.trim().is_empty() && !lists_legal_moves(start, &listed, letters) {
                return Err(RowError::NotLegalMoves(self.columns.label(column)));
            }
        }
        let result = self.result_cell();
        if !matches!(result, "" | "*" | "?" | "-") && self.result().is_none() {
            warnings.push(Warning::UnknownResult(result.into()));
        }
        warnings.extend(self.swallowed_rows());
        Ok(RowGame {
            start,
            movetext: cell_as_pgn(self.moves()),
            warnings,
        })
    }

    /// Holds the row to the column that shows where its moves end, if the table has one.
    pub fn require_end(&self, end: impl FnOnce() -> Position) -> Result<(), RowError> {
        let Some(Check::LastPosition(column)) = self.columns.check else {
            return Ok(());
        };
        let shown = self.optional(Some(column));
        if !shown.is_empty() && Fen::read_in(shown, None)?.position.board() != end().board() {
            return Err(RowError::EndsElsewhere(self.columns.label(column)));
        }
        Ok(())
    }

    fn require_sound(&self) -> Result<(), RowError> {
        if let Some(error) = self.record.error {
            return Err(error.into());
        }
        let header_width = self.columns.header_width.unwrap_or(usize::MAX);
        let mut extra_cells = (header_width..self.record.width()).map(|it| self.cell(it));
        let is_csv = matches!(self.columns.format, Format::Csv(_));
        if is_csv && self.columns.has_moves() && extra_cells.any(holds_moves) {
            return Err(RowError::SplitMoves);
        }
        // A NUL would cut a FEN short, and what is left might pass for one.
        match self.columns.of(Part::Fen) {
            Some(column) if self.record.cell(column).contains('\0') => {
                Err(RowError::Nul(self.columns.label(column)))
            }
            _ => Ok(()),
        }
    }

    /// A stray quote, such as a ditto mark, makes one cell of all up to the next. Such a cell has
    /// a game in it, and ends with the beginning of a row.
    fn swallowed_rows(&self) -> Option<Warning> {
        let Format::Csv(separator) = self.columns.format else {
            return None;
        };
        let separator = char::from(separator);
        let (kind, own_column) = match self.columns.of(Part::Fen) {
            Some(_) => (CellKind::Fen, None),
            None if self.columns.has_moves() => (CellKind::Moves, self.columns.of(Part::Moves)),
            None => (CellKind::Number, None),
        };
        let holds_rows = |&column: &usize| {
            let text = self.record.untrimmed(column);
            let mut pieces = text.split([separator, '\n']);
            text.rsplit_once('\n')
                .is_some_and(|(_, last)| last.matches(separator).count() >= column)
                && own_column != Some(column)
                && pieces.any(|piece| CellKind::of(piece.trim()) == kind)
        };
        let columns = 0..if self.record.has_line_break() {
            self.record.width()
        } else {
            0
        };
        let column = columns.into_iter().find(holds_rows)?;
        Some(Warning::SwallowedRows(self.columns.label(column)))
    }

    fn result_cell(&self) -> &str {
        match self.columns.format {
            Format::Epd if self.columns.of(Part::Result).is_none() => {
                self.tag("result").unwrap_or_default()
            }
            _ => self.part(Part::Result),
        }
    }

    fn operands(&self, wanted: &str) -> Option<&str> {
        let is_wanted = |(opcode, _): &(&str, &str)| opcode.eq_ignore_ascii_case(wanted);
        self.operations()
            .find(is_wanted)
            .map(|(_, operands)| operands)
    }

    fn operations(&self) -> impl Iterator<Item = (&str, &str)> {
        let operations = self
            .operations
            .get_or_init(|| epd::operations(self.record.cell(0)));
        operations
            .iter()
            .map(|it| (it.opcode.as_str(), it.operands.as_str()))
    }

    fn part(&self, part: Part) -> &str {
        self.optional(self.columns.of(part))
    }

    /// Empty also where the cell says that its value is missing.
    fn optional(&self, column: Option<usize>) -> &str {
        let cell = column.map(|column| self.cell(column));
        cell.filter(|cell| !is_missing(cell)).unwrap_or_default()
    }

    fn start(&self, warnings: &mut Vec<Warning>) -> Result<Option<Position>, RowError> {
        let variant = self.variant(warnings);
        let squares = self.squares()?;
        warnings.extend(squares.as_ref().and_then(|board| self.oddity(board)));
        let fen_cell = match (self.columns.format, self.columns.of(Part::Fen)) {
            // Two of the operations are the FEN's counters.
            (Format::Epd, Some(0)) => self.record.cell(0),
            (_, column) => self.optional(column),
        };
        let text: Cow<str> = match (fen_cell, &squares) {
            ("", Some(board)) => write_placement(board).into(),
            ("", None) => return self.start_without_position(variant),
            ("startpos", _) => Variant::STANDARD.start().fen().into(),
            (text, _) => text.into(),
        };
        let text = self.with_turn(text, warnings)?;
        let fen = Fen::read_in(&text, variant)?;
        if let Some(board) = squares {
            let differences = board
                .placement()
                .differences(fen.position.board().placement());
            if let Some(square) = differences.first() {
                return Err(RowError::Disagreement(square));
            }
        }
        warnings.extend(fen.warnings());
        Ok(Some(fen.position))
    }

    fn start_without_position(
        &self,
        variant: Option<Variant>,
    ) -> Result<Option<Position>, RowError> {
        if let Some(column) = self.columns.of(Part::Fen) {
            return Err(RowError::NoFen(self.columns.label(column)));
        }
        // Which of a variant's many starts it is, only the game's own tags can say.
        let has_one_start = |variant: &Variant| variant.numbered_starts().is_none();
        Ok(variant.filter(has_one_start).map(|variant| variant.start()))
    }

    /// A table may as well use the word for a line of an opening, so an unknown one is no error.
    fn variant(&self, warnings: &mut Vec<Warning>) -> Option<Variant> {
        let name = Some(self.optional(self.columns.variant)).filter(|name| !name.is_empty())?;
        let variant = Variant::named(name);
        if variant.is_none() {
            warnings.push(Warning::UnknownVariant(name.into()));
        }
        variant.filter(|_| names_rules(name))
    }

    fn squares(&self) -> Result<Option<Board>, RowError> {
        if self.columns.squares.is_empty() {
            return Ok(None);
        }
        let mut board = Board::empty();
        for &(square, column) in &self.columns.squares {
            if column >= self.record.width() && self.columns.format != Format::Worksheet {
                return Err(RowError::NoSquare(square));
            }
            let text = self.cell(column);
            let bad = || RowError::BadSquare {
                square,
                text: text.into(),
            };
            if let Some(piece) = read_square(text).ok_or_else(bad)? {
                board.insert(square, piece);
            }
        }
        // Without a header, a cell too many may have moved all those after it.
        if self.columns.header_width.is_none()
            && self.columns.squares[0].1 == 0
            && self.record.cells().skip(64).any(|it| !it.is_empty())
        {
            return Err(RowError::ExtraSquares);
        }
        Ok(Some(board))
    }

    /// Squares that no header names may stand in another order, or be numbered another way.
    fn oddity(&self, board: &Board) -> Option<Warning> {
        let order = self.columns.square_order?;
        Some(match oddity_in_numbers(board)? {
            SheetWarning::UpsideDown(_) if order == SquareOrder::FromA8 => Warning::UpsideDownRow,
            other => Warning::Board(other),
        })
    }

    /// The FEN with the turn of its column, if it has none of its own.
    fn with_turn<'a>(
        &self,
        fen: Cow<'a, str>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Cow<'a, str>, RowError> {
        let stated = self.part(Part::Turn);
        if stated.is_empty() {
            return Ok(fen);
        }
        let mut fields = fen
            .split([' ', '_'])
            .flat_map(|it| it.split("%20"))
            .filter(|it| !it.is_empty());
        let pieces = fields.next().unwrap_or_default();
        match (fields.next().and_then(read_side), read_turn(stated)) {
            (None, Some(side)) => return Ok(format!("{pieces} {}", side.letter()).into()),
            (None, None) => return Err(RowError::BadTurn(stated.into())),
            (Some(own), Some(side)) if own != side => {
                warnings.push(Warning::TurnAgainstFen);
            }
            (Some(_), _) => {}
        }
        Ok(fen)
    }
}

/// A side, or a Boolean as python-chess has it, which is true for White.
fn read_turn(text: &str) -> Option<Color> {
    match text.to_lowercase().as_str() {
        "true" => Some(Color::White),
        "false" => Some(Color::Black),
        _ => read_side(text),
    }
}

/// A result, or a winner. A bare number is neither: `0` is a draw in one table, and a win for
/// Black in the next.
fn read_winner(text: &str) -> Option<Outcome> {
    let by_name = || match text
        .to_lowercase()
        .trim_end_matches(" wins")
        .trim_end_matches(" won")
    {
        "draw" | "drawn" => Some(Outcome::draw(Reason::Recorded)),
        name => {
            let winner = Color::BOTH.into_iter().find(|side| side.name() == name)?;
            Some(Outcome::win(winner, Reason::Recorded))
        }
    };
    read_result(text).or_else(by_name)
}

/// `w`, `White` or `white to move`.
fn read_side(text: &str) -> Option<Color> {
    let text = text.to_lowercase();
    let word = text
        .trim_end_matches(" to move")
        .trim_end_matches(" to play");
    let is_meant = |side: &Color| word == side.name() || word.chars().eq([side.letter()]);
    Color::BOTH.into_iter().find(is_meant)
}
