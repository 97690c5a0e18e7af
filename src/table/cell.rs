//! What the text of one cell holds, by its looks alone: no move is played here.

use std::borrow::Cow;

use crate::notation::{
    Fen, Letters, ParsedMove, Word, has_foreign_letter, is_result, looks_like_fen,
};
use crate::pgn::Tag;
use crate::rules::{Move, Variant};

/// How R, pandas, SQL and spreadsheets write that a value is missing.
const MISSING: [&str; 9] = [
    "", "na", "nan", "null", "none", "n/a", "<na>", "#n/a", "\\n",
];
/// No move is longer, with its number and its signs.
const LONGEST_WORD: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellKind {
    Blank,
    Number,
    /// Meant as a FEN, be it a faulty one.
    Fen,
    /// Movetext or a whole PGN game, legal or not, in the letters of any language.
    Moves,
    Text,
}

#[derive(PartialEq)]
enum WordKind {
    Move,
    /// A move's number, a sign or a result.
    Filler,
    Other,
}

impl CellKind {
    pub fn of(cell: &str) -> CellKind {
        // `1.e4` is a number too, to a program.
        let is_number = || !cell.contains(".e") && cell.parse().is_ok_and(f64::is_finite);
        if is_missing(cell) {
            CellKind::Blank
        } else if is_number() {
            CellKind::Number
        } else if holds_fen(cell) {
            CellKind::Fen
        } else if holds_moves(cell) && !is_lone_tag(cell) {
            CellKind::Moves
        } else {
            CellKind::Text
        }
    }
}

impl WordKind {
    fn of(word: &str) -> WordKind {
        if word.len() > LONGEST_WORD {
            return WordKind::Other;
        }
        match Word::read(word, &Letters::default()).map(|word| word.written) {
            _ if is_result(word) => WordKind::Filler,
            Ok(None) => WordKind::Filler,
            // `--` and `0000` stand in many a cell that has nothing to do with moves.
            Ok(Some(ParsedMove::Exact(Move::Pass))) => WordKind::Other,
            Ok(Some(_)) => WordKind::Move,
            Err(_) if has_foreign_letter(word) && word.contains(char::is_numeric) => WordKind::Move,
            Err(_) => WordKind::Other,
        }
    }
}

pub fn is_missing(cell: &str) -> bool {
    cell.len() <= "null".len() && MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// A link to a game is no FEN, but one to a position is.
pub fn holds_fen(cell: &str) -> bool {
    let is_link = || {
        cell.split(' ')
            .next()
            .is_some_and(|it| it.contains("lichess.org"))
    };
    looks_like_fen(cell) && (!is_link() || Fen::read(cell, Variant::STANDARD).is_ok())
}

/// Whether a cell has something of a FEN's first field, though it may be far from one.
pub fn has_ranks(cell: &str) -> bool {
    let first_word = cell.split(' ').next().unwrap_or_default();
    holds_fen(cell) || first_word.matches('/').count() >= 3 && !first_word.contains("://")
}

/// Whether a cell begins as movetext or a PGN game does.
pub fn holds_moves(cell: &str) -> bool {
    let mut first_two = words_of(cell, 2).into_iter().peekable();
    starts_with_tag(cell) || first_two.peek().is_some() && first_two.all(|it| it == WordKind::Move)
}

/// Whether a cell holds one move and no more, as on a score sheet.
pub fn holds_one_move(cell: &str) -> bool {
    words_of(cell, 2) == [WordKind::Move]
}

/// The first few words that say something, outside comments.
fn words_of(cell: &str, count: usize) -> Vec<WordKind> {
    let text = cell_as_pgn(cell);
    let outside_comments = text
        .split('{')
        .enumerate()
        .map(|(index, part)| match index {
            0 => part,
            _ => part.split_once('}').map_or("", |(_, after)| after),
        });
    let main_line = outside_comments.filter_map(|part| part.split(['(', ';']).next());
    let kinds = main_line.flat_map(str::split_whitespace).map(WordKind::of);
    kinds
        .filter(|kind| *kind != WordKind::Filler)
        .take(count)
        .collect()
}

/// A line of a PGN file's tags, be it cut at a comma.
fn is_lone_tag(cell: &str) -> bool {
    starts_with_tag(cell) && Tag::scan(cell.as_bytes()).is_none_or(|tag| tag.length == cell.len())
}

/// Whether text begins as `[Event "` does.
pub fn starts_with_tag(text: &str) -> bool {
    let name = text
        .strip_prefix('[')
        .and_then(|rest| rest.split_once(" \""));
    name.is_some_and(|(name, _)| name.chars().all(char::is_alphanumeric))
}

/// A table's cell as PGN. A list, such as `['e4', 'e5']` or `e4,e5`, loses its punctuation.
pub fn cell_as_pgn(cell: &str) -> Cow<'_, str> {
    const PUNCTUATION: [char; 6] = ['[', ']', '\'', '"', ',', ';'];
    let has_only_moves = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(&c));
        let mut words = words.filter(|word| !word.is_empty());
        words.all(|word| WordKind::of(word) == WordKind::Move)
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
