//! The arguments of the commands that read a collection.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::{Flags, StripOptions};
use crate::cli::error::CliError;
use crate::cli::input::is_standard;
use crate::cli::values;
use crate::pgn::{Dialect, Encoding};
use crate::source::{GameNumbers, ReadOptions, TagTest};
use crate::table::{ColumnChoice, Delimiter};

// The headings under which a command's help groups its options.
const COLUMNS: &str = "Columns to print";
const CHOOSING: &str = "Choosing games";
const READING: &str = "Reading the file";

#[derive(Args)]
pub struct GamesOptions {
    /// Print a row for each game (csv), the whole games (pgn), or a handout of diagrams with the moves as answers (html)
    #[arg(long, default_value = "csv", ignore_case = true)]
    pub format: GamesFormat,
    /// In a handout, show each game after this many half-moves
    #[arg(long, value_name = "N")]
    pub ply: Option<usize>,
    /// Give a handout this title, and a line for the pupil's name
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    #[command(flatten)]
    pub strip: StripOptions,
    #[command(flatten)]
    pub listing: ListingOptions,
}

// A doc comment on a value would make clap spread the whole help over twice the lines.
#[derive(ValueEnum, Clone, Copy, PartialEq)]
pub enum GamesFormat {
    Csv,
    Pgn,
    Html,
}

#[derive(Args)]
pub struct PositionsOptions {
    /// Add the clock in seconds, the evaluation and the comment of each move
    #[arg(long)]
    pub notes: bool,
    #[command(flatten)]
    pub listing: ListingOptions,
}

#[derive(Args)]
pub struct EachOptions {
    /// Moves, or a command and its arguments; {Name} stands for the game's column, tag or field of that name, and {game} for its number
    #[arg(value_name = "COMMAND", required = true)]
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    pub words: Vec<String>,
    /// Run the command after this many half-moves of each game
    #[arg(long, value_name = "N")]
    pub ply: Option<usize>,
    #[command(flatten)]
    pub listing: ListingOptions,
}

#[derive(Args)]
pub struct ListingOptions {
    /// Print these fields, tags or columns, as in 'white,Elo=WhiteElo'; '*' is all of the file's own. See `help fields`
    #[arg(long, value_name = "FIELD,...", help_heading = COLUMNS)]
    pub select: Vec<String>,
    /// Add a column for each of these tags; in a handout, a caption
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = COLUMNS)]
    pub tags: Vec<String>,
    /// Put no ' before a cell that a spreadsheet would take for a formula
    #[arg(long, help_heading = COLUMNS)]
    pub verbatim: bool,
    /// How many games to work on at once [default: one per core]
    #[arg(long, value_name = "N", value_parser = values::jobs)]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub choice: SourceOptions,
    /// Drop a row if an earlier row has the same values in these fields
    #[arg(long, value_name = "FIELD,...", help_heading = CHOOSING)]
    pub unique: Vec<String>,
}

#[derive(Args, Clone)]
pub struct SourceOptions {
    /// Take the games with these numbers, counted from 1: 7, or 2-5,9
    #[arg(long, value_name = "N", help_heading = CHOOSING)]
    pub game: Option<GameNumbers>,
    /// Take what meets a condition, as in 'WhiteElo >= 2200 and plies < 40'. See `help fields`
    #[arg(long = "where", value_name = "CONDITION", help_heading = CHOOSING)]
    pub conditions: Vec<String>,
    /// Take the games whose tag or column NAME contains TEXT; may be repeated
    #[arg(long, value_name = "NAME=TEXT", value_parser = values::tag_test, help_heading = CHOOSING)]
    pub with: Vec<TagTest>,
    /// Take the games that reach a position: a board file, a FEN, or moves such as '1. e4 c5'
    #[arg(long, value_name = "BOARD", help_heading = CHOOSING)]
    pub reaching: Option<PathBuf>,
    /// Name or number a table's columns, as in fen=Board,moves=Answer; also turn=, result=, squares or squares=a1
    #[arg(long, value_name = "PART=NAME,...", help_heading = READING)]
    columns: Option<ColumnChoice>,
    /// What separates a table's cells, such as ; or tab [default: what fits best]
    #[arg(long, value_name = "SIGN", help_heading = READING)]
    delimiter: Option<Delimiter>,
    /// The sheet of a workbook, by name or by number from 1
    #[arg(long, value_name = "NAME", help_heading = READING)]
    sheet: Option<String>,
    /// The text's encoding, such as windows-1251 [default: UTF-8 or Latin-1]
    #[arg(long, value_name = "NAME", help_heading = READING)]
    encoding: Option<Encoding>,
}

impl SourceOptions {
    pub fn reading(&self, flags: Flags) -> ReadOptions {
        ReadOptions {
            dialect: Dialect {
                encoding: self.encoding.unwrap_or_default(),
                letters: flags.letters(),
            },
            mode: flags.mode(),
            delimiter: self.delimiter,
            sheet: self.sheet.clone(),
            columns: self.columns.clone(),
        }
    }

    /// Whether any game is chosen over another.
    pub fn chooses(&self) -> bool {
        self.game.is_some()
            || !self.with.is_empty()
            || self.reaching.is_some()
            || !self.conditions.is_empty()
    }

    pub fn require_one_standard_input(&self, collection: &Path) -> Result<(), CliError> {
        if is_standard(collection) && self.reaching.as_deref().is_some_and(is_standard) {
            return Err(CliError::usage(
                "only one of the games and the board can come from standard input",
            ));
        }
        Ok(())
    }

    pub fn names_columns(&self) -> bool {
        self.columns.is_some()
    }
}
