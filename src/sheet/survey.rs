//! A grid as it reads in one alphabet: which cells are squares, labels and words.

use super::alphabet::{Alphabet, Value};
use super::grid::{Block, Cell, Grid, Spot};
use super::labels::Labels;
use crate::board::{Color, Role};

pub struct Survey<'a> {
    pub grid: &'a Grid<'a>,
    pub alphabet: Alphabet,
    pub labels: Labels<'a>,
    /// One for each cell of the grid.
    values: Vec<Value>,
    /// The column of each row's first word.
    first_words: Vec<Option<usize>>,
}

/// How many cells there are of each kind.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub written_squares: usize,
    pub blanks: usize,
    pub slips: usize,
    pub texts: usize,
    pub labels: usize,
}

impl<'a> Survey<'a> {
    pub fn of(grid: &'a Grid<'a>, alphabet: Alphabet) -> Survey<'a> {
        let labels = Labels::of(grid);
        let mut values: Vec<Value> = grid
            .cells()
            .iter()
            .map(|cell| alphabet.value(cell))
            .collect();
        // Rank numbers and the letter b are no pieces.
        for index in labels.spots().filter_map(|spot| grid.index(spot)) {
            values[index] = Value::Label;
        }
        let first_word = |row| {
            values[grid.row_range(row)]
                .iter()
                .position(|value| value.is_word())
        };
        let first_words = (0..grid.height()).map(first_word).collect();
        Survey {
            grid,
            alphabet,
            labels,
            values,
            first_words,
        }
    }

    pub fn row(&self, row: usize) -> &[Value] {
        &self.values[self.grid.row_range(row)]
    }

    /// Nothing, where the row is too short.
    pub fn value(&self, spot: Spot) -> Option<Value> {
        self.row(spot.row).get(spot.column).copied()
    }

    pub fn is_square(&self, spot: Spot) -> bool {
        matches!(self.value(spot), Some(Value::Blank | Value::Square(_)))
    }

    pub fn is_written_square(&self, spot: Spot) -> bool {
        self.value(spot).is_some_and(Value::is_written_square)
    }

    pub fn is_blank(&self, spot: Spot) -> bool {
        self.value(spot) == Some(Value::Blank)
    }

    pub fn is_king(&self, spot: Spot, color: Color) -> bool {
        self.value(spot) == Some(Value::Square(Some(color.piece(Role::King))))
    }

    pub fn has_words(&self, row: usize) -> bool {
        self.first_words[row].is_some()
    }

    /// Whether a cell comes after a word or right before one, as in `Mate in,2` and `1,e4,e5`.
    pub fn has_caption(&self, spot: Spot) -> bool {
        self.first_words[spot.row].is_some_and(|word| word <= spot.column + 1)
    }

    pub fn tally(&self, block: Block) -> Tally {
        let rank = |row| self.row(row).iter().skip(block.left).take(8);
        Tally::of(block.rows().flat_map(rank))
    }

    pub fn tally_all(&self) -> Tally {
        Tally::of(&self.values)
    }

    /// The side that a cell says is to move, unless another cell contradicts it.
    pub fn stated_turn(&self) -> Option<Color> {
        let is_stated = |color: &Color| {
            let rows = (0..self.grid.height()).filter(|&row| self.has_words(row));
            rows.map(|row| self.grid.row(row)).any(|cells| {
                // Between spaces, each word is a cell.
                let mut stretches = cells.windows(1).chain(cells.windows(3));
                stretches.any(|cells| gives_move_to(*color, cells))
            })
        };
        let mut stated = Color::BOTH.into_iter().filter(is_stated);
        stated.next().filter(|_| stated.next().is_none())
    }
}

fn gives_move_to(color: Color, cells: &[Cell]) -> bool {
    let words = || cells.iter().flat_map(|cell| cell.text.split_whitespace());
    let bare = |word: &str| word.trim_matches(['.', ',', '!', '(', ')']).to_lowercase();
    let says = |verb| words().map(bare).eq([color.name(), "to", verb]);
    says("move") || says("play")
}

impl Tally {
    pub fn of<'v>(values: impl IntoIterator<Item = &'v Value>) -> Tally {
        let mut tally = Tally::default();
        values.into_iter().for_each(|value| match value {
            Value::Square(_) => tally.written_squares += 1,
            Value::Blank => tally.blanks += 1,
            Value::Slip => tally.slips += 1,
            Value::Text => tally.texts += 1,
            Value::Label => tally.labels += 1,
        });
        tally
    }

    pub fn words(self) -> usize {
        self.slips + self.texts
    }
}
