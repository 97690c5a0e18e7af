//! Cutting PGN into tokens. The lexer judges no move, so a game ends in the same place whether it
//! is read or skipped. Every error consumes its text.

use memchr::{memchr2, memchr2_iter, memchr3};

use super::dialect::decode;
use super::error::{COMMENT_LIMIT, PgnErrorKind, TAG_BYTES};
use super::tag::{Tag, first_line};
use crate::notation::{is_invisible, is_result, names_square};
use crate::text::{BYTE_ORDER_MARK, without_byte_order_mark};

const WORD_LIMIT: usize = 255;
const CTRL_Z: u8 = 0x1a;
/// Signs that open neither a tag nor a variation.
const BRACKETED_SIGNS: [&[u8]; 5] = [b"[]", b"[+]", b"[++]", b"(_)", b"(D)"];

// The classes of a byte, as bits.
const ENDS_WORD: u8 = 1;
/// The byte may be part of a result, or open or close what hides one.
pub const STRUCTURAL: u8 = 2;
pub const LINE_END: u8 = 4;
const CLASSES: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = match byte as u8 {
            b' ' | b'\t' | b'\x0c' | b'$' => ENDS_WORD,
            b'\n' | b'\r' => ENDS_WORD | LINE_END,
            b'{' | b'}' | b';' | b'(' | b')' | b'[' | b'*' | CTRL_Z => ENDS_WORD | STRUCTURAL,
            b'-' | b'/' | b':' | b'%' | 0x80.. => STRUCTURAL,
            _ => 0,
        };
        byte += 1;
    }
    table
};

