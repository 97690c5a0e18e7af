//! What the text of one cell holds: a FEN, moves, or a line of EPD.

use std::borrow::Cow;

use super::record::SEPARATORS;
use crate::board::Square;
use crate::notation::{Fen, ParsedMove, Prefix, is_result, looks_like_fen};
use crate::pgn::Tag;
use crate::rules::Variant;

/// The opcodes that are met with, besides the numbered `c0` and `D1`.
const OPCODES: [&str; 14] = [
    "acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pm", "pv", "sm",
];

pub fn is_separator(character: char) -> bool {
    u8::try_from(character).is_ok_and(|byte| SEPARATORS.contains(&byte))
}

/// Whether a cell is meant as a FEN, be it a faulty one. A link to a game is not.
pub fn holds_fen(cell: &str) -> bool {
    let is_link = || {
        cell.split(' ')
            .next()
            .is_some_and(|it| it.contains("lichess.org"))
    };
    looks_like_fen(cell) && (!is_link() || Fen::read(cell, Variant::STANDARD).is_ok())
}

/// Whether a cell begins as movetext or a PGN game does, legal or not.
pub fn holds_moves(cell: &str) -> bool {
    let text = cell_as_pgn(cell);
    let before_comment = text.split(['{', '(', ';', '$']).next().unwrap_or_default();
    let bare = |word| Prefix::split(word).map_or(word, |(_, rest)| rest);
    let words = before_comment.split_whitespace().map(bare);
    let mut words = words
        .filter(|it| !it.is_empty() && !is_result(it))
        .peekable();
    let is_move = |word: &str| !matches!(word, "0000" | "--") && ParsedMove::read(word).is_ok();
    starts_with_tag(cell) || words.peek().is_some() && words.take(2).all(is_move)
}

/// Whether text begins as `[Event "` does.
pub fn starts_with_tag(text: &str) -> bool {
    let name = text
        .strip_prefix('[')
        .and_then(|rest| rest.split_once(" \""));
    name.is_some_and(|(name, _)| name.chars().all(char::is_alphanumeric))
}

/// Each opcode after a FEN, with its operands. Other words, such as the `[1.0]` of tuning data, are
/// called by their number, as in a table without a header.
pub fn operations(after_fen: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut is_quoted = false;
    let pieces = after_fen.split(move |c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    });
    let pieces = pieces.map(str::trim).filter(|piece| !piece.is_empty());
    pieces.map(|piece| {
        let (opcode, operands) = match piece.split_once(char::is_whitespace) {
            Some((opcode, operands)) if opcode.starts_with(char::is_alphabetic) => {
                (opcode, operands.trim_start())
            }
            _ => ("2", piece),
        };
        let unquoted = operands
            .strip_prefix('"')
            .and_then(|it| it.strip_suffix('"'));
        (
            opcode,
            unquoted.filter(|it| !it.contains('"')).unwrap_or(operands),
        )
    })
}

/// Whether what follows a FEN is EPD, rather than more cells or words.
pub fn starts_with_opcode(after_fen: &str) -> bool {
    operations(after_fen).next().is_some_and(|(opcode, _)| {
        let number = opcode.strip_prefix(['c', 'D']).map(str::parse::<u8>);
        // `c4 e5` is moves, and `c4 "text"` a comment.
        let may_be_move = Square::from_name(opcode).is_some() && !opcode.starts_with('D');
        OPCODES.contains(&opcode)
            || matches!(number, Some(Ok(_))) && (!may_be_move || after_fen.contains('"'))
    })
}

/// A table's cell as PGN. A list, such as `['e4', 'e5']` or `e4,e5`, loses its punctuation.
pub fn cell_as_pgn(cell: &str) -> Cow<'_, str> {
    const PUNCTUATION: [char; 6] = ['[', ']', '\'', '"', ',', ';'];
    let has_only_moves = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(&c));
        let mut words = words.filter(|word| !word.is_empty());
        words.all(|word| ParsedMove::read(word).is_ok())
    };
    let cell = cell.trim();
    let list = match cell.as_bytes() {
        text @ [b'[', .., b']'] => Tag::scan(text).is_none().then_some(cell),
        // A tuple of Python's or an array of SQL's, rather than a side line or a comment.
        [b'(', .., b')'] | [b'{', .., b'}'] => {
            Some(&cell[1..cell.len() - 1]).filter(|inner| has_only_moves(inner))
        }
        text if memchr::memchr2(b',', b';', text).is_none() || cell.contains(['[', '{']) => None,
        _ => {
            // Only after a space can a semicolon begin a comment here.
            let may_have_comment = cell.split_whitespace().any(|word| word.starts_with(';'));
            (!may_have_comment || has_only_moves(cell)).then_some(cell)
        }
    };
    list.map_or(cell.into(), |list| list.replace(PUNCTUATION, " ").into())
}
