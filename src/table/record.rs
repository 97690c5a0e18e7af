//! Cutting text into rows and cells, so that one bad row does not swallow those after it.
//!
//! That takes going back to a row's second line, and a limit on its length. `csv::Reader` can do
//! neither, so its parser is fed a line at a time.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::error::{RecordError, TableError};
use super::guard::unguarded;
use crate::lines::Lines;
use crate::pgn::decode;

pub const SEPARATORS: [u8; 4] = *b",;\t|";
pub const ROW_LIMIT: usize = 1 << 20;
const COLUMN_LIMIT: usize = 16_384;

pub fn is_separator(character: char) -> bool {
    u8::try_from(character).is_ok_and(|byte| SEPARATORS.contains(&byte))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// With its separator.
    Csv(u8),
    /// Lines that begin with a FEN. Each is one cell.
    Epd,
    Worksheet,
}

/// The cells of a row that is not blank.
#[derive(Debug, Default)]
pub struct Record {
    /// The cells, with one byte between each and the next.
    text: String,
    ends: Vec<usize>,
    pub begins_with_quote: bool,
    /// With an error there are no cells.
    pub error: Option<RecordError>,
}

impl Record {
    fn new(text: String, ends: Vec<usize>) -> Record {
        match (text.len(), ends.len()) {
            (bytes, _) if bytes > ROW_LIMIT => RecordError::TooLong.into(),
            (_, columns) if columns > COLUMN_LIMIT => RecordError::TooWide.into(),
            _ => Record {
                text,
                ends,
                begins_with_quote: false,
                error: None,
            },
        }
    }

    pub fn of_cells(cells: &[String]) -> Option<Record> {
        let ends = cells.iter().scan(0, |start, cell| {
            *start += cell.len() + 1;
            Some(*start - 1)
        });
        Some(Record::new(cells.join(","), ends.collect())).filter(|record| !record.is_blank())
    }

    pub fn size(&self) -> usize {
        self.text.len() + 1
    }

    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Without its guard and the spaces round it, and empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        unguarded(self.untrimmed(column).trim())
    }

    pub fn untrimmed(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else {
            return "";
        };
        let start = column.checked_sub(1).map_or(0, |left| self.ends[left] + 1);
        &self.text[start..end]
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.cell(column))
    }

    pub fn has_line_break(&self) -> bool {
        self.text.contains('\n')
    }

    pub fn has_nul(&self) -> bool {
        self.text.contains('\0')
    }

    pub fn filled_cells(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    fn is_blank(&self) -> bool {
        self.error.is_none() && self.cells().all(str::is_empty)
    }
}

impl From<RecordError> for Record {
    fn from(error: RecordError) -> Record {
        Record {
            error: Some(error),
            ..Record::default()
        }
    }
}

type Line = Result<String, RecordError>;

pub struct RecordReader<R> {
    lines: Lines<BufReader<R>>,
    /// Lines that were taken for part of a quoted cell, and turned out not to be.
    unread: VecDeque<Line>,
    format: Format,
    parser: csv_core::Reader,
}

impl<R: Read> Iterator for RecordReader<R> {
    type Item = Result<Record, TableError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.next_record().transpose()? {
                Ok(record) if record.is_blank() => {}
                record => return Some(record),
            }
        }
    }
}

impl<R: Read> RecordReader<R> {
    pub fn new(input: R, format: Format) -> RecordReader<R> {
        let mut parser = ReaderBuilder::new();
        if let Format::Csv(separator) = format {
            parser.delimiter(separator);
        }
        RecordReader {
            lines: Lines::with_limit(BufReader::with_capacity(64 << 10, input), ROW_LIMIT),
            unread: VecDeque::new(),
            format,
            parser: parser.build(),
        }
    }

    fn next_line(&mut self) -> io::Result<Option<Line>> {
        if let Some(line) = self.unread.pop_front() {
            return Ok(Some(line));
        }
        Ok(self.lines.next()?.map(|line| match line {
            // Files that were joined keep their byte-order marks, DOS ends a file with Ctrl-Z, and
            // C ends a string with a NUL.
            Ok(bytes) => Ok(decode(bytes)
                .trim_start_matches(['\u{feff}', '\x1a', '\0'])
                .trim_end_matches('\0')
                .into()),
            Err(_) => Err(RecordError::TooLong),
        }))
    }