/// A piece of movetext, borrowed from the input.
#[derive(Clone, Copy)]
pub enum Token<'a> {
    /// A move number with its dots.
    Number(&'a [u8]),
    /// A move, signs, both, or anything else.
    Word(&'a [u8]),
    Comment(&'a [u8]),
    /// The rest of a line, after a semicolon.
    LineComment(&'a [u8]),
    Open,
    Close,
    Result(&'a [u8]),
}

impl<'a> Token<'a> {
    /// The token as it is written, but a comment without its braces or semicolon.
    pub fn text(self) -> &'a [u8] {
        match self {
            Token::Open => b"(",
            Token::Close => b")",
            Token::Number(text)
            | Token::Word(text)
            | Token::Comment(text)
            | Token::LineComment(text)
            | Token::Result(text) => text,
        }
    }
}

/// Reads one game, from the start of some bytes.
#[derive(Clone)]
pub struct Lexer<'a> {
    rest: &'a [u8],
    /// How many line ends have passed since the last token. The start of the text counts as one.
    line_ends: usize,
    /// How many variations are open.
    depth: usize,
    has_result: bool,
    /// The Result tag is `0-0`, so a last `0-0` is that result and not castling.
    pub is_double_forfeit: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Lexer<'a> {
        Lexer {
            rest: text,
            line_ends: 1,
            depth: 0,
            has_result: false,
            is_double_forfeit: false,
        }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_in_variation(&self) -> bool {
        self.depth > 0
    }

    pub fn has_result(&self) -> bool {
        self.has_result
    }

    /// The first byte of the next token, past white space, stray `}` and `%` lines.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            let rest = self.rest;
            self.rest = match rest {
                [] => return None,
                [b' ' | b'\t' | b'\x0c' | b'}' | CTRL_Z, rest @ ..] => rest,
                [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => {
                    self.line_ends += 1;
                    rest
                }
                [b'%' | 0x80.., ..] if self.skip_rare_blank() => continue,
                [byte, ..] => return Some(*byte),
            }
        }
    }

    /// Whether the token that was peeked at is the first of its line.
    pub fn starts_line(&self) -> bool {
        self.line_ends > 0
    }

    /// Whether a blank line stands before the token that was peeked at.
    pub fn follows_blank_line(&self) -> bool {
        self.line_ends > 1
    }

    /// Consumes what the caller has scanned.
    pub fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line_ends = 0;
        taken
    }

    /// The next token of the movetext, or `None` after the result and the comments close behind
    /// that, at the next game's tags, and at the end of the text. A stray `)` is passed over.
    // Inlining this, `Mainline::take` and `LineReplay::word` saves a tenth of the time of `games`.
    #[inline(always)]
    pub fn token(&mut self) -> Result<Option<Token<'a>>, PgnErrorKind> {
        // Nearly every token is a number, or a plain word that a blank follows.
        self.rest = self.rest.strip_prefix(b" ").unwrap_or(self.rest);
        if let [b'\n' | b'\r', ..] = self.rest {
            self.peek();
        }
        match self.rest {
            _ if self.has_result => {}
            [b'0'..=b'9', ..] => {
                if let Some(length) = number_length(self.rest)
                    && !self.rest.get(length).is_some_and(u8::is_ascii_digit)
                {
                    return Ok(Some(Token::Number(self.take(length))));
                }
            }
            _ => {
                if let length @ 1..=WORD_LIMIT = span_without(ENDS_WORD | STRUCTURAL, self.rest)
                    && let [b' ' | b'\n' | b'\r', next, ..] = self.rest[length..]
                    && next != b'('
                {
                    return Ok(Some(Token::Word(self.take(length))));
                }
            }
        }
        self.any_token()
    }

    #[inline(never)]
    fn any_token(&mut self) -> Result<Option<Token<'a>>, PgnErrorKind> {
        while !self.has_result && self.depth == 0 && self.peek() == Some(b')') {
            self.take(1);
        }
        let Some(first) = self.peek() else {
            return self.end();
        };
        if self.has_result {
            let is_near = !self.follows_blank_line();
            let comment = is_near.then(|| self.sound_comment()).flatten();
            return Ok(comment.map(Token::Comment));
        }
        let is_next = |sign: &&[u8]| self.rest.starts_with(sign);
        let token = match first {
            b'[' | b'(' if let Some(sign) = BRACKETED_SIGNS.into_iter().find(is_next) => {
                Token::Word(self.take(sign.len()))
            }
            b'[' if self.is_at_next_game() => return self.end(),
            b'[' => return Err(self.bad_tag()),
            b'{' => Token::Comment(self.comment(first)?),
            b';' => Token::LineComment(self.comment(first)?),
            b'(' => {
                self.take(1);
                self.depth += 1;
                Token::Open
            }
            b')' => {
                self.take(1);
                self.depth -= 1;
                Token::Close
            }
            b'*' => Token::Result(self.take(1)),
            _ => self.word()?,
        };
        self.has_result = self.depth == 0 && matches!(token, Token::Result(_));
        Ok(Some(token))
    }

    fn end(&mut self) -> Result<Option<Token<'a>>, PgnErrorKind> {
        match std::mem::take(&mut self.depth) {
            0 => Ok(None),
            _ => Err(PgnErrorKind::OpenVariation),
        }
    }

    /// Takes the next token if it is a comment with nothing wrong.
    pub fn sound_comment(&mut self) -> Option<&'a [u8]> {
        let opener = self.peek().filter(|byte| matches!(byte, b'{' | b';'))?;
        match comment_extent(opener, &self.rest[1..]) {
            Extent::Closed { text, closer } => Some(&self.take(1 + text + closer)[1..=text]),
            Extent::Open(_) | Extent::Long => None,
        }
    }

    /// Consumes a bracket that opens no tag.
    pub fn bad_tag(&mut self) -> PgnErrorKind {
        let reach = &self.rest[..self.rest.len().min(TAG_BYTES)];
        let length = match memchr3(b']', b'\n', b'\r', reach) {
            Some(end) => end + usize::from(reach[end] == b']'),
            None => reach.len(),
        };
        match self.take(length) {
            text if text.len() == TAG_BYTES => PgnErrorKind::LongTags,
            text => PgnErrorKind::BadTag(text.into()),
        }
    }

    /// Whether the `[` in view begins the next game. A bad tag does too, if a good one follows it.
    fn is_at_next_game(&self) -> bool {
        let rest = self.rest;
        let is_named = rest.get(1).is_some_and(u8::is_ascii_alphabetic);
        let next_line = || rest[first_line(rest).len()..].trim_ascii_start();
        Tag::scan(rest).is_some()
            || self.follows_blank_line() && is_named && Tag::scan(next_line()).is_some()
    }

    /// Skips a `%` line or a blank outside ASCII, and says whether there was one.
    #[cold]
    fn skip_rare_blank(&mut self) -> bool {
        let rest = self.rest;
        if rest.starts_with(b"%") {
            if self.starts_line() {
                self.rest = &rest[first_line(rest).len()..];
            }
            return self.starts_line();
        }
        let chunk = rest[..rest.len().min(4)].utf8_chunks().next();
        let (first, length) = match chunk.and_then(|chunk| chunk.valid().chars().next()) {
            Some(first) => (first, first.len_utf8()),
            None => (rest.first().map_or('?', |&latin| latin.into()), 1),
        };
        if first == BYTE_ORDER_MARK {
            // Another file begins here, which parts two games as a blank line does.
            self.line_ends += 2;
        }
        // In Windows-1252, what Unicode calls a line end is the ellipsis.
        let is_blank = first != '\u{85}' && (first.is_whitespace() || is_invisible(first));
        if is_blank {
            self.rest = &rest[length..];
        }
        is_blank
    }

    fn comment(&mut self, opener: u8) -> Result<&'a [u8], PgnErrorKind> {
        self.take(1);
        let mut error = None;
        loop {
            match comment_extent(opener, self.rest) {
                Extent::Closed { text, closer } => {
                    let text = &self.take(text + closer)[..text];
                    return error.map_or(Ok(text), Err);
                }
                Extent::Open(length) => {
                    self.take(length);
                    return Err(error.unwrap_or(PgnErrorKind::OpenComment));
                }
                Extent::Long => {
                    error = Some(PgnErrorKind::LongComment);
                    self.take(COMMENT_LIMIT);
                }
            }
        }
    }

    /// A number, a result, or any other word.
    fn word(&mut self) -> Result<Token<'a>, PgnErrorKind> {
        let length = word_length(self.rest);
        if let Some(number) = number_length(self.rest) {
            let word = &self.rest[..length];
            // `0.5-0.5` and `1.0-0.0` are results, where `1.0-0` is a move.
            let may_be_points = word.starts_with(b"0.") || word.ends_with(b".0");
            let is_points = may_be_points && result_start(word) == Some(0);
            // `9.0-0` is a move, whatever the Result tag says.
            let is_castling = self.is_double_forfeit && self.rest[number..].starts_with(b"0-0");
            if !is_points && !is_castling {
                return Ok(Token::Number(self.take(number)));
            }
        }
        if length > WORD_LIMIT {
            let length = length + span_without(ENDS_WORD, &self.rest[length..]);
            let start = &self.take(length)[..WORD_LIMIT];
            return Err(PgnErrorKind::LongWord(start.into()));
        }
        let (word, after) = self.rest.split_at(length);
        let is_forfeit = self.is_double_forfeit && word == b"0-0" && ends_game(after);
        Ok(match result_start(word) {
            Some(0) => Token::Result(self.take(length)),
            Some(joined) => Token::Word(self.take(joined)),
            None if is_forfeit => Token::Result(self.take(length)),
            None => Token::Word(self.take(length)),
        })
    }
}

