//! Gathering typed words into moves: `e2 e4 g7 g8 N`, or `1. e4 e5 2. Nf3`.
//!
//! Each word is read by [`Word`], as in PGN. Unlike there, bare squares pair up, and annotations
//! are refused. What the words mean never depends on what is legal, so a slip is refused, not read
//! as another move.

use super::input::{MoveInput, pawn_to};
use super::parsed_move::{Extra, San};
use super::word::{join_prefixes, visible};
use super::{Letters, NotAMove, ParsedMove, Prefix, Word, is_result};
use crate::board::{Role, Square};
use crate::rules::Move;

pub const DRAW_OFFER: &str = "draw?";

/// Moves with their numbers, marks and draw offers.
pub fn read_moves(text: &str, letters: &Letters) -> Result<Vec<MoveInput>, NotAMove> {
    // The usual line of a script.
    if let Some(word) = Word::read_plain(text, letters)
        && let Some(written) = word.written
    {
        let mut input = MoveInput::of(or_exact(written));
        input.claims = word.claims;
        return Ok(vec![input]);
    }
    TypedMoves::new(letters, OnNag::Refuse).read(text)
}

/// As [`read_moves`], but NAGs are passed over.
pub fn read_moves_past_nags(text: &str, letters: &Letters) -> Result<Vec<MoveInput>, NotAMove> {
    TypedMoves::new(letters, OnNag::Skip).read(text)
}

/// What becomes of a NAG other than a mark such as `!?`.
#[derive(Clone, Copy, PartialEq)]
enum OnNag {
    Refuse,
    Skip,
}

struct TypedMoves<'a> {
    letters: &'a Letters,
    on_nag: OnNag,
    inputs: Vec<MoveInput>,
    /// A move number has been seen, so squares no longer pair up as from and to.
    numbered: bool,
    /// The number that waits for its move.
    prefix: Option<Prefix>,
    /// The last word, if it was a square that the next may pair up with.
    unpaired: Option<Square>,
    /// A comma or a word that can only be SAN has been seen, so a square may be a whole move.
    is_list: bool,
}

impl<'a> TypedMoves<'a> {
    fn new(letters: &'a Letters, on_nag: OnNag) -> TypedMoves<'a> {
        TypedMoves {
            letters,
            on_nag,
            inputs: Vec::new(),
            numbered: false,
            prefix: None,
            unpaired: None,
            is_list: false,
        }
    }

    fn read(mut self, text: &str) -> Result<Vec<MoveInput>, NotAMove> {
        let text = visible(text);
        self.is_list = text.contains(',');
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            self.take(word, words.peek().copied())?;
        }
        for input in &mut self.inputs {
            input.may_be_pawn_moves &= self.is_list;
        }
        Ok(self.inputs)
    }

    fn take(&mut self, typed: &str, next: Option<&str>) -> Result<(), NotAMove> {
        if let Some(extra) = self.bracket_or_comment(typed) {
            return Err(NotAMove::with(typed, Some(extra)));
        }
        let text = typed.strip_suffix(DRAW_OFFER).unwrap_or(typed);
        let mut word = match self.continue_last(text) {
            Some(word) => word,
            None if self.begin_pair(typed) => return Ok(()),
            None => self.begin(text, next).ok_or_else(|| {
                let is_result = is_result(text.trim_end_matches('.'));
                NotAMove::with(typed, is_result.then_some(Extra::Result))
            })?,
        };
        self.take_novelty_as_knight(&mut word);
        let has_nag = text.contains('$') || !word.nags.iter().all(|nag| nag.is_mark());
        if has_nag && self.on_nag == OnNag::Refuse {
            return Err(NotAMove::with(typed, Some(Extra::Nag)));
        } else if word.has_unknown_sign {
            return Err(NotAMove::new(typed));
        }
        let is_number = typed
            .trim_end_matches(['.', '…'])
            .bytes()
            .all(|byte| byte.is_ascii_digit());
        if is_number && word.written.is_none() {
            return Ok(());
        }
        let last = self.inputs.last_mut().ok_or_else(|| NotAMove::new(typed))?;
        last.claims = last.claims.and(word.claims);
        last.offers_draw |= text != typed;
        let mark = word.nags.into_iter().find(|nag| nag.is_mark());
        last.mark = mark.or(last.mark);
        Ok(())
    }

