//! A sheet's filled cells, and the grid that they make.

use std::collections::{BTreeMap, BTreeSet};

use calamine::Data;

use super::WorkbookError;
use crate::sheet::{Cell, Grid};

/// For all the sheets that are read, with the blank cells between the filled ones.
pub const CELL_LIMIT: usize = 2_000_000;
/// More than any square, label or message needs.
const KEPT_CHARS: usize = 80;
/// A longer cell is text, even if it is padding for the most part.
const SEEN_BYTES: usize = 1024;
/// How far a board can reach into the blank rows beside a filled one.
const REACH: u32 = 7;

/// A row and a column, each from 0.
pub type Address = (u32, u32);

#[derive(Default)]
pub struct Worksheet {
    cells: BTreeMap<Address, String>,
}

/// How many more cells may be read.
pub struct Budget(usize);

impl Budget {
    pub fn new() -> Budget {
        Budget(CELL_LIMIT)
    }

    pub fn spend(&mut self, cells: usize) -> Result<(), WorkbookError> {
        let left = self.0.checked_sub(cells);
        self.0 = left.ok_or(WorkbookError::TooManyCells)?;
        Ok(())
    }
}

impl Worksheet {
    pub fn set(&mut self, address: Address, value: &Data) -> Result<(), WorkbookError> {
        let text = match value {
            // Its number counts days, and is no piece.
            Data::DateTime(_) => "a date".into(),
            _ => value.to_string(),
        };
        self.set_text(address, &text)
    }

    pub fn set_text(&mut self, address: Address, text: &str) -> Result<(), WorkbookError> {
        let (head, rest) = text.split_at(text.floor_char_boundary(SEEN_BYTES));
        let mut kept: String = head.trim().chars().take(KEPT_CHARS).collect();
        if !rest.is_empty() {
            kept += "...";
        }
        if !kept.is_empty() {
            self.cells.insert(address, kept);
        }
        if self.cells.len() > CELL_LIMIT {
            return Err(WorkbookError::TooManyCells);
        }
        Ok(())
    }

    /// A long run of blank rows is cut short, so that a cell far below costs nothing.
    pub fn grid(&self, budget: &mut Budget) -> Result<Grid<'_>, WorkbookError> {
        let mut filled: Vec<u32> = self.cells.keys().map(|&(row, _)| row).collect();
        filled.dedup();
        let near = |&row: &u32| row.saturating_sub(REACH)..=row;
        let rows: BTreeSet<u32> = filled.iter().flat_map(near).collect();
        let last_column = self.cells.keys().map(|&(_, column)| column).max();
        let last_column = last_column.unwrap_or(0);
        budget.spend(rows.len().saturating_mul(last_column as usize + 1))?;

        let mut grid = Grid::default();
        for row in rows {
            let cell = |column| match self.cells.get(&(row, column)) {
                Some(text) => Cell::new(text.as_str()),
                None => Cell::default(),
            };
            grid.push_row(row as usize + 1, (0..=last_column).map(cell));
        }
        Ok(grid)
    }
}
