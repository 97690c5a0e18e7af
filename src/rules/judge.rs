//! Judging one move, with the same three questions that the generator asks, and finding out why a
//! move is refused.

use super::castling::CastlingError;
use super::geometry::between;
use super::make::Effect;
use super::rulebook::CastlingRule;
use super::{CastlingSide, Mode, Move, Position, Refusal, RefusalKind};
use crate::board::{Bitboard, Piece, PlacedPiece, Role, Square};

/// What can still be wrong with a move that is within the piece's reach.
#[derive(Clone, Copy)]
enum EffectError {
    Promotion(Role),
    Drop,
    KingAttacked(Square),
}

impl Position {
    /// Refuses if no move at all can be made: the position is invalid, or the game is over.
    pub(crate) fn require_playable(&self, mode: Mode) -> Result<(), Refusal> {
        self.require_valid(mode)?;
        match self.ending() {
            Some(outcome) => Err(RefusalKind::GameOver(outcome).into()),
            None => Ok(()),
        }
    }

    /// The verdict on a move, unless `require_playable` refuses. That costs more than the move, and so is
    /// asked only if the move leaves a doubt.
    pub(crate) fn unless_over(
        &self,
        mode: Mode,
        verdict: Result<Move, Refusal>,
    ) -> Result<Move, Refusal> {
        match verdict {
            Ok(mv) if self.owner(mv) == self.side() && self.proves_unfinished(mv) => Ok(mv),
            _ => self.require_playable(mode).and(verdict),
        }
    }

    /// Whether a move that `judge` has allowed shows that the game is not over, which spares
    /// asking `ending`.
    fn proves_unfinished(&self, mv: Move) -> bool {
        let holes = self.variant().holes();
        self.state.loser.is_none() && mv.target().is_some_and(|to| !holes.contains(to))
    }

