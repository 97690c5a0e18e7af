//! The table with a row a position.

use std::path::Path;

use super::cells::{Cells, TagColumns};
use super::output::Output;
use super::squares::{Squares, in_file_order};
use super::{Listing, Printer, no_tail};
use crate::cli::console::Console;
use crate::cli::error::{Exit, Result};
use crate::cli::grammar::PositionsOptions;
use crate::pgn::MoveNotes;
use crate::rules::{Move, Position};
use crate::source::{EntryText, SourceError};

const NOTE_COLUMNS: [&str; 3] = ["clock", "eval", "comment"];

/// A row is much like the one before it, so its parts are kept and copied.
#[derive(Clone)]
struct PositionRows {
    has_notes: bool,
    tags: TagColumns,
    opening: Cells,
    squares: Squares,
    score: Cells,
    closing: Cells,
    /// The FEN's fields after the first.
    state: Vec<u8>,
}

pub fn print_positions(path: &Path, options: PositionsOptions, console: &Console) -> Result<Exit> {
    let listing = Listing::open(path, &options.listing, &[], console)?;
    let mut columns = Vec::from(["ply", "turn"].map(String::from));
    columns.extend(in_file_order().map(|square| square.to_string()));
    columns.extend(["san", "uci", "score", "fen"].map(String::from));
    if options.notes {
        columns.extend(NOTE_COLUMNS.map(String::from));
    }
    let tags = &options.listing.tags;
    let blank = Cells::new(listing.format);
    let rows = PositionRows {
        has_notes: options.notes,
        tags: TagColumns::after(&columns, tags, listing.format),
        opening: blank.clone(),
        squares: Squares::new(listing.format),
        score: blank.clone(),
        closing: blank,
        state: Vec::new(),
    };
    let header = listing.header(columns.iter().chain(tags));
    listing.print(&header, move || rows.clone(), no_tail)
}

impl Printer for PositionRows {
    /// The moves are made a second time: only then is the game known to be good.
    fn print(&mut self, entry: &EntryText, output: &mut Output) -> Result<(), SourceError> {
        let replay = entry.replay(|_| {})?;
        let annotated = self.has_notes.then(|| entry.import(None));
        let annotated = annotated.transpose()?;
        for run in [&mut self.opening, &mut self.score, &mut self.closing] {
            run.bytes.clear();
        }
        self.opening.begin_row(entry.number);
        self.score.score(replay.result);
        self.tags.write(entry, &mut self.closing);
        self.closing.end_row();

        let mut position = replay.start;
        for ply in 0..=replay.moves.len() {
            let cells = &mut output.cells;
            self.begin_row(ply, &mut position, replay.moves.get(ply).copied(), cells);
            if let Some(game) = &annotated {
                let notes = game.moves.get(ply).map(|it| MoveNotes::of(&it.annotations));
                write_notes(&notes.unwrap_or_default(), cells);
            }
            cells.copy(&self.closing);
            output.flush_if_full();
        }
        output.warn(entry.number, replay.warnings);
        Ok(())
    }
}

impl PositionRows {
    /// Makes the `next` move too, which its SAN needs anyway.
    fn begin_row(
        &mut self,
        ply: usize,
        position: &mut Position,
        next: Option<Move>,
        cells: &mut Cells,
    ) {
        self.squares.show(position.board());
        cells.copy(&self.opening);
        cells.number("ply", ply);
        cells.notation("turn", |out| out.extend(position.side().name().as_bytes()));
        cells.copy(&self.squares.cells);
        self.state.clear();
        position.write_state(position.en_passant(), &mut self.state);
        if let Some(mv) = next {
            cells.notation("san", |out| position.make_writing_san(mv, out));
            cells.notation("uci", |out| mv.write(out));
        } else {
            cells.empty("san");
            cells.empty("uci");
        }
        cells.copy(&self.score);
        cells.notation("fen", |out| {
            self.squares.write_letters(out);
            out.extend(&self.state);
        });
    }
}

fn write_notes(notes: &MoveNotes, cells: &mut Cells) {
    let [clock, eval, comment] = NOTE_COLUMNS;
    cells.measure(clock, notes.clock.as_deref());
    cells.measure(eval, notes.eval.as_deref());
    cells.text(comment, notes.comment.as_deref());
}
