//! The games of a collection that `--game`, `--with`, `--reaching` and `--where` ask for.

use std::io::Read;
use std::iter::Peekable;
use std::path::Path;
use std::sync::Arc;

use super::console::Console;
use super::error::{CliError, Result};
use super::grammar::{Import, SourceOptions};
use super::{hints, input};
use crate::board::Board;
use crate::fields::{ConditionError, Facts, Filter, GameFacts, Level, Rows, Schema, Watch};
use crate::game::Notice;
use crate::notation::Letters;
use crate::pgn::{Conventions, GameText, Replay, begins_with_move};
use crate::source::{Collection, Entry, EntryText, GameNumbers, SourceError};
use crate::table::{Columns, cell_as_pgn, holds_moves};
use crate::text::is_obeyed;
use crate::warning::Warning;

/// How much of a condition is shown on each side of its fault, in characters.
const EXCERPT: usize = 35;

pub type Entries = Peekable<Box<dyn Iterator<Item = Result<Entry, SourceError>> + Send>>;

pub struct Chosen {
    /// The entries of the chosen numbers, which have yet to pass the filter.
    pub entries: Entries,
    /// `None` for PGN.
    pub columns: Option<Arc<Columns>>,
    pub schema: Schema,
    pub filter: Arc<Filter>,
}

impl Chosen {
    /// With no condition yet, so that a command can first declare the names that it knows.
    pub fn numbered<R>(
        collection: Collection<R>,
        options: &SourceOptions,
        rows: Rows,
        letters: Letters,
    ) -> Chosen
    where
        R: Read + Send + 'static,
    {
        let columns = collection.columns().cloned();
        let numbers = options.game.clone().unwrap_or_else(GameNumbers::all);
        let mut entries = boxed(numbers.pick(collection));
        let first = entries
            .peek()
            .and_then(|it| it.as_ref().ok())
            .map(Entry::text);
        Chosen {
            schema: Schema::new(rows, columns.clone(), first.as_ref(), letters),
            entries,
            columns,
            filter: Arc::default(),
        }
    }

    /// Adds the conditions of `options`.
    pub fn require(&mut self, options: &SourceOptions, console: &Console) -> Result<()> {
        let mut filter = Filter::default();
        for test in &options.with {
            filter.require_tag(test, &mut self.schema);
            if let Some(instead) =
                hints::for_comparison_in(test).filter(|_| !self.schema.has_own(&test.name))
            {
                self.schema.declare(&test.name).mark_as_there();
                console.warn(format_args!(
                    "{}; {instead}",
                    Warning::NoSuchTag(test.name.clone())
                ));
            }
        }
        if let Some(target) = &options.reaching {
            filter.require_board(board_to_reach(target, console)?);
        }
        for text in &options.conditions {
            let required = filter.require(text, &mut self.schema);
            required.map_err(|error| pointing_at(&error, "--where", text))?;
        }
        self.filter = Arc::new(filter);
        Ok(())
    }

    /// Says which columns of a table are read, and warns of moves in a column that the command has
    /// not named.
    pub fn tell_columns(&self, console: &Console) {
        let Some(columns) = &self.columns else {
            return;
        };
        console.note(columns);
        let named = self.schema.own_names();
        let is_named = |column| {
            named
                .iter()
                .any(|name| columns.index_of(name) == Some(column))
        };
        let unread = columns.unread_moves();
        if !unread.iter().any(|it| is_named(it.column)) {
            for moves in unread {
                console.announce(&Notice::Warning(Warning::UnreadMoves {
                    column: columns.label(moves.column),
                    choice: moves.choice.to_string(),
                }));
            }
        }
    }
}

/// The chosen games one after the other, for `import`.
pub struct ChosenGames<'a> {
    entries: Entries,
    filter: Arc<Filter>,
    watch: Watch,
    /// How many half-moves of a game are wanted, if not all.
    ply: Option<usize>,
    /// The fault of the first bad game that was left out.
    pub first_left_out: Option<SourceError>,
    console: &'a Console,
}