    /// Whether the generator lists just this move.
    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        let is_as_judged = matches!(self.judge_in_turn(mv), Ok(judged) if judged == mv);
        is_as_judged && (self.proves_unfinished(mv) || self.ending().is_none())
    }

    pub(crate) fn require_valid(&self, mode: Mode) -> Result<(), Refusal> {
        let problems = self.problems(mode);
        if problems.is_empty() {
            Ok(())
        } else {
            Err(RefusalKind::Invalid(problems).into())
        }
    }

    /// The move as it goes on record (a queen for an unnamed promotion, say), or why the side
    /// to move cannot make it.
    pub(crate) fn judge(&self, mv: Move) -> Result<Move, Refusal> {
        self.judge_in_turn(mv).map_err(|cause| cause.about(mv))
    }

    pub(crate) fn judge_castling(&self, wing: CastlingSide) -> Result<Move, Refusal> {
        self.castle(wing)
            .map_err(|error| RefusalKind::CannotCastle(wing, error).into())
    }

    fn judge_in_turn(&self, mv: Move) -> Result<Move, RefusalKind> {
        match mv {
            Move::Piece {
                from,
                to,
                promotion,
                drop,
            } => self.judge_piece(from, to, promotion, drop),
            Move::Place { role, to } => self.judge_placement(role, to).map(|()| mv),
            Move::Pass => match self.first_of(self.checkers(self.side())) {
                Some(checker) => Err(RefusalKind::StaysInCheck(checker)),
                None => Ok(mv),
            },
        }
    }

    fn judge_piece(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
        drop: Option<Square>,
    ) -> Result<Move, RefusalKind> {
        let Some(piece) = self.piece_at(from) else {
            return Err(RefusalKind::NoPiece(from));
        };
        if piece.color != self.side() {
            return Err(RefusalKind::WrongTurn(self.side(), piece));
        } else if self.state.placing {
            return Err(RefusalKind::StillPlacing(self.side()));
        } else if let Some(wing) = self.castling_attempt(from, to) {
            let castling = self.judge_kings_castling(wing, Move::plain(from, to))?;
            if promotion.is_some() {
                return Err(RefusalKind::NoPromotion);
            } else if drop.is_some() {
                return Err(RefusalKind::NothingToDrop);
            }
            return Ok(castling);
        }
        let to = self.judge_path(piece, from, to)?;
        let effect = self.effect(piece, from, to).with_drop(drop);
        match self.judge_effect(&effect, promotion) {
            Ok(promotion) => Ok(Move::Piece {
                from,
                to,
                promotion,
                drop,
            }),
            Err(EffectError::Promotion(role)) => Err(self.explain_promotion(effect, role)),
            Err(EffectError::Drop) => Err(self.explain_drop(effect)),
            Err(EffectError::KingAttacked(square)) => Err(self.explain_check(effect, square)),
        }
    }

    fn judge_kings_castling(&self, wing: CastlingSide, mv: Move) -> Result<Move, RefusalKind> {
        match self.castle(wing) {
            Ok(castling) if castling == mv => Ok(mv),
            // Another rook has the right on that wing.
            Ok(_) => Err(RefusalKind::CannotCastle(wing, CastlingError::NoRight)),
            Err(error) => Err(RefusalKind::CannotCastle(wing, error)),
        }
    }

    /// Where the piece really goes: its target, or a hole on the way there.
    fn judge_path(&self, piece: Piece, from: Square, to: Square) -> Result<Square, RefusalKind> {
        if self.reach(from, piece).contains(to) {
            return Ok(to);
        } else if !self.range(from, piece).contains(to) {
            return Err(self.explain_geometry(piece, from, to));
        }
        let Some(obstacle) = self.first_obstacle(from, to) else {
            return Err(self.explain_target(piece, from, to));
        };
        match self.placed(obstacle) {
            Some(blocker) => Err(RefusalKind::Blocked(blocker)),
            None => Ok(obstacle),
        }
    }

    /// What the piece is promoted to, if nothing is wrong with its move.
    #[inline(always)]
    fn judge_effect(
        &self,
        effect: &Effect,
        named: Option<Role>,
    ) -> Result<Option<Role>, EffectError> {
        let choices = self.variant().rules().promotions;
        let promotion = match named {
            None => effect.promotes().then_some(Role::Queen),
            Some(role) if effect.promotes() && choices.contains(&role) => named,
            Some(role) => return Err(EffectError::Promotion(role)),
        };
        let drops = self.drop_squares(effect);
        let drop_fits = effect
            .drop
            .map_or(drops.is_empty(), |square| drops.contains(square));
        if !drop_fits {
            return Err(EffectError::Drop);
        }
        match self.king_attackers(effect).first() {
            Some(attacker) => Err(EffectError::KingAttacked(attacker)),
            None => Ok(promotion),
        }
    }

    fn judge_placement(&self, role: Role, to: Square) -> Result<(), RefusalKind> {
        let side = self.side();
        if !self.state.placing {
            Err(RefusalKind::NotPlacing)
        } else if to.rank() != side.rank(0) {
            Err(RefusalKind::OffBackRank(side))
        } else if !self.in_hand(side).any(|piece| piece.role == role) {
            Err(RefusalKind::NotInHand(side, role))
        } else if let Some(occupant) = self.placed(to) {
            Err(RefusalKind::PlaceOccupied(occupant))
        } else {
            Ok(())
        }
    }

    /// Makes the move to `to`, if just one piece of this role among `origins` gets there, legally
    /// and without promoting.
    pub(crate) fn make_obvious(
        &mut self,
        role: Role,
        origins: Bitboard,
        to: Square,
    ) -> Option<Move> {
        self.variant().specialise(
            #[inline(always)]
            || {
                let effect = self.obvious_effect(role, origins, to)?;
                self.apply(&effect, None);
                Some(Move::plain(effect.from, to))
            },
        )
    }

    /// The move that `make_obvious` would make.
    pub(crate) fn obvious_move(&self, role: Role, origins: Bitboard, to: Square) -> Option<Move> {
        let effect = self.obvious_effect(role, origins, to)?;
        Some(Move::plain(effect.from, to))
    }

    #[inline(always)]
    fn obvious_effect(&self, role: Role, origins: Bitboard, to: Square) -> Option<Effect> {
        let piece = self.side().piece(role);
        let from = (self.reaching(to, piece) & origins).single()?;
        let gets_there = match role {
            Role::Pawn => self.reach(from, piece).contains(to),
            _ => !self.unavailable_to(piece.color).contains(to),
        };
        let effect = self.effect(piece, from, to);
        let is_obvious = gets_there
            && !self.state.placing
            && self.castling_attempt(from, to).is_none()
            && self.proves_unfinished(Move::plain(from, to))
            && matches!(self.judge_effect(&effect, None), Ok(None));
        is_obvious.then_some(effect)
    }

    /// Why a piece cannot go to a target that it would not reach even on an empty board.
    fn explain_geometry(&self, piece: Piece, from: Square, to: Square) -> RefusalKind {
        let home = Bitboard::back_rank(piece.color);
        let along_back_rank = from != to && home.contains(from) && home.contains(to);
        let may_mean_castling = piece.role == Role::King
            && along_back_rank
            && self.variant().rules().castling != CastlingRule::Never;
        RefusalKind::BadGeometry {
            piece,
            castling: may_mean_castling.then(|| CastlingSide::of(from, to)),
        }
    }

    /// Why a target is out of reach though the way there is clear.
    fn explain_target(&self, piece: Piece, from: Square, to: Square) -> RefusalKind {
        let pawn_steps = piece.role == Role::Pawn && from.file() == to.file();
        match self.placed(to) {
            None => RefusalKind::PawnTakesNothing(to),
            Some(target) if target.piece.color == piece.color => RefusalKind::OwnPiece(target),
            Some(target) if pawn_steps => RefusalKind::PawnBlocked(target),
            Some(_) => RefusalKind::KingCapture,
        }
    }

    fn explain_promotion(&self, effect: Effect, named: Role) -> RefusalKind {
        if effect.promotes() {
            RefusalKind::BadPromotion(named, self.variant().rules().promotions)
        } else {
            RefusalKind::NoPromotion
        }
    }

    fn explain_drop(&self, effect: Effect) -> RefusalKind {
        let Some(victim) = self
            .victim_of(&effect)
            .filter(|_| self.variant().puts_back())
        else {
            return RefusalKind::NothingToDrop;
        };
        match effect.drop {
            None => RefusalKind::NeedsDrop(victim, effect.from),
            Some(square) if victim.role == Role::Pawn && Bitboard::BACK_RANKS.contains(square) => {
                RefusalKind::PawnDrop
            }
            Some(square) => RefusalKind::DropOccupied(square),
        }
    }

    /// Why a move is refused after which the king would be attacked from `square`.
    fn explain_check(&self, effect: Effect, square: Square) -> RefusalKind {
        let by_victim = effect.drop == Some(square);
        let piece = if by_victim {
            self.victim_of(&effect)
        } else {
            self.piece_at(square)
        };
        // Attacks come from pieces, so this only spares a panic.
        let Some(piece) = piece else {
            return RefusalKind::NoPiece(square);
        };
        let attacker = PlacedPiece { piece, square };
        let king = self.royal_king(effect.piece.color);
        let shields = king.is_some_and(|king| between(king, square).contains(effect.from));
        let steps_aside = effect.landing != Some(effect.from) && !by_victim;
        if let Some(landing) = effect.landing
            && king == Some(effect.from)
            && steps_aside
        {
            RefusalKind::IntoCheck(landing, attacker)
        } else if self.checkers(effect.piece.color).contains(square) {
            RefusalKind::StaysInCheck(attacker)
        } else if shields && steps_aside {
            RefusalKind::Pinned(effect.piece.role, attacker)
        } else {
            RefusalKind::Exposes(attacker)
        }
    }
}
