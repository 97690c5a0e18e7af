//! One game of a collection: a first position, moves and tags, from whichever reader.

use std::borrow::Cow;

use super::tags::add_columns;
use super::{SourceError, SourceErrorKind};
use crate::game::{Game, fit_the_limit};
use crate::notation::{Letters, read_result};
use crate::pgn::{Conventions, Replay, settle_result};
use crate::pgn::{GameBytes, GameText, Imported, PgnError, PgnErrorKind};
use crate::rules::{Outcome, Position};
use crate::table::{Row, RowError};
use crate::warning::Warning;

/// A game of a [`Collection`](super::Collection), good or bad. An entry is read only when asked,
/// and may be sent to another thread for that.
pub struct Entry {
    pub(super) raw: RawEntry,
    pub(super) conventions: Conventions,
}

pub(super) enum RawEntry {
    Game(GameBytes),
    Row(Row),
}

/// An entry, read as far as its tags.
pub struct EntryText<'a> {
    pub number: usize,
    pub row: Option<&'a Row>,
    /// For a row, the cell with its moves, which may be a whole game with tags of its own.
    pgn: GameText<'a>,
    conventions: Conventions,
}

impl Entry {
    /// The entry's place in the collection, from 1.
    pub fn number(&self) -> usize {
        match &self.raw {
            RawEntry::Game(game) => game.number,
            RawEntry::Row(row) => row.number(),
        }
    }

    /// The value of a tag, a column or an opcode, by its name in any letter case.
    pub fn tag(&self, name: &str) -> Option<String> {
        self.text().tag(name).map(String::from)
    }

    /// The whole game, standing at the end of its main line. A row's other columns are its tags.
    /// [`Game::take_remarks`] has what was wrong with the text but did not stop the reading,
    /// such as an illegal side line, which becomes a comment. A row without moves may hold a
    /// position that is not valid.
    pub fn game(&self) -> Result<Game, SourceError> {
        Ok(self.text().import(None)?.into_game())
    }

    pub(crate) fn text(&self) -> EntryText<'_> {
        let (pgn, row) = match &self.raw {
            RawEntry::Game(game) => (game.text(), None),
            RawEntry::Row(row) => (GameText::new(row.moves().as_bytes()), Some(row)),
        };
        EntryText {
            number: self.number(),
            row,
            pgn,
            conventions: self.conventions,
        }
    }

    /// About how many bytes of the input the entry took.
    pub(crate) fn size(&self) -> usize {
        match &self.raw {
            RawEntry::Game(game) => game.bytes.len(),
            RawEntry::Row(row) => row.size(),
        }
    }
}

impl std::fmt::Debug for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Entry")
            .field("number", &self.number())
            .finish_non_exhaustive()
    }
}

