//! A failure as the user meets it: a kind, a message with a hint, and where it happened.
//!
//! An error of a lower layer gets here only through its own `From`, so none can lack its kind.

use std::fmt::{self, Display};
use std::path::Path;

use serde::Serialize;

use super::hints;
use crate::engine::EngineError;
use crate::error::ErrorKind;
use crate::game::GameError;
use crate::lines::TooLong;
use crate::notation::FenError;
use crate::rules::{Move, Position, Refusal};
use crate::solve::SolveError;
use crate::source::SourceError;
use crate::store;

pub type Result<T, E = CliError> = std::result::Result<T, E>;

/// The program's exit status.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit(pub u8);

#[derive(Clone, Debug, Serialize)]
pub struct CliError {
    #[serde(rename = "code", serialize_with = "code")]
    pub kind: ErrorKind,
    pub message: String,
    #[serde(flatten)]
    pub details: Box<Details>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defence: Option<JsonMove>,
    /// Which of several typed moves was refused, from 0.
    #[serde(skip)]
    pub move_index: Option<usize>,
    /// What to type next. A row's `problem` leaves the hints out.
    #[serde(skip)]
    pub hints: Vec<String>,
}

/// A move as JSON has it, in answers and errors alike.
#[derive(Clone, Debug, Serialize)]
pub struct JsonMove {
    pub san: String,
    pub uci: String,
}

impl JsonMove {
    pub fn new(position: &Position, mv: Move) -> JsonMove {
        JsonMove {
            san: position.san(mv),
            uci: mv.to_string(),
        }
    }
}

impl Exit {
    pub const DONE: Exit = Exit(0);
    /// The command worked, and its answer is no.
    pub const NO: Exit = Exit(1);

    pub fn of(kind: ErrorKind) -> Exit {
        Exit(kind.exit_status())
    }
}

impl CliError {
    pub fn new(kind: ErrorKind, message: impl Display) -> CliError {
        CliError {
            kind,
            message: message.to_string(),
            details: Box::default(),
        }
    }

    pub fn usage(message: impl Display) -> CliError {
        CliError::new(ErrorKind::Usage, message)
    }

    /// What is wrong with the input at `path`.
    pub fn in_source(error: SourceError, path: &Path) -> CliError {
        CliError::in_import(error, path, hints::other_board(path))
    }

    /// As `in_source`, where the game was to go on `board`.
    pub fn in_import(error: SourceError, path: &Path, board: &Path) -> CliError {
        let mut failure = CliError::new(error.kind(), &error).about(path);
        failure.details.game = error.game();
        failure.details.ply = error.ply();
        failure.maybe_hint(hints::for_source(&error, path, board))
    }

    /// What is wrong with one game, for its own row.
    pub fn in_game(error: SourceError) -> CliError {
        // The fault must not pass for one of the command's own moves.
        let opening = error.ply().map_or("", |_| "as recorded, ");
        let mut failure = CliError::new(error.kind(), format!("{opening}{}", error.problem()));
        failure.details.ply = error.ply();
        failure
    }

    /// Names the file at fault.
    pub fn about(mut self, path: &Path) -> CliError {
        self.message = format!("{}: {}", name_of(path), self.message);
        self.details.file = Some(path.display().to_string());
        self
    }

    /// Adds a line that says what to do next.
    pub fn hint(mut self, hint: impl Display) -> CliError {
        self.details.hints.push(hint.to_string());
        self
    }

    pub fn maybe_hint(self, hint: Option<String>) -> CliError {
        match hint {
            Some(hint) => self.hint(hint),
            None => self,
        }
    }

    pub fn in_line(mut self, line: usize) -> CliError {
        self.message = format!("line {line}: {}", self.message);
        self.details.line = Some(line);
        self
    }

    pub fn exit(&self) -> Exit {
        Exit::of(self.kind)
    }
}

/// The message, and a line for each hint.
impl Display for CliError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
        let mut hints = self.details.hints.iter();
        hints.try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}

/// How a message names an input.
pub fn name_of(path: &Path) -> String {
    if path == "-" {
        hints::STANDARD_INPUT.into()
    } else {
        path.display().to_string()
    }
}

impl From<Refusal> for CliError {
    fn from(error: Refusal) -> CliError {
        CliError::new(error.kind(), &error).maybe_hint(hints::for_refusal(&error))
    }
}

impl From<GameError> for CliError {
    fn from(error: GameError) -> CliError {
        CliError::new(error.kind(), &error).maybe_hint(hints::for_game(&error))
    }
}

impl From<store::Error> for CliError {
    fn from(error: store::Error) -> CliError {
        let mut failure = CliError::new(error.kind(), &error);
        failure.details.file = error.path().map(|path| path.display().to_string());
        failure.maybe_hint(hints::for_file(&error))
    }
}

impl From<EngineError> for CliError {
    fn from(error: EngineError) -> CliError {
        CliError::new(ErrorKind::Engine, &error).maybe_hint(hints::for_engine(&error))
    }
}

impl From<SolveError> for CliError {
    fn from(error: SolveError) -> CliError {
        match error {
            SolveError::Refused(refusal) => refusal.into(),
            other => CliError::new(other.kind(), other),
        }
    }
}

impl From<FenError> for CliError {
    fn from(error: FenError) -> CliError {
        CliError::new(error.kind(), error)
    }
}

impl From<TooLong> for CliError {
    fn from(error: TooLong) -> CliError {
        CliError::new(ErrorKind::LineTooLong, error)
    }
}

/// A failure of the system, with what anyhow's `context` says was being done.
impl From<anyhow::Error> for CliError {
    fn from(error: anyhow::Error) -> CliError {
        CliError::new(ErrorKind::Io, format_args!("{error:#}"))
    }
}

fn code<S: serde::Serializer>(kind: &ErrorKind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(kind.code())
}
