//! The steps that edit a game. They are what `undo` takes back, and what the history stores.

use super::{Finish, NodeIndex, Remark, Tags};
use crate::notation::Nag;
use crate::rules::{Move, Outcome, PackedPosition, Position, Reason};

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Begin(Box<Beginning>),
    /// A move, with what an imported game has between it and the next.
    Move(Played, Box<[Annotation]>),
    /// A move that was found already made in the board file.
    HandMove(Move),
    /// Pieces were put or removed, or the turn was set.
    Edit(Box<PackedPosition>),
    /// A new position that was found in the board file.
    SetUp(Box<PackedPosition>),
    /// An end that no position shows: a resignation, a draw agreed or claimed, an imported result.
    End(Outcome),
    Goto(NodeIndex),
    /// The board file was found to show this node.
    Revisit(NodeIndex),
    /// An older `Revisit`, which only stored histories bring; see `legacy.rs`.
    Restore(usize),
    Note(String),
    ClearNotes,
    Tag(Box<TagChange>),
    MakeMainLine,
    DeleteLine,
    Amend(Amendment),
    /// Sets a NAG on the last move, or removes them all.
    Mark(Option<Nag>),
    AddLine(Box<[Annotation]>),
    RaiseLine,
    /// Sets or removes the result, also where moves go on from the present or it has one already.
    SetResult(Box<ResultChange>),
    /// A step that moves no piece, taken at another node than the present.
    At(NodeIndex, Box<Step>),
}

/// A piece of movetext, as a step stores it. Movetext is a flat list of these, so that variations
/// nest to any depth without recursion.
#[derive(Clone, Debug, PartialEq)]
pub enum Annotation {
    Comment(String),
    Nag(Nag),
    /// Begins a variation, in place of the last move of the line that it stands in.
    Open,
    /// Begins a variation that goes on from the last move, as where the mainline ends.
    Continue,
    /// A move, of which every variation has at least one.
    Move(Move),
    /// A move that gets a node of its own, whatever the tree has. Only a merge writes this.
    Copy(Move),
    /// The line goes on from this node, as if its move had been written. Only a merge writes this.
    Onto(NodeIndex),
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Beginning {
    pub origin: GameOrigin,
    pub position: PackedPosition,
    pub tags: Tags,
    /// The ending that the `Termination` tag is about.
    pub finish: Option<Finish>,
    /// What is written before the first move.
    pub preface: Vec<Annotation>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameOrigin {
    /// A board that had no history.
    Found,
    New,
    Imported,
}

/// A move with what a player can type along with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Played {
    pub mv: Move,
    pub offers_draw: bool,
    pub mark: Option<Nag>,
    /// The node that the tree has for this move, if that node follows a twin from earlier in the
    /// line. A history has to name the node, since a replay looks only at the present and its own
    /// twins.
    pub onto: Option<NodeIndex>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ResultChange {
    pub declared: Option<Outcome>,
    /// The value of the `Termination` tag.
    pub termination: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TagChange {
    pub name: String,
    /// `None` removes the tag.
    pub value: Option<String>,
}

/// Another move in place of the one that led to `node`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amendment {
    pub node: NodeIndex,
    pub mv: Move,
    /// The new move's mark. With `None` the old move's mark stays, and `NO_MARK` takes it away.
    pub mark: Option<Nag>,
    pub offers_draw: bool,
    /// The sibling that has this move already.
    pub joins: Option<NodeIndex>,
    pub second_marks: SecondMarks,
}

/// What becomes of a mark or an evaluation where two joined lines each have one on a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SecondMarks {
    /// Both stay, as in histories before version 4. A step that meets no second mark says this too,
    /// so that its history keeps its version.
    Kept,
    Dropped,
}

/// A step with its place in the timeline. In a history, a step voids those written before it that
/// have its number or a higher one.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberedStep {
    pub number: usize,
    pub step: Step,
}

/// A step that cannot follow the steps before it. Only a damaged history holds one.
#[derive(Debug, thiserror::Error)]
#[error("a step does not fit the steps before it")]
pub struct StepError;

impl Amendment {
    /// PGN's null annotation.
    pub const NO_MARK: Nag = Nag(0);
}

impl GameOrigin {
    pub const ALL: [GameOrigin; 3] = [GameOrigin::Found, GameOrigin::New, GameOrigin::Imported];

