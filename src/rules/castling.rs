//! Castling from any squares, of which the classical kind is one case.

use std::fmt;

use super::effect::Effect;
use super::geometry::between;
use super::refusal::Standing;
use super::variant::Castling;
use super::{Move, Position, Variant};
use crate::board::{Board, Color, Piece, Role, Square, Squares};

const KING_FILE: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wing {
    Kingside,
    Queenside,
}

/// The condition of castling that fails.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Hindrance {
    #[error("there is no castling in {0}")]
    NotInVariant(Variant),
    #[error("the king or that rook has moved, or is not on its starting square")]
    NoRight,
    #[error("{0} is in the way")]
    Blocked(Standing),
    #[error("the king is in check from {0}")]
    InCheck(Standing),
    #[error("the king would cross {0}, which {1} attacks")]
    Crosses(Square, Standing),
    #[error("the king would land on {0}, which {1} attacks")]
    Lands(Square, Standing),
}

impl Wing {
    pub fn of(king: Square, toward: Square) -> Wing {
        if toward.file() > king.file() {
            Wing::Kingside
        } else {
            Wing::Queenside
        }
    }

    /// The rook on this side of the king that stands farthest from it.
    pub fn outermost(self, king: Square, rooks: Squares) -> Option<Square> {
        let rooks =
            (rooks & Squares::rank(king.rank())).filter(|&rook| Wing::of(king, rook) == self);
        rooks.max_by_key(|rook| rook.file().abs_diff(king.file()))
    }

    /// Where king and rook end up.
    fn ends(self, rank: u8) -> (Square, Square) {
        match self {
            Wing::Kingside => (Square::at(6, rank), Square::at(5, rank)),
            Wing::Queenside => (Square::at(2, rank), Square::at(3, rank)),
        }
    }
}

impl fmt::Display for Wing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Wing::Kingside => "O-O",
            Wing::Queenside => "O-O-O",
        })
    }
}

/// The king that could castle with `color`'s rooks, if it stands where the variant allows.
pub fn home_king(board: &Board, variant: Variant, color: Color) -> Option<Square> {
    (board.pieces(color, Role::King) & back_rank(color) & variant.castling_files(Role::King))
        .first()
}

/// The claimed rooks that can castle, at most one a wing, together with their kings.
pub(super) fn rights(board: &Board, variant: Variant, claimed: Squares) -> Squares {
    let mut unmoved = Squares::NONE;
    for color in Color::BOTH {
        let Some(king) = home_king(board, variant, color) else {
            continue;
        };
        let rooks = claimed & board.pieces(color, Role::Rook) & variant.castling_files(Role::Rook);
        for rook in [Wing::Kingside, Wing::Queenside]
            .into_iter()
            .filter_map(|wing| wing.outermost(king, rooks))
        {
            unmoved = unmoved.with(king).with(rook);
        }
    }
    unmoved
}

/// The rooks to claim for a board that was set up: those on `homes`, if their king is too.
/// With no homes to go by, any square that the variant allows is one.
pub(super) fn rooks_at_home(board: &Board, homes: Squares) -> Squares {
    let homes = if homes.is_empty() {
        Squares::BACK_RANKS
    } else {
        homes
    };
    let sides = Color::BOTH
        .into_iter()
        .filter(|&color| homes.meets(board.pieces(color, Role::King)));
    sides.fold(Squares::NONE, |rooks, color| {
        rooks | board.pieces(color, Role::Rook) & homes
    })
}

/// Drops a king left without rooks and rooks left without their king, so that equal rights compare equal.
pub(super) fn remaining(board: &Board, unmoved: Squares) -> Squares {
    let sides = Color::BOTH
        .map(|color| unmoved & back_rank(color))
        .into_iter();
    sides
        .filter(|side| side.has_several() && side.meets(board.role(Role::King)))
        .fold(Squares::NONE, |a, b| a | b)
}

pub(super) fn effect(piece: Piece, king: Square, rook: Square) -> Effect {
    let (king_end, rook_end) = Wing::of(king, rook).ends(king.rank());
    Effect {
        piece,
        from: king,
        landing: Some(king_end),
        victim: None,
        drop: None,
        rook: Some((rook, rook_end)),
    }
}

