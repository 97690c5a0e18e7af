//! The command line as clap sees it. The doc comments here are the help text.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};

use super::values;
use crate::board::{Color, Piece, Square};
use crate::pgn::{Dialect, Encoding, Letters};
use crate::render::Style;
use crate::rules::Variant;

pub const EXAMPLES: &str = "\
  boardedit board.csv new                  start a game
  boardedit board.csv e2 e4                move from e2 to e4
  boardedit board.csv 1... e5 2. Nf3       several moves as one change, in SAN
  boardedit board.csv show                 draw the board
  boardedit board.csv undo 2               take back two steps
  boardedit board.csv run game.txt         run a script, one command a line
  boardedit board.csv play --computer black";

const HELP: &str = "{about}\n\n{usage-heading} {usage}\n\n{all-args}{after-help}";

const USAGE: &str = "\
boardedit FILE MOVE...
       boardedit FILE COMMAND [ARG...]
       boardedit FILE  (`play` on a terminal, `run` on a pipe)
       boardedit query IN OUT
       boardedit completions SHELL | man";

pub const EXIT_CODES: &str = "\
Exit codes: 0 done, 1 refused by the rules, 2 not understood, 3 a file's content or a FEN
is not usable, 4 a file, the lock or the engine failed.";

/// Edit a chess position kept in a CSV file, by the rules
#[derive(Parser)]
#[command(name = "boardedit", bin_name = "boardedit FILE", version, help_template = format!("Examples:\n  {EXAMPLES}\n\n{HELP}"), override_usage = USAGE, after_help = EXIT_CODES)]
#[command(subcommand_precedence_over_arg = true, arg_required_else_help = true)]
pub struct Arguments {
    /// The board: 8 rows of 8 numbers (1 pawn to 6 king, negative for Black, 0 empty)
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
    name = "boardedit FILE",
    no_binary_name = true,
    subcommand_precedence_over_arg = true
)]
#[command(
    help_template = "{subcommands}\n\nMoves: e2 e4, g7 g8 N, O-O, Nf3, e1 g1draw? (offers a draw). `quit` leaves."
)]
pub struct Line {
    pub moves: Vec<String>,
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Flags, anywhere on the line", about = None)]
pub struct Flags {
    /// Validate and print, but write nothing
    #[arg(long, global = true)]
    pub dry_run: bool,
    /// Let either side move, and kings be missing
    #[arg(long, global = true)]
    pub free: bool,
    /// Neither read nor write FILE.history
    #[arg(long, global = true)]
    pub no_history: bool,
    /// Offer a draw with the move
    #[arg(long, global = true)]
    pub offer_draw: bool,
    /// Print errors only
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Print one JSON object a command, on one line
    #[arg(long, global = true)]
    pub json: bool,
}

/// What one call of the program does.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Job {
    #[command(flatten)]
    Command(Command),
    /// Run commands from a script or standard input, one a line
    Run(Script),
    /// Play at a prompt: two players, or one against the computer
    Play {
        /// The side that the engine plays
        #[arg(long, value_name = "SIDE", value_parser = values::side(), ignore_case = true)]
        computer: Option<Color>,
        #[command(flatten)]
        engine: EngineOptions,
    },
    /// List the games of FILE, a PGN file, as CSV
    Games(TableFlags),
    /// List every position of FILE, a PGN file, as CSV
    Positions(TableFlags),
    /// Answer a file of attack queries (no FILE; - is standard input or output)
    #[command(override_usage = "boardedit query IN OUT")]
    Query {
        /// Lines such as "5 2: k 1 1 b 5 2 K 8 8": lower case is White, and nothing blocks
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// Gets one answer a line, or stays as it was
        #[arg(value_name = "OUT")]
        output: PathBuf,
    },
    /// Print a shell's completion script (no FILE)
    #[command(override_usage = "boardedit completions SHELL")]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page (no FILE)
    #[command(override_usage = "boardedit man")]
    Man,
}