impl<'a> EntryText<'a> {
    pub fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        let cell = self.row.and_then(|row| row.tag(name));
        cell.map(Cow::from).or_else(|| self.pgn.header.get(name))
    }

    /// Every name and value. A name may come twice.
    pub fn tags(&self) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> {
        let cells = self.row.into_iter().flat_map(Row::tags);
        let cells = cells.map(|(name, value)| (name, value.into()));
        self.pgn.header.iter().chain(cells)
    }

    /// The tags of PGN, without a row's columns.
    pub fn pgn_tags(&self) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> {
        self.pgn.header.iter()
    }

    pub fn letters(&self) -> Letters {
        self.conventions.letters
    }

    /// What the column of results or the tag `Result` says, whatever the moves are.
    pub fn recorded_result(&self) -> Option<Outcome> {
        let of_tag = || read_result(&self.pgn.header.get("Result")?);
        self.row.and_then(Row::result).or_else(of_tag)
    }

    /// Replays the main line alone, which is quick. `watch` is shown every position.
    pub fn replay(&self, watch: impl FnMut(&Position)) -> Result<Replay, SourceError> {
        let replay = self.replay_from_any_start(watch)?;
        if self.row.is_some() {
            self.require_valid(&replay.start)?;
        }
        Ok(replay)
    }

    /// As `replay`, but a row without moves may be any position.
    pub fn replay_from_any_start(
        &self,
        watch: impl FnMut(&Position),
    ) -> Result<Replay, SourceError> {
        let mut warnings = Vec::new();
        let replay = |game: &GameText| Replay::of(game, self.conventions, watch);
        let mut replay = self.read(&mut warnings, replay)?;
        if let Some(row) = self.row {
            row.require_end(|| replay.end.clone())
                .map_err(|error| self.in_row(error))?;
            if replay.start.turn().is_none() {
                warnings.push(Warning::OpenTurn);
            }
            warnings.extend(against_column(replay.stated, row));
            if replay.stated.is_none() {
                let settle =
                    |column| settle_result(Some(column), &replay.end, &mut replay.warnings);
                replay.result = self.recorded_result().and_then(settle);
            }
            replay.warnings.splice(..0, warnings);
        }
        Ok(replay)
    }

    /// The whole game, or its first `plies` half-moves. A row without moves may be any position,
    /// as any board may be imported.
    pub fn import(&self, plies: Option<usize>) -> Result<Imported, SourceError> {
        let mut warnings = Vec::new();
        let import = |game: &GameText| Imported::of(game, self.conventions, plies);
        let mut imported = self.read(&mut warnings, import)?;
        if let Some(row) = self.row {
            if plies.is_none() {
                row.require_end(|| imported.end.clone())
                    .map_err(|error| self.in_row(error))?;
            }
            // Beside a lone position, a result is that of the game that it was taken from.
            let has_ended = !imported.moves.is_empty() && plies.is_none();
            let recorded = self.recorded_result().filter(|_| has_ended);
            warnings.extend(against_column(imported.result, row));
            imported.result = imported.result.or(recorded);
            add_columns(row, imported.result, &mut imported.tags);
            imported.warnings.splice(..0, warnings);
        }
        Ok(imported)
    }

    /// As `import`, for a game that is to be stored or written, and so read again.
    pub fn import_to_keep(&self, plies: Option<usize>) -> Result<Imported, SourceError> {
        let imported = self.import(plies)?;
        if self.row.is_some() && !fit_the_limit(&imported.tags) {
            return Err(self.in_game(PgnErrorKind::LongTags.into()));
        }
        Ok(imported)
    }

    /// The error of a game that has only so many half-moves, where more were asked for.
    pub fn too_short(&self, plies: usize) -> SourceError {
        self.in_game(PgnErrorKind::Short(plies).into())
    }

    /// Gives `read` the entry as PGN, and adds to `warnings` those about a row's cells.
    fn read<T>(
        &self,
        warnings: &mut Vec<Warning>,
        read: impl FnOnce(&GameText) -> Result<T, PgnError>,
    ) -> Result<T, SourceError> {
        let Some(row) = self.row else {
            return Ok(read(&self.pgn)?);
        };
        let mut game = row
            .game(self.conventions.letters)
            .map_err(|error| self.in_row(error))?;
        warnings.append(&mut game.warnings);
        if let Some(start) = game.start.as_ref().filter(|_| !game.movetext.is_empty()) {
            self.require_valid(start)?;
        }
        let text = match &game.start {
            Some(start) => GameText::starting_at(start, &game.movetext),
            None => GameText::new(game.movetext.as_bytes()),
        };
        read(&text).map_err(|error| self.in_game(error))
    }

    pub fn require_valid(&self, start: &Position) -> Result<(), SourceError> {
        let valid = start.require_valid(self.conventions.mode);
        valid.map_err(|refusal| self.in_row(RowError::Invalid(refusal)))
    }

    fn in_game(&self, error: PgnError) -> SourceError {
        error.in_game(Some(self.number)).into()
    }

    fn in_row(&self, error: RowError) -> SourceError {
        SourceErrorKind::Row(self.number, error).into()
    }
}

/// The warning for a row whose moves end in one result and whose column has another. The moves win.
fn against_column(stated: Option<Outcome>, row: &Row) -> Option<Warning> {
    let (stated, column) = (stated?, row.result()?);
    (stated.winner() != column.winner()).then_some(Warning::ResultAgainstColumn { stated, column })
}
