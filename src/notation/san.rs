//! Writing Standard Algebraic Notation.

use crate::board::{Bitboard, Role, Square};
use crate::rules::{CastlingSide, Move, Position, Reason};

impl Position {
    /// `12... Nf6`, for a legal move that stands alone in a message or a key.
    pub(crate) fn numbered_san(&self, mv: Move) -> String {
        let before = self.for_move(mv);
        format!("{} {}", before.move_number(), before.san(mv))
    }

    /// Makes a legal move of the side to move and appends its SAN, whose check sign needs the
    /// move made anyway.
    pub(crate) fn make_writing_san(&mut self, mv: Move, out: &mut Vec<u8>) {
        self.write_unsigned(mv, out);
        self.make(mv);
        self.write_check_sign(out);
    }

    /// As `make_writing_san`, where the position `after` the move is at hand.
    pub(crate) fn write_san(&self, mv: Move, after: &Position, out: &mut Vec<u8>) {
        self.write_unsigned(mv, out);
        after.write_check_sign(out);
    }

    fn write_check_sign(&self, out: &mut Vec<u8>) {
        if self.is_check() {
            let reason = self.ending().map(|ending| ending.reason);
            let mates = reason == Some(Reason::Checkmate);
            out.push(if mates { b'#' } else { b'+' });
        }
    }

    fn write_unsigned(&self, mv: Move, out: &mut Vec<u8>) {
        match mv {
            Move::Piece { from, to, .. } if self.castling_rook(from, to).is_some() => {
                out.extend(CastlingSide::of(from, to).san().as_bytes());
            }
            Move::Piece {
                from,
                to,
                promotion,
                drop,
            } => {
                self.write_mover(from, to, drop, out);
                out.extend(to.name());
                if let Some(role) = promotion {
                    out.extend([b'=', role.letter() as u8]);
                }
                if let Some(square) = drop {
                    out.push(b'@');
                    out.extend(square.name());
                }
            }
            Move::Place { .. } => mv.write(out),
            Move::Pass => out.extend(b"--"),
        }
    }

    /// All that comes before the target: the piece's letter, as much of its square as tells it
    /// from others that could make the move, and the sign of a capture.
    fn write_mover(&self, from: Square, to: Square, drop: Option<Square>, out: &mut Vec<u8>) {
        let Some(piece) = self.piece_at(from) else {
            return;
        };
        let [file, rank] = from.name();
        if piece.role == Role::Pawn {
            if from.file() != to.file() {
                out.extend([file, b'x']);
            }
            return;
        }
        out.push(piece.role.letter() as u8);
        let could_too = |&from: &Square| {
            let mv = Move::Piece {
                from,
                to,
                promotion: None,
                drop,
            };
            self.judge(mv).is_ok()
        };
        let others = self.reaching(to, piece) - Bitboard::of(from);
        let rivals: Bitboard = others.filter(could_too).collect();
        let shares_file = rivals.meets(Bitboard::file(from.file()));
        let shares_rank = rivals.meets(Bitboard::rank(from.rank()));
        if !rivals.is_empty() && (!shares_file || shares_rank) {
            out.push(file);
        }
        if shares_file {
            out.push(rank);
        }
        if self.board().occupied().contains(to) {
            out.push(b'x');
        }
    }
}
