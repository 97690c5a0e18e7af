//! What a job hands to the writer: text, and the events that belong at places in it.

use std::mem;

use super::cells::{Cells, RowFormat};
use crate::cli::console::Diagnostic;
use crate::cli::error::{CliError, Exit};
use crate::game::Notice;
use crate::source::SourceError;
use crate::warning::Warning;

/// What a pipe holds on Linux.
const CHUNK: usize = 64 << 10;
/// For the row that fills a chunk.
const SLACK: usize = 4 << 10;

#[derive(Default)]
pub struct Chunk {
    pub text: Vec<u8>,
    /// Each with the length that the text had then.
    pub events: Vec<(usize, Event)>,
    /// How many games have been dealt with, and about how many bytes of the input they took.
    pub games: u64,
    pub bytes_read: u64,
}

pub enum Event {
    /// About the game of that number.
    Diagnostic(usize, Diagnostic),
    /// A game has a problem, which its row tells.
    Failed(Exit, Option<String>),
    /// A bad game has a row with its problem in it.
    Listed(SourceError),
    /// A bad game has no row.
    LeftOut(SourceError),
    /// The input cannot be read on.
    Unreadable(SourceError),
    /// No later game could fare better, so the listing ends here.
    Fatal(CliError),
    /// Text for after the last game.
    Kept(String),
}

pub struct Output<'a> {
    pub cells: Cells,
    chunk: Chunk,
    send: &'a mut dyn FnMut(Chunk),
}

impl<'a> Output<'a> {
    pub fn new(format: RowFormat, send: &'a mut dyn FnMut(Chunk)) -> Output<'a> {
        Output {
            cells: Cells::new(format),
            chunk: Chunk::default(),
            send,
        }
    }

    pub fn tell(&mut self, event: Event) {
        self.chunk.events.push((self.cells.bytes.len(), event));
    }

    pub fn warn(&mut self, game: usize, warnings: Vec<Warning>) {
        for warning in warnings {
            self.tell(Event::Diagnostic(
                game,
                Diagnostic::from(&Notice::Warning(warning)),
            ));
        }
    }

    pub fn end_game(&mut self, size: usize) {
        self.chunk.games += 1;
        self.chunk.bytes_read += size as u64;
        self.flush_if_full();
    }

    pub fn flush_if_full(&mut self) {
        if self.cells.bytes.len() >= CHUNK - SLACK {
            self.flush();
            self.cells.bytes.reserve(CHUNK);
        }
    }

    pub fn flush(&mut self) {
        self.chunk.text = mem::take(&mut self.cells.bytes);
        (self.send)(mem::take(&mut self.chunk));
    }
}
