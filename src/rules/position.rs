use super::geometry::pawn_attacks;
use super::turn::Turn;
use super::{Variant, castling};
use crate::board::{Board, Color, Piece, Placement, Role, Square, Squares};

/// A board and all else that the rules need to know: turn, castling rights, en passant and clocks.
///
/// It may be one that no move can be made in, such as a board being set up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
// Copied once a move, which is quickest in whole cache lines.
#[repr(align(64))]
pub struct Position {
    pub(super) board: Board,
    pub(super) state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub variant: Variant,
    pub side: Color,
    pub turn: Turn,
    pub moves_left: u64,
    /// The kings and rooks that may still castle.
    pub unmoved: Squares,
    /// The square behind a pawn that has just stepped twice, if an enemy pawn stands ready.
    pub en_passant: Option<Square>,
    pub halfmoves: u32,
    pub fullmoves: u32,
    /// The players are still filling their back ranks.
    pub placing: bool,
    /// Who has lost in a way that is the variant's own.
    pub loser: Option<Color>,
}

/// What a person may claim about a position. Rights that the board does not bear out are dropped.
pub struct Setup {
    pub variant: Variant,
    pub board: Board,
    /// `None` leaves the turn open.
    pub turn: Option<Color>,
    pub castling_rooks: Squares,
    pub en_passant: Option<Square>,
    pub halfmoves: u32,
    pub fullmoves: u32,
}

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
    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// Every piece with its square, from a1 to h8.
    ///
    /// ```
    /// assert_eq!(boardedit::Variant::STANDARD.start().pieces().count(), 32);
    /// ```
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let occupied = self.board.occupied();
        occupied.filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The rules it is played by.
    pub fn variant(&self) -> Variant {
        self.state.variant
    }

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
        let state = State {
            variant,
            side: Color::White,
            turn: turn.map_or(Turn::Open, |_| Turn::Settled),
            moves_left: 1,
            unmoved: castling::rights(&board, variant, castling_rooks),
            en_passant: None,
            halfmoves,
            fullmoves: fullmoves.max(1),
            placing: variant.is_being_placed(&board, fullmoves),
            loser: variant.loser_at_set_up(&board),
        };
        let mut position = Position { board, state };
        let only_black_in_check =
            position.in_check(Color::Black) && !position.in_check(Color::White);
        position.begin_turn(turn.unwrap_or(if only_black_in_check {
            Color::Black
        } else {
            Color::White
        }));
        position.state.en_passant =
            en_passant.filter(|&square| position.invites_en_passant(square));
        position
    }

    /// All that a board tells by itself. `homes` are the squares on which kings and rooks count as unmoved.
    pub(crate) fn bare(variant: Variant, board: Board, homes: Squares) -> Position {
        let at_start = variant.starts_with(&board);
        let castling_rooks =
            castling::rooks_at_home(&board, if at_start { Squares::NONE } else { homes });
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
            position.state.turn = Turn::Settled;
        }
        position
    }

    /// This position with other pieces, or another side to move.
    pub(crate) fn edited(&self, board: Board, turn: Option<Color>, homes: Squares) -> Position {
        let State {
            variant,
            fullmoves,
            side,
            moves_left,
            ..
        } = self.state;
        let turn = turn.or((!self.is_open()).then_some(side));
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

    /// This position part of the way through a turn of several moves.
    pub(crate) fn with_moves_left(mut self, moves: u64) -> Position {
        self.state.moves_left = moves.clamp(1, self.turn_length());
        self
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn moves_left(&self) -> u64 {
        self.state.moves_left
    }

    pub(crate) fn turn_length(&self) -> u64 {
        let earlier_turns = 2 * u64::from(self.state.fullmoves - 1) + self.side() as u64;
        self.variant()
            .rules()
            .turn_length
            .map_or(1, |length| length(earlier_turns))
    }

    pub(crate) fn halfmoves(&self) -> u32 {
        self.state.halfmoves
    }

    pub(crate) fn fullmoves(&self) -> u32 {
        self.state.fullmoves
    }

    /// The kings and rooks that may still castle.
    pub(crate) fn unmoved(&self) -> Squares {
        self.state.unmoved
    }

    /// The en passant square, also where the capture would expose the king.
    pub(crate) fn skipped_square(&self) -> Option<Square> {
        self.state.en_passant
    }

    /// The en passant square, only where the capture is legal.
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.state
            .en_passant
            .filter(|&square| self.can_capture_en_passant(square))
    }

    /// The pieces that `color` has yet to place.
    pub(crate) fn in_hand(&self, color: Color) -> impl Iterator<Item = Piece> {
        let missing = move |role| {
            self.variant()
                .to_place(role)
                .saturating_sub(self.board.pieces(color, role).len())
        };
        let roles = Role::ALL.into_iter().filter(|_| self.state.placing);
        roles.flat_map(move |role| std::iter::repeat_n(color.piece(role), missing(role)))
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot {
            placement: self.board.placement(),
            legal_en_passant: self.en_passant(),
            state: self.state,
        }
    }

    pub(super) fn begin_turn(&mut self, side: Color) {
        let nothing_to_place = self.state.placing && self.in_hand(side).next().is_none();
        self.state.side = if nothing_to_place { !side } else { side };
        self.state.moves_left = self.turn_length();
    }

    fn invites_en_passant(&self, square: Square) -> bool {
        let stepper = !self.side();
        let on_file = |rank| Square::at(square.file(), stepper.rank(rank));
        square == on_file(2)
            && pawn_attacks(stepper, square).meets(self.board.pieces(!stepper, Role::Pawn))
            && self.board.pieces(stepper, Role::Pawn).contains(on_file(3))
            && !self
                .board
                .occupied()
                .meets(Squares::of(on_file(1)).with(square))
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
