//! One test of a condition: what a VALUE means for a field of some kind, and whether it holds.

use std::cmp::Ordering;

use super::catalog::{Choice, Kind};
use super::facts::PlayedMove;
use super::scalar::{Date, Number};
use super::value::{OFFICERS, Value};
use crate::board::{Color, Piece, Placement, Square};
use crate::notation::{Fen, Letters, ParsedMove, Prefix, Word, split_fen};
use crate::rules::Variant;
use crate::table::{cell_as_pgn, is_missing};
use crate::text::listing;
use crate::warning::Warning;

/// `!=` and `!~` are the negations of two of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Equal,
    Contains,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// An operator with its VALUE, read as the field's kind has it.
#[derive(Clone)]
pub enum Comparison {
    IsEmpty,
    /// With lowercase text.
    Contains(String),
    ContainsExactly(String),
    IsExactly(String),
    Scalar(Operator, Scalar),
    /// As many fields of a FEN as are given, letter for letter.
    IsFen(String),
    /// A FEN in any spelling, after its pieces, which rule out nearly every position.
    IsPosition(Placement, String),
    IsOneOf(Vec<ParsedMove>),
    /// For each side, how many of each of [`OFFICERS`].
    HasPieces([[usize; OFFICERS.len()]; 2]),
}

/// Text, and the number and the date that it can be.
#[derive(Clone, Debug)]
pub struct Scalar {
    lowercase: String,
    number: Option<Number>,
    date: Option<Date>,
    /// A cell such as `2024.03` is then a date rather than a number.
    expects_dates: bool,
}

/// Why a VALUE means nothing for a field. Each is said after the field's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Mismatch {
    #[error("is less or more only than a number, or a date such as 2024.03")]
    NotOrdered,
    #[error("is no number or date, so it is neither less nor more; use =, !=, ~ or !~")]
    HasNoOrder,
    #[error("is a date, and no date has that month or day")]
    NotADate,
    #[error("is a number")]
    NotANumber,
    #[error("is {}", listing(.0.words(), "or"))]
    NotAChoice(Choice),
    #[error("is a FEN; ~ looks for a part of one")]
    NotAFen,
    #[error("is a move, such as Nf3 or g1f3")]
    NotAMove,
    #[error("has moves without numbers, as in 'e4 e5 Nf3'")]
    Numbered,
    #[error("is compared by = with a piece such as wP or bN, or with 0")]
    NotAPiece,
    #[error("is like KRBvKR, without pawns, which wP and bP count")]
    NotPieces,
}

/// A cell holds text where a number or a date should be.
pub struct NoNumber;

impl Operator {
    /// The same test with its two sides exchanged.
    pub fn reversed(self) -> Option<Operator> {
        Some(match self {
            Operator::Equal => Operator::Equal,
            Operator::Contains => return None,
            Operator::Less => Operator::Greater,
            Operator::AtMost => Operator::AtLeast,
            Operator::Greater => Operator::Less,
            Operator::AtLeast => Operator::AtMost,
        })
    }

    pub fn is_order(self) -> bool {
        !matches!(self, Operator::Equal | Operator::Contains)
    }

    fn accepts(self, order: Ordering) -> bool {
        match self {
            Operator::Equal | Operator::Contains => order.is_eq(),
            Operator::Less => order.is_lt(),
            Operator::AtMost => order.is_le(),
            Operator::Greater => order.is_gt(),
            Operator::AtLeast => order.is_ge(),
        }
    }
}

impl Kind {
    pub fn has_order(self) -> bool {
        matches!(self, Kind::Text | Kind::Date | Kind::Number | Kind::Piece)
    }
}

