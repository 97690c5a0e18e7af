//! Why an engine gave no answer.

use std::io;
use std::path::PathBuf;

use crate::error::ErrorKind;
use crate::rules::{Refusal, Variant};
use crate::text::quote;

/// Why an [`Engine`](crate::Engine) gave no answer.
///
/// ```
/// use boardedit::{Engine, EngineError, EngineSettings};
///
/// let settings = EngineSettings {
///     program: Some("./no-such-engine".into()),
///     ..Default::default()
/// };
/// assert!(matches!(Engine::start(&settings), Err(EngineError::NotFound(_))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// There is no such program.
    #[error("cannot start the engine {}: there is no such program", .0.display())]
    NotFound(PathBuf),
    /// The program is there, but cannot be run.
    #[error("cannot start the engine {}: {reason}", program.display())]
    CannotStart {
        /// The program.
        program: PathBuf,
        /// What the system said.
        reason: io::Error,
    },
    /// The engine does not play by these rules.
    #[error("the engine does not know the variant {0}")]
    UnknownVariant(Variant),
    /// A skill was asked for, and the engine has only one.
    #[error("the engine has no \"Skill Level\" option")]
    NoSkillLevel,
    /// The position is invalid or finished, so the engine was not asked.
    #[error(transparent)]
    Unplayable(Refusal),
    /// The engine ended, or closed its output.
    #[error("the engine stopped before it said `{awaited}`{}", last_words_clause(last_words.as_deref()))]
    Died {
        /// The word of the protocol that was due.
        awaited: &'static str,
        /// The last line of the engine's standard error.
        last_words: Option<String>,
    },
    /// The engine is ten seconds late with this word of the protocol.
    #[error("the engine is 10 seconds late with `{0}`; is it a UCI engine?")]
    Late(&'static str),
    /// The engine gave this text for its move.
    #[error("the engine answered {}, which is not a move", quote(.0))]
    NotAMove(String),
    /// The engine's best move is against the rules.
    #[error("the engine answered with an illegal move, {0}")]
    IllegalMove(Refusal),
    /// The engine chose a move without saying what it thinks of the position.
    #[error("the engine gave no line with an exact score")]
    NoAnalysis,
}

impl EngineError {
    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        match self {
            EngineError::Unplayable(refusal) => refusal.kind(),
            _ => ErrorKind::Engine,
        }
    }
}

fn last_words_clause(last_words: Option<&str>) -> String {
    last_words
        .map(|words| format!("; its last words were {}", quote(words)))
        .unwrap_or_default()
}
