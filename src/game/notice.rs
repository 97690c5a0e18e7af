//! What a user should hear about, though nothing failed.

use std::fmt;

use crate::board::Bitboard;
use crate::notation::MoveNumber;
use crate::rules::{Outcome, Refusal};
use crate::text::{counted, listing};
use crate::warning::Warning;

/// How many changed squares a notice names before it only counts them.
const NAMED_SQUARES: usize = 6;

#[derive(Clone, Debug)]
pub enum Notice {
    /// The moves that were found made in the board file, in SAN.
    PlayedByHand(Vec<String>),
    Restored {
        steps_ago: usize,
    },
    /// The sheet shows these steps, which had been undone.
    Redone {
        steps: usize,
        names: String,
    },
    Elsewhere {
        after: Option<String>,
    },
    SetUp {
        changed: Bitboard,
        /// Why the change is no move, if one was attempted.
        attempt: Option<HandMoveError>,
    },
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
        /// The moves that would take the game just to the present, where its line goes on further.
        to_play: Option<String>,
    },
    /// Lines that were not played go on from the move that just was.
    Prepared {
        mv: String,
        replies: Vec<String>,
    },
    EndsMainLine,
    /// Another game has begun, so many steps ago, in place of one with moves.
    Replaced {
        steps: usize,
    },
    /// A side line that was put before the main line has taken its place.
    NewMainLine,
    /// An amended move was there already, so two lines have become one.
    Joined,
    /// The main line no longer has this result.
    ResultGoes(Outcome),
    /// The later moves whose captures an amendment changed, each as it was and as it is.
    CapturesChanged(Vec<String>),
    /// An edit, or a result before the first move, has left the moves so far behind.
    NewSegment,
    /// These steps can no longer be redone.
    CutOff(String),
    /// From whoever reads or saves the game: a doubtful board, a slip in an import.
    Warning(Warning),
    OpenInLibreOffice,
}

/// What is wrong with the move of one piece by hand.
#[derive(Clone, Debug, thiserror::Error)]
pub enum HandMoveError {
    #[error(transparent)]
    Illegal(Refusal),
    /// Castling without the rook, a pawn that was not promoted, or a victim of en passant left
    /// standing.
    #[error("{0} would change more than that")]
    Unfinished(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const STALE: &str = "(was a sheet saved without reloading?)";
        match self {
            Notice::PlayedByHand(sans) => {
                let verb = if sans.len() == 1 { "was" } else { "were" };
                let moves = listing(sans, "and");
                write!(f, "{moves} {verb} played by hand in the board file")
            }
            Notice::Restored { steps_ago } => write!(
                f,
                "the board file is back at an earlier position, {} ago {STALE}, \
                 so the game goes on from there and keeps the later moves",
                counted(*steps_ago, "step")
            ),
            Notice::Redone { steps, names } => write!(
                f,
                "the board file shows {} that had been undone {STALE}, so that is redone: {names}",
                counted(*steps, "step")
            ),
            Notice::Elsewhere { after } => {
                let place = after.as_deref().unwrap_or("no move");
                write!(
                    f,
                    "the board file shows this game's position after {place} {STALE}, \
                     so the game goes on from there"
                )
            }
            Notice::SetUp { changed, attempt } => write_set_up(f, *changed, attempt.as_ref()),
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
                "{present} is in a line that was not played, so the game itself has not gone on from {game_end}"
            ),
            Notice::Prepared { mv, replies } => {
                write!(f, "the prepared reply to {mv} is {}", listing(replies, "or"))
            }
            Notice::EndsMainLine => f.write_str(
                "a result ends the main line, so this is now the main line, and the other a side line",
            ),
            Notice::Replaced { .. } => f.write_str("the game before this one stays in the history"),
            Notice::NewMainLine => f.write_str("this is now the main line, and the other a side line"),
            Notice::Joined => f.write_str("that move was there already, so the two lines are joined"),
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

fn write_set_up(
    f: &mut fmt::Formatter,
    changed: Bitboard,
    why: Option<&HandMoveError>,
) -> fmt::Result {
    let squares = match changed.len() {
        ..=NAMED_SQUARES => listing(changed, "and"),
        many => counted(many, "square"),
    };
    write!(
        f,
        "the board file changed on {squares}, which is not one legal move"
    )?;
    if let Some(attempt) = why {
        write!(f, " ({attempt})")?;
    }
    f.write_str(", so it counts as a new set-up and the turn and move number start afresh")
}