impl Comparison {
    pub fn read(
        kind: Kind,
        operator: Operator,
        text: &str,
        letters: &Letters,
    ) -> Result<Comparison, Mismatch> {
        let is_numbered = |word| Prefix::split(word).is_some();
        Ok(match (kind, operator) {
            _ if operator.is_order() && !kind.has_order() => return Err(Mismatch::HasNoOrder),
            (_, Operator::Equal) if text.is_empty() => Comparison::IsEmpty,
            (Kind::SanLine | Kind::UciLine, _) if text.split(' ').any(is_numbered) => {
                return Err(Mismatch::Numbered);
            }
            (Kind::Piece, Operator::Contains) => return Err(Mismatch::NotAPiece),
            (
                Kind::Notation | Kind::Fen | Kind::Move | Kind::SanLine | Kind::UciLine,
                Operator::Contains,
            ) => Comparison::ContainsExactly(text.into()),
            (Kind::Pieces, Operator::Contains) => Comparison::Contains(in_order(text)?),
            (_, Operator::Contains) => Comparison::Contains(text.to_lowercase()),
            (Kind::Notation, _) if has_eight_ranks(text) => Comparison::IsFen(text.into()),
            (Kind::Date, _) if Date::is_impossible(text) => return Err(Mismatch::NotADate),
            (Kind::Notation | Kind::SanLine | Kind::UciLine, _) => {
                Comparison::IsExactly(text.into())
            }
            (Kind::Fen, _) => read_fen(text)?,
            (Kind::Move, _) => read_moves(text, letters).ok_or(Mismatch::NotAMove)?,
            (Kind::Pieces, _) => read_pieces(&in_order(text)?).ok_or(Mismatch::NotPieces)?,
            (Kind::Choice(choice), _) => read_choice(choice, text)?,
            (Kind::Piece, _) => {
                let number = Piece::from_name(text)
                    .map(Piece::number)
                    .or((text == "0").then_some(0));
                let number = number.ok_or(Mismatch::NotAPiece)?;
                Comparison::Scalar(operator, Scalar::read(kind, &number.to_string()))
            }
            (Kind::Text | Kind::Date | Kind::Number, _) => match Scalar::read(kind, text) {
                Scalar { number: None, .. } if kind == Kind::Number => {
                    return Err(Mismatch::NotANumber);
                }
                Scalar {
                    number: None,
                    date: None,
                    ..
                } if operator.is_order() => return Err(Mismatch::NotOrdered),
                scalar => Comparison::Scalar(operator, scalar),
            },
        })
    }

    #[inline]
    pub fn holds(&self, value: &Value) -> Result<bool, NoNumber> {
        Ok(match (self, value) {
            (Comparison::HasPieces(counts), Value::Pieces(board)) => {
                let has = |side: Color, at: usize| {
                    board.pieces(side, OFFICERS[at]).len() == counts[side as usize][at]
                };
                // The kings are nearly always right, so they come last.
                (0..OFFICERS.len())
                    .rev()
                    .all(|at| has(Color::White, at) && has(Color::Black, at))
            }
            (
                &Comparison::Scalar(
                    operator,
                    Scalar {
                        number: Some(wanted),
                        ..
                    },
                ),
                &Value::Integer(number),
            ) => Number::Whole(number.into())
                .compare(wanted)
                .is_some_and(|it| operator.accepts(it)),
            (Comparison::IsOneOf(moves), Value::San(played) | Value::Uci(played)) => {
                moves.iter().any(|&written| means(written, played))
            }
            (
                Comparison::IsPosition(placement, fen),
                Value::Fen(position) | Value::Epd(position),
            ) => {
                position.board().placement() == *placement
                    && is_same_fen(&value.text(), fen, position.variant())
            }
            (_, Value::Missing) => matches!(self, Comparison::IsEmpty),
            _ => return self.holds_for_text(&value.text()),
        })
    }

