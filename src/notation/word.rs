//! Reading one word of movetext as people write it: a number, a move, signs, or all three.

use super::input::read_typed;
use super::parsed_move::strip_signs;
use super::{Letters, Nag, NotAMove, ParsedMove, Prefix};
use crate::board::{Bitboard, Color, Role};
use crate::rules::Move;

/// Where `moves` shows the present.
pub const HERE: &str = "<here>";
/// Signs that say nothing which the board does not. A longer one comes before its beginning.
const PLAIN_SIGNS: [&str; 17] = [
    "+",
    ",",
    "#",
    "†",
    "‡",
    ".",
    "…",
    "e.p",
    "ep",
    "checkmate",
    "stalemate",
    "mate",
    "check",
    "ch",
    "dis",
    "dbl",
    "≠",
];
/// Left over from evaluations that have no NAG, such as `+/--`.
const STROKES: [char; 3] = ['-', '−', '/'];
/// Besides two to four dashes. More are a rule across the page.
const NULL_MOVES: [&str; 6] = ["Z0", "0000", "@@@@", "<>", "null", "pass"];

#[derive(Default)]
pub struct Word {
    /// The move number, or the dots, that it starts with.
    pub prefix: Option<Prefix>,
    pub written: Option<ParsedMove>,
    pub nags: Vec<Nag>,
    /// A sign that could also be a piece's letter, as the `N` of a novelty could.
    pub letter: Option<(char, Nag)>,
    /// Part of it looks like a sign, and is none that has a NAG.
    pub has_unknown_sign: bool,
}

impl Word {
    /// Every character has to be accounted for, so that no text passes for a move it merely
    /// contains.
    pub fn read(text: &str, letters: &Letters) -> Result<Word, NotAMove> {
        let text = text.replace(is_invisible, "");
        let (prefix, rest) = Prefix::split(&text).unzip();
        let rest = rest.unwrap_or(&text);
        if rest.starts_with(|c| ('1'..='9').contains(&c))
            && rest.bytes().all(|byte| byte.is_ascii_digit())
        {
            let prefix = Some(Prefix {
                number: Some(rest.parse().unwrap_or(u32::MAX)),
                side: Color::White,
            });
            return Ok(Word {
                prefix,
                ..Word::default()
            });
        }
        let word = Word::read_sign(rest).or_else(|| {
            let rest = rest.replace(['(', ')', ' '], "");
            Word::read_move(&rest, letters).or_else(|| Word::read_signs(&rest, &STROKES))
        });
        let word = word.ok_or_else(|| NotAMove(rest.into()))?;
        Ok(Word { prefix, ..word })
    }

    /// A word that is one sign.
    fn read_sign(text: &str) -> Option<Word> {
        if text == HERE {
            return Some(Word::default());
        }
        let nag = Nag::parse(text)?;
        let letter = match text {
            "N" | "R" | "D" | "Bb" => text.chars().next(),
            _ => None,
        };
        Some(Word {
            nags: vec![nag],
            letter: letter.map(|letter| (letter, nag)),
            ..Word::default()
        })
    }

    /// The longest move that only signs follow.
    fn read_move(text: &str, letters: &Letters) -> Option<Word> {
        let mut splits = (2..=text.len()).filter_map(|at| text.split_at_checked(at));
        splits.by_ref().rev().find_map(|(head, signs)| {
            let word = Word::read_signs(signs, &[])?;
            Some(Word {
                written: Some(read_head(head, signs, letters)?),
                ..word
            })
        })
    }

    fn read_signs(mut text: &str, strokes: &[char]) -> Option<Word> {
        let mut word = Word::default();
        while !text.is_empty() {
            text = if let Some((nag, rest)) = Nag::split(text) {
                if text[..text.len() - rest.len()].ends_with('N') {
                    word.letter = Some(('N', nag));
                }
                word.nags.push(nag);
                rest
            } else if let Some(digits) = text.strip_prefix('$') {
                let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
                let number =
                    Some(&digits[..digits.len() - rest.len()]).filter(|n| !n.is_empty())?;
                match number.parse() {
                    Ok(number) => word.nags.push(Nag(number)),
                    Err(_) => word.has_unknown_sign = true,
                }
                rest
            } else if let Some(rest) = PLAIN_SIGNS.iter().find_map(|it| text.strip_prefix(it)) {
                rest
            } else {
                word.has_unknown_sign = true;
                text.strip_prefix(strokes)?
            };
        }
        Some(word)
    }
}

/// What a move is numbered with so far, given one more number or run of dots before it.
pub fn join_prefixes(earlier: Option<Prefix>, later: Option<Prefix>) -> Option<Prefix> {
    match (earlier, later) {
        (Some(earlier), Some(later)) => Some(earlier.and(later)),
        // One dot alone is a full stop.
        (None, Some(dots)) if dots.number.is_none() && dots.side == Color::White => None,
        _ => earlier.or(later),
    }
}

fn is_null_move(text: &str) -> bool {
    let is_dash = |c| matches!(c, '-' | '–' | '—' | '−');
    text.chars().all(is_dash) && (2..=4).contains(&text.chars().count())
        || NULL_MOVES.iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// The move that `head` is to its last character, given the `signs` that follow it.
fn read_head(head: &str, signs: &str, letters: &Letters) -> Option<ParsedMove> {
    if is_null_move(head) {
        // `---+` is an evaluation.
        let is_evaluation = signs.starts_with(['+', '-', '−', '–']);
        return (!is_evaluation).then_some(ParsedMove::Exact(Move::Pass));
    }
    if strip_signs(head) != head {
        return None;
    }
    // In Estonian, `O` is a bishop.
    if let Ok(castling @ ParsedMove::Castling(_)) = ParsedMove::read(head) {
        return Some(castling);
    }
    let written = if letters.are_english() {
        read_typed(head)?
    } else {
        ParsedMove::read(&letters.translate(head)?).ok()?
    };
    let ends_in_novelty = head.ends_with('N') && !head.ends_with("=N") && !may_promote(written);
    (!ends_in_novelty).then_some(written)
}

fn may_promote(written: ParsedMove) -> bool {
    match written {
        ParsedMove::San(san) => san.role == Role::Pawn && Bitboard::BACK_RANKS.contains(san.to),
        ParsedMove::Exact(Move::Piece { to, .. }) => Bitboard::BACK_RANKS.contains(to),
        _ => false,
    }
}

/// Whether a word that is no move would be one if its capitals stood for pieces.
#[cfg(feature = "cli")]
pub fn has_foreign_letter(word: &str) -> bool {
    let queened = word.replace(|c: char| c.is_uppercase(), "Q");
    Word::read(&queened, &Letters::default()).is_ok_and(|word| word.written.is_some())
}

pub fn names_square(word: &[u8]) -> bool {
    word.windows(2)
        .any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
}

/// Soft hyphens, joiners, marks of direction, variation selectors and byte-order marks.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
    )
}
