//! What a piece reaches and who attacks a square, before any thought of king safety.

use super::Position;
use super::geometry::{self, Ride};
use crate::board::{Color, Piece, Role, Square, Squares};

impl Position {
    /// The squares a piece can move to or capture on, castling aside.
    #[inline(always)]
    pub(super) fn reach(&self, from: Square, piece: Piece) -> Squares {
        let reach = if piece.role == Role::Pawn {
            let prey = self.board.color(!piece.color) | self.state.en_passant.into();
            geometry::pawn_steps(piece.color, from, self.board.occupied())
                | geometry::pawn_attacks(piece.color, from) & prey
        } else {
            self.attacks(from, piece)
        };
        reach - self.board.color(piece.color) - self.royals()
    }

    /// The squares a piece would reach with nothing in its way and something to capture everywhere.
    pub(super) fn range(&self, from: Square, piece: Piece) -> Squares {
        let attacks = self.variant().rules().army.attacks(piece, from, Squares::NONE);
        match piece.role {
            Role::Pawn => attacks | geometry::pawn_steps(piece.color, from, Squares::NONE),
            _ => attacks,
        }
    }

    #[inline(always)]
    pub(crate) fn attacks(&self, from: Square, piece: Piece) -> Squares {
        self.variant().rules().army.attacks(piece, from, self.obstacles())
    }

    /// The pieces of `color` that attack a square.
    pub(crate) fn attackers(&self, square: Square, color: Color) -> Squares {
        self.attackers_amid(square, color, self.obstacles())
    }

    /// As `attackers`, were `obstacles` what stops a ride.
    #[inline(always)]
    pub(super) fn attackers_amid(&self, square: Square, color: Color, obstacles: Squares) -> Squares {
        let mut attackers = self.leapers(square, color);
        for ride in Ride::BOTH {
            let riders = self.riders(ride, color);
            if ride.rays(square).meets(riders) {
                attackers |= ride.attacks(square, obstacles) & riders;
            }
        }
        attackers
    }

    /// The pieces of `color` that attack a square whatever stands between.
    #[inline(always)]
    pub(super) fn leapers(&self, square: Square, color: Color) -> Squares {
        let army = &self.variant().rules().army;
        let pawns = geometry::pawn_attacks(!color, square) & self.board.role(Role::Pawn);
        let of_role = |&role| army.movement(role).leaps(square) & self.board.role(role);
        Role::ALL[1..].iter().map(of_role).fold(pawns, |all, some| all | some) & self.board.color(color)
    }

    #[inline(always)]
    pub(super) fn riders(&self, ride: Ride, color: Color) -> Squares {
        let army = &self.variant().rules().army;
        let roles = Role::ALL[1..].iter().filter(|&&role| army.movement(role).rides(ride));
        roles.fold(Squares::NONE, |all, &role| all | self.board.role(role)) & self.board.color(color)
    }

    /// What ends a ride: pieces and holes.
    pub(super) fn obstacles(&self) -> Squares {
        self.board.occupied() | self.variant().holes()
    }

    /// The kings, where the rules protect them from attack and capture.
    pub(super) fn royals(&self) -> Squares {
        if self.variant().has_check() { self.board.role(Role::King) } else { Squares::NONE }
    }

    pub(crate) fn royal_king(&self, color: Color) -> Option<Square> {
        (self.royals() & self.board.color(color)).first()
    }

    pub(super) fn checkers(&self, color: Color) -> Squares {
        self.royal_king(color).map_or(Squares::NONE, |king| self.attackers(king, !color))
    }

    pub(super) fn in_check(&self, color: Color) -> bool {
        !self.checkers(color).is_empty()
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.in_check(self.side())
    }
}
