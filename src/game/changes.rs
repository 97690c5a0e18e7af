//! Deciding which steps a change comes to. Nothing here alters the game, so a refusal leaves no trace.

use std::borrow::Cow;

use super::{Game, Step};
use crate::board::{Board, Color, Squares};
use crate::notation::Request;
use crate::rules::{Mode, Move, Position, Refusal, Why};

/// What the user says that a move does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Any,
    Quiet,
    Capture,
}

/// Moves that have been found legal, one after the other from `start`.
pub struct Plan {
    start: Position,
    /// Each with whether it offers a draw.
    moves: Vec<(Move, bool)>,
}

/// The refusal of one of several moves, and so of all.
#[derive(Debug)]
pub struct Rejected {
    pub index: usize,
    pub refusal: Refusal,
}

impl Plan {
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.moves
            .iter()
            .map(|&(mv, offers_draw)| Step::Move { mv, offers_draw })
    }

    /// Each move with the position that it is made in.
    pub fn in_turn(&self) -> impl Iterator<Item = (Position, Move)> {
        let mut position = self.start.clone();
        self.moves.iter().map(move |&(mv, _)| {
            let after = position.for_move(mv).after(mv);
            (std::mem::replace(&mut position, after), mv)
        })
    }
}

impl Game {
    /// Tries the moves on copies of the position.
    pub(crate) fn plan(
        &self,
        requests: &[Request],
        intent: Intent,
        mode: Mode,
    ) -> Result<Plan, Rejected> {
        let (mut position, mut moves) = (
            Cow::Borrowed(self.position()),
            Vec::with_capacity(requests.len()),
        );
        for (index, request) in requests.iter().enumerate() {
            if let Some(&(last, _)) = moves.last() {
                position = Cow::Owned(position.for_move(last).after(last));
            }
            let mv = self
                .judge(&position, request, intent, mode)
                .map_err(|refusal| Rejected { index, refusal })?;
            moves.push((mv, request.offers_draw));
        }
        Ok(Plan {
            start: self.position().clone(),
            moves,
        })
    }

    fn judge(
        &self,
        position: &Position,
        request: &Request,
        intent: Intent,
        mode: Mode,
    ) -> Result<Move, Refusal> {
        self.now.declared.map_or_else(
            || position.ready(mode),
            |outcome| Err(Why::GameOver(outcome).into()),
        )?;
        let mv = request.resolve(position, mode)?;
        match (intent, position.victim(mv)) {
            (Intent::Quiet, Some(victim)) => Err(Why::WouldCapture(victim).about(mv)),
            (Intent::Capture, None) => Err(Why::TakesNothing.about(mv)),
            _ => Ok(mv),
        }
    }

    /// The step to a position with these pieces, and this side to move if one is named.
    pub(crate) fn edit(&self, board: Board, turn: Option<Color>) -> Step {
        Step::Edit(Box::new(
            self.position()
                .edited(board, turn, self.castling_homes())
                .snapshot(),
        ))
    }

    /// The step that explains a board file which another program has changed, if it has.
    pub(crate) fn follow(&self, board: &Board) -> Option<Step> {
        if board == self.position().board() {
            return None;
        }
        let by_hand = self
            .moves_to(board, Mode::Strict)
            .first()
            .copied()
            .map(Step::HandMove);
        let restored = || self.last_stood(board.placement()).map(Step::Restore);
        Some(by_hand.or_else(restored).unwrap_or_else(|| {
            let position = Position::bare(
                self.position().variant(),
                board.clone(),
                self.castling_homes(),
            );
            Step::SetUp(Box::new(position.snapshot()))
        }))
    }

    /// The legal moves after which the pieces stand so. Some variants have more than one.
    pub(crate) fn moves_to(&self, board: &Board, mode: Mode) -> Vec<Move> {
        let position = self.position();
        let mode_of_turn = if position.turn().is_none() {
            Mode::Free
        } else {
            mode
        };
        let mut moves = if position.require_valid(mode).is_ok() {
            self.legal_moves(mode_of_turn)
        } else {
            Vec::new()
        };
        moves.retain(|&mv| position.for_move(mv).after(mv).board() == board);
        moves.sort_by_cached_key(Move::to_string);
        moves
    }

    /// The moves of the side to move, and in free mode of the other too.
    pub(crate) fn legal_moves(&self, mode: Mode) -> Vec<Move> {
        let position = self.position();
        let sides = [position.side(), !position.side()]
            .into_iter()
            .take(if mode == Mode::Free { 2 } else { 1 });
        sides
            .filter(|_| self.ending().is_none())
            .flat_map(|side| position.settled_for(side).legal_moves())
            .collect()
    }

    /// With a shuffled back rank, the home squares are those that this game began with.
    fn castling_homes(&self) -> Squares {
        let shuffled = self.position().variant().castles_from_any_file();
        if shuffled {
            self.first_position().position().unmoved()
        } else {
            Squares::NONE
        }
    }
}
