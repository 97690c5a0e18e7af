//! Why a change to a game is not made.

use super::edit::{NODE_LIMIT, NOTE_LIMIT};
use super::tags::TAGS_LIMIT;
use super::{Divergence, Place, StepError};
use crate::error::ErrorKind;
use crate::notation::{MoveNumber, NotAMove};
use crate::rules::Refusal;
use crate::text::{counted, listing, quote};

/// Why a change to a [`Game`](crate::Game) is not made.
///
/// ```
/// use boardedit::{ErrorKind, Game, Variant};
///
/// let mut game = Game::new(&Variant::STANDARD.start());
/// assert_eq!(game.play_moves("a1 a3").unwrap_err().kind(), ErrorKind::Blocked);
/// ```
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct GameError(pub(crate) GameErrorKind);

#[derive(Debug, thiserror::Error)]
pub enum GameErrorKind {
    #[error("this history is damaged: {0}")]
    Step(#[from] StepError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    NotAMove(#[from] NotAMove),
    #[error("no draw is on offer, and none can be claimed by threefold repetition or fifty moves")]
    NoDraw,
    #[error("{}; {}", missing(*place), extent(*range))]
    NoSuchPlace {
        place: Place,
        /// The first and last moves of the present line.
        range: Option<(MoveNumber, MoveNumber)>,
    },
    #[error("the game has no line with {mv}; {}", going_on(choices))]
    NoSuchReply {
        mv: String,
        /// The moves that the tree has there.
        choices: Vec<String>,
    },
    #[error("that node is not in this game, or no longer")]
    NoSuchNode,
    #[error("no move leads to this position")]
    AtTheStart,
    #[error(
        "{later}{} could then not be played, so nothing was changed: {refusal}",
        if *in_side_line { ", in a side line," } else { "" }
    )]
    Breaks {
        later: String,
        in_side_line: bool,
        refusal: Refusal,
    },
    #[error("no side line with another before it goes through this position")]
    NoElderLine,
    #[error("{} is no mark; use a sign such as ! ?? or ±, or a NAG such as $14", quote(.0))]
    NotAMark(String),
    #[error("{} is no result; use 1-0, 0-1, 1/2-1/2, or * for none", quote(.0))]
    NotAResult(String),
    #[error("that game starts from another position")]
    OtherStart,
    #[error("that does not continue the game, so nothing was changed: {0}")]
    Diverges(Box<Divergence>),
    #[error("the game would be longer than the limit of {NODE_LIMIT} half-moves")]
    ManyMoves,
    #[error("{1}; nothing was added")]
    Movetext(ErrorKind, String),
    #[error("there is nothing to add")]
    EmptyLine,
    #[error("the note is empty")]
    EmptyNote,
    #[error("the note is longer than the limit of {} KiB", NOTE_LIMIT >> 10)]
    LongNote,
    #[error("the tag {0} follows from the game, and cannot be set or removed")]
    DerivedTag(&'static str),
    #[error("{} is no name for a tag; use letters, digits and _, as in WhiteElo", quote(.0))]
    TagName(String),
    #[error("the tags would be longer than the limit of {} KiB", TAGS_LIMIT >> 10)]
    LongTags,
    #[error("{}", too_far("undo", *.0))]
    TooFarBack(usize),
    #[error("{}", too_far("redo", *.0))]
    TooFarOn(usize),
    #[error("{}", abandoned(*here))]
    NoneAbandoned {
        /// How many sets of steps were cut off at the present step.
        here: usize,
        /// How many steps back the nearest other set was cut off.
        steps_back: Option<usize>,
    },
}

impl GameError {
    /// The code that `--json` gives, such as `blocked`.
    pub fn code(&self) -> &'static str {
        self.kind().code()
    }

    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        match &self.0 {
            GameErrorKind::Step(_) => ErrorKind::BadHistory,
            GameErrorKind::Refused(refusal) | GameErrorKind::Breaks { refusal, .. } => {
                refusal.kind()
            }
            GameErrorKind::NotAMove(_) => ErrorKind::NotAMove,
            GameErrorKind::Movetext(kind, _) => *kind,
            GameErrorKind::EmptyLine => ErrorKind::Usage,
            GameErrorKind::NoDraw => ErrorKind::NoDraw,
            GameErrorKind::Diverges(_) => ErrorKind::NoContinuation,
            GameErrorKind::NoSuchPlace { .. }
            | GameErrorKind::NoSuchReply { .. }
            | GameErrorKind::NoSuchNode
            | GameErrorKind::AtTheStart
            | GameErrorKind::NoElderLine
            | GameErrorKind::OtherStart => ErrorKind::NoSuchMove,
            GameErrorKind::EmptyNote
            | GameErrorKind::NotAMark(_)
            | GameErrorKind::NotAResult(_)
            | GameErrorKind::DerivedTag(_)
            | GameErrorKind::TagName(_) => ErrorKind::Usage,
            GameErrorKind::LongNote | GameErrorKind::ManyMoves | GameErrorKind::LongTags => {
                ErrorKind::TooLong
            }
            GameErrorKind::TooFarBack(_) => ErrorKind::NothingToUndo,
            GameErrorKind::TooFarOn(_) | GameErrorKind::NoneAbandoned { .. } => {
                ErrorKind::NothingToRedo
            }
        }
    }
}

impl From<GameErrorKind> for GameError {
    fn from(kind: GameErrorKind) -> GameError {
        GameError(kind)
    }
}

impl From<StepError> for GameError {
    fn from(error: StepError) -> GameError {
        GameError(error.into())
    }
}

impl From<Refusal> for GameError {
    fn from(refusal: Refusal) -> GameError {
        GameError(refusal.into())
    }
}

impl From<NotAMove> for GameError {
    fn from(error: NotAMove) -> GameError {
        GameError(error.into())
    }
}

fn missing(place: Place) -> String {
    match place {
        Place::After(number) => format!("there is no move {} for {}", number.number, number.side),
        Place::Back => "this is the start".into(),
        Place::BackBy(moves) => format!(
            "the start is less than {} back",
            counted(moves, "half-move")
        ),
        Place::ForwardBy(moves) => {
            format!("the line ends in less than {}", counted(moves, "half-move"))
        }
        _ => "this is the end of the line".into(),
    }
}

fn going_on(choices: &[String]) -> String {
    match choices {
        [] => "no move goes on from there".into(),
        _ => format!("it goes on with {}", listing(choices, "or")),
    }
}

fn extent(range: Option<(MoveNumber, MoveNumber)>) -> String {
    match range {
        None => "the game has no moves".into(),
        Some((first, last)) => format!(
            "the present line runs from {}'s move {} to {}'s move {}",
            first.side, first.number, last.side, last.number
        ),
    }
}

fn too_far(verb: &str, available: usize) -> String {
    match available {
        0 => format!("there is nothing to {verb}"),
        _ => format!(
            "you can {verb} only {}, so nothing was changed",
            counted(available, "step")
        ),
    }
}

fn abandoned(sets: usize) -> String {
    match sets {
        0 => "no steps were cut off here".into(),
        1 => "steps were cut off here only once".into(),
        _ => format!("steps were cut off here only {sets} times"),
    }
}
