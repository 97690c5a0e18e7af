//! Moves as a user types them, `e2 e4 g7 g8 N` or `1. e4 e5 2. Nf3`, and which side each is for.

use std::borrow::Cow;

use super::nag::Nag;
use super::number::Prefix;
use super::parsed_move::{
    CAPTURE_SIGNS, NotAMove, ParsedMove, San, fits_no_piece, promotion_role, strip_signs,
};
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
    /// It was typed as two bare squares, among words that can only be SAN.
    may_be_pawn_moves: bool,
}

/// What a move's spelling says that it does. A move is legal whether or not that is true.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Claims {
    pub capture: bool,
    pub mate: bool,
}

impl Claims {
    fn add_signs_in(&mut self, word: &str) {
        self.capture |= word.contains(CAPTURE_SIGNS);
        self.mate |= word.contains(['#', '‡']);
    }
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
    /// It is no move in any position.
    #[error(transparent)]
    NotAMove(#[from] NotAMove),
    /// The rules do not allow it here.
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
        match self.prefix.map(|prefix| prefix.side) {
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
    #[cfg(feature = "cli")]
    pub fn put_back_on(&mut self, square: Square) {
        if let ParsedMove::Exact(Move::Piece { drop, .. })
        | ParsedMove::San(San { drop, .. })
        | ParsedMove::SanOrExact(San { drop, .. }, _) = &mut self.written
        {
            *drop = Some(square);
        }
    }

    /// Whether it leaves the side to the position.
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

pub const DRAW_OFFER: &str = "draw?";

/// What the words mean never depends on what is legal, so a slip is refused, not read as
/// another move.
pub fn read_moves(words: &str) -> Result<Vec<MoveInput>, NotAMove> {
    // The usual line of a script.
    if let Some(written) = ParsedMove::read_plain(words.as_bytes()) {
        let mut input = MoveInput::of(or_exact(written));
        input.claims.capture = words.bytes().any(|byte| byte == b'x');
        input.claims.mate = words.ends_with('#');
        return Ok(vec![input]);
    }
    let mut list = MoveReader::default();
    for word in words.split_whitespace() {
        list.take(word).ok_or_else(|| NotAMove(word.into()))?;
    }
    for input in &mut list.inputs {
        input.may_be_pawn_moves &= list.has_san;
    }
    Ok(list.inputs)
}

/// The moves as they are meant from this position on. Among SAN, as in `e4 c5 Nf3`, bare squares
/// are all pawn moves if the first pair of them would move a piece from an empty square.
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

#[derive(Default)]
struct MoveReader {
    inputs: Vec<MoveInput>,
    /// A move number has been seen, so squares no longer pair up as from and to.
    numbered: bool,
    /// The number that waits for its move.
    prefix: Option<Prefix>,
    /// The last word, if it was a square that the next may pair up with.
    unpaired: Option<Square>,
    /// A word has been seen that can only be SAN.
    has_san: bool,
}

impl MoveReader {
    fn take(&mut self, word: &str) -> Option<()> {
        let text = self.take_prefix(word);
        let without_offer = text.strip_suffix(DRAW_OFFER);
        let text = without_offer.unwrap_or(text);
        let from = self.unpaired.take().filter(|_| !self.numbered);

        let bare = strip_signs(text);
        if text.is_empty() && without_offer.is_none() {
            return Some(());
        } else if text.starts_with('#') {
            // The start of a comment, which is not for us to read.
            return None;
        } else if let Some(mates) = read_announcement(bare) {
            self.inputs.last_mut()?.claims.mate |= mates;
        } else if !bare.is_empty() && !self.continue_last(from, text) {
            let square = Square::from_name(text).filter(|_| without_offer.is_none());
            self.begin_move(text, square.filter(|_| !self.numbered))?;
        }
        let last = self.inputs.last_mut()?;
        last.claims.add_signs_in(text);
        last.offers_draw |= without_offer.is_some();
        last.mark = Nag::typed(&text[bare.len()..]).or(last.mark);
        Some(())
    }

    fn take_prefix<'a>(&mut self, word: &'a str) -> &'a str {
        let Some((prefix, rest)) = Prefix::split(word) else {
            return word;
        };
        self.prefix = Some(self.prefix.map_or(prefix, |earlier| earlier.and(prefix)));
        self.numbered = true;
        rest
    }

    fn continue_last(&mut self, from: Option<Square>, word: &str) -> bool {
        let Some(last) = self.inputs.last_mut() else {
            return false;
        };
        let pair = from.and_then(|from| paired(from, word));
        last.may_be_pawn_moves |= pair.is_some();
        let longer = pair.or_else(|| continued(last.written, word));
        last.written = longer.unwrap_or(last.written);
        longer.is_some()
    }

    /// A lone square is a pawn's move, until the next word makes it the first of a pair.
    fn begin_move(&mut self, text: &str, lone_square: Option<Square>) -> Option<()> {
        let written = match lone_square {
            Some(to) => ParsedMove::San(pawn_to(to)),
            None if self.numbered => read_typed(text)?,
            None => or_exact(read_typed(text)?),
        };
        self.has_san |= lone_square.is_none()
            && matches!(written, ParsedMove::San(_) | ParsedMove::Castling(_));
        self.unpaired = lone_square;
        self.inputs.push(MoveInput {
            prefix: self.prefix.take(),
            ..MoveInput::of(written)
        });
        Some(())
    }
}

/// A typed piece letter may be small, unless it is also a file's.
pub fn read_typed(word: &str) -> Option<ParsedMove> {
    let mut word = Cow::Borrowed(word);
    if word.starts_with(['n', 'r', 'q', 'k']) {
        word.to_mut()[..1].make_ascii_uppercase();
    }
    ParsedMove::read(&word).ok()
}

/// Whether a word after a move announces mate, or else only check.
fn read_announcement(word: &str) -> Option<bool> {
    let is = |name: &str| word.trim_end_matches('.').eq_ignore_ascii_case(name);
    let mates = is("mate") || is("checkmate");
    (mates || is("check")).then_some(mates)
}

/// The move from a square to the one that a word starts with.
fn paired(from: Square, word: &str) -> Option<ParsedMove> {
    Square::from_name(word.get(..2)?)?;
    let pair = ParsedMove::read(&format!("{from}{word}")).ok();
    pair.filter(|pair| matches!(pair, ParsedMove::Exact(_)))
}

/// The move so far with one more word of it: its promotion or its drop.
fn continued(mut so_far: ParsedMove, word: &str) -> Option<ParsedMove> {
    let (ParsedMove::Exact(Move::Piece {
        promotion, drop, ..
    })
    | ParsedMove::San(San {
        promotion, drop, ..
    })) = &mut so_far
    else {
        return None;
    };
    let word = strip_signs(word);
    if let Some(square) = word.strip_prefix('@').filter(|_| drop.is_none()) {
        *drop = Some(Square::from_name(square)?);
    } else if promotion.is_none() {
        let by_name = || {
            Role::ALL
                .into_iter()
                .find(|role| word.eq_ignore_ascii_case(role.name()))
        };
        *promotion = Some(promotion_role(word).or_else(by_name)?);
    } else {
        return None;
    }
    Some(so_far)
}

fn or_exact(written: ParsedMove) -> ParsedMove {
    match written {
        ParsedMove::San(
            san @ San {
                role: Role::Bishop,
                file: None,
                rank: Some(rank),
                to,
                promotion,
                drop,
            },
        ) => ParsedMove::SanOrExact(
            san,
            Move::Piece {
                from: Square::at(1, rank),
                to,
                promotion,
                drop,
            },
        ),
        _ => written,
    }
}

fn pawn_to(to: Square) -> San {
    San {
        role: Role::Pawn,
        file: None,
        rank: None,
        to,
        promotion: None,
        drop: None,
    }
}
