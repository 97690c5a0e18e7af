//! Positions packed small, to be remembered and compared.

use super::position::State;
use super::{Position, Variant};
use crate::board::{Color, Placement, Square, Squares};

/// A position at a sixth of the size, for a game to remember.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    placement: Placement,
    legal_en_passant: Option<Square>,
    state: State,
}

/// The pieces, the side to move and the possible moves: what the repetition rules call a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Essence {
    placement: Placement,
    side: Color,
    unmoved: Squares,
    en_passant: Option<Square>,
}

impl Position {
    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot {
            placement: self.board.placement(),
            legal_en_passant: self.en_passant(),
            state: self.state,
        }
    }
}

impl Snapshot {
    pub fn position(&self) -> Position {
        Position {
            board: self.placement.into(),
            state: self.state,
        }
    }

    pub fn placement(&self) -> Placement {
        self.placement
    }

    pub fn variant(&self) -> Variant {
        self.state.variant
    }

    pub fn side(&self) -> Color {
        self.state.side
    }

    pub fn fullmoves(&self) -> u32 {
        self.state.fullmoves
    }

    pub fn essence(&self) -> Essence {
        Essence {
            placement: self.placement,
            side: self.state.side,
            unmoved: self.state.unmoved,
            en_passant: self.legal_en_passant,
        }
    }
}
