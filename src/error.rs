//! What kind of thing went wrong. Every error of the crate has a `kind`, and only this file says
//! what a kind is called and how the program exits on it.

/// The kinds of error, one for each code that `--json` gives.
///
/// ```
/// use boardedit::{BoardFile, ErrorKind};
///
/// let kind = BoardFile::open("missing.csv").unwrap_err().kind();
/// assert_eq!((kind, kind.code(), kind.exit_status()), (ErrorKind::Io, "io", 4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The first square is empty, or the side has no such piece.
    NoPiece,
    /// The other side is to move.
    WrongTurn,
    /// The piece does not move that way.
    BadGeometry,
    /// A piece is in the way.
    Blocked,
    /// The target holds the mover's piece.
    OwnPiece,
    /// A capture aims at an empty square.
    NothingToCapture,
    /// A move that must not capture would.
    WouldCapture,
    /// The mover's king would be attacked.
    KingInCheck,
    /// The move aims at a king.
    KingCapture,
    /// A condition of castling fails.
    CannotCastle,
    /// Nothing is promoted, or not to that piece.
    BadPromotion,
    /// More than one move fits.
    Ambiguous,
    /// The game has ended.
    GameOver,
    /// In Madhouse, the captured piece's new square is missing.
    NeedsDrop,
    /// In Madhouse, the captured piece cannot go there.
    BadDrop,
    /// In Baseline, the piece cannot be placed, or a move comes too early.
    BadPlacement,
    /// There are not so many steps to take back.
    NothingToUndo,
    /// There are not so many steps to take again.
    NothingToRedo,
    /// No draw is on offer, and none can be claimed.
    NoDraw,
    /// The game has no such move or place.
    NoSuchMove,
    /// Mate cannot be forced.
    NoMate,
    /// The request is not understood.
    Usage,
    /// The text is no move in any position.
    NotAMove,
    /// The input holds no usable board.
    BadBoard,
    /// The history is damaged, or of a newer version.
    BadHistory,
    /// The text is no FEN.
    BadFen,
    /// The input is no usable PGN, nor any other collection of games.
    BadPgn,
    /// A table's columns are unclear, or a row of it is malformed.
    BadTable,
    /// A compressed file is damaged, or holds no single file.
    BadArchive,
    /// A line of a batch query is malformed.
    BadQuery,
    /// A line is longer than its limit.
    LineTooLong,
    /// A note or the tags would pass their limit.
    TooLong,
    /// No move can be made in the position.
    InvalidPosition,
    /// Something would be overwritten for good.
    NeedsForce,
    /// A file cannot be read or written.
    Io,
    /// The file is read-only.
    ReadOnly,
    /// Another process holds the lock.
    Locked,
    /// The engine failed.
    Engine,
    /// Another program changed the board in the meantime.
    Changed,
    /// A game or a position is not this game, further on.
    NoContinuation,
}

const REFUSED: u8 = 1;
const USAGE: u8 = 2;
const CONTENT: u8 = 3;
const SYSTEM: u8 = 4;

impl ErrorKind {
    /// The word for scripts, such as `king-in-check`.
    pub fn code(self) -> &'static str {
        self.code_and_status().0
    }

    /// What the program exits with: 1 if the rules refuse, 2 if the request is not understood,
    /// 3 if content is not usable, and 4 if a file, the lock or the engine failed.
    pub fn exit_status(self) -> u8 {
        self.code_and_status().1
    }

    fn code_and_status(self) -> (&'static str, u8) {
        match self {
            ErrorKind::NoPiece => ("no-piece", REFUSED),
            ErrorKind::WrongTurn => ("wrong-turn", REFUSED),
            ErrorKind::BadGeometry => ("bad-geometry", REFUSED),
            ErrorKind::Blocked => ("blocked", REFUSED),
            ErrorKind::OwnPiece => ("own-piece", REFUSED),
            ErrorKind::NothingToCapture => ("nothing-to-capture", REFUSED),
            ErrorKind::WouldCapture => ("would-capture", REFUSED),
            ErrorKind::KingInCheck => ("king-in-check", REFUSED),
            ErrorKind::KingCapture => ("king-capture", REFUSED),
            ErrorKind::CannotCastle => ("cannot-castle", REFUSED),
            ErrorKind::BadPromotion => ("bad-promotion", REFUSED),
            ErrorKind::Ambiguous => ("ambiguous", REFUSED),
            ErrorKind::GameOver => ("game-over", REFUSED),
            ErrorKind::NeedsDrop => ("needs-drop", REFUSED),
            ErrorKind::BadDrop => ("bad-drop", REFUSED),
            ErrorKind::BadPlacement => ("bad-placement", REFUSED),
            ErrorKind::NothingToUndo => ("nothing-to-undo", REFUSED),
            ErrorKind::NothingToRedo => ("nothing-to-redo", REFUSED),
            ErrorKind::NoDraw => ("no-draw", REFUSED),
            ErrorKind::NoSuchMove => ("no-such-move", REFUSED),
            ErrorKind::NoMate => ("no-mate", REFUSED),
            ErrorKind::NoContinuation => ("no-continuation", REFUSED),
            ErrorKind::Usage => ("usage", USAGE),
            ErrorKind::NotAMove => ("not-a-move", USAGE),
            ErrorKind::BadBoard => ("bad-board", CONTENT),
            ErrorKind::BadHistory => ("bad-history", CONTENT),
            ErrorKind::BadFen => ("bad-fen", CONTENT),
            ErrorKind::BadPgn => ("bad-pgn", CONTENT),
            ErrorKind::BadTable => ("bad-table", CONTENT),
            ErrorKind::BadArchive => ("bad-archive", CONTENT),
            ErrorKind::BadQuery => ("bad-query", CONTENT),
            ErrorKind::LineTooLong => ("line-too-long", CONTENT),
            ErrorKind::TooLong => ("too-long", CONTENT),
            ErrorKind::InvalidPosition => ("invalid-position", CONTENT),
            ErrorKind::NeedsForce => ("needs-force", CONTENT),
            ErrorKind::Io => ("io", SYSTEM),
            ErrorKind::ReadOnly => ("read-only", SYSTEM),
            ErrorKind::Locked => ("locked", SYSTEM),
            ErrorKind::Engine => ("engine", SYSTEM),
            ErrorKind::Changed => ("changed", SYSTEM),
        }
    }
}

/// Prints the code.
impl std::fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.code())
    }
}
