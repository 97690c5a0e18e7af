//! Ending a game by a word rather than a move.

use crate::board::Color;
use crate::game::{Game, GameError, GameErrorKind, Notice, ResultChange, Step, TERMINATION};
use crate::notation::read_result;
use crate::rules::{Mode, Outcome, Reason, Refusal, RefusalKind};

impl Game {
    /// Resigns for a side, which loses even against a bare king.
    pub fn resign(&mut self, side: Color) -> Result<(), GameError> {
        self.resign_in(Mode::Strict, side)
    }

    /// Accepts the standing offer of a draw, or claims one by repetition or fifty moves.
    ///
    /// ```
    /// let mut game = boardedit::Game::new(&boardedit::Variant::STANDARD.start());
    /// game.play_moves("e4 draw?")?;
    /// game.draw()?;
    /// assert_eq!(game.outcome().unwrap().reason(), "agreement");
    /// # Ok::<(), boardedit::GameError>(())
    /// ```
    pub fn draw(&mut self) -> Result<(), GameError> {
        self.require_unfinished()?;
        match self.draw_offer() {
            Some(_) => self.end(Outcome::draw(Reason::Agreement)),
            None => self.claim_draw(),
        }
    }

    /// Claims a draw by repetition or fifty moves, whether or not one is on offer.
    pub fn claim_draw(&mut self) -> Result<(), GameError> {
        self.end(self.claimable_draw().ok_or(GameErrorKind::NoDraw)?)
    }

    /// Gives the main line a result that the board does not show, such as a forfeit, or with `*`
    /// takes it away. `reason` becomes the `Termination` tag.
    ///
    /// ```
    /// let mut game = boardedit::Game::from_pgn("1. e4 e5 *")?;
    /// game.set_result("0-1", Some("time forfeit"))?;
    /// assert_eq!(game.tags()["Termination"], "time forfeit");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_result(&mut self, result: &str, reason: Option<&str>) -> Result<(), GameError> {
        let wanted = read_result(result);
        if wanted.is_none() && result != "*" {
            return Err(GameErrorKind::NotAResult(result.into()).into());
        }
        let end = self.segment().end();
        let declared = match (wanted, end.position().ending()) {
            (wanted, None) => wanted,
            (Some(wanted), Some(shown)) if wanted.winner == shown.winner => None,
            (_, Some(shown)) => return Err(Refusal::from(RefusalKind::GameOver(shown)).into()),
        };
        let reason = reason.filter(|reason| !reason.trim().is_empty());
        let termination = self.tags.check(TERMINATION, reason)?.value;
        let change = ResultChange {
            declared,
            termination,
        };
        self.take_at(end.index, Step::SetResult(Box::new(change)))
    }

    pub(crate) fn resign_in(&mut self, mode: Mode, side: Color) -> Result<(), GameError> {
        self.require_playable(mode)?;
        self.end(Outcome::win(!side, Reason::Resignation))
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), GameError> {
        if !self.tree.ends_mainline(self.present) {
            self.tell(match self.last_move() {
                Some(_) => Notice::EndsMainLine,
                None => Notice::NewSegment,
            });
        }
        // PGN has no way to write moves that go on from a start with a result.
        if !self.needs_a_stand_in_to_end() || self.last_move().is_none() {
            return Ok(self.take(Step::End(outcome))?);
        }
        let change = ResultChange {
            declared: Some(outcome),
            termination: None,
        };
        Ok(self.take(Step::SetResult(Box::new(change)))?)
    }
}
