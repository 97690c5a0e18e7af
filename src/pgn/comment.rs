//! Finding where a comment ends, also where its `}` was forgotten.

use memchr::{memchr2, memchr2_iter};

use super::tag::{Tag, first_line};

pub const COMMENT_LIMIT: usize = 1 << 20;

/// How far the text after a comment's opening sign belongs to it.
pub enum Extent {
    Closed {
        text: usize,
        /// The length of the `}`; a line end is left for the lexer to count.
        closer: usize,
    },
    /// It is never closed, and gives way here to the next game or the end of the input.
    Open(usize),
    /// It goes on past the limit.
    Long,
}

/// `body` follows the `opener`: a `{`, or the `;` or `%` that takes the rest of a line.
pub fn extent(opener: u8, body: &[u8]) -> Extent {
    let reach = &body[..body.len().min(COMMENT_LIMIT + 1)];
    if opener != b'{' {
        return match first_line(reach).len() {
            text @ ..=COMMENT_LIMIT => Extent::Closed { text, closer: 0 },
            _ => Extent::Long,
        };
    }
    let mut start = 0;
    loop {
        let brace = memchr2(b'{', b'}', &reach[start..]).map(|offset| start + offset);
        if let Some(text) = brace.filter(|&at| reach[at] == b'}') {
            return Extent::Closed { text, closer: 1 };
        }
        // No `}` comes next, so a tag on the way is not quoted in this comment: it opens a game.
        let stretch = &reach[start..brace.unwrap_or(reach.len())];
        let mut line_ends = memchr2_iter(b'\n', b'\r', stretch).map(|offset| start + offset);
        if let Some(cut) = line_ends.find(|&at| starts_with_tag(&body[at + 1..])) {
            return Extent::Open(cut);
        }
        match brace {
            Some(at) => start = at + 1,
            None if reach.len() > COMMENT_LIMIT => return Extent::Long,
            None => return Extent::Open(reach.len()),
        }
    }
}

fn starts_with_tag(line: &[u8]) -> bool {
    // Joined files keep their byte-order marks.
    Tag::scan(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).is_some()
}
