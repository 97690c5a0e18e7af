//! Cutting a stream of PGN into numbered games. The splitter is the one part of reading that cannot
//! run on several threads, so it passes over plain moves without looking at them.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter};

use super::dialect::{Decoded, Dialect, decode};
use super::error::{COMMENT_LIMIT, GAME_LIMIT, PgnError, PgnErrorKind, TAG_BYTES};
use super::header::{GameText, TagSection};
use super::lexer::{LINE_END, Lexer, STRUCTURAL, Token, long_span_without};
use super::line::Conventions;
use super::nuls::{BufferEnd, drop_at_line_ends};
use super::replay::Replay;
use super::tag::{Tag, first_line};
use crate::notation::{Letters, Word, is_result, names_square};
use crate::warning::Warning;

/// More than the longest token. A game's end is sure once so much is in view behind it.
const LOOKAHEAD: usize = COMMENT_LIMIT + TAG_BYTES;
const CAPACITY: usize = 3 * LOOKAHEAD;
/// How much of a file's start tells text from binary data.
const SAMPLE: usize = 4096;

/// The games of a stream, good or bad, in bounded memory. An error is about the stream, and is the
/// last item; a stream with no game gives one.
pub struct Splitter<R> {
    input: Decoded<R>,
    /// The letters matter only to what is said of stray text, and never to where a game ends.
    letters: Letters,
    buffer: Vec<u8>,
    /// Where in the buffer the next game begins.
    at: usize,
    state: State,
    games: usize,
}

enum State {
    Unread,
    Reading,
    /// The buffer holds all that is left.
    Read,
    Failed(io::Error),
    Done,
}

/// One game, to be read on any thread.
pub struct GameBytes {
    /// The game's place in the file, from 1. Text that is no game is not counted.
    pub number: usize,
    pub bytes: Vec<u8>,
    strays: Vec<Warning>,
}

impl GameBytes {
    /// Reads the tags.
    pub fn text(&self) -> GameText<'_> {
        GameText {
            number: Some(self.number),
            strays: &self.strays,
            ..GameText::new(&self.bytes)
        }
    }
}

impl<R: Read> Splitter<R> {
    /// The input needs no buffer of its own.
    pub fn new(input: R, dialect: Dialect) -> Splitter<R> {
        Splitter {
            input: dialect.encoding.open(input),
            letters: dialect.letters,
            buffer: Vec::new(),
            at: 0,
            state: State::Unread,
            games: 0,
        }
    }

    fn next_game(&mut self) -> Result<Option<GameBytes>, PgnError> {
        if let State::Unread = self.state {
            self.fill(CAPACITY);
            if is_binary(&self.buffer) {
                return Err(PgnErrorKind::Binary.into());
            }
        }
        // How many bytes that are no game have been passed over.
        let mut passed = 0;
        let mut strays = Vec::new();
        // What is wrong with the text before the first game, in case no game follows.
        let mut stray_error = None;
        loop {
            let rest = &self.buffer[self.at..];
            let mut lexer = Lexer::new(rest);
            lexer.peek();
            let start = rest.len() - lexer.rest().len();
            let mut scan = Scan::begin(lexer);
            scan.run_to_end();
            let end = rest.len() - scan.lexer.rest().len();

            if passed + start > GAME_LIMIT || end - start > GAME_LIMIT {
                return Err(PgnErrorKind::Stopped(scan.overflow.into()).into());
            }
            let is_cut_off = end == rest.len() && !(scan.is_game && scan.lexer.has_result());
            match self.state {
                State::Reading if rest.len() - end < LOOKAHEAD => {
                    // Doubling keeps it linear to scan a long game again from its start.
                    let size = (2 * rest.len()).clamp(CAPACITY, start + GAME_LIMIT + CAPACITY);
                    self.fill(size);
                    continue;
                }
                State::Failed(_) if is_cut_off => break,
                _ if start == end => break,
                _ => self.at += end,
            }
            let text = &rest[start..end];
            if scan.is_game {
                self.games += 1;
                if !scan.has_tags {
                    strays.extend(swallowed_games(text));
                }
                strays.extend(stray_after(&rest[end..], &self.letters));
                let (number, bytes) = (self.games, text.into());
                return Ok(Some(GameBytes {
                    number,
                    bytes,
                    strays,
                }));
            }
            if self.games == 0 && passed == 0 {
                strays.push(stray_warning(text));
            }
            if self.games == 0 && stray_error.is_none() {
                let conventions = Conventions::strict(self.letters);
                stray_error = Replay::of(&GameText::new(text), conventions, |_| {}).err();
            }
            passed += end;
        }
        match std::mem::replace(&mut self.state, State::Done) {
            State::Failed(error) => Err(PgnErrorKind::Io(error).into()),
            _ if self.games > 0 => Ok(None),
            _ => Err(stray_error.map_or(PgnErrorKind::NoGame.into(), PgnError::into_no_game)),
        }
    }