/// How many bytes come before the first that is in one of these classes.
#[inline]
fn span_without(classes: u8, text: &[u8]) -> usize {
    let is_in = |&byte: &u8| CLASSES[usize::from(byte)] & classes != 0;
    text.iter().position(is_in).unwrap_or(text.len())
}

/// As [`span_without`], for spans that are long.
pub fn long_span_without(classes: u8, text: &[u8]) -> usize {
    let union = |chunk: &[u8; 16]| {
        chunk
            .iter()
            .fold(0, |all, &byte| all | CLASSES[usize::from(byte)])
    };
    let chunks = text.as_chunks().0.iter();
    let passed = 16
        * chunks
            .take_while(|chunk| union(chunk) & classes == 0)
            .count();
    passed + span_without(classes, &text[passed..])
}

/// The length of the `12.` or `12...` that `text` starts with.
#[inline]
fn number_length(text: &[u8]) -> Option<usize> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits == 0 {
        return None;
    }
    let dots = text[digits..].iter().take_while(|&&b| b == b'.').count();
    (dots > 0).then_some(digits + dots)
}

/// The length of the word that `text` starts with. The first byte always counts, since it may be
/// the `$` that ended the last word.
fn word_length(text: &[u8]) -> usize {
    // Whole characters, and not many more than a word may have: a long run of words with odd spaces
    // between them is not to be scanned again and again.
    let is_boundary = |&at: &usize| text.get(at).is_none_or(|byte| !(0x80..0xc0).contains(byte));
    let cut = (2 * WORD_LIMIT..2 * WORD_LIMIT + 4).find(is_boundary);
    let reach = &text[..text.len().min(cut.unwrap_or(2 * WORD_LIMIT))];
    let up_to_end = |start: usize| start + span_without(ENDS_WORD, &reach[start..]);
    let length = up_to_end(1);
    let (word, after) = reach.split_at(length);
    if let Some(space) = find_odd_space(word) {
        return space;
    }
    match bracketed_promotion_length(word, after) {
        Some(promotion) => up_to_end(length + promotion),
        None => length,
    }
}

