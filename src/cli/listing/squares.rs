//! A board as 64 cells and as the first field of a FEN. A move changes little of either, so the
//! text is kept and mended. Writing the ranks anew took a quarter of the time of `positions`.

use std::array;

use super::cells::RowFormat;
use crate::board::{Bitboard, Board, Placement, Square};
use crate::fields::{Value, in_file_order};
use crate::notation::FenRank;
use crate::rules::Position;

#[derive(Clone)]
pub struct Squares {
    /// In the order of the board file, each after its comma and key.
    cells: Vec<u8>,
    /// The same for a row that has no position.
    missing: Vec<u8>,
    /// Where each cell's number would start if none had a minus sign.
    starts: Vec<usize>,
    /// A bit for each cell that has one.
    negative: u64,
    ranks: [FenRank; 8],
    /// What the text shows.
    placement: Placement,
}

impl Squares {
    pub fn new(format: RowFormat) -> Squares {
        let board = Board::empty();
        let mut squares = Squares {
            cells: Vec::new(),
            missing: Vec::new(),
            starts: Vec::new(),
            negative: 0,
            ranks: array::from_fn(|rank| FenRank::of(&board, rank as u8)),
            placement: board.placement(),
        };
        for square in in_file_order() {
            let key = format.key(&square.to_string());
            squares.cells.extend(&key);
            squares.starts.push(squares.cells.len());
            squares.cells.push(b'0');
            squares.missing.extend(&key);
            format.write(&Value::Missing, &mut squares.missing);
        }
        squares
    }

    /// For rows that begin with the squares.
    pub fn drop_first_comma(&mut self) {
        self.cells.remove(0);
        self.missing.remove(0);
        self.starts.iter_mut().for_each(|start| *start -= 1);
    }

    pub fn write_cells(&mut self, board: &Board, out: &mut Vec<u8>) {
        self.show(board);
        out.extend_from_slice(&self.cells);
    }

    pub fn write_missing(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.missing);
    }

    pub fn write_fen(&mut self, position: &Position, out: &mut Vec<u8>) {
        self.show(position.board());
        for rank in self.ranks.iter().rev() {
            rank.write(out);
        }
        position.write_state(position.en_passant(), out);
    }

    #[inline]
    fn show(&mut self, board: &Board) {
        if board.placement() != self.placement {
            self.mend(board);
        }
    }

    fn mend(&mut self, board: &Board) {
        let mut changed = board.placement().differences(self.placement);
        self.placement = board.placement();
        for square in changed {
            self.set_cell(square, self.placement.number_at(square));
        }
        while let Some(square) = changed.first() {
            self.ranks[usize::from(square.rank())] = FenRank::of(board, square.rank());
            changed = changed - Bitboard::rank(square.rank());
        }
    }

    fn set_cell(&mut self, square: Square, number: i8) {
        let index = 8 * (7 - square.rank()) + square.file();
        let bit = 1 << index;
        let signs_before = (self.negative & (bit - 1)).count_ones() as usize;
        let start = self.starts[usize::from(index)] + signs_before;
        let text = &mut self.cells;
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
}
