//! Reading one move in any of its spellings, without a position.

use super::Letters;
use crate::board::{Bitboard, Piece, Role, Square};
use crate::error::ErrorKind;
use crate::rules::{CastlingSide, Move};
use crate::text::quote;

pub const CAPTURE_SIGNS: [char; 4] = ['x', 'X', ':', '×'];

/// A move as written. Which piece it means may depend on the position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParsedMove {
    /// Spelled out in full: `e2e4`, `N@b1`.
    Exact(Move),
    San(San),
    /// `B2b4` among from-to moves: a bishop's SAN, or else from-to with one capital.
    SanOrExact(San, Move),
    Castling(CastlingSide),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct San {
    pub role: Role,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub to: Square,
    pub promotion: Option<Role>,
    pub drop: Option<Square>,
}

/// Text that is no move in any position.
///
/// ```
/// let error = boardedit::Variant::STANDARD.start().parse_move("Sf3").unwrap_err();
/// assert_eq!(error.to_string(), r#""Sf3" is not a move"#);
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{} is not a move{}", quote(text), extra.map_or("", Extra::advice))]
pub struct NotAMove {
    pub(crate) text: String,
    pub(crate) extra: Option<Extra>,
}

/// What PGN may have beside its moves, and typed moves may not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extra {
    Comment,
    Nag,
    SideLine,
    Result,
}

impl Extra {
    fn advice(self) -> &'static str {
        match self {
            Extra::Comment => ": leave out the comment",
            Extra::Nag => ": leave out the NAG",
            Extra::SideLine => ": leave out the side line",
            Extra::Result => ": leave out the result",
        }
    }
}

impl NotAMove {
    pub(crate) fn new(text: &str) -> NotAMove {
        NotAMove::with(text, None)
    }

    pub(super) fn with(text: &str, extra: Option<Extra>) -> NotAMove {
        let text = text.into();
        NotAMove { text, extra }
    }

    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        ErrorKind::NotAMove
    }
}

impl ParsedMove {
    /// Reads a move in English letters. Every character has to be accounted for, so that no text
    /// passes for a move it merely contains.
    pub fn read(word: &str) -> Result<ParsedMove, NotAMove> {
        ParsedMove::read_plain(word.as_bytes())
            .or_else(|| ParsedMove::read_bare(strip_signs(word)))
            .ok_or_else(|| NotAMove::new(word))
    }

    /// A shortcut for the spellings that nearly every move of a file has: SAN or `e2e4`, with at
    /// most a check sign, and no promotion.
    pub fn read_plain(word: &[u8]) -> Option<ParsedMove> {
        let word = match word {
            [word @ .., b'+' | b'#'] => word,
            _ => word,
        };
        let &[ref origin @ .., file @ b'a'..=b'h', rank @ b'1'..=b'8'] = word else {
            return match word {
                b"O-O" => Some(ParsedMove::Castling(CastlingSide::KingSide)),
                b"O-O-O" => Some(ParsedMove::Castling(CastlingSide::QueenSide)),
                _ => None,
            };
        };
        let to = Square::at(file - b'a', rank - b'1');
        let (role, origin) = match origin {
            [b'N', origin @ ..] => (Role::Knight, origin),
            [b'B', origin @ ..] => (Role::Bishop, origin),
            [b'R', origin @ ..] => (Role::Rook, origin),
            [b'Q', origin @ ..] => (Role::Queen, origin),
            [b'K', origin @ ..] => (Role::King, origin),
            [] | [b'a'..=b'h', b'x'] => (Role::Pawn, origin),
            &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
                let from = Square::at(file - b'a', rank - b'1');
                return Some(ParsedMove::Exact(Move::plain(from, to)));
            }
            _ => return None,
        };
        let (file, rank) = match *origin.strip_suffix(b"x").unwrap_or(origin) {
            [] => (None, None),
            [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
            [rank @ b'1'..=b'8'] => (None, Some(rank - b'1')),
            _ => return None,
        };
        Some(ParsedMove::San(San {
            role,
            file,
            rank,
            to,
            promotion: None,
            drop: None,
        }))
    }

    /// The piece that a pawn is said to become.
    pub fn promotion(self) -> Option<Role> {
        match self {
            ParsedMove::Exact(mv) => mv.promotion(),
            ParsedMove::San(san) | ParsedMove::SanOrExact(san, _) => san.promotion,
            ParsedMove::Castling(_) => None,
        }
    }

    /// Whether this was resolved to `mv`, a promotion, without naming the piece.
    pub fn omits_promotion_of(self, mv: Move) -> bool {
        mv.promotion().is_some() && self.promotion().is_none()
    }

    /// Whether the move could take a pawn to the last rank, in some position.
    pub fn may_promote(self) -> bool {
        let is_pawns = !matches!(self, ParsedMove::San(san) if san.role != Role::Pawn);
        is_pawns
            && self
                .target()
                .is_some_and(|to| Bitboard::BACK_RANKS.contains(to))
    }

    /// The square that the piece is said to go to.
    #[inline]
    pub fn target(self) -> Option<Square> {
        match self {
            ParsedMove::Exact(Move::Piece { to, .. }) => Some(to),
            ParsedMove::San(san) | ParsedMove::SanOrExact(san, _) => Some(san.to),
            _ => None,
        }
    }

