//! What a move's spelling says that it does, and the warnings when it does something else.

use super::ParsedMove;
use crate::rules::{Move, Outcome, Position};
use crate::warning::Warning;

/// The `x` and the `#` of a move. The move is legal whether or not they are true.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Claims {
    pub capture: bool,
    pub mate: bool,
}

impl Claims {
    /// The claims of a word that [`ParsedMove::read_plain`] takes.
    #[inline]
    pub fn of_plain(word: &[u8]) -> Claims {
        Claims {
            capture: matches!(word, [.., b'x', _, _] | [.., b'x', _, _, _]),
            mate: word.ends_with(b"#"),
        }
    }

    pub fn and(self, other: Claims) -> Claims {
        Claims {
            capture: self.capture || other.capture,
            mate: self.mate || other.mate,
        }
    }

    /// A warning for each way in which `mv`, about to be made, is not what was `written` and
    /// claimed.
    pub fn warnings(self, written: ParsedMove, position: &Position, mv: Move) -> Vec<Warning> {
        let position = position.for_move(mv);
        let name = || position.numbered_san(mv);
        let mut warnings = Vec::new();
        if written.omits_promotion_of(mv) {
            let (number, san) = (position.move_number(), position.san(mv));
            warnings.push(Warning::UnnamedPromotion(number, san));
        }
        if self.capture && position.victim(mv).is_none() {
            warnings.push(Warning::NoCapture(name()));
        } else if self.mate && !is_won(&position.after(mv)) {
            warnings.push(Warning::NoMate(name()));
        }
        warnings
    }
}

/// Whether a `#` is true of a position. A variant's own way to win is written as mate too.
pub fn is_won(position: &Position) -> bool {
    position.ending().and_then(Outcome::winner).is_some()
}
