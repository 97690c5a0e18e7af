//! Finding a player's words for a move that the judge has already refused.

use super::effect::Effect;
use super::geometry::between;
use super::variant::Castling;
use super::{Position, Why, Wing};
use crate::board::{Piece, Role, Square, Squares, Standing};

impl Position {
    /// For a target that the piece would not reach even on an empty board.
    #[cold]
    pub(super) fn explain_geometry(&self, piece: Piece, from: Square, to: Square) -> Why {
        let home = Squares::back_rank(piece.color);
        let along_back_rank = from != to && home.contains(from) && home.contains(to);
        let may_mean_castling = piece.role == Role::King
            && along_back_rank
            && self.variant().rules().castling != Castling::Never;
        Why::BadGeometry {
            piece,
            castling: may_mean_castling.then(|| Wing::of(from, to)),
        }
    }

    /// For a target that is out of reach though the way there is clear.
    #[cold]
    pub(super) fn explain_target(&self, piece: Piece, from: Square, to: Square) -> Why {
        let pawn_steps = piece.role == Role::Pawn && from.file() == to.file();
        match self.standing(to) {
            None => Why::PawnTakesNothing(to),
            Some(target) if target.piece.color == piece.color => Why::OwnPiece(target),
            Some(target) if pawn_steps => Why::PawnBlocked(target),
            Some(_) => Why::KingCapture,
        }
    }

    #[cold]
    pub(super) fn explain_promotion(&self, effect: Effect, named: Role) -> Why {
        if effect.promotes() {
            Why::BadPromotion(named, self.variant().rules().promotions)
        } else {
            Why::NoPromotion
        }
    }

    #[cold]
    pub(super) fn explain_drop(&self, effect: Effect) -> Why {
        let Some(victim) = self
            .victim_of(&effect)
            .filter(|_| self.variant().puts_back())
        else {
            return Why::NothingToDrop;
        };
        match effect.drop {
            None => Why::NeedsDrop(victim, effect.from),
            Some(square) if victim.role == Role::Pawn && Squares::BACK_RANKS.contains(square) => {
                Why::PawnDrop
            }
            Some(square) => Why::DropOccupied(square),
        }
    }

    /// For a move after which the king would be attacked from `square`.
    #[cold]
    pub(super) fn explain_check(&self, effect: Effect, square: Square) -> Why {
        let by_victim = effect.drop == Some(square);
        let piece = if by_victim {
            self.victim_of(&effect)
        } else {
            self.piece_at(square)
        };
        // Attacks come from pieces, so this only spares a panic.
        let Some(piece) = piece else {
            return Why::NoPiece(square);
        };
        let attacker = Standing { piece, square };
        let king = self.royal_king(effect.piece.color);
        let shields = king.is_some_and(|king| between(king, square).contains(effect.from));
        let steps_aside = effect.landing != Some(effect.from) && !by_victim;
        if let Some(landing) = effect.landing
            && king == Some(effect.from)
            && steps_aside
        {
            Why::IntoCheck(landing, attacker)
        } else if self.checkers(effect.piece.color).contains(square) {
            Why::StaysInCheck(attacker)
        } else if shields && steps_aside {
            Why::Pinned(effect.piece.role, attacker)
        } else {
            Why::Exposes(attacker)
        }
    }
}
