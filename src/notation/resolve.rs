//! Finding the legal move that a written one means in a position, or the best reason for none.

use super::parsed_move::{ParsedMove, San};
use crate::board::{Bitboard, Role, Square};
use crate::rules::{CastlingSide, Move, Position, Refusal, RefusalKind};

impl ParsedMove {
    /// The legal move of the side to move that is meant, or the refusal that best explains why
    /// there is none.
    pub fn resolve(self, position: &Position) -> Result<Move, Refusal> {
        match self {
            ParsedMove::Exact(mv) => position.judge(mv),
            ParsedMove::San(san) => san.resolve(position),
            ParsedMove::SanOrExact(san, mv) => match san.resolve(position) {
                Err(refusal) if fits_no_piece(&refusal) => position.judge(mv),
                resolved => resolved,
            },
            ParsedMove::Castling(wing) => position.judge_castling(wing),
        }
    }

    /// Makes the move if it is an obvious one, which spares `resolve` and asking if the game is
    /// over.
    #[inline]
    pub fn make_if_obvious(self, position: &mut Position) -> Option<Move> {
        let (role, origins, to) = match self {
            ParsedMove::San(san) if !san.names_promotion_or_drop() => {
                (san.role, san.origins(), san.to)
            }
            ParsedMove::Exact(Move::Piece {
                from,
                to,
                promotion: None,
                drop: None,
            }) => (
                position.piece_at(from)?.role,
                Bitboard::EMPTY.with(from),
                to,
            ),
            _ => return None,
        };
        position.make_obvious(role, origins, to)
    }

    /// The wing, if the move takes the king from home onto its own rook: `e1h1`, or `Ke1xh1`.
    pub fn king_onto_rook(self, position: &Position) -> Option<CastlingSide> {
        let side = position.side();
        let [queens_rook, king, kings_rook] = [0, 4, 7].map(|file| Square::at(file, side.rank(0)));
        let rook = self
            .target()
            .filter(|to| [queens_rook, kings_rook].contains(to))?;
        let is_kings = match self {
            ParsedMove::Exact(mv) => mv == Move::plain(king, rook),
            ParsedMove::San(san) => {
                san.role == Role::King
                    && san.origins().single() == Some(king)
                    && !san.names_promotion_or_drop()
            }
            _ => false,
        };
        let stands = |role, square| position.piece_at(square) == Some(side.piece(role));
        let is_meant = is_kings && stands(Role::King, king) && stands(Role::Rook, rook);
        is_meant.then(|| CastlingSide::of(king, rook))
    }
}

impl San {
    fn resolve(self, position: &Position) -> Result<Move, Refusal> {
        match position.obvious_move(self.role, self.origins(), self.to) {
            Some(mv) if !self.names_promotion_or_drop() => Ok(mv),
            _ => self.try_every_piece(position),
        }
    }

    fn names_promotion_or_drop(self) -> bool {
        self.promotion.is_some() || self.drop.is_some()
    }

    fn try_every_piece(self, position: &Position) -> Result<Move, Refusal> {
        let San { role, to, .. } = self;
        let piece = position.side().piece(role);
        let candidates = position.board().pieces(piece.color, role) & self.origins();
        if candidates.is_empty() && role != Role::Pawn {
            return Err(RefusalKind::NoSuchPiece(piece, self.origin_in_words()).into());
        }
        let mut legal = Vec::new();
        let mut refused: Option<Refusal> = None;
        for from in candidates {
            let mv = self.made_from(from);
            if self.rank.is_none() && position.castling_rook(from, to).is_some() {
                // `Kg1` is not castling.
                let castling = Some(CastlingSide::of(from, to));
                refused = Some(RefusalKind::BadGeometry { piece, castling }.about(mv));
                continue;
            }
            match position.judge(mv) {
                Ok(mv) => legal.push(mv),
                Err(refusal) if nearness(&refusal) > refused.as_ref().map_or(0, nearness) => {
                    refused = Some(refusal)
                }
                Err(_) => {}
            }
        }
        // A piece that gets there is meant before one that would vanish on the way.
        if legal.iter().any(|mv| mv.target() == Some(to)) {
            legal.retain(|mv| mv.target() == Some(to));
        }
        match legal[..] {
            [only] => Ok(only),
            [] => Err(refused.unwrap_or_else(|| {
                RefusalKind::OutOfRange(piece, self.origin_in_words(), to).into()
            })),
            _ => {
                let mut spellings: Vec<String> = legal.iter().map(|&mv| position.san(mv)).collect();
                spellings.sort();
                Err(RefusalKind::Ambiguous(spellings).into())
            }
        }
    }

    fn made_from(self, from: Square) -> Move {
        Move::Piece {
            from,
            to: self.to,
            promotion: self.promotion,
            drop: self.drop,
        }
    }

    /// The squares that fit the description. A pawn with no file named does not capture.
    fn origins(self) -> Bitboard {
        let pawns_file = (self.role == Role::Pawn).then_some(self.to.file());
        let file = self
            .file
            .or(pawns_file)
            .map_or(Bitboard::ALL, Bitboard::file);
        file & self.rank.map_or(Bitboard::ALL, Bitboard::rank)
    }

    fn origin_in_words(self) -> String {
        let square = Square::at(self.file.unwrap_or(0), self.rank.unwrap_or(0));
        match (self.file, self.rank) {
            (Some(_), Some(_)) => format!(" on {square}"),
            (Some(1), None) if self.role == Role::Pawn => {
                " on the b-file (a bishop is a capital B)".into()
            }
            (Some(_), None) => format!(" on the {}-file", square.file_letter()),
            (None, Some(_)) => format!(" on rank {}", square.rank_digit()),
            (None, None) => String::new(),
        }
    }
}

/// Whether a refusal says that no piece which fits the description moves that way.
pub fn fits_no_piece(refusal: &Refusal) -> bool {
    matches!(
        refusal.cause(),
        RefusalKind::NoSuchPiece(..) | RefusalKind::OutOfRange(..)
    )
}

/// How near a piece came to making the move. The nearest is the one the user had in mind.
fn nearness(refusal: &Refusal) -> u8 {
    match refusal.cause() {
        RefusalKind::BadGeometry { .. } => 0,
        RefusalKind::Blocked(_) => 1,
        _ => 2,
    }
}