    /// The move with one more word of it: its promotion, as `N` or `knight`, or its drop.
    pub fn continued(mut self, word: &str, letters: &Letters) -> Option<ParsedMove> {
        let (ParsedMove::Exact(Move::Piece {
            promotion, drop, ..
        })
        | ParsedMove::San(San {
            promotion, drop, ..
        })) = &mut self
        else {
            return None;
        };
        if let Some(square) = word.strip_prefix('@').filter(|_| drop.is_none()) {
            *drop = Some(Square::from_name(square)?);
        } else if promotion.is_none() {
            let is_named = |role: &Role| word.eq_ignore_ascii_case(role.name());
            let by_letter = || promotion_role(&letters.translate(&word.to_uppercase())?);
            *promotion = Some(Role::ALL.into_iter().find(is_named).or_else(by_letter)?);
        } else {
            return None;
        }
        Some(self)
    }

    fn read_bare(text: &str) -> Option<ParsedMove> {
        if let Some(wing) = read_castling(text) {
            return Some(ParsedMove::Castling(wing));
        }
        let (text, drop) = match text.split_once('@') {
            Some((before, after)) => (before, Some(Square::from_name(after)?)),
            None => (text, None),
        };
        if let (Some(role), Some(to)) = (lone_role(text), drop) {
            return Some(ParsedMove::Exact(Move::Place { role, to }));
        }
        let (text, promotion) = split_promotion(strip_signs(text));
        let (origin, target) = text.split_at_checked(text.len().checked_sub(2)?)?;
        let to = Square::from_name(target)?;
        let origin = origin
            .strip_suffix(|sign| CAPTURE_SIGNS.contains(&sign) || matches!(sign, '-' | '–'))
            .filter(|rest| !rest.is_empty())
            .unwrap_or(origin);

        // `B2c3` is a bishop's SAN, and `B2C3` is from-to in capitals.
        let lower_case = target.starts_with(|c: char| c.is_ascii_lowercase());
        let is_bishops = lower_case && origin.starts_with('B');
        if !is_bishops && let Some(from) = Square::from_name(origin) {
            return Some(ParsedMove::Exact(Move::Piece {
                from,
                to,
                promotion,
                drop,
            }));
        }
        let mut symbols = origin.chars();
        let (role, origin) = match symbols.next().and_then(san_role) {
            Some(role) => (role, symbols.as_str()),
            None => (Role::Pawn, origin),
        };
        let (file, rank) = match *origin.as_bytes() {
            [] => (None, None),
            [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
            [rank @ b'1'..=b'8'] if role != Role::Pawn => (None, Some(rank - b'1')),
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => (Some(file - b'a'), Some(rank - b'1')),
            _ => return None,
        };
        lower_case.then_some(ParsedMove::San(San {
            role,
            file,
            rank,
            to,
            promotion,
            drop,
        }))
    }
}

/// Takes off the signs that do not change a move: `+`, `#`, `!?` and `e.p.`.
pub fn strip_signs(word: &str) -> &str {
    const MARKS: [char; 6] = ['+', '#', '!', '?', '†', '‡'];
    if word.ends_with(|last: char| last.is_ascii_digit()) {
        return word;
    }
    let word = word.trim_end_matches(MARKS);
    ["e.p.", "e.p", "ep"]
        .iter()
        .find_map(|tail| word.strip_suffix(tail))
        .unwrap_or(word)
        .trim_end_matches(MARKS)
}

/// A word that is one piece letter, in either case, or one figurine.
fn lone_role(word: &str) -> Option<Role> {
    let mut chars = word.chars();
    chars
        .next()
        .filter(|_| chars.next().is_none())
        .and_then(|only| san_role(only.to_ascii_uppercase()))
}

fn san_role(symbol: char) -> Option<Role> {
    if symbol.is_ascii() {
        Role::from_letter(symbol).filter(|_| symbol.is_ascii_uppercase())
    } else {
        Piece::all()
            .find(|piece| piece.figurine() == symbol)
            .map(|piece| piece.role)
    }
}

/// What a pawn becomes, as it is written after the move: `N`, `=N`, `/N` or `(N)`.
fn promotion_role(text: &str) -> Option<Role> {
    let text = text.strip_prefix(['=', '/']).unwrap_or(text);
    let in_brackets = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    lone_role(in_brackets.unwrap_or(text))
}

fn split_promotion(text: &str) -> (&str, Option<Role>) {
    let end = text
        .rfind(|c: char| c.is_ascii_digit())
        .map_or(0, |digit| digit + 1);
    // Some put the check sign first: `e8+=Q`.
    match promotion_role(text[end..].trim_start_matches(['+', '#'])) {
        Some(role) => (&text[..end], Some(role)),
        None => (text, None),
    }
}

fn read_castling(text: &str) -> Option<CastlingSide> {
    if !text.starts_with(['O', 'o', '0']) {
        return None;
    }
    match text.replace(['o', '0'], "O").replace('–', "-").as_str() {
        "O-O" | "OO" => Some(CastlingSide::KingSide),
        "O-O-O" | "OOO" => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plain_reading_agrees_with_the_full_one() {
        let alphabet = b"NBKbe18x+O-";
        let mut plain = 0;
        for length in 0..=6 {
            for number in 0..alphabet.len().pow(length) {
                let letter = |place| alphabet[number / alphabet.len().pow(place) % alphabet.len()];
                let word: Vec<u8> = (0..length).map(letter).collect();
                if let Some(written) = ParsedMove::read_plain(&word) {
                    let word = String::from_utf8(word).unwrap();
                    let in_full = ParsedMove::read_bare(strip_signs(&word));
                    assert_eq!(in_full, Some(written), "{word}");
                    plain += 1;
                }
            }
        }
        assert!(plain > 200);
    }
}
