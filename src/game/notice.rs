//! What a user should hear about, though nothing failed.

use std::fmt;

use super::explanation::BoardMismatch;
use crate::notation::MoveNumber;
use crate::rules::Outcome;
use crate::text::{counted, listing};
use crate::warning::Warning;

/// How many changed squares a notice names before it only counts them.
const NAMED_SQUARES: usize = 6;

#[derive(Clone, Debug)]
pub enum Notice {
    /// A board from outside has been followed.
    Outside(Medium, Finding),
    /// A game or a position that was to continue this game is where the game is.
    NothingNew,
    EarlierState,
    /// A continuation has remarks or side lines on moves that the game had already.
    EarlierNotesLeftOut,
    TagsTaken(Vec<String>),
    PresumedWhite,
    WrongNumber {
        typed: MoveNumber,
        right: MoveNumber,
        san: String,
    },
    SideLine {
        mv: String,
        instead_of: String,
    },
    /// The present is off the main line.
    Unplayed {
        present: String,
        /// The last move that was played.
        game_end: String,
        /// The moves from the end of the game to the present, if the line goes on past the present
        /// and so should not be made the main line whole.
        to_play: Option<String>,
    },
    /// Lines that were not played go on from the move that just was.
    Prepared {
        mv: String,
        replies: Vec<String>,
    },
    EndsMainLine,
    /// Another game has begun, in place of one with moves.
    Replaced,
    /// A side line that was put before the main line has taken its place.
    NewMainLine,
    /// An amended move was there already, so two lines have become one.
    Joined,
    /// An amendment has taken a mark from a move.
    MarkDropped {
        mv: String,
        mark: &'static str,
    },
    /// How many marks or evaluations were left out, since their moves had one.
    SecondMarks(usize),
    /// The result that the main line no longer has.
    ResultGoes(Outcome),
    /// The later moves whose captures an amendment changed, each as it was and as it is.
    CapturesChanged(Vec<String>),
    /// An edit, or a result before the first move, has left the moves so far behind.
    NewSegment,
    /// The names of the steps that can no longer be redone.
    CutOff(String),
    /// A warning from reading or saving the game, such as a doubtful board or a slip in an import.
    Warning(Warning),
    OpenInLibreOffice,
}

/// Where a board from outside was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    BoardFile,
    Import,
}

/// What a board from outside was taken for.
#[derive(Clone, Debug)]
pub enum Finding {
    /// New moves, in SAN.
    Played(Vec<String>),
    /// Moves that the game had already, in SAN.
    PlayedAgain(Vec<String>),
    /// A position that was the present earlier.
    Restored {
        steps_ago: usize,
    },
    /// Steps that had been undone.
    Redone {
        steps: usize,
        names: String,
    },
    /// A position that the tree has, after this move or else at its start.
    Elsewhere {
        after: Option<String>,
    },
    /// A set-up, since the board lacks the last move.
    Behind(MissedMove),
    SetUp(BoardMismatch),
}

