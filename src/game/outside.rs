//! Following a board that another program has changed, by the likeliest explanation.

use super::notice::HandMoveError;
use super::{Beginning, Game, GameError, GameErrorKind, Notice, Origin, Step};
use crate::board::{Bitboard, Board, Placement};
use crate::notation::{MoveInput, ParsedMove};
use crate::rules::{Mode, Move, Position, Variant};

/// Two castlings change as many squares as two moves can.
const MOST_CHANGED_BY_TWO_MOVES: usize = 8;

impl Game {
    /// Brings the game to where the pieces stand as in `shown`, as if a board file had been
    /// edited: by one move, back or across to a position that it has, by two moves, or else as a
    /// new set-up. [`Game::take_remarks`] says which.
    pub fn follow(&mut self, shown: &Position) -> Result<(), GameError> {
        self.follow_board(shown.board())?;
        match shown.turn() {
            Some(side) if self.position.turn().is_none() => self.set_turn(side),
            _ => Ok(()),
        }
    }

    pub(crate) fn follow_board(&mut self, board: &Board) -> Result<(), GameErrorKind> {
        if self.timeline.is_blank() {
            let position = Position::from_board(Variant::STANDARD, board.clone());
            let position = position.said_to_be(self.stated_turn);
            return self.take(Beginning::new(Origin::Found, &position).into());
        } else if board == self.position.board() {
            return Ok(());
        }
        let placement = board.placement();
        let shows = |index| self.tree[index].position.placement() == placement;
        let moves = self.moves_to(board, Mode::Strict);
        let next_undone = self.timeline.undone.last().and_then(|it| it.step.played());

        if next_undone.is_some_and(|mv| moves.contains(&mv)) {
            self.redo_for_sheet(1)
        } else if let Some(&mv) = moves.first() {
            self.play_by_hand(&[mv])
        } else if let Some((node, steps_ago)) =
            (self.checkpoints.iter().rev().map(|it| it.present).zip(1..)).find(|it| shows(it.0))
        {
            self.tell(Notice::Restored { steps_ago });
            self.take(Step::Revisit(node))
        } else if let Some(steps) = self.undone_steps_to(placement) {
            self.redo_for_sheet(steps)
        } else if let Some(node) = self.tree.indices().rfind(|&index| shows(index)) {
            self.take(Step::Revisit(node))?;
            let after = self.last_move().map(|_| self.present().to_string());
            self.tell(Notice::Elsewhere { after });
            Ok(())
        } else if let Some(pair) = self.only_pair_to(board) {
            self.play_by_hand(&pair)
        } else {
            self.set_up(board)
        }
    }

    /// Whether the present is a board that has just been found in the file, and no move led to.
    pub(crate) fn is_freshly_set_up(&self) -> bool {
        let last = self.timeline.unstored().last();
        last.is_some_and(|last| matches!(last.step, Step::Begin(_) | Step::SetUp(_)))
    }

    /// The legal moves after which the pieces stand as on `board`. Some variants have more than
    /// one.
    pub(crate) fn moves_to(&self, board: &Board, mode: Mode) -> Vec<Move> {
        let mut moves = self.acceptable_moves(mode);
        moves.retain(|&mv| self.position.for_move(mv).after(mv).board() == board);
        moves.sort_by_cached_key(Move::to_string);
        moves
    }

    /// Every from-to move that would be accepted, which on an open turn is either side's.
    fn acceptable_moves(&self, mode: Mode) -> Vec<Move> {
        match self.position.turn() {
            _ if self.position.require_valid(mode).is_err() => Vec::new(),
            Some(_) => self.legal_moves(mode),
            None => self.legal_moves(Mode::Free),
        }
    }

    /// A sheet cannot show a result or a new game, so those stay undone if they can.
    fn undone_steps_to(&self, placement: Placement) -> Option<usize> {
        let mut found = None;
        for (undone, steps) in self.timeline.undone.iter().rev().zip(1..) {
            if found.is_some()
                && matches!(
                    undone.step,
                    Step::End(_) | Step::SetResult(_) | Step::Begin(_)
                )
            {
                break;
            } else if undone.after == placement {
                found = Some(steps);
            }
        }
        found
    }

    fn only_pair_to(&self, board: &Board) -> Option<[Move; 2]> {
        if self.changed_on(board).len() > MOST_CHANGED_BY_TWO_MOVES {
            return None;
        }
        let mut pairs = Vec::new();
        for first in self.acceptable_moves(Mode::Strict) {
            let between = self.position.for_move(first).after(first);
            if between.require_playable(Mode::Strict).is_ok() {
                let replies = between.legal_moves().into_iter();
                let fitting = replies.filter(|&reply| between.after(reply).board() == board);
                pairs.extend(fitting.map(|reply| [first, reply]));
            }
        }
        pairs.pop().filter(|_| pairs.is_empty())
    }

    fn redo_for_sheet(&mut self, steps: usize) -> Result<(), GameErrorKind> {
        let names = self.timeline.name_next(steps);
        self.tell(Notice::Redone { steps, names });
        Ok(self.go_to_step(self.timeline.present() + steps)?)
    }

    fn play_by_hand(&mut self, moves: &[Move]) -> Result<(), GameErrorKind> {
        let mut sans = Vec::new();
        for &mv in moves {
            sans.push(self.position.san(mv));
            self.take(Step::HandMove(mv))?;
        }
        self.tell(Notice::PlayedByHand(sans));
        Ok(())
    }

    fn set_up(&mut self, board: &Board) -> Result<(), GameErrorKind> {
        let attempt = self.shifted_piece(board).map(|mv| {
            match self.judge(&MoveInput::of(ParsedMove::Exact(mv)), Mode::Strict) {
                Ok(mv) => HandMoveError::Unfinished(self.position.san(mv)),
                Err(refusal) => HandMoveError::Illegal(refusal),
            }
        });
        let changed = self.changed_on(board);
        self.tell(Notice::SetUp { changed, attempt });
        let variant = self.position.variant();
        let position = Position::bare(variant, board.clone(), self.castling_homes());
        let position = position
            .said_to_be(self.stated_turn)
            .after_edit_of(&self.position);
        self.take(Step::SetUp(Box::new(position.pack())))
    }

    /// The move that was attempted, if all that differs is one piece on another square.
    fn shifted_piece(&self, board: &Board) -> Option<Move> {
        let changed = self.changed_on(board);
        let from = (changed - board.occupied()).first()?;
        let to = (changed & board.occupied()).first()?;
        let is_same_piece = self.position.piece_at(from) == board.piece_at(to);
        (changed.len() == 2 && is_same_piece).then_some(Move::plain(from, to))
    }

    fn changed_on(&self, board: &Board) -> Bitboard {
        let placement = self.position.board().placement();
        placement.differences(board.placement())
    }
}
