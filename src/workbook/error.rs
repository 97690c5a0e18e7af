//! Why a workbook cannot be read.

use crate::sheet::{SheetError, UNCALCULATED};
use crate::text::{listing, quote};

#[derive(Debug, thiserror::Error)]
pub enum WorkbookError {
    #[error("the workbook is larger than the limit of 16 MiB")]
    TooLarge,
    #[error("unpacked, the workbook is larger than the limit of 256 MiB")]
    TooLargeUnpacked,
    #[error(
        "the workbook spans more than the limit of 2 million cells; \
         delete those far from the board, or copy the board to a new workbook"
    )]
    TooManyCells,
    #[error("the workbook is encrypted; save a copy without a password")]
    Encrypted,
    #[error(
        "this is a damaged workbook, or none that can be read ({0}); save it again as .xlsx or .ods"
    )]
    Damaged(String),
    #[error(
        "there is no sheet {}; the workbook has {}",
        quote(wanted),
        names(sheets)
    )]
    NoSuchSheet { wanted: String, sheets: Vec<String> },
    #[error("several sheets hold boards: {}", names(.0))]
    SeveralBoards(Vec<String>),
    #[error(
        "no sheet holds a board, which is 8 rows of 8 numbers from -6 to 6, or of piece letters"
    )]
    NoBoard,
    #[error("several sheets hold tables: {}", names(.0))]
    SeveralTables(Vec<String>),
    #[error("no sheet holds a table with a column of positions or of moves")]
    NoTable,
    #[error("no sheet holds a board, but some formulas have no result: {UNCALCULATED}")]
    Uncalculated,
    #[error("sheet {}: {error}", quote(sheet))]
    Sheet { sheet: String, error: SheetError },
}

impl WorkbookError {
    /// For `map_err`: what a library has against the file.
    pub(super) fn damaged(cause: impl ToString) -> WorkbookError {
        WorkbookError::Damaged(quote(&cause.to_string()))
    }
}

fn names(sheets: &[String]) -> String {
    listing(sheets.iter().map(|name| quote(name)), "and")
}
