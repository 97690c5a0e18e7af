//! Cutting a table, whose columns are known, into rows.

use std::io::Read;
use std::sync::Arc;
use std::{iter, vec};

use super::columns::Columns;
use super::error::TableError;
use super::record::{Record, RecordReader};
use super::row::Row;
use crate::pgn::{Decoded, Encoding};

/// The rows of a table, in bounded memory. A bad row is a row like any other, until it is asked
/// for its game. An error of the input is the last item.
pub struct TableReader<R> {
    records: Records<R>,
    columns: Arc<Columns>,
    rows_read: usize,
}

enum Records<R> {
    Text(Box<RecordReader<Decoded<R>>>),
    Worksheet(vec::IntoIter<Vec<String>>),
    Ended,
}

impl<R: Read> TableReader<R> {
    /// Reads CSV, or lines of FEN or EPD, from their beginning. The input needs no buffer of its own.
    pub fn of_text(input: R, encoding: Encoding, columns: Columns) -> Result<Self, TableError> {
        let records = RecordReader::new(encoding.open(input), columns.format);
        TableReader::past_header(Records::Text(records.into()), columns)
    }

    pub fn of_worksheet(rows: Vec<Vec<String>>, columns: Columns) -> Result<Self, TableError> {
        TableReader::past_header(Records::Worksheet(rows.into_iter()), columns)
    }

    pub fn columns(&self) -> &Arc<Columns> {
        &self.columns
    }

    fn past_header(mut records: Records<R>, columns: Columns) -> Result<Self, TableError> {
        for _ in 0..columns.rows_above {
            records.next().transpose()?;
        }
        Ok(TableReader {
            records,
            columns: Arc::new(columns),
            rows_read: 0,
        })
    }
}

impl<R: Read> Iterator for TableReader<R> {
    type Item = Result<Row, TableError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut record = self.records.next()?;
        if let Some(sheet) = &self.columns.score_sheet {
            let rest = iter::from_fn(|| self.records.next());
            record = sheet.gather(iter::once(record).chain(rest));
            self.records = Records::Ended;
        }
        self.rows_read += 1;
        Some(record.map(|record| Row::new(self.rows_read, record, Arc::clone(&self.columns))))
    }
}

impl<R: Read> Records<R> {
    fn next(&mut self) -> Option<Result<Record, TableError>> {
        let record = match self {
            Records::Text(reader) => reader.next(),
            Records::Worksheet(rows) => rows.find_map(|cells| Record::of_cells(&cells)).map(Ok),
            Records::Ended => None,
        };
        if matches!(record, Some(Err(_))) {
            *self = Records::Ended;
        }
        record
    }
}
