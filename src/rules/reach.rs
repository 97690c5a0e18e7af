//! What a piece reaches and who attacks a square, before any thought of king safety.

use super::Position;
use super::geometry::{self, Attackers, PawnMoves};
use crate::board::{Bitboard, Color, Piece, Role, Square};

impl Position {
    /// The squares a piece can move to or capture on, castling aside.
    pub(super) fn reach(&self, from: Square, piece: Piece) -> Bitboard {
        match piece.role {
            Role::Pawn => union(self.pawn_reach(piece.color, Bitboard::of(from))),
            _ => self.non_pawn_reach(from, piece),
        }
    }

    pub(super) fn non_pawn_reach(&self, from: Square, piece: Piece) -> Bitboard {
        self.attacks(from, piece) - self.unavailable_to(piece.color)
    }

    /// Where no piece of `color` may land.
    pub(super) fn unavailable_to(&self, color: Color) -> Bitboard {
        self.board.color(color) | self.royals()
    }

    /// The reach of any number of pawns at once, by direction.
    pub(super) fn pawn_reach(&self, color: Color, pawns: Bitboard) -> [PawnMoves; 4] {
        let capturable = (self.board.color(!color) - self.royals()) | self.state.en_passant.into();
        let [single, double] = geometry::pawn_steps(color, pawns, self.board.occupied());
        let [west, east] = geometry::pawn_captures(color, pawns);
        [single, double, west.onto(capturable), east.onto(capturable)]
    }

    /// The squares from which such a piece has `to` within reach, whatever is on `to`. This is
    /// `reach`, run backwards.
    pub(crate) fn reaching(&self, to: Square, piece: Piece) -> Bitboard {
        let pieces = self.board.pieces(piece.color, piece.role);
        let mut origins = self.attacks(to, (!piece.color).piece(piece.role));
        if piece.role == Role::Pawn {
            origins |= geometry::pawn_steps_back(piece.color, to, self.board.occupied());
        }
        pieces & origins
    }

    /// The squares a piece would reach with nothing in its way and something to capture everywhere.
    pub(super) fn range(&self, from: Square, piece: Piece) -> Bitboard {
        let attacks = self.variant().unblocked_attacks(piece, from);
        if piece.role != Role::Pawn {
            return attacks;
        }
        let steps = geometry::pawn_steps(piece.color, Bitboard::of(from), Bitboard::EMPTY);
        attacks | union(steps)
    }

    /// The piece or hole that a slide meets first, short of its target.
    pub(super) fn first_obstacle(&self, from: Square, to: Square) -> Option<Square> {
        let obstacles = geometry::between(from, to) & self.obstacles();
        obstacles.min_by_key(|square| square.index().abs_diff(from.index()))
    }

    pub(crate) fn attacks(&self, from: Square, piece: Piece) -> Bitboard {
        self.variant()
            .rules()
            .attack_tables
            .attacks(piece, from, self.obstacles())
    }

    /// The pieces of `color` that attack a square.
    pub(crate) fn attackers(&self, square: Square, color: Color) -> Bitboard {
        self.side_attackers(color).of(square, self.obstacles())
    }

    pub(super) fn side_attackers(&self, color: Color) -> Attackers<'_> {
        Attackers::new(self.variant().rules().attack_tables, &self.board, color)
    }

    /// What ends a slide: pieces and holes.
    pub(super) fn obstacles(&self) -> Bitboard {
        self.board.occupied() | self.variant().holes()
    }

    /// The kings, where the rules protect them from attack and capture.
    pub(super) fn royals(&self) -> Bitboard {
        if self.variant().has_check() {
            self.board.role(Role::King)
        } else {
            Bitboard::EMPTY
        }
    }

    pub(crate) fn royal_king(&self, color: Color) -> Option<Square> {
        (self.royals() & self.board.color(color)).first()
    }

    pub(super) fn checkers(&self, color: Color) -> Bitboard {
        self.royal_king(color)
            .map_or(Bitboard::EMPTY, |king| self.attackers(king, !color))
    }

    pub(super) fn in_check(&self, color: Color) -> bool {
        !self.checkers(color).is_empty()
    }
}

fn union<const N: usize>(directions: [PawnMoves; N]) -> Bitboard {
    directions
        .into_iter()
        .fold(Bitboard::EMPTY, |all, moves| all | moves.targets)
}
