//! What a field holds. A value becomes text only if it is printed, or compared as text.

use std::borrow::Cow;

use super::facts::PlayedMove;
use crate::board::{Board, Color, Role};
use crate::notation::{ascii, write_integer};
use crate::rules::Position;

/// The order of the letters in `pieces`.
pub const OFFICERS: [Role; 5] = [
    Role::King,
    Role::Queen,
    Role::Rook,
    Role::Bishop,
    Role::Knight,
];

pub enum Value<'a> {
    Missing,
    Integer(i64),
    /// A number that keeps its decimals as they were written.
    Decimal(&'a str),
    /// A word or notation of our own, in which nothing needs escaping.
    Word(&'a str),
    Text(Cow<'a, str>),
    Fen(&'a Position),
    Epd(&'a Position),
    San(PlayedMove<'a>),
    Uci(PlayedMove<'a>),
    Pieces(&'a Board),
}

impl<'a> Value<'a> {
    pub fn count(count: usize) -> Value<'a> {
        Value::Integer(count as i64)
    }

    #[inline(always)]
    pub fn write(&self, out: &mut Vec<u8>) {
        match self {
            Value::Missing => {}
            Value::Integer(number) => write_integer(*number, out),
            Value::Decimal(text) | Value::Word(text) => out.extend_from_slice(text.as_bytes()),
            Value::Text(text) => out.extend_from_slice(text.as_bytes()),
            Value::Fen(position) => position.write_fen(out),
            Value::Epd(position) => position.write_epd(out),
            Value::San(played) => played.before.write_san(played.mv, played.after, out),
            Value::Uci(played) => played.mv.write(out),
            Value::Pieces(board) => {
                write_officers(board, Color::White, out);
                out.push(b'v');
                write_officers(board, Color::Black, out);
            }
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Value::Missing => "".into(),
            Value::Decimal(text) | Value::Word(text) => (*text).into(),
            Value::Text(text) => text.as_ref().into(),
            notation => ascii(|out| notation.write(out)).into(),
        }
    }
}

impl<'a> From<Option<Value<'a>>> for Value<'a> {
    fn from(value: Option<Value<'a>>) -> Value<'a> {
        value.unwrap_or(Value::Missing)
    }
}

fn write_officers(board: &Board, side: Color, out: &mut Vec<u8>) {
    for role in OFFICERS {
        out.extend(board.pieces(side, role).map(|_| role.letter() as u8));
    }
}
