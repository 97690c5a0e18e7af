//! Finding the move that a spelling means in a position.

use super::Written;
use super::written::San;
use crate::board::{Role, Square, Squares};
use crate::rules::{Move, Position, Refusal, Why, Wing};

impl Written {
    /// The legal move of the side to move that is meant, or the refusal that best explains why
    /// there is none.
    pub fn resolve(self, position: &Position) -> Result<Move, Refusal> {
        match self {
            Written::Exact(mv) => position.judge(mv),
            Written::San(san) => san.resolve(position),
            Written::SanOrExact(san, mv) => match san.resolve(position) {
                Err(refusal) if is_far_off(&refusal) => position.judge(mv),
                resolved => resolved,
            },
            Written::Castling(wing) => position.judge_castling(wing),
        }
    }
}

impl San {
    fn resolve(self, position: &Position) -> Result<Move, Refusal> {
        let San {
            role,
            to,
            promotion,
            drop,
            ..
        } = self;
        let piece = position.side().piece(role);
        let candidates = self.candidates(position);
        if candidates.is_empty() && role != Role::Pawn {
            return Err(Why::NoSuchPiece(piece, self.origin_in_words()).into());
        }
        let (mut legal, mut refused) = (Vec::new(), None::<Refusal>);
        for from in candidates {
            let mv = Move::Piece {
                from,
                to,
                promotion,
                drop,
            };
            if self.rank.is_none() && position.castling_rook(from, to).is_some() {
                // `Kg1` is not castling.
                refused = Some(
                    Why::BadGeometry {
                        piece,
                        castling: Some(Wing::of(from, to)),
                    }
                    .about(mv),
                );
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
            [] => Err(refused
                .unwrap_or_else(|| Why::OutOfRange(piece, self.origin_in_words(), to).into())),
            _ => {
                let mut spellings: Vec<String> = legal.iter().map(|&mv| position.san(mv)).collect();
                spellings.sort();
                Err(Why::Ambiguous(spellings).into())
            }
        }
    }

    /// The pieces that fit the description. A pawn with no file named does not capture.
    fn candidates(self, position: &Position) -> Squares {
        let file = self
            .file
            .or((self.role == Role::Pawn).then_some(self.to.file()));
        let origins = file.map_or(Squares::ALL, Squares::file)
            & self.rank.map_or(Squares::ALL, Squares::rank);
        position.board().pieces(position.side(), self.role) & origins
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

/// No piece that fits the description moves that way.
pub(super) fn is_far_off(refusal: &Refusal) -> bool {
    matches!(refusal.why(), Why::NoSuchPiece(..) | Why::OutOfRange(..))
}

/// How near a piece came to making the move. The nearest is the one the user had in mind.
fn nearness(refusal: &Refusal) -> u8 {
    match refusal.why() {
        Why::BadGeometry { .. } => 0,
        Why::Blocked(_) => 1,
        _ => 2,
    }
}
