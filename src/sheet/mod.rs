//! A board as people save it: finding the 64 cells, and rewriting only those that change.
//!
//! Every reader (`csv`, `import`, and that of workbooks) gives a `Grid`, in which `find` picks the
//! board. Only a [`Sheet`], the CSV of numbers, is ever written back.

mod alphabet;
mod csv;
mod error;
mod find;
mod grid;
mod import;
mod labels;
#[cfg(test)]
mod properties;
mod warning;

use std::ops::Range;

pub use alphabet::{Alphabet, read_square};
use csv::{Alignment, CsvGrid, FileText, RawCell};
pub use error::{SheetError, UNCALCULATED};
use find::LocatedBoard;
pub use grid::{Cell, CellAddress, Grid};
use import::DIAGRAM_LIMIT;
pub use import::{ImportedBoard, read_worksheet};
pub use warning::{SheetWarning, oddity_in_numbers};

use crate::board::{Board, Color, Piece, Square};

pub const SIZE_LIMIT: usize = 1 << 20;

/// A board file: its bytes, and the board in them.
#[derive(Clone, Debug)]
pub struct Sheet {
    text: FileText,
    separator: u8,
    /// The 64 squares, in the order of the file.
    square_cells: Vec<SquareCell>,
    found: LocatedBoard,
}

/// Where a square is in the file.
#[derive(Clone, Debug)]
struct SquareCell {
    square: Square,
    address: CellAddress,
    span: Range<usize>,
}

/// How a new board file is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Plain,
    /// With a row of files and a column of ranks.
    Labelled,
}

/// What some bytes hold in the way of a board.
#[derive(Debug)]
pub enum BoardSearch {
    /// A board file: CSV of numbers, with any notes round it.
    File(Box<Sheet>),
    /// A board in another form, which can be imported but not written back.
    Diagram(Box<ImportedBoard>),
    /// What looks meant as a board, and its fault. A table of small numbers can look so too.
    Faulty(SheetError),
    /// No board, and what to tell someone who expected one.
    Absent(SheetError),
}

/// Looks for a board in text, whatever else the text holds: a board in a PGN comment is found too.
/// Of input past [`SIZE_LIMIT`], one byte more than that is enough.
pub fn find_board(bytes: &[u8]) -> BoardSearch {
    if bytes.len() > SIZE_LIMIT {
        return match find_board(&bytes[..DIAGRAM_LIMIT]) {
            BoardSearch::File(_) => BoardSearch::Faulty(SheetError::TooLarge),
            BoardSearch::Diagram(_) => BoardSearch::Faulty(SheetError::DiagramTooLarge),
            _ => BoardSearch::Absent(SheetError::TooLarge),
        };
    }
    match FileText::decode(bytes) {
        Ok(text) => find_in_text(&text),
        Err(error) => BoardSearch::Absent(error),
    }
}

fn find_in_text(text: &FileText) -> BoardSearch {
    if let Some(sheet) = Sheet::of(text) {
        return BoardSearch::File(sheet.into());
    }
    let is_conflict_marker = |line: &str| line.starts_with("<<<<<<< ");
    if text.lossy().lines().any(is_conflict_marker) {
        return BoardSearch::Faulty(SheetError::Conflict);
    }
    if has_diagram_past_limit(text) {
        return BoardSearch::Faulty(SheetError::DiagramTooLarge);
    }
    match import::find_in_any_form(text) {
        Ok(found) => BoardSearch::Diagram(Box::new(found.into())),
        Err(SheetError::NoBoard) => BoardSearch::Absent(SheetError::NoBoard),
        Err(error) => BoardSearch::Faulty(error),
    }
}

/// Only the two ends of a long text are searched, since trying all of it in every alphabet and
/// shape would take long.
fn has_diagram_past_limit(text: &FileText) -> bool {
    let bytes = &text.bytes;
    let is_diagram = |end: &[u8]| matches!(find_board(end), BoardSearch::Diagram(_));
    bytes.len() > DIAGRAM_LIMIT
        && (is_diagram(&bytes[..DIAGRAM_LIMIT])
            || is_diagram(&bytes[bytes.len() - DIAGRAM_LIMIT..]))
}

impl From<Sheet> for ImportedBoard {
    fn from(sheet: Sheet) -> ImportedBoard {
        sheet.found.into()
    }
}

impl Sheet {
    fn read(bytes: &[u8]) -> Result<Sheet, SheetError> {
        Sheet::of(&FileText::decode(bytes)?).ok_or(SheetError::NoBoard)
    }

