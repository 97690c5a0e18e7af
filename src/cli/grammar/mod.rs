//! The command line as clap sees it. The doc comments here are the help text.

mod collections;
mod commands;
mod options;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

pub use collections::{
    EachOptions, GamesFormat, GamesOptions, ListingOptions, PositionsOptions, SourceOptions,
};
pub use commands::{Change, Command, Question};
pub use options::{
    DrawingOptions, EngineOptions, Export, Import, NewGame, NoteOptions, PlayOptions, Script,
    StripOptions, SvgOptions, TagOptions,
};

use crate::game::Place;
use crate::notation::Letters;
use crate::pgn::Conventions;
use crate::rules::Mode;

pub const USAGE: &str = "\
boardedit FILE MOVE...
       boardedit FILE COMMAND [ARG...]
       boardedit FILE  (`play` on a terminal, `run` on a pipe)";

/// Edit a chess position kept in a CSV file, by the rules
#[derive(Parser)]
#[command(name = "boardedit", bin_name = "boardedit FILE", version)]
#[command(override_usage = USAGE)]
#[command(subcommand_precedence_over_arg = true, arg_required_else_help = true)]
pub struct Arguments {
    /// The board: 8 rows of 8 numbers (1 pawn to 6 king, negative for Black, 0 empty), or - for standard input
    pub file: Option<PathBuf>,
    /// Moves: e2 e4, e2e4, g7 g8 N, O-O, Nf3, or 1. e4 e5 2. Nf3
    #[arg(value_name = "MOVE")]
    pub moves: Vec<String>,
    #[command(subcommand)]
    pub job: Option<Job>,
    #[command(flatten)]
    pub flags: Flags,
}

/// A line of a script or at the prompt: what would follow FILE
#[derive(Parser)]
#[command(
    name = "",
    no_binary_name = true,
    subcommand_precedence_over_arg = true
)]
#[command(override_usage = "MOVE... | COMMAND [ARG...]")]
pub struct LineArguments {
    #[arg(hide = true)]
    pub moves: Vec<String>,
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Flags, anywhere on the line", about = None)]
pub struct Flags {
    /// Work at another position of the game: start, end, main, back, forward, 12 or 12... (see `help goto`)
    #[arg(long, global = true, value_name = "WHERE")]
    pub at: Option<Place>,
    /// Draw the board after every change
    #[arg(long, global = true)]
    pub show: bool,
    /// Validate and print, but write nothing
    #[arg(long, global = true)]
    pub dry_run: bool,
    /// Let either side move, and kings be missing
    #[arg(long, global = true)]
    pub free: bool,
    /// Read these letters as king, queen, rook, bishop and knight [default: KQRBN]
    #[arg(long, global = true, value_name = "KDTLS")]
    pub letters: Option<Letters>,
    /// Neither read nor write FILE.history
    #[arg(long, global = true)]
    pub no_history: bool,
    /// Offer a draw with the move
    #[arg(long, global = true)]
    pub offer_draw: bool,
    /// Print errors only
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Print each answer as a JSON object on one line
    #[arg(long, global = true)]
    pub json: bool,
}

/// What one call of the program does.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Job {
    #[command(flatten)]
    Command(Command),
    /// Run commands from a script or standard input, one per line
    Run(Script),
    /// Play at a prompt: two players, or one against the computer
    Play(PlayOptions),
    /// List or filter the games, as CSV, PGN or a handout to print
    Games(GamesOptions),
    /// List every position of every game as CSV
    Positions(PositionsOptions),
    /// Run one command on each game, and list the answers as CSV
    Each(EachOptions),
    /// Answer a file of attack queries (no FILE)
    #[command(override_usage = "boardedit query IN OUT")]
    Query {
        /// Lines such as "5 2: k 1 1 b 5 2 K 8 8": lower case is White, and nothing blocks
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// The file for the answers, one per line; - is standard input or output
        #[arg(value_name = "OUT")]
        output: PathBuf,
    },
    /// Print a shell's completion script (no FILE)
    #[command(override_usage = "boardedit completions SHELL")]
    Completions {
        #[arg(value_parser = super::values::shell())]
        shell: clap_complete::Shell,
    },
    /// Print the manual page (no FILE)
    #[command(override_usage = "boardedit man")]
    Man,
}

impl Flags {
    /// These flags with those of one line.
    pub fn and(self, line: Flags) -> Flags {
        Flags {
            at: line.at.or(self.at),
            show: self.show || line.show,
            dry_run: self.dry_run || line.dry_run,
            free: self.free || line.free,
            letters: line.letters.or(self.letters),
            no_history: self.no_history || line.no_history,
            offer_draw: self.offer_draw || line.offer_draw,
            quiet: self.quiet || line.quiet,
            json: self.json || line.json,
        }
    }

    pub fn letters(self) -> Letters {
        self.letters.unwrap_or_default()
    }

    pub fn conventions(self) -> Conventions {
        Conventions {
            mode: self.mode(),
            letters: self.letters(),
        }
    }

    pub fn mode(self) -> Mode {
        if self.free { Mode::Free } else { Mode::Strict }
    }
}
