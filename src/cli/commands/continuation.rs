//! `import --continue`: taking a move that comes back, in a game or on a board.

use super::import::{GamesToImport, leave_present_at};
use crate::cli::answers::Report;
use crate::cli::error::{Exit, Result};
use crate::cli::session::{Channel, Session};
use crate::game::{Game, GameError, Notice};
use crate::source::FoundPosition;

impl Session<'_> {
    pub(super) fn continue_to_board(&mut self, loaded: FoundPosition) -> Result<Exit> {
        for warning in loaded.warnings {
            self.console.announce(&Notice::Warning(warning));
        }
        self.continue_by(|game| game.continue_to_position(&loaded.position, &loaded.provenance))
    }

    pub(super) fn continue_with_game(&mut self, games: GamesToImport) -> Result<Exit> {
        let mut later = self.first_chosen(games)?.into_game();
        for notice in later.take_notices() {
            self.console.announce(&notice);
        }
        let exit = self.continue_by(|game| game.continue_with(&later))?;
        if self.channel == Channel::Arguments && !self.storage.has_history() {
            self.console
                .note("without a history only the position is kept, and no note, tag or result");
        }
        Ok(exit)
    }

    /// Continues the game by `take`, which returns how many half-moves it has added to the main
    /// line.
    fn continue_by(
        &mut self,
        take: impl FnOnce(&mut Game) -> Result<usize, GameError>,
    ) -> Result<Exit> {
        let place = self.flags.at;
        self.alter(|game| {
            let result = game.segment().outcome();
            let plies = take(game)?;
            let is_news = plies > 0 || game.segment().outcome() != result;
            leave_present_at(game, place)?;
            Ok(if is_news {
                Report::Continued(plies)
            } else {
                Report::Annotated
            })
        })
    }
}
