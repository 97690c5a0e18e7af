//! What a move does to the board, and who attacks the mover's king afterwards.

use super::turn::Turn;
use super::variant::{Capture, Goal};
use super::{Move, Position, castling, geometry};
use crate::board::{Color, Piece, Role, Square, Squares};

/// A move spelled out as the pieces it lifts and sets down.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub piece: Piece,
    pub from: Square,
    /// `from` again for a piece that shoots; `None` for one that vanishes.
    pub landing: Option<Square>,
    pub victim: Option<Square>,
    pub drop: Option<Square>,
    /// The castling rook's start and end.
    pub rook: Option<(Square, Square)>,
}

impl Position {
    /// The effect of any move within the piece's reach.
    #[inline(always)]
    pub(super) fn effect(&self, piece: Piece, from: Square, to: Square) -> Effect {
        let rules = self.variant().rules();
        let victim = if self.board.occupied().contains(to) {
            Some(to)
        } else if piece.role == Role::Pawn
            && self.state.en_passant == Some(to)
            && from.file() != to.file()
        {
            Some(Square::at(to.file(), from.rank()))
        } else {
            None
        };
        let shoots = victim.is_some() && rules.capture == Capture::Shoot;
        let landing = if shoots {
            Some(from)
        } else {
            Some(to).filter(|&to| !rules.holes.contains(to))
        };
        Effect {
            piece,
            from,
            landing,
            victim,
            drop: None,
            rook: None,
        }
    }

    /// The enemy pieces that would attack the mover's king, found without making the move.
    #[inline(always)]
    pub(super) fn king_attackers(&self, effect: &Effect) -> Squares {
        let &Effect {
            piece,
            from,
            landing,
            victim,
            drop,
            rook,
        } = effect;
        let Some(king) = self.royal_king(piece.color) else {
            return Squares::NONE;
        };
        let Some(king) = (if king == from { landing } else { Some(king) }) else {
            return Squares::NONE;
        };
        let lifted = Squares::of(from) | victim.into() | rook.map(|(start, _)| start).into();
        let set_down = Squares::from(landing) | drop.into() | rook.map(|(_, end)| end).into();
        let obstacles = (self.obstacles() - lifted) | set_down;
        let mut attackers = self.attackers_amid(king, !piece.color, obstacles) - victim.into();
        if let Some(drop) = drop
            && let Some(dropped) = victim.and_then(|victim| self.piece_at(victim))
            && self
                .variant()
                .rules()
                .army
                .attacks(dropped, drop, obstacles)
                .contains(king)
        {
            attackers = attackers.with(drop);
        }
        attackers
    }

    /// Where the victim may be put back; nowhere if this move puts nothing back.
    #[inline(always)]
    pub(super) fn drop_squares(&self, effect: &Effect) -> Squares {
        let returns = self.variant().rules().capture == Capture::PutBack;
        let Some(victim) = effect.victim.filter(|_| returns) else {
            return Squares::NONE;
        };
        let empty = (!self.obstacles()).with(effect.from).with(victim) - effect.landing.into();
        if self.board.role(Role::Pawn).contains(victim) {
            empty - Squares::BACK_RANKS
        } else {
            empty
        }
    }

    /// The piece that a legal move captures.
    pub(crate) fn victim(&self, mv: Move) -> Option<Piece> {
        self.piece_at(self.effect_of(mv)?.victim?)
    }

    /// The piece that a legal move sends down a hole.
    pub(crate) fn vanishing(&self, mv: Move) -> Option<Piece> {
        self.effect_of(mv)
            .filter(|effect| effect.landing.is_none())
            .map(|effect| effect.piece)
    }

    /// The position after a legal move of the side to move.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Position {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    #[inline(always)]
    fn effect_of(&self, mv: Move) -> Option<Effect> {
        let Move::Piece { from, to, drop, .. } = mv else {
            return None;
        };
        Some(match self.castling_rook(from, to) {
            Some(rook) => castling::effect(self.piece_at(from)?, from, rook),
            None => Effect {
                drop,
                ..self.effect(self.piece_at(from)?, from, to)
            },
        })
    }

