//! `games`, `positions` and `each`: going through a collection on every core.
//!
//! The `pipeline` deals the entries out to jobs. In each, a [`Printer`] turns the rows that pass
//! the `sieve` into text and events, which the one `writer` prints in their order.

mod cells;
mod documents;
mod each;
mod games;
mod output;
mod pipeline;
mod positions;
mod rows;
mod sieve;
mod squares;
mod writer;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::thread;

pub use documents::print_games;
pub use each::print_each;
pub use positions::print_positions;

use super::chosen::{Chosen, pointing_at};
use super::console::Console;
use super::error::{CliError, Exit, Result};
use super::grammar::ListingOptions;
use super::input;
use super::progress::ProgressMeter;
use super::repeats::Repeats;
use crate::fields::{Fingerprinter, Operand, Rows, Selected};
use crate::game::Notice;
use crate::source::{Collection, Entry, EntryText, SourceError};
use cells::RowFormat;
use output::{Event, Output};
use pipeline::Pipeline;
use sieve::Sieve;
use writer::{Purpose, Writer};

/// What a command makes of each game. Every job has one of its own.
trait Printer {
    /// An error leaves the game out.
    fn print(
        &mut self,
        entry: &EntryText,
        sieve: &mut Sieve,
        output: &mut Output,
    ) -> Result<(), SourceError>;
}

/// A collection that is open, and how it is to be gone through.
struct Listing<'a> {
    path: &'a Path,
    options: &'a ListingOptions,
    console: &'a Console,
    chosen: Chosen,
    unique: Option<Fingerprinter>,
    format: RowFormat,
    pipeline: Pipeline,
    progress: ProgressMeter,
    purpose: Purpose,
}

impl<'a> Listing<'a> {
    fn open(
        path: &'a Path,
        options: &'a ListingOptions,
        rows: Rows,
        console: &'a Console,
    ) -> Result<Listing<'a>> {
        let in_source = |error| CliError::in_source(error, path);
        let (choice, flags) = (&options.choice, console.flags());
        choice.require_one_standard_input(path)?;
        let input = input::open_unpacked(path)?;
        let size = path
            .metadata()
            .ok()
            .filter(|it| it.is_file() && !input.is_packed());
        let collection = Collection::read(input, &choice.reading(flags)).map_err(in_source)?;
        let mut chosen = Chosen::numbered(collection, choice, rows, flags.letters());
        if let Some(Err(error)) = chosen.entries.next_if(Result::is_err) {
            return Err(in_source(error));
        }
        for name in &options.tags {
            chosen.schema.declare(name);
        }
        chosen.require(choice, console)?;
        let list = options.unique.join(",");
        let unique = (!options.unique.is_empty()).then(|| chosen.schema.select(&list));
        let unique = unique
            .transpose()
            .map_err(|error| pointing_at(&error, "--unique", &list))?;

        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Ok(Listing {
            path,
            options,
            console,
            chosen,
            unique: unique.map(Fingerprinter::new),
            format: match options.verbatim {
                _ if console.is_json() => RowFormat::Json,
                true => RowFormat::VerbatimCsv,
                false => RowFormat::Csv,
            },
            pipeline: Pipeline::new(options.jobs.unwrap_or_else(cores)),
            progress: ProgressMeter::through_games(size.map(|it| it.len()), console),
            purpose: Purpose::Rows,
        })
    }

    /// The columns of `--select`, if it is given; then those `fields`, and those of `--tags`.
    fn selected(&mut self, fields: &[&str]) -> Result<Option<Vec<Selected>>> {
        if self.options.select.is_empty() {
            return Ok(None);
        }
        let mut items = self.options.select.clone();
        items.extend(fields.iter().map(|&name| name.into()));
        items.extend(self.options.tags.iter().map(|name| format!("{{{name}}}")));
        let list = items.join(",");
        let selected = self.chosen.schema.select(&list);
        selected
            .map(Some)
            .map_err(|error| pointing_at(&error, "--select", &list))
    }

    fn fields(&self, names: impl IntoIterator<Item: AsRef<str>>) -> Vec<Operand> {
        let names = names.into_iter();
        names
            .filter_map(|name| self.chosen.schema.field(name.as_ref()))
            .collect()
    }

    /// Prints `head`, every chosen game, and what `tail` makes of the text kept for the end. The
    /// exit code is that of the first game that failed.
    fn print<P: Printer>(
        self,
        head: &[u8],
        new_printer: impl Fn() -> P + Send + Sync + 'static,
        tail: fn(&str) -> String,
    ) -> Result<Exit> {
        self.chosen.tell_columns(self.console);
        let Chosen {
            entries,
            columns,
            schema,
            filter,
        } = self.chosen;
        let sieve = Sieve {
            filter,
            unique: self.unique,
        };
        let watch = Arc::new(schema.into_watch());
        let shared = Arc::clone(&watch);
        let new_job = move || {
            let (watch, mut sieve, mut printer) =
                (Arc::clone(&shared), sieve.clone(), new_printer());
            move |batch: Vec<Result<Entry, _>>, send: &mut dyn FnMut(_)| {
                let mut output = Output::new(send);
                for entry in batch {
                    let entry = match entry {
                        Ok(entry) => entry,
                        Err(error) => {
                            output.tell(Event::Unreadable(error));
                            continue;
                        }
                    };
                    let text = entry.text();
                    watch.see(&text);
                    if let Err(error) = printer.print(&text, &mut sieve, &mut output) {
                        output.tell(Event::LeftOut(error));
                    }
                    output.end_game(entry.size());
                }
                output.flush();
            }
        };
        let size = |entry: &Result<Entry, _>| entry.as_ref().map_or(0, Entry::size);

        let repeats = match columns {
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
                    .run(entries, size, new_job, |it| writer.chunk(it))
            })
            .and_then(|()| writer.end(tail));
        if written.is_ok() {
            for warning in watch.warnings() {
                self.console.announce(&Notice::Warning(warning));
            }
        }
        writer.finish(written)
    }
}

/// For a listing that ends with its last game.
fn no_tail(_: &str) -> String {
    String::new()
}
