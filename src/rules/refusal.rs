//! Why a move is refused, in a player's words and as a code for scripts.

use std::fmt;

use super::castling::CastlingError;
use super::{CastlingSide, Move, Outcome, PositionError};
use crate::board::{Color, Piece, PlacedPiece, Role, Square};
use crate::error::ErrorKind;
use crate::text::listing;

/// Why the rules refuse a move. It prints as a sentence that names the squares involved.
///
/// ```
/// let start = boardedit::Variant::STANDARD.start();
/// let e4 = start.parse_move("e4")?;
/// let refusal = start.play(e4)?.play(e4).unwrap_err();
/// assert_eq!(refusal.to_string(), "e2 to e4: there is no piece on e2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, thiserror::Error)]
pub struct Refusal {
    attempt: Option<Move>,
    cause: RefusalKind,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum RefusalKind {
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("{color} has no {role}{place}", color = .0.color, role = .0.role, place = .1)]
    NoSuchPiece(Piece, String),
    #[error("it is {0}'s move, and that is a {1}")]
    WrongTurn(Color, Piece),
    #[error("it is White's move, and `...` marks a move as Black's")]
    MarkedAsBlacks,
    #[error("while the turn is open, a null move is nobody's")]
    OpenPass,
    #[error("a {role} does not move that way{hint}", role = piece.role, hint = geometry_hint(*piece, *castling))]
    BadGeometry {
        piece: Piece,
        castling: Option<CastlingSide>,
    },
    #[error("no {0}{1} can reach {2}")]
    OutOfRange(Piece, String, Square),
    #[error("{0} is in the way")]
    Blocked(PlacedPiece),
    #[error("{0} is in the way, and a pawn captures only diagonally")]
    PawnBlocked(PlacedPiece),
    #[error("{square} holds {color}'s own {role}", square = .0.square, color = .0.piece.color, role = .0.piece.role)]
    OwnPiece(PlacedPiece),
    #[error("a pawn moves diagonally only to capture, and there is nothing to capture on {0}")]
    PawnTakesNothing(Square),
    #[error("a king is never captured")]
    KingCapture,
    #[error("the {0} is pinned to its king by {1}")]
    Pinned(Role, PlacedPiece),
    #[error("the king would be in check on {0} from {1}")]
    IntoCheck(Square, PlacedPiece),
    #[error("the king would still be in check from {0}")]
    StaysInCheck(PlacedPiece),
    #[error("that would leave the king in check from {0}")]
    Exposes(PlacedPiece),
    #[error("cannot castle {wing}: {1}", wing = .0.name())]
    CannotCastle(CastlingSide, CastlingError),
    #[error(
        "this move brings no pawn onto the last rank, so nothing is promoted; leave out the piece letter"
    )]
    NoPromotion,
    #[error("a pawn cannot become a {0}; choose {choices}", choices = listing(.1.iter().map(|role| role.letter()), "or"))]
    BadPromotion(Role, &'static [Role]),
    #[error("say where the captured {0} is put back: add @ and an empty square, such as @{1}")]
    NeedsDrop(Piece, Square),
    #[error("this move puts no captured piece back; leave out the @")]
    NothingToDrop,
    #[error("a pawn cannot be put back on rank 1 or 8")]
    PawnDrop,
    #[error("{0} is not empty after the capture")]
    DropOccupied(Square),
    #[error("the back ranks are not full yet; {0} places a piece, as in N@b{rank}", rank = .0.rank(0) + 1)]
    StillPlacing(Color),
    #[error("there are no pieces to place")]
    NotPlacing,
    #[error("it is {0}'s move, and {0} places pieces on rank {rank}", rank = .0.rank(0) + 1)]
    OffBackRank(Color),
    #[error("{0} has no {1} left to place")]
    NotInHand(Color, Role),
    #[error("{0} is there already")]
    PlaceOccupied(PlacedPiece),
    #[error("the move is ambiguous: it could be {}", listing(.0, "or"))]
    Ambiguous(Vec<String>),
    #[error("the game is over: {0}")]
    GameOver(Outcome),
    #[error("the position is not valid: {}", listing(.0, "and"))]
    Invalid(Vec<PositionError>),
}

impl Refusal {
    /// The cause as a word for scripts, such as `blocked` or `king-in-check`.
    ///
    /// ```
    /// let start = boardedit::Variant::STANDARD.start();
    /// let e4 = start.parse_move("e4")?;
    /// let refusal = start.play(e4)?.play(e4).unwrap_err();
    /// assert_eq!(refusal.code(), "no-piece");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn code(&self) -> &'static str {
        self.kind().code()
    }

    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        use RefusalKind::*;
        match self.cause {
            NoPiece(_) | NoSuchPiece(..) => ErrorKind::NoPiece,
            WrongTurn(..) | MarkedAsBlacks | OpenPass => ErrorKind::WrongTurn,
            BadGeometry { .. } | OutOfRange(..) => ErrorKind::BadGeometry,
            Blocked(_) | PawnBlocked(_) => ErrorKind::Blocked,
            OwnPiece(_) => ErrorKind::OwnPiece,
            PawnTakesNothing(_) => ErrorKind::NothingToCapture,
            KingCapture => ErrorKind::KingCapture,
            Pinned(..) | IntoCheck(..) | StaysInCheck(_) | Exposes(_) => ErrorKind::KingInCheck,
            CannotCastle(..) => ErrorKind::CannotCastle,
            NoPromotion | BadPromotion(..) => ErrorKind::BadPromotion,
            NeedsDrop(..) => ErrorKind::NeedsDrop,
            NothingToDrop | PawnDrop | DropOccupied(_) => ErrorKind::BadDrop,
            StillPlacing(_) | NotPlacing | OffBackRank(_) | NotInHand(..) | PlaceOccupied(_) => {
                ErrorKind::BadPlacement
            }
            Ambiguous(_) => ErrorKind::Ambiguous,
            GameOver(_) => ErrorKind::GameOver,
            Invalid(_) => ErrorKind::InvalidPosition,
        }
    }

    pub(crate) fn cause(&self) -> &RefusalKind {
        &self.cause
    }
}

impl RefusalKind {
    pub fn about(self, attempt: Move) -> Refusal {
        Refusal {
            attempt: Some(attempt),
            cause: self,
        }
    }
}

impl From<RefusalKind> for Refusal {
    fn from(cause: RefusalKind) -> Refusal {
        Refusal {
            attempt: None,
            cause,
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.attempt {
            Some(Move::Piece { from, to, .. }) => write!(f, "{from} to {to}: ")?,
            Some(placement @ Move::Place { .. }) => write!(f, "{placement}: ")?,
            Some(Move::Pass) => f.write_str("a null move: ")?,
            None => {}
        }
        self.cause.fmt(f)
    }
}

fn geometry_hint(piece: Piece, castling: Option<CastlingSide>) -> String {
    match castling {
        Some(wing) => format!("; to castle, write {wing}"),
        None if piece.role == Role::Pawn => {
            "; it steps one square forward, two from home, and captures diagonally".into()
        }
        None => String::new(),
    }
}
