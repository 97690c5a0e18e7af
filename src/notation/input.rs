//! A typed move, and which side it is for.

use std::borrow::Cow;

use super::parsed_move::San;
use super::resolve::fits_no_piece;
use super::{Claims, Nag, NotAMove, ParsedMove, Prefix};
use crate::board::{Color, Role, Square};
use crate::error::ErrorKind;
use crate::rules::{Mode, Move, Position, Refusal, RefusalKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveInput {
    pub prefix: Option<Prefix>,
    pub written: ParsedMove,
    pub mark: Option<Nag>,
    pub offers_draw: bool,
    pub claims: Claims,
    /// The move was typed as two bare squares, among commas or words that can only be SAN.
    pub(super) may_be_pawn_moves: bool,
}

/// Why text is no legal move.
///
/// ```
/// use boardedit::{MoveError, Variant};
///
/// let start = Variant::STANDARD.start();
/// assert!(matches!(start.parse_move("Sf3"), Err(MoveError::NotAMove(_))));
/// assert!(matches!(start.parse_move("Ke2"), Err(MoveError::Refused(_))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is no move in any position.
    #[error(transparent)]
    NotAMove(#[from] NotAMove),
    /// The rules do not allow the move here.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl MoveError {
    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        match self {
            MoveError::NotAMove(error) => error.kind(),
            MoveError::Refused(refusal) => refusal.kind(),
        }
    }
}

impl MoveInput {
    pub fn of(written: ParsedMove) -> MoveInput {
        MoveInput {
            prefix: None,
            written,
            mark: None,
            offers_draw: false,
            claims: Claims::default(),
            may_be_pawn_moves: false,
        }
    }

    /// The legal move that is meant. Its number, or else its piece, tells whose it is.
    pub fn resolve(&self, position: &Position, mode: Mode) -> Result<Move, Refusal> {
        // A null move has no piece to say whose it is, so it is always made in turn.
        let is_null = self.written == ParsedMove::Exact(Move::Pass);
        let mode = if is_null { Mode::Strict } else { mode };
        match self.prefix.map(|prefix| prefix.side) {
            Some(_) if is_null && position.is_open() => Err(RefusalKind::OpenPass.into()),
            Some(Color::Black) if position.may_move(Color::Black, mode) => {
                self.written.resolve(&position.settled_for(Color::Black))
            }
            Some(Color::Black) => Err(RefusalKind::MarkedAsBlacks.into()),
            // On Black's turn `12.` is a slip that people make, and no claim to the move.
            Some(Color::White) if position.turn().is_none() => {
                for_either_side(self.written, &position.settled_for(Color::White), mode)
            }
            _ => for_either_side(self.written, position, mode),
        }
    }

    /// Says where the captured piece is put back.
    pub fn put_back_on(&mut self, square: Square) {
        if let ParsedMove::Exact(Move::Piece { drop, .. })
        | ParsedMove::San(San { drop, .. })
        | ParsedMove::SanOrExact(San { drop, .. }, _) = &mut self.written
        {
            *drop = Some(square);
        }
    }

    /// Whether the move, as typed, does not say whose it is.
    pub fn names_no_side(&self) -> bool {
        self.prefix.is_none() && !matches!(self.written, ParsedMove::Exact(_))
    }
}

fn for_either_side(written: ParsedMove, position: &Position, mode: Mode) -> Result<Move, Refusal> {
    match written {
        ParsedMove::Exact(mv) => position.for_attempt(mv, mode).judge(mv),
        ParsedMove::SanOrExact(san, mv) => {
            match for_either_side(ParsedMove::San(san), position, mode) {
                Err(refusal) if fits_no_piece(&refusal) => {
                    for_either_side(ParsedMove::Exact(mv), position, mode)
                }
                resolved => resolved,
            }
        }
        ParsedMove::San(_) | ParsedMove::Castling(_) => match written.resolve(position) {
            // Only what the side to move cannot have meant at all is offered to the other.
            Err(refusal) if mode == Mode::Free && fits_no_piece(&refusal) => {
                let for_other = position.settled_for(!position.side());
                written.resolve(&for_other).or(Err(refusal))
            }
            resolved => resolved,
        },
    }
}

/// The moves as they are meant from this position on. In a list such as `e4 c5 Nf3` or `e4, c5`,
/// bare squares are all pawn moves if the first pair of them would move a piece from an empty
/// square.
pub fn split_pawn_moves<'a>(
    inputs: &'a [MoveInput],
    position: &Position,
    mode: Mode,
) -> Cow<'a, [MoveInput]> {
    let first_origin_is_empty = || {
        let first_pair = inputs.iter().position(|input| input.may_be_pawn_moves)?;
        let mut position = position.clone();
        for input in &inputs[..first_pair] {
            let mv = input.resolve(&position, mode).ok()?;
            position = position.for_move(mv).after(mv);
        }
        let ParsedMove::Exact(pair) = inputs[first_pair].written else {
            return None;
        };
        Some(position.piece_at(pair.origin()?).is_none())
    };
    if first_origin_is_empty() != Some(true) {
        return Cow::Borrowed(inputs);
    }
    let mut split = Vec::new();
    for &input in inputs {
        match input.written {
            ParsedMove::Exact(Move::Piece {
                from,
                to,
                promotion,
                drop,
            }) if input.may_be_pawn_moves => {
                split.push(MoveInput::of(ParsedMove::San(pawn_to(from))));
                split.push(MoveInput {
                    written: ParsedMove::San(San {
                        promotion,
                        drop,
                        ..pawn_to(to)
                    }),
                    may_be_pawn_moves: false,
                    ..input
                });
            }
            _ => split.push(input),
        }
    }
    Cow::Owned(split)
}

pub(super) fn pawn_to(to: Square) -> San {
    San {
        role: Role::Pawn,
        file: None,
        rank: None,
        to,
        promotion: None,
        drop: None,
    }
}
