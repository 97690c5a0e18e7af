//! Cutting text into rows of cells, each of which knows its bytes.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::cell::{Spelling, Value};

pub struct Grid<'a> {
    text: &'a [u8],
    cells: Vec<Cell>,
    rows: Vec<Row>,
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
        let mut grid = Grid { text, cells: Vec::new(), rows: Vec::new() };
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
            while cell_start < end && grid.cells.len() == row_start && matches!(text[cell_start], b'\r' | b'\n') {
                number += usize::from(!text[..=cell_start].ends_with(b"\r\n"));
                cell_start += 1;
            }
            let (value, symbol) = Spelling::of(&text[cell_start..end]).read();
            let is_padding = separator == b' ' && text[cell_start..end].trim_ascii().is_empty();
            if !is_padding {
                grid.cells.push(Cell { span: cell_start as u32..end as u32, value, symbol });
            }
            if !is_padding || record_end {
                cell_start = position;
            }
            if record_end {
                number += 1;
                grid.end_row(row_start, number);
                row_start = grid.cells.len();
            }
        }
    }

    fn end_row(&mut self, start: usize, number: usize) {
        let is_aside = match &self.cells[start..] {
            [] | [Cell { value: Value::Blank, .. }] => true,
            cells @ [first, ..] => {
                cells.len() < 8 && first.value != Value::Slip && self.spelling(first).text.starts_with(b"#")
            }
        };
        if is_aside {
            self.cells.truncate(start);
        } else {
            self.rows.push(Row { number, cells: start..self.cells.len() });
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// A row's cells; none past the last row.
    pub fn row(&self, row: usize) -> &[Cell] {
        self.rows.get(row).map_or(&[], |row| &self.cells[row.cells.clone()])
    }

    pub fn row_number(&self, row: usize) -> usize {
        self.rows.get(row).map_or(0, |row| row.number)
    }

    pub fn value(&self, row: usize, column: usize) -> Option<Value> {
        self.row(row).get(column).map(|cell| cell.value)
    }

    /// Every cell with its row and column.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, &Cell)> {
        (0..self.height())
            .flat_map(|row| self.row(row).iter().enumerate().map(move |(column, cell)| (row, column, cell)))
    }

    pub fn spelling(&self, cell: &Cell) -> Spelling<'a> {
        Spelling::of(&self.text[cell.span()])
    }

    pub fn mark_label(&mut self, row: usize, column: usize) {
        self.cells[self.rows[row].cells.start + column].value = Value::Label;
    }

    /// The number of the row in which a quote opens and swallows the rest of the file.
    pub fn unclosed_quote(&self) -> Option<usize> {
        let last = self.text[self.cells.last()?.span()].trim_ascii_start();
        let unclosed = last.starts_with(b"\"") && memchr::memchr_iter(b'"', last).count() % 2 == 1;
        unclosed.then(|| self.row_number(self.height() - 1))
    }
}
