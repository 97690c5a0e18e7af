//! Lines that begin with a FEN, and the operations of EPD that may follow it.

use super::cell::{has_ranks, holds_fen};
use super::record::{Record, is_separator};
use crate::board::Square;
use crate::notation::split_fen;

/// The opcodes that are met with, besides the numbered `c0` and `D1`.
const OPCODES: [&str; 14] = [
    "acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pm", "pv", "sm",
];
/// Words without an opcode, such as the `[1.0]` of tuning data, are called by their number, as in
/// a table without a header.
const SECOND_COLUMN: &str = "2";

#[derive(Debug)]
pub struct Operation {
    pub opcode: String,
    /// A lone string has lost its quotes.
    pub operands: String,
}

/// Whether whole lines are FENs or EPD, rather than rows whose first cell is a FEN.
pub fn is_list(lines: &[Record]) -> bool {
    let lines = lines[titles(lines)..].iter().map(|line| line.cell(0));
    let (mut with_fen, mut without, mut with_opcodes, mut with_cells) = (0, 0, 0, 0);
    for line in lines {
        let (fen, rest) = split_fen(line);
        if !holds_fen(fen) {
            without += 1;
            continue;
        }
        with_fen += 1;
        if is_epd(rest) {
            with_opcodes += 1;
        } else if line.trim_end_matches(';').contains(is_separator) {
            with_cells += 1;
        }
    }
    with_fen > 0 && with_fen >= without && with_opcodes >= with_cells
}

/// How many lines stand above a list. A line with ranks in it is a bad FEN, and no title.
pub fn titles<'a>(lines: impl IntoIterator<Item = &'a Record>) -> usize {
    let is_title = |line: &&Record| line.error.is_none() && !has_ranks(line.cell(0));
    lines.into_iter().take_while(is_title).count()
}

/// What follows the FEN on a line.
pub fn operations(line: &str) -> Vec<Operation> {
    operations_in(split_fen(line).1)
}

fn operations_in(after_fen: &str) -> Vec<Operation> {
    let is_closed =
        after_fen.trim_start().starts_with(char::is_alphabetic) && after_fen.contains(';');
    let operation = |piece: &str| {
        let (first, rest) = piece.split_once(char::is_whitespace).unwrap_or((piece, ""));
        let has_opcode = match rest {
            "" => is_closed && is_opcode(first),
            _ => first.starts_with(char::is_alphabetic),
        };
        let (opcode, operands) = if has_opcode {
            (first, rest.trim_start())
        } else {
            (SECOND_COLUMN, piece)
        };
        Operation {
            opcode: opcode.into(),
            operands: unquoted(operands),
        }
    };
    let pieces = split_outside_quotes(after_fen).into_iter().map(str::trim);
    pieces
        .filter(|piece| !piece.is_empty())
        .map(operation)
        .collect()
}

/// `\"` is a quote within a string, unless that would leave the string open, as in `"C:\"`.
fn split_outside_quotes(text: &str) -> Vec<&str> {
    let has_escapes = (text.matches('"').count() - text.matches("\\\"").count()).is_multiple_of(2);
    let (mut is_quoted, mut previous) = (false, ' ');
    let ends_operation = |character| {
        is_quoted ^= character == '"' && !(has_escapes && previous == '\\');
        previous = character;
        character == ';' && !is_quoted
    };
    text.split(ends_operation).collect()
}

fn unquoted(operands: &str) -> String {
    let inner = operands
        .strip_prefix('"')
        .and_then(|it| it.strip_suffix('"'));
    match inner.filter(|it| !it.replace("\\\"", "").contains('"')) {
        Some(string) => string.replace("\\\"", "\""),
        None => operands.into(),
    }
}

/// Whether what follows a FEN is EPD, rather than more cells or words: it has a well-known opcode,
/// or else the form of EPD throughout.
fn is_epd(after_fen: &str) -> bool {
    let operations = operations_in(after_fen);
    let is_known = |operation: &Operation| {
        let opcode = operation.opcode.as_str();
        let number = opcode.strip_prefix(['c', 'D']).map(str::parse::<u8>);
        // `c4 e5` is moves, and `c4 "text"` a comment.
        let may_be_move = Square::from_name(opcode).is_some() && !opcode.starts_with('D');
        OPCODES.contains(&opcode)
            || matches!(number, Some(Ok(_))) && (!may_be_move || after_fen.contains('"'))
    };
    let second_word = after_fen.split_whitespace().nth(1);
    let has_form = after_fen.starts_with(' ')
        && after_fen.trim_start().starts_with(char::is_alphabetic)
        && operations.iter().all(|it| is_opcode(&it.opcode));
    operations.first().is_some_and(is_known)
        || has_form
            && (after_fen.trim_end().ends_with(';')
                || second_word.is_some_and(|word| word.starts_with('"'))
                || operations.iter().any(is_known))
}

fn is_opcode(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
