//! Why a table, or one row of it, cannot be read.

use std::io;

use super::choice::{ColumnChoice, Part};
use crate::board::Square;
use crate::error::ErrorKind;
use crate::notation::FenError;
use crate::rules::Refusal;
use crate::text::{listing, quote};

/// Columns are given as messages name them: `"Board"`, or `3`.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("cannot read: {0}")]
    Io(#[from] io::Error),
    #[error("a row does not end within 64 MiB, so the rest of the table was not read")]
    EndlessRow,
    #[error(
        "no column holds positions or moves: a table needs a column of FENs, 64 columns a8 to h1, \
         or a column of moves{}",
        if .0.is_empty() { String::new() } else { format!("; this one has {}", listing(.0, "and")) }
    )]
    NoColumns(Vec<String>),
    #[error("the {part} could be in column {}", listing(columns, "or"))]
    SeveralColumns {
        part: Part,
        columns: Vec<String>,
        /// A choice that takes the first of them.
        way_out: Box<ColumnChoice>,
    },
    #[error(
        "no column is named for positions or moves, and the moves could be in column {}",
        listing(columns, "or")
    )]
    SeveralUnnamed {
        columns: Vec<String>,
        way_out: Box<ColumnChoice>,
    },
    #[error("the table has columns for squares, but none for {0}")]
    NoSquare(Square),
    #[error("the table has two columns for {0}")]
    SquareTwice(Square),
    #[error("the table has no 64 columns of squares side by side")]
    NoSquares,
    #[error(
        "there is no column {}; the table has {}",
        quote(wanted),
        listing(columns, "and")
    )]
    NoSuchColumn {
        wanted: String,
        columns: Vec<String>,
    },
}

/// What is wrong with one row. The next is not affected.
#[derive(Debug, thiserror::Error)]
pub enum RowError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Invalid(Refusal),
    #[error("the row has no FEN in column {0}")]
    NoFen(String),
    #[error("the row ends before its cell for {0}")]
    NoSquare(Square),
    #[error("the row has more cells than its 64 squares")]
    ExtraSquares,
    #[error("{square}: {} is not a piece", quote(text))]
    BadSquare { square: Square, text: String },
    #[error("the squares and the FEN disagree about {0}")]
    Disagreement(Square),
    #[error("the turn is {}; use white, black, w, b, True or False", quote(.0))]
    BadTurn(String),
    #[error(
        "the row has moves past the header's last column; put a cell that holds the separator in quotes"
    )]
    SplitMoves,
    #[error("the cell in column {0} has a NUL byte in it")]
    Nul(String),
    #[error("column {0} shows where the moves end in most rows, but these moves end elsewhere")]
    EndsElsewhere(String),
    #[error("column {0} lists the legal moves in most rows, but not in this one")]
    NotLegalMoves(String),
}

/// Why a row could not be cut into cells.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum RecordError {
    #[error("the row is longer than the limit of 1 MiB")]
    TooLong,
    #[error("the row has more than the limit of 16,384 columns")]
    TooWide,
    #[error("a quote opens in the row and is not closed within the limit of 1 MiB")]
    UnclosedQuote,
    #[error(
        "the score sheet does not begin with White's first move, and gives no position to begin from"
    )]
    LateStart,
}

impl TableError {
    pub fn kind(&self) -> ErrorKind {
        use TableError::*;
        match self {
            Io(_) => ErrorKind::Io,
            EndlessRow => ErrorKind::LineTooLong,
            NoColumns(_) | SeveralUnnamed { .. } => ErrorKind::BadPgn,
            SeveralColumns { .. } | NoSquare(_) | SquareTwice(_) | NoSquares => ErrorKind::BadTable,
            NoSuchColumn { .. } => ErrorKind::Usage,
        }
    }
}

impl RowError {
    pub fn kind(&self) -> ErrorKind {
        match self {
            RowError::Record(RecordError::TooLong | RecordError::TooWide) => ErrorKind::LineTooLong,
            RowError::Fen(_) | RowError::NoFen(_) => ErrorKind::BadFen,
            RowError::Invalid(refusal) => refusal.kind(),
            _ => ErrorKind::BadTable,
        }
    }
}
