//! What every reader gives: rows of cells that no longer know where they came from.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use crate::board::Color;

#[derive(Default)]
pub struct Grid<'a> {
    cells: Vec<Cell<'a>>,
    rows: Vec<GridRow>,
}

#[derive(Clone)]
struct GridRow {
    /// The row's number as the user sees it: from 1, and counting the lines that the reader left
    /// out.
    number: usize,
    /// How many cells of the user's row come before this part of it.
    offset: usize,
    cells: Range<usize>,
}

#[derive(Clone, Default)]
pub struct Cell<'a> {
    /// The cell's text, without the spaces and quotes round it.
    pub text: Cow<'a, str>,
    pub number: Option<f64>,
    /// The character that the cell would be in a row of labels.
    pub symbol: Option<u8>,
}

/// A row and a column of a grid, each from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellIndex {
    pub row: usize,
    pub column: usize,
}

/// A cell as a spreadsheet numbers it, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellAddress {
    pub row: usize,
    pub column: usize,
}

/// An 8x8 block of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridBlock {
    pub top: usize,
    pub left: usize,
}

impl<'a> Grid<'a> {
    /// Adds a row while the grid is being read.
    pub fn push_row(&mut self, number: usize, cells: impl IntoIterator<Item = Cell<'a>>) {
        let start = self.cells.len();
        self.cells.extend(cells);
        let cells = start..self.cells.len();
        self.rows.push(GridRow {
            number,
            offset: 0,
            cells,
        });
    }

    /// The grid with its one row of 64 cells cut into eight ranks. Two such rows are a table, whose
    /// header may name the squares in another order.
    pub fn folded(&self) -> Option<Grid<'a>> {
        let mut long_rows = (0..self.height()).filter(|&row| self.row(row).len() >= 64);
        let long = long_rows.next().filter(|_| long_rows.next().is_none())?;
        if self.row(long)[64..]
            .iter()
            .any(|cell| !cell.text.is_empty())
        {
            return None;
        }
        let GridRow { number, cells, .. } = &self.rows[long];
        let rank = |offset| GridRow {
            number: *number,
            offset,
            cells: cells.start + offset..cells.start + offset + 8,
        };
        let mut rows = self.rows.clone();
        rows.splice(long..=long, (0..64).step_by(8).map(rank));
        let cells = self.cells.clone();
        Some(Grid { cells, rows })
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[Cell<'a>] {
        &self.cells
    }

    /// Where a row's cells are among [`Grid::cells`]; none past the last row.
    pub fn row_range(&self, row: usize) -> Range<usize> {
        self.rows.get(row).map_or(0..0, |row| row.cells.clone())
    }

    pub fn row(&self, row: usize) -> &[Cell<'a>] {
        &self.cells[self.row_range(row)]
    }

    pub fn row_number(&self, row: usize) -> usize {
        self.rows.get(row).map_or(0, |row| row.number)
    }

    /// Where a cell is among [`Grid::cells`], if its row is that long.
    pub fn index(&self, at: CellIndex) -> Option<usize> {
        self.row_range(at.row).nth(at.column)
    }

    pub fn cell(&self, at: CellIndex) -> Option<&Cell<'a>> {
        self.row(at.row).get(at.column)
    }

    pub fn indices(&self) -> impl Iterator<Item = CellIndex> {
        (0..self.height())
            .flat_map(|row| (0..self.row(row).len()).map(move |column| CellIndex { row, column }))
    }

    pub fn address(&self, at: CellIndex) -> CellAddress {
        CellAddress {
            row: self.row_number(at.row),
            column: self.rows.get(at.row).map_or(0, |row| row.offset) + at.column + 1,
        }
    }

    /// The side to move, if a cell starts with `White to move` or the like and none contradicts it.
    pub fn stated_turn(&self) -> Option<Color> {
        let is_stated = |color: &Color| {
            let mut rows = (0..self.height()).map(|row| self.row(row));
            rows.any(|row| (0..row.len()).any(|start| gives_move_to(*color, &row[start..])))
        };
        let mut stated = Color::BOTH.into_iter().filter(is_stated);
        stated.next().filter(|_| stated.next().is_none())
    }

    /// Every block worth a look, also those with cells missing, so that a short row can be named.
    pub fn blocks(&self) -> impl Iterator<Item = GridBlock> {
        (0..self.height().saturating_sub(7)).flat_map(|top| {
            let mut widths: [usize; 8] = std::array::from_fn(|row| self.row(top + row).len());
            widths.sort();
            // One column more than most rows have leaves room for labels before rows that are all
            // short.
            let last_left = widths[4].max(9) - 8;
            (0..=last_left).map(move |left| GridBlock { top, left })
        })
    }
}

impl<'a> Cell<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Cell<'a> {
        let text = text.into();
        let number = number(&text);
        let symbol = symbol(&text, number);
        Cell {
            text,
            number,
            symbol,
        }
    }

    /// A cell between spaces, where `1,0` is more likely two squares than a decimal.
    pub fn word(text: impl Into<Cow<'a, str>>) -> Cell<'a> {
        let cell = Cell::new(text);
        if cell.text.contains(',') {
            let text = cell.text;
            return Cell {
                text,
                ..Cell::default()
            };
        }
        cell
    }
}

/// Whether cells begin with `White to move` or the like. Between spaces each word is a cell.
fn gives_move_to(color: Color, cells: &[Cell]) -> bool {
    let texts = cells.iter().take(3).map(|cell| &cell.text);
    let pieces = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    let mut words = pieces.filter(|word| !word.is_empty());
    let mut next_is = |choices: &[&str]| {
        let word = words.next().unwrap_or_default();
        choices.iter().any(|it| it.eq_ignore_ascii_case(word))
    };
    next_is(&[color.name()]) && next_is(&["to"]) && next_is(&["move", "play"])
}

/// Any spelling of a number: `+4`, `-4.0`, `-4,0`, `-4.000e+00`, `−4`.
fn number(text: &str) -> Option<f64> {
    let respelled = || text.replace(['−', '–'], "-").replace(',', ".").parse();
    let plain = text.parse::<i8>().map(f64::from);
    plain.or_else(|_| respelled()).ok()
}

/// The label that a cell would be: `8` for `8`, `8.0`, `8:` and `Rank 8`.
fn symbol(text: &str, number: Option<f64>) -> Option<u8> {
    let after = |word: &str| {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    };
    let rest = ["rank", "file", "#"].into_iter().find_map(after);
    match rest.unwrap_or(text).trim_ascii_start().as_bytes() {
        [symbol] | [symbol, b':' | b')'] => Some(symbol.to_ascii_lowercase()),
        _ => (b'0'..=b'8').find(|digit| number == Some(f64::from(digit - b'0'))),
    }
}

impl GridBlock {
    pub fn corner(self) -> CellIndex {
        CellIndex {
            row: self.top,
            column: self.left,
        }
    }

    pub fn rows(self) -> Range<usize> {
        self.top..self.top + 8
    }

    pub fn columns(self) -> Range<usize> {
        self.left..self.left + 8
    }

    /// The block's 64 cells, in reading order.
    pub fn indices(self) -> impl Iterator<Item = CellIndex> {
        self.rows()
            .flat_map(move |row| self.columns().map(move |column| CellIndex { row, column }))
    }

    pub fn contains(self, at: CellIndex) -> bool {
        self.rows().contains(&at.row) && self.columns().contains(&at.column)
    }
}

impl fmt::Display for CellAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}
