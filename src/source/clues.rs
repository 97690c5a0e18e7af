//! The small tests of syntax by which `readings` tells a board, PGN, a table and JSON apart.

use serde_json::{Deserializer, Value};

use crate::board::{Board, Color, Role};
use crate::notation::{Prefix, is_result, looks_like_fen};
use crate::pgn;
use crate::sheet::{self, BoardSearch, find_board};
use crate::table::holds_moves;

/// Whether a board could be a table's columns of small numbers, such as pupils' marks. Such columns
/// hardly ever show a king and both colours.
pub fn may_be_marks(board: &Board) -> bool {
    board.role(Role::King).is_empty()
        || Color::BOTH.iter().any(|&side| board.color(side).is_empty())
}

/// Whether what looks like a first `game` is the title of a board, or has one among its moves.
pub fn has_board_at_start(game: &str, head: &[u8]) -> bool {
    let last_word = head.trim_ascii_end().rsplit(u8::is_ascii_whitespace).next();
    let has_marks_of_pgn = memchr::memchr2(b'[', b'{', head).is_some()
        || last_word.is_some_and(|word| is_result(&pgn::decode(word)));
    let may_be_title = head.len() <= sheet::SIZE_LIMIT && !has_marks_of_pgn;
    is_board(&find_board(without_comments(game).as_bytes()))
        || may_be_title && matches!(find_board(head), BoardSearch::File(_))
}

/// `search` of PGN, unless the board that it found stands in a comment and so is only a diagram.
pub fn outside_comments(search: BoardSearch, text: &str) -> BoardSearch {
    let rest = without_comments(text);
    if rest.len() == text.len() {
        return search;
    }
    match find_board(rest.as_bytes()) {
        found if is_board(&found) => search,
        no_board => no_board,
    }
}

fn is_board(search: &BoardSearch) -> bool {
    matches!(search, BoardSearch::File(_) | BoardSearch::Diagram(_))
}

fn without_comments(text: &str) -> String {
    let mut rest = text;
    let mut outside = String::new();
    while let Some((before, comment)) = rest.split_once('{')
        && let Some((_, after)) = comment.split_once('}')
    {
        outside += before;
        rest = after;
    }
    outside += rest;
    // A line with many semicolons is rather a rank, after an empty cell.
    let is_comment = |line: &str| line.starts_with([';', '%']) && line.matches(';').count() < 8;
    outside
        .split_inclusive('\n')
        .filter(|line| !is_comment(line))
        .collect()
}

/// Whether text begins with an object, alone or in a list. JSON's commas would pass for a
/// table's.
pub fn is_json(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    let mut values = Deserializer::from_slice(text.strip_prefix(b"[").unwrap_or(text)).into_iter();
    match values.next() {
        Some(Ok(Value::Object(object))) => !object.is_empty(),
        // A long object is cut off where the head ends.
        Some(Err(error)) => error.is_eof() && text.starts_with(b"{\""),
        _ => false,
    }
}

/// Whether text begins with a FEN, and is no list of them.
pub fn is_one_fen(text: &str) -> bool {
    looks_like_fen(text) && !text.trim_start().lines().skip(1).any(looks_like_fen)
}

/// Whether some line begins with a numbered move.
pub fn has_numbered_move(text: &str) -> bool {
    text.lines().any(begins_with_numbered_move)
}

fn begins_with_numbered_move(line: &str) -> bool {
    let Some((prefix, rest)) = Prefix::split(line.trim_start_matches([' ', '"'])) else {
        return false;
    };
    let mut words = rest
        .trim_start_matches(['.', ' '])
        .split([' ', ',', ';', '"']);
    let is_move = |word: &str| word.starts_with(char::is_alphabetic) && holds_moves(word);
    prefix.number.is_some() && words.next().is_some_and(is_move)
}
