//! Writing Standard Algebraic Notation.

use crate::board::{Piece, Role, Square, Squares};
use crate::rules::{Move, Position, Reason, Wing};

impl Position {
    /// A legal move in Standard Algebraic Notation: `Nf3`, `exd8=Q+`, `O-O`.
    ///
    /// ```
    /// let start = boardedit::Variant::STANDARD.start();
    /// assert_eq!(start.san(start.parse_move("g1f3")?), "Nf3");
    /// # Ok::<(), boardedit::MoveError>(())
    /// ```
    pub fn san(&self, mv: Move) -> String {
        self.for_move(mv).san_in_turn(mv)
    }

    fn san_in_turn(&self, mv: Move) -> String {
        let mut san = match mv {
            Move::Piece { from, to, .. } if self.castling_rook(from, to).is_some() => {
                Wing::of(from, to).to_string()
            }
            Move::Piece {
                from,
                to,
                promotion,
                drop,
            } => {
                let mut san = self
                    .piece_at(from)
                    .map(|piece| self.origin(piece, from, mv))
                    .unwrap_or_default();
                san.extend(self.victim(mv).map(|_| 'x'));
                san.extend([to.file_letter(), to.rank_digit()]);
                san.extend(promotion.into_iter().flat_map(|role| ['=', role.letter()]));
                san.extend(
                    drop.into_iter()
                        .flat_map(|square| ['@', square.file_letter(), square.rank_digit()]),
                );
                san
            }
            Move::Place { .. } => mv.to_string(),
            Move::Pass => "--".into(),
        };
        let after = self.after(mv);
        if after.is_check() {
            san.push(
                if after
                    .ending()
                    .is_some_and(|ending| ending.reason == Reason::Checkmate)
                {
                    '#'
                } else {
                    '+'
                },
            );
        }
        san
    }

    /// The piece's letter, and as much of its square as tells it from others that could make the move.
    fn origin(&self, piece: Piece, from: Square, mv: Move) -> String {
        let Move::Piece {
            to,
            promotion,
            drop,
            ..
        } = mv
        else {
            return String::new();
        };
        if piece.role == Role::Pawn {
            return (from.file() != to.file())
                .then(|| from.file_letter())
                .into_iter()
                .collect();
        }
        let others =
            self.attackers(to, piece.color) & (self.board().role(piece.role) - Squares::of(from));
        let could = |&from: &Square| {
            self.judge(Move::Piece {
                from,
                to,
                promotion,
                drop,
            })
            .is_ok()
        };
        let rivals: Squares = others.filter(could).collect();
        let shares_file = rivals.meets(Squares::file(from.file()));
        let needs_file =
            !rivals.is_empty() && (!shares_file || rivals.meets(Squares::rank(from.rank())));
        let letters = [
            Some(piece.role.letter()),
            needs_file.then(|| from.file_letter()),
            shares_file.then(|| from.rank_digit()),
        ];
        letters.into_iter().flatten().collect()
    }
}
