use std::fmt;
use std::ops::Not;

use super::Square;

/// A side. It prints as `White` or `Black`.
///
/// ```
/// use boardedit::Color;
///
/// assert_eq!((!Color::White).to_string(), "Black");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side with positive numbers, which starts on ranks 1 and 2.
    White,
    /// The side with negative numbers, which starts on ranks 7 and 8.
    Black,
}

impl Color {
    pub(crate) const BOTH: [Color; 2] = [Color::White, Color::Black];

    /// This side's rank number `n`, counted from 0 at its own back rank.
    pub(crate) const fn rank(self, n: u8) -> u8 {
        match self {
            Color::White => n,
            Color::Black => 7 - n,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Color::White => "white",
            Color::Black => "black",
        }
    }

    pub(crate) const fn letter(self) -> char {
        self.name().as_bytes()[0] as char
    }

    pub(crate) const fn piece(self, role: Role) -> Piece {
        Piece { color: self, role }
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Color::White => "White",
            Color::Black => "Black",
        })
    }
}

/// A kind of piece. It prints as `pawn`, `knight` and so on.
///
/// ```
/// assert_eq!(boardedit::Role::Knight.to_string(), "knight");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// 1 in the board file.
    Pawn,
    /// 2 in the board file.
    Knight,
    /// 3 in the board file.
    Bishop,
    /// 4 in the board file.
    Rook,
    /// 5 in the board file.
    Queen,
    /// 6 in the board file.
    King,
}

impl Role {
    pub(crate) const ALL: [Role; 6] = [
        Role::Pawn,
        Role::Knight,
        Role::Bishop,
        Role::Rook,
        Role::Queen,
        Role::King,
    ];

    pub(crate) const fn letter(self) -> char {
        b"PNBRQK"[self as usize] as char
    }

    /// Reads a letter in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Role> {
        Role::ALL
            .into_iter()
            .find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    pub(crate) const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self as usize]
    }

    /// The customary worth in pawns.
    pub(crate) const fn worth(self) -> u32 {
        [1, 3, 3, 5, 9, 0][self as usize]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A role in a colour. It prints as `white pawn`.
///
/// ```
/// use boardedit::{Color, Piece, Role};
///
/// let piece = Piece { color: Color::Black, role: Role::Rook };
/// assert_eq!(piece.to_string(), "black rook");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The side that owns the piece.
    pub color: Color,
    /// The kind of piece.
    pub role: Role,
}

impl Piece {
    pub(crate) fn all() -> impl Iterator<Item = Piece> {
        Color::BOTH
            .into_iter()
            .flat_map(|color| Role::ALL.map(|role| color.piece(role)))
    }

    /// The number that stands for the piece in the board file.
    pub(crate) const fn number(self) -> i8 {
        match self.color {
            Color::White => self.role as i8 + 1,
            Color::Black => -(self.role as i8 + 1),
        }
    }

    /// `wQ` or `bn`, or a cell's number.
    pub(crate) fn from_name(text: &str) -> Option<Piece> {
        let lettered = || {
            let &[color, role] = text.as_bytes() else {
                return None;
            };
            let color = Color::BOTH
                .into_iter()
                .find(|side| side.letter() == char::from(color.to_ascii_lowercase()))?;
            Some(color.piece(Role::from_letter(role.into())?))
        };
        text.parse()
            .ok()
            .and_then(Piece::from_number)
            .or_else(lettered)
    }

    pub(crate) fn from_number(number: i8) -> Option<Piece> {
        let role = Role::ALL.get(usize::from(number.unsigned_abs()).checked_sub(1)?)?;
        let color = if number > 0 {
            Color::White
        } else {
            Color::Black
        };
        Some(color.piece(*role))
    }

    /// The letter of FEN: capitals are White.
    pub(crate) const fn letter(self) -> char {
        match self.color {
            Color::White => self.role.letter(),
            Color::Black => self.role.letter().to_ascii_lowercase(),
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Piece> {
        let color = if letter.is_ascii_uppercase() {
            Color::White
        } else {
            Color::Black
        };
        Some(color.piece(Role::from_letter(letter)?))
    }

    /// The figurine for drawing. A selector keeps the black pawn from becoming an emoji.
    pub(crate) fn glyph(self) -> String {
        match self.figurine() {
            '♟' => "♟\u{fe0e}".into(),
            figurine => figurine.into(),
        }
    }

    pub(crate) const fn figurine(self) -> char {
        [
            ['♙', '♘', '♗', '♖', '♕', '♔'],
            ['♟', '♞', '♝', '♜', '♛', '♚'],
        ][self.color as usize][self.role as usize]
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.color.name(), self.role)
    }
}

/// A piece on its square. It prints as `the pawn on e4`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedPiece {
    pub piece: Piece,
    pub square: Square,
}

impl fmt::Display for PlacedPiece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the {} on {}", self.piece.role, self.square)
    }
}