    fn holds_for_text(&self, text: &str) -> Result<bool, NoNumber> {
        Ok(match self {
            Comparison::IsEmpty => text.trim().is_empty(),
            Comparison::Contains(part) => text.to_lowercase().contains(part),
            Comparison::ContainsExactly(part) => text.contains(part),
            Comparison::IsExactly(whole) => text == whole,
            Comparison::Scalar(Operator::Equal, wanted) => wanted.equals(text.trim()),
            Comparison::Scalar(operator, wanted) => wanted
                .order_of(text)?
                .is_some_and(|it| operator.accepts(it)),
            Comparison::IsFen(fen) => !text.is_empty() && agree(text, fen, usize::MAX),
            Comparison::IsPosition(..) | Comparison::IsOneOf(_) | Comparison::HasPieces(_) => false,
        })
    }
}

impl Scalar {
    fn read(kind: Kind, text: &str) -> Scalar {
        Scalar {
            lowercase: text.trim().to_lowercase(),
            number: Number::read(text),
            date: Date::read(text)
                .filter(|it| it.is_definite() && matches!(kind, Kind::Text | Kind::Date)),
            expects_dates: kind == Kind::Date,
        }
    }

    /// Ids such as `00e12` and `0e345` are both 0 to a program, and not to their owner.
    fn equals(&self, cell: &str) -> bool {
        let may_be_scalar = (self.number.is_some() || self.date.is_some())
            && !self.lowercase.contains('e')
            && !cell.contains(['e', 'E']);
        let is_same_text = || match cell.is_ascii() {
            true => cell.eq_ignore_ascii_case(&self.lowercase),
            false => cell.to_lowercase() == self.lowercase,
        };
        may_be_scalar && matches!(self.order_of(cell), Ok(Some(Ordering::Equal))) || is_same_text()
    }

    /// How a cell stands to this. `None` if the cell is unknown.
    fn order_of(&self, cell: &str) -> Result<Option<Ordering>, NoNumber> {
        let numbers = || {
            Number::read(cell)
                .zip(self.number)
                .map(|(own, wanted)| own.compare(wanted))
        };
        let dates = || {
            self.date
                .and_then(|wanted| Some(Date::read(cell)?.compare(wanted)))
        };
        let order = match self.expects_dates {
            true => dates().or_else(numbers),
            false => numbers().or_else(dates),
        };
        order
            .or_else(|| is_unknown(cell).then_some(None))
            .ok_or(NoNumber)
    }
}

/// Whether a cell says that there is no value, as `?`, `-`, `NA` and `2024.??.??` do.
pub fn is_unknown(cell: &str) -> bool {
    is_missing(cell.trim_matches(['?', '-', '.', ' ']))
        || Date::read(cell).is_some_and(|date| !date.is_definite())
}

/// The warning for a VALUE that can be compared, but is most likely a slip that no row meets.
pub fn doubt(name: &str, kind: Kind, operator: Operator, text: &str) -> Option<Warning> {
    let is_square = |part: Option<&str>| part.and_then(Square::from_name).is_some();
    let is_uci = |word: &str| is_square(word.get(..2)) && is_square(word.get(2..4));
    let is_no_san =
        |c: char| c.is_alphabetic() && !"KQRBNPOabcdefghx".contains(c) || "0!?,".contains(c);
    let is_no_uci = |word: &str| {
        word.contains(['x', '+', '#', '='])
            || word.contains(char::is_uppercase) && !word.contains('@')
    };
    let example = match kind {
        Kind::SanLine if text.contains(is_no_san) || text.split(' ').any(is_uci) => "e4 e5 Nf3 O-O",
        Kind::UciLine if text.split(' ').any(is_no_uci) => "e2e4 e7e5 g1f3",
        Kind::Pieces
            if operator == Operator::Equal && !text.is_empty() && !text.contains(['K', 'k']) =>
        {
            "KRBvKR"
        }
        _ => return None,
    };
    Some(Warning::SpelledOtherwise {
        name: name.into(),
        text: text.into(),
        example,
    })
}

/// Whether a field alone holds: it is neither empty nor 0.
pub fn is_set(value: &Value) -> bool {
    match value {
        Value::Missing => false,
        Value::Integer(number) => *number != 0,
        Value::Decimal(_) | Value::Word(_) | Value::Text(_) => {
            let text = value.text();
            !text.trim().is_empty() && !Number::read(&text).is_some_and(Number::is_zero)
        }
        _ => true,
    }
}

