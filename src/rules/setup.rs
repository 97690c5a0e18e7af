//! Positions that are set up rather than played into.

use super::geometry::pawn_attacks;
use super::position::PositionState;
use super::turn::TurnState;
use super::{Position, Variant, castling};
use crate::board::{Bitboard, Board, Color, Role, Square};

/// What a person may claim about a position. Rights that the board does not bear out are dropped.
pub struct Setup {
    pub variant: Variant,
    pub board: Board,
    /// `None` leaves the turn open.
    pub turn: Option<Color>,
    pub castling_rooks: Bitboard,
    pub en_passant: Option<Square>,
    pub halfmoves: u32,
    pub fullmoves: u32,
}

impl Position {
    pub(crate) fn new(setup: Setup) -> Position {
        let Setup {
            variant,
            board,
            turn,
            castling_rooks,
            en_passant,
            halfmoves,
            fullmoves,
        } = setup;
        let state = PositionState {
            variant,
            side: Color::White,
            turn: turn.map_or(TurnState::Open, |_| TurnState::Settled),
            moves_left: 1,
            unmoved: castling::valid_rights(&board, variant, castling_rooks),
            en_passant: None,
            halfmoves,
            fullmoves: fullmoves.max(1),
            placing: variant.is_being_placed(&board, fullmoves),
            loser: variant.loser_at_set_up(&board),
        };
        let mut position = Position { board, state };
        let only_black_in_check =
            position.in_check(Color::Black) && !position.in_check(Color::White);
        let presumed = if only_black_in_check {
            Color::Black
        } else {
            Color::White
        };
        position.begin_turn(turn.unwrap_or(presumed));
        position.state.en_passant =
            en_passant.filter(|&square| position.invites_en_passant(square));
        position
    }

    /// All that a board tells by itself.
    pub(crate) fn from_board(variant: Variant, board: Board) -> Position {
        Position::bare(variant, board, Bitboard::EMPTY)
    }

    /// As `from_board`, where `homes` are the squares on which kings and rooks count as unmoved.
    pub(crate) fn bare(variant: Variant, board: Board, homes: Bitboard) -> Position {
        let at_start = variant.starts_with(&board);
        let castling_rooks =
            castling::rooks_at_home(&board, if at_start { Bitboard::EMPTY } else { homes });
        let turn = at_start.then_some(Color::White);
        let mut position = Position::new(Setup {
            variant,
            board,
            turn,
            castling_rooks,
            en_passant: None,
            halfmoves: 0,
            fullmoves: 1,
        });
        if position.is_check() {
            position.settle_turn();
        }
        position
    }

    /// This position with other pieces, or another side to move.
    pub(crate) fn edited(&self, board: Board, turn: Option<Color>, homes: Bitboard) -> Position {
        let PositionState {
            variant,
            fullmoves,
            side,
            moves_left,
            ..
        } = self.state;
        let turn = turn.or(self.settled_turn());
        let castling_rooks = castling::rooks_at_home(&board, homes);
        let position = Position::new(Setup {
            variant,
            board,
            turn,
            castling_rooks,
            en_passant: None,
            halfmoves: 0,
            fullmoves,
        });
        if turn == Some(side) {
            position.with_moves_left(moves_left)
        } else {
            position
        }
    }

    /// This position as an edit of `before`, whose placing it does not end.
    pub(crate) fn after_edit_of(self, before: &Position) -> Position {
        if before.is_placing() {
            self.still_placing()
        } else {
            self
        }
    }

    /// This position with the back ranks yet to be filled, if a king is missing and the pieces
    /// there could have been placed. With both kings it can be played as it is.
    pub(crate) fn still_placing(mut self) -> Position {
        let lacks_king = self.board.role(Role::King).len() < 2;
        if !self.state.placing && lacks_king && self.variant().can_place_on(&self.board) {
            self.state.placing = true;
            self.begin_turn(self.side());
        }
        self
    }

    pub(crate) fn is_placing(&self) -> bool {
        self.state.placing
    }

    /// Whether the placing goes on though a FEN of this position would not show that.
    pub(crate) fn is_placing_after_edit(&self) -> bool {
        self.state.placing
            && !self
                .variant()
                .is_being_placed(&self.board, self.state.fullmoves)
    }

    /// This position part of the way through a turn of several moves.
    pub(crate) fn with_moves_left(mut self, moves: u64) -> Position {
        self.state.moves_left = moves.clamp(1, self.turn_length());
        self
    }

    fn invites_en_passant(&self, square: Square) -> bool {
        let stepper = !self.side();
        let on_file = |rank| Square::at(square.file(), stepper.rank(rank));
        let crossed = Bitboard::of(on_file(1)).with(square);
        square == on_file(2)
            && pawn_attacks(stepper, square).meets(self.board.pieces(!stepper, Role::Pawn))
            && self.board.pieces(stepper, Role::Pawn).contains(on_file(3))
            && !self.board.occupied().meets(crossed)
    }
}
