//! The one rule for a game's result, where the text and the board may differ.

use crate::rules::{Outcome, Position};
use crate::warning::Warning;

/// The result of a game that stops at `end`, and is `stated` to have ended so.
///
/// A mate, a stalemate or a variant's win is the result whatever is stated, with a warning if the
/// two differ. Other draws block no move, and so yield.
pub fn settle_result(
    stated: Option<Outcome>,
    end: &Position,
    warnings: &mut Vec<Warning>,
) -> Option<Outcome> {
    match (stated, end.ending()) {
        (Some(stated), Some(ending)) if stated.winner() != ending.winner() => {
            warnings.push(Warning::ResultAgainstBoard { stated, ending });
            Some(ending)
        }
        (stated, ending) => stated.or(ending),
    }
}
