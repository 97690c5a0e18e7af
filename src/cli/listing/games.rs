//! The table with a row a game.

use super::output::{Event, Output};
use super::rows::{RowWriter, usual_columns};
use super::sieve::Sieve;
use super::{Listing, Printer, no_tail};
use crate::cli::diagnostic::Diagnostic;
use crate::cli::error::{Exit, Result};
use crate::fields::{Facts, GameFacts};
use crate::source::{EntryText, SourceError};

const USUAL_FIELDS: [&str; 9] = [
    "game", "event", "date", "white", "black", "score", "plies", "fen", "problem",
];

#[derive(Clone)]
struct GameRows {
    rows: RowWriter,
}

pub(super) fn print_table(mut listing: Listing) -> Result<Exit> {
    let rows = match listing.selected(&[])? {
        Some(selected) => RowWriter::new(selected, listing.format),
        None => usual_rows(&mut listing),
    };
    let header = rows.header();
    listing.print(&header, move || GameRows { rows: rows.clone() }, no_tail)
}

fn usual_rows(listing: &mut Listing) -> RowWriter {
    let fields = listing.fields(USUAL_FIELDS);
    let schema = &mut listing.chosen.schema;
    let selected = usual_columns(fields, &listing.options.tags, schema, listing.format);
    let mut rows = RowWriter::new(selected, listing.format);
    rows.add_warnings_after(USUAL_FIELDS.len());
    rows
}

impl Printer for GameRows {
    fn print(
        &mut self,
        entry: &EntryText,
        sieve: &mut Sieve,
        output: &mut Output,
    ) -> Result<(), SourceError> {
        let game = GameFacts::new(entry);
        if !sieve.filter.admits(&game)? {
            return Ok(());
        }
        let facts = Facts::of_game(&game);
        sieve.unless_repeated(facts, output, |output| {
            self.rows.write_row(facts, &mut output.text);
            output.warn(entry.number, game.warnings());
            Ok(())
        })?;
        if let Err(error) = game.require_replay() {
            if !self.rows.prints_problem() {
                output.tell(Event::Diagnostic(
                    entry.number,
                    Diagnostic::warning(error.problem()),
                ));
            }
            output.tell(Event::Listed(error));
        }
        Ok(())
    }
}
