//! What was read or done all the same, but may not be as it was meant.
//!
//! Code tells warnings apart by their variant, so their wording is free to change.

use crate::board::Color;
use crate::notation::{MoveNumber, Nag};
use crate::rules::{Outcome, Refusal};
use crate::sheet::SheetWarning;
use crate::text::{counted, listing, quote};

/// Something that the user should check. A variant holds the user's text as it was written, and
/// quotes it when printed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Warning {
    // Positions.
    #[error(transparent)]
    Board(SheetWarning),
    #[error(transparent)]
    InvalidStart(Refusal),
    #[error("the position is not valid: {0}")]
    InvalidPosition(String),
    #[error("the FEN claims a castling right whose king or rook is not at home; it is dropped")]
    DroppedCastlingRight,
    #[error("{} follows the FEN, and is not played", quote(.0))]
    MovesAfterFen(String),
    #[error("{} is no move number, so the FEN is read as of move 1", quote(.0))]
    FaultyMoveNumber(String),

    // Rows of a table.
    #[error("the turn is open, and is given as White's")]
    OpenTurn,
    #[error("the turn is open, and the first move is read as White's")]
    OpenTurnBeforeMoves,
    #[error("the column for the turn goes against the FEN, whose turn is taken")]
    TurnAgainstFen,
    #[error("{} is no known variant, and is read as standard chess", quote(.0))]
    UnknownVariant(String),
    #[error("the result {} is not understood, so rows like this have none; write 1-0, 0-1 and 1/2-1/2, or white, black and draw", quote(.0))]
    UnknownResult(String),
    #[error("the best move {} is no legal move, and is printed as it is written", quote(.0))]
    IllegalBestMove(String),
    #[error("the board looks upside down: the 64 squares are read from a8 to h1")]
    UpsideDownRow,
    #[error("column {column} holds moves, which are not played")]
    UnreadMoves {
        column: String,
        /// The choice of columns that reads them.
        choice: String,
    },
    #[error(
        "the quoted cell in column {0} holds lines that look like rows, which are not read; is a quote astray?"
    )]
    SwallowedRows(String),
    #[error("the columns {} and {} differ only in letter case, so some programs take them for one", quote(.0), quote(.1))]
    ColumnsAlike(String, String),

    // Names in a condition or a list of fields.
    #[error("no game has a tag or column {}", quote(.0))]
    NoSuchTag(String),
    #[error("no game has a tag or column {}", listing(.0.iter().map(|name| quote(name)), "or"))]
    NoSuchTags(Vec<String>),
    #[error("{} is the field, and not the column of that name, which is {{{}}}", quote(.0), .0)]
    HiddenColumn(String),
    #[error(
        "{} is {} in game {game}, where a number or a date should be; such a row is neither less nor more",
        quote(name),
        quote(text)
    )]
    NoNumber {
        name: String,
        game: usize,
        text: String,
    },
    #[error(
        "{} is {} in game {game}, which {} can never be",
        quote(name),
        quote(text),
        quote(other)
    )]
    NotComparable {
        name: String,
        game: usize,
        text: String,
        other: String,
    },
    #[error(
        "{} is written like {example}, and not like {}",
        quote(name),
        quote(text)
    )]
    SpelledOtherwise {
        name: String,
        text: String,
        example: &'static str,
    },
    #[error(
        "game {game} has the tag {}, which * leaves out since the first game lacks it",
        quote(name)
    )]
    TagNotSelected { name: String, game: usize },
    #[error("row {0} has more cells than the table has columns, and * leaves those out")]
    CellsNotSelected(usize),

    // Tags, and text between games.
    #[error("the tag {} lacks its closing quote; it is read up to its ]", quote(.0))]
    UnclosedTag(String),
    #[error(
        "the tag {} is given as {}, and again as {}",
        quote(name),
        quote(earlier),
        quote(later)
    )]
    RepeatedTag {
        name: String,
        earlier: String,
        later: String,
    },
    #[error("{} is part of no game, and is left out", quote(.0))]
    StrayText(String),
    #[error("{} follows the game, and is left out", quote(.0))]
    TextAfterGame(String),
    #[error("what begins with {} follows the game, and is counted as another", quote(.0))]
    ProseAsGame(String),
    #[error("a comment holds what looks like {}; is a }} missing?", counted(*.0, "later game"))]
    SwallowedGames(usize),

    // Movetext.
    #[error("{} follows a semicolon, and so is a comment and not played", quote(.0))]
    MovesAfterSemicolon(String),
    #[error("{} is no move and no known sign", quote(.0))]
    UnknownSign(String),
    #[error("{} stands before the first move, and is read as {}", quote(.0), .1)]
    EarlySign(String, Nag),
    #[error("{0} {1} is numbered as Black's move, but is read as White's")]
    NumberedAsBlacks(MoveNumber, String),
    #[error("{0} {1} is numbered as White's move, but is read as Black's; is a move missing?")]
    NumberedAsWhites(MoveNumber, String),
    #[error("{0} {1} skips a number; are moves missing?")]
    SkippedNumber(MoveNumber, String),
    #[error("a promotion names no piece, and is read as {0} {1}")]
    UnnamedPromotion(MoveNumber, String),
    #[error("a side line is kept as a comment from move {} ({}) on: {cause}", due.number, due.side)]
    UnplayableVariation { due: MoveNumber, cause: String },
    #[error("a side line follows no move, and is kept as a comment")]
    EarlyVariation,
    #[error("there are {0} more such warnings")]
    Untold(usize),

    // Results.
    #[error("PGN has no form for the result {}", quote(.0))]
    OddResult(String),
    #[error("the moves end in {written}, but the Result tag says {}", tagged.result())]
    ResultsDiffer { written: String, tagged: Outcome },
    #[error("the result {} is left out: {ending}", stated.result())]
    ResultAgainstBoard { stated: Outcome, ending: Outcome },
    #[error("the result {} is left out", .0.result())]
    ResultInLine(Outcome),
    #[error("the moves end in {}, but the column of results says {}", stated.result(), column.result())]
    ResultAgainstColumn { stated: Outcome, column: Outcome },

    // Changes to a game.
    #[error("the sheet says {stated} is to move, but this move is {}'s", !*stated)]
    TurnAgainstSheet { stated: Color },
    #[error("{0} captures nothing")]
    NoCapture(String),
    #[error("{0} is not mate")]
    NoMate(String),
    #[error("this sets up a position, and so ends the placing")]
    PlacingEnded,
    #[error("it starts from another position, and is left out")]
    OtherStart,

    // Saves.
    #[error("the change is saved, but {0}")]
    UnsafeSave(String),
    #[error("the change is saved, but not the live view's panel: {0}")]
    PanelNotSaved(String),
}

impl Warning {
    /// Whether the warning is about a whole column, and so is given for one row only.
    pub fn is_about_a_column(&self) -> bool {
        matches!(self, Warning::UnknownResult(_))
    }
}

/// Warnings as the library hands them out.
pub fn sentences(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(Warning::to_string).collect()
}
