//! `import --merge` of games: adding their lines and remarks to the game.

use super::import::{Games, leave_present_at};
use crate::cli::answers::Report;
use crate::cli::console::Diagnostic;
use crate::cli::error::{Exit, Result};
use crate::cli::repeats::Repeats;
use crate::cli::session::Session;
use crate::game::{Game, GameErrorKind, Notice};
use crate::text::counted;
use crate::warning::Warning;

impl Session<'_> {
    /// The games are gathered first, so that the board is not locked while they are read.
    pub(super) fn merge_games(&mut self, games: Games) -> Result<Exit> {
        self.require_history("a line")?;
        let options = games.options;
        let mut gathered = Game::new(&self.storage.game_to_change()?.root().position());
        let (mut merged, mut first_error, mut repeats) = (0, None, Repeats::of_games());
        let mut chosen = games.chosen;
        for entry in chosen.by_ref() {
            let entry = entry.map_err(|error| self.unreadable(error, options))?;
            let text = entry.text();
            let mut game = match text.import(options.ply) {
                Ok(imported) => imported.into_game(),
                Err(error) => {
                    self.console
                        .warn(format_args!("{error}; the game is left out"));
                    first_error.get_or_insert(error);
                    continue;
                }
            };
            let mut warnings = game.take_notices();
            match gathered.gather(&game) {
                Ok(()) => merged += 1,
                Err(error) if matches!(error.0, GameErrorKind::OtherStart) => {
                    warnings.push(Notice::Warning(Warning::OtherStart));
                }
                Err(error) => return Err(error.into()),
            }
            let diagnostics = warnings.iter().map(Diagnostic::from);
            let admitted =
                diagnostics.filter_map(|diagnostic| repeats.admit(text.number, diagnostic));
            admitted.for_each(|diagnostic| self.console.report(diagnostic));
        }
        repeats.sum_up(self.console);
        chosen.warn_of_names();
        if let Some(error) = first_error
            .or(chosen.first_left_out)
            .filter(|_| merged == 0)
        {
            return Err(self.unreadable(error, options));
        }
        let report = Report::Told(format!("merged {}", counted(merged, "game")));
        let place = self.flags.at;
        self.step(report, |game| {
            if merged > 0 {
                game.merge(&gathered)?;
            }
            leave_present_at(game, place)
        })
    }
}
