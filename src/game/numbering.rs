//! When a move is written with its number. Every running score goes by this rule.

use super::GameNode;
use crate::board::Color;

/// A move has its number where a turn of White's begins, and wherever it does not follow straight
/// on another move.
#[derive(Default)]
pub struct Numbering {
    /// Who made the last move, unless the moves have been interrupted since.
    last_mover: Option<Color>,
}

impl Numbering {
    /// The next move of the score: `12. Nf3`, `Nc6` or `12... Nc6`.
    pub fn spell(&mut self, node: GameNode) -> String {
        if self.is_due(node.number().map(|number| number.side)) {
            node.to_string()
        } else {
            node.san().unwrap_or_default()
        }
    }

    /// Takes the next move, by `mover`, and says whether it gets its number.
    pub fn is_due(&mut self, mover: Option<Color>) -> bool {
        let is_due = match self.last_mover {
            None => true,
            Some(last) => last == Color::Black && mover == Some(Color::White),
        };
        self.last_mover = mover;
        is_due
    }

    /// A comment, a bracket or a diagram has come between two moves.
    pub fn interrupt(&mut self) {
        self.last_mover = None;
    }
}