/// A reply that was made on a board without the move that it answers.
#[derive(Clone, Debug)]
pub struct MissedMove {
    pub lacks: String,
    /// The reply in SAN; `None` if it is not legal after the missing move.
    pub reply: Option<String>,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Notice::Outside(medium, finding) => write_finding(f, *medium, finding),
            Notice::NothingNew => f.write_str("there is nothing new: the game is already that far"),
            Notice::EarlierState => f.write_str("there is nothing new: that is an earlier state of the game"),
            Notice::EarlierNotesLeftOut => f.write_str("notes, marks and side lines on earlier moves are left out"),
            Notice::TagsTaken(names) => {
                write!(f, "took {}: {}", counted(names.len(), "tag"), listing(names, "and"))
            }
            Notice::PresumedWhite => {
                f.write_str("the board does not say whose move it is, so it is taken to be White's")
            }
            Notice::WrongNumber { typed, right, san } => {
                write!(f, "that move is {right} {san}, not {typed} {san}")
            }
            Notice::SideLine { mv, instead_of } => {
                write!(f, "{mv} starts a side line, beside {instead_of}")
            }
            Notice::Unplayed { present, game_end, .. } => write!(
                f,
                "{present} is in a line that was not played, so the game itself has not gone on (it stands at {game_end})"
            ),
            Notice::Prepared { mv, replies } => {
                write!(f, "the prepared reply to {mv} is {}", listing(replies, "or"))
            }
            Notice::EndsMainLine => f.write_str(
                "a result ends the main line, so this is now the main line, and the other a side line",
            ),
            Notice::Replaced => f.write_str("the game before this one stays in the history"),
            Notice::NewMainLine => f.write_str("this is now the main line, and the other a side line"),
            Notice::Joined => f.write_str("that move was there already, so the two lines are joined"),
            Notice::MarkDropped { mv, mark } => write!(f, "the mark {mark} of {mv} is dropped"),
            Notice::SecondMarks(count) => write!(
                f,
                "a move keeps the mark that it has, so this leaves out {}",
                counted(*count, "other mark")
            ),
            Notice::ResultGoes(outcome) => write!(
                f,
                "the main line no longer ends there, so the result {} goes: {outcome}",
                outcome.result()
            ),
            Notice::CapturesChanged(changes) => {
                write!(f, "this changes what is captured: {}", listing(changes, "and"))
            }
            Notice::NewSegment => f.write_str("a score cannot hold this beside the moves so far, so it starts afresh here"),
            Notice::CutOff(names) => write!(f, "what you took back can no longer simply be redone: {names}"),
            Notice::Warning(warning) => warning.fmt(f),
            Notice::OpenInLibreOffice => f.write_str(
                "LibreOffice has the board file open, and shows the old position until File > Reload",
            ),
        }
    }
}

impl fmt::Display for MissedMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lacks = &self.lacks;
        match &self.reply {
            Some(reply) => write!(f, "has the reply {reply}, but lacks {lacks}"),
            None => write!(
                f,
                "lacks {lacks}, and has a reply that is not legal after it"
            ),
        }
    }
}

impl fmt::Display for BoardMismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let squares = match self.changed.len() {
            ..=NAMED_SQUARES => listing(self.changed, "and"),
            many => counted(many, "square"),
        };
        write!(f, "{squares}, which is not one legal move")?;
        match &self.attempt {
            Some(attempt) => write!(f, " ({attempt})"),
            None => Ok(()),
        }
    }
}

fn write_finding(f: &mut fmt::Formatter, medium: Medium, finding: &Finding) -> fmt::Result {
    const AFRESH: &str = "so it counts as a new set-up and the turn and move number start afresh";
    let (board, stale) = match medium {
        Medium::BoardFile => ("the board file", " (was a sheet saved without reloading?)"),
        Medium::Import => ("the imported board", ""),
    };
    match finding {
        Finding::Played(sans) | Finding::PlayedAgain(sans) => {
            let verb = if sans.len() == 1 { "was" } else { "were" };
            write!(
                f,
                "{} {verb} played by hand in {board}",
                listing(sans, "and")
            )
        }
        Finding::Restored { steps_ago } => write!(
            f,
            "{board} is back at an earlier position, {} ago{stale}, \
             so the game goes on from there and keeps the later moves",
            counted(*steps_ago, "step")
        ),
        Finding::Redone { steps, names } => write!(
            f,
            "{board} shows {} that had been undone{stale}, so that is redone: {names}",
            counted(*steps, "step")
        ),
        Finding::Elsewhere { after } => write!(
            f,
            "{board} shows this game's position after {}{stale}, so the game goes on from there",
            after.as_deref().unwrap_or("no move")
        ),
        Finding::Behind(missed) => write!(f, "{board} {missed}{stale}, {AFRESH}"),
        Finding::SetUp(mismatch) => write!(f, "{board} changed on {mismatch}, {AFRESH}"),
    }?;
    match medium {
        Medium::BoardFile => Ok(()),
        Medium::Import => f.write_str(what_was_added(finding)),
    }
}

/// The end of a notice on a merged board.
fn what_was_added(finding: &Finding) -> &'static str {
    match finding {
        Finding::Played(_) => ", and added to the game",
        Finding::PlayedAgain(_) | Finding::Restored { .. } | Finding::Elsewhere { .. } => {
            "; nothing was added, since the game has that already"
        }
        Finding::Redone { .. } | Finding::Behind(_) | Finding::SetUp(_) => "",
    }
}
