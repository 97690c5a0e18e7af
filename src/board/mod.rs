//! Squares, pieces, the linked list that owns them, and the board built on it.

mod bitboard;
mod list;
mod piece;
mod square;

use std::hash::{Hash, Hasher};

pub use bitboard::Bitboard;
use list::Link;
pub use list::PieceList;
pub use piece::{Color, Piece, PlacedPiece, Role};
pub use square::{NotASquare, Square};

/// A piece list with at most one piece a square, and the look-ups derived from it.
///
/// Only `insert`, `remove` and `relocate` change it, so the look-ups cannot drift.
#[derive(Clone, Debug)]
pub struct Board {
    list: PieceList,
    index: [Link; 64],
    colors: [Bitboard; 2],
    roles: [Bitboard; 6],
}

impl Board {
    pub const fn empty() -> Board {
        Board {
            list: PieceList::new(),
            index: [Link::END; 64],
            colors: [Bitboard::EMPTY; 2],
            roles: [Bitboard::EMPTY; 6],
        }
    }

    /// Puts a piece on a square, in place of whatever stood there.
    pub fn insert(&mut self, square: Square, piece: Piece) {
        self.remove(square);
        // One piece a square never overfills the list.
        if let Some(link) = self.list.push(square, piece) {
            self.index[square.index()] = link;
            self.toggle(piece, Bitboard::of(square));
        }
    }

    pub fn remove(&mut self, square: Square) -> Option<Piece> {
        let piece = self.list.remove(self.index[square.index()])?;
        self.index[square.index()] = Link::END;
        self.toggle(piece, Bitboard::of(square));
        Some(piece)
    }

    /// Moves the piece on `from`, if there is one, in place of whatever stood on `to`.
    pub fn relocate(&mut self, from: Square, to: Square) {
        let link = self.index[from.index()];
        let Some(piece) = self.list.piece(link).filter(|_| from != to) else {
            return;
        };
        if self.occupied().contains(to) {
            self.remove(to);
        }
        self.list.relocate(link, to);
        self.index[from.index()] = Link::END;
        self.index[to.index()] = link;
        self.toggle(piece, Bitboard::of(from).with(to));
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.list.piece(self.index[square.index()])
    }

    pub fn list(&self) -> &PieceList {
        &self.list
    }

    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    pub fn color(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.color(color) & self.role(role)
    }

    /// The pieces of `color` that stand on the squares given for their role.
    pub fn select(&self, color: Color, by_role: &[Bitboard; 6]) -> Bitboard {
        self.roles
            .iter()
            .zip(by_role)
            .fold(Bitboard::EMPTY, |all, (&pieces, &squares)| {
                all | pieces & squares
            })
            & self.color(color)
    }

    pub fn placement(&self) -> Placement {
        let with_bit = |bit: u8| {
            Role::ALL
                .into_iter()
                .filter(move |&role| (role as u8 + 1) >> bit & 1 == 1)
        };
        let digits = [0, 1, 2]
            .map(|bit| with_bit(bit).fold(Bitboard::EMPTY, |set, role| set | self.role(role)));
        Placement {
            black: self.color(Color::Black),
            digits,
        }
    }

    fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        self.colors[piece.color as usize] = self.color(piece.color) ^ squares;
        self.roles[piece.role as usize] = self.role(piece.role) ^ squares;
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.colors == other.colors && self.roles == other.roles
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.placement().hash(hasher);
    }
}

impl FromIterator<(Square, Piece)> for Board {
    fn from_iter<I: IntoIterator<Item = (Square, Piece)>>(pieces: I) -> Board {
        let mut board = Board::empty();
        for (square, piece) in pieces {
            board.insert(square, piece);
        }
        board
    }
}

/// Where the pieces stand, packed for comparing and remembering. Link order leaves no trace in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    black: Bitboard,
    /// The three bits of each square's piece number.
    digits: [Bitboard; 3],
}

impl Placement {
    /// The squares that hold something else in `other`.
    pub fn differences(self, other: Placement) -> Bitboard {
        let digits = self.digits.into_iter().zip(other.digits);
        digits.fold(self.black ^ other.black, |differing, (ours, theirs)| {
            differing | (ours ^ theirs)
        })
    }

    /// What the board file has for a square.
    pub fn number_at(self, square: Square) -> i8 {
        let bit = |squares: Bitboard| i8::from(squares.contains(square));
        let [ones, twos, fours] = self.digits.map(bit);
        (ones + 2 * twos + 4 * fours) * (1 - 2 * bit(self.black))
    }
}

impl From<Placement> for Board {
    fn from(placement: Placement) -> Board {
        let [ones, twos, fours] = placement.digits;
        (ones | twos | fours)
            .filter_map(|square| Some((square, Piece::from_number(placement.number_at(square))?)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn index_and_masks_always_equal_a_rebuild_from_the_list() {
        let mut rng = fastrand::Rng::with_seed(2);
        let pieces: Vec<_> = Piece::all().collect();
        let mut board = Board::empty();
        let mut model = [None; 64];
        for _ in 0..5_000 {
            let (a, b) = (rng.usize(..64), rng.usize(..64));
            match rng.u8(..4) {
                0 => assert_eq!(board.remove(Square::from_index(a)), model[a].take()),
                1 => {
                    board.relocate(Square::from_index(a), Square::from_index(b));
                    model[b] = model[a].take().or(model[b]);
                }
                _ => board.insert(Square::from_index(a), *model[a].insert(pieces[b % 12])),
            }
            let mut walked = [None; 64];
            for (square, piece) in board.list.iter() {
                assert_eq!(walked[square.index()].replace(piece), None);
            }
            assert_eq!(walked, model);
            for square in Bitboard::ALL {
                assert_eq!(board.piece_at(square), model[square.index()]);
            }
            for piece in Piece::all() {
                let expected: Bitboard = Bitboard::ALL
                    .filter(|square| model[square.index()] == Some(piece))
                    .collect();
                assert_eq!(board.pieces(piece.color, piece.role), expected);
            }
            assert_eq!(Board::from(board.placement()), board);
        }
    }
}
