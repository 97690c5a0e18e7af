//! Why a board file or its history cannot be used.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::Paths;
use crate::error::ErrorKind;
use crate::game::{GameError, GameErrorKind, StepError};
use crate::sheet::SheetError;
use crate::source::{NotABoard, SourceError};

/// Why a board file could not be opened, changed or saved. It prints as a sentence, which names
/// the file if that is at fault.
///
/// ```
/// let error = boardedit::BoardFile::open("nowhere.csv").unwrap_err();
/// assert_eq!(error.to_string(), "nowhere.csv: no such file");
/// ```
#[derive(Debug, thiserror::Error)]
pub struct Error {
    path: Option<PathBuf>,
    cause: Box<FileErrorKind>,
}

#[derive(Debug, thiserror::Error)]
pub enum FileErrorKind {
    #[error("no such file")]
    Missing,
    #[error("this is a folder; name a file in it")]
    Folder,
    #[error("cannot {0}: {1}")]
    Io(&'static str, io::Error),
    #[error("cannot replace it: {0}; if a spreadsheet has it open, close it there and try again")]
    InUse(io::Error),
    #[error("the file is read-only; make it writable, or work on a copy")]
    ReadOnly,
    #[error("another boardedit has held this lock for 10 seconds; try again when it is done")]
    Locked,
    #[error(
        "another program changed it in the meantime, so nothing was saved; look at the board and try again"
    )]
    Changed,
    #[error("this is a device or a pipe, not a file")]
    NotAFile,
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    NotABoard(#[from] NotABoard),
    #[error(transparent)]
    WouldLose(#[from] OverwriteError),
    #[error(transparent)]
    History(#[from] HistoryError),
    #[error(transparent)]
    Game(GameError),
    #[error(transparent)]
    Source(SourceError),
    #[error(transparent)]
    Player(io::Error),
}

#[derive(Debug, thiserror::Error)]
pub enum HistoryError {
    #[error("this is not a boardedit history: line 1 does not say so")]
    Foreign,
    #[error("this history has format version {0}, which only a newer boardedit reads")]
    Newer(u32),
    #[error("this history is damaged in line {0}")]
    Line(usize),
    #[error("this history has git's conflict markers in it, from line {0}")]
    Conflict(usize),
    #[error("this history is damaged: steps are missing before line {0}")]
    Gap(usize),
    #[error("this history is damaged: {0}")]
    StepError(#[from] StepError),
}

/// What a new game would overwrite for good.
#[derive(Debug, thiserror::Error)]
pub enum OverwriteError {
    #[error(transparent)]
    NoBoard(NotABoard),
    #[error("without a history its position is not remembered")]
    Position,
    #[error("labels take a fresh file, without the text around this board")]
    Notes,
}

impl Error {
    /// The code that `--json` gives, such as `bad-board` or `locked`.
    ///
    /// ```
    /// assert_eq!(boardedit::BoardFile::open("Cargo.toml").unwrap_err().code(), "bad-board");
    /// ```
    pub fn code(&self) -> &'static str {
        self.kind().code()
    }

    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        match &*self.cause {
            FileErrorKind::Missing
            | FileErrorKind::Folder
            | FileErrorKind::Io(..)
            | FileErrorKind::InUse(_) => ErrorKind::Io,
            FileErrorKind::ReadOnly => ErrorKind::ReadOnly,
            FileErrorKind::Locked => ErrorKind::Locked,
            FileErrorKind::Changed => ErrorKind::Changed,
            FileErrorKind::NotAFile | FileErrorKind::Sheet(_) | FileErrorKind::NotABoard(_) => {
                ErrorKind::BadBoard
            }
            FileErrorKind::WouldLose(_) => ErrorKind::NeedsForce,
            FileErrorKind::History(_) => ErrorKind::BadHistory,
            FileErrorKind::Game(error) => error.kind(),
            FileErrorKind::Source(error) => error.kind(),
            FileErrorKind::Player(_) => ErrorKind::Engine,
        }
    }

    pub(crate) fn new(path: &Path, cause: impl Into<FileErrorKind>) -> Error {
        Error {
            path: Some(path.into()),
            cause: Box::new(cause.into()),
        }
    }

    /// An error that is not about a file.
    pub(crate) fn of(cause: FileErrorKind) -> Error {
        Error {
            path: None,
            cause: Box::new(cause),
        }
    }

    /// For `map_err`: the error of trying to do `action` to `path`.
    pub(crate) fn io(path: &Path, action: &'static str) -> impl FnOnce(io::Error) -> Error {
        move |error| Error::new(path, FileErrorKind::Io(action, error))
    }

    pub(crate) fn cause(&self) -> &FileErrorKind {
        &self.cause
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Names the history if a stored step is what the game could not take.
    pub(crate) fn in_history(error: GameError, paths: &Paths) -> Error {
        match error.0 {
            GameErrorKind::Step(step) => Error::new(&paths.history(), HistoryError::from(step)),
            other => other.into(),
        }
    }
}

impl From<GameError> for Error {
    fn from(error: GameError) -> Error {
        Error::of(FileErrorKind::Game(error))
    }
}

impl From<GameErrorKind> for Error {
    fn from(kind: GameErrorKind) -> Error {
        GameError::from(kind).into()
    }
}

impl From<SourceError> for Error {
    fn from(error: SourceError) -> Error {
        Error::of(FileErrorKind::Source(error))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        self.cause.fmt(f)
    }
}
