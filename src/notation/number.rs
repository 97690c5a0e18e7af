//! Move numbers: `12.` for White and `12...` for Black.

use std::fmt;

use crate::board::Color;

/// One side's move of some number, printed as `12.` or `12...`.
///
/// ```
/// use boardedit::{Color, MoveNumber};
///
/// assert_eq!(MoveNumber { number: 12, side: Color::Black }.to_string(), "12...");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveNumber {
    /// The number, from 1.
    pub number: u32,
    /// Who makes the move.
    pub side: Color,
}

impl MoveNumber {
    pub(crate) fn dots(self) -> &'static str {
        match self.side {
            Color::White => ".",
            Color::Black => "...",
        }
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.number, self.dots())
    }
}

/// A move number as typed before a move. The dots may stand alone, as in `1. ... e5`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prefix {
    pub number: Option<u32>,
    pub side: Color,
}

impl Prefix {
    /// The prefix that a word starts with, and what follows it.
    pub fn split(word: &str) -> Option<(Prefix, &str)> {
        let dotted = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let rest = dotted.trim_start_matches(['.', '…']);
        let side = match &dotted[..dotted.len() - rest.len()] {
            "" => return None,
            "." => Color::White,
            _ => Color::Black,
        };
        let digits = &word[..word.len() - dotted.len()];
        let number = (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX));
        Some((Prefix { number, side }, rest))
    }

    /// Joins a `later` prefix of the same move to this one.
    pub fn and(self, later: Prefix) -> Prefix {
        match later.number {
            Some(_) => later,
            // `1. . . . e5` is how print sets an ellipsis.
            None => Prefix {
                number: self.number,
                side: Color::Black,
            },
        }
    }

    /// The number that was typed, if it is not the right one.
    pub fn mismatch(self, right: MoveNumber) -> Option<MoveNumber> {
        let typed = MoveNumber {
            number: self.number.unwrap_or(right.number),
            side: self.side,
        };
        (typed != right).then_some(typed)
    }
}
