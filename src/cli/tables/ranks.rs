//! A board as 64 cells and as the first field of a FEN. A move changes a rank or two, so each
//! rank is kept as text.

use std::array;

use super::cells::Cells;
use crate::board::{Board, Piece, Placement, Square, Squares};
use crate::notation::write_rank;

/// `,"a8":-4` is the longest.
const CELL: usize = 8;
/// From -6 to 6.
const NUMBERS: usize = 13;

pub struct Ranks {
    /// Rank 8 first.
    ranks: [Rank; 8],
    /// What `ranks` shows.
    placement: Placement,
    /// Every cell that can occur, by square and piece number.
    cells: [[Snippet<CELL>; NUMBERS]; 64],
    scratch: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Rank {
    cells: Snippet<{ 8 * CELL }>,
    /// With the slash that follows.
    letters: Snippet<16>,
}

/// Up to `N` bytes. To copy all `N` and cut off the rest is quicker than to copy just those.
#[derive(Clone, Copy)]
struct Snippet<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl Ranks {
    /// In the format of `blank`, which has no cells yet.
    pub fn new(blank: &Cells) -> Ranks {
        let cell = |square: usize, number: usize| {
            let mut cell = blank.clone();
            cell.number(&Square::from_index(square).to_string(), number as i8 - 6);
            Snippet::of(&cell.bytes)
        };
        let unwritten = Rank {
            cells: Snippet::of(&[]),
            letters: Snippet::of(&[]),
        };
        let board = Board::empty();
        let mut ranks = Ranks {
            ranks: [unwritten; 8],
            placement: board.placement(),
            cells: array::from_fn(|square| array::from_fn(|number| cell(square, number))),
            scratch: Vec::new(),
        };
        (0..8).for_each(|rank| ranks.rewrite(&board, rank));
        ranks
    }

    pub fn show(&mut self, board: &Board) {
        let placement = board.placement();
        let mut changed = placement.differences(self.placement);
        self.placement = placement;
        while let Some(square) = changed.first() {
            self.rewrite(board, square.rank());
            changed = changed - Squares::rank(square.rank());
        }
    }

    pub fn write_cells(&self, out: &mut Vec<u8>) {
        self.ranks.iter().for_each(|rank| rank.cells.write(out));
    }

    pub fn write_letters(&self, out: &mut Vec<u8>) {
        self.ranks.iter().for_each(|rank| rank.letters.write(out));
    }

    fn rewrite(&mut self, board: &Board, rank: u8) {
        let kept = &mut self.ranks[usize::from(7 - rank)];
        self.scratch.clear();
        for file in 0..8 {
            let square = Square::at(file, rank);
            let number = board.piece_at(square).map_or(0, Piece::number);
            self.cells[square.index()][(number + 6) as usize].write(&mut self.scratch);
        }
        kept.cells = Snippet::of(&self.scratch);
        self.scratch.clear();
        write_rank(board, rank, &mut self.scratch);
        kept.letters = Snippet::of(&self.scratch);
    }
}

impl<const N: usize> Snippet<N> {
    fn of(text: &[u8]) -> Snippet<N> {
        let mut bytes = [0; N];
        bytes[..text.len()].copy_from_slice(text);
        let length = text.len();
        Snippet { bytes, length }
    }

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }
}
