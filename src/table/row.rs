//! One row of a table, and the game that it stands for.

use std::borrow::Cow;
use std::sync::Arc;

use super::cell::{self, cell_as_pgn};
use super::columns::Columns;
use super::error::RowError;
use super::record::{Format, Record};
use crate::board::{Board, Color};
use crate::names::distinct;
use crate::notation::{Fen, split_fen, write_placement};
use crate::pgn::names_rules;
use crate::rules::{Position, Variant};
use crate::sheet::read_square;
use crate::warning::Warning;

/// A row as it was cut. Nothing in it has been interpreted yet.
#[derive(Debug)]
pub struct Row {
    number: usize,
    record: Record,
    columns: Arc<Columns>,
}

#[derive(Debug)]
pub struct RowGame<'a> {
    /// It need not be valid, and its turn may be open. Where the table has no positions, the tags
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
        }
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
            Some(opcode) => self.tag(opcode).unwrap_or_default(),
            None => "",
        }
    }

    /// One for each of [`Columns::names`].
    #[cfg(any(test, feature = "cli"))]
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.columns.names().len()).map(|column| self.cell(column))
    }

    /// The cell that [`Columns::index_of`] finds, or the operands of any opcode, unless empty.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let value = match self.columns.format {
            Format::Epd if !name.eq_ignore_ascii_case("fen") => {
                let mut operations = self.operations();
                operations
                    .find(|(opcode, _)| opcode.eq_ignore_ascii_case(name))?
                    .1
            }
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

    /// The cell with the moves, as it stands.
    pub fn moves(&self) -> &str {
        self.optional(self.columns.moves)
    }

    /// About how many bytes of the input it took.
    #[cfg(feature = "cli")]
    pub fn size(&self) -> usize {
        self.record.size()
    }

    pub fn game(&self) -> Result<RowGame<'_>, RowError> {
        if let Some(error) = self.record.error {
            return Err(error.into());
        }
        let header_width = self.columns.header_width.unwrap_or(usize::MAX);
        let mut extra_cells = (header_width..self.record.width()).map(|it| self.cell(it));
        let is_csv = matches!(self.columns.format, Format::Csv(_));
        if is_csv && self.columns.moves.is_some() && extra_cells.any(cell::holds_moves) {
            return Err(RowError::SplitMoves);
        }
        let mut warnings = Vec::new();
        Ok(RowGame {
            start: self.start(&mut warnings)?,
            movetext: cell_as_pgn(self.moves()),
            warnings,
        })
    }

    fn operations(&self) -> impl Iterator<Item = (&str, &str)> {
        cell::operations(split_fen(self.record.cell(0)).1)
    }

    fn optional(&self, column: Option<usize>) -> &str {
        column.map_or("", |column| self.cell(column))
    }

    fn start(&self, warnings: &mut Vec<Warning>) -> Result<Option<Position>, RowError> {
        let variant = self.variant(warnings);
        let squares = self.squares()?;
        let fen_cell = match (self.columns.format, self.columns.fen) {
            // Two of the operations are the FEN's counters.
            (Format::Epd, Some(0)) => self.record.cell(0),
            (_, column) => self.optional(column),
        };
        let text = match (fen_cell, &squares, self.columns.fen, variant) {
            ("", Some(board), ..) => write_placement(board).into(),
            ("", None, Some(column), _) => return Err(RowError::NoFen(self.columns.label(column))),
            ("", None, None, None) => return Ok(None),
            ("", None, None, Some(variant)) if variant.numbered_starts().is_none() => {
                return Ok(Some(variant.start()));
            }
            // Which of many starts it is, only the game's own tags can say.
            ("", ..) => return Ok(None),
            ("startpos", ..) => Variant::STANDARD.start().fen().into(),
            (text, ..) => Cow::from(text),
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
            && self.record.cells().skip(64).any(|it| !it.is_empty())
        {
            return Err(RowError::ExtraSquares);
        }
        Ok(Some(board))
    }

    /// The FEN with the turn of its column, if it has none of its own.
    fn with_turn<'a>(
        &self,
        fen: Cow<'a, str>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Cow<'a, str>, RowError> {
        let stated = self.optional(self.columns.turn);
        if stated.is_empty() {
            return Ok(fen);
        }
        let mut fields = fen
            .split([' ', '_'])
            .flat_map(|it| it.split("%20"))
            .filter(|it| !it.is_empty());
        let pieces = fields.next().unwrap_or_default();
        match (fields.next().and_then(read_side), read_side(stated)) {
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

/// `w`, `White` or `white to move`.
fn read_side(text: &str) -> Option<Color> {
    let text = text.to_lowercase();
    let word = text
        .trim_end_matches(" to move")
        .trim_end_matches(" to play");
    let is_meant = |side: &Color| word == side.name() || word.chars().eq([side.letter()]);
    Color::BOTH.into_iter().find(is_meant)
}
