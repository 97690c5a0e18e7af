//! Reading a file's lines from the last to the first.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

const CHUNK: u64 = 8 << 10;
/// Well above the longest line written, which is an imported game's 64 KiB of tags, escaped.
const LINE_LIMIT: usize = 1 << 20;

pub struct Backward<F> {
    file: F,
    /// The part of the file not yet read.
    unread: Range<u64>,
    /// What has been read and not yet given out. It follows `unread` in the file.
    buffer: Vec<u8>,
    /// Where in `buffer` the line last given out starts.
    given: usize,
}

impl<F: Read + Seek> Backward<F> {
    pub fn new(file: F, range: Range<u64>) -> Backward<F> {
        Backward {
            file,
            unread: range,
            buffer: Vec::new(),
            given: 0,
        }
    }

    /// The line before the one last given out, with its line end if it has one, and its place in the file.
    /// An over-long line comes in pieces.
    pub fn previous(&mut self) -> io::Result<Option<(&[u8], Range<u64>)>> {
        self.buffer.truncate(self.given);
        self.given = loop {
            let without_end = self.buffer.len().saturating_sub(1);
            match self.buffer[..without_end]
                .iter()
                .rposition(|&byte| byte == b'\n')
            {
                Some(end_of_earlier) => break end_of_earlier + 1,
                None if self.unread.is_empty() || self.buffer.len() > LINE_LIMIT => break 0,
                None => self.read_chunk()?,
            }
        };
        let place = self.unread.end + self.given as u64..self.unread.end + self.buffer.len() as u64;
        Ok((!place.is_empty()).then(|| (&self.buffer[self.given..], place)))
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        let start = self.unread.end.saturating_sub(CHUNK).max(self.unread.start);
        let mut chunk = vec![0; (self.unread.end - start) as usize];
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_exact(&mut chunk)?;
        chunk.append(&mut self.buffer);
        (self.buffer, self.unread.end) = (chunk, start);
        Ok(())
    }
}
