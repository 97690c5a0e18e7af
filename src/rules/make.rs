//! What a move does to the board, and making it. There is no unmaking: who wants the old position
//! keeps a copy.

use super::castling::{self, Castle};
use super::rulebook::{Capture, Goal};
use super::{Move, Position, geometry};
use crate::board::{Bitboard, Color, Piece, Role, Square};

/// A move spelled out as the pieces it lifts and sets down.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub piece: Piece,
    pub from: Square,
    /// Where the piece ends up: `from` again for a piece that shoots, and `None` for one that
    /// vanishes.
    pub landing: Option<Square>,
    pub victim: Option<Square>,
    /// Where the victim is put back.
    pub drop: Option<Square>,
    pub castle: Option<Castle>,
}

impl Effect {
    pub fn with_drop(self, drop: Option<Square>) -> Effect {
        Effect { drop, ..self }
    }

    pub fn promotes(&self) -> bool {
        let last_rank = self.piece.color.rank(7);
        self.piece.role == Role::Pawn && self.landing.is_some_and(|to| to.rank() == last_rank)
    }

    pub fn lifted(&self) -> Bitboard {
        let rook = self.castle.map(|castle| castle.rook);
        Bitboard::of(self.from) | self.victim.into() | rook.into()
    }

    fn placed(&self) -> Bitboard {
        let rook = self.castle.map(Castle::rook_end);
        Bitboard::from(self.landing) | self.drop.into() | rook.into()
    }
}

impl Position {
    /// The effect of any move within the piece's reach.
    pub(super) fn effect(&self, piece: Piece, from: Square, to: Square) -> Effect {
        let rules = self.variant().rules();
        let en_passant = piece.role == Role::Pawn
            && self.state.en_passant == Some(to)
            && from.file() != to.file();
        let victim = if self.board.occupied().contains(to) {
            Some(to)
        } else {
            en_passant.then(|| Square::at(to.file(), from.rank()))
        };
        let landing = if victim.is_some() && rules.capture == Capture::Shoot {
            Some(from)
        } else if rules.holes.contains(to) {
            None
        } else {
            Some(to)
        };
        Effect {
            piece,
            from,
            landing,
            victim,
            drop: None,
            castle: None,
        }
    }

    pub(super) fn castling_effect(&self, castle: Castle) -> Effect {
        Effect {
            piece: self.side().piece(Role::King),
            from: castle.king,
            landing: Some(castle.king_end()),
            victim: None,
            drop: None,
            castle: Some(castle),
        }
    }

    /// The effect of a legal move, if it moves a piece that is on the board.
    #[inline(always)]
    pub(super) fn effect_of(&self, mv: Move) -> Option<Effect> {
        let Move::Piece { from, to, drop, .. } = mv else {
            return None;
        };
        let piece = self.piece_at(from)?;
        Some(match self.castling_rook(from, to) {
            Some(rook) => self.castling_effect(Castle { king: from, rook }),
            None => self.effect(piece, from, to).with_drop(drop),
        })
    }

    /// The enemy pieces that would attack the mover's king, found without making the move.
    #[inline(always)]
    pub(super) fn king_attackers(&self, effect: &Effect) -> Bitboard {
        let side = effect.piece.color;
        let king = match self.royal_king(side) {
            Some(king) if king == effect.from => effect.landing,
            king => king,
        };
        let Some(king) = king else {
            return Bitboard::EMPTY;
        };
        let obstacles = (self.obstacles() - effect.lifted()) | effect.placed();
        let attackers = self.side_attackers(!side).of(king, obstacles) - effect.victim.into();

        // A victim that is put back attacks from its new square.
        let tables = self.variant().rules().attack_tables;
        if let Some(drop) = effect.drop
            && let Some(dropped) = self.victim_of(effect)
            && tables.attacks(dropped, drop, obstacles).contains(king)
        {
            return attackers.with(drop);
        }
        attackers
    }

    /// Where the victim may be put back; nowhere if this move puts nothing back.
    pub(super) fn drop_squares(&self, effect: &Effect) -> Bitboard {
        let Some(victim) = effect.victim.filter(|_| self.variant().puts_back()) else {
            return Bitboard::EMPTY;
        };
        let empty = (!self.obstacles() | effect.lifted()) - effect.landing.into();
        if self.board.role(Role::Pawn).contains(victim) {
            empty - Bitboard::BACK_RANKS
        } else {
            empty
        }
    }

