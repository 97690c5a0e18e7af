//! Finds a FEN in text as people paste it: with `_` or `%20` for spaces, in quotes or a Lichess
//! address, or followed by other words or the operations of EPD.

use std::borrow::Cow;

use super::{DASHES, FenErrorKind, Fields};
use crate::board::Piece;
use crate::notation::{ParsedMove, Prefix};
use crate::rules::Variant;
use crate::text::BYTE_ORDER_MARK;

const QUOTES: [char; 2] = ['"', '\''];
/// What may follow a FEN without a space.
const FEN_ENDS: [char; 5] = [';', ',', '|', '"', '\''];

/// The fields of the FEN that a line begins with, sound or not, and the rest.
pub fn split_fen(line: &str) -> (&str, &str) {
    let (_, rest) = Fields::scan(line);
    let fen = line[..line.len() - rest.len()].trim_end();
    line.split_at(fen.len())
}

impl<'a> Fields<'a> {
    /// The fields that text begins with, and the rest. A word that may be a faulty field is taken
    /// as one, so that it is refused rather than passed over.
    pub(super) fn scan(text: &'a str) -> (Fields<'a>, &'a str) {
        let (pieces, mut rest) = split_word(text);
        let mut has_ended = false;
        let mut next_if = |is_field: fn(&str, &str) -> bool| {
            let (word, after) = split_word(rest);
            has_ended = has_ended || word.is_empty() || !is_field(word, after);
            (!has_ended).then(|| {
                rest = after;
                word
            })
        };
        let mut fields = Fields {
            pieces,
            turn: next_if(may_be_turn),
            castling: next_if(may_be_castling),
            en_passant: next_if(|word, _| may_be_en_passant(word)),
            halfmoves: next_if(may_be_halfmoves),
            fullmoves: next_if(|word, _| is_number(word)),
        };
        if fields.halfmoves.is_none() {
            fields.halfmoves = operand(rest, "hmvc");
            fields.fullmoves = operand(rest, "fmvn");
        }
        (fields, rest)
    }

