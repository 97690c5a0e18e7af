//! Reading lines in bounded memory, whichever way they end.

use std::io::{self, BufRead};

const LINE_LIMIT: usize = 64 << 10;
/// A line that is still going after this much is taken for endless, and ends the input.
const SKIP_LIMIT: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
#[error("the line is longer than the limit of 64 KiB")]
pub struct TooLong;

pub struct Lines<R> {
    input: R,
    limit: usize,
    line: Vec<u8>,
    number: usize,
    ending: LineEnd,
}

/// How the last line ended. The `\n` after a `\r`, or the rest of an over-long line, is skipped
/// only by the next call, since reading on may block.
#[derive(PartialEq)]
enum LineEnd {
    Complete,
    CarriageReturn,
    NotYet,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Lines<R> {
        Lines::with_limit(input, LINE_LIMIT)
    }

    /// [`TooLong`] names the usual limit, so the caller words its own error for this one.
    pub fn with_limit(input: R, limit: usize) -> Lines<R> {
        Lines {
            input,
            limit,
            line: Vec::new(),
            number: 0,
            ending: LineEnd::Complete,
        }
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether `next` returned `None` because a line seemed endless.
    pub fn has_given_up(&self) -> bool {
        self.ending == LineEnd::NotYet
    }

    pub fn next(&mut self) -> io::Result<Option<Result<&[u8], TooLong>>> {
        let mut skipped = 0;
        while self.ending == LineEnd::NotYet {
            skipped += self.line.len();
            if skipped > SKIP_LIMIT || !self.fill()? {
                return Ok(None);
            }
        }
        if self.ending == LineEnd::CarriageReturn && self.input.fill_buf()?.first() == Some(&b'\n')
        {
            self.input.consume(1);
        }
        if !self.fill()? {
            return Ok(None);
        }
        self.number += 1;
        Ok(Some(if self.line.len() > self.limit {
            Err(TooLong)
        } else {
            Ok(&self.line)
        }))
    }

    /// Reads to the end of the line or just past the limit; false at the end of the input.
    fn fill(&mut self) -> io::Result<bool> {
        self.line.clear();
        self.ending = LineEnd::NotYet;
        while self.ending == LineEnd::NotYet && self.line.len() <= self.limit {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                self.ending = LineEnd::Complete;
                return Ok(!self.line.is_empty());
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            self.line
                .extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            self.ending = match end.map(|end| buffer[end]) {
                Some(b'\r') => LineEnd::CarriageReturn,
                Some(_) => LineEnd::Complete,
                None => LineEnd::NotYet,
            };
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
        }
        Ok(true)
    }
}
