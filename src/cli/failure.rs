//! Every failure's exit code and JSON code, in one place.

use std::io;

use crate::engine::EngineError;
use crate::lines::TooLong;
use crate::notation::FenError;
use crate::pgn::PgnError;
use crate::query::QueryError;
use crate::rules::{Refusal, Why};
use crate::store;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Done = 0,
    /// Refused by the rules.
    Refused = 1,
    /// The command or move is not understood.
    Usage = 2,
    /// A file's content or a FEN is not usable.
    Content = 3,
    /// A file, the lock or the engine failed.
    System = 4,
}

/// A failure as the user meets it.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Complaint {
    pub exit: Exit,
    pub code: &'static str,
    pub message: String,
}

impl Complaint {
    pub fn usage(message: impl Into<String>) -> Complaint {
        Complaint {
            exit: Exit::Usage,
            code: "usage",
            message: message.into(),
        }
    }

    pub fn offer_without_move() -> Complaint {
        Complaint::usage("--offer-draw goes with a move, as in `e2 e4 --offer-draw`")
    }

    pub fn not_a_move(message: String) -> Complaint {
        Complaint {
            exit: Exit::Usage,
            code: "not-a-move",
            message,
        }
    }

    pub fn refused(code: &'static str, message: impl Into<String>) -> Complaint {
        Complaint {
            exit: Exit::Refused,
            code,
            message: message.into(),
        }
    }

    pub fn of(error: impl Into<anyhow::Error>) -> Complaint {
        let error = error.into();
        let (exit, code) = classify(&error);
        let complaint = Complaint {
            exit,
            code,
            message: format!("{error:#}"),
        };
        match code {
            "game-over" if error.is::<Refusal>() => {
                complaint.hint("`undo` takes back the last step, and `new` starts another game")
            }
            _ if error
                .downcast_ref()
                .is_some_and(PgnError::has_foreign_letters) =>
            {
                complaint
                    .hint("--letters names the pieces of another language, as in --letters KDTLS")
            }
            _ => complaint,
        }
    }

    /// Adds a line that says what to do next.
    pub fn hint(mut self, hint: &str) -> Complaint {
        self.message += &format!("\nhint: {hint}");
        self
    }
}

fn classify(error: &anyhow::Error) -> (Exit, &'static str) {
    let import = error.downcast_ref::<PgnError>();
    let from_player = error
        .downcast_ref::<io::Error>()
        .and_then(io::Error::get_ref);
    if let Some(complaint) = error.downcast_ref::<Complaint>() {
        (complaint.exit, complaint.code)
    } else if let Some(refusal) = error
        .downcast_ref::<Refusal>()
        .or_else(|| import?.refusal())
    {
        (
            if matches!(refusal.why(), Why::Invalid(_)) {
                Exit::Content
            } else {
                Exit::Refused
            },
            refusal.code(),
        )
    } else if let Some(error) = error.downcast_ref::<store::Error>() {
        (
            if error.is_about_content() {
                Exit::Content
            } else {
                Exit::System
            },
            error.code(),
        )
    } else if import.is_some_and(|error| !error.is_io()) {
        (Exit::Content, "bad-pgn")
    } else if error.is::<FenError>() {
        (Exit::Content, "bad-fen")
    } else if error.is::<TooLong>() {
        (Exit::Content, "line-too-long")
    } else if let Some(QueryError::Line(..)) = error.downcast_ref() {
        (Exit::Content, "bad-query")
    } else if error.is::<EngineError>()
        || from_player.is_some_and(|cause| cause.is::<EngineError>())
    {
        (Exit::System, "engine")
    } else {
        (Exit::System, "io")
    }
}
