//! Reading a file's lines from the last to the first.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

const FIRST_CHUNK: u64 = 8 << 10;
const USUAL_CHUNK: u64 = 32 << 10;

pub struct Backward<F> {
    file: F,
    /// The part of the file not yet read.
    unread: Range<u64>,
    /// The bytes that follow `unread` in the file: read, and not yet given out.
    buffer: Vec<u8>,
    /// Where in `buffer` the line last given out starts.
    given: usize,
    chunk: u64,
}

pub struct FileLine<'a> {
    /// The line with its line end, if it has one.
    pub bytes: &'a [u8],
    pub range: Range<u64>,
}

impl<F: Read + Seek> Backward<F> {
    pub fn new(file: F, range: Range<u64>) -> Backward<F> {
        Backward {
            file,
            unread: range,
            buffer: Vec::new(),
            given: 0,
            chunk: FIRST_CHUNK,
        }
    }

    /// Where the line last given out starts.
    pub fn position(&self) -> u64 {
        self.unread.end + self.given as u64
    }

    /// The line before the one last given out.
    pub fn previous(&mut self) -> io::Result<Option<FileLine<'_>>> {
        self.buffer.truncate(self.given);
        self.given = loop {
            let without_end = self.buffer.len().saturating_sub(1);
            match memchr::memrchr(b'\n', &self.buffer[..without_end]) {
                Some(end_of_earlier) => break end_of_earlier + 1,
                None if self.unread.is_empty() => break 0,
                None => self.read_chunk()?,
            }
        };
        let bytes = &self.buffer[self.given..];
        let start = self.position();
        let range = start..start + bytes.len() as u64;
        Ok((!bytes.is_empty()).then_some(FileLine { bytes, range }))
    }

    /// Reads at least as much as the buffer holds, so that a long line takes time in proportion.
    fn read_chunk(&mut self) -> io::Result<()> {
        let held = self.buffer.len();
        let wanted = self.chunk.max(held as u64);
        let length = wanted.min(self.unread.end - self.unread.start) as usize;
        self.buffer.resize(held + length, 0);
        self.buffer.copy_within(..held, length);
        self.unread.end -= length as u64;
        self.chunk = USUAL_CHUNK;
        self.file.seek(SeekFrom::Start(self.unread.end))?;
        self.file.read_exact(&mut self.buffer[..length])
    }
}
