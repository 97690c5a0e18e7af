//! Cutting a stream of PGN into games and their tokens, in bounded memory.

use std::borrow::Cow;
use std::io::{self, BufRead};

use encoding_rs::WINDOWS_1252;

use crate::notation::is_result;
use crate::text::quote_bytes;

const COMMENT_LIMIT: usize = 1 << 20;
const NESTING_LIMIT: usize = 1000;
const TAGS_LIMIT: usize = 64 << 10;
const WORD_LIMIT: usize = 255;

#[derive(Debug, thiserror::Error)]
pub enum LexError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a comment is longer than the limit of 1 MiB; is a }} missing?")]
    LongComment,
    #[error("a comment is never closed with }}")]
    OpenComment,
    #[error("variations are nested deeper than the limit of {NESTING_LIMIT}")]
    DeepNesting,
    #[error("a variation is never closed with )")]
    OpenVariation,
    #[error("a ) closes no variation")]
    StrayParenthesis,
    #[error("the tags are longer than the limit of 64 KiB")]
    LongTags,
    #[error("{} is not a tag of the form [Name \"value\"]", quote_bytes(.0))]
    BadTag(Vec<u8>),
    #[error("{} is longer than any move; is this a PGN file?", quote_bytes(.0))]
    LongWord(Vec<u8>),
}

/// A piece of the main line. Its text is [`Lexer::text`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Word,
    Comment,
    /// A whole variation, already skipped.
    Variation,
    /// The result that closes the game.
    Result,
}

pub struct Lexer<R> {
    input: R,
    text: Vec<u8>,
    /// Line ends since the last token. The start of the input counts as one.
    line_ends: usize,
    /// A tag that was read with one game's and turned out to open the next.
    next_games_tag: Option<(String, String)>,
    /// Comments came before this game's first move or tag.
    pub opening_comment: bool,
    /// This game has shown a tag, or a word with a square in it.
    looks_like_game: bool,
    game_over: bool,
}

