//! What the interpreter does with a board, wherever the words came from.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Subcommand, value_parser};

use super::{
    DrawingOptions, EngineOptions, Export, Import, NewGame, NoteOptions, StripOptions, SvgOptions,
    TagOptions,
};
use crate::board::{Color, Square};
use crate::cli::values;
use crate::game::Place;
use crate::solve::DEEPEST;

#[derive(Subcommand, Clone)]
#[command(defer = true)]
pub enum Command {
    /// Make a move that must not capture
    #[command(visible_alias = "mv")]
    Move {
        #[arg(value_name = "MOVE", required = true)]
        words: Vec<String>,
    },
    /// Make a move that must capture
    #[command(visible_alias = "cp")]
    Capture {
        #[arg(value_name = "MOVE", required = true)]
        words: Vec<String>,
    },
    #[command(flatten)]
    Change(Change),
    #[command(flatten)]
    Question(Question),
    /// Set, remove or list PGN tags, such as White
    Tag(TagOptions),
    /// List every move, note and edit so far as CSV
    History,
}

#[derive(Subcommand, Clone)]
#[command(defer = true)]
pub enum Change {
    /// Start a game, creating FILE if need be
    New(NewGame),
    /// Start or continue a game from PGN, a table, a board or a FEN
    Import(Import),
    /// Put pieces on squares
    Put {
        /// A piece (wQ, bN, or a cell value such as -5) and its squares; more pieces may follow
        #[arg(
            value_name = "PIECE SQUARE",
            required = true,
            allow_negative_numbers = true
        )]
        words: Vec<String>,
    },
    /// Take the pieces off squares
    Remove {
        #[arg(value_name = "SQUARE", required = true, value_parser = values::square)]
        squares: Vec<Square>,
    },
    /// Set the side to move
    Turn {
        #[arg(value_parser = values::side(), ignore_case = true)]
        side: Color,
    },
    /// Take back steps: moves, notes, edits, new games
    Undo {
        #[arg(value_name = "N", default_value = "1", value_parser = values::count)]
        steps: NonZeroUsize,
    },
    /// Bring back what `undo` took back
    Redo {
        /// How many steps; with --abandoned, which set of steps, counting from the latest
        #[arg(value_name = "N", default_value = "1", value_parser = values::count)]
        count: NonZeroUsize,
        /// Bring back steps that were undone to this point and then cut off by a new change
        #[arg(long)]
        abandoned: bool,
    },
    /// Go to another position of the game, losing nothing
    Goto {
        /// start, end (of this line), main (end of the main line), back, forward, 12 (after White's 12th move) or 12... (after Black's)
        #[arg(value_name = "WHERE")]
        place: Place,
        /// How many half-moves to go back or forward, or the move to go forward by
        #[arg(value_name = "N|MOVE")]
        words: Vec<String>,
    },
    /// Comment on the last move, or give it a mark such as ?!
    Note(NoteOptions),
    /// Add, promote or delete a line of moves
    Line {
        #[arg(value_parser = values::line_change())]
        change: values::LineChange,
        /// For add: moves, with any comments, marks and side lines, as in PGN
        #[arg(value_name = "MOVETEXT", required_if_eq("change", "add"))]
        words: Vec<String>,
    },
    /// Replace an old move and keep the rest
    Amend {
        /// The move with its number: 9. h3 for White, 9... h6 for Black
        #[arg(value_name = "MOVE", required = true)]
        words: Vec<String>,
    },
    /// Resign, for the side to move unless one is named
    Resign {
        #[arg(value_parser = values::side(), ignore_case = true)]
        side: Option<Color>,
    },
    /// Accept a draw, or claim one by repetition or fifty moves
    Draw,
    /// Record or remove a result, such as a loss on time
    Result {
        /// 1-0, 0-1, 1/2-1/2, or * for none
        result: String,
        /// Why, such as "time forfeit"; it becomes the Termination tag
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Let the computer make one move
    Engine(EngineOptions),
}

/// The commands that leave the game as it is, and take `--at`.
#[derive(Subcommand, Clone)]
#[command(defer = true)]
pub enum Question {
    /// Draw the board
    Show(DrawingOptions),
    /// Tell the turn, last move, check, result, captures and material
    Status,
    /// Print the moves, with their notes and side lines
    Moves,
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
    /// Tell what a piece attacks, and what attacks and defends it
    Attacks {
        #[arg(value_parser = values::square)]
        square: Square,
    },
    /// Check that moves can be made in the position
    Validate,
    /// List the squares that differ on another board; exit 1 if any do
    Diff {
        /// A board file, a workbook, a diagram or a FEN
        other: PathBuf,
    },
    /// Name the one legal move that leads to another board
    WhichMove {
        /// A board file, a workbook, a diagram or a FEN
        other: PathBuf,
    },
    /// Print the position as FEN
    Fen,
    /// Print the game as PGN
    Pgn {
        #[command(flatten)]
        strip: StripOptions,
        /// Print every game in the history; each edit of the board starts another
        #[arg(long)]
        all: bool,
    },
    /// Print a picture of the board as SVG
    Svg(SvgOptions),
    /// Write a live view, a workbook, a page to print or a picture
    Export(Export),
    /// Find every move that forces mate in N, or check one
    Solve {
        /// How many moves the mate may take
        #[arg(value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(DEEPEST)))]
        depth: u8,
        /// An answer to check: its first move, or a whole line
        #[arg(value_name = "MOVE")]
        answer: Vec<String>,
    },
    /// Print the engine's evaluation and best lines
    #[command(alias = "analyze")]
    Analyse {
        /// How many of its best lines to give
        #[arg(long, value_name = "N", default_value = "1", value_parser = values::count)]
        lines: NonZeroUsize,
        #[command(flatten)]
        engine: EngineOptions,
    },
    /// Name the engine's best move without playing it
    Hint(EngineOptions),
    /// Count the move paths of a given length
    Perft {
        /// The length, in half-moves
        depth: u8,
        /// List the count after each first move too
        #[arg(long)]
        divide: bool,
    },
}
