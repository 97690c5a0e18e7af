//! Reading CSV as a grid, and putting another number in a cell's bytes.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::alphabet::{Alphabet, GridCellKind};
use super::error::SheetError;
use super::find::{self, Search};
use super::grid::{Cell, Grid};
use super::labels::names_files;
use crate::text::without_byte_order_mark;

const SEPARATORS: [u8; 4] = *b",;\t ";

/// A file's bytes, or their UTF-8 if it is UTF-16. Notes are never decoded, so any 8-bit encoding
/// will do.
#[derive(Clone, Debug)]
pub struct FileText {
    pub bytes: Vec<u8>,
    pub utf_16: Option<&'static Encoding>,
}

/// A text, split at one separator. Empty lines and `#` comment lines are left out.
#[derive(Default)]
pub struct CsvGrid<'a> {
    pub grid: Grid<'a>,
    /// The bytes of each of the grid's cells.
    pub spans: Vec<Range<usize>>,
    open_quote: Option<OpenQuote<'a>>,
}

/// A quote that is never closed.
#[derive(Clone, Copy)]
struct OpenQuote<'a> {
    row: usize,
    swallowed: &'a [u8],
}

impl FileText {
    pub fn decode(bytes: &[u8]) -> Result<FileText, SheetError> {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let utf_16 = marked.filter(|&encoding| encoding != UTF_8);
        let bytes = match utf_16 {
            None => bytes.to_vec(),
            Some(encoding) => {
                let decoded = encoding.decode_without_bom_handling_and_without_replacement(bytes);
                decoded.ok_or(SheetError::NotText)?.into_owned().into()
            }
        };
        if bytes.contains(&0) {
            return Err(SheetError::NotText);
        }
        Ok(FileText { bytes, utf_16 })
    }

    pub fn encode(&self) -> Vec<u8> {
        let to_bytes = match self.utf_16 {
            None => return self.bytes.clone(),
            Some(encoding) if encoding == UTF_16BE => u16::to_be_bytes,
            Some(_) => u16::to_le_bytes,
        };
        let text = String::from_utf8_lossy(&self.bytes);
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    /// What follows the byte-order mark.
    pub fn body(&self) -> &[u8] {
        without_byte_order_mark(&self.bytes)
    }

    pub fn lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.body())
    }

    /// The separator in Excel's `sep=` line, and the usual ones that occur.
    pub fn separators(&self) -> impl Iterator<Item = u8> {
        let declared = match *self.body() {
            [b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..] => Some(separator),
            _ => None,
        };
        let occurs = |separator: &u8| self.body().contains(separator);
        declared
            .into_iter()
            .chain(SEPARATORS.into_iter().filter(occurs))
    }

    /// A space as `separator` means any run of them.
    pub fn split(&self, separator: u8) -> CsvGrid<'_> {
        let text = &self.bytes;
        let mut csv = CsvGrid::default();
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        // Only the spans are wanted, but the reader needs somewhere to unquote into.
        let mut unquoted = [0; 256];
        let mut row: Vec<Range<usize>> = Vec::new();
        let mut row_number = 1;
        let mut position = text.len() - self.body().len();
        // A cell begins with the padding before its field, if spaces separate.
        let (mut cell_start, mut field_start) = (position, position);
        loop {
            let (result, read, _) = reader.read_field(&text[position..], &mut unquoted);
            position += read;
            let ends_row = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
                ReadFieldResult::End => return csv,
            };
            // The reader takes the byte that ends a field with it, and line ends it skipped before
            // it.
            let is_cut_off = read == 0;
            let end = position - usize::from(!is_cut_off);
            while row.is_empty() && cell_start < end && matches!(text[cell_start], b'\r' | b'\n') {
                row_number += usize::from(!text[..=cell_start].ends_with(b"\r\n"));
                cell_start += 1;
            }
            let field = text[field_start..end].trim_ascii();
            field_start = position;
            let is_padding = separator == b' ' && field.is_empty();
            if !is_padding {
                row.push(cell_start..end);
                cell_start = position;
            }
            if is_cut_off && RawCell::of(field).text.starts_with(b"\"") {
                csv.open_quote = Some(OpenQuote {
                    row: row_number,
                    swallowed: field,
                });
            }
            if ends_row {
                csv.add_row(text, &row, row_number, separator);
                row.clear();
                row_number += 1;
                cell_start = position;
            }
        }
    }
}

