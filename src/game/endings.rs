//! The results that depend on a game's past: repetition, move counts, offers and resignation.

use super::{Game, Step};
use crate::board::Color;
use crate::rules::{Mode, Outcome, Reason, Refusal, Why};

const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;

impl Game {
    /// The result, if there is one.
    ///
    /// Insufficient material, fivefold repetition and the 75-move rule are reported
    /// here but forbid no move: study positions and real scores go on past them.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().or_else(|| {
            let by_material = self.position().outcome().map(|outcome| outcome.reason);
            let by_count = || {
                self.counted_draw(
                    (SEVENTY_FIVE_MOVES, Reason::SeventyFiveMoves),
                    (5, Reason::FivefoldRepetition),
                )
            };
            by_material.or_else(by_count).map(Outcome::draw)
        })
    }

    /// The result that forbids further moves.
    pub(crate) fn ending(&self) -> Option<Outcome> {
        self.now.declared.or_else(|| self.position().ending())
    }

    pub(crate) fn claimable_draw(&self) -> Option<Outcome> {
        let reason = self.counted_draw(
            (FIFTY_MOVES, Reason::FiftyMoves),
            (3, Reason::ThreefoldRepetition),
        );
        reason
            .filter(|_| self.ending().is_none())
            .map(Outcome::draw)
    }

    /// The side whose offer of a draw stands.
    pub(crate) fn draw_offer(&self) -> Option<Color> {
        self.now.draw_offer.filter(|_| self.ending().is_none())
    }

    /// Accepts the standing offer or claims a draw; `None` if there is neither.
    pub(crate) fn draw(&self) -> Result<Option<Step>, Refusal> {
        self.require_unfinished()?;
        let agreed = self.draw_offer().map(|_| Outcome::draw(Reason::Agreement));
        Ok(agreed.or_else(|| self.claimable_draw()).map(Step::End))
    }

    pub(crate) fn resign(&self, side: Color, mode: Mode) -> Result<Step, Refusal> {
        self.require_playable(mode)?;
        Ok(Step::End(Outcome::win(!side, Reason::Resignation)))
    }

    pub(crate) fn require_playable(&self, mode: Mode) -> Result<(), Refusal> {
        self.position().require_valid(mode)?;
        self.require_unfinished()
    }

    fn require_unfinished(&self) -> Result<(), Refusal> {
        self.ending()
            .map_or(Ok(()), |outcome| Err(Why::GameOver(outcome).into()))
    }

    /// The clock is asked first, which also keeps the search for repetitions short.
    fn counted_draw(
        &self,
        (halfmoves, by_clock): (u32, Reason),
        (times, by_repetition): (usize, Reason),
    ) -> Option<Reason> {
        if !self.position().variant().draws_by_count() {
            None
        } else if self.position().halfmoves() >= halfmoves {
            Some(by_clock)
        } else {
            self.has_stood(times).then_some(by_repetition)
        }
    }

    fn has_stood(&self, times: usize) -> bool {
        // Nothing from before a capture or a pawn's move can return, unless captured pieces do.
        let position = self.position();
        let reach = if position.variant().puts_back() {
            usize::MAX
        } else {
            position.halfmoves() as usize
        };
        let repeats = self
            .retrace()
            .take(reach)
            .filter(|(moment, _)| moment.snapshot.essence() == self.now.snapshot.essence());
        repeats.take(times - 1).count() == times - 1
    }
}
