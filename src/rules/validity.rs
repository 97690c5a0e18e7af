//! Which positions moves can be made in, and which of those no game could have reached.

use super::{Mode, Position, Variant, geometry};
use crate::board::{Bitboard, Color, PlacedPiece, Role, Square};
use crate::error::ErrorKind;
use crate::text::{counted, listing};

const PAWNS: usize = 8;

/// Why no move can be made in a position. It prints as `Black has no king`.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(transparent)]
pub struct PositionError(PositionErrorKind);

impl PositionError {
    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        ErrorKind::InvalidPosition
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum PositionErrorKind {
    #[error("{0} has no king")]
    NoKing(Color),
    #[error("{0} has kings on {squares}", squares = listing(*.1, "and"))]
    SeveralKings(Color, Bitboard),
    #[error("the pawn on {0} stands on a back rank")]
    PawnOnBackRank(Square),
    #[error("{0} stands in a hole")]
    InHole(PlacedPiece),
    #[error("{0} is in check from {1} but is not to move")]
    WaitingInCheck(Color, PlacedPiece),
}

/// A sign that no game could have reached a position. It prints as `White has 9 pawns`.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Impossibility(pub(super) ImpossibilityKind);

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum ImpossibilityKind {
    #[error("{0} has {1} pawns")]
    Pawns(Color, usize),
    #[error("{side} has {} and is only {} short", counted(*promoted, "promoted piece"), counted(*missing, "pawn"))]
    Promotions {
        side: Color,
        promoted: usize,
        missing: usize,
    },
    #[error("no move gives check from {}", listing(.0, "and"))]
    Check(Vec<PlacedPiece>),
}

impl Position {
    pub(super) fn too_much_material(&self, side: Color) -> Option<ImpossibilityKind> {
        let count = |role| self.board.pieces(side, role).len();
        let Some(missing) = PAWNS.checked_sub(count(Role::Pawn)) else {
            return Some(ImpossibilityKind::Pawns(side, count(Role::Pawn)));
        };
        let bishops = self.board.pieces(side, Role::Bishop);
        let extra_bishops = if self.variant().moves_as_standard() {
            let by_shade = [bishops & Bitboard::DARK, bishops - Bitboard::DARK];
            by_shade
                .map(|bishops| bishops.len().saturating_sub(1))
                .iter()
                .sum()
        } else {
            bishops.len().saturating_sub(2)
        };
        let promoted = extra_bishops
            + count(Role::Queen).saturating_sub(1)
            + count(Role::Rook).saturating_sub(2)
            + count(Role::Knight).saturating_sub(2);
        (promoted > missing).then_some(ImpossibilityKind::Promotions {
            side,
            promoted,
            missing,
        })
    }

    pub(super) fn impossible_check(&self) -> Option<ImpossibilityKind> {
        let king = self.royal_king(self.side())?;
        let checkers = self.checkers(self.side()).filter_map(|at| self.placed(at));
        let checkers: Vec<PlacedPiece> = checkers.collect();
        let is_possible = match checkers[..] {
            [] => true,
            [only] => {
                only.piece.role != Role::Pawn || only.square.rank() != only.piece.color.rank(1)
            }
            [one, other] => {
                self.could_uncover(one, other, king) || self.could_uncover(other, one, king)
            }
            _ => false,
        };
        (!is_possible && self.variant().moves_as_standard())
            .then_some(ImpossibilityKind::Check(checkers))
    }

    /// Whether the move that made one piece give check can have opened a slider's line too.
    fn could_uncover(&self, mover: PlacedPiece, slider: PlacedPiece, king: Square) -> bool {
        let line = geometry::between(king, slider.square);
        let color = mover.piece.color;
        let as_pawn = |to| {
            geometry::pawn_attacks(!color, to)
                | geometry::pawn_steps_back(color, to, self.board.occupied())
        };
        let origins = match mover.piece.role {
            Role::Pawn => as_pawn(mover.square),
            _ if mover.square.rank() == color.rank(7) => {
                as_pawn(mover.square) | self.attacks(mover.square, mover.piece)
            }
            _ => self.attacks(mover.square, mover.piece),
        };
        // En passant also empties the square of the pawn that it takes.
        let arrived = self.board.pieces(color, Role::Pawn) & Bitboard::rank(color.rank(5));
        let taken = arrived.map(|pawn| Square::at(pawn.file(), color.rank(4)));
        line.meets(origins | taken.collect())
    }

    pub(crate) fn problems(&self, mode: Mode) -> Vec<PositionError> {
        let mut problems = Vec::new();
        for color in Color::BOTH {
            if let Some(problem) = self.king_problem(color, mode) {
                problems.push(problem);
            }
        }
        for square in self.board.role(Role::Pawn) & Bitboard::BACK_RANKS {
            problems.push(PositionErrorKind::PawnOnBackRank(square));
        }
        for hole in self.variant().holes() {
            problems.extend(self.placed(hole).map(PositionErrorKind::InHole));
        }
        let waiting = !self.side();
        if mode == Mode::Strict
            && let Some(checker) = self.first_of(self.checkers(waiting))
        {
            problems.push(PositionErrorKind::WaitingInCheck(waiting, checker));
        }
        problems.into_iter().map(PositionError).collect()
    }

    fn king_problem(&self, color: Color, mode: Mode) -> Option<PositionErrorKind> {
        let kings = self.board.pieces(color, Role::King);
        let may_be_missing =
            mode == Mode::Free || self.state.placing || self.state.loser == Some(color);
        if !self.variant().has_check() {
            None
        } else if kings.has_several() {
            Some(PositionErrorKind::SeveralKings(color, kings))
        } else if kings.is_empty() && !may_be_missing {
            Some(PositionErrorKind::NoKing(color))
        } else {
            None
        }
    }
}

impl Variant {
    /// Whether the variant's games differ from standard ones in nothing but the order of the back
    /// rank.
    fn moves_as_standard(self) -> bool {
        self.engine_name() == Variant::STANDARD.engine_name()
    }
}