    /// Drops the games that have been handed out, and reads on until the buffer has `size` bytes.
    fn fill(&mut self, size: usize) {
        self.buffer.drain(..self.at);
        self.at = 0;
        let room = size - self.buffer.len();
        let mut input = self.input.by_ref().take(room as u64);
        self.state = match input.read_to_end(&mut self.buffer) {
            Ok(count) if count == room => State::Reading,
            Ok(_) => State::Read,
            Err(error) => State::Failed(error),
        };
        let end = match self.state {
            State::Reading => BufferEnd::OfChunk,
            _ => BufferEnd::OfInput,
        };
        drop_at_line_ends(&mut self.buffer, end);
    }
}

impl<R: Read> Iterator for Splitter<R> {
    type Item = Result<GameBytes, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let State::Done = self.state {
            return None;
        }
        let game = self.next_game();
        if game.is_err() {
            self.state = State::Done;
        }
        game.transpose()
    }
}

/// The search for the end of one game, or of text that turns out to be none.
struct Scan<'a> {
    lexer: Lexer<'a>,
    has_tags: bool,
    /// The text has shown a tag, or a word with a square in it.
    is_game: bool,
    /// What to say if the text does not end within the limit.
    overflow: PgnErrorKind,
}

impl<'a> Scan<'a> {
    fn begin(mut lexer: Lexer<'a>) -> Scan<'a> {
        let has_tags = match plain_header_length(lexer.rest()) {
            Some(length) => !lexer.take(length).is_empty(),
            None => !TagSection::read(&mut lexer).is_empty(),
        };
        Scan {
            lexer,
            has_tags,
            is_game: has_tags,
            overflow: PgnErrorKind::Endless,
        }
    }

    /// Goes on until the text shows that it is a game, or ends.
    fn run_to_first_move(&mut self) {
        while !self.is_game && self.step() {}
    }

    fn run_to_end(&mut self) {
        self.run_to_first_move();
        let stops = STRUCTURAL | if self.has_tags { 0 } else { LINE_END };
        while self.is_game {
            let rest = self.lexer.rest();
            let stop = long_span_without(stops, rest);
            // The word in which the span stops is lexed whole, with the blanks before it.
            let word = rest[..stop].iter().rposition(u8::is_ascii_whitespace);
            let plain = rest[..word.unwrap_or(0)].trim_ascii_end().len();
            if plain > 0 {
                self.lexer.take(plain);
            }
            while self.lexer.rest().len() >= rest.len() - stop {
                if !self.step() {
                    return;
                }
            }
            if self.lexer.has_result() {
                while self.step() {}
                return;
            }
        }
    }

    /// Passes one token, unless the game ends here. Errors are left for whoever reads the game.
    fn step(&mut self) -> bool {
        if !self.has_tags && self.is_game && self.is_at_new_line_of_moves() {
            return false;
        }
        match self.lexer.token() {
            Ok(None) => return false,
            Ok(Some(Token::Word(word))) if !self.is_game => self.is_game = names_square(word),
            Err(error @ PgnErrorKind::LongComment) => self.overflow = error,
            _ => {}
        }
        true
    }

    /// Whether a line begins here with White's first move.
    fn is_at_new_line_of_moves(&mut self) -> bool {
        let lexer = &mut self.lexer;
        if lexer.peek() != Some(b'1') || !lexer.starts_line() || lexer.is_in_variation() {
            return false;
        }
        begins_game(lexer.rest())
    }
}

/// Whether a line begins with White's first move.
fn begins_game(line: &[u8]) -> bool {
    match line {
        // `1. ... e5`, also with an ellipsis in UTF-8 or Windows-1252.
        // Or `1. e5`, which no game begins with: White's number once more, for Black's move.
        [b'1', b'.', rest @ ..] => !matches!(
            rest.trim_ascii_start(),
            [b'.' | 0x85, ..]
                | [0xe2, 0x80, 0xa6, ..]
                | [b'a'..=b'h', b'5'..=b'7', ..]
                | [b'A'..=b'Z', b'a'..=b'h', b'6' | b'8', ..]
        ),
        [b'1', b' ' | b'\t', next, ..] => next.is_ascii_alphabetic(),
        _ => false,
    }
}

/// The warning that a `{` has taken later games into its comment, in PGN without tags. Where there
/// are tags, those of the next game end the comment.
fn swallowed_games(text: &[u8]) -> Option<Warning> {
    if memchr(b'{', text).is_none() || !lines(text).skip(1).any(begins_game) {
        return None;
    }
    let ends_game = |line: &[u8]| {
        decode(line)
            .split_whitespace()
            .next_back()
            .is_some_and(is_result)
    };
    let (mut lexer, mut games) = (Lexer::new(text), 0);
    loop {
        let before = lexer.rest();
        let comment = match lexer.token() {
            Ok(None) => return (games > 0).then_some(Warning::SwallowedGames(games)),
            // A sound comment may quote an opening, but has no second `{` and no line with a
            // result.
            Ok(Some(Token::Comment(text)))
                if text.contains(&b'{') || lines(text).any(ends_game) =>
            {
                text
            }
            Err(PgnErrorKind::OpenComment | PgnErrorKind::LongComment) => {
                before[..before.len() - lexer.rest().len()].trim_ascii_start()
            }
            _ => continue,
        };
        games += lines(comment)
            .skip(1)
            .filter(|line| begins_game(line))
            .count();
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.split(|byte| matches!(byte, b'\n' | b'\r'));
    lines.map(<[u8]>::trim_ascii_start)
}

/// The length of a header that needs no closer look: one sound tag on each line, and then moves.
fn plain_header_length(text: &[u8]) -> Option<usize> {
    let mut rest = text;
    while rest.starts_with(b"[") {
        let tag = Tag::scan(rest).filter(|tag| tag.value != b"0-0")?;
        let ([b'\r', b'\n', next @ ..] | [b'\n', next @ ..]) = &rest[tag.length..] else {
            return None;
        };
        rest = next;
    }
    let has_moves = rest.trim_ascii_start().first()?.is_ascii_alphanumeric();
    has_moves.then_some(text.len() - rest.len())
}

/// The warning about what follows a game, unless that is the next game.
fn stray_after(rest: &[u8], letters: &Letters) -> Option<Warning> {
    if rest.is_empty() || Tag::scan(rest).is_some() {
        return None;
    }
    // This `%` does not start a line, but the next game's lexer will skip it as if it did.
    if rest.starts_with(b"%") {
        return Some(stray_warning(first_line(rest)));
    }
    let mut scan = Scan::begin(Lexer::new(rest));
    let begins_as_prose = match scan.lexer.clone().token() {
        Ok(Some(Token::Word(word))) => Word::read(&decode(word), letters).is_err(),
        first => matches!(first, Ok(Some(Token::Open))),
    };
    scan.run_to_first_move();
    let text = &rest[..rest.len() - scan.lexer.rest().len()];
    if !scan.is_game {
        return Some(stray_warning(text));
    }
    (begins_as_prose && !scan.has_tags).then(|| Warning::ProseAsGame(decode(text).trim().into()))
}

fn stray_warning(text: &[u8]) -> Warning {
    Warning::StrayText(decode(text).trim().into())
}

/// Whether a file begins as binary data, which would otherwise pass for a run of bad games.
fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let is_sound = |at: usize| Tag::scan(&sample[at..]).is_some_and(|tag| tag.name.len() > 2);
    sample.contains(&0) && !memchr_iter(b'[', sample).any(is_sound)
}
