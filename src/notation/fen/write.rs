//! A position as FEN, with the castling field of X-FEN.

use crate::board::{Bitboard, Board, Color, Role, Square};
use crate::rules::{CastlingSide, Position};

/// Room for nearly any FEN, so that the text is allocated once.
const USUAL_LENGTH: usize = 88;

impl Position {
    /// Appends what [`Position::fen`] returns.
    pub(crate) fn write_fen(&self, out: &mut Vec<u8>) {
        self.write_fields(self.en_passant(), out);
    }

    /// Appends the first four fields.
    pub(crate) fn write_epd(&self, out: &mut Vec<u8>) {
        write_pieces(self.board(), out);
        self.write_rights(self.en_passant(), out);
    }

    pub(crate) fn fen_with(&self, en_passant: Option<Square>) -> String {
        ascii(|out| self.write_fields(en_passant, out))
    }

    fn write_fields(&self, en_passant: Option<Square>, out: &mut Vec<u8>) {
        out.reserve(USUAL_LENGTH);
        write_pieces(self.board(), out);
        self.write_state(en_passant, out);
    }

    /// Appends the fields after the first, each with the space before it.
    pub(crate) fn write_state(&self, en_passant: Option<Square>, out: &mut Vec<u8>) {
        self.write_rights(en_passant, out);
        for counter in [self.halfmove_clock(), self.fullmove_number()] {
            out.push(b' ');
            write_integer(counter.into(), out);
        }
    }

    /// Appends the turn, castling and en passant.
    fn write_rights(&self, en_passant: Option<Square>, out: &mut Vec<u8>) {
        out.extend([b' ', self.side().letter() as u8, b' ']);
        if self.unmoved().is_empty() {
            out.push(b'-');
        } else {
            for color in Color::BOTH {
                self.write_castling(color, out);
            }
        }
        out.push(b' ');
        match en_passant {
            Some(square) => out.extend(square.name()),
            None => out.push(b'-'),
        }
    }

    /// X-FEN: a rook is named by its file only if another stands farther out on its wing.
    fn write_castling(&self, color: Color, out: &mut Vec<u8>) {
        let Some(king) = (self.board().pieces(color, Role::King) & self.unmoved()).first() else {
            return;
        };
        let rooks = self.board().pieces(color, Role::Rook);
        for wing in CastlingSide::BOTH {
            let Some(rook) = wing.outermost(king, rooks & self.unmoved()) else {
                continue;
            };
            let letter = match wing {
                _ if wing.outermost(king, rooks) != Some(rook) => rook.file_letter() as u8,
                CastlingSide::KingSide => b'k',
                CastlingSide::QueenSide => b'q',
            };
            out.push(match color {
                Color::White => letter.to_ascii_uppercase(),
                Color::Black => letter,
            });
        }
    }
}

/// The first field of a FEN.
pub fn write_placement(board: &Board) -> String {
    ascii(|out| write_pieces(board, out))
}

fn write_pieces(board: &Board, out: &mut Vec<u8>) {
    for rank in (0..8).rev() {
        FenRank::of(board, rank).write(out);
    }
}

/// One rank of the first field, with the slash that follows it.
#[derive(Clone, Copy, Default)]
pub struct FenRank {
    letters: [u8; 16],
    length: usize,
}

impl FenRank {
    pub fn of(board: &Board, rank: u8) -> FenRank {
        let mut text = FenRank::default();
        let mut next_file = 0;
        for square in board.occupied() & Bitboard::rank(rank) {
            text.push_gap(square.file() - next_file);
            if let Some(piece) = board.piece_at(square) {
                text.push(piece.letter() as u8);
            }
            next_file = square.file() + 1;
        }
        text.push_gap(8 - next_file);
        if rank > 0 {
            text.push(b'/');
        }
        text
    }

    /// Copies all the letters and cuts off the unused ones: a copy of fixed length needs no call.
    #[inline]
    pub fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        out.extend_from_slice(&self.letters);
        out.truncate(end);
    }

    fn push(&mut self, letter: u8) {
        self.letters[self.length] = letter;
        self.length += 1;
    }

    /// A 0 is left for the next letter to overwrite, since no processor could predict a branch here.
    fn push_gap(&mut self, squares: u8) {
        self.letters[self.length] = b'0' + squares;
        self.length += usize::from(squares > 0);
    }
}

/// Appends a number, quickly if it has one or two digits, as nearly all in a listing do.
#[inline]
pub fn write_integer(number: i64, out: &mut Vec<u8>) {
    match u8::try_from(number) {
        Ok(digit @ 0..10) => out.push(b'0' + digit),
        Ok(two @ 10..100) => out.extend_from_slice(&[b'0' + two / 10, b'0' + two % 10]),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// What one of this layer's writers writes, all of which is ASCII.
pub fn ascii(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes);
    String::from_utf8(bytes).unwrap_or_default()
}
