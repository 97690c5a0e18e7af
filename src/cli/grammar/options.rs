//! The arguments of the commands that have many.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::SourceOptions;
use crate::board::Color;
use crate::cli::values;
use crate::engine::EngineSettings;
use crate::game::Strip;
use crate::render::{Arrow, Circle, Style};
use crate::rules::Variant;
use crate::store::Access;

#[derive(Args, Clone)]
pub struct NewGame {
    /// Start from this position: a FEN, its pieces alone, EPD or a Lichess address
    #[arg(long, num_args = 1..=6, conflicts_with_all = ["empty", "number"])]
    pub fen: Option<Vec<String>>,
    /// Start from an empty board
    #[arg(long, conflicts_with = "number")]
    pub empty: bool,
    /// The rules to play by [default: standard, or chess960 where the FEN shows it]
    #[arg(long, value_parser = values::variant(), ignore_case = true)]
    pub variant: Option<Variant>,
    /// Which start position of chess960, from 0 to 959 [default: random]
    #[arg(long, value_name = "N")]
    pub number: Option<u16>,
    /// Label files and ranks, so that the board survives any spreadsheet export
    #[arg(long)]
    pub labels: bool,
    #[command(flatten)]
    pub force: Force,
}

#[derive(Args, Clone)]
pub struct Import {
    /// A file with PGN, a table, a workbook, a diagram or a FEN; a FEN itself; or - for standard input
    pub source: PathBuf,
    /// Stop after this many half-moves, and leave the game open
    #[arg(long, value_name = "N")]
    pub ply: Option<usize>,
    /// Add SOURCE's games to this game as side lines, or take SOURCE's board as an edit of FILE
    #[arg(long, conflicts_with = "force")]
    pub merge: bool,
    /// Play the new moves of SOURCE if it is a later state of this game, and else change nothing
    #[arg(long = "continue", conflicts_with_all = ["force", "merge"])]
    pub continues: bool,
    #[command(flatten)]
    pub choice: SourceOptions,
    #[command(flatten)]
    pub force: Force,
}

#[derive(Args, Clone, Copy)]
pub struct Force {
    /// Overwrite FILE even where `undo` could not bring it back
    #[arg(long)]
    force: bool,
}

