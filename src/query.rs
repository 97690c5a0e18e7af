//! The batch query: does the piece on a square attack any enemy?
//!
//! The query's conventions apply nowhere else: lower case is White, squares are
//! `column row` from 1 to 8, and nothing blocks an attack.

use std::io::{self, BufRead, Write};

use crate::board::{Bitboard, Piece, PieceList, Role, Square};
use crate::lines::{Lines, TooLong};
use crate::rules::Variant;
use crate::text::quote_bytes;

#[derive(Debug, thiserror::Error)]
pub enum QueryError {
    #[error("cannot read: {0}")]
    Read(io::Error),
    #[error("cannot write the answers: {0}")]
    Write(io::Error),
    #[error("line {0}: {1}")]
    Line(usize, Malformed),
}

#[derive(Debug, thiserror::Error)]
pub enum Malformed {
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error(
        "expected a square, a colon and pieces, as in \"5 2: k 1 1 b 5 2 K 8 8\", but found {0}"
    )]
    Shape(String),
    #[error("{0} is not a piece; use k q r b n p for White and K Q R B N P for Black")]
    Piece(String),
    #[error("{0} is not a column or row; use 1 to 8")]
    Coordinate(String),
    #[error("a square needs both a column and a row")]
    HalfASquare,
}

enum QueryAnswer {
    Invalid,
    Empty,
    Piece { piece: Piece, attacks: bool },
}

/// Answers every line, and returns how many there were.
pub fn answer_all(input: impl BufRead, mut output: impl Write) -> Result<u64, QueryError> {
    let (mut lines, mut answered) = (Lines::new(input), 0);
    while let Some(line) = lines.next().map_err(QueryError::Read)? {
        if line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()) {
            continue;
        }
        let answer = line.map_err(Malformed::from).and_then(answer);
        match answer.map_err(|cause| QueryError::Line(lines.number(), cause))? {
            QueryAnswer::Invalid => output.write_all(b"Invalid\n"),
            QueryAnswer::Empty => output.write_all(b"-\n"),
            QueryAnswer::Piece { piece, attacks } => output.write_all(&[
                other_side(piece).letter() as u8,
                b' ',
                if attacks { b'y' } else { b'n' },
                b'\n',
            ]),
        }
        .map_err(QueryError::Write)?;
        answered += 1;
    }
    output.flush().map_err(QueryError::Write)?;
    Ok(answered)
}

fn answer(line: &[u8]) -> Result<QueryAnswer, Malformed> {
    let shape = || Malformed::Shape(quote_bytes(line));
    let colon = line
        .iter()
        .position(|&byte| byte == b':')
        .ok_or_else(shape)?;
    let mut asked = words(&line[..colon]);
    let square = read_square(&mut asked)?;
    if asked.next().is_some() {
        return Err(shape());
    }
    let (mut pieces, mut overfull) = (PieceList::new(), false);
    let mut listed = words(&line[colon + 1..]);
    while let Some(word) = listed.next() {
        let piece = if let &[letter] = word {
            Piece::from_letter(letter.into())
        } else {
            None
        };
        let piece = piece.ok_or_else(|| Malformed::Piece(quote_bytes(word)))?;
        overfull |= pieces
            .push(read_square(&mut listed)?, other_side(piece))
            .is_none();
    }
    // Of more than 64 pieces, two share a square.
    Ok(if overfull {
        QueryAnswer::Invalid
    } else {
        judge(&pieces, square)
    })
}

fn judge(pieces: &PieceList, asked: Square) -> QueryAnswer {
    let mut sides = [Bitboard::EMPTY; 2];
    let mut kings = [0; 2];
    let mut shares_a_square = false;
    let mut found = None;
    for (square, piece) in pieces.iter() {
        shares_a_square |= (sides[0] | sides[1]).contains(square);
        sides[piece.color as usize] |= Bitboard::of(square);
        kings[piece.color as usize] += u8::from(piece.role == Role::King);
        found = if square == asked { Some(piece) } else { found };
    }
    match found {
        _ if shares_a_square || kings != [1, 1] => QueryAnswer::Invalid,
        None => QueryAnswer::Empty,
        Some(piece) => {
            let reach = Variant::STANDARD.unblocked_attacks(piece, asked);
            let attacks = reach.meets(sides[!piece.color as usize]);
            QueryAnswer::Piece { piece, attacks }
        }
    }
}

/// The piece of the other colour, since a query's lower case is FEN's upper case.
fn other_side(piece: Piece) -> Piece {
    (!piece.color).piece(piece.role)
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
}

fn read_square<'a>(words: &mut impl Iterator<Item = &'a [u8]>) -> Result<Square, Malformed> {
    let mut coordinate = || match words.next() {
        Some(&[digit @ b'1'..=b'8']) => Ok(digit - b'1'),
        Some(word) => Err(Malformed::Coordinate(quote_bytes(word))),
        None => Err(Malformed::HalfASquare),
    };
    Ok(Square::at(coordinate()?, coordinate()?))
}