    pub fn action(self) -> &'static str {
        match self {
            GameOrigin::Found => "start",
            GameOrigin::New => "new",
            GameOrigin::Imported => "import",
        }
    }
}

impl Beginning {
    pub fn new(origin: GameOrigin, position: &Position) -> Beginning {
        Beginning {
            origin,
            position: position.pack(),
            tags: Tags::new(),
            finish: None,
            preface: Vec::new(),
        }
    }
}

impl From<Beginning> for Step {
    fn from(beginning: Beginning) -> Step {
        Step::Begin(Box::new(beginning))
    }
}

impl From<Remark> for Annotation {
    fn from(remark: Remark) -> Annotation {
        match remark {
            Remark::Comment(text) => Annotation::Comment(text),
            Remark::Nag(nag) => Annotation::Nag(nag),
        }
    }
}

impl Annotation {
    pub fn played(&self) -> Option<Move> {
        match *self {
            Annotation::Move(mv) => Some(mv),
            _ => None,
        }
    }
}

impl Played {
    pub fn plain(mv: Move) -> Played {
        Played {
            mv,
            offers_draw: false,
            mark: None,
            onto: None,
        }
    }
}

impl Step {
    /// The step's name in the list of steps.
    pub fn action(&self) -> &'static str {
        match self {
            Step::Begin(beginning) => beginning.origin.action(),
            Step::Move(..) => "move",
            Step::HandMove(_) => "hand-move",
            Step::Edit(_) => "edit",
            Step::SetUp(_) => "set-up",
            Step::End(_) | Step::SetResult(_) => match self.declared().map(|it| it.reason) {
                Some(Reason::Resignation) => "resign",
                Some(Reason::Recorded) | None => "result",
                Some(_) => "draw",
            },
            Step::Goto(_) => "goto",
            Step::Revisit(_) | Step::Restore(_) => "restore",
            Step::Note(_) => "note",
            Step::ClearNotes => "note-clear",
            Step::Tag(_) => "tag",
            Step::MakeMainLine => "line-main",
            Step::DeleteLine => "line-delete",
            Step::Amend(_) => "amend",
            Step::Mark(_) => "mark",
            Step::AddLine(_) => "line-add",
            Step::RaiseLine => "line-up",
            Step::At(_, step) => step.action(),
        }
    }

    /// How a message names the step, when taken in the position `before`.
    pub fn name(&self, before: &Position) -> String {
        let words = match self {
            &Step::Move(Played { mv, .. }, _) | &Step::HandMove(mv) => {
                return before.numbered_san(mv);
            }
            Step::Tag(tag) => return format!("the tag {}", tag.name),
            Step::Begin(beginning) if beginning.origin == GameOrigin::Imported => "an import",
            Step::Begin(_) => "a new game",
            Step::Edit(_) => "an edit",
            Step::SetUp(_) => "a set-up",
            Step::End(_) | Step::SetResult(_) => match self.action() {
                "resign" => "the resignation",
                "draw" => "the draw",
                _ => "the result",
            },
            Step::Goto(_) => "a goto",
            Step::Revisit(_) | Step::Restore(_) => "a restored sheet",
            Step::Note(_) => "a note",
            Step::ClearNotes => "the clearing of a note",
            Step::MakeMainLine => "a change of main line",
            Step::DeleteLine => "the deletion of a line",
            Step::Amend(_) => "an amendment",
            Step::Mark(_) => "a mark",
            Step::AddLine(_) => "the adding of lines",
            Step::RaiseLine => "the raising of a line",
            Step::At(_, step) => return step.name(before),
        };
        words.into()
    }

    pub fn played(&self) -> Option<Move> {
        match *self {
            Step::Move(Played { mv, .. }, _) | Step::HandMove(mv) => Some(mv),
            _ => None,
        }
    }

    /// The result that the step gives the game.
    pub fn declared(&self) -> Option<Outcome> {
        match self {
            Step::End(outcome) => Some(*outcome),
            Step::SetResult(change) => change.declared,
            _ => None,
        }
    }

    /// Whether the step only makes another position the present.
    pub fn only_looks(&self) -> bool {
        matches!(self, Step::Goto(_) | Step::Revisit(_))
    }

    pub fn begins_game(&self) -> bool {
        matches!(self, Step::Begin(_))
    }
}
