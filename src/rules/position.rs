//! `Position`: what it holds, and all that the rules answer about it in public. Its text forms are
//! in `notation`.

use super::turn::TurnState;
use super::{
    CastlingSide, Impossibility, Mode, Move, Outcome, PositionError, Reason, Refusal, Variant,
};
use crate::board::{Bitboard, Board, Color, Piece, PlacedPiece, Placement, Role, Square};
use crate::error::ErrorKind;

/// A board and all else that the rules need to know: turn, castling rights, en passant and clocks.
///
/// A position need not be playable: a board being set up is one too.
///
/// ```
/// let start = boardedit::Variant::STANDARD.start();
/// let after = start.play(start.parse_move("e4")?)?;
/// assert_ne!(after, start);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
// Copied once a move, which is quickest in whole cache lines.
#[repr(align(64))]
pub struct Position {
    pub(super) board: Board,
    pub(super) state: PositionState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PositionState {
    pub variant: Variant,
    pub side: Color,
    pub turn: TurnState,
    pub moves_left: u64,
    /// The kings and rooks that may still castle.
    pub unmoved: Bitboard,
    /// The square behind a pawn that has just stepped twice, if an enemy pawn stands ready.
    pub en_passant: Option<Square>,
    pub halfmoves: u32,
    pub fullmoves: u32,
    /// The players are still filling their back ranks.
    pub placing: bool,
    /// Who has lost in a way that is the variant's own.
    pub loser: Option<Color>,
}

impl Position {
    /// A position of standard chess from the numbers of a board file, with rank 8 first. Kings and
    /// rooks on their home squares may castle.
    ///
    /// ```
    /// use boardedit::{Color, Position, Variant};
    ///
    /// let start = Variant::STANDARD.start();
    /// assert_eq!(start.cells()[0], [-4, -2, -3, -5, -6, -3, -2, -4]);
    /// assert_eq!(Position::from_cells(start.cells(), Color::White)?, start);
    /// # Ok::<(), boardedit::CellError>(())
    /// ```
    pub fn from_cells(cells: [[i8; 8]; 8], turn: Color) -> Result<Position, CellError> {
        let mut board = Board::empty();
        for square in Bitboard::ALL {
            let number = cells[usize::from(7 - square.rank())][usize::from(square.file())];
            if number != 0 {
                let piece = Piece::from_number(number).ok_or(CellError { square, number })?;
                board.insert(square, piece);
            }
        }
        let bare = Position::from_board(Variant::STANDARD, board);
        Ok(bare.settled_for(turn).into_owned())
    }

    /// The numbers of a board file, with rank 8 first.
    pub fn cells(&self) -> [[i8; 8]; 8] {
        let mut cells = [[0; 8]; 8];
        for (square, piece) in self.pieces() {
            cells[usize::from(7 - square.rank())][usize::from(square.file())] = piece.number();
        }
        cells
    }

    /// The piece on a square.
    ///
    /// ```
    /// let start = boardedit::Variant::STANDARD.start();
    /// assert_eq!(start.piece_at("d8".parse()?).unwrap().to_string(), "black queen");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

    /// The rules that the position is played by.
    ///
    /// ```
    /// let start = boardedit::Variant::STANDARD.start();
    /// assert_eq!(start.variant().name(), "standard");
    /// ```
    pub fn variant(&self) -> Variant {
        self.state.variant
    }

    /// The side to move, or `None` while the board alone does not tell.
    ///
    /// ```
    /// use boardedit::{Color, Variant};
    ///
    /// assert_eq!(Variant::STANDARD.start().turn(), Some(Color::White));
    /// ```
    pub fn turn(&self) -> Option<Color> {
        (!self.is_open() || self.is_check()).then_some(self.side())
    }

    /// Whether `color` still has the right to castle on a side, even if it cannot use it now.
    pub fn can_castle(&self, color: Color, side: CastlingSide) -> bool {
        self.castles(color).any(|castle| castle.wing() == side)
    }

    /// The square on which a pawn can be captured en passant, if that capture is legal.
    pub fn en_passant(&self) -> Option<Square> {
        self.state
            .en_passant
            .filter(|&square| self.can_capture_en_passant(square))
    }

