//! Printing a listing's text and diagnostics in their order, clear of the progress bar.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::output::{Chunk, Event};
use crate::cli::console::{self, Console};
use crate::cli::diagnostic::Diagnostic;
use crate::cli::error::{CliError, Exit, Result, name_of};
use crate::cli::progress::ProgressMeter;
use crate::cli::repeats::Repeats;
use crate::fields::Fingerprint;
use crate::source::SourceError;

pub struct Writer<'a> {
    path: &'a Path,
    console: &'a Console,
    progress: ProgressMeter,
    purpose: Purpose,
    is_terminal: bool,
    is_reader_gone: bool,
    repeats: Repeats,
    /// The fingerprints of the rows that have been printed.
    seen: HashSet<Fingerprint>,
    kept: String,
    games: u64,
    failures: u64,
    /// The exit code of the first game that failed, with what to say of it.
    first_failure: Option<(Exit, Option<String>)>,
    unreadable: Option<SourceError>,
}

/// What a listing is run for, which decides whether it goes on once nobody reads its rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Rows,
    Files,
}

/// Why a listing ends before its last game.
pub enum Stop {
    ReaderGone,
    Failed(CliError),
}

impl<'a> Writer<'a> {
    pub fn new(
        path: &'a Path,
        console: &'a Console,
        progress: ProgressMeter,
        repeats: Repeats,
        purpose: Purpose,
    ) -> Writer<'a> {
        Writer {
            path,
            console,
            progress,
            purpose,
            is_terminal: io::stdout().is_terminal(),
            is_reader_gone: false,
            repeats,
            seen: HashSet::new(),
            kept: String::new(),
            games: 0,
            failures: 0,
            first_failure: None,
            unreadable: None,
        }
    }

    pub fn chunk(&mut self, chunk: Chunk) -> Result<(), Stop> {
        let chunk = self.without_repeated_rows(chunk);
        let mut written = 0;
        for (at, event) in chunk.events {
            let noted = self.take_note(event);
            if matches!(noted, Ok(None)) {
                continue;
            }
            self.text(&chunk.text[written..at])?;
            written = at;
            if let Some(diagnostic) = noted?.filter(|_| !self.console.is_quiet()) {
                self.progress.bar.suspend(|| diagnostic.print());
            }
        }
        self.games += chunk.games;
        self.progress.bar.set_message(self.games.to_string());
        self.progress
            .advance_to(self.progress.bar.position() + chunk.bytes_read);
        self.text(&chunk.text[written..])
    }

    pub fn text(&mut self, text: &[u8]) -> Result<(), Stop> {
        if self.console.is_quiet() || self.is_reader_gone || text.is_empty() {
            return Ok(());
        }
        let write = |text| {
            let mut out = io::stdout().lock();
            out.write_all(text).and_then(|()| out.flush())
        };
        let written = if self.is_terminal {
            let text = String::from_utf8_lossy(text);
            let text = self.console.for_terminal(&text, &['\n', '\t']);
            self.progress.bar.suspend(|| write(text.as_bytes()))
        } else {
            write(text)
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_reader_gone = true,
            written => written?,
        }
        if self.is_reader_gone && self.purpose == Purpose::Rows {
            return Err(Stop::ReaderGone);
        }
        Ok(())
    }

    pub fn end(&mut self, tail: fn(&str) -> String) -> Result<(), Stop> {
        self.progress.bar.finish_and_clear();
        self.text(tail(&self.kept).as_bytes())?;
        self.repeats.sum_up(self.console);
        Ok(())
    }

    /// A reader that has gone away is no failure, and undoes none that came before.
    pub fn finish(self, ended: Result<(), Stop>) -> Result<Exit> {
        if let Err(Stop::Failed(error)) = ended {
            return Err(error);
        } else if let Some(error) = self.unreadable {
            return Err(CliError::in_source(error, self.path));
        }
        let (exit, message) = self.first_failure.unwrap_or((Exit::DONE, None));
        if let Some(message) = message {
            console::error_line(&message);
        }
        if self.failures > 1 && ended.is_ok() && !self.console.is_quiet() {
            Diagnostic::note(format!("{} games failed in all", self.failures)).print();
        }
        Ok(exit)
    }

    fn without_repeated_rows(&mut self, mut chunk: Chunk) -> Chunk {
        let (mut read, mut length, mut is_repeated) = (0, 0, false);
        let text = &mut chunk.text;
        // Moves the text up to `at` to the end of what is kept, or drops it.
        let mut advance = |at: usize, is_repeated: bool| {
            if !is_repeated {
                if read != length {
                    text.copy_within(read..at, length);
                }
                length += at - read;
            }
            read = at;
            length
        };
        chunk.events.retain_mut(|(at, event)| {
            *at = advance(*at, is_repeated);
            match event {
                Event::RowBegins(key) => is_repeated = !self.seen.insert(*key),
                Event::RowEnds => is_repeated = false,
                _ => return !is_repeated,
            }
            false
        });
        text.drain(length..read);
        chunk
    }

    /// Returns what is to be said of the event now.
    fn take_note(&mut self, event: Event) -> Result<Option<Diagnostic>, Stop> {
        match event {
            Event::Diagnostic(game, diagnostic) => return Ok(self.repeats.admit(game, diagnostic)),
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
                return Ok(Some(Diagnostic::warning(warning)));
            }
            Event::Unreadable(error) => self.unreadable = Some(error),
            Event::Fatal(error) => return Err(Stop::Failed(error)),
            Event::Kept(text) => self.kept += &text,
            Event::RowBegins(_) | Event::RowEnds => {}
        }
        Ok(None)
    }

    fn fail(&mut self, error: SourceError) {
        self.failures += 1;
        self.first_failure.get_or_insert_with(|| {
            let error = CliError::in_source(error, self.path);
            (error.exit(), Some(error.to_string()))
        });
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Failed(anyhow::Error::new(error).context("cannot print").into())
    }
}
