//! What a job hands to the writer: text, and the events that belong at places in it.

use std::mem;

use crate::cli::diagnostic::Diagnostic;
use crate::cli::error::{CliError, Exit};
use crate::fields::Fingerprint;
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
    /// All up to the next `RowEnds` is dropped if an earlier row had this fingerprint.
    RowBegins(Fingerprint),
    RowEnds,
}

pub struct Output<'a> {
    pub text: Vec<u8>,
    chunk: Chunk,
    send: &'a mut dyn FnMut(Chunk),
}

/// How much an [`Output`] held, since it was last flushed.
#[derive(Clone, Copy)]
pub struct OutputMark {
    text: usize,
    events: usize,
}

impl<'a> Output<'a> {
    pub fn new(send: &'a mut dyn FnMut(Chunk)) -> Output<'a> {
        Output {
            text: Vec::new(),
            chunk: Chunk::default(),
            send,
        }
    }

    pub fn tell(&mut self, event: Event) {
        self.chunk.events.push((self.text.len(), event));
    }

    pub fn warn(&mut self, game: usize, warnings: &[Warning]) {
        for warning in warnings {
            self.tell(Event::Diagnostic(
                game,
                Diagnostic::from(&Notice::Warning(warning.clone())),
            ));
        }
    }

    pub fn put(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub fn begin_row(&mut self, key: Option<Fingerprint>) {
        if let Some(key) = key {
            self.tell(Event::RowBegins(key));
        }
    }

    #[inline]
    pub fn end_row(&mut self, key: Option<Fingerprint>) {
        if key.is_some() {
            self.tell(Event::RowEnds);
        }
    }

    pub fn bookmark(&self) -> OutputMark {
        OutputMark {
            text: self.text.len(),
            events: self.chunk.events.len(),
        }
    }

    pub fn return_to(&mut self, bookmark: OutputMark) {
        self.text.truncate(bookmark.text);
        self.chunk.events.truncate(bookmark.events);
    }

    pub fn end_game(&mut self, size: usize) {
        self.chunk.games += 1;
        self.chunk.bytes_read += size as u64;
        self.flush_if_full();
    }

    pub fn flush_if_full(&mut self) {
        if self.text.len() >= CHUNK - SLACK {
            self.flush();
            self.text.reserve(CHUNK);
        }
    }

    pub fn flush(&mut self) {
        self.chunk.text = mem::take(&mut self.text);
        (self.send)(mem::take(&mut self.chunk));
    }
}
