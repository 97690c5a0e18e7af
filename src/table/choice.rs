//! What a user says about a table: which columns are read, and what stands between its cells.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::board::Square;
use crate::text::quote;

/// The columns of a table that are read, by name or by number from 1.
///
/// The parts are `fen`, `moves`, `turn` and `result`, each with its column, and `squares`.
/// Where no header names the 64 squares they run from a8 to h1, or with `squares=a1` from a1 to h8.
///
/// ```
/// let choice: boardedit::ColumnChoice = "moves=3, fen=Board".parse()?;
/// assert_eq!(choice.to_string(), "fen=Board,moves=3");
/// # Ok::<(), boardedit::ChoiceError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ColumnChoice {
    pub(super) columns: BTreeMap<Part, String>,
    pub(super) squares: Option<SquareOrder>,
}

/// What one column can be read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Fen,
    Moves,
    Turn,
    Result,
}

/// How 64 columns without the squares' names run, rank by rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquareOrder {
    FromA8,
    FromA1,
}

/// What stands between the cells of CSV: one ASCII sign, a space, or `tab`.
///
/// ```
/// assert_eq!("tab".parse::<boardedit::Delimiter>(), "\t".parse());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub(super) u8);

/// Text that is no [`ColumnChoice`], or no [`Delimiter`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is no {expected}", quote(text))]
pub struct ChoiceError {
    text: String,
    expected: &'static str,
}

impl Part {
    pub const ALL: [Part; 4] = [Part::Fen, Part::Moves, Part::Turn, Part::Result];

    /// The names that make a column this part. The first is the part's own.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Part::Fen => &["fen"],
            Part::Moves => &["moves", "pgn", "solution"],
            Part::Turn => &["turn"],
            Part::Result => &["result"],
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Part::Fen => "position",
            _ => self.names()[0],
        })
    }
}

impl SquareOrder {
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..64).map(move |index| match self {
            SquareOrder::FromA8 => Square::at(index % 8, 7 - index / 8),
            SquareOrder::FromA1 => Square::at(index % 8, index / 8),
        })
    }
}

impl ColumnChoice {
    /// Whether it says where the games are, and not only their turn or result.
    pub(super) fn names_games(&self) -> bool {
        let has = |part| self.columns.contains_key(&part);
        self.squares.is_some() || has(Part::Fen) || has(Part::Moves)
    }

    /// `None` if the item means nothing, or repeats a part.
    fn add(&mut self, item: &str) -> Option<()> {
        let (part, column) = item.split_once('=').unwrap_or((item, ""));
        let (part, column) = (part.trim().to_lowercase(), column.trim());
        let is_new = if part == "squares" {
            let order = match column.to_lowercase().as_str() {
                "" | "a8" => SquareOrder::FromA8,
                "a1" => SquareOrder::FromA1,
                _ => return None,
            };
            self.squares.replace(order).is_none()
        } else {
            let part = Part::ALL.into_iter().find(|it| it.names()[0] == part)?;
            !column.is_empty() && self.columns.insert(part, column.into()).is_none()
        };
        is_new.then_some(())
    }
}

impl FromStr for ColumnChoice {
    type Err = ChoiceError;

    fn from_str(text: &str) -> Result<ColumnChoice, ChoiceError> {
        let mut choice = ColumnChoice::default();
        for item in text.split(',') {
            choice.add(item).ok_or_else(|| ChoiceError {
                text: item.into(),
                expected: "choice of columns; give fen=COLUMN, moves=COLUMN, turn=COLUMN, \
                           result=COLUMN, squares or squares=a1, each at most once, with commas between",
            })?;
        }
        Ok(choice)
    }
}

impl fmt::Display for ColumnChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let squares = self.squares.map(|order| match order {
            SquareOrder::FromA8 => "squares".into(),
            SquareOrder::FromA1 => "squares=a1".into(),
        });
        let columns = self.columns.iter();
        let columns = columns.map(|(part, column)| format!("{}={column}", part.names()[0]));
        let items: Vec<String> = squares.into_iter().chain(columns).collect();
        f.write_str(&items.join(","))
    }
}

impl FromStr for Delimiter {
    type Err = ChoiceError;

    fn from_str(text: &str) -> Result<Delimiter, ChoiceError> {
        match text.as_bytes() {
            b"\t" | b"\\t" | b"tab" => Ok(Delimiter(b'\t')),
            &[sign] if sign == b' ' || sign.is_ascii_punctuation() && sign != b'"' => {
                Ok(Delimiter(sign))
            }
            _ => Err(ChoiceError {
                text: text.into(),
                expected: "delimiter; give one sign such as , or ; or else tab",
            }),
        }
    }
}
