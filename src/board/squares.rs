use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Sub};

use super::{Color, Square};

/// A set of squares, one bit each. It iterates from a1 to h8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squares(pub u64);

impl Squares {
    pub const NONE: Squares = Squares(0);
    pub const ALL: Squares = Squares(!0);
    pub const DARK: Squares = Squares(0xaa55_aa55_aa55_aa55);
    pub const BACK_RANKS: Squares = Squares(Squares::rank(0).0 | Squares::rank(7).0);

    pub const fn of(square: Square) -> Squares {
        Squares(1 << square.index())
    }

    pub const fn rank(rank: u8) -> Squares {
        Squares(0xff << (8 * rank))
    }

    pub const fn back_rank(color: Color) -> Squares {
        Squares::rank(color.rank(0))
    }

    pub const fn file(file: u8) -> Squares {
        Squares(0x0101_0101_0101_0101 << file)
    }

    pub const fn with(self, square: Square) -> Squares {
        Squares(self.0 | Squares::of(square).0)
    }

    /// Every square moved along the index, round the end if need be.
    pub const fn shift(self, by: i8) -> Squares {
        Squares(self.0.rotate_left(by as u32 % 64))
    }

    pub const fn contains(self, square: Square) -> bool {
        self.0 & Squares::of(square).0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn meets(self, other: Squares) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The square, if there is exactly one.
    pub const fn single(self) -> Option<Square> {
        if self.has_several() {
            None
        } else {
            self.first()
        }
    }

    pub const fn first(self) -> Option<Square> {
        if self.is_empty() {
            None
        } else {
            Some(Square::from_index(self.0.trailing_zeros() as usize))
        }
    }

    pub fn last_square(self) -> Option<Square> {
        let index = self.0.checked_ilog2()?;
        Some(Square::from_index(index as usize))
    }
}

impl Iterator for Squares {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let square = self.first()?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Squares {
        squares.into_iter().fold(Squares::NONE, Squares::with)
    }
}

impl From<Option<Square>> for Squares {
    fn from(square: Option<Square>) -> Squares {
        square.map_or(Squares::NONE, Squares::of)
    }
}

macro_rules! set_operators {
    ($($operator:ident $method:ident |$a:ident, $b:ident| $bits:expr;)*) => {$(
        impl $operator for Squares {
            type Output = Squares;

            fn $method(self, Squares($b): Squares) -> Squares {
                let $a = self.0;
                Squares($bits)
            }
        }
    )*};
}

set_operators! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    BitXor bitxor |a, b| a ^ b;
    Sub sub |a, b| a & !b;
}

impl Not for Squares {
    type Output = Squares;

    fn not(self) -> Squares {
        Squares(!self.0)
    }
}

impl BitOrAssign for Squares {
    fn bitor_assign(&mut self, other: Squares) {
        *self = *self | other;
    }
}
