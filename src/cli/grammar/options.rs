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
    /// The start position, where a variant has several (0 to 959); random if left out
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
    /// PGN, a table, a workbook, a board in numbers, letters or glyphs, or a FEN
    pub source: PathBuf,
    /// Stop after this many half-moves, and leave the game open
    #[arg(long, value_name = "N")]
    pub ply: Option<usize>,
    /// Keep this game: add SOURCE's games to it as lines, or take its board as an edit
    #[arg(long, conflicts_with = "force")]
    pub merge: bool,
    /// SOURCE is this game, further on: play its new moves, or refuse it and change nothing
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
    /// Its extension picks the form: .ods (live view), .xlsx, .html, .csv, .pgn or .svg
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
    /// Leave these out; commands are [%clk] and the like, and rest is all after the present
    #[arg(long, value_name = "PART,...", value_delimiter = ',')]
    #[arg(value_parser = values::strip(), ignore_case = true)]
    strip: Vec<Strip>,
    /// The main line alone: leave out notes, marks, lines and commands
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
    /// Such as White, Event or Date; alone, it prints the value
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
    /// Draw an arrow, such as e2e4; R, Y or B before it gives another colour than green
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
    /// Search this many half-moves deep instead, so that the answer repeats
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
