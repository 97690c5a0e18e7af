//! A board as 64 cells and as the first field of a FEN. A move changes little of either, so the
//! text is kept and mended. Writing the ranks anew took a quarter of the time of `positions`.

use super::cells::{Cells, RowFormat};
use crate::board::{Bitboard, Board, Placement, Square};
use crate::notation::write_rank;

#[derive(Clone)]
pub struct Squares {
    /// In the order of the board file.
    pub cells: Cells,
    /// Where each cell's number would start if none had a minus sign.
    starts: Vec<usize>,
    /// A bit for each cell that has one.
    negative: u64,
    /// By rank, each with the slash that follows it.
    letters: [Vec<u8>; 8],
    /// What the text shows.
    placement: Placement,
}

/// From a8 to h1.
pub fn in_file_order() -> impl Iterator<Item = Square> {
    (0..8).rev().flat_map(Bitboard::rank)
}

impl Squares {
    pub fn new(format: RowFormat) -> Squares {
        let board = Board::empty();
        let mut squares = Squares {
            cells: Cells::new(format),
            starts: Vec::new(),
            negative: 0,
            letters: Default::default(),
            placement: board.placement(),
        };
        for square in in_file_order() {
            squares.cells.number(&square.to_string(), 0);
            squares.starts.push(squares.cells.bytes.len() - 1);
        }
        (0..8).for_each(|rank| squares.set_letters(&board, rank));
        squares
    }

    pub fn show(&mut self, board: &Board) {
        let mut changed = board.placement().differences(self.placement);
        self.placement = board.placement();
        for square in changed {
            self.set_cell(square, self.placement.number_at(square));
        }
        while let Some(square) = changed.first() {
            self.set_letters(board, square.rank());
            changed = changed - Bitboard::rank(square.rank());
        }
    }

    pub fn write_letters(&self, out: &mut Vec<u8>) {
        self.letters.iter().rev().for_each(|rank| out.extend(rank));
    }

    fn set_cell(&mut self, square: Square, number: i8) {
        let index = 8 * (7 - square.rank()) + square.file();
        let bit = 1 << index;
        let signs_before = (self.negative & (bit - 1)).count_ones() as usize;
        let start = self.starts[usize::from(index)] + signs_before;
        let text = &mut self.cells.bytes;
        if self.negative & bit != 0 {
            text.remove(start);
            self.negative -= bit;
        }
        text[start] = b'0' + number.unsigned_abs();
        if number < 0 {
            text.insert(start, b'-');
            self.negative += bit;
        }
    }

    fn set_letters(&mut self, board: &Board, rank: u8) {
        let letters = &mut self.letters[usize::from(rank)];
        letters.clear();
        write_rank(board, rank, letters);
    }
}
