//! Cutting text into rows of cells, each of which knows its bytes.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::cell::{Spelling, Value};

pub struct Grid<'a> {
    text: &'a [u8],
    cells: Vec<Cell>,
    rows: Vec<Row>,
    /// The number of the row in which a quote opens and swallows the rest of the file.
    pub unclosed_quote: Option<usize>,
}

pub struct Cell {
    span: Range<u32>,
    pub value: Value,
    /// The character that it would be in a row of labels.
    pub symbol: Option<u8>,
}

struct Row {
    /// As a spreadsheet shows it: from 1, and counting the lines that are left out here.
    number: usize,
    cells: Range<usize>,
}

impl Cell {
    pub fn span(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }
}

impl<'a> Grid<'a> {
    /// Splits `text` from `start` on. A space as `separator` means any run of them.
    /// Empty lines and `#` comment lines are left out.
    pub fn split(text: &'a [u8], start: usize, separator: u8) -> Grid<'a> {
        let mut grid = Grid {
            text,
            cells: Vec::new(),
            rows: Vec::new(),
            unclosed_quote: None,
        };
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        // Only the spans are wanted, but the reader needs somewhere to unquote into.
        let mut unquoted = [0; 256];
        let (mut cell_start, mut position, mut row_start, mut number) = (start, start, 0, 0);
        loop {
            let (result, read, _) = reader.read_field(&text[position..], &mut unquoted);
            position += read;
            let record_end = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
                ReadFieldResult::End => return grid,
            };
            // The reader takes the byte that ends a field with it, and line ends it skipped before it.
            let end = position - usize::from(read > 0);
            while cell_start < end
                && grid.cells.len() == row_start
                && matches!(text[cell_start], b'\r' | b'\n')
            {
                number += usize::from(!text[..=cell_start].ends_with(b"\r\n"));
                cell_start += 1;
            }
            let spelling = Spelling::of(&text[cell_start..end]);
            // Between spaces, `1,0` is more likely two squares than a decimal.
            let value = if separator == b' ' && spelling.text.contains(&b',') {
                Value::Text
            } else {
                spelling.value()
            };
            let is_padding = separator == b' ' && text[cell_start..end].trim_ascii().is_empty();
            if !is_padding {
                grid.cells.push(Cell {
                    span: cell_start as u32..end as u32,
                    value,
                    symbol: spelling.symbol(),
                });
            }
            if !is_padding || record_end {
                cell_start = position;
            }
            if record_end {
                number += 1;
                // Only a field that the file's end cut off was ended by no byte.
                let unclosed = read == 0 && spelling.text.starts_with(b"\"");
                grid.unclosed_quote = unclosed.then_some(number);
                grid.end_row(row_start, number, separator);
                row_start = grid.cells.len();
            }
        }
    }

    fn end_row(&mut self, start: usize, number: usize, separator: u8) {
        let cells = &self.cells[start..];
        let first = cells
            .first()
            .map_or(&b""[..], |first| self.spelling(first).text);
        // `#REF!` is a bad cell, and a header is one even behind a `#`.
        let is_comment = first == b"#" || first.starts_with(b"#") && cells[0].value == Value::Text;
        let is_header = names_files(cells)
            || cells
                .iter()
                .rev()
                .take(8)
                .filter_map(|cell| cell.symbol)
                .eq(*b"76543210");
        if cells.len() <= 1 && first.is_empty() || is_comment && !is_header {
            self.cells.truncate(start);
        } else {
            let start = start + usize::from(first == b"#" && separator == b' ');
            self.rows.push(Row {
                number,
                cells: start..self.cells.len(),
            });
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// A row's cells; none past the last row.
    pub fn row(&self, row: usize) -> &[Cell] {
        self.rows
            .get(row)
            .map_or(&[], |row| &self.cells[row.cells.clone()])
    }

    pub fn row_number(&self, row: usize) -> usize {
        self.rows.get(row).map_or(0, |row| row.number)
    }

    pub fn value(&self, row: usize, column: usize) -> Option<Value> {
        self.row(row).get(column).map(|cell| cell.value)
    }

    /// Every cell with its row and column.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, &Cell)> {
        (0..self.height()).flat_map(|row| {
            self.row(row)
                .iter()
                .enumerate()
                .map(move |(column, cell)| (row, column, cell))
        })
    }

    pub fn spelling(&self, cell: &Cell) -> Spelling<'a> {
        Spelling::of(&self.text[cell.span()])
    }

    pub fn mark_label(&mut self, row: usize, column: usize) {
        self.cells[self.rows[row].cells.start + column].value = Value::Label;
    }
}

/// Whether most of the letters a to h stand in these cells, in whatever order.
pub fn names_files(cells: &[Cell]) -> bool {
    (b'a'..=b'h')
        .filter(|&letter| cells.iter().any(|cell| cell.symbol == Some(letter)))
        .count()
        >= 6
}
