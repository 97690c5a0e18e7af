//! What one cell says, and how to make it say something else.

use crate::board::{Piece, Role};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Blank,
    /// A whole number from -6 to 6.
    Square(Option<Piece>),
    /// No square, but what a slip on the board looks like: another number, a letter or two, `(4)`, `#REF!`.
    Slip,
    Text,
    Label,
}

/// A cell's bytes: its text, and the spaces and quotes round it.
pub struct Spelling<'a> {
    before: &'a [u8],
    pub text: &'a [u8],
    after: &'a [u8],
}

impl<'a> Spelling<'a> {
    pub fn of(raw: &'a [u8]) -> Spelling<'a> {
        let Ok(whole) = str::from_utf8(raw) else {
            return Spelling {
                before: b"",
                text: raw,
                after: b"",
            };
        };
        let spaces = |text: &str| text.len() - text.trim_start().len();
        let (start, text) = match whole
            .trim()
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
        {
            Some(inner) => (spaces(whole) + 1 + spaces(inner), inner.trim()),
            None => (spaces(whole), whole.trim()),
        };
        Spelling {
            before: &raw[..start],
            text: text.as_bytes(),
            after: &raw[start + text.len()..],
        }
    }

    /// Any spelling of a number: `+4`, `-4.0`, `-4,0`, `-4.000e+00`, `−4`.
    fn number(&self) -> Option<f64> {
        let text = str::from_utf8(self.text).ok()?;
        text.parse::<i8>()
            .map(f64::from)
            .or_else(|_| text.replace(['−', '–'], "-").replace(',', ".").parse())
            .ok()
    }

    pub fn value(&self) -> Value {
        match (self.text, self.number()) {
            ([], _) => Value::Blank,
            (_, Some(number)) if number.fract() == 0.0 && number.abs() <= 6.0 => {
                Value::Square(Piece::from_number(number as i8))
            }
            ([_] | [_, _] | [b'(', _, b')'] | [b'#', b'A'..=b'Z', .., b'!' | b'?' | b'A'], _)
            | (_, Some(_)) => Value::Slip,
            _ if self.names_a_piece() => Value::Slip,
            _ => Value::Text,
        }
    }

    /// The character that it would be in a row of labels: `8` for `8`, `8.0`, `8:` and `Rank 8`.
    pub fn symbol(&self) -> Option<u8> {
        let opens = |word: &[u8]| {
            self.text
                .get(..word.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let start = [&b"rank"[..], b"file", b"#"]
            .into_iter()
            .find(|word| opens(word))
            .map_or(0, <[u8]>::len);
        if let [symbol] | [symbol, b':' | b')'] = self.text[start..].trim_ascii_start() {
            return Some(symbol.to_ascii_lowercase());
        }
        let number = self.number()?;
        (0..=8)
            .find(|&digit| number == f64::from(digit))
            .map(|digit| b'0' + digit)
    }

    /// `K`, `p`, `wQ` or `♞`.
    pub fn names_a_piece(&self) -> bool {
        match *self.text {
            [letter] | [b'w' | b'b' | b'W' | b'B', letter] => {
                Role::from_letter(letter.into()).is_some()
            }
            _ => Piece::all()
                .any(|piece| piece.figurine().encode_utf8(&mut [0; 4]).as_bytes() == self.text),
        }
    }

    pub fn is_padded(&self) -> bool {
        self.before.ends_with(b" ") || self.after.starts_with(b" ")
    }

    /// The cell with another number in it. Padding gives or takes the difference in width,
    /// and in `aligned` columns so does a cell that was too full to have any.
    pub fn with(&self, number: i8, aligned: bool) -> Vec<u8> {
        let text = number.to_string();
        let (before, after) = (
            strip_spaces(self.before, <[u8]>::strip_suffix),
            strip_spaces(self.after, <[u8]>::strip_prefix),
        );
        let (left, right) = (
            self.before.len() - before.len(),
            self.after.len() - after.len(),
        );
        let old_width = String::from_utf8_lossy(self.text).chars().count();
        let padding = if aligned || self.is_padded() {
            (left + old_width + right).saturating_sub(text.len())
        } else {
            0
        };
        let left = if right > 0 && left <= 1 {
            left.min(padding)
        } else {
            padding.saturating_sub(right)
        };
        [
            before,
            &b" ".repeat(left),
            text.as_bytes(),
            &b" ".repeat(padding - left),
            after,
        ]
        .concat()
    }
}

fn strip_spaces<'a>(
    mut bytes: &'a [u8],
    strip: fn(&'a [u8], &[u8; 1]) -> Option<&'a [u8]>,
) -> &'a [u8] {
    while let Some(rest) = strip(bytes, b" ") {
        bytes = rest;
    }
    bytes
}
