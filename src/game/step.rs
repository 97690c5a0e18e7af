use crate::rules::{Move, Outcome, Position, Reason, Snapshot};

/// PGN tag pairs, without those that follow from the game itself.
pub type Tags = std::collections::BTreeMap<String, String>;

/// What one `undo` takes back.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Begin(Box<Beginning>),
    Move {
        mv: Move,
        offers_draw: bool,
    },
    /// A move that was found already made in the board file.
    HandMove(Move),
    /// `put`, `remove` or `turn`.
    Edit(Box<Snapshot>),
    /// A new position that was found in the board file.
    SetUp(Box<Snapshot>),
    /// The board file went back to how it stood this many steps into the game.
    Restore(usize),
    /// An end that no position shows: a resignation, a draw agreed or claimed, an imported result.
    End(Outcome),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Beginning {
    pub origin: Origin,
    pub position: Snapshot,
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A board that had no history.
    Found,
    New,
    Imported,
}

impl Origin {
    pub const ALL: [Origin; 3] = [Origin::Found, Origin::New, Origin::Imported];

    pub fn action(self) -> &'static str {
        match self {
            Origin::Found => "start",
            Origin::New => "new",
            Origin::Imported => "import",
        }
    }
}

impl Step {
    pub fn begin(origin: Origin, position: &Position, tags: Tags) -> Step {
        Step::Begin(Box::new(Beginning {
            origin,
            position: position.snapshot(),
            tags,
        }))
    }

    /// Its name in the history file and in the output of `history`.
    pub fn action(&self) -> &'static str {
        match self {
            Step::Begin(beginning) => beginning.origin.action(),
            Step::Move { .. } => "move",
            Step::HandMove(_) => "hand-move",
            Step::Edit(_) => "edit",
            Step::SetUp(_) => "set-up",
            Step::Restore(_) => "restore",
            Step::End(Outcome {
                reason: Reason::Resignation,
                ..
            }) => "resign",
            Step::End(Outcome {
                reason: Reason::Recorded,
                ..
            }) => "result",
            Step::End(_) => "draw",
        }
    }

    pub fn played(&self) -> Option<Move> {
        match *self {
            Step::Move { mv, .. } | Step::HandMove(mv) => Some(mv),
            _ => None,
        }
    }

    pub fn begins_game(&self) -> bool {
        matches!(self, Step::Begin(_))
    }
}
