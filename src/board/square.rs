use std::fmt;
use std::str::FromStr;

use super::Color;

/// One of the 64 squares. It prints as players write it: `e4`.
///
/// ```
/// let square: boardedit::Square = "E4".parse()?;
/// assert_eq!(square.to_string(), "e4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, each counted from 0.
    ///
    /// ```
    /// use boardedit::Square;
    ///
    /// assert_eq!(Square::new(4, 3).unwrap().to_string(), "e4");
    /// assert_eq!(Square::new(8, 0), None);
    /// ```
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 8 && rank < 8 {
            Some(Square::at(file, rank))
        } else {
            None
        }
    }

    /// The file, from 0 (a) to 7 (h).
    ///
    /// ```
    /// assert_eq!("e4".parse::<boardedit::Square>()?.file(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// The rank, from 0 (White's back rank) to 7.
    ///
    /// ```
    /// assert_eq!("e4".parse::<boardedit::Square>()?.rank(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn rank(self) -> u8 {
        self.0 / 8
    }

    /// As [`Square::new`], for coordinates known to be on the board.
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square::from_index((rank * 8 + file) as usize)
    }

    pub(crate) const fn from_index(index: usize) -> Square {
        Square((index % 64) as u8)
    }

    /// a1 is 0 and h8 is 63. The remainder spares every table look-up its bounds check.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % 64
    }

    /// Reads a name such as `e4`, in either letter case.
    pub(crate) const fn from_name(name: &str) -> Option<Square> {
        let &[file, rank] = name.as_bytes() else {
            return None;
        };
        Square::new(
            file.to_ascii_lowercase().wrapping_sub(b'a'),
            rank.wrapping_sub(b'1'),
        )
    }

    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        Square::new(
            self.file().wrapping_add_signed(files),
            self.rank().wrapping_add_signed(ranks),
        )
    }

    /// The square in a column and a row from the top left, with `bottom`'s side of the board
    /// nearest.
    pub(crate) const fn seen_by(bottom: Color, column: u8, row: u8) -> Square {
        match bottom {
            Color::White => Square::at(column, 7 - row),
            Color::Black => Square::at(7 - column, row),
        }
    }

    /// The two ASCII characters that the square prints as.
    pub(crate) const fn name(self) -> [u8; 2] {
        [self.file_letter() as u8, self.rank_digit() as u8]
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }
}

/// Text that names no square.
///
/// ```
/// assert!("e9".parse::<boardedit::Square>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a file from a to h and a rank from 1 to 8, such as e4")]
#[non_exhaustive]
pub struct NotASquare;

impl FromStr for Square {
    type Err = NotASquare;

    fn from_str(name: &str) -> Result<Square, NotASquare> {
        Square::from_name(name).ok_or(NotASquare)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
