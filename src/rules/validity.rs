//! Which positions moves can be made in.

use super::refusal::Standing;
use super::{Mode, Position, Refusal, Why};
use crate::board::{Color, Role, Square, Squares};
use crate::text::listing;

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Problem {
    #[error("{0} has no king")]
    NoKing(Color),
    #[error("{0} has kings on {squares}", squares = listing(*.1, "and"))]
    SeveralKings(Color, Squares),
    #[error("the pawn on {0} stands on a back rank")]
    PawnOnBackRank(Square),
    #[error("{0} stands in a hole")]
    InHole(Standing),
    #[error("{0} is in check from {1} but is not to move")]
    WaitingInCheck(Color, Standing),
}

impl Position {
    pub(crate) fn problems(&self, mode: Mode) -> Vec<Problem> {
        let mut problems = Vec::new();
        let strict = mode == Mode::Strict;
        for color in Color::BOTH
            .into_iter()
            .filter(|_| self.variant().has_check())
        {
            let kings = self.board.pieces(color, Role::King);
            if kings.has_several() {
                problems.push(Problem::SeveralKings(color, kings));
            } else if kings.is_empty()
                && strict
                && !self.state.placing
                && self.state.loser != Some(color)
            {
                problems.push(Problem::NoKing(color));
            }
        }
        problems.extend(
            (self.board.role(Role::Pawn) & Squares::BACK_RANKS).map(Problem::PawnOnBackRank),
        );
        problems.extend(
            self.variant()
                .holes()
                .filter_map(|hole| self.standing(hole))
                .map(Problem::InHole),
        );
        let waiting = !self.side();
        if strict && let Some(checker) = self.first_of(self.checkers(waiting)) {
            problems.push(Problem::WaitingInCheck(waiting, checker));
        }
        problems
    }

    pub(crate) fn require_valid(&self, mode: Mode) -> Result<(), Refusal> {
        let problems = self.problems(mode);
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Why::Invalid(problems).into())
        }
    }
}
