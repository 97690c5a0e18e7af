//! Deciding which steps a change comes to. Nothing here alters the game, so a refusal leaves no trace.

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

/// A move that has been found legal.
#[derive(Clone, Debug)]
pub struct Planned {
    pub mv: Move,
    pub san: String,
    pub offers_draw: bool,
}

/// The refusal of one of several moves, and so of all.
#[derive(Debug)]
pub struct Rejected {
    pub index: usize,
    pub refusal: Refusal,
}

impl Planned {
    pub fn step(&self) -> Step {
        Step::Move { mv: self.mv, offers_draw: self.offers_draw }
    }
}

impl Game {
    /// Tries the moves on a copy of the position.
    pub(crate) fn plan(&self, requests: &[Request], intent: Intent, mode: Mode) -> Result<Vec<Planned>, Rejected> {
        let mut position = self.position().clone();
        let mut plan_one = |request: &Request| {
            self.now.declared.map_or_else(|| position.ready(mode), |outcome| Err(Why::GameOver(outcome).into()))?;
            let mv = request.written.resolve(&position, mode)?;
            match (intent, position.victim(mv)) {
                (Intent::Quiet, Some(victim)) => return Err(Why::WouldCapture(victim).about(mv)),
                (Intent::Capture, None) => return Err(Why::TakesNothing.about(mv)),
                _ => {}
            }
            let san = position.san(mv);
            position = position.after_any_side(mv);
            Ok(Planned { mv, san, offers_draw: request.offers_draw })
        };
        let numbered = requests.iter().enumerate();
        numbered.map(|(index, request)| plan_one(request).map_err(|refusal| Rejected { index, refusal })).collect()
    }

    /// The step to a position with these pieces, and this side to move if one is named.
    pub(crate) fn edit(&self, board: Board, turn: Option<Color>) -> Step {
        Step::Edit(Box::new(self.position().edited(board, turn, self.castling_homes()).snapshot()))
    }

    /// The step that explains a board file which another program has changed, if it has.
    pub(crate) fn follow(&self, board: &Board) -> Option<Step> {
        if board == self.position().board() {
            return None;
        }
        let by_hand = self.moves_to(board, Mode::Strict).first().copied().map(Step::HandMove);
        let restored = || self.last_stood(board.placement()).map(Step::Restore);
        Some(by_hand.or_else(restored).unwrap_or_else(|| {
            let position = Position::bare(self.position().variant(), board.clone(), self.castling_homes());
            Step::SetUp(Box::new(position.snapshot()))
        }))
    }

    /// The legal moves after which the pieces stand so. Some variants have more than one.
    pub(crate) fn moves_to(&self, board: &Board, mode: Mode) -> Vec<Move> {
        let position = self.position();
        let mode_of_turn = if position.turn().is_none() { Mode::Free } else { mode };
        let mut moves = if position.require_valid(mode).is_ok() { self.legal_moves(mode_of_turn) } else { Vec::new() };
        moves.retain(|&mv| position.after_any_side(mv).board() == board);
        moves.sort_by_cached_key(Move::to_string);
        moves
    }

    /// The moves of the side to move, and in free mode of the other too.
    pub(crate) fn legal_moves(&self, mode: Mode) -> Vec<Move> {
        let position = self.position();
        let sides = [position.side(), !position.side()].into_iter().take(if mode == Mode::Free { 2 } else { 1 });
        sides.filter(|_| self.ending().is_none()).flat_map(|side| position.with_turn(side).legal_moves()).collect()
    }

    /// With a shuffled back rank, the home squares are those that this game began with.
    fn castling_homes(&self) -> Squares {
        let shuffled = self.position().variant().castles_from_any_file();
        if shuffled { self.first_position().position().unmoved() } else { Squares::NONE }
    }
}