fn back_rank(color: Color) -> Squares {
    Squares::rank(color.rank(0))
}

impl Variant {
    fn castling_files(self, role: Role) -> Squares {
        match (self.rules().castling, role) {
            (Castling::Never, _) => Squares::NONE,
            (Castling::FromAnyFile, _) => Squares::ALL,
            (Castling::Classical, Role::King) => Squares::file(KING_FILE),
            (Castling::Classical, _) => Squares::file(0) | Squares::file(7),
        }
    }
}

impl Position {
    /// Each king and rook of the side to move that still have the right.
    pub(super) fn castlings(&self) -> impl Iterator<Item = (Square, Square)> {
        let unmoved = self.state.unmoved & self.board.color(self.side());
        let king = (unmoved & self.board.role(Role::King)).first();
        (unmoved & self.board.role(Role::Rook)).filter_map(move |rook| Some((king?, rook)))
    }

    /// The square that the king's move is written to.
    pub(super) fn castling_target(&self, king: Square, rook: Square) -> Square {
        match self.variant().rules().castling {
            Castling::FromAnyFile => rook,
            _ => Wing::of(king, rook).ends(king.rank()).0,
        }
    }

    /// The rook that castles, if this move is castling.
    #[inline(always)]
    pub(crate) fn castling_rook(&self, from: Square, to: Square) -> Option<Square> {
        if !self.state.unmoved.contains(from) {
            return None;
        }
        let found = self
            .castlings()
            .find(|&(king, rook)| king == from && self.castling_target(king, rook) == to);
        found.map(|(_, rook)| rook)
    }

    /// The wing that a king's move asks to castle on, whether or not it may.
    pub(super) fn castling_attempt(&self, from: Square, to: Square) -> Option<Wing> {
        let side = self.side();
        let wing = Wing::of(from, to);
        let written_so = match self.variant().rules().castling {
            Castling::FromAnyFile => {
                (self.board.pieces(side, Role::Rook) & back_rank(side)).contains(to)
            }
            _ => from.file() == KING_FILE && to == wing.ends(from.rank()).0,
        };
        (written_so && (self.board.pieces(side, Role::King) & back_rank(side)).contains(from))
            .then_some(wing)
    }

    /// Castling on a wing, if every condition holds.
    pub(super) fn castle(&self, wing: Wing) -> Result<Move, Hindrance> {
        if self.variant().rules().castling == Castling::Never {
            return Err(Hindrance::NotInVariant(self.variant()));
        }
        let found = self
            .castlings()
            .find(|&(king, rook)| Wing::of(king, rook) == wing);
        let (king, rook) = found.ok_or(Hindrance::NoRight)?;
        let blocked = self
            .first_of(self.castling_blockers(king, rook))
            .map(Hindrance::Blocked);
        let hindrance = blocked.or_else(|| self.castling_danger(king, rook));
        hindrance.map_or(Ok(Move::plain(king, self.castling_target(king, rook))), Err)
    }

    /// The pieces that stand where king or rook has to go.
    #[inline(always)]
    pub(super) fn castling_blockers(&self, king: Square, rook: Square) -> Squares {
        let (king_end, rook_end) = Wing::of(king, rook).ends(king.rank());
        let paths = between(king, king_end).with(king_end) | between(rook, rook_end).with(rook_end);
        paths & (self.obstacles() - Squares::of(king).with(rook))
    }

    /// The first attack that the king would meet, from its square to its last.
    #[inline(never)]
    pub(super) fn castling_danger(&self, king: Square, rook: Square) -> Option<Hindrance> {
        let side = self.side();
        let effect = effect(side.piece(Role::King), king, rook);
        let king_end = effect.landing.filter(|_| self.variant().has_check())?;
        for square in between(king, king_end).with(king) {
            if let Some(attacker) = self.first_of(self.attackers(square, !side)) {
                let checker = self.first_of(self.checkers(side));
                return Some(
                    checker.map_or(Hindrance::Crosses(square, attacker), Hindrance::InCheck),
                );
            }
        }
        Some(Hindrance::Lands(
            king_end,
            self.first_of(self.king_attackers(&effect))?,
        ))
    }
}
