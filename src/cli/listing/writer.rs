//! Printing a listing's text and diagnostics in their order, clear of the progress bar.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::Context;

use super::output::{Chunk, Event};
use crate::cli::console::{self, Console, Diagnostic};
use crate::cli::error::{CliError, Exit, Result, name_of};
use crate::cli::progress::Progress;
use crate::cli::repeats::Repeats;
use crate::source::SourceError;

pub struct Writer<'a> {
    path: &'a Path,
    console: &'a Console,
    progress: Progress,
    is_terminal: bool,
    repeats: Repeats,
    kept: String,
    games: u64,
    failures: u64,
    /// The exit code of the first game that failed, with what to say of it.
    first_failure: Option<(Exit, Option<String>)>,
    unreadable: Option<SourceError>,
}

impl<'a> Writer<'a> {
    pub fn new(path: &'a Path, console: &'a Console, progress: Progress) -> Writer<'a> {
        Writer {
            path,
            console,
            progress,
            is_terminal: io::stdout().is_terminal(),
            repeats: Repeats::default(),
            kept: String::new(),
            games: 0,
            failures: 0,
            first_failure: None,
            unreadable: None,
        }
    }

    pub fn chunk(&mut self, chunk: Chunk) -> io::Result<()> {
        let mut written = 0;
        for (at, event) in chunk.events {
            if let Some(diagnostic) = self.take_note(event).filter(|_| !self.console.is_quiet()) {
                self.text(&chunk.text[written..at])?;
                self.progress.bar.suspend(|| diagnostic.print());
                written = at;
            }
        }
        self.games += chunk.games;
        self.progress.bar.set_message(self.games.to_string());
        self.progress
            .advance_to(self.progress.bar.position() + chunk.bytes_read);
        self.text(&chunk.text[written..])
    }

    pub fn text(&self, text: &[u8]) -> io::Result<()> {
        if self.console.is_quiet() || text.is_empty() {
            return Ok(());
        } else if !self.is_terminal {
            return io::stdout().write_all(text);
        }
        let is_obeyed = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
        let text = String::from_utf8_lossy(text).replace(is_obeyed, "\u{fffd}");
        self.progress
            .bar
            .suspend(|| io::stdout().write_all(text.as_bytes()))
    }

    pub fn end(&mut self, tail: fn(&str) -> String) -> io::Result<()> {
        self.progress.bar.finish_and_clear();
        self.text(tail(&self.kept).as_bytes())?;
        self.repeats.sum_up(self.console);
        io::stdout().flush()
    }

    /// A reader that has gone away is no failure.
    pub fn finish(self, written: io::Result<()>) -> Result<Exit> {
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(Exit::DONE),
            written => written.context("cannot print")?,
        }
        if let Some(error) = self.unreadable {
            return Err(CliError::in_source(error, self.path));
        }
        let (exit, message) = self.first_failure.unwrap_or((Exit::DONE, None));
        if let Some(message) = message {
            console::error_line(&message);
        }
        if self.failures > 1 && !self.console.is_quiet() {
            Diagnostic::note(format!("{} games failed in all", self.failures)).print();
        }
        Ok(exit)
    }

    /// Takes note of an event, and returns what is to be said of it now.
    fn take_note(&mut self, event: Event) -> Option<Diagnostic> {
        match event {
            Event::Diagnostic(game, diagnostic) => return self.repeats.admit(game, diagnostic),
            Event::Failed(exit, message) => {
                self.failures += 1;
                let about = |message| format!("{}: {message}", name_of(self.path));
                self.first_failure
                    .get_or_insert_with(|| (exit, message.map(about)));
            }
            Event::Listed(error) => self.fail(error),
            Event::LeftOut(error) => {
                let warning = format!("{error}; the game is left out");
                self.fail(error);
                return Some(Diagnostic::warning(warning));
            }
            Event::Unreadable(error) => self.unreadable = Some(error),
            Event::Kept(text) => self.kept += &text,
        }
        None
    }

    fn fail(&mut self, error: SourceError) {
        self.failures += 1;
        self.first_failure.get_or_insert_with(|| {
            let error = CliError::in_source(error, self.path);
            (error.exit(), Some(error.to_string()))
        });
    }
}