/// Where a space outside ASCII cuts a word short. Text from the web has spaces that do not break,
/// and joined files have their byte-order marks.
fn find_odd_space(word: &[u8]) -> Option<usize> {
    if word.is_ascii() {
        return None;
    }
    let decoded = decode(word);
    let mut spaces = decoded.match_indices(|c: char| c.is_whitespace() || c == BYTE_ORDER_MARK);
    let (at, _) = spaces.find(|&(at, _)| at > 0)?;
    let is_utf_8 = decoded.len() == word.len();
    Some(if is_utf_8 {
        at
    } else {
        decoded[..at].chars().count()
    })
}

/// How much of what comes `after` a word is the piece of `e8(N)` or `e8 (N)`, and so no variation.
fn bracketed_promotion_length(word: &[u8], after: &[u8]) -> Option<usize> {
    let ([.., b'1' | b'8' | b'='] | [.., b'1' | b'8', b'+' | b'#']) = word else {
        return None;
    };
    // As `a1a8` is: a from-to move that starts on neither the second rank nor the seventh.
    let is_from_elsewhere = matches!(
        word,
        [
            _,
            b'1' | b'3'..=b'6' | b'8',
            _,
            b'1'..=b'8' | b'a'..=b'h',
            ..,
        ]
    );
    let is_pawns = matches!(word, [b'a'..=b'h', ..]) && !is_from_elsewhere;
    let gap = after
        .iter()
        .take_while(|&&byte| is_pawns && byte == b' ')
        .count();
    let names_piece = match after[gap..] {
        [b'(', b'A'..=b'Z', b')', ..] => true,
        [b'(', b'q' | b'r' | b'b' | b'n', b')', ..] => is_pawns,
        _ => false,
    };
    names_piece.then_some(gap + "(N)".len())
}

/// Where the result begins, if the word is one or is a move joined to one.
fn result_start(word: &[u8]) -> Option<usize> {
    let may_end_result = match word {
        [.., last] if !last.is_ascii() => true,
        [.., before, b'0'..=b'5' | b'+' | b'-' | b'='] => {
            b"-/:.,".contains(before) || !before.is_ascii()
        }
        _ => false,
    };
    if !may_end_result {
        return None;
    }
    let is_move =
        |head: &[u8]| names_square(head) || head.starts_with(b"O-O") || head.starts_with(b"0-0");
    (0..word.len()).find(|&at| (at == 0 || is_move(&word[..at])) && is_result(&decode(&word[at..])))
}

/// Whether nothing but comments stands before the next game's tags or the end of the input.
fn ends_game(mut rest: &[u8]) -> bool {
    loop {
        rest = match rest.trim_ascii_start() {
            [] | [b'[' | CTRL_Z, ..] | [0xef, 0xbb, 0xbf, ..] => return true,
            [opener @ (b'{' | b';'), body @ ..] => match comment_extent(*opener, body) {
                Extent::Closed { text, closer } => &body[text + closer..],
                Extent::Open(_) | Extent::Long => return true,
            },
            _ => return false,
        };
    }
}

/// How far the text after a comment's opening sign belongs to it.
enum Extent {
    Closed {
        text: usize,
        /// The length of the `}`; a line end is left for the lexer to count.
        closer: usize,
    },
    /// The comment is never closed, and gives way here to the next game or the end of the input.
    Open(usize),
    /// The comment goes on past the limit.
    Long,
}

/// Where a comment ends. `body` follows the `opener`: a `{`, or a `;` that takes the rest of a
/// line.
fn comment_extent(opener: u8, body: &[u8]) -> Extent {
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
        if let Some(cut) = line_ends.find(|&at| has_whole_tag(&body[at + 1..])) {
            return Extent::Open(cut);
        }
        match brace {
            Some(at) => start = at + 1,
            None if reach.len() > COMMENT_LIMIT => return Extent::Long,
            None => return Extent::Open(reach.len()),
        }
    }
}

fn has_whole_tag(line: &[u8]) -> bool {
    // Joined files keep their byte-order marks.
    Tag::scan(without_byte_order_mark(line)).is_some()
}
