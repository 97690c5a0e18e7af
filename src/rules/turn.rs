//! Whose move it is. Every rule goes by `side`, which is always definite.
//!
//! A bare board does not say who moves. Its turn is open: `side` is then a
//! presumption, and the first move settles it.

use std::borrow::Cow;

use super::{Move, Outcome, Position};
use crate::board::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TurnState {
    Settled,
    Open,
}

/// How strictly moves are judged. Geometry and king safety hold in both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Strict,
    /// Either side may move, and kings may be missing.
    Free,
}

impl Position {
    /// The side that the rules judge moves for.
    pub(crate) fn side(&self) -> Color {
        self.state.side
    }

    /// Whether nothing has settled the turn. A check tells whose move it is,
    /// but on a board being set up it may pass.
    pub(crate) fn is_open(&self) -> bool {
        self.state.turn != TurnState::Settled
    }

    /// The side to move, if a move or the user has settled it.
    pub(super) fn settled_turn(&self) -> Option<Color> {
        (!self.is_open()).then_some(self.side())
    }

    pub(super) fn settle_turn(&mut self) {
        self.state.turn = TurnState::Settled;
    }

    /// The outcome that forbids further moves. A side that is only presumed to have the move is
    /// not stalemated.
    pub(crate) fn ending(&self) -> Option<Outcome> {
        self.ending_for_side()
            .filter(|_| self.turn().is_some() || self.has_a_loser())
    }

    /// Whether `side` may move: in turn, on an open turn, or in free mode.
    pub(crate) fn may_move(&self, side: Color, mode: Mode) -> bool {
        side == self.side() || mode == Mode::Free || self.turn().is_none()
    }

    /// The position as the maker of a move finds it.
    pub(crate) fn for_move(&self, mv: Move) -> Cow<'_, Position> {
        self.settled_for(self.owner(mv))
    }

    /// The position as the maker of a move finds it, if that side may move. Otherwise the position
    /// is unchanged, and `judge` will refuse the move.
    pub(crate) fn for_attempt(&self, mv: Move, mode: Mode) -> Cow<'_, Position> {
        if self.may_move(self.owner(mv), mode) {
            self.for_move(mv)
        } else {
            Cow::Borrowed(self)
        }
    }

    /// This position with the turn settled for `side`, borrowed if that changes nothing.
    pub(crate) fn settled_for(&self, side: Color) -> Cow<'_, Position> {
        if side == self.side() && !self.is_open() {
            return Cow::Borrowed(self);
        }
        let mut position = self.clone();
        position.settle_turn();
        position.hand_to(side);
        Cow::Owned(position)
    }

    /// Takes an open turn to be `side`'s, and leaves it open.
    pub(crate) fn presume(&mut self, side: Color) {
        if self.turn().is_none() {
            self.hand_to(side);
        }
    }

    /// The position with the turn that a sheet states. A stated turn outweighs the custom that
    /// gives White the start position, but not a check.
    pub(crate) fn said_to_be(self, side: Option<Color>) -> Position {
        let Some(side) = side.filter(|&side| side != self.side() && !self.is_check()) else {
            return self;
        };
        let mut position = self.reopened();
        position.hand_to(side);
        position
    }

    pub(crate) fn reopened(mut self) -> Position {
        self.state.turn = TurnState::Open;
        self
    }

    /// Whose piece a move is made with.
    pub(crate) fn owner(&self, mv: Move) -> Color {
        let owner = match mv {
            Move::Piece { from, .. } => self.piece_at(from).map(|piece| piece.color),
            Move::Place { to, .. } => Color::BOTH
                .into_iter()
                .find(|color| color.rank(0) == to.rank()),
            Move::Pass => None,
        };
        owner.unwrap_or(self.side())
    }

    /// Passes the turn on, unless it has more moves in it. Giving check ends any turn.
    #[inline(always)]
    pub(super) fn end_move(&mut self) {
        let mover = self.side();
        if self.state.moves_left > 1 && !self.in_check(!mover) {
            self.state.moves_left -= 1;
            self.state.en_passant = None;
            return;
        }
        let completed = u32::from(mover == Color::Black);
        self.state.fullmoves = self.state.fullmoves.saturating_add(completed);
        self.begin_turn(!mover);
    }

    pub(super) fn begin_turn(&mut self, side: Color) {
        let nothing_to_place = self.state.placing && self.in_hand(side).next().is_none();
        self.state.side = if nothing_to_place { !side } else { side };
        self.state.moves_left = self.turn_length();
    }

    fn hand_to(&mut self, side: Color) {
        if side != self.side() {
            self.state.en_passant = None;
            self.begin_turn(side);
        }
    }
}
