//! What a job needs for `--where` and `--unique`. Only the writer sees the rows in their order, so
//! a job marks each row with its fingerprint, and the writer drops those that it has seen.

use std::sync::Arc;

use super::output::Output;
use crate::fields::{Facts, Filter, Fingerprint, Fingerprinter, GameFacts, Level, Operand};
use crate::source::{EntryText, SourceError};

#[derive(Clone)]
pub struct Sieve {
    pub filter: Arc<Filter>,
    pub unique: Option<Fingerprinter>,
}

impl Sieve {
    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        let unique = self.unique.iter().flat_map(Fingerprinter::operands);
        self.filter.operands().iter().chain(unique)
    }

    /// `None` if the row is to be printed whatever came before it. Two games are not the same for
    /// lacking their moves, or the position that is asked for.
    #[inline]
    pub fn key(&mut self, facts: Facts) -> Option<Fingerprint> {
        let unique = self.unique.as_mut()?;
        let is_unknown = unique.operands().iter().any(|it| match it.level() {
            Level::Tags => false,
            Level::Game | Level::Answer => !it.is_problem() && facts.game.replay().is_err(),
            Level::Position | Level::Line | Level::Notes => facts.position.is_none(),
        });
        (!is_unknown).then(|| unique.of(facts))
    }

    /// Lets `write` print a row. If that fails, there is no row for a later one to repeat.
    pub fn unless_repeated(
        &mut self,
        facts: Facts,
        output: &mut Output,
        write: impl FnOnce(&mut Output) -> Result<(), SourceError>,
    ) -> Result<(), SourceError> {
        let key = self.key(facts);
        let before = output.bookmark();
        output.begin_row(key);
        write(output).inspect_err(|_| output.return_to(before))?;
        output.end_row(key);
        Ok(())
    }

    /// As `unless_repeated`, for a game that has yet to pass the filter.
    pub fn pass_game(
        &mut self,
        entry: &EntryText,
        output: &mut Output,
        write: impl FnOnce(&mut Output) -> Result<(), SourceError>,
    ) -> Result<(), SourceError> {
        let game = GameFacts::new(entry);
        if !self.filter.admits(&game)? {
            return Ok(());
        }
        self.unless_repeated(Facts::of_game(&game), output, write)
    }
}
