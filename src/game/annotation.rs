//! What is written between two moves of a game, in the order of its score.

use crate::notation::Nag;
use crate::rules::Move;

/// One item of a flat list, so that side lines nest to any depth without recursion.
#[derive(Clone, Debug, PartialEq)]
pub enum Annotation {
    Comment(String),
    Nag(Nag),
    /// Begins a side line, in place of the last move of the line that it stands in.
    Open,
    /// A move of the innermost open side line, which has at least one.
    Move(Move),
    Close,
}
