//! Finding the board in a grid, by one principle.
//!
//! The board is the 8x8 block that labels enclose or, failing that, the one that
//! holds the most piece numbers. There must be only one such block, all its cells
//! must be squares, and no number that might belong to it may be left outside.

use std::cmp::Reverse;
use std::ops::Range;

use super::SheetError;
use super::cell::Value;
use super::error::{self, Place};
use super::grid::Grid;
use super::labels::{Labels, Margins};
use crate::board::{Color, Role};

/// An 8x8 block of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub top: usize,
    pub left: usize,
}

/// How much a block looks like the board. Fields compare in order, and more is better.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
struct Likeness {
    enclosed_by_labels: bool,
    numbers: usize,
    labelled_sides: usize,
    /// A mistyped square must draw the block to it, or a block beside it would be read in silence.
    slips: usize,
    faults: Reverse<usize>,
}

impl Block {
    /// Its cells' rows and columns in the grid, in reading order.
    pub fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..64).map(move |index| (self.top + index / 8, self.left + index % 8))
    }

    pub fn rows(self) -> Range<usize> {
        self.top..self.top + 8
    }

    pub fn columns(self) -> Range<usize> {
        self.left..self.left + 8
    }
}

pub fn find(grid: &mut Grid) -> Result<(Block, Margins), SheetError> {
    let labels = Labels::mark(grid);
    let mut best: Option<(Likeness, Block)> = None;
    let mut rival = None;
    for block in blocks(grid) {
        let likeness = likeness(grid, block, labels.around(grid, block));
        match best {
            Some((most, _)) if likeness < most => {}
            Some((most, _)) if likeness == most => rival = Some(block),
            _ => (best, rival) = (Some((likeness, block)), None),
        }
    }
    let (_, block) = best.ok_or_else(|| error::too_small(grid))?;
    let margins = labels.around(grid, block);
    if let Some(row) = labels.overruled(grid, block, margins) {
        return Err(SheetError::BadFiles(grid.row_number(row)));
    }
    if let Some((row, column)) = block
        .places()
        .find(|&(row, column)| !is_square(grid.value(row, column)))
    {
        return Err(error::bad_cell(
            grid,
            block,
            row,
            column,
            margins.orientation()?(row - block.top, column - block.left),
        ));
    }
    if let Some(row) = short_rank(grid, block) {
        return Err(SheetError::ShortRow {
            row: grid.row_number(row),
            cells: 7,
        });
    }
    if let Some(rival) = rival {
        if margins.count() < 2
            && block
                .places()
                .all(|(row, column)| grid.value(row, column) == Some(Value::Blank))
        {
            return Err(SheetError::NoBoard);
        }
        return Err(SheetError::Ambiguous(
            [block, rival].map(|block| Place::of(grid, block.top, block.left)),
        ));
    }
    match if margins.count() == 2 {
        overflow(grid, block)
    } else {
        stray_number(grid, block)
    } {
        Some((row, column)) => Err(error::stray(grid, block, row, column)),
        None => Ok((block, margins)),
    }
}

/// Every block worth a look, also those with cells missing, so that a short row can be named.
fn blocks(grid: &Grid) -> impl Iterator<Item = Block> {
    (0..grid.height().saturating_sub(7)).flat_map(|top| {
        let mut widths: [usize; 8] = std::array::from_fn(|row| grid.row(top + row).len());
        widths.sort();
        // One column more than most rows have leaves room for labels before rows that are all short.
        (0..=widths[4].max(9) - 8).map(move |left| Block { top, left })
    })
}

fn likeness(grid: &Grid, block: Block, margins: Margins) -> Likeness {
    let (mut numbers, mut slips, mut blanks) = (0, 0, 0);
    for cell in (0..8).flat_map(|row| grid.row(block.top + row).iter().skip(block.left).take(8)) {
        numbers += usize::from(matches!(cell.value, Value::Square(_)));
        slips += usize::from(cell.value == Value::Slip);
        blanks += usize::from(cell.value == Value::Blank);
    }
    let labelled_sides = margins.count();
    match labelled_sides {
        // Two labelled boards tie, whatever they hold.
        2 => Likeness {
            enclosed_by_labels: true,
            numbers: 0,
            labelled_sides,
            slips: 0,
            faults: Reverse(0),
        },
        _ => Likeness {
            enclosed_by_labels: false,
            numbers,
            labelled_sides,
            slips,
            faults: Reverse(64 - numbers - blanks),
        },
    }
}

fn is_square(value: Option<Value>) -> bool {
    matches!(value, Some(Value::Blank | Value::Square(_)))
}

/// Where rows end in a separator or a note, a rank typed a cell short ends in the board's only kind of blank.
fn short_rank(grid: &Grid, block: Block) -> Option<usize> {
    let mut blanks = block
        .places()
        .filter(|&(row, column)| grid.value(row, column) == Some(Value::Blank))
        .peekable();
    let (row, _) = *blanks.peek()?;
    let others_go_on = block.rows().any(|row| grid.row(row).len() > block.left + 8);
    (others_go_on && blanks.all(|(row, column)| grid.row(row).len() == column + 1)).then_some(row)
}

/// Labels settle where the board is, but not which cell of a rank that runs past them is the one too many.
fn overflow(grid: &Grid, block: Block) -> Option<(usize, usize)> {
    let column = block.left + 8;
    let filled = |row| !matches!(grid.value(row, column), None | Some(Value::Blank));
    let is_own_column = block.rows().all(filled) || block.top.checked_sub(1).is_some_and(filled);
    let shortest = block.rows().map(|row| grid.row(row).len()).min()?;
    let mut numbers = block
        .rows()
        .filter(|&row| matches!(grid.value(row, column), Some(Value::Square(_))));
    numbers
        .find(|&row| !is_own_column || grid.row(row).len() > shortest && block.rows().all(filled))
        .map(|row| (row, column))
}

/// A piece number outside an unlabelled block that cannot be told from part of a board.
fn stray_number(grid: &Grid, block: Block) -> Option<(usize, usize)> {
    let outside = || {
        let numbers = grid
            .cells()
            .filter(|(.., cell)| matches!(cell.value, Value::Square(_)));
        numbers.filter(|&(row, column, _)| {
            !(block.rows().contains(&row) && block.columns().contains(&column))
        })
    };
    let prolongs_rank = |row, column| {
        block.rows().contains(&row) && (column + 1 == block.left || column == block.left + 8)
    };
    let adds_rank = |row, column| {
        block.columns().contains(&column) && (row + 1 == block.top || row == block.top + 8)
    };
    let is_word = |value| matches!(value, Value::Text | Value::Slip);
    let has_words: Vec<bool> = (0..grid.height())
        .map(|row| grid.row(row).iter().any(|cell| is_word(cell.value)))
        .collect();
    let is_full = block
        .places()
        .all(|(row, column)| grid.value(row, column) != Some(Value::Blank));
    let king = |color: Color| {
        outside().find(|(.., cell)| cell.value == Value::Square(Some(color.piece(Role::King))))
    };

    // Words in its row make a number part of a note, and so does distance from a board that lacks nothing.
    let loose = outside().find(|&(row, column, _)| {
        prolongs_rank(row, column) || !has_words[row] && (!is_full || adds_rank(row, column))
    });
    // Two kings are a second board, whatever stands beside them.
    loose
        .or_else(|| king(Color::White).and(king(Color::Black)))
        .map(|(row, column, _)| (row, column))
}