    fn next_record(&mut self) -> Result<Option<Record>, TableError> {
        let line = match self.next_line()? {
            Some(Ok(line)) => line,
            Some(Err(error)) => return Ok(Some(error.into())),
            None if self.lines.has_given_up() => return Err(TableError::EndlessRow),
            None => return Ok(None),
        };
        let ends = match self.format {
            Format::Csv(_) if line.contains('"') => return Ok(Some(self.quoted_record(line)?)),
            Format::Csv(separator) => {
                let separators = memchr::memchr_iter(separator, line.as_bytes());
                let mut ends = Vec::with_capacity(separators.clone().count() + 1);
                ends.extend(separators.chain([line.len()]));
                ends
            }
            _ if is_comment(&line) => Vec::new(),
            _ => vec![line.len()],
        };
        Ok(Some(Record::new(line, ends)))
    }

    /// A quote that is not closed as a cell is, or not within the limit, spoils only its own line.
    fn quoted_record(&mut self, first_line: String) -> io::Result<Record> {
        self.parser.reset();
        let mut cells = QuotedCells::default();
        let mut quoting = cells.add_line(&mut self.parser, &first_line);
        let mut later_lines = Vec::new();
        // A quote left open among unread lines would run away just as the last did. To try each
        // would take quadratic time.
        while quoting == Quoting::InQuotes
            && self.unread.is_empty()
            && let Some(line) = self.next_line()?
        {
            quoting = match &line {
                Ok(line) if cells.bytes_read + line.len() <= ROW_LIMIT => {
                    cells.add_line(&mut self.parser, line)
                }
                _ => Quoting::Runaway,
            };
            later_lines.push(line);
        }
        if quoting == Quoting::Complete {
            cells.text.pop();
            return Ok(Record {
                begins_with_quote: first_line.starts_with('"'),
                ..Record::new(String::from_utf8_lossy(&cells.text).into(), cells.ends)
            });
        }
        self.unread.extend(later_lines);
        Ok(RecordError::UnclosedQuote.into())
    }
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', ';', '%']) || line.starts_with("//")
}

/// A row with quotes in it, as far as it has been read.
#[derive(Default)]
struct QuotedCells {
    text: Vec<u8>,
    ends: Vec<usize>,
    bytes_read: usize,
    /// The quotes in the earlier lines of a cell that is still open.
    open_quotes: Option<usize>,
}

#[derive(PartialEq)]
enum Quoting {
    Complete,
    InQuotes,
    Runaway,
}

impl QuotedCells {
    fn add_line(&mut self, parser: &mut csv_core::Reader, line: &str) -> Quoting {
        let line = [line.as_bytes(), b"\n"].concat();
        self.bytes_read += line.len();
        let mut unquoted = vec![0; line.len() + 1];
        let mut rest = line.as_slice();
        loop {
            // The parser knows a quote only as a cell's first byte.
            while let ([b' ', after @ ..], None) = (rest, self.open_quotes) {
                rest = after;
            }
            let (result, read, written) = parser.read_field(rest, &mut unquoted);
            let (raw, after) = rest.split_at(read);
            rest = after;
            self.text.extend(&unquoted[..written]);
            let quotes = self.open_quotes.unwrap_or(0) + memchr::memchr_iter(b'"', raw).count();
            let ReadFieldResult::Field { record_end } = result else {
                self.open_quotes = Some(quotes);
                return Quoting::InQuotes;
            };
            let is_closed =
                quotes.is_multiple_of(2) && raw[..read - 1].trim_ascii_end().ends_with(b"\"");
            if self.open_quotes.take().is_some() && !is_closed {
                return Quoting::Runaway;
            }
            self.ends.push(self.text.len());
            self.text.push(b',');
            if record_end {
                return Quoting::Complete;
            }
        }
    }
}
