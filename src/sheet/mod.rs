//! A board file as people save it: finding the 64 cells, and rewriting only those that change.

mod cell;
mod error;
mod find;
mod grid;
mod labels;

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use cell::{Spelling, Value};
pub use error::SheetError;
use grid::Grid;
use labels::Margins;

use crate::board::{Board, Color, Piece, Square, Squares};

pub const SIZE_LIMIT: usize = 1 << 20;

const SEPARATORS: [u8; 4] = *b",;\t ";
const UTF_8_BOM: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Debug)]
pub struct Sheet {
    /// The file's bytes, or their UTF-8 if it is UTF-16. Notes are never decoded, so any 8-bit encoding will do.
    text: Vec<u8>,
    utf_16: Option<&'static Encoding>,
    /// Each square and its bytes in `text`, in the order of the file.
    cells: Vec<(Square, Range<usize>)>,
    board: Board,
    blank: Squares,
    margins: Margins,
    has_notes: bool,
}

impl Sheet {
    pub fn read(bytes: &[u8]) -> Result<Sheet, SheetError> {
        if bytes.len() > SIZE_LIMIT {
            return Err(SheetError::TooLarge);
        } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(SheetError::Workbook);
        } else if bytes
            .strip_prefix(UTF_8_BOM)
            .unwrap_or(bytes)
            .starts_with(b"[Event \"")
        {
            return Err(SheetError::Pgn);
        }
        let utf_16 = Encoding::for_bom(bytes)
            .map(|(encoding, _)| encoding)
            .filter(|&encoding| encoding != UTF_8);
        let decoded = utf_16
            .map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes));
        let decoded = decoded
            .map(|text| text.ok_or(SheetError::NotText))
            .transpose()?;
        let text = decoded.as_deref().map_or(bytes, str::as_bytes);
        if text.contains(&0) {
            return Err(SheetError::NotText);
        }

        // A wrong separator finds no board. If all fail, the one that found the most numbers knows best why.
        let (start, separators) = preamble(text);
        let mut likeliest = (0, SheetError::NoBoard);
        for separator in separators {
            let mut grid = Grid::split(text, start, separator);
            match Sheet::of(text, &mut grid) {
                Ok(sheet) => return Ok(Sheet { utf_16, ..sheet }),
                Err(error) => {
                    let numbers = grid
                        .cells()
                        .filter(|(.., cell)| !matches!(cell.value, Value::Blank | Value::Text))
                        .count();
                    let says_more =
                        matches!(likeliest.1, SheetError::NoBoard) || numbers > likeliest.0;
                    if says_more && !matches!(error, SheetError::NoBoard) {
                        likeliest = (numbers, error);
                    }
                }
            }
        }
        Err(likeliest.1)
    }

    /// A new sheet and its bytes: commas and LF, and if `labelled` a row of files and a column of ranks.
    pub fn fresh(board: &Board, labelled: bool) -> Result<(Sheet, Vec<u8>), SheetError> {
        let mut empty = String::from(if labelled { ",a,b,c,d,e,f,g,h\n" } else { "" });
        for rank in (1..=8).rev() {
            empty.extend(labelled.then(|| format!("{rank},")));
            empty += "0,0,0,0,0,0,0,0\n";
        }
        Sheet::read(empty.as_bytes())?.rewrite(board)
    }

    fn of(text: &[u8], grid: &mut Grid) -> Result<Sheet, SheetError> {
        let (block, margins) = find::find(grid)?;
        let square_at = margins.orientation()?;
        let (mut cells, mut board, mut blank) =
            (Vec::with_capacity(64), Board::empty(), Squares::NONE);
        for (row, column) in block.places() {
            let (cell, square) = (
                &grid.row(row)[column],
                square_at(row - block.top, column - block.left),
            );
            cells.push((square, cell.span()));
            match cell.value {
                Value::Square(Some(piece)) => board.insert(square, piece),
                Value::Blank => blank = blank.with(square),
                _ => {}
            }
        }
        let written = grid
            .cells()
            .filter(|(.., cell)| !matches!(cell.value, Value::Blank | Value::Label))
            .count();
        let has_notes = written > 64 - blank.len() || text.contains(&b'#');
        Ok(Sheet {
            text: text.to_vec(),
            utf_16: None,
            cells,
            board,
            blank,
            margins,
            has_notes,
        })
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// This sheet with `board` in it, and its bytes. Every byte outside the cells that differ stays as it is.
    pub fn rewrite(&self, board: &Board) -> Result<(Sheet, Vec<u8>), SheetError> {
        let sheet = self.spliced(board);
        let bytes = match sheet.utf_16 {
            None => sheet.text.clone(),
            Some(encoding) => {
                let to_bytes = if encoding == UTF_16BE {
                    u16::to_be_bytes
                } else {
                    u16::to_le_bytes
                };
                String::from_utf8_lossy(&sheet.text)
                    .encode_utf16()
                    .flat_map(to_bytes)
                    .collect()
            }
        };
        // A file that we could not read again is not written. That takes blanks, or something round the board.
        let at_risk = self.has_notes || self.margins.count() > 0 || !self.blank.is_empty();
        if bytes.len() > SIZE_LIMIT {
            Err(SheetError::TooLarge)
        } else if at_risk && !Sheet::read(&bytes).is_ok_and(|read| read.board == *board) {
            Err(SheetError::Unwritable)
        } else {
            Ok((sheet, bytes))
        }
    }

    fn spliced(&self, board: &Board) -> Sheet {
        let spelling = |span: &Range<usize>| Spelling::of(&self.text[span.clone()]);
        let aligned = self
            .cells
            .iter()
            .all(|(_, span)| span.len() == self.cells[0].1.len())
            && self
                .cells
                .iter()
                .any(|(_, span)| spelling(span).is_padded());
        let (changed, numbers) = (
            self.board.placement().differences(board.placement()),
            numbers(board),
        );
        let (mut text, mut cells, mut copied) = (
            Vec::with_capacity(self.text.len() + 64),
            Vec::with_capacity(64),
            0,
        );
        for (square, span) in &self.cells {
            text.extend(&self.text[copied..span.start]);
            let start = text.len();
            if changed.contains(*square) {
                text.extend(spelling(span).with(numbers[square.index()], aligned));
            } else {
                text.extend(&self.text[span.clone()]);
            }
            cells.push((*square, start..text.len()));
            copied = span.end;
        }
        text.extend(&self.text[copied..]);
        Sheet {
            text,
            cells,
            board: board.clone(),
            blank: self.blank - changed,
            ..*self
        }
    }

    pub fn is_labelled(&self) -> bool {
        self.margins.count() == 2 && self.margins.name_ranks()
    }

    /// Whether the file holds anything but the board and its labels.
    pub fn has_notes(&self) -> bool {
        self.has_notes
    }

    /// An edge that is all blank and that no labels pin down.
    pub fn blank_edge(&self) -> Option<&'static str> {
        let ranks = [(Squares::rank(7), "rank 8"), (Squares::rank(0), "rank 1")]
            .map(|edge| (edge, self.margins.down));
        let files = [(Squares::file(0), "file a"), (Squares::file(7), "file h")]
            .map(|edge| (edge, self.margins.across));
        let mut edges = ranks.into_iter().chain(files);
        edges
            .find(|&((edge, _), labels)| labels.is_none() && (edge - self.blank).is_empty())
            .map(|((_, name), _)| name)
    }

    /// Whether two sizeable armies stand, on average, well behind each other.
    pub fn looks_upside_down(&self) -> bool {
        let mean_rank = |color| {
            let pieces = self.board.color(color);
            (pieces.len() >= 5).then(|| {
                pieces.map(|square| f32::from(square.rank())).sum::<f32>() / pieces.len() as f32
            })
        };
        let ranks = mean_rank(Color::White).zip(mean_rank(Color::Black));
        ranks.is_some_and(|(white, black)| white > black + 2.0)
    }
}

/// Each square's number, from a walk of the piece list.
fn numbers(board: &Board) -> [i8; 64] {
    let mut numbers = [0; 64];
    board
        .list()
        .iter()
        .for_each(|(square, piece)| numbers[square.index()] = Piece::number(piece));
    numbers
}

/// Where the rows start, past a byte-order mark and Excel's `sep=` line, and the separators to try.
fn preamble(text: &[u8]) -> (usize, Vec<u8>) {
    let body = text.strip_prefix(UTF_8_BOM).unwrap_or(text);
    let declared = match *body {
        [b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..] => Some(separator),
        _ => None,
    };
    let present = SEPARATORS
        .into_iter()
        .filter(|separator| body.contains(separator));
    (
        text.len() - body.len(),
        declared.into_iter().chain(present).collect(),
    )
}