    /// The half-moves since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.state.halfmoves
    }

    /// The number of the move to be made, from 1. It grows after Black's turn.
    pub fn fullmove_number(&self) -> u32 {
        self.state.fullmoves
    }

    /// How many moves this turn has in all: 1, except in a variant with longer turns.
    pub fn turn_length(&self) -> u64 {
        let earlier_turns = 2 * u64::from(self.state.fullmoves - 1) + self.side() as u64;
        self.variant()
            .rules()
            .turn_length
            .map_or(1, |length| length(earlier_turns))
    }

    /// How many moves of this turn are still to be made.
    pub fn moves_left(&self) -> u64 {
        self.state.moves_left
    }

    /// The pieces that `color` has yet to place, in a variant that starts that way.
    pub fn in_hand(&self, color: Color) -> impl Iterator<Item = Piece> {
        let missing = move |role| {
            self.variant()
                .to_place(role)
                .saturating_sub(self.board.pieces(color, role).len())
        };
        let roles = Role::ALL.into_iter().filter(|_| self.state.placing);
        roles.flat_map(move |role| std::iter::repeat_n(color.piece(role), missing(role)))
    }

    /// The squares that the piece on `from` attacks or defends, from a1 to h8.
    pub fn attacks_from(&self, from: Square) -> impl Iterator<Item = Square> + use<> {
        let attacks = self.piece_at(from).map(|piece| self.attacks(from, piece));
        attacks.unwrap_or_default() - self.variant().holes()
    }

    /// The squares of `color`'s pieces that attack or defend `to`, pinned ones too.
    pub fn attacks_to(&self, to: Square, color: Color) -> impl Iterator<Item = Square> + use<> {
        self.attackers(to, color)
    }

    /// Why no move can be made here. A valid position has no errors.
    pub fn errors(&self) -> Vec<PositionError> {
        self.problems(Mode::Strict)
    }

    /// The signs that no game could have reached this position. They forbid no move.
    pub fn impossibilities(&self) -> Vec<Impossibility> {
        let material = Color::BOTH.map(|side| self.too_much_material(side));
        let signs = material.into_iter().chain([self.impossible_check()]);
        signs.flatten().map(Impossibility).collect()
    }

