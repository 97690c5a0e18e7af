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

#[derive(Args)]
pub struct GamesOptions {
    /// What to print
    #[arg(long, default_value = "csv", ignore_case = true)]
    pub format: GamesFormat,
    /// Begin each puzzle of a handout this many half-moves on
    #[arg(long, value_name = "N")]
    pub ply: Option<usize>,
    /// Head a handout with this, and with a line for the pupil's name
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    #[command(flatten)]
    pub strip: StripOptions,
    #[command(flatten)]
    pub listing: ListingOptions,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
pub enum GamesFormat {
    /// A row a game
    Csv,
    /// The games whole, with a row's columns as tags
    Pgn,
    /// A handout to print, captioned by --tags, with the moves as an answer key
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
    /// Moves, or a command and its arguments; {Name} is that cell, and {game} the number
    #[arg(value_name = "COMMAND", required = true)]
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    pub words: Vec<String>,
    /// Run it this many half-moves into each game
    #[arg(long, value_name = "N")]
    pub ply: Option<usize>,
    #[command(flatten)]
    pub listing: ListingOptions,
}

#[derive(Args)]
pub struct ListingOptions {
    /// Print these fields, tags or columns: 'white,Elo=WhiteElo,moves', or '*' for the file's own
    #[arg(long, value_name = "FIELD,...")]
    pub select: Vec<String>,
    /// Keep only the first row with each set of values of these fields
    #[arg(long, value_name = "FIELD,...")]
    pub unique: Vec<String>,
    /// Put no ' before a cell that a spreadsheet would take for a formula
    #[arg(long)]
    pub verbatim: bool,
    /// Add a column for each of these tags
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub tags: Vec<String>,
    /// How many games to work on at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = values::jobs)]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub choice: SourceOptions,
}

#[derive(Args, Clone)]
pub struct SourceOptions {
    /// Take these games or rows, from 1: 7, or 2-5,9
    #[arg(long, value_name = "N")]
    pub game: Option<GameNumbers>,
    /// Take those that meet this, as in 'WhiteElo >= 2200 and plies < 40'; see `help fields`
    #[arg(long = "where", value_name = "CONDITION")]
    pub conditions: Vec<String>,
    /// Take those whose tag or column has this text in it; may be given again
    #[arg(long, value_name = "NAME=TEXT")]
    pub with: Vec<TagTest>,
    /// Take those in which the pieces come to stand as on this board, or as after these moves
    #[arg(long, value_name = "BOARD")]
    pub reaching: Option<PathBuf>,
    /// A table's columns to read, by name or number: fen=Board,moves=Answer; also turn=, result=, squares, squares=a1
    #[arg(long, value_name = "PART=NAME,...")]
    columns: Option<ColumnChoice>,
    /// What stands between a table's cells, such as ; or tab [default: what fits best]
    #[arg(long, value_name = "SIGN")]
    delimiter: Option<Delimiter>,
    /// Which sheet of a workbook, by its name or its number from 1
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The text's encoding, such as windows-1251 [default: UTF-8 or Latin-1]
    #[arg(long, value_name = "NAME")]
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
