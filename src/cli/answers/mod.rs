//! What the commands return: values that serialize as JSON and print as text.

mod change;
mod game;
mod position;
mod study;

use std::fmt;

use serde::Serialize;
use serde::ser::SerializeMap;

pub use change::{Changed, Drawing, PromptView, Report};
pub use game::{MoveListing, Status, Steps, TagList, TagValue};
pub use position::{Attacks, Differences, LegalMoves, Occupant, Perft, Picture, Valid};
pub use study::{EngineLines, Keys};

use super::error::JsonMove;
use crate::game::GameNode;

/// Text in some format, which JSON gives under that format's name.
pub struct Document {
    key: &'static str,
    text: String,
    /// The line end that the text lacks, if any.
    line_end: &'static str,
}

/// How many queries were answered.
#[derive(Serialize)]
pub struct Answered {
    pub answers: u64,
}

/// The file that was written.
#[derive(Serialize)]
pub struct Exported {
    pub file: String,
}

/// The move that led to a node.
fn json_move(node: GameNode) -> Option<JsonMove> {
    Some(JsonMove::new(&node.parent()?.position(), node.last_move()?))
}

impl fmt::Display for JsonMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.san)
    }
}

impl Document {
    pub fn new(key: &'static str, text: String) -> Document {
        let line_end = if text.ends_with('\n') || text.is_empty() {
            ""
        } else {
            "\n"
        };
        Document {
            key,
            text,
            line_end,
        }
    }
}

impl Serialize for Document {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(1))?;
        object.serialize_entry(self.key, &self.text)?;
        object.end()
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.text, self.line_end)
    }
}

impl fmt::Display for Answered {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

impl fmt::Display for Exported {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}