impl<R: BufRead> Lexer<R> {
    pub fn new(input: R) -> Lexer<R> {
        Lexer {
            input,
            text: Vec::new(),
            line_ends: 1,
            next_games_tag: None,
            opening_comment: false,
            looks_like_game: false,
            game_over: true,
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        // The standard asks for Latin-1, which Windows extends, and most files today are UTF-8.
        str::from_utf8(&self.text).map_or_else(
            |_| WINDOWS_1252.decode_without_bom_handling(&self.text).0,
            Cow::from,
        )
    }

    /// Skips what is left of this game and reads the next one's tags; `None` at the end of the input.
    pub fn next_game(&mut self) -> Result<Option<Vec<(String, String)>>, LexError> {
        self.skip_game()?;
        let mut tags: Vec<_> = self.next_games_tag.take().into_iter().collect();
        let mut size = 0;
        (self.opening_comment, self.looks_like_game) = (false, !tags.is_empty());
        loop {
            match self.peek_token()? {
                None if tags.is_empty() => return Ok(None),
                Some(opener @ (b'{' | b';')) => {
                    self.comment(opener)?;
                    self.opening_comment = true;
                }
                Some(b'[') => {
                    let after_blank_line = self.line_ends > 1;
                    let tag = self.tag()?;
                    self.looks_like_game = true;
                    // Blank lines occur among one game's tags too. A name seen again tells the two apart.
                    if after_blank_line && tags.iter().any(|(name, _)| *name == tag.0) {
                        self.next_games_tag = Some(tag);
                        return Ok(Some(tags));
                    }
                    size += self.text.len();
                    if size > TAGS_LIMIT {
                        return Err(LexError::LongTags);
                    }
                    tags.push(tag);
                }
                _ => {
                    self.game_over = false;
                    return Ok(Some(tags));
                }
            }
        }
    }

    /// The next token of this game. A result, the next game's tags or the end of the input ends it.
    pub fn token(&mut self) -> Result<Option<Token>, LexError> {
        let mut depth = 0;
        while !self.game_over {
            let token = match self.peek_token()? {
                end @ (None | Some(b'[')) => {
                    // A bracket that opens no tag is a fault in this game, not its end.
                    self.next_games_tag = end.map(|_| self.tag()).transpose()?;
                    self.game_over = true;
                    return if depth > 0 {
                        Err(LexError::OpenVariation)
                    } else {
                        Ok(None)
                    };
                }
                Some(opener @ (b'{' | b';')) => self.comment(opener).map(|()| Token::Comment)?,
                Some(parenthesis @ (b'(' | b')')) => {
                    self.input.consume(1);
                    depth = if parenthesis == b'(' {
                        Some(depth + 1)
                    } else {
                        usize::checked_sub(depth, 1)
                    }
                    .ok_or(LexError::StrayParenthesis)?;
                    if depth > NESTING_LIMIT {
                        return Err(LexError::DeepNesting);
                    }
                    Token::Variation
                }
                Some(_) => self.word()?,
            };
            self.line_ends = 0;
            if depth == 0 {
                self.game_over = token == Token::Result;
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    /// Whether this has a tag or anything like a move. Without either, it is mere text between games.
    pub fn is_game(&mut self) -> Result<bool, LexError> {
        if !self.looks_like_game {
            self.skip_game()?;
        }
        Ok(self.looks_like_game)
    }

    /// Stray parentheses and brackets in a game that is not wanted do no harm.
    pub fn skip_game(&mut self) -> Result<(), LexError> {
        loop {
            match self.token() {
                Ok(Some(_))
                | Err(LexError::StrayParenthesis | LexError::OpenVariation | LexError::BadTag(_)) =>
                    {}
                ended => return ended.map(drop),
            }
        }
    }

    /// The first byte of the next token, past white space and `%` lines.
    fn peek_token(&mut self) -> Result<Option<u8>, LexError> {
        let mut after_cr = false;
        loop {
            let Some(&byte) = self.input.fill_buf()?.first() else {
                return Ok(None);
            };
            match byte {
                b'%' if self.line_ends > 0 => self.comment(byte)?,
                // Joined files keep their byte-order marks, which begin so, and DOS files end in Ctrl-Z.
                0xef | 0xbb | 0xbf | 0x1a => self.input.consume(1),
                _ if byte.is_ascii_whitespace() => {
                    self.line_ends += usize::from(byte == b'\r' || byte == b'\n' && !after_cr);
                    self.input.consume(1);
                }
                _ => return Ok(Some(byte)),
            }
            after_cr = byte == b'\r';
        }
    }

    /// Adds to `text` up to a byte that `stops`, the end of the input, or just past `limit`.
    fn read_until(&mut self, limit: usize, stops: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        while self.text.len() <= limit {
            let buffer = self.input.fill_buf()?;
            let length = buffer
                .iter()
                .position(|&byte| stops(byte))
                .unwrap_or(buffer.len());
            let stop = buffer.get(length).copied();
            self.text.extend_from_slice(&buffer[..length]);
            self.input.consume(length);
            if stop.is_some() || length == 0 {
                return Ok(stop);
            }
        }
        Ok(None)
    }

    fn take(&mut self, byte: u8) {
        self.text.push(byte);
        self.input.consume(1);
    }

    fn word(&mut self) -> Result<Token, LexError> {
        self.text.clear();
        if let Some(&first) = self.input.fill_buf()?.first() {
            self.take(first);
        }
        self.read_until(WORD_LIMIT, |byte| {
            byte.is_ascii_whitespace() || b"{;()[$*\x1a".contains(&byte)
        })?;
        if self.text.len() > WORD_LIMIT {
            return Err(LexError::LongWord(self.text.clone()));
        }
        self.looks_like_game |= self
            .text
            .windows(2)
            .any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
        Ok(if str::from_utf8(&self.text).is_ok_and(is_result) {
            Token::Result
        } else {
            Token::Word
        })
    }

    fn comment(&mut self, opener: u8) -> Result<(), LexError> {
        self.text.clear();
        self.input.consume(1);
        let braced = opener == b'{';
        let closer = self.read_until(COMMENT_LIMIT, |byte| {
            if braced {
                byte == b'}'
            } else {
                is_line_end(byte)
            }
        })?;
        if self.text.len() > COMMENT_LIMIT {
            return Err(LexError::LongComment);
        }
        if braced {
            closer.ok_or(LexError::OpenComment)?;
            self.input.consume(1);
        }
        Ok(())
    }

    /// A value ends at the first unescaped quote before a `]`, so that quotes which nobody escaped survive.
    fn tag(&mut self) -> Result<(String, String), LexError> {
        self.text.clear();
        self.line_ends = 0;
        while self.read_until(TAGS_LIMIT, |byte| byte == b']' || is_line_end(byte))? == Some(b']') {
            let value_end = self
                .text
                .trim_ascii_end()
                .strip_suffix(b"\"")
                .filter(|rest| rest.contains(&b'"'));
            let closed = value_end.is_some_and(|value| {
                value.iter().rev().take_while(|&&b| b == b'\\').count() % 2 == 0
            });
            self.take(b']');
            if closed {
                break;
            }
        }
        if self.text.len() > TAGS_LIMIT {
            return Err(LexError::LongTags);
        }
        read_tag(&self.text()).ok_or_else(|| LexError::BadTag(self.text.clone()))
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn read_tag(text: &str) -> Option<(String, String)> {
    let (name, value) = text
        .trim_end()
        .strip_prefix('[')?
        .strip_suffix(']')?
        .split_once('"')?;
    let (name, value) = (name.trim(), value.trim_end().strip_suffix('"')?);
    let well_named = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_+#=:-".contains(c));
    let unescaped: Vec<String> = value
        .split("\\\\")
        .map(|part| part.replace("\\\"", "\""))
        .collect();
    well_named.then(|| {
        (
            name.into(),
            unescaped.join("\\").replace(char::is_control, " "),
        )
    })
}