    fn bracket_or_comment(&self, word: &str) -> Option<Extra> {
        // A `#` that begins a word opens a script's comment, and is no sign of mate.
        let is_scripts = word.starts_with('#') && self.on_nag == OnNag::Refuse;
        if is_scripts || word.contains(['{', '}', ';']) || word.starts_with("[%") {
            return Some(Extra::Comment);
        }
        // The piece of `e8(N)` is no side line.
        let is_side_line = match word.split_once('(') {
            Some((_, inside)) => inside.chars().nth(1) != Some(')'),
            None => word.contains(')'),
        };
        is_side_line.then_some(Extra::SideLine)
    }

    /// Takes the word as more of the last move, if it is: its second square, promotion or drop.
    fn continue_last(&mut self, text: &str) -> Option<Word> {
        let from = self.unpaired.take();
        let last = self.inputs.last_mut().filter(|_| self.prefix.is_none())?;
        let pair = from.and_then(|from| paired(from, text, self.letters));
        last.may_be_pawn_moves |= pair.is_some();
        let word = pair.or_else(|| Word::read_sequel(last.written, text, self.letters))?;
        let is_novelty = text == "N" && self.on_nag == OnNag::Skip && !last.written.may_promote();
        last.written = word.written.filter(|_| !is_novelty)?;
        Some(word)
    }

    /// Takes a lone square, which is a pawn's move until the next word makes it the first of a
    /// pair.
    fn begin_pair(&mut self, word: &str) -> bool {
        self.unpaired = Square::from_name(word).filter(|_| !self.numbered);
        let pawn_move = |to| MoveInput::of(ParsedMove::San(pawn_to(to)));
        self.inputs.extend(self.unpaired.map(pawn_move));
        self.unpaired.is_some()
    }

    /// Where there are no NAGs, the `N` of `e6e7N` is a promotion, for the rules to refuse.
    fn take_novelty_as_knight(&mut self, word: &mut Word) {
        if self.on_nag == OnNag::Refuse
            && let Some(novelty) = word.letter_sign.filter(|_| word.written.is_some())
            && let Some(last) = self.inputs.last_mut()
            && let Some(promoting) = last
                .written
                .continued(&novelty.letter.to_string(), self.letters)
        {
            word.nags.retain(|&nag| nag != novelty.nag);
            last.written = promoting;
        }
    }

    /// Takes the word's number and its move; `None` if the word cannot stand here.
    fn begin(&mut self, text: &str, next: Option<&str>) -> Option<Word> {
        let word = Word::read(text, self.letters).ok()?;
        self.prefix = join_prefixes(self.prefix, word.prefix);
        self.numbered |= self.prefix.is_some();
        let Some(mut written) = word.written else {
            // `e2 4` and `N f3` are slips, rather than a number and a sign.
            let is_cut_off = word.letter_sign.is_some() && next.is_some_and(begins_as_pawn_move);
            let is_slip = is_cut_off || is_digits(text) && next.is_none();
            return (!is_slip).then_some(word);
        };
        // Without a number, `null` or `pass` is more likely an answer that is missing.
        if written == ParsedMove::Exact(Move::Pass) && self.inputs.is_empty() && !self.numbered {
            return None;
        }
        if !self.numbered {
            written = or_exact(written);
        }
        self.is_list |= matches!(written, ParsedMove::San(_) | ParsedMove::Castling(_));
        self.inputs.push(MoveInput {
            prefix: self.prefix.take(),
            ..MoveInput::of(written)
        });
        Some(word)
    }
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn begins_as_pawn_move(word: &str) -> bool {
    word.starts_with(|first| matches!(first, 'a'..='h' | 'x'))
}

/// The move from a square to the one that a word starts with.
fn paired(from: Square, text: &str, letters: &Letters) -> Option<Word> {
    let (to, rest) = text.split_at_checked(2)?;
    let to = Square::from_name(to)?;
    if rest.is_empty() {
        return Some(Word::of(ParsedMove::Exact(Move::plain(from, to))));
    }
    let pair = Word::read(&format!("{from}{to}{rest}"), letters).ok();
    pair.filter(|pair| matches!(pair.written, Some(ParsedMove::Exact(_))))
}

/// Among from-to moves, `B2b4` may be one with a capital.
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
