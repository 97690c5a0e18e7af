//! The one rule for a game's result, where the text and the board may differ.

use crate::game::Game;
use crate::rules::{Move, Outcome, Position};
use crate::warning::Warning;

/// No draw by repetition or by the clock comes after fewer half-moves without a capture.
const FEWEST_QUIET_PLIES: u32 = 16;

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

/// The result that the board shows where `moves` end. Only a whole `Game` finds repetitions, and
/// few games are worth that time.
pub fn shown_outcome(
    start: &Position,
    moves: impl Iterator<Item = Move>,
    end: &Position,
) -> Option<Outcome> {
    if end.halfmove_clock() < FEWEST_QUIET_PLIES && !end.variant().puts_back() {
        return end.outcome();
    }
    Game::of_line(start, moves).outcome()
}
