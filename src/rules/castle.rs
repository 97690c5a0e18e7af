//! Where king and rook go in castling: from any squares, of which the classical ones are one case.

use std::fmt;

use super::geometry::between;
use crate::board::{Square, Squares};

/// A side of the board to castle on. It prints as `O-O` or `O-O-O`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wing {
    Kingside,
    Queenside,
}

/// A king and the rook that it castles with, before they move.
#[derive(Clone, Copy)]
pub struct Castle {
    pub king: Square,
    pub rook: Square,
}

impl Wing {
    pub const BOTH: [Wing; 2] = [Wing::Kingside, Wing::Queenside];

    pub fn of(king: Square, toward: Square) -> Wing {
        if toward.file() > king.file() {
            Wing::Kingside
        } else {
            Wing::Queenside
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Wing::Kingside => "kingside",
            Wing::Queenside => "queenside",
        }
    }

    pub fn san(self) -> &'static str {
        match self {
            Wing::Kingside => "O-O",
            Wing::Queenside => "O-O-O",
        }
    }

    /// The rook on this side of the king that stands farthest from it.
    pub fn outermost(self, king: Square, rooks: Squares) -> Option<Square> {
        let rooks = rooks & Squares::rank(king.rank());
        match self {
            Wing::Kingside => rooks.last_square().filter(|&rook| rook > king),
            Wing::Queenside => rooks.first().filter(|&rook| rook < king),
        }
    }

    pub(super) fn king_end(self, rank: u8) -> Square {
        match self {
            Wing::Kingside => Square::at(6, rank),
            Wing::Queenside => Square::at(2, rank),
        }
    }

    fn rook_end(self, rank: u8) -> Square {
        match self {
            Wing::Kingside => Square::at(5, rank),
            Wing::Queenside => Square::at(3, rank),
        }
    }
}

impl fmt::Display for Wing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.san())
    }
}

impl Castle {
    pub fn wing(self) -> Wing {
        Wing::of(self.king, self.rook)
    }

    pub fn king_end(self) -> Square {
        self.wing().king_end(self.king.rank())
    }

    pub fn rook_end(self) -> Square {
        self.wing().rook_end(self.king.rank())
    }

    /// The squares that must be empty: all that king or rook crosses or lands on, but their own.
    pub fn path(self) -> Squares {
        let kings = between(self.king, self.king_end()).with(self.king_end());
        let rooks = between(self.rook, self.rook_end()).with(self.rook_end());
        (kings | rooks) - Squares::of(self.king).with(self.rook)
    }
}