/// What the interpreter does with a board, wherever the words came from.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Make a move that must not capture
    #[command(visible_alias = "mv")]
    Move(Moves),
    /// Make a move that must capture
    #[command(visible_alias = "cp")]
    Capture(Moves),
    /// Draw the board
    Show {
        #[arg(long, default_value = "grid", value_parser = values::style())]
        style: Style,
        /// Put Black at the bottom
        #[arg(long)]
        flip: bool,
    },
    /// Tell the turn, check, result, draw offers, captured pieces and material
    Status,
    /// Name the piece on a square
    At {
        #[arg(value_parser = values::square)]
        square: Square,
    },
    /// List the legal moves, all or from one square
    Legal {
        #[arg(value_parser = values::square)]
        square: Option<Square>,
        /// List them in SAN
        #[arg(long)]
        san: bool,
    },
    /// Tell what a piece attacks, and what attacks and defends its square
    Attacks {
        #[arg(value_parser = values::square)]
        square: Square,
    },
    /// Check that moves can be made in the position
    Validate,
    /// Name the one legal move that leads to another board
    WhichMove {
        #[arg(value_name = "OTHER.csv")]
        other: PathBuf,
    },
    /// Start a game, creating FILE if need be
    New(NewGame),
    /// Put a piece on squares
    Put {
        /// wQ, bN, or a cell value such as -5
        #[arg(value_parser = values::piece, allow_negative_numbers = true)]
        piece: Piece,
        #[arg(value_name = "SQUARE", required = true, value_parser = values::square)]
        squares: Vec<Square>,
    },
    /// Empty squares
    Remove {
        #[arg(value_name = "SQUARE", required = true, value_parser = values::square)]
        squares: Vec<Square>,
    },
    /// Set the side to move
    Turn {
        #[arg(value_parser = values::side(), ignore_case = true)]
        side: Color,
    },
    /// Take back steps: moves, edits, resignations, new games
    Undo {
        #[arg(value_name = "N", default_value = "1", value_parser = values::count)]
        steps: NonZeroUsize,
    },
    /// Take undone steps again
    Redo {
        #[arg(value_name = "N", default_value = "1", value_parser = values::count)]
        steps: NonZeroUsize,
    },
    /// List the steps as CSV
    History,
    /// Resign, for the side to move unless one is named
    Resign {
        #[arg(value_parser = values::side(), ignore_case = true)]
        side: Option<Color>,
    },
    /// Accept a draw, or claim one by repetition or fifty moves
    Draw,
    /// Print the position as FEN
    Fen,
    /// Print the game as PGN; add > FILE.pgn to keep it
    Pgn {
        /// The main line alone
        #[arg(long)]
        bare: bool,
    },
    /// Print a picture of the board; add > FILE.svg to keep it
    Svg {
        /// Put Black at the bottom
        #[arg(long)]
        flip: bool,
    },
    /// Replay a game from a PGN file, creating FILE if need be
    Import(Import),
    /// Let the computer make one move
    Engine(EngineOptions),
    /// Count the move paths of a given length
    Perft {
        depth: u8,
        /// List the count after each first move too
        #[arg(long)]
        divide: bool,
    },
}

#[derive(Args)]
pub struct Moves {
    #[arg(value_name = "MOVE", required = true)]
    pub words: Vec<String>,
}

#[derive(Args)]
pub struct NewGame {
    /// Start from this position; the two counters may be left out
    #[arg(long, num_args = 1..=6, conflicts_with_all = ["empty", "number"])]
    pub fen: Option<Vec<String>>,
    /// Start from an empty board
    #[arg(long, conflicts_with = "number")]
    pub empty: bool,
    /// The rules to play by
    #[arg(long, default_value = "standard", value_parser = values::variant(), ignore_case = true)]
    pub variant: Variant,
    /// The start position, where a variant has several (0 to 959); random if left out
    #[arg(long, value_name = "N")]
    pub number: Option<u16>,
    /// Label files and ranks, so that the board survives any spreadsheet export
    #[arg(long)]
    pub labels: bool,
    /// Overwrite FILE even where `undo` could not bring it back
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Import {
    /// The PGN file, or - for standard input
    #[arg(value_name = "GAME.pgn")]
    pub source: PathBuf,
    /// Which game of the file, from 1
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub game: Option<NonZeroUsize>,
    /// Stop after this many half-moves, and leave the game open
    #[arg(long, value_name = "N")]
    pub ply: Option<usize>,
    #[command(flatten)]
    pub dialect: DialectFlags,
    /// Overwrite FILE even where `undo` could not bring it back
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct TableFlags {
    /// Add a column for each of these tags
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub tags: Vec<String>,
    /// Keep the games in which the pieces come to stand as on this board
    #[arg(long, value_name = "BOARD")]
    pub reaching: Option<PathBuf>,
    #[command(flatten)]
    pub dialect: DialectFlags,
}

#[derive(Args)]
pub struct DialectFlags {
    /// The PGN file's encoding, such as windows-1251 [default: UTF-8 or Latin-1]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Its letters for king, queen, rook, bishop and knight [default: KQRBN]
    #[arg(long, value_name = "KDTLS")]
    letters: Option<Letters>,
}

impl DialectFlags {
    pub fn dialect(&self) -> Dialect {
        Dialect {
            encoding: self.encoding.unwrap_or_default(),
            letters: self.letters.unwrap_or_default(),
        }
    }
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
pub struct EngineOptions {
    /// A UCI engine [default: stockfish, on PATH or in /usr/games]
    #[arg(long, value_name = "PATH")]
    pub engine: Option<PathBuf>,
    /// Thinking time a move, in milliseconds
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    pub think_ms: u32,
    /// Playing strength, from 0 (weakest) to 20 [default: the engine's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=20))]
    pub skill: Option<u8>,
}