#[derive(Args, Clone)]
pub struct Export {
    /// The file to write: .ods (a live view), .xlsx (a workbook), .html (a page to print), .csv, .pgn or .svg
    pub out: PathBuf,
    #[command(flatten)]
    pub facing: Facing,
    #[command(flatten)]
    pub strip: StripOptions,
    /// Replace OUT if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args, Clone)]
pub struct StripOptions {
    /// Leave these parts out; `commands` are [%clk] and the like, and `rest` is all that follows the position on the board
    #[arg(long, value_name = "PART,...", value_delimiter = ',')]
    #[arg(value_parser = values::strip(), ignore_case = true)]
    strip: Vec<Strip>,
    /// Write the main line alone, as --strip notes,marks,lines,commands
    #[arg(long)]
    bare: bool,
}

#[derive(Args, Clone)]
pub struct NoteOptions {
    /// The comment
    #[arg(allow_hyphen_values = true, value_parser = values::text)]
    #[arg(required_unless_present_any = ["clear", "mark", "escaped"])]
    text: Option<String>,
    #[command(flatten)]
    rest: MoreWords,
    /// Remove the comments here
    #[arg(long, conflicts_with_all = ["text", "escaped"])]
    pub clear: bool,
    /// Give the move a mark or NAG, such as ?? or $14; '' removes them
    #[arg(long, value_name = "SIGN", allow_hyphen_values = true)]
    pub mark: Option<String>,
}

// Free text needs no quotes round it. A doc comment here would replace the command's own.
#[derive(Args, Clone)]
struct MoreWords {
    #[arg(hide = true, allow_negative_numbers = true)]
    more: Vec<String>,
    /// After `--`, where a word may look like a flag.
    #[arg(hide = true, last = true)]
    escaped: Vec<String>,
}

#[derive(Args, Clone)]
pub struct TagOptions {
    /// The tag, such as White, Event or Date; without VALUE, print the tag's value
    name: Option<String>,
    /// The value to set
    #[arg(allow_hyphen_values = true, value_parser = values::text)]
    value: Option<String>,
    #[command(flatten)]
    rest: MoreWords,
    /// Remove the tag
    #[arg(long, conflicts_with = "value")]
    pub clear: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub struct DrawingOptions {
    /// How to draw the pieces [default: grid]
    #[arg(long, value_parser = values::style())]
    pub style: Option<Style>,
    #[command(flatten)]
    pub facing: Facing,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Facing {
    /// Turn the board round
    #[arg(long)]
    flip: bool,
}

#[derive(Args, Clone)]
pub struct SvgOptions {
    #[command(flatten)]
    pub facing: Facing,
    /// Draw a green arrow; Re2e4, Ye2e4 and Be2e4 are red, yellow and blue
    #[arg(long, value_name = "e2e4", value_parser = values::arrow)]
    pub arrow: Vec<Arrow>,
    /// Ring a square, such as c6 or Rc6
    #[arg(long, value_name = "SQUARE", value_parser = values::mark)]
    pub mark: Vec<Circle>,
    /// Write this under the board
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub caption: Option<String>,
}

#[derive(Args, Default)]
pub struct Script {
    /// The script; standard input if left out
    #[arg(value_name = "SCRIPT")]
    pub source: Option<PathBuf>,
    /// Go on after a failure, and exit with the first one's code
    #[arg(long, conflicts_with = "all_or_nothing")]
    pub keep_going: bool,
    /// Save once, at the end, and only if every line succeeds
    #[arg(long)]
    pub all_or_nothing: bool,
}

#[derive(Args, Default)]
pub struct PlayOptions {
    /// The side that the engine plays
    #[arg(long, value_name = "SIDE", value_parser = values::side(), ignore_case = true)]
    pub computer: Option<Color>,
    #[command(flatten)]
    pub drawing: DrawingOptions,
    #[command(flatten)]
    pub engine: EngineOptions,
}

#[derive(Args, Clone, Default)]
pub struct EngineOptions {
    /// A UCI engine [default: stockfish, on PATH or in /usr/games]
    #[arg(long, value_name = "PATH")]
    pub engine: Option<PathBuf>,
    /// Thinking time, in milliseconds [default: 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    think_ms: Option<u32>,
    /// Search this many half-moves deep in place of a time, for the same answer on every run
    #[arg(long, value_name = "N", conflicts_with = "think_ms")]
    pub depth: Option<NonZeroU16>,
    /// Playing strength, from 0 (weakest) to 20 [default: the engine's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=20))]
    pub skill: Option<u8>,
}

impl MoreWords {
    fn after(&self, first: impl IntoIterator<Item = String>) -> Vec<String> {
        let rest = self.more.iter().chain(&self.escaped).cloned();
        first.into_iter().chain(rest).collect()
    }
}

impl NoteOptions {
    pub fn text(&self) -> Option<String> {
        let words = self.rest.after(self.text.clone());
        (!words.is_empty()).then(|| words.join(" "))
    }
}

impl TagOptions {
    /// The name, and then the words of the value.
    pub fn words(&self) -> Vec<String> {
        self.rest
            .after(self.name.iter().chain(&self.value).cloned())
    }
}

impl StripOptions {
    pub fn parts(&self) -> Strip {
        let bare = self.bare.then_some(Strip::BARE);
        let named = self.strip.iter().copied().chain(bare);
        named.fold(Strip::default(), |all, part| all | part)
    }
}

impl Force {
    pub fn access(self) -> Access {
        if self.force {
            Access::Overwriting
        } else {
            Access::Starting
        }
    }
}

impl Facing {
    /// The side at the bottom, where it would otherwise be `usual`.
    pub fn bottom(self, usual: Color) -> Color {
        if self.flip { !usual } else { usual }
    }
}

impl EngineOptions {
    /// Takes from `usual` the program and the limit, if they are not given.
    pub fn or(&self, usual: &EngineOptions) -> EngineOptions {
        let limit = if self.think_ms.is_some() || self.depth.is_some() {
            self
        } else {
            usual
        };
        EngineOptions {
            engine: self.engine.clone().or_else(|| usual.engine.clone()),
            think_ms: limit.think_ms,
            depth: limit.depth,
            skill: self.skill,
        }
    }

    pub fn settings(&self) -> EngineSettings {
        let think_time = self.think_ms.map(|ms| Duration::from_millis(ms.into()));
        EngineSettings {
            program: self.engine.clone(),
            think_time: think_time.unwrap_or(EngineSettings::default().think_time),
            skill: self.skill,
        }
    }
}
