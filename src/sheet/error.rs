//! Why a file is not a board, and what to do about it.

use std::fmt;

use super::cell::Value;
use super::find::Block;
use super::grid::Grid;
use crate::board::Square;
use crate::text::{counted, quote_bytes};

const CROPPED: &str = "Spreadsheets crop blank rows and columns at the edges, and filling them in could move pieces: \
                       write 0 on empty squares, or add the labels a-h and 8-1";

#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("the file is larger than the limit of 1 MiB for a board")]
    TooLarge,
    #[error(
        "this is a workbook (.xlsx, .xls or .ods), not CSV; save it from the spreadsheet as CSV"
    )]
    Workbook,
    #[error("this is PGN, not a board; `boardedit board.csv import` takes it")]
    Pgn,
    #[error("this is not text, or is UTF-16 without a byte-order mark; save it as CSV in UTF-8")]
    NotText,
    #[error(
        "the file holds no board: it needs 8 rows of 8 numbers from -6 to 6, between commas, semicolons, tabs or spaces"
    )]
    NoBoard,
    #[error("a quote opens in row {0} and is never closed; close or delete it")]
    UnclosedQuote(usize),
    #[error("the board has only {}, and needs 8. {CROPPED}", counted(*.0, "row"))]
    FewRows(usize),
    #[error("row {row} has only {} of the board's 8. {CROPPED}", counted(*cells, "cell"))]
    ShortRow { row: usize, cells: usize },
    #[error("{place} ({square}): {text} is not a piece; {advice}")]
    BadCell {
        place: Place,
        square: Square,
        text: String,
        advice: &'static str,
    },
    #[error(
        "the board could start at {} or at {}. Delete any extra row, column or board, \
         and mark the one board with 0 on its empty squares or with the labels a-h and 8-1", .0[0], .0[1]
    )]
    Ambiguous([Place; 2]),
    #[error(
        "{0} holds a piece number outside the 8x8 board, so it is unclear where the board is. \
         Delete it, or move it away from the board with a word beside it, or add the labels a-h and 8-1"
    )]
    Stray(Place),
    #[error("the labels on opposite sides of the board disagree; make them the same")]
    LabelsDisagree,
    #[error(
        "the file letters in row {0} do not line up with an 8x8 board; write a-h in order, right above its columns"
    )]
    BadFiles(usize),
    #[error(
        "the rank numbers in column {0} are incomplete or out of order; write 8 to 1 beside the board's 8 rows"
    )]
    BadRanks(usize),
    #[error(
        "the labels do not settle which way round the board is; \
         label both the files (a-h) and the ranks (8-1), right beside it, or neither"
    )]
    HalfLabelled,
    #[error(
        "with this change the file could not be read back as the same board; write 0 on empty squares, and keep other numbers apart"
    )]
    Unwritable,
}

/// A cell as a spreadsheet numbers it.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    row: usize,
    column: usize,
}

impl Place {
    pub fn of(grid: &Grid, row: usize, column: usize) -> Place {
        Place {
            row: grid.row_number(row),
            column: column + 1,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

pub fn too_small(grid: &Grid) -> SheetError {
    let has_numbers = grid
        .cells()
        .any(|(.., cell)| matches!(cell.value, Value::Square(_)));
    match grid.unclosed_quote {
        Some(row) => SheetError::UnclosedQuote(row),
        None if has_numbers => SheetError::FewRows(
            (0..grid.height())
                .filter(|&row| !is_heading(grid, row))
                .count(),
        ),
        None => SheetError::NoBoard,
    }
}

/// Explains the first cell of the likeliest block that is no square.
pub fn bad_cell(
    grid: &Grid,
    block: Block,
    row: usize,
    column: usize,
    square: Square,
) -> SheetError {
    let cells = || {
        block
            .places()
            .filter_map(|(row, column)| grid.row(row).get(column))
    };
    let letters = cells()
        .filter(|cell| grid.spelling(cell).names_a_piece())
        .count();
    let headings = block.rows().filter(|&row| is_heading(grid, row)).count();
    let has_numbers = cells().any(|cell| matches!(cell.value, Value::Square(_)));
    let at_edge = row == block.top || row == block.top + 7;
    if let Some(row) = grid
        .unclosed_quote
        .filter(|_| block.top + 8 == grid.height())
    {
        return SheetError::UnclosedQuote(row);
    } else if !has_numbers && letters < 2 {
        return SheetError::NoBoard;
    } else if at_edge && is_heading(grid, row) && letters < 2 {
        return SheetError::FewRows(8 - headings);
    }
    let Some(cell) = grid.row(row).get(column) else {
        return SheetError::ShortRow {
            row: grid.row_number(row),
            cells: column - block.left,
        };
    };
    let spelling = grid.spelling(cell);
    let renamed = |text: &[u8]| {
        text.ends_with(b".1") || text.ends_with(b"_2") || text.starts_with(b"Unnamed: ")
    };
    let advice = if spelling.names_a_piece() || letters > 1 {
        "use -6 to 6, not letters: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king, negative for Black, 0 empty"
    } else if row == block.top
        && grid
            .row(row)
            .iter()
            .any(|cell| renamed(grid.spelling(cell).text))
    {
        "it looks as if a program took the first rank for a header and renamed its repeated values. \
         Read the original again without a header (pandas: header=None; Miller: --implicit-csv-header)"
    } else {
        "use -6 to 6"
    };
    SheetError::BadCell {
        place: Place::of(grid, row, column),
        square,
        text: quote_bytes(spelling.text),
        advice,
    }
}

/// A number outside the block may be what is left of its rank labels.
pub fn stray(grid: &Grid, block: Block, row: usize, column: usize) -> SheetError {
    let stands = |digit| {
        block.rows().any(|row| {
            grid.row(row)
                .get(column)
                .is_some_and(|cell| cell.symbol == Some(digit))
        })
    };
    if (b'1'..=b'8').filter(|&digit| stands(digit)).count() >= 6 {
        SheetError::BadRanks(column + 1)
    } else {
        SheetError::Stray(Place::of(grid, row, column))
    }
}

/// A row of labels, or of words alone.
fn is_heading(grid: &Grid, row: usize) -> bool {
    let count = |wanted: fn(Value) -> bool| {
        grid.row(row)
            .iter()
            .filter(|cell| wanted(cell.value))
            .count()
    };
    count(|value| value == Value::Label) >= 8
        || count(|value| matches!(value, Value::Square(_))) == 0
            && count(|value| value == Value::Text) > 0
}
