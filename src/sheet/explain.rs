//! Saying why the likeliest block is no board.

use super::alphabet::Alphabet;
use super::error::SheetError;
use super::grid::{Block, Cell, Spot};
use super::survey::{Survey, Tally};
use crate::board::Square;
use crate::text::quote;

const NOT_LETTERS: &str = "use -6 to 6, not letters: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king, \
                           negative for Black, 0 empty";
const RENAMED: &str = "it looks as if a program took the first rank for a header and renamed its repeated values. \
                       Read the original again without a header (pandas: header=None; Miller: --implicit-csv-header)";

/// Explains a grid of fewer than eight rows.
pub fn too_small(survey: &Survey) -> SheetError {
    let ranks = (0..survey.grid.height()).filter(|&row| !is_heading(survey, row));
    SheetError::FewRows(ranks.count())
}

/// Explains the first cell of a block that is no square.
pub fn bad_cell(survey: &Survey, block: Block, spot: Spot, square: Square) -> SheetError {
    let at_edge = spot.row == block.top || spot.row == block.top + 7;
    if at_edge && is_heading(survey, spot.row) {
        let ranks = block.rows().filter(|&row| !is_heading(survey, row));
        return SheetError::FewRows(ranks.count());
    }
    let Some(cell) = survey.grid.cell(spot) else {
        return SheetError::ShortRow {
            row: survey.grid.row_number(spot.row),
            cells: spot.column - block.left,
        };
    };
    let was_header = spot.row == block.top && survey.grid.row(spot.row).iter().any(is_renamed);
    let advice = match survey.alphabet {
        Alphabet::Numbers if Alphabet::of(cell).is_some() => NOT_LETTERS,
        Alphabet::Numbers if was_header => RENAMED,
        alphabet => alphabet.advice(),
    };
    SheetError::BadCell {
        place: survey.grid.place(spot),
        square,
        text: quote(&cell.text),
        advice,
    }
}

/// A number outside the block may be what is left of its rank labels.
pub fn stray(survey: &Survey, block: Block, spot: Spot) -> SheetError {
    let symbol = |row| survey.grid.cell(Spot { row, ..spot })?.symbol;
    let stands = |digit: &u8| block.rows().any(|row| symbol(row) == Some(*digit));
    if (b'1'..=b'8').filter(stands).count() >= 6 {
        SheetError::BadRanks(spot.column + 1)
    } else {
        SheetError::Stray(survey.grid.place(spot))
    }
}

/// As pandas and Miller tell apart columns of the same name.
fn is_renamed(cell: &Cell) -> bool {
    cell.text.ends_with(".1") || cell.text.ends_with("_2") || cell.text.starts_with("Unnamed: ")
}

/// A row of labels, or of words alone.
fn is_heading(survey: &Survey, row: usize) -> bool {
    let tally = Tally::of(survey.row(row));
    tally.labels >= 8 || tally.written_squares == 0 && tally.texts > 0
}