    /// Whether the side to move is in check.
    ///
    /// ```
    /// assert!(boardedit::Position::from_fen("R3k3/8/8/8/8/8/8/4K3 b - -")?.is_check());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_check(&self) -> bool {
        self.in_check(self.side())
    }

    /// Whether the side to move is checkmated. A variant's own way to lose is no checkmate;
    /// [`Position::outcome`] has every ending.
    ///
    /// ```
    /// assert!(boardedit::Position::from_fen("R3k3/8/4K3/8/8/8/8/8 b - -")?.is_checkmate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_checkmate(&self) -> bool {
        self.ending()
            .is_some_and(|ending| ending.reason == Reason::Checkmate)
    }

    /// Whether the side to move is stalemated. Nobody is while the turn is open.
    pub fn is_stalemate(&self) -> bool {
        self.ending()
            .is_some_and(|ending| ending.reason == Reason::Stalemate)
    }

    /// Whether a move captures a piece, en passant too. The move is not judged.
    ///
    /// ```
    /// let position = boardedit::Position::from_fen("4k3/8/8/3pP3/8/8/8/4K3 w - d6")?;
    /// assert!(position.is_capture(position.parse_move("exd6")?));
    /// assert!(!position.is_capture(position.parse_move("e6")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_capture(&self, mv: Move) -> bool {
        let victim = self.for_move(mv).victim(mv);
        victim.is_some_and(|victim| victim.color != self.owner(mv))
    }

    /// Whether a move captures en passant. The move is not judged.
    pub fn is_en_passant(&self, mv: Move) -> bool {
        self.is_capture(mv) && mv.target().is_some_and(|to| self.piece_at(to).is_none())
    }

    /// Whether a move castles. The move is not judged.
    pub fn is_castling(&self, mv: Move) -> bool {
        let effect = self.for_move(mv).effect_of(mv);
        effect.is_some_and(|effect| effect.castle.is_some())
    }

    /// The result that this position shows by itself. [`Game::outcome`](crate::Game::outcome)
    /// also knows of repetitions, move counts and resignations.
    ///
    /// ```
    /// let mate = boardedit::Position::from_fen("R3k3/8/4K3/8/8/8/8/8 b - -")?;
    /// assert_eq!(mate.outcome().unwrap().to_string(), "White wins by checkmate");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().or_else(|| {
            self.is_insufficient_material()
                .then_some(Outcome::draw(Reason::InsufficientMaterial))
        })
    }

    /// The legal moves, in no particular order. White's, while the turn is open.
    ///
    /// ```
    /// assert_eq!(boardedit::Variant::STANDARD.start().legal_moves().len(), 20);
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_move_set(|set| moves.extend(set.moves()));
        moves
    }

    /// The legal move from one square to another. A promotion that is not named is to a queen.
    pub fn move_between(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, Refusal> {
        self.require_playable(Mode::Strict)?;
        let mv = Move::Piece {
            from,
            to,
            promotion,
            drop: None,
        };
        self.for_attempt(mv, Mode::Strict).judge(mv)
    }

    /// The position after a move, or why it cannot be played.
    ///
    /// ```
    /// let start = boardedit::Variant::STANDARD.start();
    /// let e4 = start.parse_move("e4")?;
    /// assert_eq!(start.play(e4)?.play(e4).unwrap_err().code(), "no-piece");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&self, mv: Move) -> Result<Position, Refusal> {
        self.require_playable(Mode::Strict)?;
        let position = self.for_attempt(mv, Mode::Strict);
        Ok(position.after(position.judge(mv)?))
    }

    /// Counts the ways to play `depth` moves from here.
    ///
    /// ```
    /// assert_eq!(boardedit::Variant::STANDARD.start().perft(3), 8902);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        let mut paths = 0;
        match depth {
            0 => return 1,
            1 => return self.count_moves(),
            _ => self.each_move_set(|set| {
                for mv in set.moves() {
                    let mut next = self.clone();
                    next.make(mv);
                    paths += match depth {
                        2 => next.count_moves(),
                        _ => next.perft(depth - 1),
                    };
                }
            }),
        }
        paths
    }
}

impl Position {
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn placed(&self, square: Square) -> Option<PlacedPiece> {
        self.piece_at(square)
            .map(|piece| PlacedPiece { piece, square })
    }

    pub(super) fn first_of(&self, squares: Bitboard) -> Option<PlacedPiece> {
        self.placed(squares.first()?)
    }

    /// The kings and rooks that may still castle.
    pub(crate) fn unmoved(&self) -> Bitboard {
        self.state.unmoved
    }

    /// The en passant square, also where the capture would expose the king.
    pub(crate) fn skipped_square(&self) -> Option<Square> {
        self.state.en_passant
    }

    pub(crate) fn pack(&self) -> PackedPosition {
        PackedPosition {
            placement: self.board.placement(),
            legal_en_passant: self.en_passant(),
            state: self.state,
        }
    }
}

/// A cell whose number stands for no piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{number} on {square} is no piece; use -6 to 6")]
#[non_exhaustive]
pub struct CellError {
    /// The cell's square.
    pub square: Square,
    /// What the cell holds.
    pub number: i8,
}

impl CellError {
    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        ErrorKind::BadBoard
    }
}

/// A position at a sixth of the size, for a game to remember.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PackedPosition {
    placement: Placement,
    legal_en_passant: Option<Square>,
    state: PositionState,
}

/// The pieces, the side to move and the possible moves: what the repetition rules call a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RepetitionKey {
    placement: Placement,
    side: Color,
    unmoved: Bitboard,
    en_passant: Option<Square>,
}

impl PackedPosition {
    pub fn unpack(&self) -> Position {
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

    pub fn fullmove_number(&self) -> u32 {
        self.state.fullmoves
    }

    pub fn repetition_key(&self) -> RepetitionKey {
        RepetitionKey {
            placement: self.placement,
            side: self.state.side,
            unmoved: self.state.unmoved,
            en_passant: self.legal_en_passant,
        }
    }
}
