//! Tables in which each row is a game: CSV, the rows of a worksheet, and lists of FEN or EPD.
//!
//! A [`TableReader`] works out the [`Columns`] from the first rows, and after that only cuts the
//! input into [`Row`]s. What a row means is left to whichever thread gets it.

mod cell;
mod columns;
mod error;
mod guard;
mod record;
mod row;
#[cfg(test)]
mod tests;

use std::io::{self, Chain, Cursor, Read};
use std::sync::Arc;

#[cfg(feature = "cli")]
pub use cell::holds_moves;
pub use cell::{cell_as_pgn, starts_with_tag};
pub use columns::{ColumnChoice, Columns};
pub use error::{RowError, TableError};
pub use guard::{GUARD, needs_guard};
use record::{Format, ROW_LIMIT, Record, RecordReader, SEPARATORS};
pub use row::Row;

use crate::pgn::{Decoded, Encoding};

/// The columns are worked out from so much of a table.
const SAMPLE_BYTES: u64 = 64 << 10;
const SAMPLE_ROWS: usize = 200;

/// The rows of a table, in bounded memory. A bad row is a row like any other, until it is asked
/// for its game. An error of the input is the last item.
pub struct TableReader<R> {
    records: Records<R>,
    columns: Arc<Columns>,
    rows_read: usize,
}

enum Records<R> {
    Text(Box<RecordReader<Resumed<R>>>),
    Worksheet(std::vec::IntoIter<Vec<String>>),
    Failed,
}

/// The sample once more, and then what follows it.
type Resumed<R> = Chain<Cursor<Vec<u8>>, Rest<Decoded<R>>>;

/// An error that came while sampling waits until the rows before it have been given.
struct Rest<R> {
    error: Option<io::Error>,
    input: R,
}

impl<R: Read> Read for Rest<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.error
            .take()
            .map_or_else(|| self.input.read(buffer), Err)
    }
}

impl<R: Read> TableReader<R> {
    /// Reads CSV, or lines of FEN or EPD. The input needs no buffer of its own.
    pub fn new(
        input: R,
        encoding: Encoding,
        choice: Option<&ColumnChoice>,
    ) -> Result<TableReader<R>, TableError> {
        let mut input = encoding.open(input);
        let mut head = Vec::new();
        let error = read_head(&mut input, &mut head).err();
        let (format, sample) = sample(&head, choice);
        let columns = match Columns::find(format, &sample, choice) {
            Ok(columns) => columns,
            Err(unusable) => return Err(error.map_or(unusable, TableError::Io)),
        };
        let resumed = Cursor::new(head).chain(Rest { error, input });
        let records = Records::Text(RecordReader::new(resumed, format).into());
        TableReader::past_header(records, columns)
    }

    /// Reads the rows of a worksheet, which may lack the blank cells at their ends.
    pub fn from_rows(
        rows: Vec<Vec<String>>,
        choice: Option<&ColumnChoice>,
    ) -> Result<TableReader<R>, TableError> {
        let columns = Columns::find(Format::Worksheet, &sample_of_rows(&rows), choice)?;
        TableReader::past_header(Records::Worksheet(rows.into_iter()), columns)
    }

    fn past_header(mut records: Records<R>, columns: Columns) -> Result<Self, TableError> {
        for _ in 0..columns.rows_above() {
            records.next().transpose()?;
        }
        Ok(TableReader {
            records,
            columns: Arc::new(columns),
            rows_read: 0,
        })
    }

    #[cfg(any(test, feature = "cli"))]
    pub fn columns(&self) -> &Arc<Columns> {
        &self.columns
    }
}

impl<R: Read> Iterator for TableReader<R> {
    type Item = io::Result<Row>;

    fn next(&mut self) -> Option<io::Result<Row>> {
        let record = self.records.next()?;
        self.rows_read += 1;
        Some(record.map(|record| Row::new(self.rows_read, record, Arc::clone(&self.columns))))
    }
}

impl<R: Read> Records<R> {
    fn next(&mut self) -> Option<io::Result<Record>> {
        let record = match self {
            Records::Text(reader) => reader.next(),
            Records::Worksheet(rows) => rows.find_map(|cells| Record::of_cells(&cells)).map(Ok),
            Records::Failed => None,
        };
        if matches!(record, Some(Err(_))) {
            *self = Records::Failed;
        }
        record
    }
}

/// Whether text that begins so is a table of games or a list of positions, be it one that needs a
/// [`ColumnChoice`]. One FEN, or one row of 64 numbers, is a table too.
pub fn is_table(head: &[u8], encoding: Encoding) -> bool {
    let mut text = Vec::new();
    if read_head(&mut encoding.open(head), &mut text).is_err() || text.contains(&0) {
        return false;
    }
    let (format, sample) = sample(&text, None);
    Columns::are_evident(format, &sample)
}

/// Whether text is CSV of any kind: its first lines have the same separator equally often.
pub fn is_delimited(head: &[u8]) -> bool {
    let whole_lines = &head[..memchr::memrchr(b'\n', head).unwrap_or(0)];
    let is_even = |separator| {
        let rows = RecordReader::new(whole_lines, Format::Csv(separator)).flatten();
        let widths: Vec<usize> = rows.take(8).map(|row| row.width()).collect();
        widths.len() > 1 && widths.iter().all(|&width| width > 1 && width == widths[0])
    };
    !head.contains(&0) && SEPARATORS.into_iter().any(is_even)
}

/// As [`is_table`], for the rows of a worksheet.
pub fn is_table_of_rows(rows: &[Vec<String>]) -> bool {
    Columns::are_evident(Format::Worksheet, &sample_of_rows(rows))
}

/// Reads more than usual only where the first lines are long.
fn read_head(input: &mut impl Read, head: &mut Vec<u8>) -> io::Result<()> {
    input.take(SAMPLE_BYTES).read_to_end(head)?;
    let line_ends = memchr::memchr2_iter(b'\n', b'\r', head).count();
    if head.len() as u64 == SAMPLE_BYTES && line_ends < 8 {
        input.take(2 * ROW_LIMIT as u64).read_to_end(head)?;
    }
    Ok(())
}

/// How the text is cut into rows and cells, and its first rows.
fn sample(head: &[u8], choice: Option<&ColumnChoice>) -> (Format, Vec<Record>) {
    let last_line_end = memchr::memrchr2(b'\n', b'\r', head);
    let whole_lines = match last_line_end {
        Some(end) if head.len() as u64 >= SAMPLE_BYTES => &head[..end],
        _ => head,
    };
    let cut = |format| {
        let records = RecordReader::new(whole_lines, format).flatten();
        (format, records.take(SAMPLE_ROWS).collect::<Vec<_>>())
    };
    let mut best = cut(Format::Csv(SEPARATORS[0]));
    for &separator in &SEPARATORS[1..] {
        let other = cut(Format::Csv(separator));
        if columns::fit(&other.1, choice) > columns::fit(&best.1, choice) {
            best = other;
        }
    }
    let lines = cut(Format::Epd);
    if !columns::has_named_header(&best.1) && columns::is_list(&lines.1) {
        return lines;
    }
    best
}

fn sample_of_rows(rows: &[Vec<String>]) -> Vec<Record> {
    let records = rows.iter().filter_map(|cells| Record::of_cells(cells));
    records.take(SAMPLE_ROWS).collect()
}
