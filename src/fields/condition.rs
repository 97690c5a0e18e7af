//! The library's way to ask a question of a game.

use std::fmt;
use std::str::FromStr;

use super::error::ConditionError;
use super::facts::GameFacts;
use super::filter::Filter;
use super::schema::{Rows, Schema};
use super::syntax::Syntax;
use crate::error::ErrorKind;
use crate::source::{Entry, SourceError};

/// A test of a game's fields, tags and columns, as the program's `games --where` takes it.
/// `boardedit help fields` lists the fields and the comparisons.
///
/// ```
/// use boardedit::{Collection, Condition};
///
/// let gambit: Condition = "Elo >= 1500 and reaches(balance < 0 and ply <= 4)".parse()?;
/// let table = "Elo,moves\n1800,e4 e5 f4 exf4\n1800,e4 e5\n900,e4 e5 f4 exf4\n";
/// let mut found = Vec::new();
/// for entry in Collection::new(table.as_bytes())? {
///     let entry = entry?;
///     if gambit.matches(&entry)? {
///         found.push(entry.number());
///     }
/// }
/// assert_eq!(found, [1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    text: String,
    syntax: Syntax,
}

/// Why a [`Condition`] has no verdict on a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The condition names a column that the table lacks.
    #[error(transparent)]
    Condition(#[from] ConditionError),
    /// The game is bad.
    #[error(transparent)]
    Game(#[from] SourceError),
}

impl Condition {
    /// Whether a game meets the condition. Its moves are read unless its tags rule it out. A bad
    /// game is then an error, but for a condition that names `problem`.
    pub fn matches(&self, entry: &Entry) -> Result<bool, MatchError> {
        let text = entry.text();
        let columns = text.row.map(|row| row.columns().clone());
        let mut schema = Schema::new(Rows::Games, columns, Some(&text), text.letters());
        let mut filter = Filter::default();
        filter.require_syntax(&self.syntax, &mut schema)?;

        let game = GameFacts::new(&text);
        let is_admitted = filter.admits(&game)?;
        if is_admitted && !filter.judges_problems() {
            game.require_replay()?;
        }
        Ok(is_admitted)
    }
}

impl MatchError {
    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        match self {
            MatchError::Condition(error) => error.kind(),
            MatchError::Game(error) => error.kind(),
        }
    }
}

impl FromStr for Condition {
    type Err = ConditionError;

    /// Refuses all that is wrong whatever the file's columns are.
    fn from_str(text: &str) -> Result<Condition, ConditionError> {
        let syntax = Syntax::read(text)?;
        Filter::default().require_syntax(&syntax, &mut Schema::of_any_file())?;
        Ok(Condition {
            text: text.into(),
            syntax,
        })
    }
}

/// Prints the text that it was read from.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