    /// The first word of `rest`, if it begins as a number does and only the move number is lacking.
    pub(super) fn faulty_move_number(&self, rest: &'a str) -> Option<&'a str> {
        let (word, _) = split_word(rest);
        let is_numeric = word
            .trim_start_matches('-')
            .starts_with(|c: char| c.is_ascii_digit());
        (is_numeric && self.halfmoves.is_some() && self.fullmoves.is_none()).then_some(word)
    }
}

/// The first word, which is empty at one of `FEN_ENDS`, and the text after it and its spaces.
fn split_word(text: &str) -> (&str, &str) {
    let is_space = |c: char| c.is_whitespace() || c == '_';
    let is_end =
        |c: char| !c.is_ascii_alphanumeric() && (is_space(c) || c == '%' || FEN_ENDS.contains(&c));
    let (word, mut rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
    while let Some(after) = rest.strip_prefix("%20") {
        rest = after;
    }
    (word, rest.trim_start_matches(is_space))
}

fn may_be_turn(word: &str, after: &str) -> bool {
    if matches!(word, "w" | "b" | "W" | "B") {
        return true;
    }
    let (next, after_next) = split_word(after);
    is_plain_castling(word) && may_be_en_passant(next)
        || is_plain_castling(next) && may_be_en_passant(split_word(after_next).0)
}

fn may_be_castling(word: &str, after: &str) -> bool {
    let next = || split_word(after).0;
    let names_files = || {
        word.chars()
            .all(|c| matches!(c.to_ascii_lowercase(), 'a'..='h' | 'k' | 'q'))
    };
    is_plain_castling(word)
        || DASHES.contains(&next())
        || names_files() && (next().is_empty() || may_be_en_passant(next()))
}

fn is_plain_castling(word: &str) -> bool {
    DASHES.contains(&word) || !word.is_empty() && word.bytes().all(|byte| b"KQkq-".contains(&byte))
}

fn may_be_en_passant(word: &str) -> bool {
    DASHES.contains(&word)
        || word == "--"
        || word.len() <= 2 && word.ends_with(|c: char| c.is_ascii_digit())
}

/// A negative number is a faulty counter if another number follows, and else an evaluation.
fn may_be_halfmoves(word: &str, after: &str) -> bool {
    let (next, _) = split_word(after);
    is_number(word)
        || word.strip_prefix('-').is_some_and(is_number) && !next.is_empty() && is_number(next)
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether text is meant as a FEN, be it a faulty one, rather than as PGN, a diagram or a path.
pub fn looks_like_fen(text: &str) -> bool {
    let text = trimmed(text);
    let (pieces, rest) = split_word(text);
    let ranks = pieces.split('/').count();
    let fewest_ranks = if matches!(split_word(rest).0, "w" | "b") {
        2
    } else {
        6
    };
    let has_extension = pieces.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.len() >= 3 && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    let is_fen_sign = |c: char| c.is_alphanumeric() || "/.?*-+~".contains(c);
    let likely_ranks = || pieces.split('/').filter(|part| looks_like_rank(part));
    let is_ranks = ranks >= fewest_ranks
        && !has_extension
        && !rest.starts_with(',')
        && pieces.chars().all(is_fen_sign)
        && 2 * likely_ranks().count() >= ranks;
    is_ranks || lichess_page(text).is_some()
}

/// A rank is eight squares long in any letters, or else has only the letters of FEN.
fn looks_like_rank(text: &str) -> bool {
    let squares: usize = text
        .chars()
        .map(|c| c.to_digit(10).unwrap_or(1) as usize)
        .sum();
    let is_fen_letter = |c: char| c.is_ascii_digit() || Piece::from_letter(c).is_some();
    squares == 8 || text.len() >= 2 && text.chars().all(is_fen_letter)
}

/// `text` from the FEN's first field on, taken out of any label, quotes or Lichess address.
pub fn unwrapped(text: &str, variant: Variant) -> Result<Cow<'_, str>, FenErrorKind> {
    let text = trimmed(text).trim_start_matches(QUOTES);
    match lichess_page(text) {
        Some(page) => from_page(page, variant).map(Cow::from),
        None => Ok(text.into()),
    }
}

/// The moves that follow a FEN: bare, numbered, or as an engine is given them (`moves e2e4`).
pub fn moves_in(after_fen: &str) -> Option<&str> {
    let text = after_fen.trim();
    let moves = text.strip_prefix("moves ").unwrap_or(text);
    let moves = Prefix::split(moves).map_or(moves, |(_, rest)| rest);
    // In EPD, `c4` opens a comment.
    let is_move =
        ParsedMove::read(moves.split_whitespace().next()?).is_ok() && !text.contains([';', '"']);
    is_move.then_some(text)
}

/// `text` without a `FEN:` before it, or quotes round it.
pub fn trimmed(text: &str) -> &str {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == BYTE_ORDER_MARK || c == '\0');
    let text = match text.split_at_checked("fen:".len()) {
        Some((label, fen)) if label.eq_ignore_ascii_case("fen:") => fen.trim_start(),
        _ => text,
    };
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    QUOTES.into_iter().find_map(unquoted).unwrap_or(text)
}

/// What follows the host, if this is an address at Lichess.
fn lichess_page(text: &str) -> Option<&str> {
    let mut address = text;
    for optional in ["https://", "http://", "www."] {
        address = address.strip_prefix(optional).unwrap_or(address);
    }
    address.strip_prefix("lichess.org/")
}

/// Reads `editor/FEN`, `analysis/FEN` and `analysis/VARIANT/FEN`. The FEN and the variant may
/// also be in the query.
fn from_page(page: &str, variant: Variant) -> Result<String, FenErrorKind> {
    let page = page.split_once('#').map_or(page, |(page, _)| page);
    let page = page.replace("%2F", "/").replace("%2f", "/");
    let (path, query) = page.split_once('?').unwrap_or((&page, ""));
    let parameter = |start| query.split('&').find_map(|pair| pair.strip_prefix(start));

    let (tool, path) = path.split_once('/').unwrap_or((path, ""));
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    // No rank is spelled with these letters, and the name of every variant has one.
    let (named, path) = if first.contains(['a', 'e', 'i', 'o']) {
        (Some(first), rest)
    } else {
        (parameter("variant="), path)
    };
    let fen = parameter("fen=").unwrap_or(path);
    if !matches!(tool, "editor" | "analysis") || fen.matches('/').count() < 2 {
        return Err(FenErrorKind::Address);
    }
    // The editor is the way to set up a board for our variants too, so `standard` fits them all.
    let fits = |named| named == Variant::STANDARD || named == variant;
    match named {
        Some(name) if !Variant::named(name).is_some_and(fits) => {
            Err(FenErrorKind::OtherVariant(name.into(), variant))
        }
        _ => Ok(fen.trim_end_matches('/').replace('+', " ")),
    }
}

/// The word after an opcode of EPD, outside quotes.
fn operand<'a>(operations: &'a str, opcode: &str) -> Option<&'a str> {
    let unquoted = operations.split('"').step_by(2);
    let words = unquoted.flat_map(|part| part.split([' ', '\t', ';']));
    words.skip_while(|&word| word != opcode).nth(1)
}
