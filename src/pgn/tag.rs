//! Finding the name and the value of one `[Name "value"]`.

use std::borrow::Cow;

use memchr::{memchr2, memchr3_iter, memrchr};

use super::dialect::decode;
use super::error::TAG_BYTES;

/// The quotes that word processors put in, as UTF-8 and as Windows-1252.
const CURLY_QUOTES: [[&[u8]; 3]; 2] = [
    ["“".as_bytes(), "”".as_bytes(), "„".as_bytes()],
    [b"\x93", b"\x94", b"\x84"],
];

const ENDS_PLAIN_VALUE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'"' | b'\\' | b'\n' | b'\r');
        byte += 1;
    }
    table
};

pub struct Tag<'a> {
    pub name: &'a [u8],
    /// The value as it stands in the file; see [`unescape`].
    pub value: &'a [u8],
    pub lacks_quote: bool,
    /// How many bytes the tag takes, from bracket to bracket.
    pub length: usize,
}

impl Tag<'_> {
    /// The tag that `text` starts with.
    #[inline]
    pub fn scan(text: &[u8]) -> Option<Tag<'_>> {
        let text = &text[..text.len().min(TAG_BYTES)];
        Tag::scan_plain(text).or_else(|| Tag::scan_any(text))
    }

    /// A shortcut for nearly every tag, which saves a tenth of the time that `games` takes.
    #[inline]
    fn scan_plain(text: &[u8]) -> Option<Tag<'_>> {
        let named = text.strip_prefix(b"[")?;
        let is_letter = |byte: &u8| (byte | 0x20).is_ascii_lowercase();
        let (name, rest) = named.split_at(named.iter().position(|byte| !is_letter(byte))?);
        let body = rest.strip_prefix(b" \"")?;
        let is_special = |&byte: &u8| ENDS_PLAIN_VALUE[usize::from(byte)];
        let (value, rest) = body.split_at(body.iter().position(is_special)?);
        (!name.is_empty() && rest.starts_with(b"\"]")).then(|| Tag {
            name,
            value,
            lacks_quote: false,
            length: text.len() - rest.len() + 2,
        })
    }

    fn scan_any(text: &[u8]) -> Option<Tag<'_>> {
        let named = text.strip_prefix(b"[")?.trim_ascii_start();
        let (name, rest) = named.split_at(named.iter().position(|&byte| !is_in_name(byte))?);
        if !name.first()?.is_ascii_alphanumeric() {
            return None;
        }
        let quoted = rest.trim_ascii_start();
        let (body, end) = match quoted.strip_prefix(b"\"") {
            Some(body) => (body, find_end(body, ends_in_quote)?),
            None => CURLY_QUOTES.iter().find_map(|quotes| {
                let body = quotes
                    .iter()
                    .find_map(|&quote| quoted.strip_prefix(quote))?;
                let is_closed = |value: &[u8]| {
                    value.ends_with(b"\"") || quotes.iter().any(|quote| value.ends_with(quote))
                };
                Some((body, find_end(body, is_closed)?))
            })?,
        };
        let value = strip_any_quote(body[..end].trim_ascii_end());
        Some(Tag {
            name,
            value: value.unwrap_or(&body[..end]),
            lacks_quote: value.is_none(),
            length: text.len() - body.len() + end + 1,
        })
    }
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-')
}

/// Where the tag's `]` is: the first after a closing quote, so that quotes which nobody
/// escaped survive. Failing that it is the last of the line.
fn find_end(body: &[u8], is_closed: impl Fn(&[u8]) -> bool) -> Option<usize> {
    let closing_from = |start: usize| {
        memchr3_iter(b']', b'\n', b'\r', &body[start..])
            .map(|offset| start + offset)
            .take_while(|&at| body[at] == b']')
            .find(|&at| is_closed(body[..at].trim_ascii_end()))
    };
    closing_from(0).or_else(|| {
        let line = first_line(body);
        let rest = body[line.len()..].trim_ascii_start();
        let goes_on = !line.trim_ascii_end().ends_with(b"]") && !rest.starts_with(b"[");
        let on_second_line = goes_on.then(|| closing_from(body.len() - rest.len()));
        on_second_line.flatten().or_else(|| memrchr(b']', line))
    })
}

/// Whether text ends in a quote that is not escaped.
fn ends_in_quote(text: &[u8]) -> bool {
    text.strip_suffix(b"\"").is_some_and(|value| {
        let backslashes = value.iter().rev().take_while(|&&byte| byte == b'\\');
        backslashes.count() % 2 == 0
    })
}

fn strip_any_quote(text: &[u8]) -> Option<&[u8]> {
    text.strip_suffix(b"\"").or_else(|| {
        // A quote of Windows-1252 is also the last byte of many a letter in UTF-8.
        let last = decode(text).chars().next_back()?;
        let mut quotes = CURLY_QUOTES
            .into_iter()
            .flatten()
            .filter(|_| "“”„".contains(last));
        quotes.find_map(|quote| text.strip_suffix(quote))
    })
}

/// The first line of `text`, without its line end.
pub fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr2(b'\n', b'\r', text).unwrap_or(text.len())]
}

/// A tag's value as text, on one line and with no control characters.
pub fn unescape(value: &[u8]) -> Cow<'_, str> {
    let text = decode(value);
    if !text.contains(|c: char| c == '\\' || c.is_control()) {
        return text;
    }
    let parts = text.split("\\\\").map(|part| part.replace("\\\"", "\""));
    let joined = parts.collect::<Vec<_>>().join("\\").replace("\r\n", " ");
    joined.replace(char::is_control, " ").into()
}
