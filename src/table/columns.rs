//! A table's columns: their names, and what each is read as.

use std::fmt;
use std::sync::OnceLock;

use super::choice::{ColumnChoice, Part, SquareOrder};
use super::header::{is_named, is_one_of};
use super::record::Format;
use super::score_sheet::ScoreSheet;
use super::tag_names::TagNames;
use crate::board::Square;
use crate::names::distinct;
use crate::text::{listing, quote};

/// So many of a file's names are enough for a message.
pub const LISTED_NAMES: usize = 80;

/// A table's columns. It prints as a sentence that says which hold the games.
#[derive(Clone, Debug)]
pub struct Columns {
    pub(super) format: Format,
    pub(super) names: Vec<String>,
    /// The header's cells, if there is one.
    pub(super) header_width: Option<usize>,
    /// The header and the titles. Blank rows do not count.
    pub(super) rows_above: usize,
    /// For each [`Part`].
    parts: [Option<usize>; Part::ALL.len()],
    /// All 64, or none.
    pub(super) squares: Vec<(Square, usize)>,
    /// How the squares run, if no header names them.
    pub(super) square_order: Option<SquareOrder>,
    pub(super) variant: Option<usize>,
    pub(super) check: Option<Check>,
    pub(super) unread_moves: Vec<UnreadMoves>,
    /// The rows are those of a score sheet, and all make one game.
    pub(super) score_sheet: Option<ScoreSheet>,
    /// Worked out for the first row that becomes a whole game.
    pub(super) tag_names: OnceLock<TagNames>,
}

/// A column that is a tag, since most of its cells follow from the game. Each row is held to that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    /// FENs that show where the moves end, as in lists of openings.
    LastPosition(usize),
    /// All the legal moves of the row's position.
    LegalMoves(usize),
}

/// A column of moves that is taken for a tag, since only its name could make it a line of play.
#[derive(Clone, Debug)]
pub struct UnreadMoves {
    pub column: usize,
    /// The choice that would read it.
    pub choice: ColumnChoice,
}

impl Columns {
    /// With no column read yet.
    pub(super) fn named(format: Format, names: Vec<String>) -> Columns {
        Columns {
            format,
            variant: names.iter().position(|name| is_named(name, "variant")),
            names,
            header_width: None,
            rows_above: 0,
            parts: Default::default(),
            squares: Vec::new(),
            square_order: None,
            check: None,
            unread_moves: Vec::new(),
            score_sheet: None,
            tag_names: OnceLock::new(),
        }
    }

    /// As the header has them, so perhaps empty. Without a header they are numbers. EPD has `fen`,
    /// and the opcodes of its first lines.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The column of that name, in any letter case, or else of that number from 1.
    pub fn index_of(&self, wanted: &str) -> Option<usize> {
        let exact = || self.names.iter().position(|name| name == wanted);
        let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1);
        let alike = self.names.iter().position(|name| is_named(name, wanted));
        let found = alike
            .and_then(|_| exact())
            .or(alike)
            .or_else(numbered)
            .or_else(|| self.repeated(wanted));
        found.filter(|&column| column < self.names.len() && !wanted.is_empty())
    }

    /// Whether a column holds some of the position or the moves, rather than a tag.
    pub fn is_read(&self, column: usize) -> bool {
        [self.of(Part::Fen), self.of(Part::Moves)].contains(&Some(column))
            || self.squares.iter().any(|&(_, it)| it == column)
    }

    /// Whether a column is that of the FENs or the moves, be it read or only checked.
    pub fn holds_notation(&self, column: usize) -> bool {
        let checked = self
            .check
            .map(|(Check::LastPosition(it) | Check::LegalMoves(it))| it);
        [self.of(Part::Fen), self.of(Part::Moves), checked].contains(&Some(column))
    }

    pub fn has_moves(&self) -> bool {
        self.of(Part::Moves).is_some()
    }

    pub fn unread_moves(&self) -> &[UnreadMoves] {
        &self.unread_moves
    }

    /// A column as messages name it.
    pub fn label(&self, column: usize) -> String {
        match self.names.get(column) {
            Some(name) if !name.is_empty() && name.parse() != Ok(column + 1) => quote(name),
            _ => (column + 1).to_string(),
        }
    }

    /// The second column called `N` is `N_2`.
    fn repeated(&self, wanted: &str) -> Option<usize> {
        let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
        if stem == wanted || !stem.ends_with('_') {
            return None;
        }
        distinct(&self.names, &[], "")
            .iter()
            .position(|name| is_named(name, wanted))
    }

    pub(super) fn labels(&self) -> Vec<String> {
        (0..self.names.len().min(LISTED_NAMES))
            .map(|it| self.label(it))
            .collect()
    }

    pub(super) fn of(&self, part: Part) -> Option<usize> {
        self.parts[part as usize]
    }

    pub(super) fn set(&mut self, part: Part, column: Option<usize>) {
        self.parts[part as usize] = column;
    }

    pub(super) fn has_positions(&self) -> bool {
        self.of(Part::Fen).is_some() || !self.squares.is_empty()
    }

    pub(super) fn called(&self, names: &[&str]) -> Vec<usize> {
        let columns = 0..self.names.len();
        columns
            .filter(|&column| is_one_of(&self.names[column], names))
            .collect()
    }

    /// The choice that reads the table as these columns do.
    pub(super) fn as_choice(&self) -> ColumnChoice {
        let name_or_number = |column: usize| {
            let name = &self.names[column];
            let is_fit = self.index_of(name) == Some(column)
                && !name.contains(|c: char| c == ',' || c.is_control());
            if is_fit {
                name.clone()
            } else {
                (column + 1).to_string()
            }
        };
        // A column called `result` is read whatever the choice is.
        let parts = [Part::Fen, Part::Moves, Part::Turn].into_iter();
        ColumnChoice {
            columns: parts
                .filter_map(|part| Some((part, name_or_number(self.of(part)?))))
                .collect(),
            squares: (!self.squares.is_empty())
                .then(|| self.square_order.unwrap_or(SquareOrder::FromA8)),
        }
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.score_sheet.is_some() {
            return f
                .write_str("the columns White and Black are read as the score sheet of one game");
        }
        let column = |column| format!("column {}", self.label(column));
        let fen = self.of(Part::Fen).map(|fen| match self.format {
            Format::Epd => "the FEN on each line".into(),
            _ => column(fen),
        });
        let squares = (!self.squares.is_empty()).then(|| "the 64 squares".into());
        let sources: Vec<String> = fen.into_iter().chain(squares).collect();
        if sources.is_empty() {
            f.write_str("games begin at the start position")?;
        } else {
            write!(f, "positions are read from {}", listing(sources, "and"))?;
            if let Some(turn) = self.of(Part::Turn) {
                write!(f, ", an open turn from {}", column(turn))?;
            }
        }
        match self.of(Part::Moves) {
            Some(moves) => write!(f, ", with the moves in {}", column(moves))?,
            None => f.write_str(", with no moves")?,
        }
        match self.check {
            Some(Check::LastPosition(fen)) => {
                write!(f, "; {} shows where the moves end", column(fen))
            }
            Some(Check::LegalMoves(moves)) => {
                write!(f, "; {} lists the legal moves", column(moves))
            }
            None => Ok(()),
        }
    }
}
