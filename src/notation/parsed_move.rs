//! Reading one move in any of its spellings, and finding what it means in a position.

use super::Letters;
use crate::board::{Bitboard, Piece, Role, Square};
use crate::error::ErrorKind;
use crate::rules::{CastlingSide, Move, Position, Refusal, RefusalKind};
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
    /// Every character has to be accounted for, so that no text passes for a move it merely
    /// contains.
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

    /// Makes the move if it is an obvious one, which spares `resolve` and asking if the game is
    /// over.
    #[inline]
    pub fn make_if_obvious(self, position: &mut Position) -> Option<Move> {
        let (role, origins, to) = match self {
            ParsedMove::San(san) if !san.names_a_choice() => (san.role, san.origins(), san.to),
            ParsedMove::Exact(Move::Piece {
                from,
                to,
                promotion: None,
                drop: None,
            }) => (
                position.piece_at(from)?.role,
                Bitboard::EMPTY.with(from),
                to,
            ),
            _ => return None,
        };
        position.make_obvious(role, origins, to)
    }

    /// The piece that it says a pawn becomes.
    pub fn promotion(self) -> Option<Role> {
        match self {
            ParsedMove::Exact(mv) => mv.promotion(),
            ParsedMove::San(san) | ParsedMove::SanOrExact(san, _) => san.promotion,
            ParsedMove::Castling(_) => None,
        }
    }

    /// Whether `mv`, which it was resolved to, promotes to a piece that it does not name.
    pub fn omits_promotion_of(self, mv: Move) -> bool {
        mv.promotion().is_some() && self.promotion().is_none()
    }

    /// Whether a pawn may reach the last rank by it, in some position.
    pub fn may_promote(self) -> bool {
        let is_pawns = !matches!(self, ParsedMove::San(san) if san.role != Role::Pawn);
        is_pawns
            && self
                .target()
                .is_some_and(|to| Bitboard::BACK_RANKS.contains(to))
    }

    /// The square that it names as the piece's goal.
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

    /// The wing, if it moves the king from its home onto its own rook's: `e1h1`, or `Ke1xh1`.
    pub fn king_onto_rook(self, position: &Position) -> Option<CastlingSide> {
        let side = position.side();
        let [queens_rook, king, kings_rook] = [0, 4, 7].map(|file| Square::at(file, side.rank(0)));
        let rook = self
            .target()
            .filter(|to| [queens_rook, kings_rook].contains(to))?;
        let is_kings = match self {
            ParsedMove::Exact(mv) => mv == Move::plain(king, rook),
            ParsedMove::San(san) => {
                san.role == Role::King
                    && san.origins().single() == Some(king)
                    && !san.names_a_choice()
            }
            _ => false,
        };
        let stands = |role, square| position.piece_at(square) == Some(side.piece(role));
        let is_meant = is_kings && stands(Role::King, king) && stands(Role::Rook, rook);
        is_meant.then(|| CastlingSide::of(king, rook))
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
        if let Some(from) =
            Square::from_name(origin).filter(|_| !(lower_case && origin.starts_with('B')))
        {
            return Some(ParsedMove::Exact(Move::Piece {
                from,
                to,
                promotion,
                drop,
            }));
        }
        let (role, origin) = match origin
            .chars()
            .next()
            .and_then(|first| Some((first, san_role(first)?)))
        {
            Some((first, role)) => (role, &origin[first.len_utf8()..]),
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

    /// The legal move of the side to move that is meant, or the refusal that best explains why
    /// there is none.
    pub fn resolve(self, position: &Position) -> Result<Move, Refusal> {
        match self {
            ParsedMove::Exact(mv) => position.judge(mv),
            ParsedMove::San(san) => san.resolve(position),
            ParsedMove::SanOrExact(san, mv) => match san.resolve(position) {
                Err(refusal) if fits_no_piece(&refusal) => position.judge(mv),
                resolved => resolved,
            },
            ParsedMove::Castling(wing) => position.judge_castling(wing),
        }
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

impl San {
    fn resolve(self, position: &Position) -> Result<Move, Refusal> {
        match position.obvious_move(self.role, self.origins(), self.to) {
            Some(mv) if !self.names_a_choice() => Ok(mv),
            _ => self.try_every_piece(position),
        }
    }

    fn names_a_choice(self) -> bool {
        self.promotion.is_some() || self.drop.is_some()
    }

    fn try_every_piece(self, position: &Position) -> Result<Move, Refusal> {
        let San { role, to, .. } = self;
        let piece = position.side().piece(role);
        let candidates = position.board().pieces(piece.color, role) & self.origins();
        if candidates.is_empty() && role != Role::Pawn {
            return Err(RefusalKind::NoSuchPiece(piece, self.origin_in_words()).into());
        }
        let mut legal = Vec::new();
        let mut refused: Option<Refusal> = None;
        for from in candidates {
            let mv = self.made_from(from);
            if self.rank.is_none() && position.castling_rook(from, to).is_some() {
                // `Kg1` is not castling.
                let castling = Some(CastlingSide::of(from, to));
                refused = Some(RefusalKind::BadGeometry { piece, castling }.about(mv));
                continue;
            }
            match position.judge(mv) {
                Ok(mv) => legal.push(mv),
                Err(refusal) if nearness(&refusal) > refused.as_ref().map_or(0, nearness) => {
                    refused = Some(refusal)
                }
                Err(_) => {}
            }
        }
        // A piece that gets there is meant before one that would vanish on the way.
        if legal.iter().any(|mv| mv.target() == Some(to)) {
            legal.retain(|mv| mv.target() == Some(to));
        }
        match legal[..] {
            [only] => Ok(only),
            [] => Err(refused.unwrap_or_else(|| {
                RefusalKind::OutOfRange(piece, self.origin_in_words(), to).into()
            })),
            _ => {
                let mut spellings: Vec<String> = legal.iter().map(|&mv| position.san(mv)).collect();
                spellings.sort();
                Err(RefusalKind::Ambiguous(spellings).into())
            }
        }
    }

    fn made_from(self, from: Square) -> Move {
        Move::Piece {
            from,
            to: self.to,
            promotion: self.promotion,
            drop: self.drop,
        }
    }

    /// The squares that fit the description. A pawn with no file named does not capture.
    fn origins(self) -> Bitboard {
        let pawns_file = (self.role == Role::Pawn).then_some(self.to.file());
        let file = self
            .file
            .or(pawns_file)
            .map_or(Bitboard::ALL, Bitboard::file);
        file & self.rank.map_or(Bitboard::ALL, Bitboard::rank)
    }

    fn origin_in_words(self) -> String {
        let square = Square::at(self.file.unwrap_or(0), self.rank.unwrap_or(0));
        match (self.file, self.rank) {
            (Some(_), Some(_)) => format!(" on {square}"),
            (Some(1), None) if self.role == Role::Pawn => {
                " on the b-file (a bishop is a capital B)".into()
            }
            (Some(_), None) => format!(" on the {}-file", square.file_letter()),
            (None, Some(_)) => format!(" on rank {}", square.rank_digit()),
            (None, None) => String::new(),
        }
    }
}

/// No piece that fits the description moves that way.
pub fn fits_no_piece(refusal: &Refusal) -> bool {
    matches!(
        refusal.cause(),
        RefusalKind::NoSuchPiece(..) | RefusalKind::OutOfRange(..)
    )
}

/// How near a piece came to making the move. The nearest is the one the user had in mind.
fn nearness(refusal: &Refusal) -> u8 {
    match refusal.cause() {
        RefusalKind::BadGeometry { .. } => 0,
        RefusalKind::Blocked(_) => 1,
        _ => 2,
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