fn means(written: ParsedMove, played: &PlayedMove) -> bool {
    let PlayedMove { before, mv, .. } = *played;
    if matches!(written, ParsedMove::Exact(exact) if exact == mv) {
        return true;
    } else if !before.is_castling(mv) && written.target() != mv.target() {
        return false;
    }
    let written = written
        .king_onto_rook(before)
        .map_or(written, ParsedMove::Castling);
    written.resolve(before).is_ok_and(|meant| meant == mv)
}

fn read_moves(text: &str, letters: &Letters) -> Option<Comparison> {
    let mut moves = Vec::new();
    for word in cell_as_pgn(text).split_whitespace() {
        moves.extend(Word::read(word, letters).ok()?.written);
    }
    (!moves.is_empty()).then_some(Comparison::IsOneOf(moves))
}

/// A FEN with a fault can still be compared as it is written.
fn read_fen(text: &str) -> Result<Comparison, Mismatch> {
    match Fen::read_in(text, None) {
        Ok(fen) => Ok(Comparison::IsPosition(
            fen.position.board().placement(),
            text.into(),
        )),
        Err(_) if has_eight_ranks(text) => Ok(Comparison::IsFen(text.into())),
        Err(_) => Err(Mismatch::NotAFen),
    }
}

/// Whether `written` means what `own` says, on as many fields as both have. What a castling right
/// or an en passant square means depends on the variant.
fn is_same_fen(own: &str, written: &str, variant: Variant) -> bool {
    let given = split_fen(written)
        .0
        .split([' ', '_'])
        .filter(|it| !it.is_empty())
        .count();
    Fen::read(written, variant).is_ok_and(|fen| agree(own, &fen.position.fen(), given))
}

/// Whether two FENs are the same in up to so many fields.
fn agree(one: &str, other: &str, fields: usize) -> bool {
    let pairs = one.split_whitespace().zip(other.split_whitespace());
    pairs.take(fields).all(|(one, other)| one == other)
}

fn has_eight_ranks(text: &str) -> bool {
    let placement = text.split(' ').next().unwrap_or_default();
    placement.matches('/').count() == 7
}

/// A side may be given by its letter, as in a FEN.
fn read_choice(choice: Choice, text: &str) -> Result<Comparison, Mismatch> {
    let words = choice.words();
    let side = Color::BOTH
        .into_iter()
        .find(|side| text.chars().eq([side.letter()]));
    let find = |text: &str| words.iter().find(|word| word.eq_ignore_ascii_case(text));
    let word = find(text).or_else(|| find(side?.name()));
    word.map(|&word| Comparison::IsExactly(word.into()))
        .ok_or(Mismatch::NotAChoice(choice))
}

/// Letters of `pieces` in lowercase, each side's in the order in which the field has them.
fn in_order(text: &str) -> Result<String, Mismatch> {
    let rank = |letter: char| {
        OFFICERS
            .iter()
            .position(|role| role.letter().eq_ignore_ascii_case(&letter))
    };
    let sorted = |side: &str| {
        let mut letters: Vec<char> = side.chars().collect();
        letters.sort_by_key(|&letter| rank(letter));
        side.chars()
            .all(|it| rank(it).is_some())
            .then(|| String::from_iter(letters))
    };
    let sides: Option<Vec<String>> = text.to_lowercase().split('v').map(sorted).collect();
    Ok(sides.ok_or(Mismatch::NotPieces)?.join("v"))
}

fn read_pieces(lowercase: &str) -> Option<Comparison> {
    let (white, black) = lowercase
        .split_once('v')
        .filter(|(_, black)| !black.contains('v'))?;
    let counts =
        |side: &str| OFFICERS.map(|role| side.matches(role.letter().to_ascii_lowercase()).count());
    Some(Comparison::HasPieces([counts(white), counts(black)]))
}