    /// Makes a legal move of the side to move.
    pub(crate) fn make(&mut self, mv: Move) {
        let mover = self.side();
        let effect = self.effect_of(mv);
        self.state.turn = Turn::Settled;
        self.state.en_passant = None;
        self.state.halfmoves = self.state.halfmoves.saturating_add(1);
        match (mv, effect) {
            (Move::Piece { promotion, .. }, Some(effect)) => {
                match self.variant().rules().goal {
                    Goal::Checkmate => self.move_pieces(&effect, promotion),
                    Goal::Other { is_ruined } => {
                        let before = self.board.clone();
                        self.move_pieces(&effect, promotion);
                        // The opponent is asked first, so that a move which ruins both sides wins.
                        self.state.loser = [!mover, mover]
                            .into_iter()
                            .find(|&side| is_ruined(&before, &self.board, side));
                    }
                }
                self.note_consequences(&effect);
            }
            (Move::Place { role, to }, _) => {
                self.board.insert(to, mover.piece(role));
                self.state.placing = Color::BOTH
                    .into_iter()
                    .any(|color| self.in_hand(color).next().is_some());
                self.state.halfmoves = 0;
            }
            _ => {}
        }
        if self.state.moves_left > 1 && !self.in_check(!mover) {
            self.state.moves_left -= 1;
            self.state.en_passant = None;
        } else {
            self.state.fullmoves = self
                .state
                .fullmoves
                .saturating_add(u32::from(mover == Color::Black));
            self.begin_turn(!mover);
        }
    }

    #[inline(always)]
    fn move_pieces(&mut self, effect: &Effect, promotion: Option<Role>) {
        let board = &mut self.board;
        // Lift before setting down: a castling king and rook may swap squares.
        let victim = effect.victim.and_then(|square| board.remove(square));
        let rook = effect.rook.and_then(|(start, _)| board.remove(start));
        match (effect.landing, promotion) {
            (Some(landing), None) => board.relocate(effect.from, landing),
            (Some(landing), Some(role)) => {
                board.remove(effect.from);
                board.insert(landing, effect.piece.color.piece(role));
            }
            (None, _) => drop(board.remove(effect.from)),
        }
        if let Some((square, piece)) = effect
            .rook
            .map(|(_, end)| end)
            .zip(rook)
            .or(effect.drop.zip(victim))
        {
            board.insert(square, piece);
        }
    }

    /// Brings clock, castling rights and en passant up to date.
    #[inline(always)]
    fn note_consequences(&mut self, effect: &Effect) {
        let &Effect {
            piece,
            from,
            landing,
            victim,
            rook,
            ..
        } = effect;
        if piece.role == Role::Pawn || victim.is_some() || landing.is_none() {
            self.state.halfmoves = 0;
        }
        let moved = landing != Some(from) || rook.is_some();
        let disturbed = Squares::from(moved.then_some(from))
            | victim.into()
            | rook.map(|(start, _)| start).into();
        if self.state.unmoved.meets(disturbed) {
            self.state.unmoved = castling::remaining(&self.board, self.state.unmoved - disturbed);
        }
        match (piece.role, landing) {
            (Role::King, None) => self.state.loser = Some(piece.color),
            (Role::Pawn, Some(to)) if from.rank().abs_diff(to.rank()) == 2 => {
                let skipped = Square::at(from.file(), from.rank().midpoint(to.rank()));
                let ready = geometry::pawn_attacks(piece.color, skipped)
                    & self.board.pieces(!piece.color, Role::Pawn);
                self.state.en_passant = Some(skipped).filter(|_| !ready.is_empty());
            }
            _ => {}
        }
    }
}

impl Effect {
    pub fn promotes(&self) -> bool {
        self.piece.role == Role::Pawn
            && self
                .landing
                .is_some_and(|to| to.rank() == self.piece.color.rank(7))
    }
}
