//! Reading one word as people write it: a number, a move, signs, or all three. Typed moves,
//! answers and PGN all come through here.

use std::borrow::Cow;

use super::parsed_move::{CAPTURE_SIGNS, strip_signs};
use super::{Claims, Letters, Nag, NotAMove, ParsedMove, Prefix};
use crate::board::Color;
use crate::rules::Move;

/// More bytes than any move has without its signs. This bound keeps the reading of a long word
/// linear.
const LONGEST_MOVE: usize = 32;
/// The word that marks the present in a printed score.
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
const MATE_SIGNS: [&str; 5] = ["#", "‡", "≠", "checkmate", "mate"];
/// The strokes left over from evaluations that have no NAG, such as `+/--`.
const STROKES: [char; 3] = ['-', '−', '/'];
/// The spellings of a null move, besides two to four dashes. More dashes are a rule across the
/// page.
const NULL_MOVES: [&str; 6] = ["Z0", "0000", "@@@@", "<>", "null", "pass"];

#[derive(Default)]
pub struct Word {
    /// The move number, or the dots, that the word starts with.
    pub prefix: Option<Prefix>,
    pub written: Option<ParsedMove>,
    pub claims: Claims,
    pub nags: Vec<Nag>,
    pub letter_sign: Option<LetterSign>,
    /// Part of the word looks like a sign, and is none that has a NAG.
    pub has_unknown_sign: bool,
}

/// A sign that could also be a piece's letter, as the `N` of a novelty could.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LetterSign {
    pub letter: char,
    pub nag: Nag,
}

impl Word {
    pub fn of(written: ParsedMove) -> Word {
        Word {
            written: Some(written),
            ..Word::default()
        }
    }

    /// As in [`ParsedMove::read`], every character has to be accounted for.
    pub fn read(text: &str, letters: &Letters) -> Result<Word, NotAMove> {
        let text = visible(text);
        let (prefix, rest) = Prefix::split(&text).unzip();
        let rest = rest.unwrap_or(&text);
        if let Some(word) = Word::read_plain(rest, letters) {
            return Ok(Word { prefix, ..word });
        } else if rest.is_empty() {
            return Ok(Word {
                prefix,
                ..Word::default()
            });
        } else if rest.starts_with(|c| ('1'..='9').contains(&c))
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
            Word::read_move(&rest, |head, signs| read_head(head, signs, letters))
                .or_else(|| Word::read_signs(&rest, &STROKES))
        });
        let word = word.ok_or_else(|| NotAMove::new(rest))?;
        Ok(Word { prefix, ..word })
    }

    /// The shortcut of [`ParsedMove::read_plain`].
    pub fn read_plain(text: &str, letters: &Letters) -> Option<Word> {
        let written = ParsedMove::read_plain(text.as_bytes()).filter(|_| letters.are_english())?;
        Some(Word {
            claims: Claims::of_plain(text.as_bytes()),
            ..Word::of(written)
        })
    }

    /// A word that a space has cut off from its move, as the `Q+` of `e8 Q+` or the `@b1` of a
    /// drop. The result holds the whole move.
    pub fn read_sequel(so_far: ParsedMove, text: &str, letters: &Letters) -> Option<Word> {
        if ParsedMove::read_plain(text.as_bytes()).is_some() || Prefix::split(text).is_some() {
            return None;
        }
        Word::read_move(text, |head, _| so_far.continued(head, letters))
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
            letter_sign: letter.map(|letter| LetterSign { letter, nag }),
            ..Word::default()
        })
    }

    /// The longest move, as `read_head` reads one, that only signs follow.
    fn read_move(text: &str, read_head: impl Fn(&str, &str) -> Option<ParsedMove>) -> Option<Word> {
        let lengths = (1..=text.len().min(LONGEST_MOVE)).rev();
        let mut splits = lengths.filter_map(|at| text.split_at_checked(at));
        splits.find_map(|(head, signs)| {
            let written = Some(read_head(head, signs)?);
            let mut word = Word::read_signs(signs, &[])?;
            // An `X` that comes first or last is a piece's letter.
            let squares = head.trim_end_matches(|c: char| !c.is_ascii_digit());
            word.claims.capture = squares.chars().skip(1).any(|c| CAPTURE_SIGNS.contains(&c));
            word.claims.mate |= head.contains('#');
            Some(Word { written, ..word })
        })
    }

    fn read_signs(mut text: &str, strokes: &[char]) -> Option<Word> {
        let mut word = Word::default();
        while !text.is_empty() {
            text = if let Some((nag, rest)) = Nag::split(text) {
                if text[..text.len() - rest.len()].ends_with('N') {
                    word.letter_sign = Some(LetterSign { letter: 'N', nag });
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
            } else if let Some((sign, rest)) = split_plain_sign(text) {
                word.claims.mate |= MATE_SIGNS.contains(&sign);
                rest
            } else {
                word.has_unknown_sign = true;
                text.strip_prefix(strokes)?
            };
        }
        Some(word)
    }
}

/// The plain sign that `text` starts with, and the rest. A word such as `Mate` may have capitals.
fn split_plain_sign(text: &str) -> Option<(&'static str, &str)> {
    PLAIN_SIGNS.into_iter().find_map(|sign| {
        let (head, rest) = text.split_at_checked(sign.len())?;
        let fits = head == sign || sign.len() >= "mate".len() && head.eq_ignore_ascii_case(sign);
        fits.then_some((sign, rest))
    })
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
        || NULL_MOVES
            .iter()
            .any(|null| null.eq_ignore_ascii_case(text))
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
    let written = ParsedMove::read(&letters.translate(&letters.capitalise(head))?).ok()?;
    let ends_in_novelty = head.ends_with('N') && !head.ends_with("=N") && !written.may_promote();
    (!ends_in_novelty).then_some(written)
}

/// Whether a word that is no move would be one if its capitals stood for pieces.
pub fn has_foreign_letter(word: &str) -> bool {
    let queened = word.replace(|c: char| c.is_uppercase(), "Q");
    Word::read(&queened, &Letters::default()).is_ok_and(|word| word.written.is_some())
}

pub fn names_square(word: &[u8]) -> bool {
    word.windows(2)
        .any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
}

pub(super) fn visible(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    text.replace(is_invisible, "").into()
}

/// Whether a character is a soft hyphen, a joiner, a mark of direction, a variation selector or a
/// byte-order mark.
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