    /// A new sheet and its bytes, with commas and LF.
    pub fn fresh(board: &Board, layout: Layout) -> Result<(Sheet, Vec<u8>), SheetError> {
        const RANK: &str = "0,0,0,0,0,0,0,0\n";
        let empty = match layout {
            Layout::Plain => RANK.repeat(8),
            Layout::Labelled => {
                let ranks: String = (1..=8).rev().map(|rank| format!("{rank},{RANK}")).collect();
                format!(",a,b,c,d,e,f,g,h\n{ranks}")
            }
        };
        Sheet::read(empty.as_bytes())?.rewrite(board)
    }

    /// The sheet by the first separator that finds a board, since a wrong separator finds none.
    fn of(text: &FileText) -> Option<Sheet> {
        text.separators().find_map(|separator| {
            let csv = text.split(separator);
            let found = csv.search(Alphabet::Numbers).outcome.ok()?;
            Some(Sheet {
                text: text.clone(),
                separator,
                square_cells: square_cells(&csv, &found)?,
                found,
            })
        })
    }

    pub fn board(&self) -> &Board {
        &self.found.board
    }

    /// The sheet with `board` in it, and its bytes. Every byte outside the cells that differ stays
    /// as it is.
    pub fn rewrite(&self, board: &Board) -> Result<(Sheet, Vec<u8>), SheetError> {
        let sheet = self.spliced(board);
        let bytes = sheet.text.encode();
        if bytes.len() > SIZE_LIMIT {
            return Err(SheetError::TooLarge);
        }
        let is_bare = !self.has_notes() && !self.found.has_blanks && self.found.labels.count() == 0;
        if is_bare {
            return Ok((sheet, bytes));
        }
        // Among blanks, labels and notes, other pieces could make for another reading.
        match Sheet::of(&sheet.text) {
            Some(read_back) if read_back.board() == board => Ok((read_back, bytes)),
            _ => Err(SheetError::Unwritable),
        }
    }

    fn spliced(&self, board: &Board) -> Sheet {
        let old = &self.text.bytes;
        let changed = self.board().placement().differences(board.placement());
        let columns = self.columns();
        let mut sheet = self.clone();
        sheet.found.board = board.clone();
        let new = &mut sheet.text.bytes;
        new.clear();
        let mut copied = 0;
        for SquareCell { square, span, .. } in &mut sheet.square_cells {
            new.extend(&old[copied..span.start]);
            copied = span.end;
            let (cell, start) = (&old[span.clone()], new.len());
            if changed.contains(*square) {
                let number = board.piece_at(*square).map_or(0, Piece::number);
                new.extend(RawCell::of(cell).with(number, columns));
            } else {
                new.extend(cell);
            }
            *span = start..new.len();
        }
        new.extend(&old[copied..]);
        sheet
    }

    fn columns(&self) -> Alignment {
        let cells = || {
            self.square_cells
                .iter()
                .map(|cell| &self.text.bytes[cell.span.clone()])
        };
        let one_width = cells().map(<[u8]>::len).min() == cells().map(<[u8]>::len).max();
        if one_width && cells().any(|cell| RawCell::of(cell).is_padded()) {
            Alignment::Aligned
        } else {
            Alignment::Ragged
        }
    }

    pub fn is_labelled(&self) -> bool {
        self.found.labels.settle_orientation()
    }

    /// Whether the file holds anything but the board and its labels.
    pub fn has_notes(&self) -> bool {
        self.found.has_notes || self.text.bytes.contains(&b'#')
    }

    /// The side that a cell beside the board says is to move.
    pub fn stated_turn(&self) -> Option<Color> {
        self.found.turn
    }

    /// An edge that is blank but for what may be a note, and that no labels pin down.
    pub fn blank_edge(&self) -> Option<SheetWarning> {
        self.found.loose_edge
    }

    /// Whether the position looks upside down, or numbered another way.
    pub fn oddity(&self) -> Option<SheetWarning> {
        oddity_in_numbers(self.board())
    }

    /// Each square and its cell, in the order of the file.
    pub fn addresses(&self) -> impl Iterator<Item = (Square, CellAddress)> {
        self.square_cells
            .iter()
            .map(|cell| (cell.square, cell.address))
    }

    /// The byte between cells. A space stands for any run of spaces.
    pub fn separator(&self) -> u8 {
        self.separator
    }

    /// The file as text, whatever its encoding.
    pub fn text(&self) -> String {
        self.text.lossy().into()
    }

    pub fn is_utf_16(&self) -> bool {
        self.text.utf_16.is_some()
    }
}

fn square_cells(csv: &CsvGrid, found: &LocatedBoard) -> Option<Vec<SquareCell>> {
    let cell = |at| {
        Some(SquareCell {
            square: found.square(at),
            address: csv.grid.address(at),
            span: csv.spans[csv.grid.index(at)?].clone(),
        })
    };
    found.block.indices().map(cell).collect()
}
