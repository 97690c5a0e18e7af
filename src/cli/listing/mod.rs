//! `games`, `positions` and `each`: going through a collection on every core.
//!
//! The `pipeline` deals the entries out to jobs. In each, a [`Printer`] turns the chosen ones into
//! text and events, which the one `writer` prints in their order.

mod cells;
mod documents;
mod each;
mod exports;
mod games;
mod output;
mod pipeline;
mod positions;
mod squares;
mod template;
mod writer;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

pub use documents::print_games;
pub use each::print_each;
pub use positions::print_positions;

use super::console::Console;
use super::error::{CliError, Exit, Result};
use super::grammar::ListingOptions;
use super::input;
use super::progress::Progress;
use super::repeats::Repeats;
use crate::source::{Collection, Entry, EntryText, Selection, SourceError};
use crate::table::Columns;
use crate::text::{listing, quote};
use cells::{Cells, RowFormat};
use output::{Event, Output};
use pipeline::Pipeline;
use writer::{Purpose, Writer};

type Entries = Box<dyn Iterator<Item = Result<Entry, SourceError>> + Send>;

/// What a command makes of each chosen game. Every job has one of its own.
trait Printer {
    /// An error leaves the game out.
    fn print(&mut self, entry: &EntryText, output: &mut Output) -> Result<(), SourceError>;
}

/// A collection that is open, and how it is to be gone through.
struct Listing<'a> {
    path: &'a Path,
    console: &'a Console,
    entries: std::iter::Peekable<Entries>,
    /// `None` for PGN.
    columns: Option<Arc<Columns>>,
    filter: Filter,
    format: RowFormat,
    pipeline: Pipeline,
    progress: Progress,
    purpose: Purpose,
}

struct Filter {
    selection: Selection,
    /// The tags that the user has named, each with whether any game has had it.
    named: Vec<(String, AtomicBool)>,
}

impl<'a> Listing<'a> {
    /// `cells` are the columns that the command names besides its options.
    fn open(
        path: &'a Path,
        options: &ListingOptions,
        cells: &[&str],
        console: &'a Console,
    ) -> Result<Listing<'a>> {
        let in_source = |error| CliError::in_source(error, path);
        let selection = input::selection(&options.choice, path, console)?;
        let input = input::open_unpacked(path)?;
        let size = path
            .metadata()
            .ok()
            .filter(|it| it.is_file() && !input.is_packed());
        let collection =
            Collection::read(input, &options.choice.reading(console.flags())).map_err(in_source)?;
        let columns = collection.columns().cloned();
        if let Some(columns) = &columns {
            let tested = selection.tags.iter().map(|test| &test.name);
            let named = options.tags.iter().chain(tested).map(String::as_str);
            let named: Vec<&str> = named.chain(cells.iter().copied()).collect();
            input::tell_columns(columns, &named, console);
        }
        let mut entries = (Box::new(selection.numbered(collection)) as Entries).peekable();
        if let Some(Err(error)) = entries.next_if(Result::is_err) {
            return Err(in_source(error));
        }

        let is_column = |name: &str| {
            columns
                .as_ref()
                .is_some_and(|it| it.index_of(name).is_some())
        };
        let tested = selection.tags.iter().map(|test| &test.name);
        let names = options.tags.iter().chain(tested);
        let named = names
            .map(|name| (name.clone(), is_column(name).into()))
            .collect();
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Ok(Listing {
            path,
            console,
            entries,
            columns,
            filter: Filter { selection, named },
            format: if console.is_json() {
                RowFormat::Json
            } else {
                RowFormat::Csv
            },
            pipeline: Pipeline::new(options.jobs.unwrap_or_else(cores)),
            progress: Progress::through_games(size.map(|it| it.len()), console),
            purpose: Purpose::Rows,
        })
    }

    /// The header of a CSV table; nothing for JSON.
    fn header(&self, columns: impl IntoIterator<Item: AsRef<str>>) -> Vec<u8> {
        let mut cells = Cells::new(self.format);
        cells.header(columns);
        cells.bytes
    }

    /// Prints `head`, every chosen game, and what `tail` makes of the text kept for the end. The
    /// exit code is that of the first game that failed.
    fn print<P: Printer>(
        self,
        head: &[u8],
        new_printer: impl Fn() -> P + Send + Sync + 'static,
        tail: fn(&str) -> String,
    ) -> Result<Exit> {
        let (filter, format) = (Arc::new(self.filter), self.format);
        let shared = Arc::clone(&filter);
        let new_job = move || {
            let (filter, mut printer) = (Arc::clone(&shared), new_printer());
            move |batch: Vec<_>, send: &mut dyn FnMut(_)| {
                let mut output = Output::new(format, send);
                for entry in batch {
                    filter.pass(entry, &mut printer, &mut output);
                }
                output.flush();
            }
        };
        let size = |entry: &Result<Entry, _>| entry.as_ref().map_or(0, Entry::size);

        let repeats = match self.columns {
            Some(_) => Repeats::of_rows(),
            None => Repeats::of_games(),
        };
        let mut writer = Writer::new(
            self.path,
            self.console,
            self.progress,
            repeats,
            self.purpose,
        );
        let written = writer
            .text(head)
            .and_then(|()| {
                self.pipeline
                    .run(self.entries, size, new_job, |it| writer.chunk(it))
            })
            .and_then(|()| writer.end(tail));
        if written.is_ok() {
            filter.warn_of_unknown_tags(self.console);
        }
        writer.finish(written)
    }
}

impl Filter {
    fn pass(
        &self,
        entry: Result<Entry, SourceError>,
        printer: &mut impl Printer,
        output: &mut Output,
    ) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => return output.tell(Event::Unreadable(error)),
        };
        let text = entry.text();
        for (name, is_known) in &self.named {
            if !is_known.load(Ordering::Relaxed) && text.tag(name).is_some() {
                is_known.store(true, Ordering::Relaxed);
            }
        }
        let printed = match self.selection.admits(&text) {
            Ok(true) => printer.print(&text, output),
            verdict => verdict.map(drop),
        };
        if let Err(error) = printed {
            output.tell(Event::LeftOut(error));
        }
        output.end_game(entry.size());
    }

    fn warn_of_unknown_tags(&self, console: &Console) {
        let unknown = self
            .named
            .iter()
            .filter(|(_, is_known)| !is_known.load(Ordering::Relaxed));
        let names: Vec<String> = unknown.map(|(name, _)| quote(name)).collect();
        if !names.is_empty() {
            console.warn(format_args!(
                "no game has a tag or column {}",
                listing(names, "or")
            ));
        }
    }
}

/// For a listing that ends with its last game.
fn no_tail(_: &str) -> String {
    String::new()
}
