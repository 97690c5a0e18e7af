//! The table with a row a position.

use std::io;

use super::Entry;
use super::cells::Cells;
use super::output::Output;
use crate::board::{Board, Piece, Placement, Square, Squares};
use crate::pgn::Replay;
use crate::rules::{Move, Position};

pub fn columns() -> Vec<String> {
    let squares = (0..8)
        .rev()
        .flat_map(Squares::rank)
        .map(|square| square.to_string());
    let before = ["ply", "turn"].map(String::from);
    let after = ["san", "uci", "score", "fen"].map(String::from);
    before.into_iter().chain(squares).chain(after).collect()
}

/// A row is much like the one before it, so its parts are kept and copied.
pub struct Rows {
    opening: Cells,
    ranks: [Cells; 8],
    /// What `ranks` shows.
    placement: Placement,
    score: Cells,
    closing: Cells,
    fen: Vec<u8>,
    names: [String; 64],
}

impl Rows {
    /// In the format of `blank`, which has no cells yet.
    pub fn new(blank: &Cells) -> Rows {
        let board = Board::empty();
        let mut rows = Rows {
            opening: blank.clone(),
            ranks: std::array::repeat(blank.clone()),
            placement: board.placement(),
            score: blank.clone(),
            closing: blank.clone(),
            fen: Vec::new(),
            names: std::array::from_fn(|index| Square::from_index(index).to_string()),
        };
        (0..8).for_each(|rank| rows.write_rank(&board, rank));
        rows
    }

    /// The moves are made a second time: only now is the game known to be good.
    pub fn print(&mut self, entry: &Entry, replay: &Replay, output: &mut Output) -> io::Result<()> {
        for run in [&mut self.opening, &mut self.score, &mut self.closing] {
            run.bytes.clear();
        }
        self.opening.begin_row(entry.number);
        self.score.score(replay.result);
        entry.add_tags(&mut self.closing);
        self.closing.end_row();

        let mut position = replay.start.clone();
        for (ply, &mv) in replay.moves.iter().enumerate() {
            self.row(ply, &mut position, Some(mv), &mut output.cells);
            output.flush_if_full()?;
        }
        self.row(replay.moves.len(), &mut position, None, &mut output.cells);
        Ok(())
    }

    /// Makes the `next` move too, which its SAN needs anyway.
    fn row(&mut self, ply: usize, position: &mut Position, next: Option<Move>, cells: &mut Cells) {
        self.show(position.board());
        cells.copy(&self.opening);
        cells.number("ply", ply);
        cells.notation("turn", |out| out.extend(position.side().name().bytes()));
        for rank in self.ranks.iter().rev() {
            cells.copy(rank);
        }
        self.fen.clear();
        position.write_fen(&mut self.fen);
        if let Some(mv) = next {
            cells.notation("san", |out| position.make_writing_san(mv, out));
            cells.notation("uci", |out| mv.write(out));
        } else {
            cells.empty("san");
            cells.empty("uci");
        }
        cells.copy(&self.score);
        cells.notation("fen", |out| out.extend_from_slice(&self.fen));
        cells.copy(&self.closing);
    }

    fn show(&mut self, board: &Board) {
        let placement = board.placement();
        let mut changed = placement.differences(self.placement);
        self.placement = placement;
        while let Some(square) = changed.first() {
            self.write_rank(board, square.rank());
            changed = changed - Squares::rank(square.rank());
        }
    }

    fn write_rank(&mut self, board: &Board, rank: u8) {
        let cells = &mut self.ranks[usize::from(rank)];
        cells.bytes.clear();
        for square in Squares::rank(rank) {
            let number = board.piece_at(square).map_or(0, Piece::number);
            cells.number(&self.names[square.index()], number);
        }
    }
}