impl<'a> ChosenGames<'a> {
    pub fn of<R>(collection: Collection<R>, import: &Import, console: &'a Console) -> Result<Self>
    where
        R: Read + Send + 'static,
    {
        let options = &import.choice;
        let mut chosen =
            Chosen::numbered(collection, options, Rows::Games, console.flags().letters());
        chosen.require(options, console)?;
        chosen.tell_columns(console);
        Ok(ChosenGames {
            entries: chosen.entries,
            filter: chosen.filter,
            watch: chosen.schema.into_watch(),
            ply: import.ply,
            first_left_out: None,
            console,
        })
    }

    /// Warns of what the games have shown of the names in the conditions. Before it says that no
    /// game has a tag, it looks through those that are left.
    pub fn warn_of_names(&mut self) {
        while self.watch.lacks_a_tag()
            && let Some(Ok(entry)) = self.entries.next()
        {
            self.watch.see(&entry.text());
        }
        for warning in self.watch.warnings() {
            self.console.announce(&Notice::Warning(warning));
        }
    }

    /// What to say where a chosen game turns out to be bad.
    pub fn hint_for_bad_game(&self) -> Option<String> {
        let could_pass = !self.filter.operands().is_empty() && !self.filter.judges_problems();
        could_pass.then(|| hints::PASS_BAD_GAMES.into())
    }

    /// A bad game is admitted so that its fault is reported. One that could be imported all the
    /// same, as with `--ply`, must not pass for a game that meets the conditions.
    fn admits(&self, entry: &EntryText) -> Result<bool, SourceError> {
        let game = GameFacts::new(entry);
        let is_admitted = self.filter.admits(&game)?;
        let is_met = || self.filter.verdict(Facts::of_game(&game), Level::Game) == Some(true);
        if is_admitted && !is_met() && entry.import(self.ply).is_ok() {
            game.require_replay()?;
        }
        Ok(is_admitted)
    }
}

impl Iterator for ChosenGames<'_> {
    type Item = Result<Entry, SourceError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let entry = match self.entries.next()? {
                Ok(entry) => entry,
                unreadable => return Some(unreadable),
            };
            self.watch.see(&entry.text());
            match self.admits(&entry.text()) {
                Ok(true) => return Some(Ok(entry)),
                Ok(false) => {}
                Err(error) => {
                    self.console
                        .warn(format_args!("{error}; the game is left out"));
                    self.first_left_out.get_or_insert(error);
                }
            }
        }
    }
}

/// The error of an option's `text`, with a mark under the place.
pub fn pointing_at(error: &ConditionError, option: &str, text: &str) -> CliError {
    let (before, after) = text.split_at(error.offset());
    let plain = |c: char| {
        if c.is_whitespace() || is_obeyed(c) {
            ' '
        } else {
            c
        }
    };
    let skipped = before.chars().count().saturating_sub(EXCERPT);
    let before: String = before.chars().skip(skipped).map(plain).collect();
    let after: String = after.chars().take(EXCERPT).map(plain).collect();
    let indent = " ".repeat(before.chars().count());
    let failure = CliError::new(
        error.kind(),
        format_args!("{option}: {error}\n  {before}{after}\n  {indent}^"),
    );
    failure.maybe_hint(hints::for_field(&error.fault))
}

pub fn boxed(
    entries: impl Iterator<Item = Result<Entry, SourceError>> + Send + 'static,
) -> Entries {
    let entries: Box<dyn Iterator<Item = _> + Send> = Box::new(entries);
    entries.peekable()
}

/// The board of `--reaching`: in a file, as a FEN, or after moves.
fn board_to_reach(target: &Path, console: &Console) -> Result<Board> {
    let conventions = console.flags().conventions();
    let is_moves = |text: &str| {
        holds_moves(text) || begins_with_move(&cell_as_pgn(text), &conventions.letters)
    };
    match target.to_str() {
        Some(text) if is_moves(text) && !target.exists() => board_after(text, conventions, console),
        _ => input::read_board(target, console),
    }
}

/// Where the pieces stand after the moves of `--reaching`, which are read as a table's cell is.
fn board_after(moves: &str, conventions: Conventions, console: &Console) -> Result<Board> {
    let pgn = cell_as_pgn(moves);
    let replay = Replay::of(&GameText::new(pgn.as_bytes()), conventions, |_| {});
    let replay = replay.map_err(|error| {
        CliError::new(
            error.kind(),
            format_args!("--reaching: {}", error.problem()),
        )
    })?;
    for warning in replay.warnings {
        console.warn(format_args!("--reaching: {warning}"));
    }
    Ok(replay.end.board().clone())
}
