//! Why an input, or one game of it, cannot be read.

use std::io;

use super::archive::ArchiveError;
use super::kind::FileKind;
use crate::error::ErrorKind;
use crate::notation::FenError;
use crate::pgn::PgnError;
use crate::rules::Refusal;
use crate::sheet::SheetError;
use crate::table::{RowError, TableError};
use crate::text::counted;
use crate::workbook::WorkbookError;

/// Why a position, a [`Collection`](super::Collection) or one of its games cannot be read.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SourceError(pub(crate) Box<SourceErrorKind>);

#[derive(Debug, thiserror::Error)]
pub enum SourceErrorKind {
    #[error("cannot read: {0}")]
    Io(io::Error),
    #[error(transparent)]
    Archive(ArchiveError),
    #[error(transparent)]
    Pgn(PgnError),
    #[error(transparent)]
    Sheet(SheetError),
    #[error(transparent)]
    Workbook(WorkbookError),
    #[error(transparent)]
    Fen(FenError),
    #[error(transparent)]
    Table(TableError),
    #[error("game {0}: {1}")]
    Row(usize, RowError),
    #[error("this is {}, {}", .0, why_unfit(*.0, "one position"))]
    NotAPosition(FileKind),
    #[error("this is {}, {}", .0, why_unfit(*.0, "a collection of games"))]
    NotACollection(FileKind),
    #[error("this is neither PGN nor a table or list of positions")]
    NoGames,
    #[error("this holds both a board and moves; which is meant?")]
    BoardAndMoves(FileKind, MovesBeside),
    #[error("this is not a workbook, so it has no sheets to choose from")]
    NoSheets,
    #[error("there is no game {wanted}: it holds {}", counted(*found, "game"))]
    NoSuchGame { wanted: usize, found: usize },
    #[error("none of its games is as asked for")]
    NoneChosen,
}

/// Whether the moves beside a board can be played as they stand.
#[derive(Clone, Copy, Debug)]
pub enum MovesBeside {
    Game,
    NoGame,
}

impl SourceError {
    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        use SourceErrorKind::*;
        match &*self.0 {
            Io(_) => ErrorKind::Io,
            Archive(_) => ErrorKind::BadArchive,
            Pgn(error) => error.kind(),
            NotAPosition(FileKind::Foreign(format)) | NotACollection(FileKind::Foreign(format))
                if format.is_compressed() =>
            {
                ErrorKind::BadArchive
            }
            Workbook(WorkbookError::NoTable) => ErrorKind::BadPgn,
            Sheet(_) | Workbook(_) | NotAPosition(_) | BoardAndMoves(..) => ErrorKind::BadBoard,
            Fen(_) => ErrorKind::BadFen,
            Table(error) => error.kind(),
            Row(_, error) => error.kind(),
            NotACollection(_) | NoGames | NoneChosen => ErrorKind::BadPgn,
            NoSuchGame { .. } => ErrorKind::BadPgn,
            NoSheets => ErrorKind::Usage,
        }
    }

    /// The number of the game at fault, from 1. `None` if it is the input that cannot be read on.
    pub fn game(&self) -> Option<usize> {
        match &*self.0 {
            SourceErrorKind::Pgn(error) => error.game(),
            SourceErrorKind::Row(number, _) => Some(*number),
            _ => None,
        }
    }

    /// The half-move of the main line that was due, from 1.
    pub fn ply(&self) -> Option<usize> {
        match &*self.0 {
            SourceErrorKind::Pgn(error) => error.ply(),
            _ => None,
        }
    }

    /// Why the rules refuse a move or the first position, if that is the fault.
    pub fn refusal(&self) -> Option<&Refusal> {
        match &*self.0 {
            SourceErrorKind::Pgn(error) => error.refusal(),
            SourceErrorKind::Row(_, RowError::Invalid(refusal)) => Some(refusal),
            _ => None,
        }
    }

    /// The message without the game's number.
    pub(crate) fn problem(&self) -> String {
        match &*self.0 {
            SourceErrorKind::Pgn(error) => error.problem(),
            SourceErrorKind::Row(_, error) => error.to_string(),
            other => other.to_string(),
        }
    }
}

/// How a message goes on after naming a `kind` of file that is not what was `wanted`.
fn why_unfit(kind: FileKind, wanted: &str) -> String {
    match kind {
        FileKind::Foreign(_) | FileKind::Json => "which is not read".into(),
        _ => format!("and not {wanted}"),
    }
}

impl From<SourceErrorKind> for SourceError {
    fn from(cause: SourceErrorKind) -> SourceError {
        SourceError(Box::new(cause))
    }
}

impl From<io::Error> for SourceError {
    fn from(error: io::Error) -> SourceError {
        let cause = error.downcast();
        cause
            .map_or_else(SourceErrorKind::Io, SourceErrorKind::Archive)
            .into()
    }
}

impl From<PgnError> for SourceError {
    fn from(error: PgnError) -> SourceError {
        match error.into_io() {
            Ok(error) => error.into(),
            Err(error) => SourceErrorKind::Pgn(error).into(),
        }
    }
}

impl From<TableError> for SourceError {
    fn from(error: TableError) -> SourceError {
        match error {
            TableError::Io(error) => error.into(),
            error => SourceErrorKind::Table(error).into(),
        }
    }
}