    pub(super) fn victim_of(&self, effect: &Effect) -> Option<Piece> {
        self.piece_at(effect.victim?)
    }

    /// The piece that a legal move captures.
    pub(crate) fn victim(&self, mv: Move) -> Option<Piece> {
        self.victim_of(&self.effect_of(mv)?)
    }

    /// The piece that a legal move sends down a hole.
    pub fn vanishing(&self, mv: Move) -> Option<Piece> {
        let effect = self.effect_of(mv)?;
        effect.landing.is_none().then_some(effect.piece)
    }

    /// The position after a legal move of the side to move.
    pub(crate) fn after(&self, mv: Move) -> Position {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    /// Makes a legal move of the side to move.
    pub(crate) fn make(&mut self, mv: Move) {
        self.variant().specialise(
            #[inline(always)]
            || match self.effect_of(mv) {
                Some(effect) => self.apply(&effect, mv.promotion()),
                None => self.place_or_pass(mv),
            },
        )
    }

    fn begin_move(&mut self) {
        self.settle_turn();
        self.state.en_passant = None;
        self.state.halfmoves = self.state.halfmoves.saturating_add(1);
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, effect: &Effect, promotion: Option<Role>) {
        self.begin_move();
        let mover = self.side();
        let before = (!self.variant().has_check()).then(|| self.board.clone());
        self.move_pieces(effect, promotion);
        if let (Some(before), Goal::InsteadOfCheck { has_lost }) =
            (&before, self.variant().rules().goal)
        {
            // The opponent is asked first, so that a move after which both have lost wins.
            self.state.loser = [!mover, mover]
                .into_iter()
                .find(|&side| has_lost(before, &self.board, side));
        }
        self.update_state(effect);
        self.end_move();
    }

    #[inline(always)]
    fn move_pieces(&mut self, effect: &Effect, promotion: Option<Role>) {
        let board = &mut self.board;
        let color = effect.piece.color;
        // Lift before setting down: a castling king and rook may swap squares.
        let victim = effect.victim.and_then(|square| board.remove(square));
        if let Some(castle) = effect.castle {
            board.remove(castle.rook);
        }
        match effect.landing {
            Some(landing) => {
                board.relocate(effect.from, landing);
                if let Some(role) = promotion {
                    board.insert(landing, color.piece(role));
                }
            }
            None => drop(board.remove(effect.from)),
        }
        if let Some(castle) = effect.castle {
            board.insert(castle.rook_end(), color.piece(Role::Rook));
        }
        if let Some(square) = effect.drop
            && let Some(victim) = victim
        {
            board.insert(square, victim);
        }
    }

    /// Brings clock, castling rights and en passant up to date.
    #[inline(always)]
    fn update_state(&mut self, effect: &Effect) {
        let &Effect {
            piece,
            from,
            landing,
            ..
        } = effect;
        if piece.role == Role::Pawn || effect.victim.is_some() || landing.is_none() {
            self.state.halfmoves = 0;
        }
        let shoots = landing == Some(from) && effect.castle.is_none();
        let disturbed = if shoots {
            Bitboard::from(effect.victim)
        } else {
            effect.lifted()
        };
        if self.state.unmoved.meets(disturbed) {
            self.state.unmoved =
                castling::remaining_rights(&self.board, self.state.unmoved - disturbed);
        }
        match landing {
            None if piece.role == Role::King => self.state.loser = Some(piece.color),
            Some(to) if piece.role == Role::Pawn && from.rank().abs_diff(to.rank()) == 2 => {
                let skipped = Square::at(from.file(), from.rank().midpoint(to.rank()));
                let enemy_pawns = self.board.pieces(!piece.color, Role::Pawn);
                let can_be_taken = geometry::pawn_attacks(piece.color, skipped).meets(enemy_pawns);
                self.state.en_passant = can_be_taken.then_some(skipped);
            }
            _ => {}
        }
    }

    fn place_or_pass(&mut self, mv: Move) {
        self.begin_move();
        if let Move::Place { role, to } = mv {
            self.board.insert(to, self.side().piece(role));
            self.state.placing = Color::BOTH
                .into_iter()
                .any(|color| self.in_hand(color).next().is_some());
            self.state.halfmoves = 0;
        }
        self.end_move();
    }
}
