//! The table with a row a position.

use std::io::{self, Write};

use super::Entry;
use super::cells::{Cells, Format};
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
    names: [String; 64],
}

impl Rows {
    pub fn new(format: Format) -> Rows {
        let (blank, board) = (Cells::new(format), Board::empty());
        let mut rows = Rows {
            opening: blank.clone(),
            ranks: std::array::repeat(blank.clone()),
            placement: board.placement(),
            score: blank.clone(),
            closing: blank,
            names: std::array::from_fn(|index| Square::from_index(index).to_string()),
        };
        (0..8).for_each(|rank| rows.write_rank(&board, rank));
        rows
    }

    /// The moves are made a second time: only now is the game known to be good.
    pub fn print(
        &mut self,
        entry: &Entry,
        replay: &Replay,
        output: &mut Output<impl Write, impl FnMut(String)>,
    ) -> io::Result<()> {
        for run in [&mut self.opening, &mut self.score, &mut self.closing] {
            run.bytes.clear();
        }
        self.opening.begin_row(entry.number);
        self.score.score(replay.result);
        entry.add_tags(&mut self.closing);
        self.closing.end_row();

        let mut position = replay.start.clone();
        for (ply, &mv) in replay.moves.iter().enumerate() {
            self.row(ply, &position, Some(mv), &mut output.cells);
            position.make(mv);
            output.flush_if_full()?;
        }
        self.row(replay.moves.len(), &position, None, &mut output.cells);
        Ok(())
    }

    fn row(&mut self, ply: usize, position: &Position, next: Option<Move>, cells: &mut Cells) {
        self.show(position.board());
        cells.copy(&self.opening);
        cells.number("ply", ply);
        cells.notation("turn", |out| out.extend(position.side().name().bytes()));
        for rank in self.ranks.iter().rev() {
            cells.copy(rank);
        }
        if let Some(mv) = next {
            cells.notation("san", |out| out.extend(position.san(mv).bytes()));
            cells.notation("uci", |out| out.extend(mv.to_string().bytes()));
        } else {
            cells.empty("san");
            cells.empty("uci");
        }
        cells.copy(&self.score);
        cells.notation("fen", |out| out.extend(position.fen().bytes()));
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