impl<'a> CsvGrid<'a> {
    pub fn search(&self, alphabet: Alphabet) -> Search {
        let mut search = find::search(&self.grid, alphabet);
        if let (Err(error), Some(quote)) = (&mut search.outcome, self.open_quote) {
            *error = SheetError::UnclosedQuote(quote.row);
        }
        search
    }

    /// The complaint about an open quote, if eight rows of numbers lie behind it.
    pub fn swallowed_board(&self) -> Option<SheetError> {
        let quote = self.open_quote?;
        let is_numeric = |line: &&[u8]| {
            line.iter().any(u8::is_ascii_digit) && !line.iter().any(u8::is_ascii_alphabetic)
        };
        let lines = quote.swallowed.split(|byte| matches!(byte, b'\r' | b'\n'));
        (lines.filter(is_numeric).count() >= 8).then_some(SheetError::UnclosedQuote(quote.row))
    }

    fn add_row(&mut self, text: &'a [u8], spans: &[Range<usize>], number: usize, separator: u8) {
        let cell = |span: &Range<usize>| cell(&text[span.clone()], separator);
        let cells: Vec<Cell> = spans.iter().map(cell).collect();
        let Some(first) = cells.first() else { return };
        let is_empty_line = cells.len() == 1 && first.text.is_empty();
        if is_empty_line || is_comment(first) && !is_header(&cells) {
            return;
        }
        // NumPy writes its header behind a `#`.
        let skipped = usize::from(first.text == "#" && separator == b' ');
        self.spans.extend_from_slice(&spans[skipped..]);
        self.grid.push_row(number, cells.into_iter().skip(skipped));
    }
}

fn cell(raw: &[u8], separator: u8) -> Cell<'_> {
    let text = String::from_utf8_lossy(RawCell::of(raw).text);
    match separator {
        b' ' => Cell::word(text),
        _ => Cell::new(text),
    }
}

/// `#REF!` is a bad cell, not a comment.
fn is_comment(first: &Cell) -> bool {
    first.text == "#"
        || first.text.starts_with('#') && Alphabet::Numbers.kind(first) == GridCellKind::Text
}

fn is_header(cells: &[Cell]) -> bool {
    let last_eight = &cells[cells.len().saturating_sub(8)..];
    names_files(cells)
        || last_eight
            .iter()
            .filter_map(|cell| cell.symbol)
            .eq(*b"01234567")
}

/// A cell's bytes: its text, and the spaces and quotes round it.
pub struct RawCell<'a> {
    before: &'a [u8],
    pub text: &'a [u8],
    after: &'a [u8],
}

/// Whether the cells of a file are padded to one width.
#[derive(Clone, Copy, PartialEq)]
pub enum Alignment {
    Aligned,
    Ragged,
}

impl<'a> RawCell<'a> {
    pub fn of(raw: &'a [u8]) -> RawCell<'a> {
        let Ok(whole) = str::from_utf8(raw) else {
            return RawCell {
                before: b"",
                text: raw,
                after: b"",
            };
        };
        let indent = |text: &str| text.len() - text.trim_start().len();
        let after_quote = whole.trim().strip_prefix('"');
        let (start, text) = match after_quote.and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) => (indent(whole) + 1 + indent(quoted), quoted.trim()),
            None => (indent(whole), whole.trim()),
        };
        RawCell {
            before: &raw[..start],
            text: text.as_bytes(),
            after: &raw[start + text.len()..],
        }
    }

    pub fn is_padded(&self) -> bool {
        self.before.ends_with(b" ") || self.after.starts_with(b" ")
    }

    /// The cell with another number in it. Padding gives or takes the difference in width,
    /// and in aligned columns so does a cell that was too full to have any.
    pub fn with(&self, number: i8, columns: Alignment) -> Vec<u8> {
        let text = number.to_string();
        let is_space = |byte: &&u8| **byte == b' ';
        let left = self.before.iter().rev().take_while(is_space).count();
        let right = self.after.iter().take_while(is_space).count();
        let old_width = String::from_utf8_lossy(self.text).chars().count();
        let padding = if columns == Alignment::Aligned || self.is_padded() {
            (left + old_width + right).saturating_sub(text.len())
        } else {
            0
        };
        let is_left_aligned = right > 0 && left <= 1;
        let new_left = if is_left_aligned {
            left.min(padding)
        } else {
            padding.saturating_sub(right)
        };
        [
            &self.before[..self.before.len() - left],
            &b" ".repeat(new_left),
            text.as_bytes(),
            &b" ".repeat(padding - new_left),
            &self.after[right..],
        ]
        .concat()
    }
}
